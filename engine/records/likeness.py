"""Tells whether two hand logs hold the same deal.

It goes by the banker's cards, which are face up, and so the same in everyone's notes.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence

from engine.records.log.writer import write_cards
from engine.records.record import Duel, Entry

Fingerprint = Sequence[int]
"""A number for each hand."""

_PASSAGE = 3
_SHARED = 0.25
"""The share of the shorter one's passages that two versions of an evening have in common."""
BEYOND_CHANCE = 6
"""Fewer hands in a row than this could be the same in two different evenings."""


def of_all_cards(duels: Iterable[Duel]) -> list[int]:
    return [_number(write_cards(duel.dealt, suits=False)) for duel in duels]


def of_the_banker(duels: Iterable[Duel]) -> list[int]:
    """Only of the hands in which he drew."""
    return [_number(write_cards(duel.banker, suits=False)) for duel in duels if _shows_draws(duel)]


def alike(hands: Fingerprint, others: Sequence[Fingerprint]) -> list[bool]:
    """For each of the others: whether it is a version of these hands, corrected or cut short."""
    own, fewest = set(_passages(hands, _PASSAGE)), BEYOND_CHANCE - _PASSAGE + 1
    return [
        len(own & passages) >= max(fewest, _SHARED * min(len(own), len(passages)))
        for passages in (set(_passages(other, _PASSAGE)) for other in others)
    ]


class EarlierFiles:
    """Remembers the hands of some files, and finds them again in the next."""

    def __init__(self) -> None:
        self._passages: set[tuple[int, ...]] = set()

    def take(self, entries: Sequence[Entry]) -> set[int]:
        """The places of this file's duels that an earlier one holds."""
        duels = {place: e for place, e in enumerate(entries) if isinstance(e, Duel)}
        drawn = [place for place, duel in duels.items() if _shows_draws(duel)]
        passages = list(_passages(of_the_banker(duels.values()), BEYOND_CHANCE))
        # A passage takes in the busts on either side of it too.
        edges = [-1, *drawn, len(entries)]
        copied: set[int] = set()
        for start, passage in enumerate(passages):
            if passage in self._passages:
                copied.update(range(edges[start] + 1, edges[start + BEYOND_CHANCE + 1]))
        self._passages.update(passages)
        return copied & duels.keys()


def _shows_draws(duel: Duel) -> bool:
    return len(duel.banker) > 1 and None not in duel.banker


def _number(cards: str) -> int:
    return zlib.crc32(cards.encode())


def _passages(hands: Fingerprint, length: int) -> Iterator[tuple[int, ...]]:
    return zip(*(hands[start:] for start in range(length)), strict=False)

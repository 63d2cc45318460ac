"""Tells whether two records are of the same evening, whatever their names, dates and suits."""

import zlib
from collections.abc import Sequence

from engine.records.record import Record
from engine.records.writer import write_cards

Fingerprint = Sequence[int]
"""A number for each hand that shows a card."""

_PASSAGE = 3
_SHARED = 0.25
"""The share of the shorter one's passages that two versions of an evening have in common."""
_BEYOND_CHANCE = 6
"""Fewer hands in a row than this could be the same in two different evenings."""


def fingerprint(record: Record) -> list[int]:
    hands = (duel for duel in record.duels() if any(duel.dealt))
    return [zlib.crc32(write_cards(duel.dealt, suits=False).encode()) for duel in hands]


def is_within(part: Fingerprint, whole: Fingerprint, *, is_same_day: bool) -> bool:
    """Whether all the hands of `part` stand in `whole`, in a row."""
    if len(part) < _BEYOND_CHANCE:
        return is_same_day and list(part) == list(whole)
    return _as_text(part) in _as_text(whole)


def alike(hands: Fingerprint, others: Sequence[Fingerprint]) -> list[bool]:
    """For each of the others: whether it is a version of these hands, corrected or cut short."""
    own, fewest = _passages(hands), _BEYOND_CHANCE - _PASSAGE + 1
    return [
        len(own & passages) >= max(fewest, _SHARED * min(len(own), len(passages)))
        for passages in map(_passages, others)
    ]


def _passages(hands: Fingerprint) -> set[tuple[int, ...]]:
    return set(zip(*(hands[start:] for start in range(_PASSAGE)), strict=False))


def _as_text(hands: Fingerprint) -> str:
    return f" {' '.join(map(str, hands))} "

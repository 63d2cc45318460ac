"""A full hand log, cut down to what one person at the table could write."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.game.cards import POINTS
from engine.game.hand import Hand
from engine.records.record import Duel, Entry, Held, Shuffle


def from_one_seat(entries: Iterable[Entry], seat: int = 1) -> Iterator[Entry]:
    """The log as the player at `seat` would write it.

    His own cards keep their order. Another player's are shown at once, or thrown in unseen.
    """
    for entry in entries:
        if isinstance(entry, Duel):
            yield replace(entry, mine=True) if entry.seat == seat else _another_players(entry)
        elif not isinstance(entry, Held):
            yield entry


def with_own_hands_marked(entries: Iterable[Entry], seat: int) -> Iterator[Entry]:
    for entry in entries:
        yield replace(entry, mine=True) if isinstance(entry, Duel) and entry.seat == seat else entry


def bankers_hands_alone(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        if isinstance(entry, Duel) and entry.banker:
            yield Duel((), entry.banker, marker=entry.marker, variants=entry.variants)
        elif isinstance(entry, Shuffle):
            yield entry


def _another_players(duel: Duel) -> Duel:
    if duel.dark:
        return duel
    hand = Hand.known(duel.player, variants=duel.variants)
    if not hand or duel.marker or (hand.is_bust and not duel.hidden_bust):
        return replace(duel, player=(None,) * len(duel.player))
    shown = sorted(hand.cards, key=lambda card: (POINTS[card.rank], card.suit or ""))
    return replace(duel, player=tuple(shown), player_unordered=True)

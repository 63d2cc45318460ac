"""Notices first cards that are sorted by suit, as an online game may show them.

That hardly changes the order of the ranks, so nothing need be allowed for it.
"""

from collections import Counter
from itertools import combinations

from engine.game.cards import Suit
from engine.records.record import Duel

_ENOUGH = 40
_NEARLY_ALL = 0.95


class SuitOrder:
    """Counts the suits of each hand's first two cards, to see whether they keep to one order."""

    SAMPLE = 1000
    """So many of the first duels are enough to show a sorting."""

    def __init__(self) -> None:
        self._pairs: Counter[tuple[Suit | None, Suit | None]] = Counter()

    def see(self, duel: Duel) -> None:
        for cards in (() if duel.player_unordered else duel.player, duel.banker):
            if len(cards) > 1 and cards[0] and cards[0].suit and cards[1]:
                self._pairs[cards[0].suit, cards[1].suit] += 1

    def is_sorted(self) -> bool:
        counts = [(self._pairs[a, b], self._pairs[b, a]) for a, b in combinations(Suit, 2)]
        hands = sum(map(sum, counts))
        return hands >= _ENOUGH and sum(map(max, counts)) >= _NEARLY_ALL * hands

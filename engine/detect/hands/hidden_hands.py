"""Allows for hands that were thrown in unseen.

Such a hand is no fair sample of the deck. A bust holds more high cards than its share, and so the
banker then busts less than the seen cards suggest. The allowance is a close estimate, not exact.
"""

from functools import cache

import numpy as np

from engine.game.hand import TWENTY_ONE, Softness
from engine.odds.hands import Floats
from engine.odds.totals import TOTALS, after_a_card, points_of

_STANDING_TOTALS = (15, 16, 17)
"""The player is taken to stand on one of these."""
_MOST_CARDS = 7
_USUAL_BUST = 3
_LEAST_SHARE = 0.2
"""However rich a hidden hand is in some rank, so much of that rank's chance is left to the deck."""


class HiddenHands:
    """The hands thrown in unseen since the last shuffle.

    `weights` says by rank how likely an unseen card is to be in the deck, and not in one of them.
    """

    def __init__(self, deck: int) -> None:
        self._deck = deck
        self.clear()

    def clear(self) -> None:
        self._cards = 0
        self.weights: Floats = _even_weights(self._deck)

    def add(self, cards: int, left: list[int], softness: Softness, *, is_bust: bool) -> None:
        """`left` counts the unseen cards of each rank, hidden ones included."""
        if is_bust and cards < _USUAL_BUST:
            cards = _USUAL_BUST
        unseen = np.array(left) * self.weights
        in_deck = sum(left) - self._cards
        self._cards += cards
        if in_deck <= cards or not 1 < cards <= _MOST_CARDS:
            return
        richness = _richness(self._deck, cards, softness, is_bust)
        taken = cards * richness / (in_deck * (unseen @ richness) / unseen.sum())
        self.weights = self.weights * np.maximum((1 - taken) / (1 - cards / in_deck), _LEAST_SHARE)


@cache
def _even_weights(deck: int) -> Floats:
    return np.ones(len(points_of(deck)))


@cache
def _richness(deck: int, cards: int, at_first: Softness, is_bust: bool) -> Floats:
    """By rank: how often it is in a hand of this size and ending, over the mean of all ranks."""
    ranks, totals = len(points_of(deck)), np.arange(TOTALS)
    counts = np.zeros(ranks)
    for stands in _STANDING_TOTALS:
        # By softness and total: the ways to hold it, and the cards of each rank in all these ways.
        ways, held = np.zeros((len(Softness), TOTALS)), np.zeros((len(Softness), TOTALS, ranks))
        ways[at_first, 0] = 1
        for _card in range(cards):
            drawing_ways, drawing_held = ways, held
            ways, held = np.zeros_like(ways), np.zeros_like(held)
            for before, total in np.argwhere(drawing_ways[:, :stands]).tolist():
                made, softness = after_a_card(deck, Softness(before))
                after = softness[total], made[total]
                np.add.at(ways, after, drawing_ways[before, total])
                one_more = drawing_ways[before, total] * np.eye(ranks)
                np.add.at(held, after, drawing_held[before, total] + one_more)
        ends = totals > TWENTY_ONE if is_bust else (totals >= stands) & (totals < TWENTY_ONE)
        counts += held[:, ends].sum(axis=(0, 1))
    return counts / counts.mean() if counts.any() else _even_weights(deck)

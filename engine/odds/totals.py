"""The axes of tables that go by totals and ranks."""

from functools import cache

import numpy as np

from engine.game.cards import ranks_of
from engine.game.hand import Softness, add_card
from engine.odds.hands import BUST, Ints

TOTALS = BUST + 1
"""Totals are given up to 22, which stands for any bust."""


@cache
def points_of(deck: int) -> Ints:
    """The points of each rank, in the order of a new deck."""
    return np.array([rank.points for rank in ranks_of(deck)])


@cache
def after_a_card(deck: int, softness: Softness) -> tuple[Ints, Ints]:
    """By total and rank: the total that the card makes, any bust being BUST, and its softness."""
    points = points_of(deck).tolist()
    after = np.array([[add_card(total, softness, p) for p in points] for total in range(TOTALS)])
    made = np.minimum(after[..., 0], BUST)
    made[BUST] = BUST
    return made, after[..., 1]

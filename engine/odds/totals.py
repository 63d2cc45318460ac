"""The axes of tables that go by totals and ranks."""

from functools import cache

import numpy as np

from engine.game.cards import ranks_of
from engine.odds.hands import BUST, Ints

TOTALS = BUST + 1
"""Totals are given up to 22, which stands for any bust."""


@cache
def points_of(deck: int) -> Ints:
    """The points of each rank, in the order of a new deck."""
    return np.array([rank.points for rank in ranks_of(deck)])

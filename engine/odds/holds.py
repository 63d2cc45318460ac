"""A style of glide as a table of numbers."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.game.cards import ranks_of
from engine.game.glide import Role, Spot, Style
from engine.game.hand import TWENTY_ONE

TOTALS = TWENTY_ONE + 2
"""Totals are given up to 22, which stands for any bust."""


@cache
def points_of(deck: int) -> NDArray[np.int64]:
    return np.array([rank.points for rank in ranks_of(deck)])


@lru_cache(maxsize=512)
def hold_table(style: Style, role: Role, deck: int) -> NDArray[np.float64]:
    """By total, rival's total and rank: whether the style holds the card back."""
    rivals = range(TOTALS) if role is Role.OWN else (0,)
    points = points_of(deck).tolist()
    spots = [Spot(role, total, rival) for total in range(TOTALS) for rival in rivals]
    table = np.array([[style(spot, value) for value in points] for spot in spots], dtype=float)
    return table.reshape(TOTALS, len(rivals), len(points))

"""A style of glide as a table of numbers."""

from functools import lru_cache

import numpy as np

from engine.game.glide import Role, Spot, Style
from engine.game.hand import Softness
from engine.odds.hands import Floats
from engine.odds.shrewd import Shrewd
from engine.odds.totals import TOTALS, points_of


@lru_cache(maxsize=512)
def hold_table(style: Style, role: Role, deck: int, softness: Softness = Softness.FIXED) -> Floats:
    """By total, rival's total and rank: 1 where the style holds the card back."""
    if isinstance(style, Shrewd):
        return style.table(role, deck, softness)
    rivals = range(TOTALS) if role is Role.OWN else (0,)
    points = points_of(deck).tolist()
    spots = [Spot(role, total, rival, softness) for total in range(TOTALS) for rival in rivals]
    table = np.array([[style(spot, value) for value in points] for spot in spots], dtype=float)
    table = table.reshape(TOTALS, len(rivals), len(points))
    return np.broadcast_to(table, (TOTALS, TOTALS, len(points)))

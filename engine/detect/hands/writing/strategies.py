"""Ways in which people draw and stand. The writer's slips show against these."""

from functools import cache

import numpy as np

from engine.game.cards import OCHKO_DECK, Rank
from engine.game.hand import TWENTY_ONE, Softness
from engine.odds.hands import POINTS, Floats
from engine.odds.totals import TOTALS, after_a_card, points_of

_LOWEST_RISK = 12
_SHARP, _LOOSE, _VERY_LOOSE = 0.05, 0.6, 1.5
_STEADY, _UNSTEADY = 0.003, 0.03
"""The chance that someone departs from his strategy. A miswritten card looks the same."""


def _strategy(stands: int, spread: float, whim: float = 0.01, limit: int = TWENTY_ONE) -> Floats:
    """By total: the chance of a draw.

    The person stands on `stands`, give or take `spread`, and from `limit` up. `whim` is the least
    chance of either choice.
    """
    totals = np.arange(TOTALS)
    draws = 1 / (1 + np.exp((totals - stands + 0.5) / spread))
    draws[:_LOWEST_RISK], draws[limit:] = 1, 0
    chances: Floats = np.clip(draws, whim, 1 - whim)
    chances[TWENTY_ONE:] = min(whim, _UNSTEADY)
    # An empty hand always takes a card.
    chances[0] = 1
    return chances


_STRATEGIES = (
    *(_strategy(total, _SHARP, _STEADY) for total in (17, 16, 15, 14, 18, 19)),
    *(_strategy(total, _SHARP, _UNSTEADY) for total in range(14, 20)),
    *(_strategy(total, spread) for total in range(14, 20) for spread in (_LOOSE, _VERY_LOOSE)),
    *(_strategy(total, spread, limit=17) for total in (16, 17) for spread in (_LOOSE, _VERY_LOOSE)),
    *(_strategy(total, _LOOSE, limit=total + 1) for total in (15, 17)),
    *(_strategy(total, _VERY_LOOSE, whim) for total in (13, 16) for whim in (0.1, 0.3)),
    _strategy(16, _VERY_LOOSE, whim=0.5),
)
DRAWS = np.array(_STRATEGIES).T
"""By total and strategy: the chance of a draw. The first strategy is to stand on 17."""
WAVERS_FROM_17 = (abs(DRAWS[17:TWENTY_ONE] - 0.5) < 0.45).any(axis=0)
"""By strategy: whether on some total from 17 it sometimes draws and sometimes stands."""


@cache
def final_scores(at_first: Softness) -> Floats:
    """By score and strategy: the chance that a hand ends so, on an endless shoe."""
    ranks, ended = len(POINTS), np.zeros_like(DRAWS)
    reached = np.zeros((len(Softness), *DRAWS.shape))
    reached[at_first, 0] = 1
    ace = Rank.ACE.points
    held = 0
    while reached.any():
        drawing = reached * DRAWS
        drawing[:, TWENTY_ONE:] = 0
        ended += (reached - drawing).sum(axis=0)
        reached = np.zeros_like(reached)
        for before in Softness:
            if not drawing[before].any():
                continue
            made, softness = after_a_card(OCHKO_DECK, before)
            if held == 1:
                # Two aces count as 21.
                made = made.copy()
                made[ace, points_of(OCHKO_DECK) == ace] = TWENTY_ONE
            np.add.at(reached, (softness, made), drawing[before, :, None] / ranks)
        held += 1
    return ended

"""What any style of glide costs the player, worked out for an endless shoe.

One player stands on 16 and the banker on 17, as in the check figures.
"""

from functools import cache

import numpy as np

from engine.game.cards import OCHKO_DECK, Rank
from engine.game.glide import Role, Style, careful
from engine.game.hand import TWENTY_ONE
from engine.odds.hands import BUST, Floats
from engine.odds.holds import hold_table
from engine.odds.totals import TOTALS, points_of
from engine.odds.values import BANKER_STANDS, PLAYER_STANDS

_POINTS = points_of(OCHKO_DECK)
_CHANCE = 1 / len(_POINTS)
_ACE = Rank.ACE.points


def glide_cost(style: Style, rate: float) -> float:
    """The share of each bet that the player loses beyond an honest game, to about 0.02."""
    return _honest_result() - mean_result(style, rate)


@cache
def _honest_result() -> float:
    return mean_result(careful, 0)


def mean_result(style: Style, rate: float) -> float:
    """The player's mean result per unit bet against this glide."""
    second, later, own = (rate * hold_table(style, role, OCHKO_DECK) for role in Role)
    any_bottom = np.full(len(_POINTS), _CHANCE)
    player = _endings(any_bottom, second[:, 0], later[:, 0], PLAYER_STANDS)
    wins = player[TWENTY_ONE].sum()
    for stood in range(PLAYER_STANDS, TWENTY_ONE):
        banker = _endings(player[stood], own[:, stood], own[:, stood], BANKER_STANDS)
        wins += banker[BANKER_STANDS:stood].sum() + banker[BUST].sum()
    return 2 * float(wins) - 1


def _endings(bottom: Floats, second: Floats, later: Floats, stands: int) -> Floats:
    """The chance of each score and bottom card at the end of one hand.

    `second` and `later` give the chance that a card is held from these draws, by total and rank.
    """
    chances = np.zeros((TOTALS, len(_POINTS)))
    for first in _POINTS.tolist():
        made = first + _POINTS
        made[made == 2 * _ACE] = TWENTY_ONE
        np.add.at(chances, made, _draw(bottom * _CHANCE, second[first]))
    for total in range(stands):
        np.add.at(chances, np.minimum(total + _POINTS, BUST), _draw(chances[total], later[total]))
    return chances


def _draw(bottom: Floats, holds: Floats) -> Floats:
    """The chance of each card coming, and of each card being at the bottom afterwards."""
    held = bottom * holds
    return _CHANCE * (held[None, :] + (bottom - held)[:, None])

"""What any style of glide costs the player, from many duels dealt side by side.

The table is that of the check figures: one player who stands on 16, a banker who stands on 17, and
a shuffle every duel. The real table takes seconds over what a report must say at once.
"""

import numpy as np
from numpy.typing import NDArray

from engine.game.cards import OCHKO_DECK, Rank, Suit
from engine.game.glide import Role, Style
from engine.game.hand import TWENTY_ONE
from engine.odds.holds import TOTALS, hold_table, points_of

_DUELS = 60_000
_PLAYER_STANDS, _BANKER_STANDS = 16, 17

_Ints = NDArray[np.int64]


def glide_cost(style: Style, rate: float) -> float:
    """The share of each bet that the player loses beyond an honest game, to about 0.01."""
    return mean_result(style, 0) - mean_result(style, rate)


def mean_result(style: Style, rate: float, duels: int = _DUELS) -> float:
    deal = _Deal(style, rate, duels)
    player, five = deal.draw_to(_PLAYER_STANDS, deal.decks[:, -1], None)
    banker, _ = deal.draw_to(_BANKER_STANDS, deal.decks[:, -2], player)
    beats = (banker > TWENTY_ONE) | (player > banker)
    wins = five | (player == TWENTY_ONE) | ((player < TWENTY_ONE) & beats)
    return 2 * float(wins.mean()) - 1


class _Deal:
    def __init__(self, style: Style, rate: float, duels: int) -> None:
        # Always the same decks, so that a record always gets one report.
        self._rng = np.random.default_rng(0)
        self._points = points_of(OCHKO_DECK)
        ranks = np.arange(len(self._points), dtype=np.int8).repeat(len(Suit))
        self.decks = self._rng.permuted(np.tile(ranks, (duels, 1)), axis=1)
        self._holds = {role: rate * hold_table(style, role, OCHKO_DECK) for role in Role}
        self._bottom = self.decks[:, 0].copy()
        self._behind = np.ones(duels, dtype=np.int64)

    def draw_to(
        self, stands: int, first: NDArray[np.int8], rival: _Ints | None
    ) -> tuple[_Ints, NDArray[np.bool_]]:
        """The scores, and which hands are five pictures. The player has no `rival`."""
        total = self._points[first]
        pictures = total <= Rank.KING.points
        five = np.zeros(len(total), dtype=bool)
        cards = 1
        while len(live := np.flatnonzero(total < stands)):
            role = Role.OWN if rival is not None else Role.SECOND if cards == 1 else Role.LATER
            against = 0 if rival is None else np.minimum(rival[live], TOTALS - 1)
            bottom, behind = self._bottom[live], self.decks[live, self._behind[live]]
            held = self._rng.random(len(live)) < self._holds[role][total[live], against, bottom]
            value = self._points[np.where(held, behind, bottom)]
            self._bottom[live] = np.where(held, bottom, behind)
            self._behind[live] += 1
            total[live] += value
            pictures[live] &= value <= Rank.KING.points
            cards += 1
            if cards == 2:
                total[total == 2 * Rank.ACE.points] = TWENTY_ONE
            elif cards == 5:
                five[live] = pictures[live]
                total[five] = TWENTY_ONE
        return total, five

"""A test of the banker's busts that a player can keep in his head at the table.

When the banker draws on 12 to 16, add the last digit of his total: so many of the nine ranks would
bust him. When such a draw does bust him, take off 13. On a fair table the score drifts down.
exp(STRENGTH × score) is an e-value for nine equally likely ranks, at each of the five totals, so
the score may be checked at every draw, whatever total the banker stands on.
"""

import math
from typing import NamedTuple

from engine.game.cards import POINTS
from engine.game.hand import TWENTY_ONE
from engine.records.record import Duel

RISKY = range(12, 17)
BUST_COSTS = 13
STRENGTH = 0.072
RANKS = 9


class PocketTally(NamedTuple):
    """The banker's risky draws so far. `after` gives a new tally with one more duel."""

    risk: int = 0
    """The sum of the last digits."""
    busts: int = 0

    @property
    def score(self) -> int:
        return self.risk - BUST_COSTS * self.busts

    @property
    def expected(self) -> float:
        return self.risk / RANKS

    @property
    def log10_evidence(self) -> float:
        return STRENGTH * self.score / math.log(10)

    def after(self, duel: Duel) -> "PocketTally":
        risk, busts, total = self.risk, self.busts, 0
        for card in duel.banker:
            if card is None:
                break
            if total in RISKY:
                risk += total % 10
                if total + POINTS[card.rank] > TWENTY_ONE:
                    busts += 1
            total += POINTS[card.rank]
        return PocketTally(risk, busts)


def alarm_score(alpha: float) -> int:
    return math.ceil(-math.log(alpha) / STRENGTH)

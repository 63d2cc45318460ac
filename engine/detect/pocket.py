"""Two tests of the banker's face-up draws that a player can keep in his head at the table.

The bust tally: when the banker draws on 12 to 16, add the last digit of his total, since so many
of the nine ranks would bust him. When such a draw does bust him, take off 13.

The landing tally: when he draws on 4 to 10, take off 2 if he lands on 12 to 16, and otherwise
add 1. At least four of the nine ranks land him there.

On a fair table both drift down. exp(strength × score) is an e-value for nine equally likely ranks,
at each total, so a score may be checked at every draw, whatever total the banker stands on.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.game.cards import POINTS, Card
from engine.game.hand import TWENTY_ONE
from engine.game.rules import Variants
from engine.records.record import Duel

RISKY, LOW = range(12, 17), range(4, 11)
BUST_COSTS, LANDING_COSTS = 13, 2
STRENGTH = 0.072
GREATEST_STRENGTH = 0.0734
"""The bust tally is an e-value up to here. The room above STRENGTH pays for the landing tally."""
LANDING_STRENGTH = 0.3219
RANKS = 9


def bust_tally_holds(variants: Variants) -> bool:
    """An ace that may count 1 busts nobody, so the digits overstate an honest banker's busts.

    The landing tally holds under every variant: on 4 to 10 an ace always counts 11.
    """
    return not variants.ace_may_be_one


class BankersDraw(NamedTuple):
    """One face-up card, and the total that the banker drew it on."""

    total: int
    card: Card

    @property
    def made(self) -> int:
        return self.total + POINTS[self.card.rank]


def bankers_draws(duel: Duel) -> Iterator[BankersDraw]:
    """His draws up to the first card that was not seen. His first card is no draw."""
    total = 0
    for card in duel.banker:
        if card is None:
            return
        if total:
            yield BankersDraw(total, card)
        total += POINTS[card.rank]


class PocketTally(NamedTuple):
    """Both tallies of one banker. `after` gives new ones with one more duel."""

    risk: int = 0
    """The sum of the last digits."""
    busts: int = 0
    landing: int = 0
    """The score of the landing tally."""

    @classmethod
    def of(cls, duels: Iterable[Duel]) -> "PocketTally":
        tally = cls()
        for duel in duels:
            tally = tally.after(duel)
        return tally

    @property
    def score(self) -> int:
        """The score of the bust tally."""
        return self.risk - BUST_COSTS * self.busts

    @property
    def expected(self) -> float:
        """The busts that a fair deal gives."""
        return self.risk / RANKS

    @property
    def scores(self) -> "Scores":
        return Scores(self.score, self.landing)

    def after(self, duel: Duel) -> "PocketTally":
        tally = self
        for draw in bankers_draws(duel):
            tally = tally.after_draw(draw)
        return tally

    def after_draw(self, draw: BankersDraw) -> "PocketTally":
        if draw.total in RISKY:
            busts = self.busts + 1 if draw.made > TWENTY_ONE else self.busts
            return self._replace(risk=self.risk + draw.total % 10, busts=busts)
        if draw.total in LOW:
            change = -LANDING_COSTS if draw.made in RISKY else 1
            return self._replace(landing=self.landing + change)
        return self


class Scores(NamedTuple):
    """The two numbers as a player has them. None for a tally that he did not keep."""

    bust: int | None = None
    landing: int | None = None

    def is_bust_alarm(self, alpha: float) -> bool:
        return self.bust is not None and self.bust >= alarm_score(alpha)

    def is_landing_alarm(self, alpha: float) -> bool:
        return self.landing is not None and self.landing >= landing_alarm_score(alpha)

    def is_alarm(self, alpha: float) -> bool:
        return self.is_bust_alarm(alpha) or self.is_landing_alarm(alpha)

    def log10_evidence(self, alpha: float) -> float:
        """Of the stronger tally. It reaches 1/alpha just where that tally's alarm is."""
        logs = []
        if self.bust is not None:
            logs.append(STRENGTH * self.bust)
        if self.landing is not None:
            logs.append(LANDING_STRENGTH * self.landing + math.log(_landing_share(alpha)))
        return max(logs, default=0) / math.log(10)


def alarm_score(alpha: float) -> int:
    """Of the bust tally."""
    return math.ceil(-math.log(alpha) / STRENGTH)


def landing_alarm_score(alpha: float) -> int:
    """So high that the two tallies together raise a false alarm with a chance of at most alpha."""
    return math.ceil(-(math.log(alpha) + math.log(_landing_share(alpha))) / LANDING_STRENGTH)


def _landing_share(alpha: float) -> float:
    """The share of alpha that the bust tally leaves unused."""
    return -math.expm1(-GREATEST_STRENGTH * alarm_score(alpha) - math.log(alpha))

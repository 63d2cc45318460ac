"""Two tests of the banker's face-up draws that a player can keep in his head at the table.

The landing tally: for each card that the banker draws for himself, take off 2 if it leaves him on
12 to 16 or busts him, and otherwise add 1.

The bust tally: when he draws on 12 to 16, add the last digit of his total, since so many of the
nine ranks would bust him. When such a draw does bust him, take off 13.

On a fair table both drift down, and a score is ever reached with a chance of at most
exp(-strength × score). For the bust tally that holds draw by draw, at each total. The landing
tally gains on the lowest totals, so its strength is found for whole hands, of a banker who stands
on 17.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.game.cards import MaybeCard
from engine.game.hand import TWENTY_ONE, Hand
from engine.game.rules import BASE_GAME, Variants
from engine.records.record import Duel

RISKY = range(12, 17)
BUST_COSTS, LANDING_COSTS = 13, 2
BUST_STRENGTH, LANDING_STRENGTH = 0.072, 0.33
RANKS = 9


def bust_tally_holds(variants: Variants) -> bool:
    """An ace that may count 1 busts nobody, so the digits overstate an honest banker's busts."""
    return not variants.ace_may_be_one


class BankersDraw(NamedTuple):
    """The banker's total before one face-up card, and after it. Two aces make 21."""

    total: int
    made: int

    @property
    def is_bust(self) -> bool:
        return self.made > TWENTY_ONE

    @property
    def landing(self) -> int:
        """What it does to the landing tally."""
        return -LANDING_COSTS if self.is_bust or self.made in RISKY else 1


def bankers_draws(
    cards: Iterable[MaybeCard], variants: Variants = BASE_GAME
) -> Iterator[BankersDraw]:
    """His draws up to the first card that was not seen. His first card is no draw."""
    hand = Hand((), variants=variants)
    for card in cards:
        if card is None:
            return
        before, hand = hand, hand.with_card(card)
        if before.cards:
            yield BankersDraw(before.total, hand.score)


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
        for draw in bankers_draws(duel.banker, duel.variants):
            tally = tally.after_draw(draw)
        return tally

    def after_draw(self, draw: BankersDraw) -> "PocketTally":
        risk, busts = self.risk, self.busts
        if draw.total in RISKY:
            risk += draw.total % 10
            busts += 1 if draw.is_bust else 0
        return PocketTally(risk, busts, self.landing + draw.landing)


class Scores(NamedTuple):
    """The two numbers as a player has them. None for a tally that he did not keep.

    Each has its own chance of a false alarm, alpha.
    """

    bust: int | None = None
    landing: int | None = None

    def is_bust_alarm(self, alpha: float) -> bool:
        return self.bust is not None and self.bust >= bust_alarm_score(alpha)

    def is_landing_alarm(self, alpha: float) -> bool:
        return self.landing is not None and self.landing >= landing_alarm_score(alpha)

    def is_alarm(self, alpha: float) -> bool:
        return self.is_bust_alarm(alpha) or self.is_landing_alarm(alpha)

    @property
    def log10_evidence(self) -> float:
        """Of the stronger tally. It reaches 1/alpha just where that tally's alarm is."""
        logs = []
        if self.bust is not None:
            logs.append(BUST_STRENGTH * self.bust)
        if self.landing is not None:
            logs.append(LANDING_STRENGTH * self.landing)
        return max(logs, default=0) / math.log(10)


def bust_alarm_score(alpha: float) -> int:
    return math.ceil(-math.log(alpha) / BUST_STRENGTH)


def landing_alarm_score(alpha: float) -> int:
    return math.ceil(-math.log(alpha) / LANDING_STRENGTH)

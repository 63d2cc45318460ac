"""What a hand log's turns show: whether every duel has a line, and which may be the writer's."""

import math
from collections import deque
from typing import NamedTuple

from engine.records.bankers import Setting
from engine.records.record import Duel, Entry, Round

SHORT_ROUNDS, SHORT_ROUNDS_SHARE = 2, 0.1
"""An emptied bank cuts a round short. More short rounds than so many, and that share, are gaps."""
_GAPS_REMEMBERED = 8
_USUAL_GAIN = 0.15
"""What a hand adds to the log evidence against the cheat whom `held_back` is best for."""
_MOST_HELD_BACK = 0.7
_HANDS_ASSUMED = 30
"""The share of missed hands is estimated as if so many more had been written."""


class TurnFacts(NamedTuple):
    """What is known of a hand from the lines before it, and from how it is written."""

    keeps_turns: bool
    held_back: float
    """The share of each hypothesis's forecast that is the fair one, in case the hand is missed."""
    is_victims: bool
    """It is the writer's, or he has not marked any hand as his yet."""
    may_be_victims: bool
    """It has no mark, but comes where the writer's hand is due, and looks like his."""


class TurnCheck:
    """Give it every entry, in order."""

    def __init__(self) -> None:
        self.setting = Setting()
        self.missed = self._hands = 0
        self._rounds = self._short_rounds = 0
        self._since_round: int | None = None
        self._since_own: int | None = None
        """The duels since the last `round` line, and the last own hand, of this bank."""
        self._gaps: deque[int] = deque(maxlen=_GAPS_REMEMBERED)
        self._last_own: Duel | None = None

    @property
    def adds_up(self) -> bool:
        """Whether the rounds have had as many duels as the `players` lines say."""
        return self._short_rounds <= SHORT_ROUNDS + SHORT_ROUNDS_SHARE * self._rounds

    def see_mark(self, entry: Entry) -> None:
        before, self.setting = self.setting, self.setting.after(entry)
        if self.setting != before:
            self._since_round = self._since_own = None
        elif isinstance(entry, Round):
            self._count_a_round(self._since_round)
            self._since_round = 0

    def see_duel(self, duel: Duel) -> TurnFacts:
        players = self.setting.players
        if self._since_round is not None:
            self._since_round += 1
        if self._since_own is not None:
            self._since_own += 1
        facts = TurnFacts(
            keeps_turns=bool(players) and self.adds_up,
            held_back=self._held_back(),
            is_victims=duel.mine or not self._last_own,
            may_be_victims=self._may_be_own(duel),
        )
        if duel.mine:
            if self._since_own:
                self._gaps.append(self._since_own)
                self._count_a_round(self._since_own)
            self._since_own, self._last_own = 0, duel
        self._hands += 1
        self.missed += duel.is_missed
        return facts

    def _count_a_round(self, duels: int | None) -> None:
        if self.setting.players and duels:
            self._rounds += 1
            self._short_rounds += duels % self.setting.players > 0

    def _held_back(self) -> float:
        """A share s loses about s² of the gain in a written hand, and log s in a missed one."""
        missed_share = self.missed / (self._hands + _HANDS_ASSUMED)
        return min(math.sqrt(missed_share / (2 * _USUAL_GAIN)), _MOST_HELD_BACK)

    def _may_be_own(self, duel: Duel) -> bool:
        if duel.mine or not self._last_own:
            return False
        gap = min(self.setting.players or math.inf, min(self._gaps, default=math.inf))
        is_due = self._since_own is None or math.isinf(gap) or self._since_own % gap == 0
        return is_due and (duel.is_missed or _is_in_order(duel) or not _is_in_order(self._last_own))


def _is_in_order(duel: Duel) -> bool:
    return any(duel.player) and not duel.player_unordered

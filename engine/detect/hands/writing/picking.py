"""The allowances for a writer who chooses hands by their result.

A cheat who makes the player lose looks much like a writer who leaves out wins. Firmness has to beat
that explanation in full. The alarm gives it a lower prior weight. The `value-drift` detector, the
safety net, sees nothing but who gains and would be blind under the full allowance, so it gets only
a part.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.detect.evidence import NEVER
from engine.detect.hands.batch import HandBatch, Scope
from engine.detect.hands.writing import selection
from engine.detect.hands.writing.explanations import Allowance
from engine.detect.hands.writing.results import ResultCheck
from engine.detect.hands.writing.selection import (
    BY_BANKER,
    BY_PLAYER,
    KINDS,
    LATE_SCORE,
    NO_RESULT,
    HandResult,
    SelectionModel,
)
from engine.detect.hands.writing.strategies import final_scores
from engine.detect.hands.writing.suspicion import Suspicion
from engine.game.hand import Softness
from engine.odds.hands import BUST, Floats, Ints
from engine.records.notes import Note, Remark

_ONE_SIDED = 20
"""So many results with no win, or no loss, cast doubt whatever the evidence."""
_ALARM_DISCOUNTS = (-5, -5, -5, 0)
_SAFETY_NET_DISCOUNTS = (NEVER, NEVER, NEVER, 0)
"""By the share of wins left out: what is added to the log of that explanation's prior weight."""
_SAFETY_NETS_PART = 0.6


class Allowances(NamedTuple):
    """By hand and scope: the log by which the evidence is divided."""

    for_firmness: Floats
    for_the_alarm: Floats
    for_the_safety_net: Floats
    for_results: Floats
    """Beyond the one for the alarm: all that rests on results, where the turns were not kept."""


class _DiscountedAllowance:
    """The allowance by hand and scope when left-out wins have a lower prior weight."""

    def __init__(self, discounts: tuple[float, ...]) -> None:
        is_of_wins = [set(results) <= set(selection.WINS) for _remark, results in KINDS]
        self._discounts = np.outer(is_of_wins, discounts)
        self._in_any_way, self._by_banker = Allowance(LATE_SCORE), Allowance(LATE_SCORE)

    def feed(self, whole: Floats, by_banker: Floats) -> Floats:
        return _by_scope(
            self._in_any_way.feed((whole + self._discounts).max(axis=(1, 2))),
            self._by_banker.feed((by_banker + self._discounts[BY_BANKER]).max(axis=(1, 2))),
        )


class PickingCheck:
    """Follows the explanations in which hands are left out, and gives their allowances."""

    def __init__(self) -> None:
        remarks = [remark for remark, _results in KINDS]
        self._whole_hands, self._bankers_hands = SelectionModel(), SelectionModel()
        self.in_any_way = Suspicion(remarks, LATE_SCORE)
        """That hands are left out by any result. Judged on the hands weighed on both sides."""
        self.by_banker = Suspicion(remarks[BY_BANKER], LATE_SCORE)
        """That hands are left out by a result that depends on the banker's cards."""
        self._for_the_alarm = _DiscountedAllowance(_ALARM_DISCOUNTS)
        self._for_the_safety_net = _DiscountedAllowance(_SAFETY_NET_DISCOUNTS)
        self._result_check = ResultCheck()
        self._results: Counter[int] = Counter()

    def feed(self, batch: HandBatch, players_strategy: Ints, bankers_strategy: Ints) -> Allowances:
        results, scores = selection.results_of(batch.plays)
        has_result, is_whole = results != NO_RESULT, batch.weighs_player > 0
        self._results.update(results[has_result].tolist())

        def chances_if(at_first: Softness) -> Floats:
            # Another player's hand is seen only if he did not bust, so his score is taken as given.
            return np.where(
                is_whole[:, None],
                selection.chances_by_strategy(at_first)[players_strategy, bankers_strategy],
                selection.chances_by_score(at_first)[scores, bankers_strategy],
            )

        chances = chances_if(Softness.FIXED)
        may_be_one = np.array([play.variants.ace_may_be_one for play in batch.plays])
        bust = final_scores(Softness.FIXED)[BUST, bankers_strategy]
        if may_be_one.any():
            bust[may_be_one] = final_scores(Softness.HARD)[BUST, bankers_strategy[may_be_one]]
            chances[may_be_one] = chances_if(Softness.HARD)[may_be_one]
        whole = self._whole_hands.feed(results, chances, has_result & is_whole)
        every = self._bankers_hands.feed(results, chances, has_result & (batch.weighs_banker > 0))
        harmless = every[:, BY_PLAYER].max(axis=(1, 2), initial=0)
        by_banker = every[:, BY_BANKER] - harmless[:, None, None]
        in_full = _by_scope(
            self.in_any_way.feed(whole.max(axis=2), batch.file),
            self.by_banker.feed(by_banker.max(axis=2), batch.file),
        )
        return Allowances(
            for_firmness=in_full,
            for_the_alarm=self._for_the_alarm.feed(whole, by_banker),
            for_the_safety_net=np.maximum(
                self._for_the_safety_net.feed(whole, by_banker), _SAFETY_NETS_PART * in_full
            ),
            for_results=self._result_check.feed(batch, results, chances, bust),
        )

    def never_seen(self) -> Iterator[tuple[Note, Remark]]:
        """The note for a result that never came, with the milder remark that it replaces."""
        results, hands = self._results, self._results.total()
        if hands < _ONE_SIDED:
            return
        if not any(results[result] for result in selection.WINS):
            yield Note(Remark.NO_WINS, number=hands), Remark.FEW_WINS
        elif not any(results[result] for result in selection.LOSSES):
            yield Note(Remark.NO_LOSSES, number=hands), Remark.FEW_LOSSES
        elif not results[HandResult.PLAYER_BUST] and self.in_any_way.is_clear:
            yield Note(Remark.NO_BUSTS), Remark.FEW_BUSTS


def _by_scope(in_any_way: Floats, by_banker: Floats) -> Floats:
    either = np.maximum(in_any_way, by_banker)
    return np.stack([by_banker if scope is Scope.BANKER else either for scope in Scope], axis=1)

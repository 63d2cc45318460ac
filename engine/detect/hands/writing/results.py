"""How much of the evidence could come of hands that were left out by how they ended.

That is the likelihood ratio of the likeliest such writer, with no prior weight against him. What
is left after dividing by it lies in which cards came, among hands that ended alike.
"""

import numpy as np

from engine.detect.hands.batch import HandBatch, Scope
from engine.detect.hands.writing.selection import NO_RESULT, HandResult, bankers_scores
from engine.odds.hands import BUST, Bools, Floats, Ints

_LOG_ODDS = np.array([0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.4, 2, 3, 6])
_SHIFTS = np.concatenate([-_LOG_ODDS, _LOG_ODDS])
"""The logs by which leaving hands out may have changed the odds of a result."""
_QUESTIONS, _WRITERS_OR_NOT = 4, 2
_BY_CHANCE = 4
"""What a stretch's own best ratio is lowered by, since some stretches are uneven by luck."""


class ResultCheck:
    """The writer may pick all through the record or in some stretches, and his own hands apart."""

    def __init__(self) -> None:
        self._sums = np.zeros((_WRITERS_OR_NOT, _QUESTIONS, len(_SHIFTS)))
        self._at_its_start, self._stretch = self._sums, 0
        self._earlier_stretches, self._this_stretch = np.zeros((2, len(Scope)))

    def feed(self, batch: HandBatch, results: Ints, chances: Floats, bust: Floats) -> Floats:
        """The allowances by hand and scope, for hands whose turns were not kept.

        `chances` gives each HandResult's by hand, and `bust` the banker's of a bust if he plays.
        """
        if batch.keeps_turns.all() and not self._sums.any():
            self._stretch = int(batch.stretch[-1])
            return np.zeros((len(batch), len(Scope)))
        is_asked, answer, chance = _questions(batch, results, chances, bust)
        logs = answer[..., None] * _SHIFTS - np.log1p(chance[..., None] * np.expm1(_SHIFTS))
        logs[~is_asked | (batch.keeps_turns[:, None] > 0)] = 0
        whose = np.eye(_WRITERS_OR_NOT)[batch.mine][..., None, None]
        sums = self._sums + np.cumsum(whose * logs[:, None], axis=0)

        is_first = np.diff(batch.stretch, prepend=self._stretch) > 0
        starts, of_hand = np.flatnonzero(is_first), np.cumsum(is_first)
        before = np.concatenate([self._sums[None], sums])[starts]
        at_its_start = np.concatenate([self._at_its_start[None], before])
        own = np.maximum(_likeliest(sums - at_its_start[of_hand]) - _BY_CHANCE, 0)
        ended = np.vstack([self._earlier_stretches, np.vstack([self._this_stretch, own])[starts]])
        earlier = np.cumsum(ended, axis=0)
        self._sums, self._at_its_start = sums[-1], at_its_start[-1]
        self._earlier_stretches, self._this_stretch = earlier[-1], own[-1]
        self._stretch = int(batch.stretch[-1])
        allowances: Floats = np.maximum(_likeliest(sums), earlier[of_hand] + own)
        return allowances


def _questions(
    batch: HandBatch, results: Ints, chances: Floats, bust: Floats
) -> tuple[Bools, Bools, Floats]:
    """By hand and question: whether it arises, its answer, and the fair chance of a yes.

    Did the player bust? If not, did he make 21? Did the banker bust? If not, did he lose?
    """
    banker, is_weighed = bankers_scores(batch.plays), batch.weighs_banker > 0
    is_whole = (results != NO_RESULT) & (batch.weighs_player > 0)
    busts, wins, _banker_busts, higher, not_higher = chances.T
    questions = (
        (is_whole, results == HandResult.PLAYER_BUST, busts),
        (
            is_whole & (results != HandResult.PLAYER_BUST),
            results == HandResult.TWENTY_ONE,
            wins / np.maximum(1 - busts, 1e-9),
        ),
        (is_weighed & (banker > 0), banker == BUST, bust),
        (
            is_weighed & (results >= HandResult.HIGHER),
            results == HandResult.HIGHER,
            higher / np.maximum(higher + not_higher, 1e-9),
        ),
    )
    is_asked, answer, chance = (np.stack(part, axis=1) for part in zip(*questions, strict=True))
    return is_asked, answer, np.clip(chance, 0.01, 0.99)


def _likeliest(sums: Floats) -> Floats:
    """By hand and scope. The banker's draws bear only on the last two questions."""
    best = sums.max(axis=-1, initial=0).sum(axis=1)
    return np.stack([best[:, 2 if s is Scope.BANKER else 0 :].sum(axis=1) for s in Scope], axis=1)

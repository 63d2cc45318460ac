"""Innocent explanations, which a cheat's e-value has to beat as well as a fair deal."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.odds.hands import Floats

LATE_START = -3
"""The log of the prior weight of beginning at a later hand, over that of the first."""
_END = -3
"""The log of the prior weight of ending at a given hand."""

_Logs = TypeVar("_Logs", NDArray[np.float32], NDArray[np.float64])


def running_scores(scores: _Logs, log_ratios: _Logs, late_score: float) -> _Logs:
    """Each explanation's score before these hands and after each, from its best first hand.

    A score is the log of the likelihood ratio times the prior weight. An explanation that begins at
    a later hand starts from `late_score`.
    """
    sums = np.zeros((len(log_ratios) + 1, *scores.shape), dtype=scores.dtype)
    np.cumsum(log_ratios, axis=0, out=sums[1:])
    starts = late_score - sums
    starts[0] = np.maximum(scores, late_score)
    return sums + np.maximum.accumulate(starts, axis=0)


class Allowance:
    """The log by which the evidence is divided for one explanation.

    A writer may be careless for an evening and careful afterwards. So this adds up the stretches in
    which the explanation's score rose, each with the prior weights of its beginning and end.
    """

    def __init__(self, late_score: float) -> None:
        self._late_score = late_score
        self._ended = 0.0
        """The best sum of stretches that are over."""
        self._offset = 0.0
        """The score plus this is the best sum whose last stretch is still going on."""

    def feed(self, scores: Floats) -> Floats:
        ended = np.full(len(scores), self._ended)
        while True:
            offsets = np.maximum.accumulate(ended + self._late_score - scores)
            offsets = np.maximum(offsets, self._offset)
            renewed = np.maximum(np.maximum.accumulate(scores + offsets + _END), self._ended)
            if (renewed - ended).max() < 1e-9:
                break
            ended = renewed
        self._ended, self._offset = float(ended[-1]), float(offsets[-1])
        allowances: Floats = np.maximum(ended, scores + offsets)
        return allowances

"""Evidence that holds even if some hands are wrong or left out (Huber's contamination model)."""

import numpy as np

from engine.detect.evidence import log_sum
from engine.odds.hands import Floats

WRONG_SHARE = 0.02
_CAPS = np.array([2, 4])
_DIVISORS = np.maximum(1 + WRONG_SHARE * (_CAPS - 1), 1 / (1 - WRONG_SHARE))
"""Each wrong hand may give the whole cap, and each one left out may have had a factor of 0."""


class FirmEvidence:
    """Turns e-values into firm ones, by capping each hand's factor and then dividing it."""

    def __init__(self, log_priors: Floats) -> None:
        self._last = log_priors
        self._capped = np.repeat(log_priors[:, None], len(_CAPS), axis=1) - np.log(len(_CAPS))

    def feed(self, logs: Floats) -> Floats:
        """Take the log e-values after each hand, and give the logs of the firm ones."""
        factors = np.diff(logs, axis=0, prepend=self._last[None])
        capped = np.minimum(factors[..., None], np.log(_CAPS)) - np.log(_DIVISORS)
        sums = self._capped + np.cumsum(capped, axis=0)
        self._last, self._capped = logs[-1], sums[-1]
        return log_sum(sums)

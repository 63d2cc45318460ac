"""What the detectors of a hand log share: their e-values are kept apart by Scope."""

from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from engine.detect.evidence import NEVER, Bools, Cause, Floats, Ints, Method, log_sum
from engine.detect.hands.batch import HandBatch, Scope

_FAILED = -25
"""A hypothesis is dropped once the log of its weighted e-value is below this."""


class HandDetector:
    """A test of one kind of unfairness in a hand log, which it follows from the start.

    How the hands are cut into batches changes nothing.
    """

    name: ClassVar[str]
    cause: ClassVar[Cause]

    def feed(self, batch: HandBatch) -> Floats:
        """By hand and scope: the log of that scope's part of the e-value after the hand."""
        raise NotImplementedError

    def priors(self) -> Floats:
        """The log of each scope's part before the first hand."""
        raise NotImplementedError

    def renew(self) -> None:
        """Called after the same hands of every record, to drop hypotheses that have failed."""

    def method(self, allowances: Floats) -> Method:
        """`allowances` gives the log by which the evidence of each scope is now divided."""
        raise NotImplementedError


class ScopedMixture:
    """The weighted mean of some hypotheses' e-values, summed separately for each Scope."""

    def __init__(self, weights: ArrayLike, scopes: ArrayLike = Scope.BOTH_SIDES) -> None:
        priors = np.asarray(weights, dtype=float).ravel()
        self.log_priors: Floats = np.log(priors / priors.sum())
        self.logs: Floats = self.log_priors.copy()
        """The log of each e-value times its prior weight."""
        self.scopes: Ints = np.broadcast_to(np.asarray(scopes, dtype=int).ravel(), priors.shape)
        self.followed: Ints = np.arange(len(priors))
        """The hypotheses that have not been dropped."""

    def priors(self) -> Floats:
        priors: Floats = sum_by_scope(self.log_priors[None], self.scopes)[0]
        return priors

    def feed(self, batch: HandBatch, log_ratios: Floats) -> Floats:
        """Take log factors by hand and followed hypothesis. Returns as `HandDetector.feed`."""
        ratios = batch.without_gain_on_repeats(log_ratios)
        logs = np.cumsum(ratios, axis=0)
        logs += self.logs[self.followed]
        self.logs[self.followed] = logs[-1]
        return sum_by_scope(logs, self.scopes[self.followed])

    def pass_over(self, batch: HandBatch) -> Floats:
        """As `feed`, with factors of 1."""
        logs = sum_by_scope(self.logs[None, self.followed], self.scopes[self.followed])
        return logs.repeat(len(batch), axis=0)

    def drop_failed(self) -> Bools:
        """Stop following the failed hypotheses, except the best. Returns a mask of those kept."""
        logs = self.logs[self.followed]
        is_kept: Bools = logs >= min(_FAILED, logs.max())
        self.followed = self.followed[is_kept]
        return is_kept

    def best(self, allowances: Floats) -> int:
        return int((self.logs - allowances[self.scopes]).argmax())


class MixtureDetector(HandDetector):
    """A detector that is one ScopedMixture."""

    mixture: ScopedMixture

    def priors(self) -> Floats:
        return self.mixture.priors()


def sum_by_scope(logs: Floats, scopes: Ints) -> Floats:
    """From logs by hand and hypothesis: the log of their sum, by hand and scope."""
    sums = np.full((len(logs), len(Scope)), NEVER)
    for scope in set(scopes.tolist()):
        sums[:, scope] = log_sum(logs[:, scopes == scope])
    return sums

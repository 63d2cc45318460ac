"""What the detectors of a hand log share: their e-values are kept apart by Scope."""

from typing import ClassVar

from engine.detect.evidence import Cause, Method
from engine.detect.hands.batch import HandBatch
from engine.detect.hands.mixture import ScopedMixture
from engine.odds.hands import Floats


class HandDetector:
    """A test of one kind of unfairness in a hand log, which it follows from the start.

    How the hands are cut into batches changes nothing.
    """

    name: ClassVar[str]
    cause: ClassVar[Cause]
    mixture: ScopedMixture

    def feed(self, batch: HandBatch) -> Floats:
        """By hand and scope: the log of that scope's part of the e-value after the hand."""
        raise NotImplementedError

    def renew(self) -> None:
        """Called after the same hands of every record, to drop hypotheses that have failed."""

    def method(self, allowances: Floats) -> Method:
        """`allowances` gives the log by which the evidence of each scope is now divided."""
        raise NotImplementedError

"""The evidence after each hand or deck, and the causes that have passed 1/alpha."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from engine.detect.evidence import CAUSES, Cause, Method, log_sum
from engine.detect.verdict import Finding
from engine.odds.hands import Bools, Floats


class WeightedDetector(NamedTuple):
    """A detector's name and cause, and its prior weight."""

    name: str
    cause: Cause
    weight: float


class EvidenceTrack:
    """Joins the detectors' e-values into one curve of evidence, and raises the alarm.

    A cause's share is the weighted sum of its detectors' e-values. Above 1 the evidence is the
    largest share, so that an alarm always has a cause. While the record so far could not be judged,
    the evidence stands still.
    """

    def __init__(self, detectors: Sequence[WeightedDetector], alpha: float) -> None:
        self._detectors = detectors
        self._log_weights = np.log([detector.weight for detector in detectors])
        self._columns = {
            cause: [n for n, detector in enumerate(detectors) if detector.cause == cause]
            for cause in CAUSES
        }
        self._columns = {cause: columns for cause, columns in self._columns.items() if columns}
        self.threshold = -math.log(alpha)
        self.curve: Floats = np.zeros(0)
        """The log10 of the evidence after each hand or deck."""
        self.dealing_curve: Floats = np.zeros(0)
        """The same for the share of dealing, where that is a cause."""
        self.alarm_at: int | None = None
        self._logs = np.zeros(len(detectors))
        self._peaks: dict[Cause, float] = {}
        """For the causes that have reached 1/alpha: the log of the share at its highest."""
        self._at_peak: dict[int, Finding] = {}

    def add(self, logs: Floats, is_sound: Bools, method: Callable[[int], Method]) -> None:
        """Take the log e-values by hand and detector. `method` gives a detector's best guess."""
        last_sound = np.maximum.accumulate(np.where(is_sound, np.arange(1, len(logs) + 1), 0))
        logs = np.vstack([self._logs, logs])[last_sound]
        self._logs = logs[-1]
        shares = self._shares(logs)
        for (cause, columns), share in zip(self._columns.items(), shares.T, strict=True):
            if share.max() >= self._peaks.get(cause, self.threshold):
                self._peaks[cause], at_peak = share.max(), logs[share.argmax()]
                self._at_peak |= {n: self._finding(n, at_peak, method) for n in columns}
        evidence = np.maximum(shares.max(axis=1), np.minimum(log_sum(shares), 0))
        alarms = np.flatnonzero(evidence >= self.threshold)
        if self.alarm_at is None and len(alarms):
            self.alarm_at = len(self.curve) + int(alarms[0]) + 1
        self.curve = np.concatenate([self.curve, evidence / math.log(10)])
        if "dealing" in self._columns:
            self.dealing_curve = np.concatenate([self.dealing_curve, shares[:, 0] / math.log(10)])

    def causes(self) -> tuple[Cause, ...]:
        """The causes that have reached 1/alpha: `dealing` first, and then the strongest."""
        return tuple(
            sorted(self._peaks, key=lambda cause: (cause != "dealing", -self._peaks[cause]))
        )

    def log10_shares(self) -> dict[Cause, float]:
        """Each cause's share after the last hand or deck."""
        shares = self._shares(self._logs[None])[0] / math.log(10)
        return dict(zip(self._columns, shares.tolist(), strict=True))

    def findings(self, method: Callable[[int], Method]) -> tuple[Finding, ...]:
        """One for each detector, strongest first. A cause that has faded is shown at its peak."""
        found = []
        shares = self._shares(self._logs[None])[0]
        for (cause, columns), share in zip(self._columns.items(), shares, strict=True):
            has_faded = cause in self._peaks and share < self.threshold
            for n in columns:
                finding = self._at_peak[n] if has_faded else self._finding(n, self._logs, method)
                log_share = finding.log10_evidence * math.log(10) + self._log_weights[n]
                found.append((log_share, finding))
        return tuple(finding for _share, finding in sorted(found, key=lambda pair: -pair[0]))

    def _shares(self, logs: Floats) -> Floats:
        weighted = logs + self._log_weights
        return np.stack([log_sum(weighted[:, n]) for n in self._columns.values()], axis=1)

    def _finding(self, column: int, logs: Floats, method: Callable[[int], Method]) -> Finding:
        name, cause, _weight = self._detectors[column]
        return Finding(name, cause, float(logs[column]) / math.log(10), method(column))

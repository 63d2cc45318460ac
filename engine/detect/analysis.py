"""Runs the detectors over a record, and joins their evidence into one verdict."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from engine.detect.decks import DeckLog
from engine.detect.evidence import Batch, Detector, Floats, Method, log_sum
from engine.detect.hands import HandLog
from engine.detect.verdict import Classical, Contents, Finding, Tally, Verdict, Weighty
from engine.game.rules import RuleError
from engine.records.count import Impossible
from engine.records.legality import Illegal
from engine.records.notes import Note
from engine.records.record import Entry, Record
from engine.records.soundness import find_doubt

ALPHA = 0.01
_WEIGHTIEST = 3

Progress = Callable[[int, int], None]
"""Told how many hands or decks are done, and of how many."""


class Log(Protocol[Batch]):
    """A record made ready for its detectors. The summaries hold once `batches` has run out."""

    @property
    def units(self) -> Sequence[Entry]: ...
    @property
    def notes(self) -> Sequence[Note]: ...
    @property
    def impossible(self) -> Sequence[Impossible]: ...
    @property
    def illegal(self) -> Sequence[Illegal]: ...
    def detectors(self) -> dict[Detector[Batch], float]: ...
    def batches(self) -> Iterator[Batch]: ...
    def contents(self) -> Contents: ...
    def tallies(self) -> list[Tally]: ...
    def classical(self) -> list[Classical]: ...


def analyze(record: Record, *, alpha: float = ALPHA) -> Verdict:
    """Judge a record. A fair one is called biased with a chance of at most `alpha`."""
    return judge(record, alpha)


def check_alpha(alpha: float) -> None:
    if not 0 < alpha < 1:
        raise RuleError("alpha", alpha, ("0 < alpha < 1",))


def judge(
    record: Record, alpha: float = ALPHA, progress: Progress | None = None, *, explain: bool = True
) -> Verdict:
    """Without `explain`, the tallies and the classical tests are left out."""
    check_alpha(alpha)
    if record.kind == "hands":
        verdict = _judge(HandLog(record), record, alpha, progress, explain)
    else:
        verdict = _judge(DeckLog(record), record, alpha, progress, explain)
    return _without_evidence(verdict) if verdict.doubt else verdict


def _without_evidence(verdict: Verdict) -> Verdict:
    """What an unsound record seems to show says more about the writing than about the banker."""
    return replace(
        verdict,
        alarm_at=None,
        curve=np.zeros_like(verdict.curve),
        findings=(),
        tallies=(),
        classical=(),
        weightiest=(),
    )


def _judge(
    log: Log[Batch], record: Record, alpha: float, progress: Progress | None, explain: bool
) -> Verdict:
    detectors = log.detectors()
    weights = np.log(list(detectors.values()))
    pieces: list[Floats] = [np.zeros(0)]
    # A cheat who stops would fade from the last figures, so the findings are those at the peak.
    peak, at_peak = -math.inf, np.zeros(len(detectors))
    methods: list[Method] = [detector.method() for detector in detectors]
    last, done = at_peak, 0
    for batch in log.batches():
        logs = np.stack([detector.feed(batch) for detector in detectors], axis=1)
        pieces.append(log_sum(logs + weights))
        last, done = logs[-1], done + len(logs)
        if pieces[-1].max() > peak:
            peak, at_peak = pieces[-1].max(), logs[pieces[-1].argmax()]
            methods = [detector.method() for detector in detectors]
        if progress:
            progress(done, len(log.units))

    curve = np.concatenate(pieces) / math.log(10)
    alarms = np.flatnonzero(curve >= -math.log10(alpha))
    if not len(alarms) or alarms[-1] == len(curve) - 1:
        at_peak, methods = last, [detector.method() for detector in detectors]
    findings = [
        Finding(detector.name, detector.cause, float(value) / math.log(10), method)
        for detector, value, method in zip(detectors, at_peak, methods, strict=True)
    ]
    gains = np.diff(curve, prepend=0)
    heavy = sorted(i for i in np.argsort(-gains)[:_WEIGHTIEST].tolist() if gains[i] > 0)
    return Verdict(
        record=record,
        alpha=alpha,
        alarm_at=int(alarms[0]) + 1 if len(alarms) else None,
        curve=curve,
        findings=tuple(findings[i] for i in np.argsort(-(at_peak + weights), kind="stable")),
        contents=log.contents(),
        notes=(*record.notes, *log.notes),
        impossible=tuple(log.impossible),
        illegal=tuple(log.illegal),
        doubt=find_doubt(record, log.illegal, Counter(card.source for card in log.impossible)),
        tallies=tuple(log.tallies()) if explain else (),
        classical=tuple(log.classical()) if explain else (),
        weightiest=tuple(Weighty(i + 1, log.units[i], float(gains[i])) for i in heavy),
    )

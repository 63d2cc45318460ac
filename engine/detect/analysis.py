"""Judges a record, at once or again and again as it grows."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from engine.detect.hands.analysis import HandAnalysis
from engine.detect.verdict import Verdict
from engine.game.rules import RuleError, python_number
from engine.records.record import Duel, LoggedDeck, Record

ALPHA = 0.01

Progress = Callable[[int, int], None]
"""Told how many hands or decks are done, and of how many."""


def analyze(record: Record, *, alpha: float = ALPHA) -> Verdict:
    """Judge a record. A fair one is called biased with a chance of at most `alpha`."""
    return judge(record, python_number(alpha))


def check_alpha(alpha: float) -> None:
    if not 0 < alpha < 1:
        raise RuleError("alpha", alpha, ("0 < alpha < 1",))


def judge(
    record: Record, alpha: float = ALPHA, progress: Progress | None = None, *, explain: bool = True
) -> Verdict:
    """Without `explain`, the frequencies and the classical tests are left out."""
    return RunningJudge(alpha).judge(record, progress, explain=explain)


class RunningJudge:
    """Judges a growing record as `judge` would, but weighs only the hands that are new."""

    def __init__(self, alpha: float = ALPHA) -> None:
        check_alpha(alpha)
        self._alpha = alpha
        self._last: tuple[Record, HandAnalysis] | None = None
        self._of_written_hands: RunningJudge | None = None

    def judge(
        self, record: Record, progress: Progress | None = None, *, explain: bool = False
    ) -> Verdict:
        if record.kind == "decks":
            from engine.detect.decks.analysis import DeckAnalysis

            decks = DeckAnalysis(record, self._alpha)
            _run(decks.run(), record, progress)
            return unless_in_doubt(decks.verdict(explain=explain))
        done, hands = self._go_on_with(record)
        # If the work is broken off, what it leaves half done must not be used again.
        self._last = None
        _run(hands.add(record.entries[done:]), record, progress)
        self._last = record, hands
        verdict = unless_in_doubt(hands.verdict(record, explain=explain))
        if verdict.contents.missed and not ("dealing" in verdict.causes or verdict.doubt):
            return replace(verdict, hangs_on_missed=self._written_hands_raise_the_alarm(record))
        return verdict

    def _written_hands_raise_the_alarm(self, record: Record) -> bool:
        self._of_written_hands = self._of_written_hands or RunningJudge(self._alpha)
        written = (e for e in record.entries if not (isinstance(e, Duel) and e.is_missed))
        verdict = self._of_written_hands.judge(replace(record, entries=tuple(written)))
        return "dealing" in verdict.causes

    def _go_on_with(self, record: Record) -> tuple[int, HandAnalysis]:
        """How many of the entries have been weighed already, and by which analysis."""
        if self._last:
            last, analysis = self._last
            if replace(record, entries=record.entries[: len(last.entries)]) == last:
                return len(last.entries), analysis
        return 0, HandAnalysis(record.deck, record.decks, self._alpha)


def _run(work: Iterator[int], record: Record, progress: Progress | None) -> None:
    total = (
        sum(isinstance(entry, (Duel, LoggedDeck)) for entry in record.entries) if progress else 0
    )
    for done in work:
        if progress:
            progress(done, total)


def unless_in_doubt(verdict: Verdict) -> Verdict:
    """Drop the evidence of an unsound record, since faulty writing could have produced it.

    A verdict whose alarm came while the record was still sound is kept whole.
    """
    if not verdict.doubt or verdict.biased:
        return verdict
    return replace(
        verdict,
        curve=np.zeros_like(verdict.curve),
        findings=(),
        rates_left=(),
        frequencies=(),
        classical=(),
        weightiest=(),
    )

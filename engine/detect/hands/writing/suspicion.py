"""Follows a group of innocent explanations, and writes the note that tells the user of them."""

import math
from collections.abc import Sequence

import numpy as np

from engine.detect.hands.writing.explanations import Allowance
from engine.odds.hands import Floats, Ints
from engine.records.notes import Note, Remark

_CLEAR = math.log(1000)
_BY_CHANCE = 0.001
"""A bound on what runs of luck alone add to an allowance, for each hand of a long record."""


class Suspicion:
    """The allowance for the best of some explanations, each of which has its remark."""

    def __init__(self, remarks: Sequence[Remark], late_score: float) -> None:
        self._remarks = remarks
        self._allowance = Allowance(late_score)
        self._peaks = np.full(len(remarks), -np.inf)
        self._by_file: dict[int, float] = {}
        self.size = 0.0
        """The allowance after the last hand."""
        self._hands = 0

    @property
    def is_clear(self) -> bool:
        return self.size >= _CLEAR + _BY_CHANCE * self._hands

    def feed(self, scores: Floats, files: Ints) -> Floats:
        """Take the scores by hand and remark, and give the allowances."""
        allowances = self._allowance.feed(scores.max(axis=1))
        self._peaks = np.maximum(self._peaks, scores.max(axis=0))
        rises = np.bincount(files, np.diff(allowances, prepend=self.size))
        for file in np.flatnonzero(rises).tolist():
            self._by_file[file] = self._by_file.get(file, 0) + rises[file]
        self.size = float(allowances[-1])
        self._hands += len(allowances)
        return allowances

    def notes(self, names: Sequence[str]) -> list[Note]:
        """A note for each file that shows it clearly alone, or else one for the whole record."""
        remark = self._remarks[int(self._peaks.argmax())]
        sources = [names[file] for file, rise in self._by_file.items() if rise >= _CLEAR]
        if not sources or len(sources) >= len(names) - 1:
            return [Note(remark)]
        return [Note(remark, source=source) for source in sources]

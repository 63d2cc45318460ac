"""Chooses one reading of each duel, once the layout of the file is known."""

from functools import lru_cache

from engine.records.errors import Problem, RecordError
from engine.records.legality import Play
from engine.records.plausibility import plausibility
from engine.records.read.infer.duel_parts import (
    Reading,
    Split,
)
from engine.records.read.infer.duels import DuelReader
from engine.records.read.infer.layout import CLEAR_MARGIN, ScoredLayout

_FEWEST_CONTEXT_HANDS, _MOST_CONTEXT_HANDS = 8, 80
"""How many hands show how a file is played. With too few, people's usual play is the guide."""


class ReadingChooser:
    """Chooses among the readings of a duel, going by how the rest of the file is played.

    It never guesses: a duel whose two likeliest readings are close, and differ in play, is refused.
    """

    def __init__(self, reader: DuelReader, chosen: ScoredLayout) -> None:
        self._reader, self._layout = reader, chosen.layout
        sure = [
            reading.play
            for split, reading in zip(chosen.sample, chosen.readings, strict=True)
            if reading and self._is_sure(split, reading)
        ]
        self._context = sure[:_MOST_CONTEXT_HANDS] if len(sure) >= _FEWEST_CONTEXT_HANDS else []
        self._plausibility = lru_cache(maxsize=2**13)(self._among_the_others)

    def _is_sure(self, split: Split, reading: Reading) -> bool:
        """Whether the words alone make this reading clear, whatever the play."""
        others = (
            other
            for other in self._reader.readings(split, self._layout)
            if other.play != reading.play
        )
        return all(other.log_prior < reading.log_prior - CLEAR_MARGIN for other in others)

    def _among_the_others(self, play: Play) -> float:
        return plausibility([*self._context, play])

    def reading(self, split: Split) -> Reading:
        """The one clear reading. Raises RecordError, with no line, if there is none."""
        readings = self._reader.readings(split, self._layout)
        if len(readings) == 1:
            return readings[0]
        scores = [reading.log_prior + self._plausibility(reading.play) for reading in readings]
        best = readings[scores.index(max(scores))]
        for other, score in zip(readings, scores, strict=True):
            if score > max(scores) - CLEAR_MARGIN and other.play != best.play:
                raise RecordError(Problem.AMBIGUOUS_WORD, text=_word_in_doubt(best, other))
        return best


def _word_in_doubt(one: Reading, other: Reading) -> str:
    """The word that one reading takes for a card and the other does not."""
    sides = (one.first, other.first) if one.first != other.first else (one.second, other.second)
    longer_first = sorted(sides, key=lambda side: -len(side.words))
    return next((side.doubtful.raw.strip() for side in longer_first if side.doubtful), "")

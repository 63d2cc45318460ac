"""The detectors of a deck log, and their prior weights."""

from collections.abc import Iterator

from engine.detect.decks.batch import DeckBatch
from engine.detect.decks.batching import make_batches
from engine.detect.decks.classical import ClassicalTests
from engine.detect.decks.clumping import Clumping
from engine.detect.decks.fixed_place import FixedPlace
from engine.detect.decks.missing import MissingFromDecks
from engine.detect.decks.neighbours import Neighbours
from engine.detect.decks.position import PositionBias
from engine.detect.decks.repeats import Repeats
from engine.detect.decks.riffles import Riffles
from engine.detect.decks.rows import DeckRowReader
from engine.detect.decks.tallies import DeckTallies
from engine.detect.evidence import Detector
from engine.detect.verdict import Classical, Contents, Tally
from engine.records.record import Record

_WEIGHTS_WITH_DISTINCT_CARDS = {
    "riffle": 0.3,
    "neighbour": 0.22,
    "position": 0.12,
    "missing-card": 0.12,
    "fixed-place": 0.1,
    "clumping": 0.08,
    "repeat": 0.06,
}
# Riffles can show only if later decks have suits. Most of their weight goes to `fixed-place`,
# because a rank in a fixed place is weaker evidence than a card.
_WEIGHTS_WITH_COPIES = {
    "riffle": 0.02,
    "neighbour": 0.2,
    "position": 0.1,
    "missing-card": 0.1,
    "fixed-place": 0.45,
    "clumping": 0.08,
    "repeat": 0.05,
}


class DeckLog:
    """A deck log made ready for its detectors.

    The notes, contents, tallies and tests are complete only once `batches` has run to its end.
    """

    def __init__(self, record: Record) -> None:
        self._reader = DeckRowReader(record)
        self.units = self._reader.decks
        self.notes = self._reader.notes
        self.impossible = self._reader.impossible
        self._tallies = DeckTallies()
        self._classical = ClassicalTests(self._reader.by_rank)

    def detectors(self) -> dict[Detector[DeckBatch], float]:
        """New detectors with their prior weights, which depend on how the first deck is written."""
        has_copies = self._reader.first_shoe().copies > 1
        weights = _WEIGHTS_WITH_COPIES if has_copies else _WEIGHTS_WITH_DISTINCT_CARDS
        shoe = self._reader.by_card
        detectors = (
            Riffles(),
            Neighbours(),
            PositionBias(),
            MissingFromDecks(shoe),
            FixedPlace(shoe),
            Clumping(),
            Repeats(),
        )
        return {detector: weights[detector.name] for detector in detectors}

    def batches(self) -> Iterator[DeckBatch]:
        for batch in make_batches(self._reader.rows()):
            self._tallies.add(batch)
            self._classical.add(batch)
            yield batch

    def contents(self) -> Contents:
        return self._reader.contents()

    def tallies(self) -> list[Tally]:
        return self._tallies.results()

    def classical(self) -> list[Classical]:
        return self._classical.results()

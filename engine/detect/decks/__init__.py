"""The detectors of a deck log, and the share of the stake that each starts with."""

from collections.abc import Iterator

from engine.detect.decks import classical
from engine.detect.decks.batch import Decks
from engine.detect.decks.clumping import Clumping
from engine.detect.decks.ledger import Ledger
from engine.detect.decks.missing import Missing
from engine.detect.decks.neighbours import Neighbours
from engine.detect.decks.position import Position
from engine.detect.decks.repeats import Repeats
from engine.detect.decks.riffles import Riffles
from engine.detect.evidence import Detector
from engine.detect.verdict import Classical, Contents, Tally
from engine.records.record import Record


class DeckLog:
    def __init__(self, record: Record) -> None:
        self._ledger = Ledger(record)
        self.units = self._ledger.decks
        self.notes = self._ledger.notes
        self.impossible = self._ledger.impossible
        self.illegal = ()
        self._counts = classical.Counts(self._ledger.shoe)

    def detectors(self) -> dict[Detector[Decks], float]:
        shoe = self._ledger.shoe
        return {
            Riffles(): 0.3,
            Neighbours(): 0.24,
            Position(shoe): 0.14,
            Clumping(shoe): 0.1,
            Missing(shoe): 0.12,
            Repeats(): 0.1,
        }

    def batches(self) -> Iterator[Decks]:
        for batch in self._ledger.batches():
            self._counts.add(batch)
            yield batch

    def contents(self) -> Contents:
        return self._ledger.contents()

    def tallies(self) -> list[Tally]:
        return self._counts.tallies()

    def classical(self) -> list[Classical]:
        return self._counts.tests()

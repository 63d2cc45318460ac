"""The detectors of a hand log, and the share of the stake that each starts with."""

from collections.abc import Iterator

from engine.detect.evidence import Detector
from engine.detect.hands import classical
from engine.detect.hands.any_style import AnyStyle
from engine.detect.hands.batch import Hands, Steps
from engine.detect.hands.glide import BigBets, Glide, Grid, LateStart, OneSeat
from engine.detect.hands.ledger import Ledger
from engine.detect.hands.missing import Missing
from engine.detect.hands.order import Order
from engine.detect.hands.tilts import BankerDraws, FirstCards, PlayerDraws
from engine.detect.verdict import Classical, Contents, Tally
from engine.records.notes import Note
from engine.records.record import Record


class HandLog:
    def __init__(self, record: Record) -> None:
        self._record = record
        self.units = list(record.duels())
        self._ledger = Ledger(record)
        self._steps: list[Steps] = []
        self.impossible, self.illegal = self._ledger.impossible, self._ledger.illegal

    @property
    def notes(self) -> list[Note]:
        return self._ledger.notes()

    def detectors(self) -> dict[Detector[Hands], float]:
        deck = self._record.deck
        grid = Grid(deck)
        return {
            Glide(grid): 0.42,
            AnyStyle(deck): 0.38,
            BankerDraws(deck): 0.05,
            PlayerDraws(deck): 0.015,
            LateStart(grid): 0.035,
            BigBets(grid): 0.03,
            OneSeat(grid): 0.01,
            FirstCards(deck): 0.02,
            Missing(deck): 0.02,
            Order(): 0.02,
        }

    def batches(self) -> Iterator[Hands]:
        for batch in self._ledger.batches():
            self._steps.append(batch.plain_steps())
            yield batch

    def contents(self) -> Contents:
        return self._ledger.contents()

    def tallies(self) -> list[Tally]:
        return classical.tallies(Steps.join(self._steps), self._record.deck) if self._steps else []

    def classical(self) -> list[Classical]:
        return classical.tests(Steps.join(self._steps), self._record.deck) if self._steps else []

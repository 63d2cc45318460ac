"""The hypothesis that a whole deck comes again, as it does from a program with few seeds."""

import math

import numpy as np

from engine.detect.decks.batch import DeckBatch
from engine.detect.decks.shoe import Shoe
from engine.detect.evidence import Detector, Method
from engine.odds.hands import Floats

_REPEAT_FACTOR = 100
"""The most that one repeat gives. It could be the writer's slip, so it must not convict alone."""
_MOST_CHANCE_OF_ONE = 1e-6
_MOST_CHANCE_OF_ANY = 1e-4
"""Orders that could come again by chance are not remembered, and are left to other detectors."""


class Repeats(Detector[DeckBatch]):
    """Remembers each deck's order. A repeat raises the e-value, and others lower it a little."""

    name, cause = "repeat", "shuffle"

    def __init__(self) -> None:
        self._orders: set[tuple[Shoe, bytes]] = set()
        # Summed over orders of every length, so that it bounds the fair chance of a repeat however
        # the next deck is written.
        self._chance_of_repeat = 0.0
        self._log_evidence = 0.0
        self._repeats = 0

    def feed(self, batch: DeckBatch) -> Floats:
        logs = np.zeros(len(batch))
        written = batch.written.astype(np.int8)
        for deck, chance in enumerate(_fair_chances(batch).tolist()):
            # NO_CARD is the byte 0xff, and the padding varies from batch to batch.
            order = batch.shoe, written[deck].tobytes().rstrip(b"\xff")
            factor = 1 - (_REPEAT_FACTOR - 1) * self._chance_of_repeat
            if order not in self._orders:
                self._remember(order, chance)
            elif not batch.is_pasted[deck]:
                factor += _REPEAT_FACTOR - 1
                self._repeats += 1
            self._log_evidence += math.log(factor)
            logs[deck] = self._log_evidence
        return logs

    def method(self) -> Method:
        return Method("repeats", number=self._repeats)

    def _remember(self, order: tuple[Shoe, bytes], chance: float) -> None:
        if chance < _MOST_CHANCE_OF_ONE and self._chance_of_repeat + chance < _MOST_CHANCE_OF_ANY:
            self._orders.add(order)
            self._chance_of_repeat += chance


def _fair_chances(batch: DeckBatch) -> Floats:
    """By deck: the chance that a fair shuffle puts the written cards in their places."""
    shoe, is_seen = batch.shoe, batch.written >= 0
    # The chance is the same in any order, and once sorted the copies of a symbol lie together.
    cards = np.sort(batch.written, axis=1)[:, ::-1]
    places = np.arange(batch.width)
    is_first_copy = np.diff(cards, axis=1, prepend=len(shoe.symbols)) != 0
    earlier_copies = places - np.maximum.accumulate(np.where(is_first_copy, places, 0), axis=1)
    by_card = (shoe.copies - earlier_copies) / (shoe.size - places)
    chances: Floats = by_card.prod(axis=1, where=places < is_seen.sum(axis=1, keepdims=True))
    return chances

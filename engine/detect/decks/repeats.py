"""Bets that a whole deck comes again, as it does from a program with few seeds."""

import math

import numpy as np

from engine.detect.decks.batch import Decks
from engine.detect.evidence import Detector, Floats, Method

_MOST = 100
"""The most that one repeat wins. It could be the writer's slip, so it must not convict alone."""


class Repeats(Detector[Decks]):
    name, cause = "repeat", "shuffle"

    def __init__(self) -> None:
        self._orders: set[bytes] = set()
        self._chances: dict[bytes, float] = {}
        """For each pattern of seen places: the fair chance of an order that has been before."""
        self._evidence = 0.0
        self._repeats = 0

    def feed(self, batch: Decks) -> Floats:
        shoe, seen = batch.shoe, batch.written >= 0
        same = batch.written[:, :, None] == batch.written[:, None] if shoe.copies > 1 else None
        copies = shoe.copies - np.tril(same, -1).sum(axis=2) if same is not None else 1
        left = shoe.size - (seen.cumsum(axis=1) - seen)
        fair = np.where(seen, copies / np.maximum(left, 1), 1).prod(axis=1)

        evidence = np.zeros(len(batch))
        for deck, order in enumerate(batch.written.astype(np.int8)):
            if not batch.pasted[deck]:
                self._bet(order.tobytes(), seen[deck].tobytes(), float(fair[deck]))
            evidence[deck] = self._evidence
        return evidence

    def _bet(self, order: bytes, pattern: bytes, fair: float) -> None:
        chance = self._chances.get(pattern, 0.0)
        is_repeat = order in self._orders
        # Short orders come again by chance, and are left to the other detectors.
        if chance * _MOST**2 < 1:
            self._evidence += math.log1p((_MOST - 1) * (is_repeat - chance))
            self._repeats += is_repeat
            self._orders.add(order)
            self._chances[pattern] = chance + fair * (not is_repeat)

    def method(self) -> Method:
        return Method("repeats", number=self._repeats)

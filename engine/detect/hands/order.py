"""Bets that cards which lay together in the discard come together again after the shuffle."""

import numpy as np

from engine.detect.evidence import Detector, Floats, Method, Mixture
from engine.detect.hands.batch import Hands
from engine.game.cards import Card
from engine.records.stock import Stock

_SURVIVAL = np.array([0.08, 0.15, 0.3, 0.5, 0.75])


class Pile:
    """The order of the discard before the last shuffle, and the last card drawn since."""

    REACHES = ((1,), (-1, 1, 2, 3))

    def __init__(self, *, by_card: bool) -> None:
        self._by_card = by_card
        self._old: list[Card] = []
        self._new: list[Card] = []
        self._places: dict[Card, list[int]] = {}
        self._last: Card | None = None

    def _name(self, card: Card) -> Card:
        return card if self._by_card or not card.suit else Card(card.rank)

    def discard(self, card: Card) -> None:
        self._new.append(self._name(card))

    def shuffle(self) -> None:
        self._old, self._new, self._places, self._last = self._new[-416:], [], {}, None
        for place, card in enumerate(self._old):
            self._places.setdefault(card, []).append(place)

    def forecast(self, card: Card, stock: Stock, size: int) -> tuple[float, ...]:
        """For each reach: the chance of this draw among the old neighbours, over its fair one."""
        last, self._last = self._last, (card := self._name(card))
        places = self._places.get(last) if last else None
        if not places:
            return (1.0,) * len(self.REACHES)
        old, ratios = self._old, []
        for reach in self.REACHES:
            near = [old[p + step] for p in places for step in reach if 0 <= p + step < len(old)]
            if self._by_card:
                mass = sum(map(stock.holds, near))
            else:
                mass = sum([stock.left.get(other.rank, 0) for other in near])
            ratios.append(near.count(card) * size / mass if mass else 1.0)
        return tuple(ratios)


class Order(Detector[Hands]):
    name, cause = "surviving-order", "shuffle"

    def __init__(self) -> None:
        self._bets = Mixture(np.ones((len(Pile.REACHES), len(_SURVIVAL))))

    def feed(self, batch: Hands) -> Floats:
        steps = batch.exact_steps
        logs = batch.by_hand(steps, np.log1p(_SURVIVAL * (steps.follows[..., None] - 1)))
        return self._bets.feed(logs + batch.charged[:, None, None] * np.log1p(-_SURVIVAL))

    def method(self) -> Method:
        return Method("neighbours")

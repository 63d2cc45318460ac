"""Bets that one card is not in the deck."""

import numpy as np

from engine.detect.decks.batch import Decks, Shoe
from engine.detect.evidence import Detector, Floats, Method, Mixture, hedged

_HEDGE = 0.02


class Missing(Detector[Decks]):
    """One deck that lacks a card wins the bet on that card just what the others lose."""

    name, cause = "missing-card", "deck"

    def __init__(self, shoe: Shoe) -> None:
        self._shoe = shoe
        self._short = sorted({1, (shoe.copies + 1) // 2, shoe.copies})
        self._bets = Mixture(np.outer(1 / np.array(self._short), np.ones(len(shoe.symbols))))

    def feed(self, batch: Decks) -> Floats:
        came = batch.came.sum(axis=1)
        undealt = self._shoe.size - came.sum(axis=1, keepdims=True)
        ratios = np.ones((len(batch), len(self._short), came.shape[1]))
        for place, short in enumerate(self._short):
            # Fairly, all of the cards in question would have had to be among the undealt ones.
            for card in range(short):
                ratios[:, place] *= np.maximum(self._shoe.copies - came - card, 0)
                ratios[:, place] *= (self._shoe.size - card) / (self._shoe.copies - card)
                ratios[:, place] /= np.maximum(undealt - card, 1)
        return self._bets.feed(hedged(ratios, _HEDGE))

    def method(self) -> Method:
        short, symbol = divmod(self._bets.best, len(self._shoe.symbols))
        return Method("missing", cards=(self._shoe.symbols[symbol],) * self._short[short])

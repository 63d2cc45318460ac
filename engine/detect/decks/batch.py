"""A stretch of a deck log as arrays, which is all that its detectors see."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.detect.evidence import Bools, Floats, Ints
from engine.game.cards import Card

NO_CARD = -1


@dataclass(frozen=True)
class Shoe:
    """What is shuffled. A symbol is a card, or a rank where the record has no suits."""

    symbols: tuple[Card, ...]
    copies: int
    longest: int
    """The most cards that the record shows between two shuffles."""

    @property
    def size(self) -> int:
        return len(self.symbols) * self.copies

    @cached_property
    def ranks(self) -> Ints:
        """Each symbol's rank, from 0."""
        lowest = min(card.rank for card in self.symbols)
        return np.array([card.rank - lowest for card in self.symbols])


def one_hot(values: Ints, kinds: int) -> Floats:
    """A new last axis, with a 1 at each value. NO_CARD gets none."""
    return np.eye(kinds + 1, kinds)[values]


@dataclass(frozen=True, eq=False)
class Decks:
    """Arrays by deck and place. NO_CARD fills an unseen card's place and the end of a part-deck."""

    shoe: Shoe
    written: Ints
    scored: Bools
    """False for a deck that was sorted or copied."""
    pasted: Bools
    before: Ints
    """The deck that went into the shuffle."""

    def __len__(self) -> int:
        return len(self.written)

    @cached_property
    def cards(self) -> Ints:
        return np.where(self.scored[:, None], self.written, NO_CARD)

    @cached_property
    def came(self) -> Floats:
        """By deck, place and symbol."""
        return one_hot(self.cards, len(self.shoe.symbols))

    @cached_property
    def fair(self) -> Floats:
        """The chance of each symbol at each place that has a card, and 0 elsewhere."""
        left = self.shoe.copies - (self.came.cumsum(axis=1) - self.came)
        left *= (self.cards >= 0)[..., None]
        chances: Floats = left / np.maximum(left.sum(axis=2, keepdims=True), 1)
        return chances

    @cached_property
    def previous(self) -> Ints:
        """The card just before each place."""
        return np.pad(self.cards[:, :-1], ((0, 0), (1, 0)), constant_values=NO_CARD)

    def of_card(self, values: Floats) -> Floats:
        """From an array by deck, place and symbol: the value for the card that came."""
        return np.take_along_axis(values, self.cards[..., None], axis=2)[..., 0]

    def lean(self, odds: Floats) -> Floats:
        """At each place: the forecast that leans by these odds, over the fair one."""
        mean = np.einsum("dps,dps->dp", odds, self.fair)
        ratios: Floats = np.divide(self.of_card(odds), mean, out=np.ones_like(mean), where=mean > 0)
        return ratios

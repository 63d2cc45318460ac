"""What is shuffled, and the numbers that stand for its cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from engine.game.cards import Card, MaybeCard, Suit, new_deck, ranks_of
from engine.odds.hands import Ints

NO_CARD = -1
"""The number for a card that was not seen, or for a place past the end of a part-deck."""


@dataclass(frozen=True, eq=False)
class Shoe:
    """`copies` of each symbol. A symbol is a card, or a rank where suits are not used."""

    symbols: tuple[Card, ...]
    copies: int

    @property
    def size(self) -> int:
        return len(self.symbols) * self.copies

    @property
    def has_suits(self) -> bool:
        return self.symbols[0].suit is not None

    @cached_property
    def ranks(self) -> Ints:
        """Each symbol's rank, from 0."""
        lowest = min(card.rank for card in self.symbols)
        return np.array([card.rank - lowest for card in self.symbols])

    def encode(self, cards: Iterable[MaybeCard]) -> list[int]:
        """The number of each card's symbol. Where suits are used, a bare rank is NO_CARD."""
        numbers = self._numbers
        return [numbers.get(card, NO_CARD) for card in cards]

    @cached_property
    def _numbers(self) -> dict[MaybeCard, int]:
        numbers: dict[MaybeCard, int] = {}
        for number, symbol in enumerate(self.symbols):
            numbers[symbol] = number
            if not symbol.suit:
                numbers |= {Card(symbol.rank, suit): number for suit in Suit}
        return numbers


@cache
def shoe_by_card(deck: int, decks: int) -> Shoe:
    return Shoe(new_deck(deck), decks)


@cache
def shoe_by_rank(deck: int, decks: int) -> Shoe:
    return Shoe(tuple(map(Card, ranks_of(deck))), decks * len(Suit))

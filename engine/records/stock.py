"""The cards that are left in a shoe, as seen cards are taken out of it."""

from collections.abc import Iterable
from functools import cache

from engine.game.cards import Card, MaybeCard, Rank, Suit, new_deck, ranks_of


@cache
def _bits(deck: int) -> dict[Card, int]:
    return {card: 1 << place for place, card in enumerate(new_deck(deck))}


@cache
def _full(deck: int, decks: int) -> dict[Rank, int]:
    return dict.fromkeys(ranks_of(deck), len(Suit) * decks)


class Stock:
    """What is left of `decks` decks of `deck` cards each since one shuffle.

    A card with no suit is counted by its rank alone. No count falls below zero: taking a card that
    is not there changes nothing.
    """

    def __init__(self, deck: int, decks: int) -> None:
        self._decks, self._bits = decks, _bits(deck)
        self._again: dict[Card, int] = {}
        """In a shoe: how often each card has been taken after its first time."""
        self.left: dict[Rank, int] = _full(deck, decks).copy()
        self.gone = 0
        """A bit for each card that has been taken, by its place in a new deck."""
        self.has_only_suits = True
        """Every card that has been taken had a suit."""

    def holds(self, card: Card) -> bool:
        return bool(self.left.get(card.rank)) and self._taken(card) < self._decks

    def copies(self, card: Card) -> int:
        """How many of the cards that are left could be this one."""
        of_rank = self.left.get(card.rank, 0)
        return min(of_rank, self._decks - self._taken(card)) if card.suit else of_rank

    def take(self, card: Card) -> bool:
        """Take the card out. False if it is not there."""
        rank, suit = card
        left = self.left.get(rank)
        if not left:
            return False
        if suit:
            bit = self._bits[card]
            if self.gone & bit:
                if self._taken(card) == self._decks:
                    return False
                self._again[card] = self._again.get(card, 0) + 1
            self.gone |= bit
        else:
            self.has_only_suits = False
        self.left[rank] = left - 1
        return True

    def _taken(self, card: Card) -> int:
        return 1 + self._again.get(card, 0) if self.gone & self._bits.get(card, 0) else 0


def surplus(cards: Iterable[MaybeCard], deck: int, decks: int) -> int:
    """How many of these cards could not have come from one shuffle."""
    stock = Stock(deck, decks)
    return sum(not stock.take(card) for card in cards if card)

"""Cards, and the decks that they come in."""

from enum import IntEnum, StrEnum
from functools import cache
from typing import NamedTuple


class Rank(IntEnum):
    """A rank in the order of a new deck. Two to five occur only in records of other games."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def label(self) -> str:
        return str(self.value) if self <= Rank.TEN else "JQKA"[self - Rank.JACK]

    @property
    def points(self) -> int:
        return POINTS[self]

    @property
    def is_picture(self) -> bool:
        return Rank.JACK <= self <= Rank.KING


POINTS = {rank: rank.value for rank in Rank} | {
    Rank.JACK: 2,
    Rank.QUEEN: 3,
    Rank.KING: 4,
    Rank.ACE: 11,
}


class Suit(StrEnum):
    SPADES = "♠"
    HEARTS = "♥"
    DIAMONDS = "♦"
    CLUBS = "♣"


class Card(NamedTuple):
    """A card. Its suit is None where a record does not give it."""

    rank: Rank
    suit: Suit | None = None

    def __str__(self) -> str:
        return self.rank.label + (self.suit or "")

    def could_be(self, other: "Card") -> bool:
        """Whether the two may be the same card, given that either may lack its suit."""
        return self.rank == other.rank and (
            self.suit is None or other.suit is None or self.suit == other.suit
        )


MaybeCard = Card | None
"""A card, or None for one that was dealt and not seen."""

DECK_SIZES = (24, 32, 36, 52)
OCHKO_DECK = 36


@cache
def ranks_of(size: int = OCHKO_DECK) -> tuple[Rank, ...]:
    """The ranks in a deck of that many cards, lowest first."""
    return tuple(Rank)[-(size // len(Suit)) :]


@cache
def new_deck(size: int = OCHKO_DECK) -> tuple[Card, ...]:
    return tuple(Card(rank, suit) for suit in Suit for rank in ranks_of(size))


BY_POINTS = tuple(sorted(ranks_of(), key=POINTS.__getitem__))
"""Ochko's nine ranks as a player thinks of them: J Q K 6 7 8 9 10 A."""

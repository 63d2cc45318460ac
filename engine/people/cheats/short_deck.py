"""A short deck: two of the cards that help a player most stay in his pocket."""

from collections.abc import Sequence

from engine.game.cards import Card, Rank, Suit
from engine.people.banker import Banker

POCKETED = (Card(Rank.ACE, Suit.DIAMONDS), Card(Rank.TEN, Suit.CLUBS))


class ShortDeck(Banker):
    def pockets(self, deck: Sequence[Card]) -> Sequence[Card]:
        return [card for card in POCKETED if card in deck] if self.dares() else ()

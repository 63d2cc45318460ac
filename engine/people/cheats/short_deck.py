"""The cheat who plays with a short deck."""

from collections.abc import Sequence

from engine.game.cards import Card, Rank, Suit
from engine.people.banker import Banker

POCKETED = (Card(Rank.ACE, Suit.DIAMONDS), Card(Rank.TEN, Suit.CLUBS))


class ShortDeck(Banker):
    """Keeps two of the cards that help a player most in his pocket."""

    def pockets(self, deck: Sequence[Card]) -> Sequence[Card]:
        return [card for card in POCKETED if card in deck] if self.dares() else ()

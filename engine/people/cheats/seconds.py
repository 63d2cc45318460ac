"""Seconds in the opening deal: a ten or an ace waits on the deck until his own card is due."""

from engine.game.cards import Card
from engine.people.banker import Banker


class Seconds(Banker):
    def keeps(self, card: Card) -> bool:
        return card.rank.points >= 10 and self.dares()

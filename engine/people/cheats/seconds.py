"""Seconds in the opening deal: a ten or an ace waits on the deck until his own card is due."""

from engine.game.cards import Card
from engine.people.banker import Banker


def is_worth_keeping(card: Card) -> bool:
    return card.rank.points >= 10


class Seconds(Banker):
    def keeps(self, card: Card) -> bool:
        return is_worth_keeping(card) and self.dares()

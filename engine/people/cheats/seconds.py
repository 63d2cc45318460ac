"""The cheat who deals seconds in the opening deal."""

from engine.game.cards import Card
from engine.people.banker import Banker


def is_worth_keeping(card: Card) -> bool:
    return card.rank.points >= 10


class Seconds(Banker):
    """Keeps a ten or an ace on top of the deck until his own first card is due."""

    def keeps(self, card: Card) -> bool:
        return is_worth_keeping(card) and self.dares()

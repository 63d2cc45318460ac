"""The cheat who peeks, and does not glide."""

from engine.game.cards import Card
from engine.game.glide import Spot
from engine.game.hand import Hand
from engine.people.banker import Banker


class Peeker(Banker):
    """Deals the cards in their order, but draws just when the bottom card will not bust him."""

    _bottom: Card | None = None

    def glimpses(self) -> bool:
        return True

    def glimpse(self, spot: Spot, bottom: Card | None) -> None:
        self._bottom = bottom if self.dares() else None

    def draws(self, hand: Hand) -> bool:
        if self._bottom is None:
            return super().draws(hand)
        return not hand.with_card(self._bottom).is_bust

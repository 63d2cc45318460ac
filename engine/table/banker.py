"""The hooks through which the table lets a banker handle the deck."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from engine.game.cards import Card
from engine.game.glide import Spot


class Handling(Protocol):
    """How a banker handles the cards and peeks at them. To hit or stand is an Action instead.

    Piles are given and returned bottom first. The table moves the cards itself and checks every
    pile that comes back, so no hook can add or lose a card.
    """

    def pockets(self, deck: Sequence[Card]) -> Sequence[Card]:
        """The cards that he keeps out of the deck until the next shuffle."""

    def pick_up(self, discard: Sequence[Card], opening: int) -> Sequence[Card]:
        """The order in which he gathers the discard for a shuffle.

        `opening` cards will then be dealt from the top, the last to himself; 0 in mid-round.
        """

    def shuffle(self, cards: Sequence[Card], rng: np.random.Generator) -> Sequence[Card]:
        """The same cards in their new order."""

    def keeps(self, card: Card) -> bool:
        """Whether he keeps this card from a player in an opening deal, and deals the next."""

    def hear_bet(self, seat: int, amount: int) -> None:
        """Tells him who plays and what he bets, before any card is drawn."""

    def chooses_glides(self) -> bool:
        """Whether the table asks his seat at each draw, in place of `holds`."""

    def holds(self, spot: Spot, bottom: Card) -> bool:
        """Whether he holds the bottom card back from this draw."""

    def glimpse(self, spot: Spot, bottom: Card | None) -> None:
        """Offers him the bottom card before he hits or stands. None means the marker is next."""

"""A glide by a banker who knows the player's hand, from marks or a confederate's signals."""

import numpy as np

from engine.game.cards import Card
from engine.game.glide import Spot, marked
from engine.game.hand import TWENTY_ONE, Hand
from engine.people.banker import BankerConfig
from engine.people.cheats.glider import Glider


class Marked(Glider):
    def __init__(self, config: BankerConfig, rng: np.random.Generator) -> None:
        super().__init__(config, rng, marked)
        self._rival = 0

    def glimpse(self, spot: Spot, bottom: Card | None) -> None:
        self._rival = spot.rival

    def draws(self, hand: Hand) -> bool:
        """He draws on from a total that he knows is beaten. Stopping early would give him away."""
        beaten = hand.score < self._rival <= TWENTY_ONE
        return super().draws(hand) or (beaten and self.dares())

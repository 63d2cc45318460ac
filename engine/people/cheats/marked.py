"""The cheat who knows the player's hand, from marked cards or a confederate's signals."""

import numpy as np

from engine.game.cards import Card
from engine.game.glide import Spot, marked
from engine.game.hand import TWENTY_ONE, Hand
from engine.people.banker import BankerConfig
from engine.people.cheats.glider import Glider


class Marked(Glider):
    """Glides in the `marked` style, and draws on when he knows that he is beaten."""

    def __init__(self, config: BankerConfig, rng: np.random.Generator) -> None:
        super().__init__(config, rng, marked)
        self._rival = 0

    def glimpse(self, spot: Spot, bottom: Card | None) -> None:
        self._rival = spot.rival

    def draws(self, hand: Hand) -> bool:
        # The banker never stops early when he is ahead, since that would give him away.
        beaten = hand.score < self._rival <= TWENTY_ONE
        return super().draws(hand) or (beaten and self.dares())

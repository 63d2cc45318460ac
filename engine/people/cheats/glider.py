"""The cheat who glides (сдвиг)."""

import numpy as np

from engine.game.cards import Card
from engine.game.glide import Spot, Style, greedy
from engine.people.banker import Banker, BankerConfig


class Glider(Banker):
    """Glimpses the bottom card, and at his rate holds it back when his style says so."""

    def __init__(
        self, config: BankerConfig, rng: np.random.Generator, style: Style = greedy
    ) -> None:
        super().__init__(config, rng)
        self.style = style

    def glimpses(self) -> bool:
        return True

    def holds(self, spot: Spot, bottom: Card) -> bool:
        return self.style(spot, bottom.rank.points) and self.dares()

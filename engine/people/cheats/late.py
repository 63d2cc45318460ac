"""He deals honestly until the table trusts him, and then glides greedily."""

from engine.game.cards import Card
from engine.game.glide import Spot
from engine.people.cheats.glider import Glider


class Late(Glider):
    _duels = 0

    def hear_bet(self, amount: int) -> None:
        self._duels += 1

    def holds(self, spot: Spot, bottom: Card) -> bool:
        return self._duels >= self.manner.from_hand and super().holds(spot, bottom)

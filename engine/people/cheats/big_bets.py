"""A greedy glide, saved for bets above the average of those that he has taken."""

from engine.game.cards import Card
from engine.game.glide import Spot
from engine.people.cheats.glider import Glider


class BigBets(Glider):
    _duels = 0
    _wagered = 0
    _tempted = False

    def hear_bet(self, amount: int) -> None:
        self._tempted = amount * self._duels > self._wagered
        self._duels += 1
        self._wagered += amount

    def holds(self, spot: Spot, bottom: Card) -> bool:
        return self._tempted and super().holds(spot, bottom)

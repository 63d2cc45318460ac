"""The cheat who saves his glide for big bets."""

from engine.game.cards import Card
from engine.game.glide import Spot
from engine.people.cheats.glider import Glider


class BigBets(Glider):
    """Glides greedily, but only when the bet is above the mean of the bets before it."""

    _duels = 0
    _wagered = 0
    _is_big_bet = False

    def hear_bet(self, seat: int, amount: int) -> None:
        self._is_big_bet = amount * self._duels > self._wagered
        self._duels += 1
        self._wagered += amount

    def holds(self, spot: Spot, bottom: Card) -> bool:
        return self._is_big_bet and super().holds(spot, bottom)

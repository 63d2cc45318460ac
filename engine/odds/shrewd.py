"""The glide of a banker who knows what each card is worth."""

from dataclasses import dataclass

import numpy as np

from engine.game.cards import OCHKO_DECK
from engine.game.glide import Role, Spot
from engine.game.hand import Softness
from engine.odds.hands import BUST, Floats
from engine.odds.totals import points_of
from engine.odds.values import gains

_PLACES = {points: place for place, points in enumerate(points_of(OCHKO_DECK).tolist())}
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Shrewd:
    """A style: hold whatever would help the player by more than `margin`, as a share of his bet."""

    margin: float = 0.0
    blind: bool = False
    """Whether the banker does without knowing the player's hand."""

    def __call__(self, spot: Spot, bottom: int) -> bool:
        table = gains(spot.role, OCHKO_DECK, spot.softness, blind=self.blind)
        gain = table[min(spot.total, BUST), min(spot.rival, BUST), _PLACES[bottom]]
        return bool(gain > self.margin + _ROUNDING)

    def table(self, role: Role, deck: int, softness: Softness) -> Floats:
        """By total, rival's total and rank: 1 where the banker holds the card back."""
        is_held = gains(role, deck, softness, blind=self.blind) > self.margin + _ROUNDING
        return is_held.astype(np.float64)

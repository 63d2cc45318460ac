"""Styles of the glide: when a banker wants to hold back the bottom card."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from engine.game.hand import TWENTY_ONE, Softness, add_card


class Role(IntEnum):
    """Which draw it is: a player's second card, a player's later card, or the banker's own.

    Nobody's first card is a draw.
    """

    SECOND = 0
    LATER = 1
    OWN = 2


class Spot(NamedTuple):
    """A draw about to be made."""

    role: Role
    total: int
    """The total of the hand that draws."""
    rival: int = 0
    """On the banker's own draw, the player's score. Only marked cards would tell the banker."""
    softness: Softness = Softness.FIXED

    def made(self, points: int) -> int:
        """The total after a card of so many points. Two aces get no special treatment."""
        return add_card(self.total, self.softness, points)[0]


Style = Callable[[Spot, int], bool]
"""Given the spot and the points of the bottom card: whether the banker wants to hold it back."""


def greedy(spot: Spot, bottom: int) -> bool:
    """The banker spares himself busts and totals of 12 to 16, and deals a player low, then high."""
    if spot.role is Role.OWN:
        return spot.made(bottom) > TWENTY_ONE or 12 <= spot.made(bottom) <= 16
    return bottom >= 10 if spot.role is Role.SECOND else bottom <= 6


def careful(spot: Spot, bottom: int) -> bool:
    """The banker only saves himself from a bust."""
    return spot.role is Role.OWN and spot.made(bottom) > TWENTY_ONE


def marked(spot: Spot, bottom: int) -> bool:
    """The banker knows the player's hand, denies it good totals, and steers his own past it."""
    total = spot.made(bottom)
    if spot.role is Role.OWN:
        return total > TWENTY_ONE or 12 <= total < min(spot.rival, TWENTY_ONE)
    return 17 <= total <= TWENTY_ONE or (spot.total >= 12 and total <= TWENTY_ONE)


STYLES: dict[str, Style] = {"greedy": greedy, "careful": careful, "marked": marked}

"""Styles of the glide: when a banker wants to hold back the bottom card."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from engine.game.hand import TWENTY_ONE


class Role(IntEnum):
    """Whose draw it is. Nobody's first card is a draw."""

    SECOND = 0
    LATER = 1
    OWN = 2


class Spot(NamedTuple):
    """A draw about to be made."""

    role: Role
    total: int
    """The plain sum of the hand that draws."""
    rival: int = 0
    """On the banker's own draw, the player's score. Only marked cards would tell him."""


Style = Callable[[Spot, int], bool]
"""Given the spot and the points of the bottom card: does he want to hold it back?"""


def greedy(spot: Spot, bottom: int) -> bool:
    """Spares himself busts and stiff totals; feeds a player low, then high."""
    if spot.role is Role.OWN:
        return spot.total + bottom > TWENTY_ONE or 12 <= spot.total + bottom <= 16
    return bottom >= 10 if spot.role is Role.SECOND else bottom <= 6


def careful(spot: Spot, bottom: int) -> bool:
    """Only saves himself from a bust."""
    return spot.role is Role.OWN and spot.total + bottom > TWENTY_ONE


def marked(spot: Spot, bottom: int) -> bool:
    """Knows the player's hand: keeps good totals from him, and steers his own past it."""
    total = spot.total + bottom
    if spot.role is Role.OWN:
        return total > TWENTY_ONE or 12 <= total < min(spot.rival, TWENTY_ONE)
    return 17 <= total <= TWENTY_ONE or (spot.total >= 12 and total <= TWENTY_ONE)


STYLES: dict[str, Style] = {"greedy": greedy, "careful": careful, "marked": marked}

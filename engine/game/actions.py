"""What a seat may be asked, and what it may answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class Move(StrEnum):
    """A kind of thing that a person may do on his turn."""

    NAME_BANK = "name-bank"
    CHALLENGE = "challenge"
    BET = "bet"
    DARK = "dark"
    SIDE_BET = "side-bet"
    PASS = "pass"
    HIT = "hit"
    STAND = "stand"
    DECLARE = "declare"
    SWAP = "swap"
    KEEP = "keep"
    SHUFFLE = "shuffle"
    DEAL_ON = "deal-on"
    HOLD = "hold"
    DEAL_STRAIGHT = "deal-straight"


GLIDE_CHOICE = (Move.HOLD, Move.DEAL_STRAIGHT)
"""What a banker may do with the bottom card, if the table leaves the glide to him."""
NO_AMOUNT = range(1)
"""The amounts offered with a move that names no money."""


@dataclass(frozen=True, slots=True)
class Action:
    """A move that a seat makes, with the money that it names, if any."""

    move: Move
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Turn:
    """The moves open to one seat, each with the amounts that it may name.

    The offers can betray a card (only a six may go dark), so a turn is shown to its seat alone.
    """

    seat: int
    offers: Mapping[Move, range]

    def allows(self, action: Action) -> bool:
        return type(action.amount) is int and action.amount in self.offers.get(action.move, ())


class IllegalActionError(ValueError):
    """An action that the rules do not allow now. Nothing at the table has changed."""

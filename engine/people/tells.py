"""What a banker's hands give away as he draws, and what an honest one's do for no reason."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from engine.game.cards import Card
from engine.game.events import Event


class Tell(Enum):
    """A sign in the banker's handling of a draw, listed in the order in which they come."""

    TILT = auto()
    SLIDE = auto()
    HITCH = auto()
    SQUARE = auto()


@dataclass(frozen=True, slots=True)
class Handled(Event):
    """How the next draw looked. Every draw has this event, so its presence betrays nothing."""

    signs: frozenset[Tell]
    flash: Card | None = None
    """The bottom card, if it showed."""


FIDGETS = {Tell.TILT: 0.15, Tell.SLIDE: 0.04, Tell.HITCH: 0.1, Tell.SQUARE: 0.2}
"""The chance of each sign in an honest draw."""


class TellRates(NamedTuple):
    """How often the banker's handling shows something, at one table."""

    clumsiness: float = 0.3
    """The chance that each part of a cheat's work shows."""
    flashes: float = 0.04
    """The chance of a flash, which is the same for an honest banker."""

    def chance(self, sign: Tell, *, glimpses: bool, glides: bool) -> float:
        is_at_work = glimpses if sign is Tell.TILT else glides
        from_cheating = self.clumsiness if is_at_work else 0
        return 1 - (1 - FIDGETS[sign]) * (1 - from_cheating)

    def likelihood(self, signs: frozenset[Tell], *, glimpses: bool, glides: bool) -> float:
        chances = {sign: self.chance(sign, glimpses=glimpses, glides=glides) for sign in Tell}
        return float(np.prod([p if sign in signs else 1 - p for sign, p in chances.items()]))

    def sample(
        self, rng: np.random.Generator, bottom: Card, *, glimpses: bool, glides: bool
    ) -> Handled:
        flash, *dice = rng.random(len(Tell) + 1)
        signs = (
            sign
            for sign, die in zip(Tell, dice, strict=True)
            if die < self.chance(sign, glimpses=glimpses, glides=glides)
        )
        return Handled(frozenset(signs), bottom if flash < self.flashes else None)

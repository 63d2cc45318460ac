"""A stretch of a hand log as arrays, which is all that its detectors see."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from engine.detect.evidence import Bools, Floats, Ints
from engine.game.glide import Role

SECOND, LATER, OWN = map(int, Role)
PLAYERS_FIRST, BANKERS_FIRST, UNORDERED = range(len(Role), len(Role) + 3)
"""Further roles. A card is UNORDERED where the writer sorted it: it is counted, and no more."""
ROLES = UNORDERED + 1
HEDGE = 0.01


@dataclass(frozen=True)
class Steps:
    """Cards in the order that they are scored, a row each."""

    left: Floats
    """The unseen cards of each rank, this one among them."""
    hand: Ints
    role: Ints
    slot: Ints
    """The card's place in its hand, or -1 for a player's first card."""
    total: Ints
    rival: Ints
    rank: Ints
    """The rank's place in the deck. -1 where the card, or the total that it met, is unknown."""
    hidden: Ints
    """How many cards that `left` still counts were dealt unseen."""
    card: Ints
    """Its bit in `gone`, or -1 without suits."""
    gone: Ints
    """A bit for each card that has shown since the shuffle."""
    last: Ints
    """The `card`, or without suits the `rank`, of the draw before. -1 after a shuffle."""
    discard: Ints
    """The row of `Hands.discards` that went into the last shuffle."""

    def where(self, wanted: Bools) -> "Steps":
        return Steps(*(getattr(self, field.name)[wanted] for field in fields(self)))

    @staticmethod
    def join(parts: Sequence["Steps"]) -> "Steps":
        columns = ([getattr(part, field.name) for part in parts] for field in fields(Steps))
        return Steps(*map(np.concatenate, columns))

    @cached_property
    def fair(self) -> Floats:
        """The chance of each rank."""
        chances: Floats = self.left / self.left.sum(axis=1, keepdims=True)
        return chances

    def of_rank(self, values: Floats) -> Floats:
        """From an array by step, …, rank: the values for the rank that came."""
        return values[np.arange(len(self.rank)), ..., self.rank]


@dataclass(frozen=True, eq=False)
class Hands:
    """A hand is `exact`, or `charged` its worst case, or neither: then no bet was made on it.

    Only the bet on the banker's draws goes by the steps of every hand.
    """

    steps: Steps
    exact: Bools
    charged: Ints
    """The cards of a hand with a `?` that was bet on, and otherwise 0."""
    start: Floats
    """The chance of each rank being at the bottom when the draws begin."""
    bet: Ints
    seat: Ints
    discards: Ints
    """Piles of cards, or without `by_card` of ranks, filled up with -1."""
    by_card: bool

    def __len__(self) -> int:
        return len(self.exact)

    @cached_property
    def exact_steps(self) -> Steps:
        return self.steps.where(self.exact[self.steps.hand])

    def plain_steps(self) -> Steps:
        """The steps that can be counted as they stand, with no worst case."""
        steps = self.steps
        usable = self.exact[steps.hand] | ((steps.role == OWN) & (steps.rank >= 0))
        return steps.where(usable & (steps.role != UNORDERED))

    def by_hand(self, steps: Steps, logs: Floats) -> Floats:
        """Sum the rows of the steps of each hand."""
        sums = np.zeros((len(self), *logs.shape[1:]))
        if len(logs):
            hands, starts = np.unique(steps.hand, return_index=True)
            sums[hands] = np.add.reduceat(logs, starts)
        return sums

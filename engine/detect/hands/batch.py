"""A stretch of a hand log as arrays, which is all that its detectors see."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.detect.evidence import row_sums
from engine.game.glide import Role
from engine.game.hand import ACE_DROPS, Softness
from engine.odds.hands import Bools, Floats, Ints
from engine.odds.totals import after_a_card
from engine.records.legality import Play

SECOND, LATER, OWN = map(int, Role)
PLAYERS_FIRST, BANKERS_FIRST = len(Role), len(Role) + 1
"""The roles of first cards, which are not drawn from the bottom."""
ROLES = BANKERS_FIRST + 1
NOT_KNOWN = -1
FAIR_SHARE = 0.01
"""The share of the fair forecast that is mixed into a hypothesis's forecast of each hand."""

_Value = TypeVar("_Value", bound=np.generic)


class Scope(IntEnum):
    """The part of a record that a hypothesis relies on to be written as it was dealt."""

    BOTH_SIDES = 0
    BANKER = 1
    FROM_THIRD_CARD = 2
    """Both sides, but not the order of a hand's first two cards."""


@dataclass(frozen=True)
class Steps:
    """The cards that are weighed, as arrays with a row (a step) for each, in order of weighing."""

    hand: Ints
    """The number of the card's hand, counted from the start of the batch."""
    role: Ints
    place: Ints
    """The card's place in its hand, from 0."""
    total: Ints
    """The total of the hand before this card."""
    softness: Ints
    """The Softness of that total."""
    rival: Ints
    """For the banker: the player's score, or UNKNOWN_RIVAL."""
    rank: Ints
    """The rank's place in a new deck. NOT_KNOWN for a draw that the writer missed."""
    card: Ints
    """The card's place in a new deck. NOT_KNOWN unless all since the shuffle have suits."""
    gone: Ints
    """A bit for each card that has shown since the shuffle."""
    last_rank: Ints
    last_card: Ints
    """The draw just before this one, if it was weighed."""
    discard: Ints
    """The row of `HandBatch.discards` that went into the last shuffle."""
    duels_dealt: Ints
    """How many duels came between the shuffle and this one."""
    left: Floats
    """By step and rank: the unseen cards, this one among them."""
    weights: Floats
    """By step and rank: how likely an unseen card is to be in the deck, not in a hidden hand."""

    def __len__(self) -> int:
        return len(self.hand)

    def where(self, wanted: Bools) -> "Steps":
        if wanted.all():
            return self
        rows = np.flatnonzero(wanted)
        return Steps(**{f.name: getattr(self, f.name).take(rows, axis=0) for f in fields(self)})

    @cached_property
    def fair(self) -> Floats:
        """By step and rank: the chance of that rank on a fair deal."""
        mass = self.left * self.weights
        chances: Floats = mass / row_sums(mass)[:, None]
        return chances

    @cached_property
    def has_variable_aces(self) -> bool:
        """Whether an ace may count 1 in any step. If not, the tables for that are not needed."""
        return bool(self.softness.any())

    @cached_property
    def risk_total(self) -> Ints:
        """The total, but with a soft ace as 1 once another card could otherwise bust the hand."""
        is_saved = (self.softness == Softness.SOFT) & (self.place > 1)
        return np.where(is_saved, self.total - ACE_DROPS, self.total)

    def made(self, deck: int) -> Ints:
        """By step and rank: the total that the card would make, any bust being BUST."""
        tables = np.array([after_a_card(deck, softness)[0] for softness in Softness])
        made: Ints = tables[self.softness, self.total]
        return made

    def of_rank(self, values: NDArray[_Value]) -> NDArray[_Value]:
        """From an array by step, rank and any further axes: the values for the rank that came."""
        return values[np.arange(len(self.rank)), self.rank]


class HandFacts(NamedTuple):
    """What is known of one hand apart from its Steps."""

    hidden_players_draws: int
    hidden_bankers_draws: int
    """Draws that would have been weighed, and prove to be unseen or in no order."""
    weighs_player: bool
    weighs_banker: bool
    """Whether that side was to be weighed, as decided before the hand, and is written in order."""
    repeats: bool
    """Whether the hand is the same as the one before it."""
    is_sound: bool
    """Whether the record up to this hand could be judged."""
    file: int
    stretch: int
    """Both count from 0. A stretch is an evening, or part of a long or undated record."""
    mine: bool
    cents: int
    seat: int
    """The bet in hundredths, and the seat. Either is 0 where it was not written."""
    is_missed: bool
    keeps_turns: bool
    thousandths_held_back: int
    is_victims: bool
    may_be_victims: bool
    """The last four are as in TurnFacts."""


@dataclass(frozen=True, eq=False)
class HandBatch:
    """Consecutive hands: the fields of HandFacts as columns, with their steps and plays."""

    hidden_players_draws: Ints
    hidden_bankers_draws: Ints
    weighs_player: Ints
    weighs_banker: Ints
    repeats: Ints
    is_sound: Ints
    file: Ints
    stretch: Ints
    mine: Ints
    cents: Ints
    seat: Ints
    is_missed: Ints
    keeps_turns: Ints
    thousandths_held_back: Ints
    is_victims: Ints
    may_be_victims: Ints
    steps: Steps
    plays: Sequence[Play]
    discards: Ints
    """By pile and place: the rank and the card, as in Steps. NOT_KNOWN fills a short pile."""

    @classmethod
    def from_rows(
        cls, rows: Sequence[HandFacts], steps: Steps, plays: Sequence[Play], discards: Ints
    ) -> "HandBatch":
        return cls(**columns(rows, HandFacts._fields), steps=steps, plays=plays, discards=discards)

    def __len__(self) -> int:
        return len(self.plays)

    @cached_property
    def seen_steps(self) -> Steps:
        return self.steps.where(self.steps.rank != NOT_KNOWN)

    def by_hand(self, steps: Steps, logs: Floats) -> Floats:
        """Sum the rows of the steps of each hand."""
        sums = np.zeros((len(self), *logs.shape[1:]))
        if len(logs):
            starts = np.flatnonzero(np.diff(steps.hand, prepend=-1))
            sums[steps.hand[starts]] = np.add.reduceat(logs, starts)
        return sums

    def as_charged(self, logs: Floats, least: Floats | None) -> Floats:
        """The log factors by hand, as they count. A missed hand gets the least that it could have.

        Where no `least` is known, one is made: a share of each forecast is held back as the fair
        one. A hand that may have been written twice gains nothing.
        """
        share, is_missed = self.thousandths_held_back[:, None] / 1000, self.is_missed > 0
        if not (self.repeats.any() or share.any() or is_missed.any()):
            return logs
        charged = logs.copy()
        if least is None and share.any():
            charged = np.log((1 - share) * np.exp(logs) + share)
        charged[self.repeats > 0] = np.minimum(charged[self.repeats > 0], 0)
        worst = np.log(np.maximum(share[is_missed], FAIR_SHARE))
        charged[is_missed] = worst if least is None else least
        return charged


def columns(rows: Sequence[tuple[int, ...]], names: Sequence[str]) -> dict[str, Ints]:
    """The rows as one array for each named field."""
    values = np.fromiter(chain.from_iterable(rows), np.int64, len(rows) * len(names))
    return dict(zip(names, values.reshape(len(rows), len(names)).T.copy(), strict=True))

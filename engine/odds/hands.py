"""Every hand that can arise, as counts of the ranks in BY_POINTS."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.game.cards import BY_POINTS, Rank, Suit
from engine.game.hand import MOST_CARDS, TWENTY_ONE, Softness, count_points
from engine.game.rules import BASE_GAME, Variants

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

POINTS = np.array([rank.points for rank in BY_POINTS])
BUST = TWENTY_ONE + 1
_PICTURES = np.array([rank.is_picture for rank in BY_POINTS])
_ACES = np.array([rank is Rank.ACE for rank in BY_POINTS])
_DIGITS = (len(Suit) + 2) ** np.arange(len(BY_POINTS))
"""Place values that turn a hand's counts into one number."""


def count_all_points(points: Ints, aces: Ints, may_be_one: Bools | bool) -> tuple[Ints, Ints]:
    """`count_points` for arrays, any bust being BUST. Few cases arise, so each is counted once."""
    shape = points.max(initial=0) + 1, aces.max(initial=0) + 1, 2
    codes = np.ravel_multi_index((points, aces, may_be_one), shape)
    cases, of_each = np.unique(codes, return_inverse=True)
    counted = map(count_points, *(axis.tolist() for axis in np.unravel_index(cases, shape)))
    totals, softness = np.array(list(counted), dtype=int).reshape(-1, 2)[of_each].T
    return np.minimum(totals, BUST), softness


class HandTable(NamedTuple):
    """Arrays with a row for each hand, fewest cards first. Row 0 is the empty hand."""

    counts: Ints
    size: Ints
    total: Ints
    """Any bust is BUST."""
    special: Bools
    """Two aces or five pictures."""
    score: Ints
    """The total that a showdown compares, any bust being BUST."""
    soft: Bools
    """The hand holds an ace that counts 11."""
    may_draw: Bools
    after: Ints
    """By row and rank: the row of the hand with that card added, or -1 if there is none."""

    def row_of(self, ranks: Iterable[Rank]) -> int:
        row = 0
        for rank in ranks:
            row = int(self.after[row, BY_POINTS.index(rank)])
        return row


def all_hands(variants: Variants = BASE_GAME) -> HandTable:
    return _all_hands(variants._replace(open_card=False))


@cache
def _all_hands(variants: Variants) -> HandTable:
    least_points = np.where(_ACES, 1, POINTS) if variants.ace_may_be_one else POINTS
    most = TWENTY_ONE - 1 + least_points.max()
    counts = np.zeros((1, len(BY_POINTS)), dtype=np.int64)
    for one in np.eye(len(BY_POINTS), dtype=np.int64):
        counts = np.concatenate([counts + copies * one for copies in range(len(Suit) + 1)])
        counts = counts[counts @ least_points <= most]
    counts = counts[np.argsort(counts.sum(axis=1), kind="stable")]
    size, aces, codes = counts.sum(axis=1), counts[:, _ACES].sum(axis=1), counts @ _DIGITS
    total, softness = count_all_points(counts @ POINTS, aces, variants.ace_may_be_one)
    soft = (aces > 0) & (softness != Softness.HARD)
    golden = (size == 2) & (aces == 2)
    special = golden | ((size == 5) & (counts[:, _PICTURES].sum(axis=1) == 5))

    order, wanted = codes.argsort(), codes[:, None] + _DIGITS
    found = order[np.minimum(np.searchsorted(codes, wanted, sorter=order), len(codes) - 1)]
    after = np.where(codes[found] == wanted, found, -1)
    score = np.where(special, TWENTY_ONE, total)
    may_draw = score < TWENTY_ONE
    if variants.five_cards:
        may_draw &= size < MOST_CARDS
    return HandTable(counts, size, total, special, score, soft, may_draw, after)


class BankerEndings(NamedTuple):
    """The ways in which a banker's hand can end."""

    hidden: Floats
    """A column for each ending: how many unseen cards it takes of each rank, and then in all.

    Each of these counts is one-hot.
    """
    orders: Floats
    """By ending and score: the number of orders of its ranks in which the banker draws them all."""
    draws: Ints


@cache
def banker_endings(stands: int, up: Rank | None, variants: Variants) -> BankerEndings:
    hands = all_hands(variants)
    draws_on = hands.may_draw & (hands.score < stands)
    start = 0 if up is None else hands.after[0, BY_POINTS.index(up)]
    orders = np.zeros(len(hands.size))
    orders[start] = 1
    for size in range(hands.size.max()):
        rows = np.flatnonzero((hands.size == size) & draws_on & (orders > 0))
        row, rank = np.nonzero(hands.after[rows] >= 0)
        np.add.at(orders, hands.after[rows[row], rank], orders[rows[row]])
    ends = (orders > 0) & ~draws_on
    hidden = hands.counts[ends] - hands.counts[start]
    by_rank = np.eye(len(Suit) + 1)[hidden].reshape(len(hidden), -1)
    in_all = np.eye(hands.size.max() + 1)[hidden.sum(axis=1)]
    by_score = orders[ends, None] * np.eye(BUST + 1)[hands.score[ends]]
    return BankerEndings(np.hstack([by_rank, in_all]).T, by_score, hands.size[ends] - 1)

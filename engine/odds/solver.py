"""The exact value of every choice, for any set of unseen cards.

Every unseen card is as likely as any other to come next, or to be the banker's first. The banker is
honest, and stands on reaching a set total. A value is the player's mean result per unit bet.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.game.cards import BY_POINTS, Card, Rank, Suit
from engine.game.hand import TWENTY_ONE, Hand
from engine.game.rules import Variants
from engine.odds.hands import BUST, Floats, Ints, all_hands, banker_endings
from engine.odds.position import FULL_DECK, Position, counts_of

_NEVER = -70
"""Stands for the log of 0. It can be multiplied by 0, and a sum of nine does not underflow."""
_SIZES = np.arange(sum(FULL_DECK) + 1)
_LOG_FACTORIAL = np.append(0, np.log(_SIZES[1:]).cumsum())
_LOG_FALLING = np.where(
    _SIZES[:, None] >= _SIZES,
    _LOG_FACTORIAL[:, None] - _LOG_FACTORIAL[abs(_SIZES[:, None] - _SIZES)],
    _NEVER,
)
"""By n and k: the log of the ways to deal k of n cards in order."""


class Odds(NamedTuple):
    """The player's mean result per unit bet after each choice, with best play from there on."""

    stand: float
    hit: float | None
    """None where the hand may not draw."""
    bust: float
    """The chance that the next card busts."""
    dark: float | None = None
    """Only a lone six has it. The bet is won or lost double, and this value is doubled with it."""

    @property
    def openly(self) -> "Odds":
        """The same odds without the choice of a dark six."""
        return self._replace(dark=None)

    @property
    def choices(self) -> dict[str, float]:
        values = {"stand": self.stand, "hit": self.hit, "dark": self.dark}
        return {name: value for name, value in values.items() if value is not None}

    @property
    def best(self) -> str:
        return max(self.choices, key=self.choices.__getitem__)

    @property
    def value(self) -> float:
        return self.choices[self.best]


class Solution:
    """The values of every hand that the position can grow into."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.hands = hands = all_hands(position.rules.variants)
        held = np.array(counts_of(position.hand))
        left = np.array(position.unseen) + held - hands.counts
        drawn = hands.size - max(1, len(position.hand))
        self._stock = position.drawable - drawn
        self._left = left
        self._marker_value = 1 + position.rules.fine / (position.bet or position.rules.min_bet)
        self.rows = np.flatnonzero(
            (hands.score < BUST) & (hands.size > 0) & (self._stock >= 0)
            & (left >= 0).all(axis=1) & (hands.counts >= held).all(axis=1)
        )  # fmt: skip
        self._scores = np.zeros((len(left), BUST + 1))
        self._scores[self.rows] = self._banker_scores(self.rows)
        self.stand = np.full(len(left), -1.0)
        self.stand[self.rows] = self._standing(self.rows)
        self.hit = np.full(len(left), np.nan)
        self._look_ahead()

    def odds(self, hand: tuple[Rank, ...]) -> Odds:
        """The hand must not be bust, and must be the position's hand plus unseen cards."""
        hands = self.hands
        row = hands.row_of(hand)
        hit, left = float(self.hit[row]), self._left[row]
        busting = left[hands.score[hands.after[row]] == BUST].sum() if self._stock[row] else 0
        if not hands.may_draw[row]:
            bust = 1.0 if hands.total[row] == TWENTY_ONE else 0.0
            return Odds(float(self.stand[row]), None, bust)
        dark = self._dark(row) if hand == (Rank.SIX,) else None
        return Odds(float(self.stand[row]), hit, float(busting / max(1, left.sum())), dark)

    def _banker_scores(self, rows: Ints) -> Floats:
        """By row: the chance of each banker's score. Otherwise the marker comes out."""
        position = self.position
        endings = banker_endings(position.banker_stands, position.up, position.rules.variants)
        left = self._left[rows]
        by_rank = _LOG_FALLING[left, : len(Suit) + 1].reshape(len(rows), -1)
        in_all = _LOG_FALLING[left.sum(axis=1), : len(endings.hidden) - by_rank.shape[1]]
        chances = np.hstack([by_rank, -np.maximum(in_all, 0)]) @ endings.hidden
        np.exp(chances, out=chances)
        if self._stock[rows].min() < endings.draws.max():
            chances[endings.draws > self._stock[rows, None]] = 0
        scores: Floats = chances @ endings.orders
        return scores

    def _showdown(self, rows: Ints, score: Ints, tie: Floats, marker: float) -> Floats:
        theirs, mine = np.arange(BUST + 1), np.where(score < BUST, score, -1)[:, None]
        pays = np.where((theirs == BUST) | (theirs < mine), 1, np.where(theirs == mine, tie, -1))
        chances = self._scores[rows]
        values: Floats = (chances * pays).sum(axis=1) + marker * (1 - chances.sum(axis=1))
        return values

    def _standing(self, rows: Ints) -> Floats:
        hands = self.hands
        sevens = (hands.counts[rows] == counts_of([Rank.SEVEN] * 3)).all(axis=1, keepdims=True)
        values = self._showdown(
            rows,
            hands.score[rows],
            np.where(sevens, 1, self.position.tie_value),
            self._marker_value,
        )
        at_once = self.position.rules.twenty_one_wins_at_once & (hands.score[rows] == TWENTY_ONE)
        return np.where(hands.special[rows] | at_once, 1.0, values)

    def _look_ahead(self) -> None:
        hands, best = self.hands, self.stand.copy()
        may_draw = self.rows[hands.may_draw[self.rows]]
        for size in range(hands.size[self.rows].max(), 0, -1):
            rows = may_draw[hands.size[may_draw] == size]
            left = self._left[rows]
            drawing = (left * best[hands.after[rows]]).sum(axis=1) / np.maximum(left.sum(axis=1), 1)
            self.hit[rows] = np.where(self._stock[rows] > 0, drawing, self._marker_value)
            best[rows] = np.maximum(self.stand[rows], self.hit[rows])

    def _dark(self, row: int) -> float:
        # The fine is not doubled with the bet.
        if not self._stock[row]:
            return self._marker_value + 1
        left, after = self._left[row], self.hands.after[row]
        scores, tie = dark_scores(self.position.rules.variants), np.array(self.position.tie_value)
        values = self._showdown(after, scores, tie, (self._marker_value + 1) / 2)
        return float(2 * left @ values / left.sum())


def dark_scores(variants: Variants) -> Ints:
    """By the rank of the dark card: the score of a dark six."""
    six = Hand((Card(Rank.SIX),), dark=True, variants=variants)
    return np.array([min(six.with_card(Card(rank)).score, BUST) for rank in BY_POINTS])


@lru_cache(maxsize=32)
def solution(position: Position) -> Solution:
    return Solution(position)


def solve(position: Position) -> Odds:
    """The position must hold a hand that has not bust."""
    return solution(position).odds(position.hand)


def first_cards(position: Position, *, dark: bool = False) -> dict[Rank, float]:
    """For a position with no hand: the value of best play from each first card that can come."""
    solved = solution(position)
    values = {}
    for rank, count in zip(BY_POINTS, position.unseen, strict=True):
        if count:
            odds = solved.odds((rank,))
            values[rank] = odds.value if dark else odds.openly.value
    return values


def mean_value(position: Position, *, dark: bool = False) -> float:
    """For a position with no hand: the value of best play, before the first card is seen."""
    counts = dict(zip(BY_POINTS, position.unseen, strict=True))
    values = first_cards(position, dark=dark)
    return sum(counts[rank] * value for rank, value in values.items()) / sum(position.unseen)

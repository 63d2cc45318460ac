"""Splits the result of one hand into the game, the two sides' decisions, and the cards.

The hand's value starts at that of best play from its first card, and ends at its result. Each
decision and each card moves it, and the move is booked to its cause. So the parts add up, and on a
fair deal every card's move has a mean of 0.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.game.cards import BY_POINTS, Rank
from engine.game.hand import TWENTY_ONE
from engine.game.rules import Variants
from engine.odds.hands import BUST, Floats, Ints, all_hands
from engine.odds.position import Counts, Position, counts_of, without
from engine.odds.solver import dark_scores, solution

_WIN = 1.0
_HIDDEN_BUST = -2.0
_DARK_FACTOR = 2


class PlayedHand(NamedTuple):
    """A hand that keeps to the rules, with every card known and in order."""

    player: tuple[Rank, ...]
    banker: tuple[Rank, ...]
    dark: bool = False
    marker: bool = False
    hidden_bust: bool = False


class Decision(NamedTuple):
    """One choice of the player's, with the value of each choice that he had."""

    position: Position
    values: dict[str, float]
    taken: str

    @property
    def best(self) -> str:
        return max(self.values, key=self.values.__getitem__)

    @property
    def loss(self) -> float:
        return self.values[self.best] - self.values[self.taken]


@dataclass(slots=True)
class HandReview:
    """The parts of one hand's result, per unit bet."""

    game: float = 0.0
    decisions: float = 0.0
    banker: float = 0.0
    cards: float = 0.0
    variance: float = 0.0
    """The variance of `cards` on a fair deal, added up over the cards as they came."""
    choices: list[Decision] = field(default_factory=list)

    @property
    def value(self) -> float:
        """Once the hand is over, this is its result."""
        return self.game + self.decisions + self.banker + self.cards

    def add_card(self, values_after: Floats, unseen: Ints, came: Rank, factor: int = 1) -> None:
        """Book a card, given the hand's value after each rank."""
        chances, values = unseen / unseen.sum(), factor * values_after
        mean = float(chances @ values)
        self.cards += float(values[BY_POINTS.index(came)]) - mean
        self.variance += float(chances @ (values - mean) ** 2)

    def add_bankers_choice(self, value_after: float) -> None:
        self.banker += value_after - self.value


def review_hand(start: Position, hand: PlayedHand, *, may_go_dark: bool) -> HandReview:
    """`start` holds the player's first card. Its fine must be 0, since fines are left out."""
    review, solved = HandReview(), solution(start)
    first = solved.odds(start.hand)
    review.game = (first if may_go_dark else first.openly).value

    def decide(position: Position, taken: str) -> None:
        odds = solved.odds(position.hand)
        decision = Decision(position, (odds if may_go_dark else odds.openly).choices, taken)
        review.decisions -= decision.loss
        review.choices.append(decision)

    position, table = start, solved.hands
    if hand.dark:
        decide(position, "dark")
    for rank in hand.player[1:]:
        if hand.dark:
            review.add_card(_dark_values(position), np.array(position.unseen), rank, _DARK_FACTOR)
        else:
            decide(position, "hit")
            after = table.after[table.row_of(position.hand)]
            best = np.fmax(solved.stand[after], solved.hit[after])
            review.add_card(best, np.array(position.unseen), rank)
        position = position.holding(rank)

    cards = position.cards
    is_open_hand = not hand.dark and cards.may_draw
    if is_open_hand:
        decide(position, "stand" if hand.banker else "hit")
    if cards.is_bust and not hand.dark:
        if hand.hidden_bust:
            review.decisions += _HIDDEN_BUST - review.value
    elif hand.banker and (hand.dark or not wins_at_once(position)):
        _review_the_banker(review, position, hand)
    if hand.marker:
        review.add_bankers_choice(_WIN * (_DARK_FACTOR if hand.dark else 1))
    return review


def wins_at_once(position: Position) -> bool:
    cards = position.cards
    is_21 = cards.score == TWENTY_ONE and position.rules.twenty_one_wins_at_once
    return is_21 or cards.is_golden or cards.is_five_pictures


def _review_the_banker(review: HandReview, position: Position, hand: PlayedHand) -> None:
    variants = position.rules.variants
    table, factor = all_hands(variants), _DARK_FACTOR if hand.dark else 1
    score = replace(position.cards, dark=hand.dark).score
    tie = _WIN if position.cards.is_three_sevens else position.tie_value
    pool = _bankers_pool(position.unseen, position.up)
    values = _values_by_bankers_hand(pool, score, tie, position.banker_stands, variants)
    row = table.row_of([position.up] if position.up else [])
    for rank in hand.banker[1:] if position.up else hand.banker:
        unseen, values_after = pool - table.counts[row], values[table.after[row]]
        if table.score[row] >= position.banker_stands:
            review.add_bankers_choice(factor * float(unseen @ values_after / unseen.sum()))
        review.add_card(values_after, unseen, rank, factor)
        row = table.after[row, BY_POINTS.index(rank)]
    stops_early = table.may_draw[row] and table.score[row] < position.banker_stands
    if stops_early and not hand.marker:
        review.add_bankers_choice(factor * float(_showdowns(score, tie, variants)[row]))


def _dark_values(position: Position) -> Floats:
    """By the rank of the dark card: the value per unit of the doubled bet."""
    values, variants = np.zeros(len(BY_POINTS)), position.rules.variants
    start = all_hands(variants).row_of([position.up] if position.up else [])
    for place, rank in enumerate(BY_POINTS):
        if position.unseen[place]:
            pool = _bankers_pool(without(position.unseen, [rank]), position.up)
            score = int(dark_scores(variants)[place])
            by_hand = _values_by_bankers_hand(
                pool, score, position.tie_value, position.banker_stands, variants
            )
            values[place] = by_hand[start]
    return values


def _bankers_pool(unseen: Counts, up: Rank | None) -> Counts:
    """The cards that the banker's hand can be made of, his open card among them."""
    shown = counts_of([up] if up else [])
    return tuple(count + more for count, more in zip(unseen, shown, strict=True))


@lru_cache(maxsize=64)
def _showdowns(score: int, tie: float, variants: Variants) -> Floats:
    """By the banker's hand: the player's result if the banker stops there."""
    theirs = all_hands(variants).score
    if score >= BUST:
        return np.where(theirs == BUST, _WIN, -1.0)
    return np.where((theirs == BUST) | (theirs < score), _WIN, np.where(theirs == score, tie, -1))


@lru_cache(maxsize=512)
def _values_by_bankers_hand(
    pool: Counts, score: int, tie: float, stands: int, variants: Variants
) -> Floats:
    """By the banker's hand so far: the player's mean result if he draws on up to `stands`."""
    table, values = all_hands(variants), _showdowns(score, tie, variants).copy()
    drawing = np.flatnonzero(table.may_draw & (table.score < stands))
    for size in range(table.size[drawing].max(), -1, -1):
        rows = drawing[table.size[drawing] == size]
        unseen = np.maximum(pool - table.counts[rows], 0)
        sums, cards = (unseen * values[table.after[rows]]).sum(axis=1), unseen.sum(axis=1)
        # As in the solver, a banker who runs out of cards has lost.
        values[rows] = np.where(cards > 0, sums / np.maximum(cards, 1), _WIN)
    return values

"""The tables of a signal that takes only products to keep, for a page with no statistics.

Each face-up draw of the banker has a factor for each hypothesis: its likelihood ratio, given the
cards of that hand alone. So the shuffles need not be known. The signal is the weighted mean of the
products, over the hypotheses, whom he cheats, and the hand at which he begins: an e-value.
"""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from engine.game.cards import BY_POINTS, Card, Rank, Suit
from engine.game.glide import Role, Spot, Style, careful, greedy
from engine.game.hand import Hand
from engine.game.rules import Ace, Variants
from engine.odds.bottom_card import after_a_draw
from engine.odds.values import BANKER_STANDS

UNSEEN = "?"
ONLY_THE_WRITER = 0.12
"""The prior weight of a cheat who picks the writer's hands."""
TURNS_LATER, MEDIAN_TURN = 0.25, 200
"""That of one who begins after some honest hands. A share 200 / (200 + n) of those wait over n."""
_MOST_HELD = 4
_PRECISION = 10_000

Factors = tuple[float, ...]
"""One for each hypothesis."""


class Hypothesis(NamedTuple):
    style: Style
    rate: float
    weight: float


HYPOTHESES = (
    Hypothesis(careful, 1, 0.35),
    Hypothesis(careful, 0.5, 0.15),
    Hypothesis(greedy, 1, 0.3),
    Hypothesis(greedy, 0.5, 0.2),
)
_NO_EVIDENCE: Factors = (1,) * len(HYPOTHESES)


def key_of(ranks: Iterable[Rank]) -> str:
    """A hand's row in the table: its ranks from the lowest points up."""
    return " ".join(rank.label for rank in sorted(ranks, key=BY_POINTS.index))


@cache
def factors(ace: Ace) -> Mapping[str, Mapping[str, Factors]]:
    """By the hand that draws and the rank that comes. A draw that has no row counts for nothing.

    UNSEEN has the least that all the rest of the hand could have given, so in the row of no cards
    it is the charge for a missed hand.
    """
    table: dict[str, dict[str, Factors]] = {}
    for size in range(_MOST_HELD, -1, -1):
        for ranks in combinations_with_replacement(BY_POINTS, size):
            hand = Hand(tuple(map(Card, ranks)), variants=Variants(ace))
            # A draw on more is likelier to be the next hand's first card, typed too soon.
            if hand.score < BANKER_STANDS:
                table[key_of(ranks)] = _row(hand, table)
    return table


def _row(hand: Hand, longer_hands: Mapping[str, Mapping[str, Factors]]) -> dict[str, Factors]:
    held = [card.rank for card in hand.cards]
    unseen = {rank: len(Suit) - held.count(rank) for rank in BY_POINTS}
    spot = Spot(Role.OWN, hand.total, softness=hand.softness)
    row, least = {}, _NO_EVIDENCE
    for rank in filter(unseen.get, BY_POINTS):
        draw = tuple(_factor(one, spot, unseen, rank) for one in HYPOTHESES)
        row[rank.label] = draw if held else _NO_EVIDENCE
        rest = longer_hands.get(key_of([*held, rank]), {}).get(UNSEEN, _NO_EVIDENCE)
        products = map(math.prod, zip(row[rank.label], rest, strict=True))
        least = tuple(map(min, least, map(_rounded_down, products)))
    return row | {UNSEEN: least}


def _factor(one: Hypothesis, spot: Spot, unseen: Mapping[Rank, int], came: Rank) -> float:
    holds = np.array([one.rate if one.style(spot, rank.points) else 0 for rank in unseen])
    left = np.array(list(unseen.values()), dtype=float)
    return _rounded_down(after_a_draw(left / left.sum(), holds, left, BY_POINTS.index(came)).sum())


def _rounded_down(factor: float) -> float:
    return math.floor(round(_PRECISION * factor, 6)) / _PRECISION

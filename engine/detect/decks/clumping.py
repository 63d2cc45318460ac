"""The hypothesis that like cards lie together, or are spread too evenly."""

from collections.abc import Callable
from functools import cache

import numpy as np

from engine.detect.decks.batch import DeckBatch
from engine.detect.decks.shoe import Shoe
from engine.detect.evidence import Detector, Method, Mixture
from engine.game.cards import Card, Rank, Suit
from engine.odds.hands import Floats

_ODDS = np.array([0.1, 0.5, 0.8, 1.15, 1.4, 2, 3.5, 8, 30])
"""How many times as likely a card is when it is like the one before it."""
_RED = (Suit.HEARTS, Suit.DIAMONDS)
_LIKENESSES: tuple[Callable[[Card, Card], bool], ...] = (
    lambda one, other: one.rank == other.rank,
    lambda one, other: one.suit == other.suit,
    lambda one, other: (one.suit in _RED) == (other.suit in _RED),
    lambda one, other: one.suit == other.suit and abs(one.rank - other.rank) == 1,
    lambda one, other: (one.rank >= Rank.TEN) == (other.rank >= Rank.TEN),
    lambda one, other: (one.rank.points >= 8) == (other.rank.points >= 8),
)


@cache
def _likeness_tables(shoe: Shoe) -> Floats:
    """By likeness and two symbols: 1 if they are alike. The last row, of zeros, is NO_CARD's."""
    symbols = shoe.symbols
    tables = [[[alike(a, b) for b in symbols] for a in symbols] for alike in _LIKENESSES]
    return np.pad(np.array(tables, dtype=float), ((0, 0), (0, 1), (0, 0)))


class Clumping(Detector[DeckBatch]):
    """A mixture over the ways in which two cards can be alike, and the odds of a like neighbour."""

    name, cause = "clumping", "shuffle"

    def __init__(self) -> None:
        self._mixture = Mixture(np.ones((len(_LIKENESSES), len(_ODDS))))

    def feed(self, batch: DeckBatch) -> Floats:
        logs = [_log_ratios(batch, table) for table in _likeness_tables(batch.shoe)]
        return self._mixture.feed(np.stack(logs, axis=1))

    def method(self) -> Method:
        return Method("clumps" if _ODDS[self._mixture.best % len(_ODDS)] > 1 else "spread")


def _log_ratios(batch: DeckBatch, table: Floats) -> Floats:
    """The log factors by deck and odds, for one table of likeness."""
    alike = table.take(batch.previous, axis=0)
    fewest = batch.least_value(alike).sum(axis=1, keepdims=True)
    most = -batch.least_value(-alike).sum(axis=1, keepdims=True)
    like_pairs = np.where(_ODDS > 1, fewest, most)
    mean_odds = 1 + batch.fair_mean(alike)[..., None] * (_ODDS - 1)
    logs: Floats = like_pairs * np.log(_ODDS) - np.log(mean_odds).sum(axis=1)
    return logs

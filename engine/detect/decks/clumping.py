"""Bets that like cards lie together, or are spread too evenly."""

import numpy as np

from engine.detect.decks.batch import Decks, Shoe
from engine.detect.evidence import Detector, Floats, Method, Mixture
from engine.game.cards import Card, Rank, Suit

_ODDS = np.array([0.1, 0.5, 0.8, 1.15, 1.4, 2, 3.5, 8, 30])
_RED = (Suit.HEARTS, Suit.DIAMONDS)


def _likenesses(one: Card, other: Card) -> tuple[bool, ...]:
    return (
        one.rank == other.rank,
        one.suit == other.suit,
        (one.suit in _RED) == (other.suit in _RED),
        one.suit == other.suit and abs(one.rank - other.rank) == 1,
        (one.rank >= Rank.TEN) == (other.rank >= Rank.TEN),
        (one.rank.points >= 8) == (other.rank.points >= 8),
    )


class Clumping(Detector[Decks]):
    name, cause = "clumping", "shuffle"

    def __init__(self, shoe: Shoe) -> None:
        alike = np.array([[_likenesses(a, b) for b in shoe.symbols] for a in shoe.symbols], float)
        # The last row answers for NO_CARD, which is like nothing.
        self._alike = np.pad(alike.transpose(2, 0, 1), ((0, 0), (0, 1), (0, 0)))
        self._bets = Mixture(np.ones((len(self._alike), len(_ODDS))))

    def feed(self, batch: Decks) -> Floats:
        logs = np.zeros((len(batch), len(self._alike), len(_ODDS)))
        for place, table in enumerate(self._alike if batch.shoe.longest > 1 else ()):
            alike = table[batch.previous]
            chance = np.einsum("dps,dps->dp", alike, batch.fair)[..., None]
            came = (batch.of_card(alike) * (batch.cards >= 0)).sum(axis=1)
            logs[:, place] = np.outer(came, np.log(_ODDS)) - np.log1p(chance * (_ODDS - 1)).sum(1)
        return self._bets.feed(logs)

    def method(self) -> Method:
        return Method("clumps" if _ODDS[self._bets.best % len(_ODDS)] > 1 else "spread")

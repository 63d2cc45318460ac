"""The cheat who stacks the opening deal."""

from collections.abc import Sequence

import numpy as np

from engine.game.cards import Card
from engine.people.banker import Banker
from engine.people.player import FIRST_CARDS

REACH = 8
"""How deep in the discard the banker can pick without being seen to sort it."""


def stack(discard: Sequence[Card], opening: int) -> Sequence[Card]:
    """The worst first cards on top, for the players, and the best one under them."""
    *rest, best = sorted(discard[-REACH:], key=lambda card: FIRST_CARDS.index(card.rank))
    worst, spare = rest[: opening - 1], rest[opening - 1 :]
    return [*discard[:-REACH], *spare, best, *worst]


class Stacker(Banker):
    """Arranges the first cards as he gathers the discard, and keeps them on top as he shuffles."""

    _stacked = 0

    def pick_up(self, discard: Sequence[Card], opening: int) -> Sequence[Card]:
        self._stacked = opening if 0 < opening <= len(discard) and self.dares() else 0
        return stack(discard, opening) if self._stacked else discard

    def shuffle(self, cards: Sequence[Card], rng: np.random.Generator) -> Sequence[Card]:
        loose = len(cards) - self._stacked
        return [*super().shuffle(cards[:loose], rng), *cards[loose:]]

"""Count systems, derived from what removing each card does to the player's chances."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.game.cards import BY_POINTS, Rank
from engine.odds.hands import Floats, Ints
from engine.odds.position import FULL_DECK, Position, without
from engine.odds.solver import mean_value


@cache
def effects_of_removal() -> dict[Rank, float]:
    """What taking one card from a full deck adds to the player's mean result."""
    full = mean_value(Position())
    return {
        rank: mean_value(Position(unseen=without(FULL_DECK, [rank]))) - full for rank in BY_POINTS
    }


class CountSystem(NamedTuple):
    """A tag for each rank. The running count is the sum of the tags of the cards seen."""

    tags: dict[Rank, int]
    correlation: float
    """The correlation of the tags with the effects of removal."""
    slope: float
    """What one point of the count adds to the player's mean result, with one card gone."""

    def running(self, ranks: Iterable[Rank]) -> int:
        return sum(self.tags[rank] for rank in ranks)

    def worth(self, count: int, unseen: int) -> float:
        """What a running count says has been added to the player's mean result."""
        return self.slope * count * (sum(FULL_DECK) - 1) / unseen


def centred_effects() -> Floats:
    effects: Floats = np.array(list(effects_of_removal().values()))
    return effects - float(effects.mean())


def count_system(tags: Ints) -> CountSystem:
    effects = centred_effects()
    correlation = float(np.corrcoef(tags, effects)[0, 1])
    named = dict(zip(BY_POINTS, tags.tolist(), strict=True))
    return CountSystem(named, correlation, float(tags @ effects / (tags @ tags)))


@cache
def plain_count() -> CountSystem:
    """The count that the drills teach: the sign of each effect, and 0 for the faintest."""
    effects = centred_effects()
    return count_system(
        np.where(abs(effects) > abs(effects).min(), np.sign(effects), 0).astype(int)
    )

"""Count systems, derived from what removing each card does to the player's chances."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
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


def _effects() -> Floats:
    effects: Floats = np.array(list(effects_of_removal().values()))
    return effects - float(effects.mean())


def _system(tags: Ints) -> CountSystem:
    effects = _effects()
    correlation = float(np.corrcoef(tags, effects)[0, 1])
    named = dict(zip(BY_POINTS, tags.tolist(), strict=True))
    return CountSystem(named, correlation, float(tags @ effects / (tags @ tags)))


@cache
def plain_count() -> CountSystem:
    """The count that the drills teach: the sign of each effect, and 0 for the faintest."""
    effects = _effects()
    return _system(np.where(abs(effects) > abs(effects).min(), np.sign(effects), 0).astype(int))


@cache
def closest_count(level: int) -> CountSystem:
    """The balanced tags from -level to level that follow the effects of removal most closely."""
    effects = _effects()
    # The best tags rise with the effects, so only sorted ones need be tried.
    rising = np.array(list(combinations_with_replacement(range(-level, level + 1), len(effects))))
    balanced = rising[(rising.sum(axis=1) == 0) & rising.any(axis=1)]
    places_by_effect = effects.argsort().argsort()
    tags = balanced[:, places_by_effect]
    closeness = tags @ effects / np.linalg.norm(tags, axis=1)
    return _system(tags[closeness.argmax()])

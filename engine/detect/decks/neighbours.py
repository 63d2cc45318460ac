"""The hypothesis that cards stay by their old neighbours, or near their old places."""

import math
from typing import NamedTuple

import numpy as np

from engine.detect.decks.batch import DeckBatch
from engine.detect.evidence import Detector, Method, Mixture
from engine.odds.hands import Floats

_SURVIVAL = np.array([0.02, 0.05, 0.1, 0.2, 0.35, 0.55, 0.75, 0.92])
"""The share of cards that follow the old order. The rest fall fairly."""
_DECAY = 0.7
"""The odds of a card that lay one place further off, over those of the nearer card."""


class _Pattern(NamedTuple):
    prior_weight: float
    method: str


_PATTERNS = {
    "next": _Pattern(0.26, "neighbours"),
    "either": _Pattern(0.12, "neighbours"),
    "near": _Pattern(0.14, "neighbours"),
    "interleaved": _Pattern(0.2, "neighbours"),
    "last": _Pattern(0.08, "neighbours"),
    "place": _Pattern(0.1, "places"),
    "mirrored": _Pattern(0.1, "places"),
}


class Neighbours(Detector[DeckBatch]):
    """A mixture over the patterns in which the old order survives, and how much of it does."""

    name, cause = "neighbour", "shuffle"

    def __init__(self) -> None:
        weights = [pattern.prior_weight for pattern in _PATTERNS.values()]
        self._mixture = Mixture(np.outer(weights, np.ones(len(_SURVIVAL))))

    def feed(self, batch: DeckBatch) -> Floats:
        logs = np.zeros((len(batch), len(_PATTERNS), len(_SURVIVAL)))
        if batch.shows_order:
            odds = _odds_by_pattern(batch)
            for index, name in enumerate(_PATTERNS):
                ratios = batch.likelihood_ratios(odds[name])
                logs[:, index] = np.log(1 + _SURVIVAL * (ratios[..., None] - 1)).sum(axis=1)
        return self._mixture.feed(logs)

    def method(self) -> Method:
        return Method(list(_PATTERNS.values())[self._mixture.best // len(_SURVIVAL)].method)


def old_successors(batch: DeckBatch) -> Floats:
    """By deck, place and symbol: how often the symbol followed the previous card before."""
    return _after_previous(batch, _old_pairs(batch))


def _odds_by_pattern(batch: DeckBatch) -> dict[str, Floats]:
    """By deck, place and symbol: how strongly the old order points to that symbol there."""
    old, pairs = batch.came_before, _old_pairs(batch)
    following = _after_previous(batch, pairs)
    preceding = _after_previous(batch, pairs.swapaxes(1, 2))
    near_pairs = old.swapaxes(1, 2) @ _decayed_sum_above(old, _DECAY)

    size = batch.shoe.size
    decay = math.exp(-1 / max(2, size / 9))
    below = _decayed_sum_above(old[:, ::-1], decay)[:, ::-1]
    near_place = _decayed_sum_above(old, decay) + old + below
    # Past the last old card, the odds at all places are in the same proportions.
    opposite = np.minimum(size - 1 - np.arange(batch.width), batch.width - 1)
    return {
        "next": following,
        "last": preceding,
        "either": following + preceding,
        "near": _after_previous(batch, near_pairs + near_pairs.swapaxes(1, 2)),
        # A riffle parts two neighbours by a few cards of the other half.
        "interleaved": _decayed_sum_above(batch.came, _DECAY) @ pairs,
        "place": near_place,
        "mirrored": near_place.take(opposite, axis=1),
    }


def _old_pairs(batch: DeckBatch) -> Floats:
    """By deck and two symbols: how often the second followed the first before the shuffle."""
    old = batch.came_before
    return old[:, :-1].swapaxes(1, 2) @ old[:, 1:]


def _after_previous(batch: DeckBatch, pairs: Floats) -> Floats:
    """By deck and place: the row of `pairs` for the previous card, or zeros if there is none."""
    rows: Floats = pairs[np.arange(len(batch))[:, None], batch.previous]
    rows[batch.previous < 0] = 0
    return rows


def _decayed_sum_above(values: Floats, decay: float) -> Floats:
    """At each place: the sum over the earlier places, each times `decay` to its distance."""
    scale = decay ** np.arange(values.shape[1])[:, None]
    sums = np.zeros(values.shape)
    np.cumsum(values[:, :-1] / scale[:-1], axis=1, out=sums[:, 1:])
    sums *= scale
    return sums

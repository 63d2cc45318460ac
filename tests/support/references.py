"""Figures that the docs quote, and that the product itself does not need."""

from itertools import combinations_with_replacement

import numpy as np

from engine.detect.decks.riffles import fair_rising, log_ratio
from engine.odds.counting import centred_effects, count_system


def closest_count(level):
    """The balanced tags from -level to level that follow the effects of removal most closely."""
    effects = centred_effects()
    # The best tags rise with the effects, so only sorted ones need be tried.
    rising = np.array(list(combinations_with_replacement(range(-level, level + 1), len(effects))))
    balanced = rising[(rising.sum(axis=1) == 0) & rising.any(axis=1)]
    places_by_effect = effects.argsort().argsort()
    tags = balanced[:, places_by_effect]
    closeness = tags @ effects / np.linalg.norm(tags, axis=1)
    return count_system(tags[closeness.argmax()])


def distance_from_uniform(cards, riffles):
    """The total variation distance."""
    ratios = np.exp([log_ratio(cards, 2**riffles, rising) for rising in range(1, cards + 1)])
    return float(fair_rising(cards) @ abs(ratios - 1) / 2)

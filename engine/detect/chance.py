"""Distributions under fair shuffles, for the frequencies and the classical tests."""

import math

import numpy as np

from engine.detect.verdict import Frequency
from engine.odds.hands import Bools, Floats

REPLAYS = 1999
SIMULATED_UP_TO = 1500
"""Up to so many cards a p-value is simulated. Beyond that its limit is just as accurate."""
_EXACT_UP_TO = 2000


def replay_rng() -> "np.random.Generator":
    """Always the same stream, so that one record always gets one report."""
    return np.random.default_rng(0)


def simulated_p(seen: float, replays: Floats) -> float:
    return float(1 + np.sum(replays >= seen - 1e-9)) / (1 + len(replays))


def frequency(name: str, chances: Floats, happened: Bools) -> Frequency:
    """How many of some events happened, beside independent events with the same chances."""
    expected = float(chances.sum())
    if len(chances) <= _EXACT_UP_TO:
        counts, fair = np.arange(len(chances) + 1), np.ones(1)
        for chance in chances:
            fair = np.convolve(fair, (1 - chance, chance))
    else:
        spread = math.sqrt(max(float(chances @ (1 - chances)), 0.01))
        counts = np.arange(max(0, int(expected - 8 * spread)), int(expected + 8 * spread) + 2)
        fair = np.exp(-0.5 * ((counts - expected) / spread) ** 2)
        fair /= fair.sum()
    likely = {int(count): float(p) for count, p in zip(counts, fair, strict=True) if p > 1e-12}
    return Frequency(name, len(chances), int(happened.sum()), expected, likely)

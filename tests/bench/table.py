"""The check figures, on the real table."""

import numpy as np

from engine.play.simulation import deal
from engine.records.record import Duel
from tests.bench.tools import heading, over_seeds, row, target
from tests.support import tables

HANDS, SEEDS = 25_000, 8


def mean_result(banker, rate, seed):
    entries = deal(tables.cheating(banker, rate), HANDS, seed)
    return np.mean([tables.player_result(entry) for entry in entries if isinstance(entry, Duel)])


def run():
    error = (HANDS * SEEDS) ** -0.5
    title = f"The player's mean result ({HANDS * SEEDS:,} hands each, ±{error:.4f})"
    heading(title, "Banker", "Measured", "Check figure")
    for (banker, rate), expected in tables.CHECK_FIGURES.items():
        measured = over_seeds(mean_result, SEEDS, banker, rate).mean()
        row(f"{banker} at {rate:g}", f"{measured:.4f}", expected)
        target(banker, abs(measured - expected) < 3 * error)

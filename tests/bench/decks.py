"""Faulty shuffles caught in deck logs, and fair ones left alone."""

import numpy as np

from engine.detect import reach
from engine.detect.analysis import judge
from engine.detect.decks.riffles import distance_from_uniform
from tests.bench.tools import heading, over_seeds, row, target
from tests.support import decks

CASES = decks.FAULTS | decks.FAIR
CASES["stated"] = lambda rng: decks.deck_log(
    decks.by_hand("riffle:2", reach.DECKS_NEEDED_WITHOUT_SUITS, rng), suits=False
)


def alarm(name, seed):
    return judge(CASES[name](np.random.default_rng(seed)), explain=False).alarm_at or 0


def run():
    heading("Faulty shuffles of 36 cards (100 seeds)", "Fault", "Caught", "Median deck")
    for name in decks.FAULTS:
        alarms = over_seeds(alarm, 100, name)
        row(name, f"{np.mean(alarms > 0):.0%}", f"{np.median(alarms[alarms > 0]):.0f}")
        target(name, np.mean(alarms > 0) >= 0.8)
    target(
        "the report's figure without suits", np.mean(over_seeds(alarm, 100, "stated") > 0) >= 0.8
    )

    heading("Fair deck logs", "Decks", "False alarms in 500")
    for name in decks.FAIR:
        alarms = np.count_nonzero(over_seeds(alarm, 500, name))
        row(name, alarms)
        target(name, alarms <= 5)

    heading("Distance from uniform, 52 cards", "Riffles", "Distance")
    for riffles in (5, 6, 7, 8):
        row(riffles, f"{distance_from_uniform(52, riffles):.3f}")

"""What the ideal observer makes of each detection drill."""

import math
from statistics import NormalDist

import numpy as np
from scipy.stats import rankdata

from engine.observer.scoring import Call
from tests.support.driving import perform
from trainer.drills.catalog import DRILLS
from trainer.drills.drill import Setup
from trainer.presenter.table_presenter import round_ends

CLEAREST = 4.5
"""d′ is cut off here, where a few hundred trials hold no mistake to measure it by."""
LEVELS = {
    (name, number): level
    for name, drill in DRILLS.items()
    for number, level in enumerate(drill.levels, 1)
    if getattr(level, "d_prime", None)
}


def trials(name, level, seed):
    """The observer's chance of something, and whether it was so, for one question of the drill."""
    drill = DRILLS[name](Setup(level=level, seed=seed))
    rng = np.random.default_rng(seed)
    if name == "method":
        watch = drill.watch(drill.level.pick(rng), rng)
        watch.skip_as_long_as(drill.level)
        return [(watch.observer.beliefs[s], s == watch.suspect) for s in drill.level.cheats]
    if name == "walk":
        (watch, turns), found = drill.sit_down(rng), []
        for hand in range(1, drill.level.hands + 1):
            watch.skip_until(round_ends)
            found.append((watch.observer.cheating, hand >= turns))
        return found
    if name == "honest":
        watch = drill.watch(drill.level.pick(rng), rng)
        watch.skip_as_long_as(drill.level)
        return [(watch.observer.cheating, watch.suspect.banker != "honest")]
    if name == "tables":
        is_first, watches = drill.two_tables(rng)
        for watch in watches:
            watch.skip_as_long_as(drill.level)
        return [(drill.chance_of_the_first(watches), is_first)]
    perform(drill.ask(rng))
    return [(answer.ideal, answer.cheat) for answer in drill.answers]


def calls(name, level, seeds):
    return [Call(p, p, bool(so)) for seed in seeds for p, so in trials(name, level, seed)]


def d_prime(calls):
    """From the chance that a true case is rated above a false one."""
    true = np.array([call.cheat for call in calls])
    ranks = rankdata([call.ideal for call in calls])
    area = (ranks[true].mean() - (true.sum() + 1) / 2) / (~true).sum()
    return min(CLEAREST, math.sqrt(2) * NormalDist().inv_cdf(min(area, 1 - 1e-9)))

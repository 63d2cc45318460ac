"""Cheats who pick their victim or their evenings, and writers who miss hands."""

import numpy as np

from engine.detect.conclusion import Conclusion
from tests.bench.tools import count, heading, over_seeds, quantile, row, target
from tests.support import writers
from tests.support.choosy import from_a_seat, missing, twelve_evenings
from tests.support.watching import hands_to_alarm, quick
from tests.support.writers import is_bankers_bust

SEEDS, HONEST_SEEDS = 200, 1000
CHEATS = {
    "careful, only against the writer; 800 hands": 0.75,
    "greedy on 3 evenings of 12": 0.95,
    "greedy on 1 evening of 12": 0.45,
}
MISSED = {
    "half the banker's busts": (is_bankers_bust, 0.5),
    "all his busts": (is_bankers_bust, 1),
    "a tenth of his busts": (is_bankers_bust, 0.1),
    "30% of the hands that he loses": (
        lambda duel: any(duel.player) and all(duel.player) and writers.is_win(duel),
        0.3,
    ),
}


def choosy(name, seed):
    """Whether he is named; whether the report claims whom or when; and whether that is right."""
    picked = None
    if "writer" in name:
        entries = from_a_seat("careful", 800, seed, victim=0)
    else:
        picked, entries = twelve_evenings("greedy", 3 if "3" in name else 1, seed)
    verdict = quick(entries)
    if verdict.cause != "dealing":
        return False, False, False
    choice = verdict.strongest("dealing").method.choice
    claim = choice.only_the_writer if picked is None else choice.stretches
    truth = True if picked is None else tuple(evening - 1 for evening in picked)
    return True, claim is not None, claim == truth


def after_turning(banker, rate, honest_hands, seed):
    entries = from_a_seat(banker, 1500, seed, rate=rate, from_hand=honest_hands + 1)
    return hands_to_alarm(entries) - honest_hands


def honest_evenings(seed):
    return quick(twelve_evenings("honest", 0, seed)[1]).biased


def with_missed(banker, name, seed):
    is_missed, share = MISSED.get(name, (lambda _duel: True, name))
    verdict = quick(missing(from_a_seat(banker, 400, seed), is_missed, share, seed))
    return verdict.cause == "dealing", verdict.conclusion is Conclusion.SUSPICIOUS


def run():
    heading(f"Choosy cheats ({SEEDS} seeds)", "Banker", "Named", "Target", "Says how", "Rightly")
    for name, least in CHEATS.items():
        named, claimed, right = over_seeds(choosy, SEEDS, name).mean(axis=0)
        row(name, f"{named:.0%}", f"{least:.0%}", f"{claimed:.0%}", f"{right:.0%}")
        target(name, named >= least)
    heading(f"Median hands to the alarm ({SEEDS} seeds)", "Banker", "From the start", "After 300")
    for banker, rate in (("greedy", 0.5), ("careful", 1)):
        first, late = (
            quantile(over_seeds(after_turning, SEEDS, banker, rate, hands), 0.5)
            for hands in (0, 300)
        )
        row(f"{banker} at {rate}", count(first, 1500), count(late, 1200))
        target(f"{banker} turns", late <= 140)
    alarms = over_seeds(honest_evenings, HONEST_SEEDS).sum()
    heading("Honest, 12 evenings of 40 hands", "Records", "Alarms")
    row(HONEST_SEEDS, alarms)
    target("honest evenings", alarms <= 0.01 * HONEST_SEEDS)
    title = f"400 hands with the turns kept ({SEEDS} seeds)"
    heading(title, "Banker", "Missed", "Named", "Suspicious")
    cases = [("honest", name) for name in MISSED] + [("careful", s) for s in (0.02, 0.03, 0.05)]
    for banker, name in cases:
        named, suspicious = np.mean(over_seeds(with_missed, SEEDS, banker, name), axis=0)
        what = name if name in MISSED else f"{name:.0%} of all hands"
        row(banker, what, f"{named:.1%}", f"{suspicious:.1%}")
        if banker == "honest" or name == 0.03:
            target(f"{banker}: {what}", named <= 0.03 if banker == "honest" else named >= 0.7)

"""The ideal observer's d′ at each level, the waits, and the drills of the glide."""

from itertools import chain

import numpy as np

from engine.observer import scoring
from engine.play import evening
from engine.play.game import Game
from tests.bench.tools import heading, over_seeds, row, target
from tests.support import gliding, observing, waiting
from tests.support.driving import kept, perform
from trainer.activities.final_result import EveningResult
from trainer.drills.catalog import DRILLS
from trainer.drills.drill import LONGEST_WATCH, Setup
from trainer.progress.entries import Run

QUESTIONS = {"honest": 600, "tables": 400, "shuffle": 4000}


def one_question(name, level, seed):
    return observing.calls(name, level, [seed])


def longest_wait(name, seed):
    return max(waiting.waits(name, mode, seed) for mode in ("practice", "test"))


def own_glides(level, least_worth, seed):
    """A user who holds every card that is worth so much. Whether he passes, and the evidence."""
    drill = DRILLS["glide"](Setup(level=level, mode="test", seed=seed))
    (run,) = kept(perform(drill.run(1), gliding.holding(drill, least_worth)), Run)
    return run.passed, drill.table.glides.verdict.log10_evidence


def one_evening(seed):
    """By banker: whether he cheats, his standing, his landing tally and his hands."""
    game = Game(evening.table_config(seed), seed)
    while game.view.banker != evening.USER and (game.advance() or game.turn):
        if game.turn:
            game.act(game.usual_action(game.turn))
    bankers = EveningResult(game, dict.fromkeys(evening.BANKERS), 0).bankers
    return [
        (seat == game.table_config.cheats_seat, seen.standing, seen.tally.landing, seen.hands)
        for seat, seen in bankers.items()
    ]


def run():
    heading(
        "The ideal observer", "Drill", "Level", "d′", "Brier", "Always the share", "Always “cheat”"
    )
    for (name, number), level in observing.LEVELS.items():
        calls = list(
            chain(*over_seeds(one_question, QUESTIONS.get(name, 200), name, number, raw=True))
        )
        share, measured = np.mean([call.cheat for call in calls]), observing.d_prime(calls)
        others = ([call._replace(said=said) for call in calls] for said in (share, 0.98))
        row(name, number, f"{measured:.1f}", *(f"{scoring.brier(c):.3f}" for c in (calls, *others)))
        target(f"{name} {number}", measured >= 1 and abs(measured - level.d_prime) <= 0.15)

    heading("The longest wait for a question at level 1 (100 runs)", "Drill", "Seconds")
    for name in DRILLS:
        seconds = over_seeds(longest_wait, 100, name).max()
        row(name, f"{seconds:.1f}")
        target(f"the wait in {name}", seconds <= LONGEST_WATCH)

    title = "Deal it yourself (100 seeds)"
    heading(title, "Level", "Holds what gains, per 100 bet", "Passes", "Median evidence")
    for level, least in ((1, 0.1), (2, 0.1), (3, 0), (3, 0.1), (3, 0.3), (3, 0.5)):
        passed, evidence = over_seeds(own_glides, 100, level, least).T
        row(level, f"over {100 * least:.0f}", int(passed.sum()), f"{10 ** np.median(evidence):.1f}")

    columns = "Banks", "Mean hands", "Nothing", "Suspicious", "Alarm", "Mean landing tally"
    heading("An evening (400 seeds)", "Banker", *columns)
    banks = np.array(list(chain(*over_seeds(one_evening, 400, raw=True))))
    for name, cheats in (("honest", 0), ("greedy", 1)):
        _cheats, standings, landing, hands = banks[banks[:, 0] == cheats].T
        counts = np.bincount(standings, minlength=3)
        row(name, len(hands), f"{hands.mean():.0f}", *counts, f"{landing.mean():.1f}")
        if not cheats:
            target("false alarms in an evening", counts[2] <= 0.01 * len(hands))

"""The ideal observer's d′ at each level, the waits, and the drills of the glide."""

from itertools import chain

import numpy as np

from engine.observer import scoring
from tests.bench.tools import heading, over_seeds, row, target
from tests.support import gliding, observing, seasons, solving, waiting
from tests.support.driving import kept, perform
from trainer.drills.catalog import DRILLS
from trainer.drills.drill import LONGEST_WATCH, Setup
from trainer.progress.entries import Run

QUESTIONS = {"honest": 600, "tables": 400, "shuffle": 4000}


def one_question(name, level, seed):
    return observing.calls(name, level, [seed])


def longest_wait(name, seed):
    return waiting.waits(name, seed)


def own_glides(level, least_worth, seed):
    """A user who holds every card that is worth so much. Whether he passes, and the evidence."""
    drill = DRILLS["glide"](Setup(level=level, mode="test", seed=seed))
    (run,) = kept(perform(drill.run(1), gliding.holding(drill, least_worth)), Run)
    return run.passed, drill.table.glides.verdict.log10_evidence


def one_season(player, seed):
    """Whether he earns the star, whether there was a cheat, and whether he stopped him."""
    activity, _done = seasons.play(seed, seasons.PLAYERS[player])
    season = activity.season
    is_stopped = season.cheat and season.of(season.cheat.seat)[-1].has_asked
    return season.grade().passed, bool(season.cheat), bool(is_stopped)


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

    heading("A season's test (200 seeds)", "The player", "Stars", "Cheats", "Cheats stopped")
    for player in seasons.PLAYERS:
        stars, cheats, stopped = over_seeds(one_season, 200, player).sum(axis=0)
        row(player, stars, cheats, stopped)
        target(player, stars >= 160 if player in seasons.KEEPERS else stars <= 10)

    title = "Puzzles: simulated players (200 of each, 50 puzzles)"
    heading(title, "Player", "Counting", "Detection", "Solved, of the last 30", "Above the next")
    found = [over_seeds(solving.after_puzzles, 200, skill, 50) for skill in solving.SKILLS.values()]
    for name, own, weaker in zip(solving.SKILLS, found, [*found[1:], None], strict=True):
        counting, detection, solved = own.mean(axis=0)
        above = "" if weaker is None else f"{(own[:, :2] > weaker[::-1, :2]).mean():.0%}"
        row(name, f"{counting:.0f}", f"{detection:.0f}", f"{solved:.0%}", above)

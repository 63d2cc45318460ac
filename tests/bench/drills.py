"""The ideal observer's d′ at each level, and the pocket tally."""

from itertools import chain

import numpy as np

from engine.detect.analysis import ALPHA
from engine.detect.pocket import PocketTally, alarm_score
from engine.observer import scoring
from engine.play.simulation import check_table, deal
from engine.play.table_runner import TableConfig
from engine.records.record import Duel
from tests.bench.tools import count, heading, over_seeds, quantile, row, target
from tests.support import observing, tables

QUESTIONS = {"honest": 600, "tables": 400, "shuffle": 4000}
LIMIT = 2048
FAIR = {
    "two people, a shuffle every duel": check_table(),
    "the banker stands on 14": check_table(banker_stands=14),
    "six seats, dealing deep": TableConfig(seats=6),
}


def one_question(name, level, seed):
    return observing.calls(name, level, [seed])


def tally_alarm(table_config, hands, seed):
    tally, duels = (
        PocketTally(),
        (e for e in deal(table_config, hands, seed) if isinstance(e, Duel)),
    )
    for number, duel in enumerate(duels, 1):
        if (tally := tally.after(duel)).score >= alarm_score(ALPHA):
            return number
    return np.inf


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

    heading("The pocket tally: false alarms", "Fair table", "In 1,000 records of 500 hands")
    for name, table_config in FAIR.items():
        alarms = np.isfinite(over_seeds(tally_alarm, 1000, table_config, 500)).sum()
        row(name, alarms)
        target(name, alarms <= 10)
    heading("The pocket tally: median hands to the alarm (60 seeds)", "Banker", "Tally")
    for name in ("greedy", "careful", "marked", "peek"):
        alarms = over_seeds(tally_alarm, 60, tables.cheating(name), LIMIT)
        row(name, count(quantile(alarms, 0.5), LIMIT))

"""The pocket tallies: their false alarms, and the hands that they need."""

import math

import numpy as np

from engine.detect.analysis import ALPHA
from engine.detect.pocket import PocketTally
from engine.play.simulation import check_table, deal
from engine.play.table_runner import TableConfig
from engine.records.record import Duel
from tests.bench.tools import count, heading, over_seeds, quantile, row, target
from tests.support import tables

RECORDS, HANDS, SEEDS, LIMIT = 1000, 500, 200, 1024
FAIR = {
    "two people, a shuffle every duel": check_table(),
    "the banker stands on 14": check_table(banker_stands=14),
    "six seats, dealing deep": TableConfig(seats=6),
}
MOST_HANDS = {"greedy": 120, "careful": 150}


def alarms(table_config, hands, seed):
    """The hand at which the landing tally raises its alarm, and that of the bust tally."""
    tally, landing, bust = PocketTally(), math.inf, math.inf
    duels = (entry for entry in deal(table_config, hands, seed) if isinstance(entry, Duel))
    for number, duel in enumerate(duels, 1):
        tally = tally.after(duel)
        if tally.scores.is_landing_alarm(ALPHA):
            landing = min(landing, number)
        if tally.scores.is_bust_alarm(ALPHA):
            bust = min(bust, number)
        if max(landing, bust) < math.inf:
            break
    return landing, bust


def run():
    title = f"The pocket tallies: false alarms in {RECORDS:,} records of {HANDS:,} hands"
    heading(title, "Fair table", "Landing", "Bust", "Either")
    for name, table_config in FAIR.items():
        raised = np.isfinite(over_seeds(alarms, RECORDS, table_config, HANDS))
        either = raised.any(axis=1).sum()
        row(name, *raised.sum(axis=0), either)
        target(name, either <= ALPHA * RECORDS)
    title = f"The pocket tallies: median hands to the alarm ({SEEDS} seeds)"
    heading(title, "Banker", "Landing", "Bust", "Either")
    for name in ("greedy", "careful", "marked", "shrewd", "peek"):
        hands = over_seeds(alarms, SEEDS, tables.cheating(name), LIMIT)
        medians = [quantile(values, 0.5) for values in (*hands.T, hands.min(axis=1))]
        row(name, *(count(median, LIMIT) for median in medians))
        target(f"the tallies against {name}", medians[-1] <= MOST_HANDS.get(name, math.inf))

"""What can be seen from one seat of five, at the real table."""

import numpy as np

from engine.people.banker import Manner
from engine.people.simulation import deal
from engine.people.sitting import Seating
from engine.records.views import bankers_hands_alone, from_one_seat
from tests.bench.tools import count, heading, over_seeds, quantile, row, target
from tests.support import quick_table
from tests.support.watching import hands_to_alarm, quick

TARGETS = {
    ("seat", "greedy", 0.5): 110,
    ("seat", "greedy", 0.3): 290,
    ("seat", "careful", 1): 125,
    ("banker", "careful", 1): 90,
}
SEEDS, LIMIT = 200, 2000
LONG_RECORDS, LONG = 100, 10_000


def alarm(view, banker, rate, seed):
    seating = Seating(seats=5, banker=banker, manner=Manner(rate=rate))
    return hands_to_alarm(deal(seating, LIMIT, seed, view))


def false_alarms(seed):
    """One game gives both records. The banker plays about two duels in three."""
    game = list(deal(Seating(seats=5, manner=Manner(reserve=4)), LONG * 8 // 5, seed))
    records = (
        list(quick_table.first(LONG, view(game))) for view in (from_one_seat, bankers_hands_alone)
    )
    verdicts = list(map(quick, records))
    assert [verdict.contents.hands for verdict in verdicts] == [LONG, LONG]
    return [[verdict.biased, bool(verdict.troubles)] for verdict in verdicts]


def run():
    heading(f"Hands to the alarm ({SEEDS} seeds)", "View", "Banker", "Median", "9 in 10", "Target")
    for (view, banker, rate), most in TARGETS.items():
        alarms = over_seeds(alarm, SEEDS, view, banker, rate)
        median, usual = (count(quantile(alarms, share), LIMIT) for share in (0.5, 0.9))
        row(view, f"{banker} at {rate}", median, usual, most)
        target(f"{view}: {banker} at {rate}", quantile(alarms, 0.5) <= most)

    title = f"{LONG_RECORDS} honest records of {LONG:,} hands, dealt deep"
    heading(title, "View", "False alarms", "False warnings about the writing")
    results = np.sum(over_seeds(false_alarms, LONG_RECORDS), axis=0)
    for view, (alarms, warnings) in zip(("seat", "banker"), results, strict=True):
        row(view, alarms, warnings)
        target(f"{view}: false alarms", alarms <= LONG_RECORDS / 100)

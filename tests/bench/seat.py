"""What can be seen from one seat of five, at the real table."""

from engine.people.banker import BankerConfig
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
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
SHORT_RECORDS, SHORT = 1500, 400
"""Most false alarms come early, and many short records measure those far better."""


def alarm(view, banker, rate, seed):
    table_config = TableConfig(seats=5, banker=banker, banker_config=BankerConfig(rate=rate))
    return hands_to_alarm(deal(table_config, LIMIT, seed, view))


def false_alarms(hands, seed):
    """For each view: the hand of the alarm or 0, and whether a warning came.

    One game gives both records. The banker plays about two duels in three.
    """
    game = list(
        deal(
            TableConfig(seats=5, banker_config=BankerConfig(reserve=4)), hands * 8 // 5 + 100, seed
        )
    )
    records = (
        list(quick_table.first(hands, view(game))) for view in (from_one_seat, bankers_hands_alone)
    )
    verdicts = list(map(quick, records))
    assert [verdict.contents.hands for verdict in verdicts] == [hands, hands]
    return [[verdict.alarm_at or 0, bool(verdict.troubles)] for verdict in verdicts]


def run():
    heading(f"Hands to the alarm ({SEEDS} seeds)", "View", "Banker", "Median", "9 in 10", "Target")
    for (view, banker, rate), most in TARGETS.items():
        alarms = over_seeds(alarm, SEEDS, view, banker, rate)
        median, usual = (count(quantile(alarms, share), LIMIT) for share in (0.5, 0.9))
        row(view, f"{banker} at {rate}", median, usual, most)
        target(f"{view}: {banker} at {rate}", quantile(alarms, 0.5) <= most)

    heading(
        "False alarms on honest records, dealt deep",
        "View",
        f"Up to hand {SHORT}, in {SHORT_RECORDS:,}",
        f"Later, up to hand {LONG:,}, in {LONG_RECORDS}",
        "In all",
        f"False warnings, in the {LONG_RECORDS}",
    )
    short = over_seeds(false_alarms, SHORT_RECORDS, SHORT)
    long = over_seeds(false_alarms, LONG_RECORDS, LONG)
    for column, view in enumerate(("seat", "banker")):
        early, late = short[:, column, 0] > 0, long[:, column, 0] > SHORT
        share = early.mean() + late.mean()
        row(view, early.sum(), late.sum(), f"{share:.1%}", long[:, column, 1].sum())
        target(f"{view}: false alarms", share <= 0.01)

"""False alarms on fair tables."""

from engine.detect.analysis import judge
from tests.bench.tools import heading, over_seeds, row, target
from tests.support import tables

CASES = tables.FAIR_CASES | {
    "six seats, no optional marks": tables.FULL_TABLE_UNMARKED,
    "swaps every duel, no optional marks": tables.SWAPS_UNMARKED,
}
RECORDS, HANDS = 100, 300
"""Each table has seeds of its own, so that their sum is one larger sample."""


def is_biased(name, number):
    seed = RECORDS * list(CASES).index(name) + number
    verdict = judge(CASES[name](HANDS, seed), explain=False)
    assert not verdict.impossible, (name, seed)
    return verdict.biased


def run():
    heading("False alarms", "Fair table", f"In {RECORDS} records of {HANDS} hands")
    alarms = []
    for name in CASES:
        alarms.append(over_seeds(is_biased, RECORDS, name).sum())
        row(name, alarms[-1])
    row(f"all {RECORDS * len(CASES):,}", sum(alarms))
    target("false alarms", sum(alarms) <= RECORDS * len(CASES) / 100)

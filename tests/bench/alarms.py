"""False alarms on fair tables."""

from engine.detect.analysis import judge
from tests.bench.tools import heading, over_seeds, row, target
from tests.support import tables

UNMARKED = {
    "six seats, no optional marks": tables.FULL_TABLE_UNMARKED,
    "swaps every duel, no optional marks": tables.SWAPS_UNMARKED,
}


def is_biased(name, hands, seed):
    verdict = judge((tables.FAIR_CASES | UNMARKED)[name](hands, seed), explain=False)
    assert not verdict.impossible, (name, seed)
    return verdict.biased


def alarms(name, hands, records):
    count = over_seeds(is_biased, records, name, hands).sum()
    target(f"{name}, {hands} hands", count <= records / 100)
    return count


def run():
    heading("False alarms", "Fair table", "In 200 of 300 hands")
    for name in tables.FAIR_CASES | UNMARKED:
        row(name, alarms(name, 300, 200))

"""The time and memory of `sdvig analyze`, beside the import of scipy.stats in the same run."""

import sys
import tempfile
from pathlib import Path

from engine.people.simulation import check_table
from engine.records.writer import write_record
from tests.bench.tools import SDVIG, best_of, heading, row, target
from tests.support import tables
from tests.support.oversized import LARGE_AND_FAULTY, PAST_A_LIMIT


def run():
    unit, _ = best_of(5, sys.executable, "-c", "import scipy.stats")
    long_records(unit)
    refusals(unit)


def refusals(unit):
    heading("Refusals", "Input", "Seconds", "Ratio", "MB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for name, (make, _problem) in (PAST_A_LIMIT | LARGE_AND_FAULTY).items():
            path.write_bytes(make())
            seconds, megabytes = best_of(2, *SDVIG, "analyze", path)
            row(name, f"{seconds:.1f}", f"{seconds / unit:.1f}", f"{megabytes:.0f}")
            target(name, seconds < (2 if name in PAST_A_LIMIT else 3) and megabytes < 300)


def long_records(unit):
    heading(
        f"Long records (importing scipy.stats: {unit:.2f} s)", "Hands", "Seconds", "Ratio", "MB"
    )
    with tempfile.TemporaryDirectory() as folder:
        results = {}
        for hands in (20_000, 40_000, 80_000):
            path = Path(folder, "log.txt")
            path.write_text(write_record(tables.record(check_table(), hands, 1)), encoding="utf-8")
            results[hands] = seconds, megabytes = best_of(3, *SDVIG, "analyze", path, "--json")
            row(f"{hands:,}", f"{seconds:.1f}", f"{seconds / unit:.1f}", f"{megabytes:.0f}")
    target("20,000 hands", results[20_000][0] < 6 * unit and results[20_000][1] < 300)
    target(
        "linear growth",
        all(b < 4.4 * a for a, b in zip(results[20_000], results[80_000], strict=True)),
    )

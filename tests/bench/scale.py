"""The time and memory of `sdvig analyze`, beside the import of scipy.stats in the same run."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

from engine import simulate
from engine.detect.analysis import RunningJudge
from engine.records.errors import MAX_CARDS, RecordError
from engine.records.log.reader import read_log
from engine.records.log.writer import write_entry, write_record
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.record import Record
from tests.bench.tools import SDVIG, best_of, heading, quantile, row, target
from tests.support import quick_table
from tests.support.oversized import LARGE_AND_FAULTY, PAST_A_LIMIT

IMPORT = (sys.executable, "-c", "import scipy.stats")


def run():
    unit, _ = best_of(5, *IMPORT)
    long_records()
    one_more_hand(unit)
    refusals(unit)


def refusals(unit):
    heading("Refusals", "Input", "Seconds", "Ratio", "MB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        for name, (make, problem) in (PAST_A_LIMIT | LARGE_AND_FAULTY).items():
            path.write_bytes(make())
            target(f"{name}: the cause", problem_in(path) is problem)
            seconds, megabytes = best_of(2, *SDVIG, "analyze", path)
            row(name, f"{seconds:.1f}", f"{seconds / unit:.1f}", f"{megabytes:.0f}")
            target(name, seconds < (2 if name in PAST_A_LIMIT else 3) and megabytes < 300)


def problem_in(path):
    try:
        read_bytes(path.read_bytes(), Options())
    except RecordError as error:
        return error.problem
    return None


def timed(entries, runs):
    """Mean seconds, their ratio to the import, and MB. The two commands take turns."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.txt")
        path.write_text(write_record(Record(tuple(entries))), encoding="utf-8")
        turns = [
            (best_of(1, *IMPORT)[0], *best_of(1, *SDVIG, "analyze", path, "--json"))
            for _ in range(runs)
        ]
    unit, seconds, megabytes = map(mean, zip(*turns, strict=True))
    return seconds, seconds / unit, megabytes


def long_records():
    heading("Long records", "Hands", "Seconds", "Ratio", "MB")
    played = simulate("honest", 20_000, seed=1).entries
    without_suits = "".join(write_entry(entry, suits=False) + "\n" for entry in played)
    for table, entries in (
        ("the check table", quick_table.hands(20_000, 1)),
        ("a table of four", read_log(without_suits).entries),
        ("a table of four, with suits", played),
    ):
        seconds, ratio, megabytes = timed(entries, 15)
        row(f"20,000 at {table}", f"{seconds:.1f}", f"{ratio:.2f}", f"{megabytes:.0f}")
        target(f"20,000 hands at {table}", ratio <= 2)
    at_the_limit, cards = [], 0
    for entry in quick_table.duels(1):
        if (cards := cards + len(entry.dealt)) > MAX_CARDS:
            break
        at_the_limit.append(entry)
    seconds, ratio, megabytes = timed(at_the_limit, 1)
    row(f"{len(at_the_limit) // 2:,}", f"{seconds:.1f}", f"{ratio:.1f}", f"{megabytes:.0f}")
    target("memory at the card limit", megabytes < 400)


def one_more_hand(unit):
    entries, running = tuple(quick_table.hands(20_200, 1)), RunningJudge()
    seconds = []
    for hands in range(20_000, 20_201):
        record, start = Record(entries[: 2 * hands]), time.perf_counter()
        running.judge(record)
        seconds.append(time.perf_counter() - start)
    median, usual = (quantile(seconds[1:], share) for share in (0.5, 0.95))
    heading("One more hand after 20,000", "Median, ms", "95th percentile, ms", "Ratio")
    row(f"{1000 * median:.0f}", f"{1000 * usual:.0f}", f"{usual / unit:.3f}")
    target("one more hand", usual < 0.05)

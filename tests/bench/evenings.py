"""Saved evenings: their speed, the recorder's, the hands that would settle a case, the review."""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from engine.detect.analysis import RunningJudge, judge
from engine.detect.bankers import judge_bankers
from engine.detect.settling import hands_to_settle
from engine.game.rules import Rules
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from engine.records.combining import combine
from engine.records.log.writer import write_record
from engine.records.record import Duel, Record
from engine.records.review import review_record
from tests.bench.screens import DOWN, UP
from tests.bench.tools import SDVIG, best_of, heading, over_seeds, quantile, row, target
from tests.support import tables
from tests.support.evenings import ONE_CHEAT, bank, evening
from tests.support.terminal import Terminal

EVENINGS, HANDS = 200, 34
"""With three bankers, that is 20,400 hands."""
TYPING = [*"sm7k 08\rf 99 68\r"]
MENDING = [UP, UP, UP, "\r", "u", "9", "\r", "i", "f", "\x7f", DOWN, DOWN, DOWN, DOWN]
CASES = {"honest": ("honest", 1), "greedy at 0.5": ("greedy", 0.5), "careful": ("careful", 1)}
REVIEWED = {
    "the check table, honest": (tables.cheating("honest"), "all"),
    "the check table, greedy": (tables.cheating("greedy"), "all"),
    "one seat of four, honest": (TableConfig(), "seat"),
}


def evening_text(number):
    return write_record(evening(number, hands=HANDS))


def opening(home):
    command = (*SDVIG, "bankers", "--json")
    first = best_of(1, *command)[0]
    later, importing = np.min(
        [
            [best_of(1, *c)[0] for c in (command, (sys.executable, "-c", "import scipy.stats"))]
            for _ in range(5)
        ],
        axis=0,
    )
    terminal = Terminal([*SDVIG], home)
    terminal.wait_for("Settings")
    terminal.quiet(1)
    terminal.press("m")
    on_screen = terminal.wait_for("North")
    terminal.close()
    heading(
        f"{EVENINGS} saved evenings", "Opening", "Seconds", "Over the time to import scipy.stats"
    )
    for name, seconds in (
        ("the screen", on_screen),
        ("`sdvig bankers`", later),
        ("the first time, with nothing remembered", first),
    ):
        row(name, f"{seconds:.2f}", f"{seconds / importing:.2f}")
    target("200 evenings", max(on_screen, later) < 1)
    return importing


def key_times(home, arguments, opening_keys, keys):
    terminal = Terminal([*SDVIG, "record", *arguments], home)
    terminal.wait_for("a new one")
    for key in opening_keys:
        terminal.press(key)
        terminal.quiet(0.3)
    times = []
    for key in keys:
        terminal.press(key)
        times.append(terminal.wait_for("\x1b"))
        terminal.quiet(0.2)
    terminal.close()
    return times


def recorder(home, importing):
    cases = {
        "typing, after 200 saved evenings": ([], "ybEast\r", TYPING * 6),
        "typing, in one file": (["all.txt"], "n", TYPING * 6),
        "mending, in one file": (["all.txt"], "n", MENDING * 6),
    }
    heading(
        "The recorder at 20,400 hands",
        "Keys",
        "Median, ms",
        "Slowest, ms",
        "Over the time to import scipy.stats",
    )
    for name, case in cases.items():
        times = key_times(home, *case)
        row(
            name,
            f"{1000 * np.median(times):.0f}",
            f"{1000 * max(times):.0f}",
            f"{max(times) / importing:.3f}",
        )
        target(name, max(times) < 0.05)


def named_after_five_evenings(seed):
    records = [(str(n), evening(5 * seed + n)) for n in range(5)]
    found = judge_bankers(judge(combine(records), explain=False), explain=False)
    return ["dealing" in banker.verdict.causes for banker in found]


def foretold_and_needed(case, seed):
    """After 30 hands: the further hands that are foretold, and those until it is settled."""
    entries, running, foretold = [], RunningJudge(), None
    hands = 0
    for entry in bank("North", *CASES[case], 600, seed):
        entries.append(entry)
        if isinstance(entry, Duel):
            hands += 1
            if hands >= 30 and hands % 10 == 0:
                more = hands_to_settle(running.judge(Record(tuple(entries))))
                foretold = more if foretold is None else foretold
                if more == 0:
                    break
    return foretold or 0, hands - 30, running.judge(Record(tuple(entries))).biased


def cards_a_hand(case, seed):
    table, view = REVIEWED[case]
    record = Record(tuple(deal(table, 4000 if view == "seat" else 2000, seed, view)))
    return np.mean([hand.review.cards for hand in review_record(record, Rules()).hands])


def speed():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "evenings").mkdir()
        texts = over_seeds(evening_text, EVENINGS, raw=True)
        for number, text in enumerate(texts, 1):
            (home / "evenings" / f"{number:04}-2026-03-06.txt").write_text(text)
        os.environ["SDVIG_HOME"] = folder
        importing = opening(home)
        # Other hands, so that the file is no copy of the saved evenings.
        others = over_seeds(partial(later_evening_text, EVENINGS), EVENINGS, raw=True)
        (home / "all.txt").write_text("".join(others).replace("West", "South"))
        recorder(home, importing)
        del os.environ["SDVIG_HOME"]


def later_evening_text(start, number):
    return evening_text(start + number)


def run():
    speed()
    heading("Five evenings of 30 hands each, from one seat (200 seeds)", "Banker", "Named")
    named = over_seeds(named_after_five_evenings, 200).sum(axis=0)
    for (banker, rate), count in zip(ONE_CHEAT.values(), named, strict=True):
        row(banker if banker == "honest" else f"{banker} at {rate}", count)

    title = "Hands to settle it, after 30 from one seat (100 seeds)"
    heading(title, "Banker", "Foretold", "Needed", "Within a factor of 2", "Ends in the alarm")
    for case in CASES:
        foretold, needed, alarms = over_seeds(foretold_and_needed, 100, case).T
        is_open = foretold > 0
        ratios = needed[is_open] / foretold[is_open]
        medians = (f"{quantile(hands[is_open], 0.5):.0f}" for hands in (foretold, needed))
        row(case, *medians, f"{np.mean((ratios >= 0.5) & (ratios <= 2)):.0%}", alarms.sum())

    heading("The review: the cards' part a hand (20 seeds)", "Table", "Mean", "Standard error")
    for case in REVIEWED:
        means = over_seeds(cards_a_hand, 20, case)
        row(case, f"{means.mean():+.3f}", f"{means.std(ddof=1) / 20**0.5:.3f}")

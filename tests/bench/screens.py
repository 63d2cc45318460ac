"""The speed of the screens in a real pseudo-terminal, beside a bare Textual app in the same run."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.bench.tools import SDVIG, best_of, heading, row, target
from tests.support.terminal import Terminal
from trainer.drills.catalog import DRILLS
from trainer.progress.entries import Answer, Run
from trainer.progress.store import Store

BARE = """
from textual.app import App
from textual.widgets import Footer, Static
class Bare(App):
    def compose(self):
        yield Static("Settings")
        yield Footer()
Bare().run()
"""
DOWN, UP, RIGHT, LEFT = "\x1b[B", "\x1b[A", "\x1b[C", "\x1b[D"
SCREENS = {
    "home": ("", "Settings", [DOWN, UP]),
    "the table's form": ("|p", "Expert players", [RIGHT, LEFT]),
    "a menu of drills": ("count", "Decisions", [DOWN, UP]),
    "play, a bet": (
        "play --seed 3 --seats 2 --coach --banker honest",
        "Name the bank|Your bet",
        [RIGHT, LEFT],
    ),
    "a lesson": ("play first-hand", "Go on", ["p", "p"]),
    "the countdown": ("count countdown --test --level 1|\r ", "Next", [" "]),
    "a drill": ("drill shuffle|\r", "98%", ["5", "\r"]),
    "record": ("record", "Shuffle", [*"s7k 08\r"]),
    "a verdict's methods": ("|mfsd", "Help", [DOWN, DOWN, UP]),
    "progress": ("|gs", "Lately", [RIGHT, LEFT]),
}
"""The arguments and then any keys that open it, words that show when it has, and keys to time."""


def first_frame(command, home):
    terminal = Terminal(command, home)
    seconds = terminal.wait_for("Settings")
    terminal.close()
    return seconds


def visit(way, words, home):
    arguments, _, keys = way.partition("|")
    terminal = Terminal([*SDVIG, *arguments.split()], home)
    if keys:
        terminal.wait_for("Help")
    for key in keys:
        terminal.quiet(1)
        terminal.press(key)
    return terminal, terminal.wait_for(words)


def fill(home):
    rng, store, names = np.random.default_rng(0), Store(home / "progress.sqlite3"), list(DRILLS)
    answers, runs = [], []
    for number in range(100_000):
        at, name = time.time() - 300 * (100_000 - number), names[number // 8 % len(names)]
        answers.append(
            Answer(at, name, 1, "test", "", True, 2, rng.random(), rng.random(), number % 2)
        )
        runs += [Run(at, name, 1, "test", 8, 8, 2, True)] * (number % 8 == 0)
    for table, rows in (("answers", answers), ("runs", runs)):
        insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})"
        store.database.write(
            lambda connection, insert=insert, rows=rows: connection.executemany(insert, rows)
        )


def run():
    with tempfile.TemporaryDirectory() as new, tempfile.TemporaryDirectory() as old:
        fill(Path(old))
        commands = {
            "a bare Textual app": ([sys.executable, "-c", BARE], new),
            "sdvig": (SDVIG, new),
            "sdvig, 100,000 answers": (SDVIG, old),
        }
        # In turns, so that a machine that slows down does so for all of them.
        turns = [
            [first_frame(*way) for way in commands.values()] + [best_of(1, *SDVIG, "--help")[0]]
            for _ in range(7)
        ]
        starts = dict(zip([*commands, "sdvig --help"], np.min(turns, axis=0), strict=True))
        bare = starts["a bare Textual app"]
        heading("The first frame", "Program", "Seconds", "Ratio")
        for name, seconds in starts.items():
            row(name, f"{seconds:.2f}", f"{seconds / bare:.2f}")
            target(name, seconds <= (1 if "help" in name else 1.3) * bare)

        heading(
            "Keys, with 100,000 answers stored",
            "Screen",
            "95th percentile, ms",
            "Ratio to the bare start",
            "MB",
        )
        for name, (way, words, keys) in SCREENS.items():
            (terminal, _), times = visit(way, words, old), []
            terminal.quiet(1)
            for key in (keys * 34)[:34] if name != "a drill" else keys * 7:
                terminal.press(key)
                times.append(terminal.wait_for("\x1b"))
                terminal.quiet(0.15)
            slow, megabytes = np.quantile(times, 0.95), terminal.close()
            row(name, f"{1000 * slow:.0f}", f"{slow / bare:.3f}", f"{megabytes:.0f}")
            target(name, slow < 0.05 and megabytes < 150)
        terminal, seconds = visit(*SCREENS["progress"][:2], old)
        terminal.close()
        print(f"\nProgress opens in {seconds:.2f} s, {seconds / bare:.2f} of the bare start.")

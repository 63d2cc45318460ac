"""Uses every dependency of the installed project once. `.ci/lowest` runs it in a scratch folder."""

import asyncio
import io
import json
import re
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from functools import partialmethod
from importlib.metadata import requires, version
from pathlib import Path
from unittest.mock import patch

from trainer.cli import main
from trainer.progress.entries import Answer
from trainer.progress.store import Store
from trainer.tui.app import Sdvig

WORKBOOKS = Path(__file__).parents[1] / "tests" / "engine" / "records" / "cases"
OLDEST_PYTHON = (3, 11)
DAY = 24 * 3600
SCENARIO = """title = "Smoke"
[table]
seed = 1
[[steps]]
play = "duel"
expect = { hands = 1, wins_p = [0, 1] }
"""


class Terminal(io.StringIO):
    def isatty(self):
        return True


def sdvig(*arguments, status=0, stream=io.StringIO):
    """Runs a command, and gives all that it printed."""
    with redirect_stdout(stream()) as out, redirect_stderr(out):
        actual = main([str(argument) for argument in arguments])
    assert actual == status, (arguments, actual, out.getvalue())
    return out.getvalue()


def sdvig_on_screen(*arguments, keys):
    """Runs a command that opens the screens, without a display, and presses the keys."""

    async def press(pilot):
        async with asyncio.timeout(120):
            await pilot.pause()
            await pilot.press(*keys.split())
            await pilot.pause()
        pictures.append(pilot.app.export_screenshot())
        pilot.app.exit()

    pictures = []
    headless = partialmethod(Sdvig.run, headless=True, auto_pilot=press)
    with patch.object(Sdvig, "run", headless), patch("sys.stdin", Terminal()):
        sdvig(*arguments, stream=Terminal)
    assert pictures, arguments


def check_versions():
    """Each lower bound is the version under test, so none is hidden by another package's."""
    for requirement in requires("sdvig"):
        if "extra ==" not in requirement:
            name, bound = re.match(r"([\w-]+).*>=([\d.]+)", requirement).groups()
            assert re.fullmatch(rf"{re.escape(bound)}(\.0)*", version(name)), (name, version(name))


def check_help():
    assert "analyze" in sdvig("--help")
    assert "--alpha" in sdvig("analyze", "--help")
    assert "Display this message" not in sdvig("card", "--help"), "a line that has no translation"
    assert "Вызов" in sdvig("--help", "--lang", "ru")
    assert version("sdvig") in sdvig("--version")
    assert "“--json”?" in sdvig("odds", "--jsno", status=2)


def check_records():
    sdvig("simulate", "--banker", "greedy", "--hands", 60, "--seed", 1, "-o", "log.txt")
    assert "Evidence" in sdvig("analyze", "log.txt", "--explain", "--html", "report.html")
    assert "<svg" in Path("report.html").read_text("utf-8")
    assert json.loads(sdvig("analyze", WORKBOOKS / "hidden-sheet.xlsx", "--json"))["read"]["hands"]
    assert "date or a time" in sdvig("analyze", WORKBOOKS / "huge-duration.xlsx", status=2)


def check_odds():
    assert json.loads(sdvig("odds", "10 9", "--tie", "push", "--json"))["best"] == "stand"
    sdvig("card", "-o", "card.html")
    assert "<table" in Path("card.html").read_text("utf-8")
    sdvig("phone", "-o", "site", "--five-cards")
    assert "five-cards" in Path("site/index.html").read_text("utf-8")


def check_scenarios():
    Path("mine.toml").write_text(SCENARIO, "utf-8")
    assert "no faults" in sdvig("scenarios", "mine.toml")
    Path("bad.toml").write_text(SCENARIO.replace('"duel"', '"forever"'), "utf-8")
    assert "deal, bet" in sdvig("scenarios", "bad.toml", status=2)


def check_reviews():
    """A miss is stored for review, and the stored review is read back by the next answer."""
    store, now = Store(), time.time()
    miss = Answer(now - 9 * DAY, "running", 1, "practice", "", correct=False, seconds=1.0)
    store.add(miss)
    assert store.due(now)
    store.add(miss._replace(at=now, correct=True))
    assert not store.due(now)
    assert len(json.loads(sdvig("stats", "--json"))["answers"]) == 2


def check_screens():
    sdvig_on_screen(keys="g escape question_mark escape s")
    sdvig_on_screen("play", "glide", keys="enter enter")
    sdvig_on_screen("count", "running", "--seed", 1, keys="enter")
    sdvig_on_screen("drill", keys="down")
    sdvig_on_screen("record", "evening.txt", keys="7 k 9 space 0 8 enter")
    assert "7 K 9 | 10 8" in Path("evening.txt").read_text("utf-8")


if __name__ == "__main__":
    if sys.version_info[:2] == OLDEST_PYTHON:
        check_versions()
    check_help()
    check_records()
    check_odds()
    check_scenarios()
    check_reviews()
    check_screens()
    print("The lowest versions of the dependencies work.")

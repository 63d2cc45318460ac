"""What real terminals send: old mouse reports, and keys under the kitty keyboard protocol."""

import sys
from pathlib import Path

import pytest

from tests.support.driving import press
from trainer.tui.app import Sdvig

pytest.importorskip("pty")

from tests.support.recorder import played
from tests.support.terminal import Terminal

OLD_MOVE = bytes.fromhex("1b5b4d43842a")
SHIFT, CTRL = 2, 5
LEFT_SHIFT, KEYPAD_PLUS = 57441, 57413
ENDLESS_ANALYSIS = """
import os, threading
from engine.detect import analysis

def judge(*_arguments, **_options):
    os.write(1, b"begun")
    threading.Event().wait()

analysis.judge = judge
"""


def kitty(key, modifier=1):
    return f"\x1b[{key if isinstance(key, int) else ord(key)};{modifier}u"


def sdvig_in_a_terminal(*arguments, prelude=""):
    program = f"{prelude}\nimport sys\nfrom trainer.cli import main\nsys.exit(main())"
    return Terminal([sys.executable, "-c", program, *arguments], Path.cwd())


def test_textual_still_needs_the_guard_against_an_old_mouse():
    """When this fails, delete trainer/tui/old_mouse.py."""
    unguarded = "import trainer.tui.app as app; app.survive_old_mouse_reports = lambda: None"
    terminal = sdvig_in_a_terminal(prelude=unguarded)
    terminal.wait_for("Settings")
    terminal.press(OLD_MOVE)
    terminal.wait_for("UnicodeDecodeError")


def test_the_recorder_outlives_an_old_mouse_and_takes_keys_with_shift_held():
    terminal = sdvig_in_a_terminal("record", "log.txt")
    terminal.wait_for("Shuffle")
    terminal.press(OLD_MOVE)
    shifted = [kitty(key, SHIFT) for key in (LEFT_SHIFT, "k", " ", "q")]
    terminal.press("".join(["9", *shifted, "8", kitty("\r", SHIFT)]))
    terminal.wait_for("Hands: 1")
    terminal.press(kitty("с", CTRL))
    assert terminal.exit_status() == 0
    assert played(Path("log.txt")) == "shuffle\n9 K | Q 8\n"


def test_the_keypad_changes_the_pace():
    terminal = sdvig_in_a_terminal("play", "first-hand")
    terminal.wait_for("Go on")
    terminal.press(kitty(KEYPAD_PLUS))
    terminal.wait_for("150%")
    terminal.press("\x03")
    assert terminal.exit_status() == 0


def test_quitting_does_not_wait_for_an_analysis():
    terminal = sdvig_in_a_terminal(prelude=ENDLESS_ANALYSIS)
    terminal.wait_for("Settings")
    terminal.press("m")
    terminal.wait_for("Look at a file")
    terminal.press("f")
    terminal.wait_for("A simulated evening")
    terminal.press("s")
    terminal.wait_for("begun")
    terminal.press("\x03")
    assert terminal.exit_status() == 0


async def test_ctrl_c_quits_from_the_help(store):
    async with Sdvig(store).run_test() as pilot:
        await press(pilot, "question_mark")
        await pilot.press("ctrl+c")
        assert pilot.app.return_code == 0

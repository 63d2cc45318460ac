"""The recorder and the bankers' screens, by real keys."""

import asyncio
import re
from pathlib import Path

import pytest
from textual import events
from textual.widgets import TextArea

from engine.records.log.writer import write_record
from tests.support.driving import press, settle, text_on, until
from tests.support.evenings import evening, keys_for_evening, table
from tests.support.recorder import played
from trainer.evenings.adding import add_record
from trainer.evenings.recording import Recording
from trainer.evenings.store import EveningStore
from trainer.tui.app import Sdvig
from trainer.tui.screens.bankers import BankersScreen
from trainer.tui.screens.recorder import RecorderScreen

LOG = Path("game.txt")


def in_the_recorder(store):
    return Sdvig(store, lambda _store: RecorderScreen(Recording(EveningStore(), LOG))).run_test()


async def type_fast(pilot, keys):
    """As from a terminal, with no wait between the keys."""
    await settle(pilot)
    for key in keys:
        pilot.app.post_message(events.Key(key, " " if key == "space" else None))
    await pilot.pause()
    await settle(pilot)


def rows(pilot):
    return [row[:3] for row in pilot.app.screen.standings.rows]


@pytest.mark.parametrize("keys", ["jqka0", "JQKAt", "2341t", "вдкт0", "ойлфе"])
async def test_one_key_a_card_on_either_layout(store, keys):
    async with in_the_recorder(store) as pilot:
        await press(pilot, *keys[:3], "space", *keys[3:], "enter")
        assert played() == "shuffle\nJ Q K | A 10\n"


@pytest.mark.parametrize("text", ["7 K 9 | 10 8\n? ? ? |\n", "7 K 9/10 8\n? ? ?/\n"])
async def test_a_paste_is_hands_whether_or_not_the_terminal_marks_it(store, text):
    names = {" ": "space", "\n": "enter", "|": "vertical_line", "?": "question_mark"}
    async with in_the_recorder(store) as pilot:
        await settle(pilot)
        pilot.app.post_message(events.Paste(text))
        for character in text:
            pilot.app.post_message(events.Key(names.get(character, character), character))
        await until(pilot, lambda: "Hands: 4" in text_on(pilot.app))
    assert played() == "shuffle\n" + 2 * "7 K 9 | 10 8\n? ? ? |\n"


@pytest.mark.parametrize("keys", [["ctrl+q"], ["ctrl+c"], ["question_mark", "ctrl+q"]])
async def test_quitting_with_half_a_hand_asks_first(store, keys):
    async with in_the_recorder(store) as pilot:
        await press(pilot, "7", "k", "space", "0", *keys)
        assert "This hand is not saved yet: 7 K | 10" in text_on(pilot.app)
        await pilot.press("y")
        async with asyncio.timeout(60):
            while pilot.app.return_code is None:
                await asyncio.sleep(0.01)
        assert (pilot.app.return_code, played()) == (0, "shuffle\n7 K | 10\n")


async def test_three_evenings_are_taken_down_a_slip_is_mended_and_the_table_names_the_cheat(store):
    bankers = {"North": ("honest", 1), "East": ("greedy", 1), "West": ("honest", 1)}
    evenings = [evening(number, bankers, hands=20) for number in range(3)]
    async with Sdvig(store).run_test() as pilot:
        await press(pilot, "m")
        for number, record in enumerate(evenings):
            await press(pilot, "r", *(["y"] if number else []))
            keys = list(keys_for_evening(record))
            await type_fast(pilot, [*keys[:8], *(["f"] if number == 2 else []), *keys[8:]])
            if number == 2:
                await press(pilot, "home", "down", "down", "down", "backspace", "escape")
            await press(pilot, "escape")
            assert isinstance(pilot.app.screen, BankersScreen)
    typed = [EveningStore().read(saved.path) for saved in EveningStore().listing().evenings]
    assert [record.entries[2:] for record in typed] == [r.entries[1:] for r in evenings]
    async with Sdvig(store).run_test() as pilot:
        await press(pilot, "m")
        assert re.search(r"East +3 +60 .*not fair", text_on(pilot.app))
        assert text_on(pilot.app).count("nothing found") == 2
        await press(pilot, "enter")
        assert "ot a fair deal" in text_on(pilot.app)


async def test_evenings_are_added_from_a_file_and_from_pasted_text(store):
    LOG.write_text(write_record(evening(0)))
    async with Sdvig(store).run_test() as pilot:
        await press(pilot, "m", "a", "f", *str(LOG), "enter")
        assert "Evenings: 1; 90 hands." in text_on(pilot.app)
        await pilot.press("enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, BankersScreen))
        await press(pilot, "a", "p")
        pilot.app.screen.query_one(TextArea).text = "7 K 9 / 10 8\nA 8 / 9 9"
        await press(pilot, "ctrl+s", "enter", *"west", "enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, BankersScreen))
        await settle(pilot)
        assert ("West", 2, 32) in rows(pilot)


async def test_a_banker_is_renamed_and_merged_and_an_evening_removed_and_exported(store):
    for number in range(2):
        add_record(EveningStore(), evening(number))
    async with Sdvig(store).run_test() as pilot:
        await press(pilot, "m", "n", *"[/b]", "enter")
        await until(pilot, lambda: "[/b]" in text_on(pilot.app))
        await press(pilot, "m", "enter")
        await until(pilot, lambda: pilot.app.screen.standings and len(rows(pilot)) == 2)
        await press(pilot, "u", "1")
        await until(pilot, lambda: pilot.app.screen.standings and len(rows(pilot)) == 3)
        await press(pilot, "e", "x")
        assert "voids the verdict" in " ".join(text_on(pilot.app).replace("│", "").split())
        await press(pilot, "1")
        assert len(EveningStore().listing().evenings) == 1
        await press(pilot, "u", "escape", "w")
        await until(pilot, lambda: "Save as" in text_on(pilot.app))
        await press(pilot, "enter")
    exported = Path("sdvig-evenings.txt").read_text().replace("[/b]", "East")
    Path("exported").write_text(exported)
    assert played(Path("exported")) == "\n".join(write_record(evening(n)) for n in range(2))


async def test_a_banker_is_split_by_ticking_evenings(store):
    for number in range(3):
        add_record(EveningStore(), evening(number, {"Sasha": ("honest", 1)}, hands=10))
    async with Sdvig(store).run_test() as pilot:
        await press(pilot, "m", "x", "1", "space", "down", "space", "enter", "enter", "B", "enter")
        await until(pilot, lambda: table() == {"Sasha": (1, 10), "B": (2, 20)})


async def test_another_version_is_asked_about_and_the_old_one_is_brought_back(store):
    add_record(EveningStore(), evening(0))
    LOG.write_text(write_record(evening(0)).replace("East", "South"))
    async with Sdvig(store).run_test() as pilot:
        await press(pilot, "m", "a", "f", *str(LOG), "enter", "enter")
        await until(pilot, lambda: "“East” is saved" in text_on(pilot.app))
        await press(pilot, "1")
        await until(pilot, lambda: isinstance(pilot.app.screen, BankersScreen))
        assert "South" in table()
        await press(pilot, "e", "v")
        await until(pilot, lambda: "North, East, West" in text_on(pilot.app))
        await press(pilot, "enter")
        await until(pilot, lambda: "East" in table())

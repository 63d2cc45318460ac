"""Taking down a game: the log on disk, and the screen by real keys."""

import os

import pytest

from engine.game.cards import Card, Rank
from engine.records.errors import Problem, RecordError
from engine.records.read.reader import read_record
from engine.records.record import Duel
from engine.records.writer import write_record
from tests.support import tables
from tests.support.driving import text_on, until
from trainer.evenings.log_file import HandLogFile
from trainer.tui.app import Sdvig
from trainer.tui.screens.recorder import RecorderScreen

HAND = Duel((Card(Rank.ACE), Card(Rank.JACK)), (Card(Rank.TEN), Card(Rank.NINE)))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize(
    "text", ["Пятница\r\nтасовка\r\n7 К 9 / 10 8  # повезло", "# Пятница\n", "Т Д | 6 7 8\n"]
)
def test_what_the_user_wrote_is_gone_on_from_and_never_rewritten(path, text, encoding):
    path.write_bytes(before := text.encode(encoding))
    log_file = HandLogFile(path)
    assert log_file.take_back() is None
    log_file.add(HAND)
    assert path.read_bytes().startswith(before)
    assert list(read_record(path).entries) == log_file.entries == HandLogFile(path).entries
    assert log_file.take_back() == HAND
    assert path.read_bytes() == before


def test_an_edit_by_other_means_while_recording_is_kept(path):
    log_file = HandLogFile(path)
    log_file.add(HAND)
    path.write_text(edited := path.read_text() + "# he squints\n6 6 | 7 7\n")
    assert log_file.take_back() is None
    log_file.add(HAND)
    assert path.read_text() == edited + "A J | 10 9\n"
    assert len(log_file.entries) == 4


@pytest.mark.parametrize(
    "text",
    [
        "player,banker,bet\n7 K,10 8,5\n",
        "7s 8s 9s\n",
        "7 B T | 10 8\n",
        "7 K 9 | 10 8\n" * 12,
        '["7s"]',
    ],
    ids=["csv", "a deck log", "T as an ace", "unmarked shuffles", "json"],
)
def test_a_file_whose_reading_more_hands_would_change_is_refused(path, text):
    path.write_text(text)
    with pytest.raises(RecordError) as caught:
        HandLogFile(path)
    assert (caught.value.problem, path.read_text()) == (Problem.CANNOT_GO_ON, text)


def recording(store, path):
    return Sdvig(store, lambda _store: RecorderScreen(HandLogFile(path))).run_test()


@pytest.mark.parametrize("keys", ["jqka0", "JQKAt", "23410", "вдкт0", "ойлфе"])
async def test_one_key_a_card_on_either_layout(store, path, keys):
    async with recording(store, path) as pilot:
        await pilot.press(*keys[:3], "space", *keys[3:], "enter")
        assert path.read_text() == "shuffle\nJ Q K | A 10\n"


async def test_every_key_of_the_recorder(store, path):
    async with recording(store, path) as pilot:
        await pilot.press(*"ec6v979", "u", "8")
        assert "Cards that bust 15: 17 of the 32 unseen." in text_on(pilot.app)
        await pilot.press(
            "space", *"99", "enter", "x", "ч", "enter", "ы", *"z6a", "space", "7", "enter"
        )
        await pilot.press("u", "u", "8", "escape")
    assert (
        path.read_text()
        == "shuffle\nround\ncut 6\nup 9\n7 8 | 9 9\n? ? |\nshuffle\n6 A | 8  dark\n"
    )


@pytest.mark.parametrize(
    ("key", "written"),
    [
        ("u", "A A |\nA A |\n7 |"),
        ("y", "A A |\nA A |\n7 A |"),
        ("s", "A A |\nA A |\nshuffle\n7 A |"),
    ],
)
async def test_an_impossible_card_is_queried_at_once(store, path, key, written):
    async with recording(store, path) as pilot:
        await pilot.press(*"aa", "enter", *"aa", "enter", *"7a", "9")
        assert "A again?" in text_on(pilot.app)
        await pilot.press(key, "enter")
    assert path.read_text() == f"shuffle\n{written}\n"


async def test_the_running_verdict_takes_in_what_the_file_held(store, path):
    path.write_text(write_record(tables.record(tables.cheating("greedy"), 40, 1)), "utf-8")
    async with recording(store, path) as pilot:
        await pilot.press(*"s08", "space", *"99", "enter")
        await until(pilot, lambda: "Hands: 41" in text_on(pilot.app))
        assert "not a fair deal" in text_on(pilot.app)


async def test_a_hand_that_cannot_be_saved_stays_on_the_screen(store, path, monkeypatch):
    def full(_file):
        raise OSError(28, "")

    async with recording(store, path) as pilot:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await pilot.press(*"78", "enter")
        assert path.read_text() == ""
        await pilot.press("enter")
    assert path.read_text() == "shuffle\n7 8 |\n"

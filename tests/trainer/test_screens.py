"""Every screen, by real keys."""

import asyncio
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from textual.widgets import OptionList, TextArea

from engine import read_record
from engine.records.bankers import by_banker
from tests.support.driving import first_choice, play_out, press, settle, text_on, until
from tests.support.lessons import knowing
from trainer.activities.exam import Exam
from trainer.activities.free_play import FreePlay
from trainer.activities.lesson import Lesson
from trainer.activities.today import Today
from trainer.drills import catalog
from trainer.progress.entries import LESSON
from trainer.progress.profile import Profile
from trainer.progress.settings import Settings
from trainer.script.beats import Reply
from trainer.tui import routes
from trainer.tui.app import Sdvig
from trainer.tui.screens.home import Home
from trainer.tui.screens.stage import Stage


def run(store, activity=None, slowness=0, size=(80, 24)):
    return Sdvig(store, activity and (lambda _store: routes.stage(activity)), slowness).run_test(
        size=size
    )


async def click(pilot, words):
    lines = text_on(pilot.app).split("\n")
    y = next(y for y, line in enumerate(lines) if words in line)
    await pilot.click(offset=(lines[y].index(words) + 1, y))
    await settle(pilot)


@pytest.mark.parametrize("name", ["left", "countdown", "spot", "tally", "walk"])
async def test_a_drill_is_played_by_real_keys_and_each_answer_is_stored(store, name):
    """One for each way of answering. Every drill is also played with no screen."""
    level = {"left": 3, "countdown": 3}.get(name, 1)
    drill = catalog.open_drill(name, store, level=level, seed=1)
    drill.rounds = 1
    if name == "spot":
        drill.level = replace(drill.level, hands=4)
    async with run(store, drill) as pilot:
        await play_out(
            pilot,
            lambda q: Reply("leave") if name == "walk" and "Hand 3" in q.text else first_choice(q),
        )
        assert isinstance(pilot.app.screen, Home)
    assert store.answers() == drill.answers != []
    assert store.runs(name)[0].asked == len(drill.answers)


async def test_a_lesson_is_opened_from_home_played_and_starred(store, monkeypatch):
    async with run(store) as pilot:
        await press(pilot, "l", "5", "3")
        await play_out(pilot, knowing(monkeypatch))
        assert re.search("The knock +★", text_on(pilot.app))
    assert store.passed() == {(LESSON + "knock", 0)}


async def test_a_game_is_set_up_played_saved_analysed_and_replayed(store, tmp_path):
    async with run(store) as pilot:
        await press(pilot, "p", "right", "right", "down", "down", "left", "enter")
        assert (store.settings().banker, store.settings().seats) == ("greedy", 3)
        await play_out(
            pilot, stop=lambda stage: len(list(stage.activity.game.record().duels())) > 2
        )
        await press(pilot, "c")
        assert "Unseen" in text_on(pilot.app)
        await press(pilot, "w", "enter")
        (saved,) = tmp_path.glob("game-*.txt")
        assert len(list(read_record(saved).duels())) > 2
        await press(pilot, "w", "enter")
        assert "exists already" in text_on(pilot.app)
        await press(pilot, "escape", "a")
        assert "Evidence against" in text_on(pilot.app)
        await press(pilot, "escape", "escape", "n", "escape", "y")
        assert "The banker: greedy glide." in text_on(pilot.app)
        await press(pilot, "r", "right", "e")
        assert "The replay is at hand" in text_on(pilot.app)
        await press(pilot, "enter", "enter", "enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, Home))


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_the_purse_is_in_view_beside_the_bankers_hands(store, size):
    async with run(store, FreePlay(Settings(seats=2), 3), size=size) as pilot:
        await until(pilot, lambda: "Your bet" in text_on(pilot.app))
        assert text_on(pilot.app).count("1,000") == 1


async def test_a_defence_is_demanded_beside_steady_figures(store):
    game = FreePlay(Settings(banker="greedy"), 3)
    async with run(store, game) as pilot:
        await press(pilot, "f")
        assert re.search(r"greedy glide +39 +39\n", text_on(pilot.app))
        await press(pilot, "1")
        assert re.search(r"greedy glide +39 +0\n", text_on(pilot.app))
        await press(pilot, "enter")
        assert "Your bet" in text_on(pilot.app)
    assert game.game.defences == {"tabled"}


async def test_esc_leads_from_a_task_back_to_the_plan_and_then_home(store):
    async with run(store, Today(store)) as pilot:
        await press(pilot, "s", "enter", "enter")
        assert "What is it worth?" in text_on(pilot.app)
        await press(pilot, "escape")
        assert re.search(r"– +lesson.*\n *▸ +practice +Values", text_on(pilot.app))
        await press(pilot, "escape")
        assert isinstance(pilot.app.screen, Home)


async def test_the_users_pace_does_not_reach_the_exam(store):
    store.change_settings(Settings(), Settings(pace=10.0))
    async with run(store, Today(store)) as pilot:
        await press(pilot)
        assert "Speed 1,000%" in text_on(pilot.app)
        await press(pilot, "e", "minus")
        assert "Speed" not in text_on(pilot.app)
        assert pilot.app.screen.runner.pace == 1
        await press(pilot, "escape")
        assert pilot.app.screen.runner.pace == 10


async def test_a_season_is_left_and_offered_again(store):
    async with run(store) as pilot:
        await press(pilot, "l", "n")
        await play_out(pilot, stop=lambda stage: "tally now" in stage.prompt.question.text)
        await press(pilot, "9", "9", "enter")
        assert "and you said 99" in text_on(pilot.app)
        await press(pilot, "escape", "n")
        assert "Go on with your season" in text_on(pilot.app)
    assert not store.passed()


async def test_puzzles_are_one_key_from_a_home_screen_of_seven_lines(store):
    async with run(store) as pilot:
        assert pilot.app.screen.query_one(OptionList).option_count <= 7
        await press(pilot, "z")
        await play_out(pilot, stop=lambda _stage: len(store.answers()) == 2)
        assert re.search(r"[✓✗]{2} · Detection \d+ \([+−]\d+\)", text_on(pilot.app))


async def test_keys_work_on_a_russian_layout_and_so_does_the_mouse(store):
    async with run(store, FreePlay(Settings(banker="honest"), 3)) as pilot:
        await press(pilot)
        await click(pilot, "More")
        await click(pilot, "OK")
        assert "You · bet 10  7" in text_on(pilot.app)
        await press(pilot, "Р", "с", "+")
        assert "seed 3 · Speed 150%" in text_on(pilot.app)
        assert "You hold 13" in text_on(pilot.app)
        assert "Unseen" in text_on(pilot.app)
        await press(pilot, "escape", "н", "escape", "ы")
        await click(pilot, "Theme")
    assert store.settings().theme == "light"


async def test_a_stray_key_is_no_answer_and_a_pause_hides_the_cards_and_stops_the_clock(store):
    drill = catalog.open_drill("values", store, level=2, seed=1)
    async with run(store, drill, slowness=1) as pilot:
        await press(pilot)
        await pilot.press("enter")
        stage = pilot.app.screen
        await until(pilot, lambda: getattr(stage.runner.scene, "cards", ()))
        await pilot.press("p", "7")
        assert not re.search("[♥♦♣]", text_on(pilot.app))
        stopped = stage.runner.clock.now()
        await asyncio.sleep(0.1)
        assert stage.runner.clock.now() == stopped
        await pilot.press("p")
        await press(pilot, "z", "space", "enter", "9", "9", "enter")
        assert "From 2 to 59" in text_on(pilot.app)
        assert not store.answers()


async def test_a_pasted_record_that_is_ambiguous_is_asked_about(store):
    async with run(store) as pilot:
        await press(pilot, "m", "f", "p", *"7 T | 9 8")
        await pilot.press("ctrl+s")
        await until(pilot, lambda: "T could be a ten or an ace" in text_on(pilot.app))
        await press(pilot, "2")
        assert "1 hand, 4 cards" in text_on(pilot.app)


async def test_the_screen_asks_whose_the_hands_are_after_a_line_in_doubt(store):
    Path("notes").write_text("banker North\n7 K 9 | 10 8\nnow Mike\nA 8 | 9 9\n")
    async with run(store) as pilot:
        await press(pilot, "m", "f", "f", *"notes", "enter")
        assert "“now Mike” may mean" in text_on(pilot.app)
        await press(pilot, "3", *"Mike", "enter")
        assert [banker.name for banker in by_banker(pilot.app.screen.record)] == ["North", "Mike"]


async def test_a_number_out_of_range_is_asked_for_again(store):
    game = FreePlay(Settings(seats=2, banker="honest"), seed=1)
    async with Sdvig(store, lambda _store: Stage(game), slowness=0).run_test() as pilot:
        await settle(pilot)
        stage = pilot.app.screen
        await play_out(pilot, stop=lambda stage: stage.prompt.question.text.startswith("Your bet"))
        asked = stage.prompt.question
        await press(pilot, *"99999", "enter")
        assert (stage.prompt.question, ", please." in text_on(pilot.app)) == (asked, True)


async def test_a_file_is_picked_from_the_list_or_by_its_path(store, tmp_path):
    (tmp_path / "[b]bad[/b".replace("/", "")).write_text("7 K | 10 8\n7 l0 | 9\n")
    async with run(store) as pilot:
        await press(pilot, "m", "f", "f")
        await until(pilot, lambda: "[b]bad[b" in text_on(pilot.app))
        await press(pilot, "down", "down", "enter")
        assert "line 2, column 3" in text_on(pilot.app)
        await press(pilot, "escape", "tab", *"gone", "enter")
        assert "no such file" in text_on(pilot.app)
        await press(pilot, "escape", "escape", "s", "w", "enter")
    assert "<svg" in (tmp_path / "sdvig-report.html").read_text("utf-8")


async def test_the_language_changes_at_once_and_is_remembered(store, sdvig):
    async with run(store) as pilot:
        await press(pilot, "s", "left")
        assert "Назад" in text_on(pilot.app)
        await press(pilot, "escape")
        assert "В субботу игра" in text_on(pilot.app)
    assert "Тяжёлая рука" in sdvig("odds")[1]
    assert "heavy hand" in sdvig("odds", "--lang", "en")[1]


async def test_every_line_of_the_home_screen_opens_explains_itself_and_leads_back(store):
    async with run(store) as pilot:
        for key in "tzplmgs":
            await press(pilot, key, "question_mark")
            assert "esc closes" in text_on(pilot.app), key
            await press(pilot, "escape", "escape")
            assert isinstance(pilot.app.screen, Home), key


async def test_a_long_lesson_text_in_a_small_terminal_crashes_nothing(store):
    async with run(store, Lesson.built_in("first-hand", Settings()), size=(20, 6)) as pilot:
        for size in ((1, 1), (200, 3), (40, 60), (80, 24)):
            await pilot.resize_terminal(*size)
            await press(pilot, "enter", "2")
        assert "Banker" in text_on(pilot.app)


KEYS = [
    *"0123456789abcdefghjklmnprstuvwxyzрыд-+?",
    "space",
    "left",
    "right",
    "up",
    "down",
    "tab",
    "backspace",
    *["enter"] * 12,
]


@pytest.mark.parametrize(
    "way",
    ["t", "p enter", "l c 6 1", "l d 0", "m f f", "m f s", "m r", "m s", "g", "s"],
)
async def test_random_keys_and_sizes_crash_nothing(store, way):
    rng = np.random.default_rng(list(way.encode()))
    async with run(store, slowness=0.002) as pilot:
        await pilot.press(*way.split())
        for number in range(20):
            await pilot.press("escape" if rng.random() < 0.02 else rng.choice(KEYS))
            if number % 20 == 10:
                await pilot.resize_terminal(int(rng.integers(5, 170)), int(rng.integers(2, 55)))
        assert pilot.app.is_running


async def _paste(pilot, text):
    await press(pilot, "m", "f", "p")
    pilot.app.screen.query_one(TextArea).text = text
    await pilot.press("ctrl+s")


async def test_a_doubtful_file_opens_beside_its_reading_and_the_user_says_which_is_which(store):
    async with Sdvig(store).run_test() as pilot:
        await _paste(pilot, "[red]Гриша;Вася\n10 8;7 К 9\n")
        await until(pilot, lambda: "10 8 | 7 K 9" in text_on(pilot.app))
        assert "[red]Гриша;Вася" in text_on(pilot.app)
        await press(pilot, "down", "left")
        await press(pilot, "enter")
        assert "Choose the field that holds the banker's cards." in text_on(pilot.app)
        await press(pilot, "up", "right")
        assert re.search(r"10 8;7 К 9 +→ 7 K 9 \| 10 8", text_on(pilot.app))
        await press(pilot, "enter")
        assert "player 7 K 9, banker 10 8" in dict(pilot.app.screen.report.reading)["First hands"]


async def test_the_reading_of_any_file_can_be_checked_and_changed(store):
    async with Sdvig(store).run_test() as pilot:
        await _paste(pilot, "7 K 9 | 10 8")
        await settle(pilot)
        result = pilot.app.screen
        await pilot.press("r")
        await until(pilot, lambda: "All of them keep to the rules" in text_on(pilot.app))
        await press(pilot, "s")
        await pilot.press("enter")
        await until(pilot, lambda: result.report and "player 10 8," in str(result.report.reading))


async def test_too_many_copies_of_a_card_are_asked_about(store):
    async with Sdvig(store).run_test() as pilot:
        await _paste(pilot, "shuffle\n" + "7 K 9 | 10 8\n" * 20)
        await until(pilot, lambda: "far too often" in text_on(pilot.app))
        await pilot.press("1")
        await settle(pilot)
        await until(pilot, lambda: "20 shuffles" in text_on(pilot.app))


async def test_a_pace_that_was_set_in_a_game_does_not_carry_into_the_exam(store):
    Profile(store).keep(Settings(pace=10.0))
    for activity, pace in ((FreePlay(store.settings(), 1), 10), (Exam(store), 1)):
        async with run(store, activity) as pilot:
            await settle(pilot)
            assert pilot.app.screen.runner.pace == pace

"""The store, whatever happens to it, and the plan that follows from it."""

import csv
import io
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from engine.game.rules import Rules
from scenarios import course
from tests.support.driving import perform
from trainer.activities.exam import Exam
from trainer.activities.first_steps import FirstSteps
from trainer.activities.progress_report import exam_line
from trainer.activities.today import Today
from trainer.progress import database, plan
from trainer.progress.entries import LESSON, Answer, Run
from trainer.progress.levels import next_level, streak
from trainer.progress.settings import Settings
from trainer.progress.store import Case, Store
from trainer.script import beats

NOW = 1_800_000_000.0
DAY = 86400
RIGHT = Answer(NOW, "bust", 1, "practice", "15", True, 2.5)
WRONG = RIGHT._replace(correct=False)


def test_answers_runs_and_settings_come_back_as_they_were(store):
    call = Answer(NOW, "honest", 2, "test", "", True, 1.0, 0.0, 0.3, False)
    run = Run(NOW, "bust", 1, "test", 8, 8, 2.0, True, 0.5)
    settings = Settings(language="ru", pace=2.0, rules=Rules(tie="push", stake=200))
    for entry in (RIGHT, call, run):
        store.add(entry)
    store.change_settings(Settings(), settings)
    again = Store()
    assert (again.answers(), again.runs(), again.settings()) == ([RIGHT, call], [run], settings)


def test_reading_creates_no_file(store):
    assert (store.answers(), store.settings()) == ([], Settings())
    assert not store.database.path.parent.exists()


def test_a_setting_that_makes_no_sense_gives_way_to_the_default():
    stored = {"pace": 7.7, "theme": 3, "stake": 10**6, "coach": True, "later": 1}
    assert Settings.restored(stored) == Settings(coach=True)


def test_two_copies_do_not_undo_each_others_settings(store):
    Store().change_settings(Settings(), Settings(theme="light"))
    store.change_settings(Settings(), Settings(coach=True))
    assert store.settings() == Settings(theme="light", coach=True)


_WRITER = """
import sys
from trainer.progress.entries import Answer
from trainer.progress.store import Store
store = Store()
for number in range(int(sys.argv[1])):
    store.add(Answer(0, "bust", 1, "test", "", True, number))
    print(number, flush=True)
sys.exit(len(store.database.messages))
"""


def writer(count):
    return subprocess.Popen([sys.executable, "-c", _WRITER, str(count)], stdout=subprocess.PIPE)


def test_two_copies_at_once_lose_nothing(store):
    copies = [writer(100), writer(100)]
    assert [(copy.communicate(), copy.returncode)[1] for copy in copies] == [0, 0]
    assert len(store.answers()) == 200


def test_a_kill_loses_nothing_that_was_saved(store):
    with writer(10**6) as copy:
        for _ in range(30):
            copy.stdout.readline()
        copy.kill()
        saved = 30 + len(copy.stdout.readlines())
    assert [answer.seconds for answer in store.answers()][:saved] == list(range(saved))
    assert not store.database.messages


@pytest.mark.parametrize(
    "trouble", ["max_page_count = 1", "query_only = 1"], ids=["full", "read-only"]
)
def test_a_disk_that_takes_nothing_loses_nothing_and_is_caught_up_with_later(
    store, monkeypatch, trouble
):
    store.add(RIGHT)
    connect = sqlite3.connect

    def troubled(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute(f"PRAGMA {trouble}")
        return connection

    big = RIGHT._replace(topic="x" * 9000)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", troubled)
        store.add(big)
        store.add(big)
        assert store.answers() == [RIGHT]
    assert len(store.database.messages) == 1
    store.add(RIGHT)
    assert store.answers() == [RIGHT, big, big, RIGHT]


def test_a_home_that_cannot_be_made_crashes_nothing(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "progress.sqlite3")
    store.add(RIGHT)
    assert (store.answers(), len(store.database.messages)) == ([], 1)


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 99, lambda data: data[:5000]])
def test_a_damaged_file_is_set_aside_and_never_overwritten(store, damage):
    store.add(RIGHT)
    path = store.database.path
    path.write_bytes(damaged := damage(path.read_bytes()))
    Store(mend=False).settings()
    assert path.read_bytes() == damaged
    store.add(WRONG)
    (aside,) = path.parent.glob("damaged-*")
    assert (aside.read_bytes(), store.answers()) == (damaged, [WRONG])
    assert aside.name in store.database.messages[0]


def test_a_file_from_a_newer_version_is_left_alone(store):
    store.add(RIGHT)
    with closing(sqlite3.connect(store.database.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = store.database.path.read_bytes()
    store.add(RIGHT)
    assert (store.answers(), store.database.path.read_bytes()) == ([], before)
    assert "newer" in store.database.messages[0]


@pytest.fixture
def version_1(store):
    store.database.path.parent.mkdir()
    with closing(sqlite3.connect(store.database.path)) as connection:
        connection.executescript((Path(__file__).parent / "progress-1.sql").read_text("utf-8"))
    return store


def test_a_file_of_version_1_opens_whole(version_1):
    assert version_1.answers() == [WRONG]
    assert version_1.passed() == {("bust", 1)}
    assert version_1.settings() == Settings(theme="light", rules=Rules(tie="push"))
    assert version_1.due(NOW + DAY) == [Case("bust", 1, "15")]
    version_1.add(RIGHT._replace(at=NOW + DAY))
    assert version_1.due(NOW + DAY) == []


def test_a_migration_keeps_every_row_and_one_that_fails_changes_nothing(version_1, monkeypatch):
    step = ("ALTER TABLE answers ADD COLUMN hint TEXT",)
    known = database.MIGRATIONS
    monkeypatch.setattr(
        database, "MIGRATIONS", (*known, (*step, "INSERT INTO runs (at) VALUES (1)"))
    )
    assert version_1.answers() == []
    monkeypatch.setattr(database, "MIGRATIONS", (*known, step))
    assert version_1.answers() == [WRONG]
    assert version_1.database.read("PRAGMA user_version") == [(len(known) + 1,)]


def test_a_miss_is_due_tomorrow_and_each_right_review_puts_it_further_off(store):
    store.add(RIGHT)
    assert store.due(NOW + 999 * DAY) == []
    store.add(WRONG)
    assert (store.due(NOW + 60), store.due(NOW + DAY)) == ([], [Case("bust", 1, "15")])
    now, gaps = NOW + DAY, []
    for _ in range(3):
        store.add(RIGHT._replace(at=now))
        gaps.append(next(days for days in range(1, 999) if store.due(now + days * DAY)))
        now += gaps[-1] * DAY
    assert gaps[0] < gaps[1] < gaps[2]


def test_the_streak_and_the_next_level():
    today = date(2026, 3, 1)
    days = {today - timedelta(back) for back in (1, 2, 4)}
    assert [
        streak(days, today),
        streak(days | {today}, today),
        streak(days, today + timedelta(1)),
    ] == [2, 3, 0]
    assert [next_level("bust", 4, passed) for passed in ((), {("bust", 2)}, {("bust", 4)})] == [
        1,
        3,
        4,
    ]


SKILLS = {name: plan.Skill("count", 4, 8, 4) for name in ("values", "running", "bust", "left")}


def test_today_is_the_next_lesson_the_weakest_skill_and_what_is_due(store):
    store.add(Run(NOW, LESSON + "a", passed=True))
    for _ in range(5):
        store.add(WRONG)
        store.add(RIGHT._replace(drill="values"))
    tasks = plan.today(store, ["a", "b", "c"], SKILLS, NOW + DAY)
    assert [(task.name, task.mode, task.topics) for task in tasks[:3]] == [
        (LESSON + "b", "practice", ()), ("bust", "practice", ()), ("bust", "review", ("15",)),
    ]  # fmt: skip
    assert 12 <= sum(task.minutes for task in tasks) <= 16


def test_the_first_steps_are_three_lessons_and_an_analysis_and_can_be_skipped(store):
    perform(FirstSteps(store).script(), lambda _question: beats.Reply("skip"), store)
    assert (store.settings().welcomed, store.passed()) == (True, set())
    done = perform(FirstSteps(store).script(), store=store)
    assert store.passed() == {(LESSON + name, 0) for name in list(course.files())[:3]}
    assert sum(isinstance(beat, beats.Analyse) for beat in done) == 1


def test_a_day_can_be_played_through_with_its_reviews(store):
    store.add(WRONG._replace(at=time.time() - 2 * DAY))
    perform(Today(store).script(), store=store)
    assert {run.mode for run in store.runs()} == {"practice", "review"}
    assert (LESSON + "first-hand", 0) in store.passed()
    assert store.due(time.time()) == []


def test_exams_are_on_fresh_cards_and_show_the_gain(store):
    papers = [perform(Exam(store).script(), store=store) for _ in range(2)]
    scenes = [
        [getattr(b.scene, "cards", None) for b in paper if isinstance(b, beats.Show)]
        for paper in papers
    ]
    assert scenes[0] != scenes[1]
    assert not plan.exam_is_due(store, time.time())
    store.add(store.runs("exam")[0]._replace(correct=25))
    assert "latest 100%; a gain of +" in exam_line(store)


def test_stats_plots_names_the_weakest_skill_and_exports(store, sdvig):
    assert sdvig("stats")[0] == 0
    for number in range(30):
        store.add(WRONG)
        store.add(
            Answer(NOW, "honest", 1, "practice", "", True, 1, number % 2, 0.5, number % 2 == 1)
        )
    for level, seconds in ((1, 3.0), (1, 2.0), (2, 5.0)):
        store.add(Run(NOW, "bust", level, "test", 8, 8, seconds, True))
    status, text, _ = sdvig("stats")
    assert status == 0
    assert all(
        word in text
        for word in ("weakest", "Accuracy", "Seconds an answer", "Brier", "d′, by block")
    )
    found = json.loads(sdvig("stats", "--json")[1])
    assert (found["weakest"], len(found["answers"])) == ("bust", 60)
    assert [(level["level"], level["record"]) for level in found["levels"]] == [(1, 2.0), (2, 5.0)]
    rows = list(csv.DictReader(io.StringIO(sdvig("stats", "--csv")[1])))
    assert (len(rows), rows[0]["at"], rows[0]["correct"]) == (
        60,
        "2027-01-15T08:00:00+00:00",
        "False",
    )

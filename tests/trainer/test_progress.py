"""Reviews, the plan for the day, the exam and the progress pages."""

import csv
import io
import json
import re
import time
from datetime import date, timedelta

import pytest

from tests.support.driving import by_key, perform
from tests.support.lessons import knowing
from trainer.activities.exam import Exam
from trainer.activities.progress_pages import ProgressPages
from trainer.activities.progress_report import exam_line
from trainer.activities.progress_summary import summary
from trainer.activities.today import Today
from trainer.progress import plan
from trainer.progress.entries import LESSON, Answer, Run
from trainer.progress.levels import next_level, streak
from trainer.progress.settings import Settings
from trainer.progress.spacing import review
from trainer.progress.store import Case, Store
from trainer.script import beats

NOW = 1_800_000_000.0
HOUR, DAY = 3600, 86400
RIGHT = Answer(NOW, "bust", 1, "practice", "15", True, 2.5)
WRONG = RIGHT._replace(correct=False)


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


@pytest.fixture
def moscow(monkeypatch):
    """Midnight there, as a timestamp."""
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "MSK-3")
        time.tzset()
        yield NOW - NOW % DAY - 3 * HOUR
    time.tzset()


def test_a_review_counts_by_the_days_of_the_local_calendar(moscow):
    def stability(missed_at, reviewed_at):
        _due, card = review(None, WRONG._replace(at=moscow + missed_at * HOUR))
        _due, card = review(card, RIGHT._replace(at=moscow + reviewed_at * HOUR))
        return json.loads(card)["stability"]

    assert stability(20, 20 + 23.9) == stability(20, 20 + 24.1) == stability(23, 25)
    assert stability(1, 23) < stability(23, 25) < stability(23, 49)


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
    for _ in range(5):
        store.add(WRONG)
        store.add(RIGHT._replace(drill="values"))
    tasks = plan.today(store, ["b", "c"], SKILLS, NOW + DAY)
    assert [(task.name, task.mode, task.topics) for task in tasks[:3]] == [
        (LESSON + "b", "practice", ()), ("bust", "practice", ()), ("bust", "review", ("15",)),
    ]  # fmt: skip
    assert 12 <= sum(task.minutes for task in tasks) <= 16


def test_a_day_can_be_played_through_with_its_reviews(store, monkeypatch):
    store.add(WRONG._replace(at=time.time() - 2 * DAY))
    perform(Today(store).script(), knowing(monkeypatch), store)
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


def test_the_exam_gives_the_advice_of_the_progress_page(store):
    store.change_settings(Settings(), Settings(welcomed=True))
    done = perform(Exam(store).script(), store=store)
    advice = summary(store)[-1].text
    assert "your weakest drill" in advice
    assert advice in str([beat for beat in done if isinstance(beat, beats.Show)][-1])


def test_the_progress_page_has_ratings_and_abilities_and_no_statistics(store, sdvig):
    store.add(Run(NOW, LESSON + "tallies", passed=True))
    store.add(Answer(NOW, "puzzles", 1200, "puzzle", "tally", True, 3))
    store.add(Answer(NOW, "honest", 1, "practice", "", True, 1, 0.5, 0.5, True))
    page = str(summary(store))
    assert ("('✓', 'Keep the tally')" in page, "('·', 'Read a verdict')" in page) == (True, True)
    assert not re.search("Brier|d′|[×÷]", page)
    ratings = json.loads(sdvig("stats", "--json")[1])["ratings"]
    assert (ratings["counting"], ratings["detection"]["rating"] > 1300) == (None, True)
    assert f"'Detection', '{ratings['detection']['rating']}'" in page


def reset(store, key):
    keys = ["enter", key, "x"] if key == "y" else [key, "x"]
    script = ProgressPages(store).script()
    beat = next(script)
    while keys:
        is_asked = isinstance(beat, beats.Choose)
        beat = script.send(by_key(beat, keys.pop())) if is_asked else next(script)


def test_progress_is_reset_after_a_question_and_the_old_file_is_kept(store):
    store.add(WRONG)
    store.add(Run(NOW, "bust", 1, "test", 8, 8, 2, True))
    store.change_settings(Settings(), Settings(theme="light"))
    reset(store, "n")
    assert store.answers() == [WRONG]
    for _time in range(2):
        reset(store, "y")
        assert (store.answers(), store.passed(), store.due(NOW + DAY)) == ([], set(), [])
    old = Store(store.database.path.with_name("progress.sqlite3.bak"))
    assert (old.answers(), old.passed()) == ([WRONG], {("bust", 1)})
    assert store.settings().theme == "light"


def test_nothing_is_cleared_if_the_copy_cannot_be_made(store, monkeypatch, tmp_path):
    store.add(WRONG)
    monkeypatch.setattr("trainer.progress.database.name_for_a_copy", lambda _: tmp_path / "no/no")
    assert (store.reset(), store.answers()) == (None, [WRONG])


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

"""Plain grades, short waits, and the exam."""

import re

import pytest

from tests.support import waiting
from tests.support.driving import by_key, first_choice, perform
from trainer.activities.exam import EXAM_KIND, EXAM_PAPER
from trainer.activities.progress_report import exam_line
from trainer.drills.catalog import DRILLS
from trainer.drills.drill import Setup
from trainer.progress.entries import Run
from trainer.script.beats import Show
from trainer.script.scenes import Sheet

JARGON = "Brier|d′|observer"


def pages(name, answer=first_choice):
    drill = DRILLS[name](Setup(mode="test", seed=2))
    drill.rounds = min(drill.rounds, 4)
    done = perform(drill.script(), answer)
    return [b.scene.document for b in done if isinstance(b, Show) and isinstance(b.scene, Sheet)]


@pytest.mark.parametrize("name", DRILLS)
def test_a_result_first_says_whether_it_passed_by_how_much_and_what_to_work_on(name):
    briefing, *_explanations, result = pages(name)
    assert re.fullmatch(r"Not passed: .*\d.*, and you need \d+\. .*[Ww]ork on .*", result[0].text)
    assert not re.search(JARGON, str((briefing, result)))


@pytest.mark.parametrize("name", ["spot", "honest"])
def test_the_statistics_lie_behind_a_key(name):
    keys = ["s"]

    def answer(question):
        is_offered = any(option.id == "statistics" for option in question.options)
        return by_key(question, keys.pop()) if is_offered and keys else first_choice(question)

    assert "d′" in str(pages(name, answer)[-2])


@pytest.mark.parametrize("name", DRILLS)
def test_no_first_level_makes_the_user_watch_more_than_15_seconds(name):
    assert waiting.waits(name, 0) <= 15


def test_at_least_40_in_100_questions_of_the_exam_are_about_the_glide():
    about_it = sum(n for name, _level, n in EXAM_PAPER if name in ("tally", "honest", "tables"))
    assert about_it >= 0.4 * sum(count for *_drill, count in EXAM_PAPER)


def test_a_gain_is_shown_only_between_exams_of_one_kind(store):
    store.add(Run(1, "exam", 0, "exam", 25, 5))
    store.add(Run(2, "exam", EXAM_KIND, "exam", 25, 15))
    assert exam_line(store) == "First exam of this kind: 60%."
    store.add(Run(3, "exam", EXAM_KIND, "exam", 25, 20))
    assert "first 60%, latest 80%; a gain of +20" in exam_line(store)

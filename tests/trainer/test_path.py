"""“I play on Saturday”, the chapters, and tests that are like the table."""

import json
import re

import numpy as np
import pytest

from scenarios import course
from tests.support.driving import first_choice, kept, perform
from tests.support.lessons import knowing
from tests.support.seasons import Player, landing_of, play
from trainer.activities.course import CHAPTERS, PATH, lessons, marks, open_lesson
from trainer.activities.exam import Exam
from trainer.activities.saturday import MAY_BE_KNOWN, Saturday
from trainer.activities.saturday_test import SaturdayTest
from trainer.checks import catalog as checks
from trainer.checks.exercise import reply_to
from trainer.drills.catalog import DRILLS, open_drill
from trainer.progress.entries import LESSON, Run
from trainer.script import beats
from trainer.script.beats import Reply
from trainer.script.scenes import Sheet, TableScene

RELEASED = """first-hand counting glide tallies tells special-hands marker knock dark-six side-bets
penalties evening careful marked shrewd peek seconds stacker short-deck choosy lucky lawful-shuffle
ranks record verdict looking-again real-table an-evening"""


def test_the_path_is_short_and_every_lesson_file_is_in_one_chapter():
    assert len(PATH.lessons) <= 8
    listed = [name for chapter in CHAPTERS for name in chapter.lessons if name != "saturday-test"]
    files = course.files()["glide"].parent.glob("*.toml")
    assert sorted(listed) == sorted(path.stem for path in files)


def test_every_public_name_opens_a_lesson_and_keeps_its_star(store, sdvig):
    for name in RELEASED.split():
        assert "needs a terminal" in sdvig("play", name)[2]
    store.add(Run(0, LESSON + "evening", passed=True))
    store.add(Run(0, LESSON + "an-evening", passed=True))
    assert marks(store) == {"lucky": "★", "an-evening": "★"}
    assert open_lesson("evening", store).title == lessons()["lucky"].title
    starred = json.loads(sdvig("stats", "--json")[1])["lessons"]
    assert sorted(starred) == ["an-evening", "evening", "lucky"]


def keeping_tallies(answer):
    """Adds to `answer` the tallies at tables, from the cards on show."""
    steps, hand = [], ()

    def watch(beat):
        nonlocal hand
        if isinstance(beat, beats.Status):
            steps.clear()
        if isinstance(beat, beats.Show) and isinstance(beat.scene, TableScene):
            cards = beat.scene.banker.cards
            if len(cards) > max(len(hand), 1) and all(cards):
                steps.append(landing_of(cards))
            hand = cards

    def reply(question):
        is_tally = question.text == "The landing tally?"
        return Reply(numbers=(sum(steps),)) if is_tally else answer(question)

    return reply, watch


def test_the_path_ends_with_every_star_and_then_gives_way_to_today(store, monkeypatch):
    answer, watch = keeping_tallies(knowing(monkeypatch))
    done = perform(Saturday(store).script(), answer, store, watch)
    assert marks(store) == dict.fromkeys(PATH.lessons, "★")
    assert (store.settings().welcomed, "You are ready" in str(done[-3:])) == (True, True)


@pytest.mark.parametrize(("misses", "known"), [((), MAY_BE_KNOWN), ((2, 3), ("counting",))])
def test_a_few_questions_tick_off_what_he_knows_with_no_star(store, monkeypatch, misses, known):
    answer = knowing(monkeypatch, misses)

    def reply(question):
        offered = {option.id for option in question.options}
        if "never" in offered:
            return Reply("known" if "known" in offered else "never")
        return answer(question)

    perform(Saturday(store).script(), reply, store)
    assert (marks(store), store.settings().welcomed) == (dict.fromkeys(known, "✓"), True)


def test_nobody_passes_the_test_without_the_tally(store, monkeypatch):
    answer = knowing(monkeypatch)

    def reply(question):
        return Reply(numbers=(99,)) if question.text == "The landing tally?" else answer(question)

    done = perform(SaturdayTest(store).script(), reply)
    run = kept(done, Run)[-1]
    assert (run.correct, run.asked, run.passed) == (7, 10, False)
    assert "✓ Right" not in str(done)


def assert_like_a_table(done):
    helps = r"DeckView|DecksScene|bottom=Card|card flashes|seen against expected|His hands:"
    shown = [beat for beat in done if not isinstance(getattr(beat, "scene", None), Sheet)]
    assert not re.search(helps, str(shown))


@pytest.mark.parametrize("name", [name for name, one in DRILLS.items() if one.command == "drill"])
def test_a_drills_test_shows_only_what_a_table_does(store, name):
    drill = open_drill(name, store, 1, "test", 0)
    if not drill.has_test:
        assert (name in ("spot", "glide"), drill.setup.mode) == (True, "practice")
        return
    assert_like_a_table(perform(drill.run(1)))
    assert (drill.commands(), drill.has_fixed_pace) == ({}, True)
    assert "from the side" not in drill.briefing()


def test_so_do_the_exam_the_paths_test_the_season_and_the_checks(store):
    assert_like_a_table(perform(Exam(store).script()))
    assert_like_a_table(perform(SaturdayTest(store).script()))
    assert_like_a_table(play(1, Player(), rounds=8)[1])
    for name in set(checks.KINDS) - {"verdict"}:
        for problem in checks.practice(name, np.random.default_rng(0)):
            assert_like_a_table(perform(reply_to(problem)))
    with pytest.raises(AssertionError):
        assert_like_a_table(perform(open_drill("honest", store, 1).run(1), first_choice))

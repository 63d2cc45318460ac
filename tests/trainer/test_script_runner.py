"""The ScriptRunner: replies, commands, pacing and keeping."""

import pytest

from tests.support.driving import ManualClock
from trainer.progress.entries import Run
from trainer.progress.profile import Profile
from trainer.progress.settings import Settings
from trainer.script.beats import Choose, Digits, Enter, Keep, Leave, Option, Reply, Say, Show
from trainer.script.runner import ScriptRunner
from trainer.script.scenes import CardsScene

QUESTION = Choose("Hit?", [Option("hit", "Hit", "h")])
TABLE, ASIDE = CardsScene(caption="table"), CardsScene(caption="aside")


def echoing(*beats):
    """A script of these beats, which says what reply each question got."""
    for beat in beats:
        reply = yield beat
        if isinstance(beat, Choose | Enter):
            yield Say(repr(reply))


@pytest.fixture
def start(store):
    def start(*beats, commands=None, slowness=1):
        offered = commands or {}
        profile, clock = Profile(store), ManualClock()
        return ScriptRunner(
            echoing(*beats), profile, lambda: offered, clock=clock, slowness=slowness
        )

    return start


def test_a_reply_must_fit_the_question_and_is_timed_without_the_pauses(start):
    runner = start(QUESTION)
    assert runner.next_beat() == QUESTION
    for stray in (Reply("h"), Reply(numbers=(1,)), Reply()):
        runner.answer(stray)
        assert runner.is_waiting
    runner.clock.time += 2
    runner.clock.pause()
    runner.clock.time += 60
    runner.clock.resume()
    runner.clock.time += 1
    runner.answer(Reply("hit"))
    assert runner.next_beat() == Say(repr(Reply("hit", seconds=3.0)))
    assert runner.next_beat() is None


@pytest.mark.parametrize(("exact", "seconds"), [(False, 2.0), (True, 4.0)])
def test_the_pace_and_skipping_shorten_a_wait_unless_it_is_exact(start, exact, seconds):
    runner = start(Keep(Settings(pace=2.0)), Show(TABLE, 8, exact), slowness=0.5)
    runner.next_beat()
    assert runner.seconds_left == seconds
    runner.clock.pause()
    assert runner.seconds_left is None
    runner.skip()
    assert runner.is_waiting == exact


def test_what_a_script_keeps_is_stored_and_not_shown(start, store):
    runner = start(Keep(run := Run(1.0, "bust")), Keep(Settings(coach=True)), Say("Done"))
    assert runner.next_beat() == Say("Done")
    assert (store.runs(), store.settings().coach) == ([run], True)


def test_after_a_command_the_scene_and_the_question_come_back(start):
    runner = start(Show(TABLE), QUESTION, commands={"coach": lambda: echoing(Show(ASIDE))})
    assert [runner.next_beat(), runner.next_beat()] == [Show(TABLE), QUESTION]
    assert [runner.request(name) for name in ("save", "coach", "coach")] == [False, True, False]
    assert [runner.next_beat() for _ in range(3)] == [Show(ASIDE), Show(TABLE), QUESTION]
    runner.answer(Reply("hit"))
    assert runner.next_beat() == Say(repr(Reply("hit")))


def test_a_command_can_end_the_whole_script(start):
    runner = start(QUESTION, commands={"leave": lambda: echoing(Leave(), Say("Unheard"))})
    runner.next_beat()
    runner.request("leave")
    assert [runner.next_beat(), runner.next_beat()] == [Leave(), None]


@pytest.mark.parametrize(
    ("question", "strays", "fitting"),
    [
        (Enter("Your bet?", range(5, 101)), [(999,), (4,), (5, 5)], (100,)),
        (Digits("Unseen?", ["aces", "tens"], range(5)), [(4,), (4, 5)], (4, 0)),
    ],
)
def test_a_number_that_is_not_allowed_is_no_answer(start, question, strays, fitting):
    runner = start(question)
    runner.next_beat()
    for numbers in strays:
        runner.answer(Reply(numbers=numbers))
        assert runner.is_waiting
    runner.answer(Reply(numbers=fitting))
    assert not runner.is_waiting

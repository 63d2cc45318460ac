"""The built-in course, and a user's own scenario."""

import re

import pytest

from engine.game import events as ev
from scenarios import course
from scenarios.checking import rehearse
from scenarios.facts import FACTS
from scenarios.faults import FaultKind, ScenarioError
from scenarios.loading import built_in, load
from scenarios.staging import begin
from tests.support.driving import by_key, first_choice, kept, perform, said
from trainer.activities.lesson import Lesson
from trainer.progress.entries import Run
from trainer.progress.settings import Settings
from trainer.script.beats import Choose, Question, Say, Show


def test_the_course_has_at_least_16_lessons():
    assert len(course.listings()) >= 16


@pytest.mark.parametrize("name", course.files())
def test_a_lesson_asks_claims_only_what_its_cards_do_and_plays_to_its_end(name):
    scenario = built_in(course.files()[name])
    assert list(rehearse(scenario)) == []
    assert any(step.expect for step in scenario.steps)
    assert all(step.explain for step in scenario.steps if step.ask)
    done = perform(Lesson(scenario, Settings(), name).script())
    (run,) = kept(done, Run)
    assert (run.asked, run.passed) == (5, False)
    assert str(done).count("The answer: ") > run.asked + sum(bool(s.ask) for s in scenario.steps)
    assert not re.search(r"\{[a-z]", said(done))
    assert_no_answer_is_on_show(done)


def assert_no_answer_is_on_show(done):
    """At a question that is marked right or wrong, no total shows, and none of the table's talk."""
    scene, talk, on_show = None, [], None
    for beat in done:
        if isinstance(beat, Show):
            scene = beat.scene or scene
        elif isinstance(beat, Question):
            on_show = scene, talk
        elif isinstance(beat, Say):
            if "The answer: " in beat.text:
                assert not re.search("worth='[^']", str(on_show[0]))
                assert len(on_show[1]) == 1
            talk = [beat] if beat.fresh else [*talk, beat]


def test_the_glide_lesson_deals_one_deck_twice():
    scenario = load(course.files()["glide"])
    orders = []
    for banker in ("honest", "greedy"):
        game = begin(scenario.table.model_copy(update={"banker": banker}), scenario.rules)
        while not isinstance(event := game.advance(), ev.Ordered):
            pass
        orders.append(event)
    assert orders[0] == orders[1]


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return path

    return write


def faults(path):
    with pytest.raises(ScenarioError) as caught:
        load(path, check=True)
    return [(fault.line, fault.kind) for fault in caught.value.faults]


MINE = """title = "Мой [b]урок[/b]"
[table]
deck = "7 10 6 K 9 8"
[[steps]]
say = "A {bank} and {unknown} [/oops]"
play = "duel"
free = true
[[steps]]
ask = "Aces?"
unseen = "A"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_users_file_as_it_may_be_saved(write, encoding):
    assert load(write(MINE.replace("\n", "\r\n"), encoding)).title == "Мой [b]урок[/b]"


def test_a_users_scenario_lets_him_play_freely_and_keeps_his_text_as_text(write):
    def stand(question):
        keys = [option.key for option in question.options] if isinstance(question, Choose) else []
        wanted = [key for key in keys if key in ("s", "4")]
        return by_key(question, wanted[0]) if wanted else first_choice(question)

    done = perform(Lesson(load(write(MINE)), Settings()).script(), stand)
    assert Say("A 0 and {unknown} [/oops]", fresh=True) in done
    assert "You: “Stand!”\nBanker: 10" in said(done)
    assert "Right answers: 1 of 1" in said(done)
    assert not kept(done, Run)


def test_every_fault_is_found_with_its_line(write):
    text = """titel = "x"
[table]
seats = 9
banker = "sly"
deck = "A A A A A"
rate = "high"
[rules]
tie = "mine"
[[steps]]
play = "forever"
[[steps]]
ask = "?"
choices = ["a", "b"]
answer = 3
[[steps]]
moves = ["jump"]
expect = { luck = 1 }
"""
    assert faults(write(text)) == [
        (1, FaultKind.MISSING),
        (1, FaultKind.UNKNOWN_KEY),
        (3, FaultKind.NOT_ALLOWED),
        (4, FaultKind.NOT_ALLOWED),
        (5, FaultKind.CARD_TWICE),
        (6, FaultKind.WRONG_TYPE),
        (8, FaultKind.NOT_ALLOWED),
        (10, FaultKind.NOT_ALLOWED),
        (14, FaultKind.NOT_ALLOWED),
        (16, FaultKind.NEEDS),
        (16, FaultKind.NOT_ALLOWED),
        (17, FaultKind.UNKNOWN_KEY),
    ]


HEAD = 'title = "x"\n[table]\ndeck = "7 10 6 K 9 8"\n[[steps]]\n'


@pytest.mark.parametrize(
    ("text", "line", "kind"),
    [
        ("", None, FaultKind.EMPTY),
        ("title = x", 1, FaultKind.BAD_TOML),
        ("a = " + "[" * 5000, None, FaultKind.BAD_TOML),
        ("\0\1\2", None, FaultKind.NOT_TEXT),
        ("#" * (2**20 + 1), None, FaultKind.TOO_LARGE),
        ('title = "x"\nsteps = []', 2, FaultKind.MISSING),
        ('format = 2\ntitle = "x"\n[[steps]]\nsay = "y"', 1, FaultKind.NOT_ALLOWED),
        ('title = "x"\n[table]\ndeck = "7 X"\n[[steps]]\nsay = "y"', 3, FaultKind.NOT_A_CARD),
        (HEAD + 'ask = "?"', 5, FaultKind.NEEDS),
        (HEAD + 'ask = "?"\nunseen = "A"\nanswer = 1', 7, FaultKind.EXCLUDES),
        (HEAD + 'play = "duel"\nmoves = ["dark 5"]', 6, FaultKind.MOVE_REFUSED),
        (HEAD + 'play = "bet"\nmoves = ["bet 5", "hit"]', 6, FaultKind.MOVE_UNUSED),
        (HEAD + 'play = "duel"\nexpect = { outcome = "bust" }', 6, FaultKind.NOT_SO),
        (HEAD + 'play = "game"\ntimes = 2\nrules = { purse = 100 }', 5, FaultKind.GAME_OVER),
        (HEAD + 'play = "game"\nrules = { purse = 900000 }', 5, FaultKind.TOO_LONG),
        (HEAD + 'say = "y"\nrules = { stake = 2000 }', 6, FaultKind.NOT_ALLOWED),
        (HEAD + 'say = "y"\ntable = { you = 4 }', 6, FaultKind.NOT_ALLOWED),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_one_fault(write, text, line, kind):
    assert faults(write(text)) == [(line, kind)]


def test_every_fact_can_be_quoted_before_a_card_is_dealt_and_after(write):
    quote = f'say = "{" ".join("{" + name + "}" for name in FACTS)}"\n'
    text = f'{HEAD}{quote}play = "duel"\n[[steps]]\n{quote}'
    assert "{" not in said(perform(Lesson(load(write(text)), Settings()).script()))


def test_a_scenario_still_opens_when_the_analysers_alarm_has_moved(write):
    text = course.files()["ranks"].read_text("utf-8").replace("[8, 20]", "[1, 2]")
    assert load(write(text)).steps
    assert [kind for _line, kind in faults(write(text))] == [FaultKind.NOT_SO]

"""The checks that end the lessons."""

import re

import numpy as np
import pytest

from engine.game.cards import BY_POINTS
from engine.records.options import Options
from engine.records.reading import read_bytes
from scenarios import course
from tests.support.driving import by_key, kept, perform, said
from tests.support.lessons import knowing
from trainer.activities.lesson import Lesson
from trainer.checks import catalog, cheats, defence, evidence, rules
from trainer.progress.entries import Run
from trainer.progress.settings import Settings
from trainer.script import beats
from trainer.text.i18n import use_language

KINDS = list(dict.fromkeys(kind for kinds in catalog.KINDS.values() for kind in kinds))
KINDS.append(defence.against_any_cheat)
POINTS = {rank.label: rank.points for rank in BY_POINTS}


def exercises(kind, count=60):
    rng = np.random.default_rng(0)
    return [kind(rng) for _ in range(6 if kind is evidence.reading_a_verdict else count)]


def total(cards):
    return sum(card.rank.points for card in cards)


def totals(exercise):
    return total(exercise.scene.player.cards), total(exercise.scene.banker.cards)


def test_every_lesson_has_a_check():
    assert list(catalog.KINDS) == list(course.files())


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_a_kind_of_problem_has_one_right_answer_that_changes_and_is_not_on_show(kind):
    use_language("ru")
    found = exercises(kind)
    for exercise in found:
        if exercise.choices:
            assert exercise.choices.count(exercise.answer) == 1 < len(set(exercise.choices))
            assert len(set(exercise.choices)) == len(exercise.choices)
        assert not re.search("worth='[^']|under=\\('", str(exercise.scene))
        assert not re.search(r"[A-Za-z]{3}|\{[a-z]", exercise.question + exercise.explanation)
    assert len({exercise.answer for exercise in found}) > 1 or kind is defence.against_a_glide


def test_the_winner_is_the_player_only_with_more_or_against_a_bust():
    for exercise in exercises(rules.winner):
        yours, his = totals(exercise)
        assert exercise.answer == ("You" if his > 21 or yours > his else "The banker")


@pytest.mark.parametrize(
    ("kind", "is_held"),
    [
        (cheats.greedy_hold, lambda made, _yours: made > 21 or 12 <= made <= 16),
        (cheats.careful_hold, lambda made, _yours: made > 21),
        (cheats.marked_hold, lambda made, yours: made > 21 or 12 <= made < yours),
    ],
)
def test_just_one_of_the_cards_on_offer_would_be_held(kind, is_held):
    for exercise in exercises(kind):
        yours, his = totals(exercise)
        held = [name for name in exercise.choices if is_held(his + POINTS[name], yours)]
        assert held == [exercise.answer]


def test_the_card_that_a_shrewd_banker_holds_makes_a_good_total_and_the_others_do_not():
    for exercise in exercises(cheats.shrewd_hold):
        yours = total(exercise.scene.player.cards)
        good = [name for name in exercise.choices if 18 <= yours + POINTS[name] <= 21]
        assert good == [exercise.answer]


def test_a_dark_bet_is_settled_double():
    for exercise in exercises(rules.dark_result):
        (yours, his), bet = totals(exercise), int(re.search(r"\d+", exercise.question)[0])
        wins = his > 21 or his < yours + 5 <= 21
        assert exercise.answer == (2 * bet if wins else -2 * bet)


def test_the_right_line_reads_back_as_what_was_seen():
    for exercise in exercises(evidence.record_line, 12):
        (duel,) = read_bytes(f"shuffle\n{exercise.answer}\n".encode(), Options()).duels()
        assert duel.mine == ("your own" in exercise.question)
        assert duel.player_unordered == ("at once" in exercise.question)
        assert any(duel.player) != ("unseen" in exercise.question)
        assert len(duel.player) == len(exercise.scene.player.cards)


@pytest.mark.parametrize("name", ["first-hand", "special-hands", "marker", "knock"])
def test_one_answer_given_every_time_cannot_pass(name):
    for seed in range(30):
        answers = [one.answer for one in catalog.check(name, np.random.default_rng(seed))]
        assert max(map(answers.count, answers)) < catalog.NEEDED


@pytest.mark.parametrize("name", sorted(set(catalog.KINDS) - {"verdict"}))
def test_a_check_repeats_no_question(name):
    for seed in range(10):
        asked = catalog.check(name, np.random.default_rng(seed))
        assert len({str(one._replace(choices=sorted(one.choices))) for one in asked}) == 5
        if name == "lucky":
            assert len({str(one.scene) for one in asked}) == 5


@pytest.mark.parametrize(("misses", "passed"), [((1, 2), True), ((2, 6), False)])
def test_the_star_needs_four_of_five_and_the_practice_does_not_count(monkeypatch, misses, passed):
    done = perform(Lesson.built_in("glide", Settings()).script(), knowing(monkeypatch, misses))
    (run,) = kept(done, Run)
    assert run.passed == passed
    line = "★ Passed: 4 right of 5" if passed else "Not passed: 3 right of 5, and you need 4. Work"
    assert line in said(done)


def test_the_check_can_be_taken_again_on_other_cards(monkeypatch):
    answer, retakes = knowing(monkeypatch, (2, 3)), ["n"]

    def again(question):
        is_the_end = any(option.id == "again" for option in question.options)
        return by_key(question, retakes.pop()) if is_the_end and retakes else answer(question)

    done = perform(Lesson.built_in("knock", Settings()).script(), again)
    assert [run.passed for run in kept(done, Run)] == [False, True]
    asked = [beat.text for beat in done if isinstance(beat, beats.Enter)]
    assert asked[-5:] != asked[-10:-5]

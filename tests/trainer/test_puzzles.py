"""Rated puzzles."""

import time
from itertools import pairwise

import numpy as np
import pytest

from tests.support import solving
from tests.support.driving import first_choice, kept, perform
from trainer.activities.puzzles import Puzzles
from trainer.drills.drill import Setup
from trainer.progress.entries import Answer
from trainer.progress.glicko import Rating
from trainer.puzzles.choosing import EVERY, PuzzleChooser
from trainer.puzzles.kinds import MARGINS, deal
from trainer.puzzles.questions import log_odds_of_the_truth
from trainer.puzzles.ratings import START, ratings
from trainer.script import beats
from trainer.script.beats import Reply


def test_glicko_2_gives_the_figures_of_glickmans_example():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    rating = Rating(1500, 200).after(results)
    assert rating[:2] == pytest.approx((1464.06, 151.52), abs=0.015)
    assert rating.volatility == pytest.approx(0.05999, abs=1e-5)
    assert 151.52 < rating.after_rest(30).deviation < rating.after_rest(10**6).deviation == 350


def one_puzzle(chosen, seed, answer=first_choice):
    drill = chosen.kind.drill(Setup(mode="puzzle", own_level=chosen.puzzle.level))
    return drill, perform(drill.ask(deal(drill, chosen.puzzle, seed)), answer)


@pytest.mark.parametrize("chosen", EVERY, ids=lambda c: f"{c.kind.name}-{c.puzzle.difficulty}")
def test_a_puzzle_is_quick_has_one_question_and_explains_at_once(chosen):
    drill, done = one_puzzle(chosen, 0)
    (kept_at,) = (place for place, beat in enumerate(done) if isinstance(beat, beats.Keep))
    assert sum(isinstance(beat, beats.Question) for beat in done[:kept_at]) == 1
    assert sum(beat.seconds for beat in done[:kept_at] if isinstance(beat, beats.Show)) <= 16
    assert ("✓ Right" if done[kept_at].entry.correct else "✗ Not so") in str(done[kept_at:])
    low, high = MARGINS[chosen.puzzle.nearness]
    assert low <= drill.margin(deal(drill, chosen.puzzle, 0)) <= high


@pytest.mark.parametrize("chance", [1, 1 + 2e-16])
def test_a_call_that_is_proved_is_as_plain_as_can_be(chance):
    odds = [log_odds_of_the_truth(chance, is_so=is_so) for is_so in (True, False)]
    assert odds == [np.inf, -np.inf]


def test_no_two_puzzles_are_stored_alike():
    assert len({(one.kind.name, one.puzzle.difficulty) for one in EVERY}) == len(EVERY)


@pytest.mark.parametrize("kind", ["draw", "tables"])
def test_the_call_that_was_dealt_as_plain_is_right_and_either_answer_comes(kind):
    chosen, truths = next(one for one in EVERY if one.kind.name == kind), []
    for seed in range(12):
        _drill, done = one_puzzle(chosen, seed)
        truths.append(kept(done, Answer)[0].correct)
        if kind == "draw":
            assert ("He held back" in str(done)) == truths[-1]
            per_hundred = int(str(done).partition("this card, ")[2].split()[0])
            assert per_hundred >= 95 if truths[-1] else per_hundred <= 5
        else:
            assert ("The first table. The banker: greedy" in str(done)) == truths[-1]
    assert 2 <= sum(truths) <= 10


def test_the_ratings_order_simulated_players_within_50_puzzles():
    """With 30 players of each skill, a mean rating is good to 25 points, and a share to 0.02."""
    found = [
        np.array([solving.after_puzzles(slip, 50, seed) for seed in range(30)])
        for slip in solving.SKILLS.values()
    ]
    for stronger, weaker in pairwise(found):
        assert (stronger[:, :2].sum(axis=1) > weaker[:, :2].sum(axis=1)).mean() >= 0.85
    _expert, good, beginner, _guesser = (own[:, 2].mean() for own in found)
    assert 0.7 <= beginner <= good <= 0.87


class EnoughError(Exception):
    pass


def guess(store, count, seed=0):
    rng, seen = np.random.default_rng(seed), []

    def answer(question):
        if len(store.answers()) >= count:
            raise EnoughError
        if isinstance(question, beats.Enter):
            return Reply(
                numbers=(int(rng.choice([n for n in range(-4, 25) if n in question.allowed])),)
            )
        if question.options[0].key == "enter":
            return first_choice(question)
        return Reply(question.options[rng.integers(len(question.options))].id)

    with pytest.raises(EnoughError):
        perform(Puzzles(store, seed).script(), answer, store, seen.append)
    return seen


def test_guessing_sinks_and_the_rating_on_the_screen_is_the_stored_one(store):
    seen = guess(store, 30)
    found = {skill: history.rating.value for skill, history in ratings(store).items()}
    assert max(found.values()) < START.value - 250
    last = [beat.text for beat in seen if isinstance(beat, beats.Status)][-1]
    assert any(f"{skill.capitalize()} {value:.0f} (" in last for skill, value in found.items())
    assert (store.streak(), {answer.drill for answer in store.answers()}) == (1, {"puzzles"})


def test_a_miss_comes_back_a_few_puzzles_later_and_again_on_another_day(store):
    seen = guess(store, 8)
    cases = [(answer.topic, answer.level) for answer in store.answers()]
    first = next(place for place, answer in enumerate(store.answers()) if not answer.correct)
    assert cases[first + 5] == cases[first]
    assert "Once more." in str(seen) or cases[first][0] == "ask"

    due = store.due(time.time() + 86400)
    chooser = PuzzleChooser(ratings(store), due, np.random.default_rng(0))
    _new, back = chooser.next(), chooser.next()
    assert (back.is_back, back.kind.name, back.puzzle.difficulty) == (
        True,
        due[0].topic,
        due[0].level,
    )

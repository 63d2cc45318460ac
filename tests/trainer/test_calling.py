"""Doing the glide, and calling it: one's own bank, a secret game, and “An evening”."""

from itertools import count

import pytest

from engine.detect.pocket import Scores
from engine.game.actions import Move
from engine.game.rules import Rules
from engine.people.defences import Defence
from engine.play import evening
from engine.table.random_streams import RandomStreams
from tests.support.driving import by_key, first_choice, kept, perform, said
from tests.support.gliding import holding
from trainer.activities.final_evening import FinalEvening
from trainer.activities.final_result import EveningResult
from trainer.activities.free_play import FreePlay
from trainer.activities.secret_banker import secret_banker
from trainer.drills.catalog import DRILLS
from trainer.drills.drill import Setup
from trainer.progress.entries import Answer, Run
from trainer.progress.settings import Settings
from trainer.script.beats import Choose, Enter, Panel, Reply, Show
from trainer.script.scenes import Sheet
from trainer.text import bankers


def sheets(done):
    return [b.scene.document for b in done if isinstance(b, Show) and isinstance(b.scene, Sheet)]


def glide_drill(level, least_worth):
    drill = DRILLS["glide"](Setup(level=level, seed=1))
    return perform(drill.script(), holding(drill, least_worth))


def test_a_cheats_choices_pass_and_the_accounts_follow():
    done = glide_drill(2, 0.1)
    headline, *page = sheets(done)[-1]
    assert headline.text.startswith("★ Passed")
    assert "Gave away" in str(page)
    meters = [beat.text.count("█") for beat in done if isinstance(beat, Panel) and beat.text]
    assert meters[0] < meters[-1]


def test_holding_nothing_fails_and_so_does_holding_all_that_gains_where_one_must_hide():
    assert sheets(glide_drill(1, 9))[-1][0].text.startswith("Not passed")
    assert "you took 0% of the gain" in sheets(glide_drill(3, 9))[-1][0].text
    assert "must stay under 10 to 1" in sheets(glide_drill(3, 0))[-1][0].text


SHORT = Rules(max_rounds=2)


@pytest.mark.parametrize("own_glides", [False, True])
def test_in_play_the_glide_is_an_option_and_is_not_laid_to_the_other_bankers(own_glides):
    def answer(question):
        offered = {option.id for option in question.options}
        if "glides" in offered and not sheets(seen):
            return Reply("glides")
        return Reply(Move.HOLD) if Move.HOLD in offered else first_choice(question)

    seen, settings = [], Settings(banker="honest", rules=SHORT, own_glides=own_glides, coach=True)
    done = perform(FreePlay(settings, 1).script(), answer, watch=seen.append)
    assert ("You hold back" in said(done)) == own_glides
    assert ("Evidence against you" in str(done)) == ("Gave away" in str(sheets(done))) == own_glides
    assert said(done).endswith("He dealt every card as it came.")


def seed_of(banker):
    return next(
        seed
        for seed in count()
        if secret_banker(RandomStreams.from_seed(seed).secret) == (banker, 1)
    )


@pytest.mark.parametrize(
    ("banker", "key", "points"),
    [("greedy", "x", "+100"), ("honest", "x", "−284"), ("honest", "5", "0"), ("late", "x", None)],
)
def test_a_secret_game_asks_for_a_judgement_before_the_reveal(banker, key, points):
    def answer(question):
        if "How likely" not in question.text:
            return first_choice(question)
        assert "The banker: " not in said(seen)
        return by_key(question, key)

    seen, settings = [], Settings(rules=Rules(max_rounds=1))
    done = perform(FreePlay(settings, seed_of(banker)).script(), answer, watch=seen.append)
    if points is None:
        assert "held none" in said(done)
        assert "not scored" in said(done)
        assert not kept(done, Answer)
    else:
        assert f"Your points: {points}." in said(done)
        assert [one.cheat for one in kept(done, Answer)] == [banker != "honest"]


def test_a_reveal_tells_of_a_glide_only_if_a_card_was_held():
    assert "glided greedily" in bankers.reveal("big-bets", 2)
    assert "glided" not in bankers.reveal("big-bets", 0)
    assert "held" not in bankers.reveal("peek", 0)


def test_nothing_is_revealed_of_bankers_who_have_not_dealt():
    game = FreePlay(Settings(banker="greedy", own_glides=True), 5)
    game.game.advance()
    assert game.view.banker == 0
    assert "nothing to reveal" in said(perform(game.commands()["leave"]()))

    activity, _done = play_evening(CAUGHT, "nobody")
    first_bank_only = EveningResult(activity.game, {1: Scores(0, 0)}, 0)
    assert "had not dealt" in list(first_bank_only.page())[-1].text


def play_evening(seed, named, defences=()):
    activity = FinalEvening(Settings(), seed)
    activity.game.defences.update(defences)

    def answer(question):
        if question.text == "Which of them glides?":
            return Reply(named)
        if isinstance(question, Enter) and "landing" in question.text:
            return Reply(numbers=(question.default + 1,))
        if isinstance(question, Choose) and question.options[0].id == Move.HIT:
            return Reply(activity.game.usual_action(activity.game.turn).move)
        return first_choice(question)

    return activity, perform(activity.script(), answer)


CAUGHT = 4
"""A seed at which the user's cards raise the alarm on the cheat."""


def test_the_evening_is_graded_against_the_analyser_and_keeps_the_users_tallies():
    cheat = evening.table_config(CAUGHT).cheats_seat
    activity, done = play_evening(CAUGHT, str(cheat))
    assert [(run.drill, run.passed) for run in kept(done, Run)] == [("lesson:an-evening", True)]
    headline, _gap, grid, *_rest, truth = sheets(done)[-1]
    assert headline.text.startswith("★ Passed")
    assert [row[2] for row in grid.rows[1:]] == ["8 / 0"] * 4
    assert truth.text.startswith(f"Seat {cheat + 1}. The banker: greedy")

    result = EveningResult(activity.game, dict.fromkeys(evening.BANKERS), evening.HANDS)
    passing = [named for named in (None, *evening.BANKERS) if result.grade(named)[0]]
    assert passing == [cheat]


def test_a_house_rule_from_the_start_stops_the_cheat_and_leaves_nothing_to_grade():
    activity, done = play_evening(CAUGHT, "nobody", {Defence.TABLED})
    assert not activity.game.transcript().glides
    assert "you watched 0 hands" in sheets(done)[-1][0].text
    result = EveningResult(activity.game, dict.fromkeys(evening.BANKERS), evening.HANDS)
    assert [named for named in (None, *evening.BANKERS) if result.grade(named)[0]] == [None]

"""Doing the glide, and calling it: one's own bank, and a secret game."""

import re
from itertools import count

import pytest

from engine.game.actions import Move
from engine.game.rules import Rules
from engine.table.random_streams import RandomStreams
from tests.support.driving import by_key, first_choice, kept, perform, said
from tests.support.gliding import holding
from trainer.activities.free_play import FreePlay
from trainer.activities.secret_banker import secret_banker
from trainer.drills.catalog import DRILLS
from trainer.drills.drill import Setup
from trainer.progress.entries import Answer
from trainer.progress.settings import Settings
from trainer.script.beats import Panel, Reply, Show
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


@pytest.mark.parametrize("level", [1, 2])
def test_following_the_stated_rule_is_never_marked_wrong(level):
    def by_the_rule(question):
        if question.options[0].id != Move.HOLD:
            return first_choice(question)
        points = drill.table.glides.glimpse.card.rank.points
        if own := re.match(r"You draw on (\d+)", question.text):
            holds = int(own[1]) + points in (*range(12, 17), *range(22, 40))
        else:
            holds = points in ((10, 11) if "second" in question.text else (6, 7))
        return Reply(Move.HOLD if holds else Move.DEAL_STRAIGHT)

    for seed in range(6):
        drill = DRILLS["glide"](Setup(level=level, seed=seed))
        assert all(answer.correct for answer in kept(perform(drill.run(1), by_the_rule), Answer))
    assert "leaves you on 12 to 16" in drill.briefing()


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

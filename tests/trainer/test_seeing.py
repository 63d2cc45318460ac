"""The drawn hands, the study room, and the reasons that follow an answer."""

import math
import re

import numpy as np
import pytest

from engine.game import events as ev
from engine.observer.suspects import Suspect
from engine.people.tells import Handled, Tell, TellRates
from engine.play.game import Game
from engine.play.table_runner import TableConfig
from engine.records.importing.notation.notation import read_cards
from scenarios.staging import stacked
from tests.support.driving import by_key, first_choice, perform, said
from trainer.activities.study_room import EXAMPLES, StudyRoom
from trainer.drills.catalog import DRILLS
from trainer.drills.detection.moments import listed
from trainer.drills.drill import Setup
from trainer.presenter import tells
from trainer.presenter.replay import replay
from trainer.presenter.tells import OpenDraw
from trainer.script.beats import Show
from trainer.script.scenes import DecksScene, DeckView, Pose, Sheet
from trainer.text.document import Grid
from trainer.text.tells import SIGNS
from trainer.tui.widgets.canvas import Canvas
from trainer.tui.widgets.cloth import CLOTH
from trainer.tui.widgets.hands import Area, draw_hands

TEN, SIX = read_cards("10♥ 6♣")


def drawn(view, width=60, height=12):
    canvas = Canvas(width, height, CLOTH)
    draw_hands(canvas, Area(0, 0, width, height), view)
    return [list(strip) for strip in canvas.strips()]


def text_of(picture):
    return ["".join(segment.text for segment in row) for row in picture]


def pressing(keys):
    keys = iter(keys.split())
    return lambda question: (
        by_key(question, key) if (key := next(keys, None)) else first_choice(question)
    )


def decks(done):
    return [beat for beat in done if isinstance(getattr(beat, "scene", None), DecksScene)]


@pytest.mark.parametrize(("width", "height"), [(35, 6), (50, 12), (104, 34)])
def test_the_hands_fill_their_room_and_every_pose_looks_different(width, height):
    rows = [row for row in text_of(drawn(DeckView(), width, height)) if row.strip()]
    assert len(rows) >= 0.7 * height
    assert max(len(row.strip()) for row in rows) >= 0.95 * width
    assert len({str(drawn(DeckView(pose), width, height)) for pose in Pose}) == len(Pose)


def test_a_player_cannot_tell_from_the_picture_which_card_is_leaving():
    handled = Handled(frozenset({Tell.HITCH}))
    glide, straight = OpenDraw(handled, TEN, SIX), OpenDraw(handled, SIX, SIX)
    assert glide.views(laid_open=False) == straight.views(laid_open=False)
    assert drawn(glide.views(laid_open=True)[3]) != drawn(straight.views(laid_open=True)[3])


def test_the_study_room_steps_both_ways_and_points_at_each_sign_by_name():
    shown = decks(perform(StudyRoom().script(), pressing("right " * 6 + "left left")))
    honest, glide = zip(*(beat.scene.views for beat in shown), strict=True)
    assert glide[-2:] == (glide[5], glide[4])
    assert not any(view.sign or view.held for view in honest)
    pointed = [view for view in glide[:7] if view.sign]
    assert [view.sign for view in pointed] == [sign.phrase for sign in SIGNS.values()]
    for view in pointed:
        picture = "\n".join(text_of(drawn(view, 38, 12)))
        assert view.sign in picture
        assert "▲" in picture


def test_the_study_room_plays_from_slow_motion_to_table_speed_whatever_the_pace():
    def frames(key):
        return [
            beat for beat in decks(perform(StudyRoom().script(), pressing(key))) if beat.seconds
        ]

    assert [frames(key)[-1].seconds / tells.FRAME for key in "1234"] == [8, 4, 2, 1]
    assert all(beat.exact for beat in frames("4"))
    done = perform(StudyRoom().script(), pressing("n n n o"))
    assert all(about in said(done) for _draw, about in EXAMPLES)
    assert decks(done)[-1].scene.views[1].bottom is None


def test_the_replay_shows_a_glide_beside_an_honest_draw():
    config = TableConfig(
        seats=2, first_banker=1, banker="greedy", stacked=stacked("10♠ 9♦ 7♣ 10♥ 6♣ 8♠", 2, 0)
    )
    game = Game(config, 0, tell_rates=TellRates(1, 0))
    while not isinstance(game.advance(), ev.RoundEnded):
        pass
    honest, glide = decks(perform(replay(game, ""), pressing("n v right right")))[-1].scene.views
    assert (honest.dealt, glide.bottom, glide.dealt) == (TEN, TEN, SIX)
    assert (glide.held, glide.sign) == (True, "the bottom card slides back")


@pytest.mark.parametrize("banker", ["honest", "greedy"])
def test_the_weights_of_the_moments_multiply_to_the_observers_odds(banker):
    drill, proofs = DRILLS["honest"](Setup(level=3)), 0
    for seed in range(6):
        watch = drill.watch(Suspect(banker), np.random.default_rng(seed))
        perform(watch.hands(4))
        weights = [moment.weight.both for moment in watch.moments]
        chance, share = watch.observer.cheating, drill.share
        if math.inf in weights:
            proofs += 1
            assert chance == pytest.approx(1)
        else:
            odds = share / (1 - share) * math.prod(weights)
            assert odds == pytest.approx(chance / (1 - chance))
        draws = [moment.draw for moment in watch.moments if moment.draw]
        assert sum(draw.is_glide for draw in draws) == watch.game.transcript().glides
    assert proofs < (1 if banker == "honest" else 6)


def test_a_sign_weighs_for_a_cheat_and_still_hands_weigh_against():
    watch = DRILLS["honest"](Setup()).watch(Suspect("greedy"), np.random.default_rng(1))
    perform(watch.hands(12))
    # After a proof, nothing weighs any more.
    weighed = [one for one in watch.moments if one.draw and one.weight.signs != 1]
    moments = [one for one in weighed if not one.draw.handled.flash]
    quiet = [one.weight.signs for one in moments if not one.draw.handled.signs]
    busy = [one.weight.signs for one in moments if len(one.draw.handled.signs) > 2]
    assert max(quiet) < 1 < min(busy)
    assert len(listed(watch.moments)) == 9


@pytest.mark.parametrize("name", ["spot", "honest", "tables", "walk", "method"])
def test_every_answer_at_a_table_is_explained_and_a_key_shows_a_draw_again(name):
    asked = []

    def answer(question):
        if "shows it again" not in question.text or asked:
            return first_choice(question)
        asked.append(question)
        return by_key(question, question.options[-1].key)

    done = perform(DRILLS[name](Setup(seed=3)).run(1), answer)
    sheets = [b.scene for b in done if isinstance(b, Show) and isinstance(b.scene, Sheet)]
    (grid,) = (block for block in sheets[0].document if isinstance(block, Grid))
    key, _hand, what, *_rest = [row for row in grid.rows if row[0]][-1]
    assert key == f"[{asked[0].options[-1].key}]"
    assert re.search("crooked|fair|proof", str(grid.rows))
    assert not re.search("[×÷]", str(sheets))
    assert what in said(done)
    assert str(decks(done)[0].scene.views[1].dealt) in what
    assert "observer" not in str(sheets)

"""The detection drills, free play and the replay, without a screen."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from engine.game import events as ev
from engine.game.actions import GLIDE_CHOICE, Move
from engine.game.cards import Rank
from engine.game.hand import Outcome
from engine.game.rules import Rules
from engine.observer.suspects import Suspect
from engine.people.cheats import BANKERS
from engine.people.cheats.edges import EDGES, edge_under
from engine.people.defences import Defence
from engine.people.tells import Handled, Tell
from engine.play import fouls
from engine.play.fouls import Foul
from engine.play.game import Game, Playback
from engine.play.table_runner import TableConfig
from engine.records.options import Options
from engine.records.reading import read_bytes
from scenarios.staging import stacked
from tests.support.driving import by_key, first_choice, kept, perform, said
from tests.support.takings import takings
from trainer.activities.free_play import FreePlay
from trainer.drills import catalog
from trainer.drills.detection import walk
from trainer.drills.detection.table_drill import TABLE
from trainer.drills.drill import Setup
from trainer.presenter import tells
from trainer.presenter.chances import CHANCES
from trainer.presenter.moves import MOVES
from trainer.presenter.replay import frames
from trainer.progress.entries import Answer, Run
from trainer.progress.settings import Settings
from trainer.script.beats import Choose, Enter, Panel, Reply, Save, Say, Show
from trainer.script.scenes import TableScene
from trainer.text.document import Tone


def drill(name, level=1, mode="practice", **setup):
    return catalog.DRILLS[name](Setup(level=level, mode=mode, seed=1, **setup))


def passed(done):
    return kept(done, Run)[0].passed


def answering(keys):
    """Gives these keys to the questions that are graded, in turn."""
    keys = iter(keys)

    def answer(question):
        is_graded = question.text and question.options[0].id != "next"
        return by_key(question, next(keys)) if is_graded else first_choice(question)

    return answer


@pytest.mark.parametrize(
    ("name", "level"), [("honest", 1), ("honest", 4), ("tables", 2), ("shuffle", 3)]
)
def test_the_observers_answers_pass_and_crying_cheat_or_shrugging_does_not(name, level):
    crying = perform(drill(name, level).script(), answering("x" * 9))
    nearest = [min(CHANCES, key=lambda k: abs(CHANCES[k] - a.ideal)) for a in kept(crying, Answer)]
    share = str(round(10 * drill(name, level).share))
    assert not passed(crying)
    assert not passed(perform(drill(name, level).script(), answering(share * 9)))
    done = perform(drill(name, level).script(), answering(nearest))
    assert passed(done)
    assert all(answer.correct for answer in kept(done, Answer))


def test_nothing_but_the_signs_and_the_cards_tells_a_glide_from_a_straight_draw():
    every = [frozenset(), frozenset(Tell), frozenset({Tell.HITCH})]
    assert len({len(tells.poses(Handled(signs))) for signs in every}) == 1

    def beats(banker):
        one = drill("honest")
        watch = one.watch(Suspect(banker), np.random.default_rng(2))
        done = perform(watch.until(lambda event: isinstance(event, ev.Dealt) and bool(event.card)))
        return [
            beat.seconds for beat in done if isinstance(beat, Show)
        ], watch.game.transcript().glides

    (straight, none), (glided, one) = beats("honest"), beats("greedy")
    assert (none, one) == (0, 1)
    assert straight == glided


def test_with_reduced_motion_the_tells_come_in_words():
    done = perform(drill("honest", settings=Settings(reduced_motion=True)).run(3))
    assert "a tilt of the deck" in said(done)
    assert not any(
        getattr(beat.scene, "deck_view", None) for beat in done if isinstance(beat, Show)
    )


@pytest.mark.parametrize(("level", "shown"), [(1, True), (3, False)])
def test_the_tally_of_busts_is_withdrawn_at_higher_levels(level, shown):
    done = perform(drill("honest", level).run(1))
    assert any("Busts" in beat.text for beat in done if isinstance(beat, Panel)) == shown


def test_spotting_every_draw_or_none_fails_and_spotting_the_glides_passes():
    def run(calls):
        def answer(question):
            if question.options[0].id != "glide":
                return first_choice(question)
            return Reply("glide" if calls(len(one.answers)) else "")

        one = drill("spot")
        return perform(one.run(one.rounds), answer)

    never = run(lambda _n: False)
    truth = [answer.cheat for answer in kept(never, Answer)]
    assert [passed(done) for done in (never, run(lambda _n: True), run(truth.__getitem__))] == [
        False,
        False,
        True,
    ]


def test_the_mark_of_a_call_is_a_short_line_and_the_signs_follow_in_plain_text():
    lines = [beat for beat in perform(drill("spot").run(1)) if isinstance(beat, Say)]
    marks = [(line, after) for line, after in pairwise(lines) if line.text[:1] in ("✓", "✗")]
    assert marks
    for line, after in marks:
        assert (len(line.text) < 60, after.text[:9], after.tone) == (True, "His hands", Tone.PLAIN)


def test_walking_away_at_once_costs_and_so_does_never_leaving():
    leaving = perform(drill("walk", 3).run(3), answering("lll"))
    assert not any(answer.correct for answer in kept(leaving, Answer))
    assert not all(answer.correct for answer in kept(perform(drill("walk", 3).run(6)), Answer))
    sure = {Suspect(): 0, walk.GREEDY: 1, walk.STACKER: 0}
    assert walk.best_worth(sure) == 0 > walk.worth(sure, walk.CUT, shuffles=False)
    assert walk.worth({walk.STACKER: 1}, walk.FULL, shuffles=True) > 0


def test_shuffling_yourself_stops_the_stacker_and_the_observer_knows_it():
    one, rng = drill("walk"), np.random.default_rng(1)
    one.level = replace(one.level, cheats=(walk.STACKER,), hands=40)
    done = perform(one.ask(rng), answering(["s", *["enter"] * 40]))
    assert "stacked deal" in str(done)
    assert kept(done, Answer)[0].correct


def test_the_stackers_result_that_the_walk_is_graded_by():
    """To 3 standard errors of 6,000 hands."""
    won, bet = takings(replace(TABLE, user=None, banker="stacker"), 6000, 2)
    assert won / bet == pytest.approx(walk.RESULTS["stacker"], abs=0.035)


def test_naming_the_method_needs_its_defence_too():
    topics = ["stacker"]
    for keys, correct in (("33", True), ("31", False), ("21", False)):
        done = perform(drill("method").run(1, topics), answering(keys))
        assert kept(done, Answer)[0].correct == correct


def breaches(events):
    """The fouls that an onlooker can see, found by the rules alone."""
    clip, found = Playback(fouls.TABLE_CONFIG, events), set()
    view = clip.view
    while event := clip.peek():
        if isinstance(event, ev.BankNamed) and event.amount != view.bank:
            found.add(Foul.MISSTATED_BANK)
        if isinstance(event, ev.Paid) and event.reason is ev.PaymentReason.BET:
            found |= (
                {Foul.SHORT_PAYMENT} if event.amount != view.bets[0] * (1 + view.dark) else set()
            )
        if (
            isinstance(event, ev.DuelEnded)
            and event.outcome is Outcome.LOWER
            and view.hand(1).is_bust
        ):
            found.add(Foul.HIDDEN_BUST)
        if isinstance(event, ev.Dealt) and event.card:
            if not view.stock:
                found.add(Foul.MARKER_PASSED)
            elif event.card.rank is Rank.ACE and not view.unseen()[Rank.ACE]:
                found.add(Foul.FIFTH_ACE)
        clip.advance()
    return found


@pytest.mark.parametrize("foul", Foul)
def test_a_fouled_clip_breaks_just_that_rule_and_its_twin_breaks_none(foul):
    rng = np.random.default_rng(0)
    for _ in range(8):
        scenes = fouls.stage(foul, rng)
        assert (breaches(scenes.clean), breaches(scenes.fouled)) == (set(), {foul})
        assert scenes.clean[: scenes.start + 1] == scenes.fouled[: scenes.start + 1]


def test_the_foul_drill_adds_up_no_hand_for_the_user():
    done = perform(drill("foul", 2, "test").run(4))
    scenes = [beat.scene for beat in done if isinstance(getattr(beat, "scene", None), TableScene)]
    assert not any(scene.banker.worth for scene in scenes)
    assert ", bust" not in said(done)


def test_the_tally_drill_itemises_the_tally_and_its_last_level_wants_both():
    lines = said(perform(drill("tally", 4).run(1))).replace("−", "-")
    truth = re.search(r"landing tally is (-?\d+). The bust tally is (-?\d+)", lines)
    landing, bust = map(int, truth.groups())
    assert sum(map(int, re.findall(r"\d+ to (?:\d+|a bust): ([+-]\d)", lines))) == landing
    for numbers, correct in (([landing, bust], True), ([landing, bust + 1], False)):
        replies = iter([*(Reply(numbers=(number,)) for number in numbers), Reply("next")])
        done = perform(drill("tally", 4).run(1), lambda _q, replies=replies: next(replies))
        assert kept(done, Answer)[0].correct == correct


def test_the_replay_says_what_a_glide_would_have_given_and_what_it_cost():
    deck = stacked("10♠ 9♦ 7♣ 10♥ 6♦ 8♠", 2, 0)
    game = Game(TableConfig(seats=2, first_banker=1, banker="greedy", stacked=deck), 0)
    while not isinstance(game.advance(), ev.RoundEnded):
        pass
    (move,) = [
        frame for frame in frames(game.table_config, game.transcript().events) if frame.is_glide
    ]
    assert (str(move.scene.bottom), move.scene.held) == ("10♥", True)
    assert (
        "It would have made 20. Dealt straight from here, the player ends 40 better off"
        in move.line.text
    )


def test_every_cheat_has_a_stated_edge():
    assert set(BANKERS) - set(EDGES) == {"honest", "late"}


@pytest.mark.parametrize("name", EDGES)
def test_the_defences_said_to_stop_a_cheat_leave_him_exactly_nothing(name):
    def result(banker, defences):
        return takings(TableConfig(banker=banker, defences=frozenset(defences)), 120, 0)

    for defences in (*([one] for one in Defence), [Defence.COVER, Defence.FIXED_TOTALS]):
        is_stopped = result(name, defences) == result("honest", defences)
        assert is_stopped == (edge_under(name, defences) == 0), defences


def test_a_whole_game_offers_the_user_every_action_and_reveals_the_banker():
    rules = Rules(declare_by_hand=True, max_rounds=6, purse=5000)
    rng, offered = np.random.default_rng(0), set()

    def anything(question):
        offered.update(option.label for option in question.options)
        offered.add(question.text.partition(",")[0])
        keys = [option.key for option in question.options if option.key != "r"]
        if isinstance(question, Enter) and (not keys or rng.random() < 0.6):
            return first_choice(question)
        return by_key(question, keys[rng.integers(len(keys))])

    for seed in range(5):
        game = FreePlay(Settings(rules=rules, coach=True), seed)
        done = perform(game.script(), anything)
        assert "The bank is yours." in said(done)
        assert "The banker: " in said(done).split("You leave with")[1]
    assert {label for _key, label in MOVES.values()} <= offered
    assert {"Your bet", "A side bet on this hand", "Name the bank:"} <= offered
    assert len(MOVES) + 3 + len(GLIDE_CHOICE) == len(Move)

    (save,) = perform(game.commands()["save"]())
    assert isinstance(save, Save)
    assert read_bytes(save.text.encode(), Options()) == game.game.record()


def test_the_coach_gives_the_odds_the_best_move_and_the_tradition():
    game = FreePlay(Settings(seats=2, banker="honest", coach=True), 0)
    deck = stacked("A 9 10 Q 6", 2, 0)
    game._game = game.game = Game(TableConfig(seats=2, user=0, first_banker=1, stacked=deck), 0)
    game.view = game.game.view
    keys = iter("hs")
    done = perform(
        game.until(lambda event: isinstance(event, ev.Stood)),
        lambda question: (
            by_key(question, next(keys)) if isinstance(question, Choose) else first_choice(question)
        ),
    )
    panels = [beat.text for beat in done if isinstance(beat, Panel) and beat.text]
    assert "bet more" in panels[0]
    assert "14 of the 33 unseen" in panels[2]
    assert "Best: hit. Tradition says: stand." in panels[2]

"""The season: its grade, its corrections, and coming back to it."""

from collections import Counter
from itertools import count
from pathlib import Path

import pytest

from engine.play.season import RoundNote, Season, SeasonGrade
from engine.records.bankers import by_banker
from tests.support import seasons
from tests.support.driving import kept
from tests.support.seasons import Player, play
from trainer.activities.season_result import record_of
from trainer.progress.entries import Run
from trainer.script import beats
from trainer.script.scenes import Sheet

STAR = ("lesson:an-evening", 0)


def sheets(done):
    shown = (beat.scene for beat in done if isinstance(beat, beats.Show))
    return [scene.document for scene in shown if isinstance(scene, Sheet)]


def seed_with(is_wanted):
    cheats = ((seed, Season.begin(seed, is_test=True).cheat) for seed in count())
    return next(seed for seed, cheat in cheats if cheat and is_wanted(cheat))


@pytest.mark.parametrize("name", seasons.PLAYERS)
def test_a_keeper_earns_the_star_and_a_blind_player_does_not(name):
    """The benchmark plays 200 seeds."""
    run = kept(play(0, seasons.PLAYERS[name])[1], Run)[0]
    assert run.passed == (name in seasons.KEEPERS)


def notes(*rounds):
    """Of one banker: the tally kept, the true one, and whether he was asked."""
    made = (RoundNote(1, 1, own, True, true, true, 0, "", asked) for own, true, asked in rounds)
    return Season(0, True, None, tuple(made))


@pytest.mark.parametrize(
    ("rounds", "early", "late"),
    [
        ([(13, 13, False)], False, False),
        ([(13, 13, True)], True, False),
        ([(14, 11, True)], False, False),
        ([(11, 14, True)], False, False),
        ([(14, 14, False)], False, True),
        ([(14, 14, False), (12, 12, True)], False, False),
        ([(14, 14, False), (15, 15, False), (16, 16, True)], False, True),
        ([(9, 17, False)], False, False),
        ([(9, 18, False)], False, True),
    ],
)
def test_he_must_act_at_the_alarm_and_not_before(rounds, early, late):
    grade = notes(*rounds).grade()
    assert (bool(grade.too_early), bool(grade.too_late)) == (early, late)
    assert grade.passed == (not early and not late)


def test_the_cheat_may_be_absent_steady_or_choosy_in_either_way():
    cheats = [Season.begin(seed, is_test=True).cheat for seed in range(400)]
    kinds = Counter(cheat and (cheat.only_the_user, len(cheat.evenings)) for cheat in cheats)
    assert set(kinds) == {None, (False, 3), (True, 3), (False, 2)}
    assert min(kinds.values()) > 50


def test_a_choosy_cheat_glides_only_on_his_evenings_or_only_against_the_user():
    never_asks = Player(asks_at=999)
    season = play(seed_with(lambda cheat: len(cheat.evenings) == 2), never_asks)[0].season
    glided = {(note.seat, note.evening) for note in season.notes if note.glides}
    assert glided == {(season.cheat.seat, evening) for evening in season.cheat.evenings}
    personal = play(seed_with(lambda cheat: cheat.only_the_user), never_asks)[0].season
    everyones = sum(note.glides for note in season.notes) / 2
    assert 0 < sum(note.glides for note in personal.notes) / 3 < everyones / 2


def test_practice_corrects_a_wrong_tally_with_the_missed_draw_and_gives_no_star():
    activity, done = play(1, Player(misses=0.1), "practice")
    assert all(note.kept == note.true for note in activity.season.notes)
    pages = [page for page in sheets(done) if page[0].text.startswith("✗ Not so. From ")]
    assert len(pages) == sum(not note.is_right for note in activity.season.notes) > 3
    assert sum("▲" in str(page[-1]) for page in pages) > len(pages) / 2
    (run,) = kept(play(1, Player(), "practice")[1], Run)
    assert (run.correct, run.passed) == (run.asked, False)


def test_a_test_corrects_nothing_and_one_slip_costs_one_round():
    activity, done = play(1, Player(misses=0.03))
    assert "Not so" not in str(done)
    wrong_totals = sum(note.kept != note.true for note in activity.season.notes)
    assert 0 < sum(not note.is_right for note in activity.season.notes) < wrong_totals


def test_leaving_earns_nothing_and_the_season_goes_on_where_it_was_left(store):
    left, _done = play(1, Player(), store=store, rounds=18)
    assert (store.passed(), store.runs()) == (set(), [])
    again, _done = play(2, Player(), "saved", store)
    assert again.season.notes[:18] == left.season.notes
    assert (again.season.cheat, store.passed(), store.saved_season()) == (
        left.season.cheat,
        {STAR},
        "",
    )
    record = record_of(again.season)
    assert len(by_banker(record)) == 4
    assert sum(duel.mine for duel in record.duels()) == len(again.season.notes)


def test_a_saved_season_of_format_1_opens_and_damage_is_no_season():
    season = Season.from_text((Path(__file__).parent / "season-1.json").read_text("utf-8"))
    assert (season.cheat.seat, len(season.notes), next(season.rounds_left())) == (2, 5, (1, 2))
    assert len(list(record_of(season).duels())) == 20
    assert [Season.from_text(text) for text in ("", "[1]", "7", "[2,0,true,null,[]]")] == [None] * 4


def test_four_rounds_in_five_must_be_counted_rightly():
    assert [SeasonGrade(right, 40, [], []).passed for right in (31, 32)] == [False, True]

"""The cheats, the defences against them, and the shuffles."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from engine.game import events as ev
from engine.game.cards import Rank
from engine.game.glide import STYLES, Role, Spot
from engine.game.rules import RuleError
from engine.odds.glide_cost import mean_result
from engine.odds.position import Position
from engine.odds.shrewd import Shrewd
from engine.odds.solver import solve
from engine.odds.values import players_values
from engine.people.banker import BankerConfig
from engine.people.cheats import DEFEATED_BY
from engine.people.defences import Defence
from engine.people.player import PlayerConfig
from engine.play.game import Game
from engine.play.simulation import deal, endless
from engine.play.table_runner import TableConfig
from engine.table import shuffles
from tests.support import tables
from tests.support.scripted import Scripted
from tests.support.takings import takings


@pytest.mark.parametrize(
    ("banker", "deck", "moves", "player", "own"),
    [
        ("greedy", "7 9 6 | 10 K", "hit", "7 K", "9"),
        ("greedy", "7 9 6 | A 10", "hit", "7 10", "9"),
        ("greedy", "7 9 6 | 9 6 8", "hit, hit", "7 9 8", "9"),
        ("greedy", "7 9 6 | 10 K 8", "hit, hit", "7 K 10", "9"),
        ("greedy", "10 9 7 | 9 6 8", "hit, stand, hit", "10 9", "9 8"),
        ("greedy", "10 A 7 | 9 A 8", "hit, stand, hit", "10 9", "A 8"),
        ("careful", "10 9 7 | 10 6 8 K", "hit, stand, hit, hit", "10 10", "9 6 K"),
        ("marked", "10 9 7 | 8 9 Q", "hit, stand, hit, hit", "10 9", "9 Q 8"),
    ],
)
def test_a_glide_deals_the_card_behind_and_leaves_the_held_one(banker, deck, moves, player, own):
    game = Scripted(deck, banker=banker).play(f"bet 5, {moves}")
    assert (game.dealt(0), game.dealt(1)) == (player, own)


@pytest.mark.parametrize("cheat", [("honest", 1), ("greedy", 0.5)])
def test_the_check_figures_at_the_real_table(cheat):
    """To 3 standard errors of 6,000 hands. The benchmark measures all four."""
    (banker, rate), expected = cheat, tables.CHECK_FIGURES[cheat]
    duels = tables.record(tables.cheating(banker, rate), 6000, 1).duels()
    assert np.mean([tables.player_result(duel) for duel in duels]) == pytest.approx(
        expected, abs=0.038
    )


@pytest.mark.parametrize("cheat", tables.CHECK_FIGURES)
def test_the_check_figures_on_an_endless_shoe(cheat):
    (banker, rate), expected = cheat, tables.CHECK_FIGURES[cheat]
    quick = mean_result(STYLES.get(banker, STYLES["greedy"]), rate if banker in STYLES else 0)
    assert quick == pytest.approx(expected, abs=0.0055)


def test_a_shrewd_banker_holds_what_would_help_the_player_by_more_than_his_margin():
    def held(style, spot):
        return [points for points in (2, 3, 4, 6, 7, 8, 9, 10, 11) if style(spot, points)]

    on_15, on_8 = Spot(Role.LATER, 15), Spot(Role.LATER, 8)
    assert (held(Shrewd(0), on_15), held(Shrewd(0.5), on_15)) == ([2, 3, 4, 6], [4, 6])
    assert held(Shrewd(0.05), on_8) == [2, 3, 10, 11]
    assert held(Shrewd(0, blind=True), on_15) == held(Shrewd(0, blind=True), on_8)
    # On 14 against 20, only a six or a seven wins for him.
    assert held(Shrewd(0), Spot(Role.OWN, 14, 20)) == [2, 3, 4, 8, 9, 10, 11]
    assert held(Shrewd(0), Spot(Role.OWN, 14, 16)) == [2, 8, 9, 10, 11]


def test_the_values_by_total_are_the_solvers():
    for hand in ((Rank.TEN,), (Rank.NINE, Rank.SIX), (Rank.TEN, Rank.NINE)):
        exact = solve(Position().holding(*hand)).openly.value
        assert players_values()[sum(rank.points for rank in hand)] == pytest.approx(exact, abs=0.04)


@cache
def _log(hands=150, **table_config):
    return list(deal(TableConfig(**table_config), hands, 1))


@pytest.mark.parametrize("banker", DEFEATED_BY)
def test_a_defence_stops_just_the_cheats_that_it_is_said_to(banker):
    also = {Defence.FIXED_TOTALS} if banker == "marked" else set()
    for defence in Defence:
        those = frozenset({defence, *also})
        is_stopped = _log(banker=banker, defences=those) == _log(defences=those)
        assert is_stopped == (defence in DEFEATED_BY[banker]), defence


@pytest.mark.parametrize("banker", ["greedy", "peek", "seconds", "stacker", "short-deck"])
def test_a_cheat_is_honest_before_his_first_hand(banker):
    late = BankerConfig(from_hand=40)
    assert _log(36, banker=banker, banker_config=late) == _log(36)
    assert _log(banker=banker, banker_config=late) != _log()


def test_the_big_bets_cheat_leaves_the_least_bet_alone():
    game, glided = Game(endless(TableConfig(banker="big-bets")), 1, laid_open=True), []
    while game.view.duels < 200:
        if isinstance(game.advance(), ev.Glided):
            glided.append(game.view.bets[game.view.player])
    assert len(glided) > 20
    assert min(glided) > 5


def test_expert_players_do_better_than_plain_ones():
    """Both see the same seeds. The gap is about 0.15 of a bet, and its error 0.06."""
    plain = TableConfig(player_config=PlayerConfig(plain=True))
    results = [
        takings(table, 600, 1)
        for table in (plain, replace(plain, player_config=PlayerConfig(expert=True)))
    ]
    (plain_won, plain_bet), (won, bet) = results
    assert won / bet > plain_won / plain_bet


def _rising(order):
    return 1 + int((np.diff(np.argsort(order)) < 0).sum())


@pytest.mark.parametrize("riffles", [1, 2, 3])
def test_k_riffles_leave_at_most_two_to_the_k_rising_sequences(riffles):
    shuffle, rng = shuffles.named(f"riffle:{riffles}"), np.random.default_rng(0)
    assert max(_rising(shuffle(36, rng)) for _ in range(100)) == 2**riffles


def test_an_overhand_pass_keeps_most_neighbours():
    rng = np.random.default_rng(0)
    kept = np.mean([np.diff(shuffles.named("overhand:1")(36, rng)) == 1 for _ in range(300)])
    assert kept == pytest.approx(1 - 1 / shuffles.OVERHAND_PACKET, abs=0.02)


def test_an_unknown_shuffle_is_refused():
    with pytest.raises(RuleError):
        BankerConfig(shuffle="riffle:0")

"""Every rule of docs/rules.md, by its number."""

from collections import Counter

import pytest

from engine.game import events as ev
from engine.game.actions import Action, IllegalActionError, Move
from engine.game.cards import BY_POINTS, Rank, new_deck
from engine.game.rules import RuleError, Rules
from engine.people.banker import BankerConfig
from engine.play.game import Game
from engine.play.table_runner import TableConfig
from tests.support.scripted import Scripted

# A duel in which each side draws one card.
ONE_EACH = "bet 5, hit, stand, hit, stand"


def played(table_config, seed):
    game = Game(table_config, seed)
    while game.advance():
        pass
    return game.transcript().events


def ranks(view):
    return sorted(card.rank.label for card in view.seen)


def test_rule_1_there_are_36_cards_and_an_ace_is_always_11():
    assert len(set(new_deck())) == 36
    assert [rank.points for rank in BY_POINTS] == [2, 3, 4, 6, 7, 8, 9, 10, 11]


def test_rule_2_two_to_six_people_and_the_first_banker_by_lot():
    for seats in (1, 7):
        with pytest.raises(RuleError):
            TableConfig(seats=seats)
    firsts = Counter(Game(TableConfig(seats=3), seed).advance().banker for seed in range(150))
    assert all(30 <= firsts[seat] <= 70 for seat in range(3))


def test_rule_3_a_higher_total_wins():
    assert Scripted("10 9 6 9 9").play(ONE_EACH).outcomes() == ["HIGHER"]
    assert Scripted("10 9 6 7 9").play(ONE_EACH).outcomes() == ["LOWER"]


def test_rule_4_the_stake_comes_from_the_bankers_purse():
    view = Scripted("").view()
    assert (view.bank, view.purses) == (100, [1000, 900])


def test_rule_4_no_payment_passes_an_empty_purse_and_the_broke_leave():
    game = Scripted("10 9 6 8 8 8", purse=100, declare_by_hand=True)
    game.play("bet 80, hit, hit, stand, hit, stand")
    assert game.view().purses[0] == 0
    assert game.all(ev.Left) == [ev.Left(0)]


def test_rule_5_first_cards_come_face_down_from_the_top_and_from_his_left():
    game = Scripted("7 8 9", seats=3)
    deals, (order,) = game.all(ev.Dealt), game.all(ev.Ordered)
    assert [(deal.seat, deal.face_up) for deal in deals] == [(0, False), (1, False), (2, False)]
    assert [deal.card for deal in deals] == list(order.cards[:-4:-1])


def test_rule_6_the_bottom_card_becomes_the_marker():
    game = Scripted("7 8 9")
    assert game.view().marker == game.all(ev.Ordered)[0].cards[0]


def test_rule_7_all_further_cards_come_from_the_bottom_next_round_too():
    game = Scripted("10 9 6 7 9").play(ONE_EACH).go_on()
    assert [deal.card for deal in game.all(ev.Dealt)[2:]] == list(
        game.all(ev.Ordered)[0].cards[1:5]
    )


@pytest.mark.parametrize(
    ("discard", "seen"),
    [("closed", ["6"]), ("top", ["6", "8", "9"]), ("open", ["10", "6", "7", "8", "9"])],
)
def test_rule_8_how_much_of_the_discard_shows(discard, seen):
    assert ranks(Scripted("10 9 6 7 8", discard=discard).play("bet 5, hit, hit").view()) == seen


def test_rule_9_a_player_looks_only_in_his_turn_and_bets_up_to_the_bank():
    game = Scripted("7 8 9 6", seats=3).go_on()
    assert (ranks(game.view(0)), ranks(game.view(1))) == (["6", "7"], ["6"])
    assert game.turn.offers[Move.BET] == range(5, 101)


def test_rule_9_the_last_of_the_bank_may_be_less_than_the_least_bet():
    game = Scripted("A 9 6 10").play("bet 97, hit").go_on()
    assert (game.net(), game.turn.offers[Move.BET]) == (97, range(3, 4))


def test_rule_10_draws_are_face_down_and_one_card_may_stand():
    game = Scripted("7 9 6 K").play("bet 5, hit")
    assert (ranks(game.view()), ranks(game.view(0))) == (["6"], ["6", "7", "K"])
    assert Scripted("10 9 6").play("bet 5, stand, stand").outcomes() == ["HIGHER"]


def test_rule_11_a_bust_pays_into_the_bank():
    game = Scripted("10 9 6 7 8").play("bet 20, hit, hit")
    assert (game.outcomes(), game.net(), game.view().bank) == (["BUST"], -20, 120)


def test_rule_12_twenty_one_wins_at_once_unless_the_option_is_off():
    assert Scripted("10 A 6 A").play("bet 5, hit").outcomes() == ["TWENTY_ONE"]
    game = Scripted("10 A 6 A 10", twenty_one_wins_at_once=False)
    assert game.play("bet 5, hit, hit").outcomes() == ["TIE"]


def test_rule_13_two_aces_are_shown_and_win():
    game = Scripted("A 9 6 A", discard="closed").play("bet 5, hit")
    assert (game.outcomes(), ranks(game.view())) == (["GOLDEN"], ["6", "A", "A"])


def test_rule_14_exactly_five_pictures_win():
    assert Scripted("J 9 6 Q K J Q").play("bet 5, hit, hit, hit, hit").outcomes() == [
        "FIVE_PICTURES"
    ]
    assert not Scripted("6 9 7 J Q J Q J").play("bet 5, hit, hit, hit, hit, hit").outcomes()


def test_rule_15_the_banker_draws_face_up_as_long_as_he_likes():
    game = Scripted("10 9 6 10 9 8", discard="closed").play("bet 5, hit, stand, hit, hit")
    assert game.outcomes() == ["BANKER_BUST"]
    assert ranks(game.view()) == ["10", "10", "6", "8", "9", "9"]


@pytest.mark.parametrize(("deck", "draws"), [("10 A 6 10 A", 1), ("10 J 6 10 J Q Q K", 4)])
def test_rule_15_his_two_aces_and_five_pictures_count_21(deck, draws):
    assert Scripted(deck).play("bet 5, hit, stand" + ", hit" * draws).outcomes() == ["LOWER"]


def test_rule_16_a_tie_is_the_bankers_or_a_push():
    assert Scripted("10 9 6 8 9").play(ONE_EACH).net() == -5
    assert Scripted("10 9 6 8 9", tie="push").play(ONE_EACH).net() == 0


def test_rule_16_three_sevens_win_a_tie():
    game = Scripted("7 10 6 7 7 A", twenty_one_wins_at_once=False).play("bet 5, hit, hit, hit")
    assert (game.outcomes(), game.net()) == (["THREE_SEVENS"], 5)


def test_rule_17_the_banker_keeps_his_card_after_a_bust_and_else_takes_a_new_one():
    assert Scripted("10 7 9 6 7 8", seats=3).play("bet 5, hit, hit").go_on().dealt(2) == "9"
    assert Scripted("10 7 9 6 7 8 K", seats=3).play(ONE_EACH).go_on().dealt(2) == "9 8 K"


def test_rule_17_a_kept_card_is_discarded_at_the_end_of_the_round():
    game = Scripted("10 9 6 7 8").play("bet 5, hit, hit")
    assert [event.seat for event in game.all(ev.Discarded)] == [0, 1]


def test_rule_18_cards_on_the_table_stay_out_of_a_shuffle_and_he_cuts_again():
    game = Scripted("10 7 9 6 7 8", seats=3).play("bet 5, hit, hit, shuffle, keep")
    assert [event.size for event in game.all(ev.Shuffled)] == [36, 34]
    assert len(game.all(ev.DeckCut)) == 2
    assert {deal.card for deal in game.all(ev.Dealt)[1:3]}.isdisjoint(game.all(ev.Ordered)[1].cards)


def _dealt_down_to(stock, banker="honest"):
    game = Scripted("", banker=banker, stake=500)
    while game.view().stock > stock + 1:
        game.play("bet 5, stand, stand")
        if Move.DEAL_ON in game.turn.offers:
            game.play("deal-on")
    return game


def test_rule_19_the_marker_loses_the_duel_and_costs_a_fine_and_a_shuffle():
    game = _dealt_down_to(1)
    before = game.net()
    game.play("bet 5, stand, hit, hit")
    assert (game.outcomes()[-1], game.net() - before) == ("MARKER", 15)
    assert len(game.all(ev.Shuffled)) == 2


def test_rule_19_too_few_cards_for_a_deal_are_shuffled_without_penalty():
    game = _dealt_down_to(1).play("bet 5, stand, stand")
    assert len(game.all(ev.Shuffled)) == 2
    assert "MARKER" not in game.outcomes()


def test_rule_19_a_glide_never_takes_the_marker():
    for seed in range(10):
        marker = None
        for event in played(
            TableConfig(banker="greedy", banker_config=BankerConfig(reserve=0)), seed
        ):
            marker = event.marker if isinstance(event, ev.DeckCut) else marker
            marker = None if isinstance(event, ev.Shuffled) else marker
            assert not (isinstance(event, ev.Dealt) and event.card == marker)


def test_rule_20_a_shuffle_after_every_duel_and_no_cut():
    game = Scripted("10 9 7 9", shuffle_every_duel=True).play(ONE_EACH)
    assert (len(game.all(ev.Shuffled)), game.all(ev.DeckCut)) == (2, [])


def test_rule_21_a_waiting_player_may_swap_only_when_a_shuffle_is_coming():
    game = Scripted("10 7 9 6 7 8", seats=3).play("bet 5, hit, hit")
    assert not [look for look in game.all(ev.Looked) if look.by == 1]
    game.play("shuffle, swap")
    assert game.all(ev.Shuffled)[1].size == 35
    assert len(game.dealt(1).split()) == 2


@pytest.mark.parametrize(("bet", "knocks"), [(99, 0), (100, 1)])
def test_rule_22_with_two_people_he_knocks_at_twice_the_stake(bet, knocks):
    assert len(Scripted("10 9 6 7 8").play(f"bet {bet}, hit, hit").all(ev.Knocked)) == knocks


@pytest.mark.parametrize(("bet", "knocks"), [(99, 0), (100, 1)])
def test_rule_22_with_more_he_knocks_at_three_times_when_the_round_ends(bet, knocks):
    game = Scripted("10 10 9 6 7 8 7 8", seats=3).play(
        f"bet 100, hit, hit, bet {bet}, pass, hit, hit"
    )
    assert len(game.all(ev.Knocked)) == knocks


def test_rule_23_the_last_round_has_his_card_up_and_then_he_takes_the_bank():
    game = Scripted("10 9 6 7 8 | 10 K 7 8").play("bet 100, hit, hit").go_on()
    assert game.view().hands[1][0].rank is Rank.KING
    game.play("bet 5, hit, hit")
    assert (game.net(1), game.view().banker) == (105, 0)


def test_rule_24_an_empty_bank_passes_at_once_and_waiting_cards_are_thrown_in():
    game = Scripted("10 7 9 6 A", seats=3).play("bet 100, hit")
    assert [event.seat for event in game.all(ev.Discarded)] == [0, 1, 2]
    assert [event.banker for event in game.all(ev.BankOpened)] == [2, 0]


def test_rule_24_he_must_knock_after_max_rounds_and_everyone_banks_once():
    events = played(TableConfig(rules=Rules(max_rounds=2, stake=500, purse=5000)), 1)
    assert [e.number for e in events if isinstance(e, ev.RoundBegan)] == [1, 2, 3] * 4
    assert sorted(e.banker for e in events if isinstance(e, ev.BankOpened)) == [0, 1, 2, 3]
    assert events[-1] == ev.GameEnded()


def test_rule_25_side_bets_see_the_last_card_fit_the_bank_and_share_its_fate():
    game = Scripted("10 A 9 6 7 8 10", seats=3).play("bet 5, hit, hit, bet 60")
    assert game.view(0).hands[1][0].rank is Rank.ACE
    assert game.turn.offers[Move.SIDE_BET] == range(5, 46)
    game.play("side-bet 40, hit")
    assert (game.net(0), game.net(1)) == (35, 60)


@pytest.mark.parametrize(
    ("deck", "draws", "net"),
    [
        ("6 10 7 9 8", "hit, stand", 20),
        ("6 10 7 6 7", "hit, stand", -20),
        ("6 10 7 10 A", "hit", -20),
        ("6 10 7 A 8", "hit, stand", -20),
        ("6 10 7 A 6 9", "hit, hit", 20),
    ],
)
def test_rule_26_the_dark_six_counts_11_and_is_won_or_lost_double(deck, draws, net):
    game = Scripted(deck, declare_by_hand=True).play("dark 10")
    assert game.view(0).hands[0][1] is None
    assert game.play(draws).net() == net


def test_rule_26_it_needs_a_six_and_a_bank_to_cover_it_and_takes_no_side_bets():
    assert Move.DARK not in Scripted("7 9 6").go_on().turn.offers
    game = Scripted("10 6 9 6 7 8", seats=3).play("bet 5, hit, hit").go_on()
    assert game.turn.offers[Move.DARK] == range(5, 53)
    assert game.play("dark 5").turn.seat == 2


def test_rule_27_a_hidden_bust_pays_double_even_if_the_banker_busts():
    game = Scripted("10 9 7 6 8 6 10", declare_by_hand=True)
    assert game.play("bet 10, hit, hit, stand, hit, hit").net() == -20
    assert (
        Scripted("10 9 7 6 8", declare_by_hand=True).play("bet 10, hit, hit, declare").net() == -10
    )


def test_rule_28_an_undeclared_21_is_fined_and_settled_by_totals():
    game = Scripted("10 9 7 A 8", declare_by_hand=True).play("bet 10, hit, stand, hit, stand")
    assert (game.outcomes(), game.net(), game.view().bank) == (["HIGHER"], 0, 90)


@pytest.mark.parametrize(("named", "net"), [(100, -10), (90, 10)])
def test_rule_29_whoever_is_wrong_about_the_bank_pays_the_fine(named, net):
    game = Scripted("").play(f"name-bank {named}, challenge")
    assert (game.net(), game.net(1), game.view().bank) == (net, -100 - net, 100)


@pytest.mark.parametrize(
    ("seat", "action"),
    [
        (1, Action(Move.BET, 5)),
        (0, Action(Move.HIT)),
        (0, Action(Move.BET, 4)),
        (0, Action(Move.BET, 101)),
        (0, Action(Move.BET, 5.0)),
        (0, Action(Move.DARK, 5)),
    ],
)
def test_an_illegal_action_is_refused_and_changes_nothing(seat, action):
    game = Scripted("7 9 6").go_on()
    before = game.events, game.turn
    with pytest.raises(IllegalActionError):
        game.table.act(seat, action)
    assert (game.events, game.turn) == before

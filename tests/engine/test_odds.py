"""The solver, against the published table, a plain recursion, and the real table."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.game import events as ev
from engine.game.actions import Action, Move
from engine.game.cards import BY_POINTS, Card, Rank, new_deck
from engine.game.hand import Hand, showdown
from engine.game.rules import Rules
from engine.odds.advice import swap_values, tradition
from engine.odds.counting import effects_of_removal, plain_count
from engine.odds.position import Position, counts_of, without
from engine.odds.solver import first_cards, mean_value, solve
from engine.odds.strategy import strategy
from engine.people.banker import BankerConfig
from engine.people.expert import best_action
from engine.play.game import Game
from engine.play.simulation import endless
from engine.play.table_runner import TableConfig
from tests.support.references import closest_count

FULL = Position()


def test_the_value_of_each_first_card_to_four_places():
    table = [-0.1420, -0.1683, -0.1935, -0.2465, -0.2183, -0.1657, -0.1045, 0.0125, 0.1292]
    assert list(first_cards(FULL).values()) == pytest.approx(table, abs=5e-5)
    assert mean_value(FULL) == pytest.approx(-0.12189, abs=5e-6)


def test_the_effects_of_removal_and_the_counts_that_follow():
    table = [0.20, 0.47, 0.75, 0.58, 0.10, -0.23, -0.28, -0.54, -0.69]
    assert [100 * e for e in effects_of_removal().values()] == pytest.approx(table, abs=0.005)
    assert list(plain_count().tags.values()) == [1, 1, 1, 1, 0, -1, -1, -1, -1]
    systems = plain_count(), closest_count(1), closest_count(2)
    assert all(sum(system.tags.values()) == 0 for system in systems)
    assert 0.9 < systems[0].correlation < systems[1].correlation < systems[2].correlation


def test_ace_and_queen_is_a_draw_against_tradition():
    odds = solve(FULL.holding(Rank.ACE, Rank.QUEEN))
    assert odds.hit - odds.stand == pytest.approx(0.036, abs=5e-4)
    assert (odds.best, tradition((Rank.ACE, Rank.QUEEN))) == ("hit", "stand")


def test_what_the_lessons_say_of_the_dark_six_and_of_swaps():
    six = solve(FULL.holding(Rank.SIX))
    assert (round(100 * six.hit), round(100 * six.dark)) == (-25, -7)
    gains = {rank: np.subtract(*swap_values(FULL.holding(rank))) for rank in BY_POINTS}
    assert {rank for rank, gain in gains.items() if gain > 0.01} == {Rank.SIX, Rank.TEN, Rank.ACE}
    assert abs(gains[Rank.NINE]) < 0.01


def test_the_chart_with_its_exceptions_plays_every_heavy_hand_rightly():
    chart = strategy(FULL)
    assert all(
        (gain > 0) == (total < 14) for (total, _), gain in chart.heavy.items() if total != 14
    )
    assert (Rank.TEN, Rank.KING) in [choice.hand for choice in chart.exceptions]


def by_recursion(position):
    """Stand, hit and dark, card by card, through the table's own `Hand` and `showdown`."""
    rules = position.rules
    fine = rules.fine / rules.min_bet

    def mean(unseen, value):
        ranks = [(rank, n) for rank, n in zip(BY_POINTS, unseen, strict=True) if n]
        return sum(n * value(Card(rank), without(unseen, [rank])) for rank, n in ranks) / sum(
            unseen
        )

    def plus(hand, card):
        return Hand((*hand.cards, card), hand.dark)

    def banker(player, hand, unseen, stock):
        stake = 2 if player.dark else 1
        if not hand.cards:
            return mean(unseen, lambda card, rest: banker(player, plus(hand, card), rest, stock))
        if hand.score >= position.banker_stands:
            return stake * showdown(player, hand, rules.tie).sign
        if not stock:
            return stake + fine
        return mean(unseen, lambda card, rest: banker(player, plus(hand, card), rest, stock - 1))

    def stand(hand, unseen, stock):
        return banker(hand, Hand((Card(position.up),) if position.up else ()), unseen, stock)

    def hit(hand, unseen, stock):
        if not stock:
            return 1 + fine
        return mean(unseen, lambda card, rest: best(plus(hand, card), rest, stock - 1))

    @cache
    def best(hand, unseen, stock):
        if hand.is_bust:
            return -1
        if hand.score == 21:
            is_won = rules.twenty_one_wins_at_once or hand.total != 21
            return 1 if is_won else stand(hand, unseen, stock)
        return max(stand(hand, unseen, stock), hit(hand, unseen, stock))

    now = position.cards, position.unseen, position.drawable
    dark = None
    if position.hand == (Rank.SIX,):
        six = Hand(position.cards.cards, dark=True)
        dark = 2 + fine
        if now[2]:
            dark = mean(now[1], lambda card, rest: stand(plus(six, card), rest, now[2] - 1))
    return stand(*now), hit(*now), dark


@settings(max_examples=120)
@given(
    st.permutations(new_deck()),
    st.integers(1, 2),
    st.integers(2, 9),
    st.booleans(),
    st.none() | st.integers(0, 2),
    st.sampled_from([12, 17, 21]),
    st.builds(
        Rules, tie=st.sampled_from(["banker", "push"]), twenty_one_wins_at_once=st.booleans()
    ),
)
def test_the_solver_agrees_with_a_plain_recursion(deck, held, left, is_up, stock, stands, rules):
    ranks = [card.rank for card in deck]
    position = Position(
        hand=tuple(ranks[:held]),
        unseen=counts_of(ranks[-left:]),
        up=ranks[held] if is_up else None,
        stock=stock,
        banker_stands=stands,
        rules=rules,
    )
    if position.cards.score < 21:
        odds = solve(position)
        assert (odds.stand, odds.hit, odds.dark) == pytest.approx(by_recursion(position), abs=1e-9)
        if position.drawable:
            assert odds.bust == pytest.approx(position.cards.busting(position.unseen) / left)


def test_the_solver_foretells_the_real_table_with_its_marker_knock_and_dark_six():
    """The mean error must be within 3 standard errors of 0, which is about 0.09 over 1,500 duels.

    The duels near the marker are also checked apart, since an error there is lost among the rest.
    """
    table_config = TableConfig(
        seats=2, user=0, banker_config=BankerConfig(reserve=0), rules=Rules(max_rounds=9, stake=500)
    )
    game, errors, markers = Game(endless(table_config), 1), [], 0
    view, purse, promised, stock, stocks = game.view, 0, 0.0, 0, []
    while len(errors) < 1500:
        event = game.advance()
        if isinstance(event, ev.Paid) and event.reason is ev.PaymentReason.MARKER_FINE:
            markers += 1
        elif isinstance(event, ev.RoundEnded):
            errors.append((view.purses[0] - purse) / 5 - promised)
            stocks.append(stock)
        elif event is None and Move.BET in game.turn.offers:
            odds, purse = solve(Position.at(view, 0)), view.purses[0]
            promised, stock = odds.value, view.stock
            game.act(Action(Move.DARK if odds.best == "dark" else Move.BET, 5))
        elif event is None and Move.SWAP in game.turn.offers:
            # A swap comes before the promise, and is slow to solve.
            game.act(game.usual_action(game.turn))
        elif event is None:
            game.act(best_action(view, game.turn))
    assert markers > 37
    near_the_marker = np.array(errors)[np.array(stocks) <= 3]
    for part in (errors, near_the_marker):
        assert abs(np.mean(part)) < 3 * np.std(part) / len(part) ** 0.5

"""The review: a result split into the game, the two sides' decisions, and the cards."""

from dataclasses import replace

import numpy as np
import pytest

from engine.game.cards import BY_POINTS, Rank
from engine.game.hand import Hand, showdown
from engine.game.rules import Rules
from engine.odds.position import FULL_DECK, Position, without
from engine.odds.review import PlayedHand, review_hand
from engine.odds.solver import solve
from engine.people.banker import BankerConfig
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from engine.records.errors import RecordError
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.record import Record
from engine.records.review import PARTS, review_record
from tests.support import tables


def reviewed(text, **rules):
    return review_record(read_bytes(f"shuffle\n{text}".encode(), Options()), Rules(**rules))


def result_by_the_rules(duel, rules):
    player, factor = Hand(duel.player, duel.dark), 2 if duel.dark else 1
    if duel.marker:
        return factor
    if not duel.banker:
        return -1 if player.is_bust else 1
    if duel.hidden_bust:
        return -2
    return factor * showdown(player, Hand(duel.banker), rules.tie).sign


@pytest.mark.parametrize(
    "table",
    [
        TableConfig(banker="peek"),
        TableConfig(banker_config=BankerConfig(reserve=0, stands=15)),
        TableConfig(rules=Rules(tie="push", twenty_one_wins_at_once=False, max_rounds=2)),
    ],
    ids=["peek", "the marker", "other rules"],
)
def test_the_parts_of_every_hand_add_up_to_its_result(table):
    review = review_record(Record(tuple(deal(table, 300, 1))), table.rules)
    assert len(review.hands) > 290
    for hand in review.hands:
        result = hand.bet * result_by_the_rules(hand.duel, table.rules)
        assert sum(map(hand.part, PARTS)) == pytest.approx(result, abs=1e-9), hand.duel
        assert hand.result == result


def every_ending(hand, unseen, stands, chance=1.0):
    """Each way in which a hand can be drawn up to `stands`, with the cards left and its chance."""
    if hand and Position(hand=hand).cards.score >= stands:
        yield hand, unseen, chance
        return
    for rank, count in zip(BY_POINTS, unseen, strict=True):
        if count:
            left = without(unseen, [rank])
            yield from every_ending((*hand, rank), left, stands, chance * count / sum(unseen))


@pytest.mark.parametrize("banker_stands", [15, 17, 19])
def test_over_every_fair_deal_the_cards_average_exactly_0(banker_stands):
    start = Position(hand=(Rank.NINE,), unseen=(1, 0, 1, 2, 1, 2, 1, 2, 1), rules=Rules(fine=0))
    means = np.zeros(3)
    for player, left, chance in every_ending(start.hand, start.unseen, 16):
        is_over = Position(hand=player).cards.score >= 21
        endings = [((), left, chance)] if is_over else every_ending((), left, banker_stands, chance)
        for banker, _left, both in endings:
            review = review_hand(start, PlayedHand(player, banker), may_go_dark=False)
            means += both * np.array(
                [review.cards, review.cards**2 - review.variance, review.banker]
            )
    assert means[:2] == pytest.approx([0, 0], abs=1e-12)
    assert (abs(means[2]) < 1e-12) == (banker_stands == 17)


@pytest.mark.parametrize(("banker", "mean"), [("honest", 0), ("greedy", -0.28)])
def test_what_the_cards_average_at_the_check_table(banker, mean):
    """To 3 standard errors of 3,000 hands, which is 0.054."""
    review = review_record(tables.record(tables.cheating(banker), 3000, 1), Rules())
    assert np.mean([hand.review.cards for hand in review.hands]) == pytest.approx(mean, abs=0.054)
    assert (review.chance_of_such_cards < 0.001) == (banker == "greedy")


def test_one_hand_by_the_solvers_values():
    review = reviewed("A A |\n10 8 J | 9 7  bet=50 me")
    unseen = without(FULL_DECK, [Rank.ACE, Rank.ACE])
    first = Position(unseen=unseen).holding(Rank.TEN)
    on_18 = solve(first.holding(Rank.EIGHT))
    (mistake,) = review.mistakes(0.01)
    assert (len(review.hands), review.result) == (1, 50)
    assert review.total("game") == pytest.approx(50 * solve(first).value)
    assert review.total("decisions") == pytest.approx(50 * (on_18.hit - on_18.stand))
    assert (mistake.hand.number, mistake.decision.taken, mistake.decision.best) == (
        2,
        "hit",
        "stand",
    )
    assert review.total("banker") > 0


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("10 6 9 | 9 9  hidden", -2),
        ("6 9 | 9 9  dark bet=2.5", 5),
        ("10 8 |  marker", 1),
        ("7 7 7 | 10 A", 1),
    ],
)
def test_special_results(line, result):
    assert reviewed(line).result == result


def test_with_no_mark_all_hands_seen_in_order_are_taken_and_the_rest_are_counted():
    review = reviewed(
        "7 K 9 | 10 8\n{6 8 K} | 9 9\n? ? ? |\n| Q 7 8\nshuffle\n10 8 | 9 ?\nA K 9 5 | 10 8"
    )
    assert (len(review.hands), review.left_out, review.result) == (1, 4, 1)


def test_a_missed_shuffle_loses_no_hand():
    review = reviewed("A A |\nA A |\n10 8 | 9 9\n10 A |\n10 9 | K 6 7\n")
    assert (review.result, review.left_out) == (3, 0)


def test_a_deck_log_or_a_shoe_is_refused():
    record = read_bytes(b"7 K 9 | 10 8", Options())
    for other in (replace(record, decks=2), read_bytes(b"7s 8s 9s 10s Js Qs", Options())):
        with pytest.raises(RecordError):
            review_record(other, Rules())

"""The three variants, from the table to the verdict."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, permutations

import numpy as np
import pytest

from engine.detect.analysis import judge
from engine.detect.evidence import log_sum
from engine.detect.hands.batch import BANKERS_FIRST, OWN
from engine.detect.hands.evidence import HandEvidence
from engine.detect.hands.writing.strategies import final_scores
from engine.game import events as ev
from engine.game.actions import Move
from engine.game.cards import BY_POINTS, Card, Rank, new_deck
from engine.game.glide import Role, Spot, careful, greedy
from engine.game.hand import Hand, Softness, showdown
from engine.game.rules import BASE_GAME, RuleError, Rules, Variants
from engine.odds.hands import BUST
from engine.odds.open_card import first_card_values
from engine.odds.position import Position, counts_of
from engine.odds.solver import mean_value, solve
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from engine.records.importing.notation.notation import read_cards
from engine.records.legality import Fault, Play, fault_in, illegal_hands
from engine.records.log.grammar import RUSSIAN
from engine.records.log.reader import read_log
from engine.records.log.rules_line import read_rules_line
from engine.records.log.writer import write_lines, write_record
from engine.records.notes import Remark
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.record import Duel, Held, NewBanker, Record, Round, Shuffle
from engine.records.review import review_record
from tests.support import tables
from tests.support.scripted import Scripted
from tests.support.variants import EACH, SOFT_ACE, mean_result, under
from tests.support.watching import as_own_hands, batch_of, hands_to_alarm, likelihood_ratios

ALL_THREE = EACH["all three"]
each_variant = pytest.mark.parametrize("variants", EACH.values(), ids=EACH)


def read(text, **options):
    return read_bytes(text.encode(), Options(**options))


@pytest.mark.parametrize(
    ("cards", "total", "softness"),
    [("A 6", 17, "SOFT"), ("A 6 7 K", 18, "HARD"), ("A 6 A", 18, "SOFT"), ("10 9 A", 20, "HARD")],
)
def test_an_ace_counts_11_unless_that_would_bust_the_hand(cards, total, softness):
    hand = Hand(read_cards(cards), variants=SOFT_ACE)
    assert (hand.total, hand.softness.name) == (total, softness)


def test_the_table_plays_on_after_an_ace_has_become_1():
    game = Scripted("A 10 | 9 | 6 7 K 7", ace="one-or-eleven")
    game.play("bet 10, hit, hit, hit, stand, hit, stand")
    assert (game.dealt(0)[:7], game.outcomes()) == ("A 6 7 K", ["HIGHER"])
    assert Scripted("A 10 | 9 | 6 7").play("bet 10, hit, hit").outcomes() == ["BUST"]


def test_two_aces_still_win_and_a_dark_six_and_ace_is_12():
    golden = Scripted("A 10 | 9 | A", ace="one-or-eleven").play("bet 10, hit")
    assert golden.outcomes() == ["GOLDEN"]
    assert Hand(read_cards("6 A"), dark=True, variants=SOFT_ACE).score == 12
    with pytest.raises(RuleError):
        Rules(ace="one")


@pytest.mark.parametrize("five_cards", [False, True])
def test_a_hand_of_five_cards_must_stand_and_so_must_the_bankers(five_cards):
    game = Scripted("6 6 | 9 | J J Q Q J J Q K", five_cards=five_cards)
    game.play("bet 10" + ", hit" * 4)
    assert (game.turn.seat == 0) != five_cards
    if five_cards:
        assert game.play("hit, hit, hit, hit").outcomes() == ["LOWER"]


@pytest.mark.parametrize("open_card", [False, True])
def test_the_bankers_open_card_shows_before_the_bet(open_card):
    game = Scripted("7 10 | 9", open_card=open_card).go_on()
    assert Move.BET in game.turn.offers
    assert Position.at(game.view(0), 0).up == (Rank.TEN if open_card else None)
    assert [e.face_up for e in game.all(ev.Dealt)] == [False, open_card]


def test_a_cheat_goes_by_the_total_that_the_card_would_make():
    hard, soft = (Spot(Role.OWN, 15, softness=s) for s in (Softness.HARD, Softness.SOFT))
    assert [careful(hard, 10), careful(hard, 11), careful(soft, 10)] == [True, False, False]
    assert [greedy(soft, 10), greedy(soft, 6), greedy(hard, 11)] == [True, False, True]


def plain_values(position):
    """Standing and drawing, by a recursion that shares nothing with the solver's tables."""

    def with_card(hand, card):
        """In order of points, so that the same cards are worked out once."""
        return replace(hand, cards=tuple(sorted((*hand.cards, card), key=lambda c: c.rank.points)))

    def over_the_cards(left, value_after):
        rests = ((rank, left[:at] + left[at + 1 :]) for at, rank in enumerate(left))
        return sum(value_after(Card(rank), rest) for rank, rest in rests) / len(left)

    @cache
    def standing(player, banker, left):
        if not banker.cards or (banker.may_draw and banker.score < 17):
            return over_the_cards(
                left, lambda card, rest: standing(player, with_card(banker, card), rest)
            )
        return showdown(player, banker, "banker").sign

    def drawing(player, left):
        return over_the_cards(left, lambda card, rest: best(with_card(player, card), rest))

    @cache
    def best(player, left):
        if player.score >= 21:
            return 1 if player.score == 21 else -1
        stand = standing(player, nobody, left)
        return max(stand, drawing(player, left)) if player.may_draw else stand

    nobody = Hand((Card(position.up),) if position.up else (), variants=position.rules.variants)
    left = tuple(r for r, n in zip(BY_POINTS, position.unseen, strict=True) for _ in range(n))
    dark = replace(position.cards, dark=True)
    return {
        "stand": standing(position.cards, nobody, left),
        "hit": drawing(position.cards, left),
        "dark": 2 * over_the_cards(left, lambda c, rest: standing(dark.with_card(c), nobody, rest)),
    }


@each_variant
@pytest.mark.parametrize("hand", ["6", "A Q", "J J K 6"])
def test_the_solver_agrees_with_a_plain_recursion(variants, hand):
    """J J Q Q 6 makes 16, so the limit of five cards also stops the banker."""
    unseen = counts_of(card.rank for card in read_cards("J J Q Q K 6 10 10 A A"))
    position = Position(
        hand=tuple(card.rank for card in read_cards(hand)),
        unseen=unseen,
        up=Rank.KING if variants.open_card else None,
        rules=Rules().with_variants(variants),
    )
    found, plain = solve(position).choices, plain_values(position)
    assert found == pytest.approx({choice: plain[choice] for choice in found})


def test_the_solver_agrees_with_the_table():
    """To three standard errors. The benchmark does this more closely, for each variant."""
    _values, exact = first_card_values(Position(rules=Rules().with_variants(ALL_THREE)))
    assert mean_result(ALL_THREE, 4000, 0) == pytest.approx(exact, abs=3 / math.sqrt(4000))


def test_seeing_the_bankers_card_is_worth_something():
    _values, seen = first_card_values(Position(rules=Rules(open_card=True)))
    assert 0.005 < seen - mean_value(Position()) < 0.02


@pytest.mark.parametrize(
    ("line", "variants"),
    [
        ("rules ace=one-or-eleven five-cards open-card", ALL_THREE),
        ("  Rules: Ace 1 or 11, 5 cards; open card.  # as usual", ALL_THREE),
        ("ПРАВИЛА\xa0туз 1 или 11, до пяти карт", Variants("one-or-eleven", five_cards=True)),
        ("rules ace=1/11,,", SOFT_ACE),
        ("rules base", BASE_GAME),
        ("rules five-crads", None),
        ("Rules: the banker stands on 17", None),
        ("rules", None),
    ],
)
def test_a_rules_line_is_understood_whole_or_not_at_all(line, variants):
    assert read_rules_line(line) == variants


@each_variant
def test_a_log_states_its_rules_and_is_read_back_the_same(variants):
    record = tables.record(under(variants, TableConfig()), 60, 0)
    text = write_record(record)
    assert read_rules_line(text.split("\n")[0]) == variants
    assert read(text) == read_log(text) == record
    assert read("".join(write_lines(record.entries, RUSSIAN))) == record
    assert not illegal_hands(record)


def test_rules_hold_until_the_next_such_line_in_a_text_or_a_table():
    text = "shuffle\n7 K 9 | 10 8\nrules five-cards\n10 9 | 8 9\nrules base\n8 8 | A 7\n"
    table = "player,banker\n7 K 9,10 8\nrules five-cards,\n10 9,8 9\nrules base,\n8 8,A 7\n"
    for record in (read(text), read(table)):
        assert [duel.variants.five_cards for duel in record.duels()] == [False, True, False]
        assert not record.skipped
    assert write_record(read(text)) == text


@pytest.mark.parametrize(
    ("rules", "hand", "fault"),
    [
        ("ace=1/11", "A 6 7 |", Fault.BANKER_DOES_NOT_ANSWER),
        ("ace=1/11", "A A |", None),
        ("ace=1/11", "A 6 7 K | 10 6 A", None),
        ("ace=1/11", "{Q 7 A A A} | 9 7 J", None),
        ("ace=1/11", "{10 10 A A} | 9 7 J", Fault.BANKER_DRAWS_AGAINST_BUST),
        ("ace=1/11", "{10 10 10 A} |", Fault.PLAYER_DRAWS_ON_21),
        ("base", "A 6 7 |", None),
        ("five-cards", "J J Q Q K 6 | 10 8", Fault.SIXTH_CARD),
        ("base", "J J Q 6 K J | 10 8", None),
    ],
)
def test_the_check_goes_by_the_stated_rules(rules, hand, fault):
    record = read(f"rules {rules}\nshuffle\n{hand}\n")
    assert [illegal.fault for illegal in illegal_hands(record)] == ([fault] if fault else [])


def test_cards_in_braces_are_legal_just_if_some_order_of_them_is():
    ranks = (Rank.JACK, Rank.QUEEN, Rank.KING, Rank.SIX, Rank.EIGHT, Rank.TEN, Rank.ACE)
    for size in (3, 4, 5):
        for cards in combinations_with_replacement(map(Card, ranks), size):
            duels = (Duel((), order) for order in set(permutations(cards)))
            is_possible = any(fault_in(Play.of(duel)) is None for duel in duels)
            in_braces = Play.of(Duel((), cards, banker_unordered=True))
            assert (fault_in(in_braces) is None) == is_possible, cards


def test_a_flag_outranks_the_file_and_the_file_the_usual_rules():
    hands = "shuffle\nA 6 7 K | 10 8\n"
    five = Variants(five_cards=True)
    told = read("rules five-cards\n" + hands, variants=(("ace", "one-or-eleven"),))
    assert told.variants() == [five._replace(ace="one-or-eleven")]
    assert read("rules five-cards\n" + hands, usual_variants=SOFT_ACE).variants() == [five]
    usual = read(hands, usual_variants=SOFT_ACE)
    assert (usual.variants(), usual.notes[-1].remark) == ([SOFT_ACE], Remark.USUAL_RULES)
    unfit = read("shuffle\nA 6 7 |\n", usual_variants=SOFT_ACE)
    assert unfit.variants() == [BASE_GAME]
    assert unfit.notes[-1].remark is Remark.USUAL_RULES_DO_NOT_FIT


@pytest.mark.parametrize("name", ["Left", "Первый", "10 8", "wins again", "shuffle", "<b>7 8</b>"])
def test_any_name_is_read_back(name):
    hand = next(read("7 K 9 | 10 8").duels())
    record = Record((NewBanker(name), Shuffle(), hand))
    assert read(write_record(record)) == record
    assert read(f"banker={name}\nshuffle\n7 K 9 | 10 8\nlong evening").entries[0].name == name


def test_the_detectors_see_soft_totals():
    steps = batch_of(read("rules ace=1/11\nshuffle\nA 6 7 K | 10 6 A 6").entries).steps
    drawn = steps.where(steps.role <= OWN)
    assert drawn.total.tolist() == [11, 17, 14, 10, 16, 17]
    assert drawn.softness.tolist() == [Softness.SOFT] * 2 + [Softness.HARD] * 4
    assert set(drawn.rival[drawn.role == OWN]) == {18}


def test_an_ace_of_1_counts_against_a_careful_banker_like_any_safe_card():
    batch = batch_of(read("rules ace=1/11\nshuffle\n10 6 | 9 6 A").entries)
    # 14 of the 32 unseen cards would bust him on 15.
    assert likelihood_ratios(batch, careful, 1) == pytest.approx([1 + 14 / 31])
    evidence = HandEvidence(36, 0.01)
    evidence.feed(batch)
    known = next(iter(evidence.detectors))
    assert np.isclose(np.exp(known.log_ratios[0]), 0.99 * (1 + 14 / 31) + 0.01).any()


def test_an_open_card_is_not_weighed_since_it_may_decide_whether_it_is_written():
    for rules, is_weighed in (("base", True), ("open-card", False)):
        steps = batch_of(read(f"rules {rules}\nshuffle\n10 6 | 9 8").entries).steps
        assert (BANKERS_FIRST in steps.role) == is_weighed


def test_with_an_ace_of_1_no_detectors_factor_has_a_mean_above_1():
    """Exact, over every way that a duel can go on a deck of eight cards."""
    left = Counter({Card(Rank.SIX): 2, Card(Rank.TEN): 3, Card(Rank.ACE): 3})
    gone = Held(tuple((Counter(Card(card.rank) for card in new_deck()) - left).elements()))

    def hands(left, hand, chance=1.0):
        if hand.cards and hand.score >= 17:
            yield hand, chance, left
            return
        for card, count in left.items():
            rest = left - Counter([card])
            yield from hands(rest, hand.with_card(card), chance * count / left.total())

    nothing, means = Hand((), variants=SOFT_ACE), 0
    for player, chance, rest in hands(left, nothing):
        endings = hands(rest, nothing) if player.score < 21 else [(nothing, 1, rest)]
        for banker, bankers_chance, _rest in endings:
            duel = Duel(player.cards, banker.cards, variants=SOFT_ACE)
            batch = batch_of(as_own_hands([Shuffle(), gone, Round(), duel]))
            detectors = [d for d in HandEvidence(36, 0.01).detectors if d.cause == "dealing"]
            factors = np.exp([log_sum(detector.feed(batch))[0] for detector in detectors])
            means += chance * bankers_chance * factors
    assert max(means) < 1 + 1e-4


def test_an_ace_of_1_makes_busts_rarer():
    busts = [final_scores(softness)[BUST, 0] for softness in (Softness.FIXED, Softness.HARD)]
    assert final_scores(Softness.HARD).sum(axis=0) == pytest.approx(1)
    assert busts[0] - busts[1] > 0.05


def test_an_honest_table_is_clear_and_a_careful_banker_is_caught():
    honest = judge(tables.record(under(ALL_THREE, TableConfig()), 500, 0), explain=False)
    assert (honest.biased, honest.troubles, honest.doubt) == (False, (), None)
    cheating = tables.cheating("careful", table=under(ALL_THREE))
    assert hands_to_alarm(deal(cheating, 400, 0)) < 400


def test_the_rarer_busts_are_not_taken_for_busts_left_out():
    batch = batch_of(deal(under(SOFT_ACE), 1000, 0))
    assert HandEvidence(36, 0.01).writing.feed(batch).for_firmness[-1].max() < 3


def test_the_review_adds_up_to_each_result_and_leaves_no_hand_out():
    runner = tables.sit(under(ALL_THREE), 0)
    record = tables.record(under(ALL_THREE), 60, 0)
    signs = []
    while len(signs) < 60:
        runner.step()
        signs += [e.outcome.sign for e in runner.table.news(None) if isinstance(e, ev.DuelEnded)]
    review = review_record(record, Rules())
    assert [hand.review.value for hand in review.hands] == pytest.approx(signs[:60])


def test_the_review_takes_the_bankers_first_card_as_seen_where_it_is_open():
    for rules, up in (("base", None), ("open-card", Rank.TEN)):
        review = review_record(read(f"rules {rules}\nshuffle\n9 6 | 10 8"), Rules())
        assert review.hands[0].review.choices[-1].position.up == up

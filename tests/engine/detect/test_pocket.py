"""The tallies that fit in the head."""

import math

import numpy as np
import pytest

from engine.detect import pocket
from engine.detect.pocket import BankersDraw, PocketTally, Scores
from engine.game import glide
from engine.game.cards import BY_POINTS
from engine.game.rules import BASE_GAME
from engine.records.importing.notation.notation import read_cards
from engine.records.record import Duel
from tests.support import quick_table
from tests.support.landing import chance_of_reaching, fair_hands
from tests.support.variants import SOFT_ACE


def after_each_rank(total):
    return [PocketTally().after_draw(BankersDraw(total, total + rank.points)) for rank in BY_POINTS]


@pytest.mark.parametrize("total", range(2, 21))
def test_the_bust_tally_has_a_mean_factor_of_at_most_1_at_every_total(total):
    tallies = after_each_rank(total)
    assert np.mean([math.exp(pocket.BUST_STRENGTH * one.score) for one in tallies]) <= 1


@pytest.mark.parametrize("variants", [BASE_GAME, SOFT_ACE])
@pytest.mark.parametrize("alpha", [0.05, 0.01, 0.001])
def test_an_honest_banker_ever_reaches_the_landing_alarm_at_most_alpha_of_the_time(variants, alpha):
    chance = chance_of_reaching(pocket.landing_alarm_score(alpha), variants)
    assert alpha / 2 < chance <= alpha


def test_nearly_half_of_all_fair_draws_hurt_the_banker():
    hands = fair_hands(BASE_GAME, 17).items()
    hurting = sum(chance * steps.count(-2) for steps, chance in hands)
    assert 0.43 < hurting / sum(chance * len(steps) for steps, chance in hands) < 0.5


@pytest.mark.parametrize("total", pocket.RISKY)
def test_the_last_digit_is_the_number_of_ranks_that_bust(total):
    tallies = after_each_rank(total)
    assert {one.risk for one in tallies} == {sum(one.busts for one in tallies)} == {total - 10}


@pytest.mark.parametrize("alpha", [0.5, 0.05, 0.01, 1e-6])
def test_an_alarm_is_where_the_evidence_reaches_one_over_alpha(alpha):
    bust, landing = pocket.bust_alarm_score(alpha), pocket.landing_alarm_score(alpha)
    for scores in (Scores(bust=bust), Scores(landing=landing), Scores(bust - 1, landing - 1)):
        assert scores.is_alarm(alpha) == (scores.log10_evidence >= -math.log10(alpha))


def test_the_alarms_are_those_that_the_lessons_teach():
    assert (pocket.landing_alarm_score(0.01), pocket.bust_alarm_score(0.01)) == (14, 64)


@pytest.mark.parametrize(
    ("cards", "variants", "landing", "bust"),
    [
        ("8 6 K", BASE_GAME, -1, 4),
        ("J J 10 A", BASE_GAME, -3, -9),
        ("A 6", BASE_GAME, 1, 0),
        ("A A", BASE_GAME, 1, 0),
        ("K Q Q 9", BASE_GAME, 3, 0),
        ("Q 10 6", BASE_GAME, -1, 3),
        ("9 6 ? 10", BASE_GAME, -2, 0),
        ("A K 9", BASE_GAME, -4, -8),
        ("A K 9 6", SOFT_ACE, -3, 9),
        ("10 6 A", SOFT_ACE, -1, 6),
    ],
)
def test_a_hand_is_scored_draw_by_draw(cards, variants, landing, bust):
    hand = tuple(None if card == "?" else read_cards(card)[0] for card in cards.split())
    assert PocketTally().after(Duel((), hand, variants=variants)).scores == Scores(bust, landing)


def hands_to_the_alarm(style, is_alarm, seed, most):
    tally = PocketTally()
    duels = (entry for entry in quick_table.hands(most, seed, style) if isinstance(entry, Duel))
    for number, duel in enumerate(duels, 1):
        if is_alarm((tally := tally.after(duel)).scores, 0.01):
            return number
    return math.inf


@pytest.mark.parametrize(
    ("style", "is_alarm", "most"),
    [(glide.greedy, Scores.is_landing_alarm, 35), (glide.careful, Scores.is_bust_alarm, 150)],
)
def test_each_tally_catches_its_glide_in_time(style, is_alarm, most):
    """Over 150 seeds a median has a standard error of about a twentieth."""
    hands = [hands_to_the_alarm(style, is_alarm, seed, most + 10) for seed in range(150)]
    assert np.median(hands) <= most

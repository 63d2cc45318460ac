"""The tallies that fit in the head."""

import math

import numpy as np
import pytest

from engine.detect import pocket
from engine.detect.pocket import BankersDraw, PocketTally, Scores
from engine.game import glide
from engine.game.cards import BY_POINTS, Card
from engine.records.importing.notation.notation import read_cards
from engine.records.record import Duel
from tests.support import quick_table


def after_each_rank(total):
    return [PocketTally().after_draw(BankersDraw(total, Card(rank))) for rank in BY_POINTS]


@pytest.mark.parametrize("total", range(2, 21))
def test_each_tally_has_a_mean_factor_of_at_most_1_at_every_total(total):
    tallies = after_each_rank(total)
    assert np.mean([math.exp(pocket.GREATEST_STRENGTH * one.score) for one in tallies]) <= 1
    assert np.mean([math.exp(pocket.LANDING_STRENGTH * one.landing) for one in tallies]) <= 1


@pytest.mark.parametrize("total", pocket.RISKY)
def test_the_last_digit_is_the_number_of_ranks_that_bust(total):
    tallies = after_each_rank(total)
    assert {one.risk for one in tallies} == {sum(one.busts for one in tallies)} == {total - 10}


@pytest.mark.parametrize("alpha", [0.5, 0.05, 0.01, 1e-6])
def test_the_two_alarms_together_are_false_at_most_alpha_of_the_time(alpha):
    bust, landing = pocket.alarm_score(alpha), pocket.landing_alarm_score(alpha)
    chance = math.exp(-pocket.GREATEST_STRENGTH * bust)
    assert chance + math.exp(-pocket.LANDING_STRENGTH * landing) <= alpha
    for scores in (Scores(bust=bust), Scores(landing=landing), Scores(bust - 1, landing - 1)):
        assert scores.is_alarm(alpha) == (scores.log10_evidence(alpha) >= -math.log10(alpha))


def test_the_alarms_are_those_that_the_lessons_teach():
    assert (pocket.landing_alarm_score(0.01), pocket.alarm_score(0.01)) == (22, 64)


@pytest.mark.parametrize(
    ("cards", "landing", "bust"),
    [("8 6 K", -2, 4), ("J J 10 A", -2, -9), ("A 6", 0, 0), ("K Q Q 9", 3, 0), ("Q 10 6", 0, 3)],
)
def test_a_hand_is_scored_draw_by_draw(cards, landing, bust):
    assert PocketTally().after(Duel((), read_cards(cards))).scores == Scores(bust, landing)


def hands_to_the_alarm(style, seed, most):
    tally = PocketTally()
    duels = (entry for entry in quick_table.hands(most, seed, style) if isinstance(entry, Duel))
    for number, duel in enumerate(duels, 1):
        if (tally := tally.after(duel)).scores.is_alarm(0.01):
            return number
    return math.inf


@pytest.mark.parametrize(("style", "most"), [(glide.greedy, 120), (glide.careful, 150)])
def test_the_tallies_catch_either_glide_in_time(style, most):
    """Over 150 seeds a median has a standard error of about 5 hands."""
    assert np.median([hands_to_the_alarm(style, seed, 160) for seed in range(150)]) <= most

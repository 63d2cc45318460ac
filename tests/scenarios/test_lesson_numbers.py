"""The numbers that lessons state in words. Those in braces are computed as they are shown."""

import math
import re

import numpy as np
import pytest
from scipy.stats import binom

from engine.detect.pocket import bust_alarm_score, landing_alarm_score
from engine.game.cards import BY_POINTS, Rank
from engine.odds.open_card import first_card_value, first_card_values
from engine.odds.position import Position
from engine.play.simulation import FAIR_WINS
from scenarios import course
from scenarios.loading import load
from tests.support.driving import perform, said
from trainer.activities.lesson import Lesson
from trainer.checks.evidence import HOUSE_EDGE
from trainer.progress.settings import Settings


def stated(lesson, pattern):
    text = " ".join(course.files()[lesson].read_text("utf-8").split())
    return [int(number) for number in re.search(pattern, text).groups()]


LOSS = 1 - 2 * FAIR_WINS


def test_the_numbers_of_luck():
    assert (
        stated("lucky", r"nearly (\d+) of every 100")
        == [round(100 * LOSS)]
        == [100 * HOUSE_EDGE // 1]
    )
    assert stated("lucky", r'about (\d+)"\]') == [round(1200 * LOSS, -1)]
    assert stated("lucky", r"by (\d+) either way") == [
        round(10 * math.sqrt(120 * (1 - LOSS**2)), -1)
    ]
    assert stated("lucky", r"where (\d+) is usual") == [round(30 * FAIR_WINS)]
    low, usual = stated("lucky", r"so (\d+) wins in place of the usual (\d+)")
    assert (low, usual) == (usual - 10, round(100 * FAIR_WINS))
    assert 0.02 < binom.cdf(low, 100, FAIR_WINS) < 0.05
    text = said(perform(Lesson(load(course.files()["lucky"]), Settings()).script()))
    assert "Such a run comes 1 time in 142" in text
    assert round(1 / binom.cdf(6, 30, FAIR_WINS)) == 142


def test_the_numbers_of_best_play():
    values, mean = first_card_values(Position())
    assert stated("counting", r"loses about (\d+) of every 100") == [round(-100 * mean)]
    dark = first_card_value(Position(), Rank.SIX, "dark")
    losses = [round(-100 * value) for value in (values[Rank.SIX], dark)]
    assert (
        stated("dark-six", r"six loses (\d+) of every 100 bet, and in the dark only (\d+)")
        == losses
    )
    assert [rank for rank in BY_POINTS if values[rank] > 0] == [Rank.TEN, Rank.ACE]


def test_the_alarms():
    landing, bust = landing_alarm_score(0.01), bust_alarm_score(0.01)
    assert stated("tallies", r"alarm is at (\d+)\..* reaches (\d+) in") == [landing, landing]
    assert stated("careful", r"its alarm is at (\d+)") == [bust]


def test_a_player_who_looks_after_every_hand_accuses_as_often_as_stated():
    """Exactly, by following the chance of each number of wins."""
    alive = np.ones(1)
    for hands in range(1, 201):
        alive = np.convolve(alive, [1 - FAIR_WINS, FAIR_WINS])
        alive[binom.cdf(np.arange(hands + 1), hands, FAIR_WINS) < 0.05] = 0
    (percent,) = stated("verdict", r"About (\d+)%")
    assert 100 * (1 - alive.sum()) == pytest.approx(percent, abs=2.5)

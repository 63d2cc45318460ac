"""The signal of the phone's page."""

import math

import numpy as np
import pytest

from engine.detect.running_signal import (
    LOWER_AT,
    UNSEEN,
    RunningSignal,
    Signal,
    log_factors,
)
from engine.game.glide import careful, greedy
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.record import Duel
from tests.support import quick_table


def after(text):
    running = RunningSignal()
    for duel in read_bytes(text.encode(), Options(shuffle_every="hand")).duels():
        running.see(duel)
    return running


@pytest.mark.parametrize("ace", ["eleven", "one-or-eleven"])
def test_on_a_fair_deal_every_rows_mean_factor_is_1_or_just_under(ace):
    for hand, row in log_factors(ace).items():
        ranks = [rank for rank in row if rank != UNSEEN]
        unseen = [4 - hand.split().count(rank) for rank in ranks]
        means = np.average(np.exp(np.array([row[rank] for rank in ranks]) / 1000), 0, unseen)
        assert (means > 0.998).all()
        assert (means <= 1 + 1e-12).all()


def test_the_thresholds_share_one_false_alarm_in_100():
    assert 0.0099 < sum(math.exp(-least / 1000) for least in LOWER_AT) <= 0.01


def test_a_safe_card_counts_against_a_careful_banker_and_an_ace_is_safe_where_it_may_be_1():
    assert after("| 9 6 K").sums[0] == math.floor(1000 * math.log(1 + 19 / 33))
    assert after("| 9 6 A").sums[0] < 0 < after("rules ace=1/11\n| 9 6 A").sums[0]


def test_a_missed_card_never_counts_against_the_banker():
    assert max(after("| 9 ? K").sums) <= 0
    assert after("| ? 6 K").sums == after("| {9 6 K}").sums == (0, 0, 0, 0)


def test_the_signal_passes_through_watch_and_then_stays():
    assert after("| 9 6 K\n" * 8).signal is Signal.WATCH
    assert after("| 9 6 K\n" * 8 + "| 9 6 10\n" * 8).signal is Signal.NOTHING
    assert after("| 9 6 K\n" * 13 + "| 9 6 10\n" * 30).signal is Signal.LOWER


def hands_to_lower(seed, style, limit):
    running, hands = RunningSignal(), 0
    entries = quick_table.duels(seed, style, players=4)
    while running.signal is not Signal.LOWER and hands < limit:
        if isinstance(entry := next(entries), Duel) and entry.banker:
            running.see(entry)
            hands += 1
    return hands


@pytest.mark.parametrize(("style", "most"), [(greedy, 30), (careful, 75)])
def test_the_median_hands_against_each_glide(style, most):
    assert np.median([hands_to_lower(seed, style, 200) for seed in range(60)]) <= most


def test_false_alarms():
    """At 1%, more than 7 in 300 has a chance of about 0.01."""
    assert sum(hands_to_lower(seed, None, 100) < 100 for seed in range(300)) <= 7

"""The signal of the phone's page."""

from itertools import chain, islice

import numpy as np
import pytest

from engine.detect.running_signal import HYPOTHESES, UNSEEN, factors
from engine.game.glide import careful, greedy
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.record import Duel
from tests.support import choosy, quick_table
from tests.support.signal import as_tapped, factors_of, hands_to_lower, signals


def of(text):
    (duel,) = read_bytes(text.encode(), Options(shuffle_every="hand")).duels()
    return factors_of(duel)


def own_hands(seed, style, count):
    entries = quick_table.duels(seed, style, players=4)
    return islice((entry for entry in entries if isinstance(entry, Duel) and entry.banker), count)


@pytest.mark.parametrize("ace", ["eleven", "one-or-eleven"])
def test_on_a_fair_deal_every_rows_mean_factor_is_1_or_just_under(ace):
    assert sum(one.weight for one in HYPOTHESES) == pytest.approx(1)
    for hand, row in factors(ace).items():
        ranks = [rank for rank in row if rank != UNSEEN]
        unseen = [4 - hand.split().count(rank) for rank in ranks]
        means = np.average([row[rank] for rank in ranks], 0, unseen)
        assert (means > 0.999).all()
        assert (means <= 1 + 1e-12).all()


def test_a_safe_card_counts_against_a_careful_banker_and_an_ace_is_safe_where_it_may_be_1():
    assert of("| 9 6 K")[0] == pytest.approx(1 + 19 / 33, abs=1e-4)
    assert of("| 9 6 A")[0] < 1 < of("rules ace=1/11\n| 9 6 A")[0]


def test_what_was_not_seen_counts_as_the_least_that_it_could_have():
    hands = list(own_hands(0, None, 3000))
    missed = factors_of(Duel(()))
    assert missed == pytest.approx(np.min([factors_of(one) for one in hands], axis=0), abs=0.04)
    for duel in hands:
        for seen in range(len(duel.banker)):
            hidden = Duel((), (*duel.banker[:seen], None))
            assert (missed <= factors_of(hidden) + 1e-12).all()
            assert (factors_of(hidden) <= factors_of(duel) + 1e-12).all()


@pytest.mark.parametrize(("style", "most"), [(greedy, 30), (careful, 75)])
def test_the_median_hands_against_each_glide(style, most):
    assert np.median([hands_to_lower(own_hands(seed, style, 200)) for seed in range(60)]) <= most


def test_a_banker_who_turns_after_300_hands_is_seen_within_150():
    def late(seed):
        return chain(own_hands(seed, None, 300), own_hands(seed + 100, careful, 300))

    assert 300 < np.median([hands_to_lower(late(seed)) for seed in range(30)]) <= 450


def test_a_banker_who_picks_the_writer_is_seen():
    """The benchmark finds 97 in 100, at which under 8 in 10 has a chance of 0.003."""
    games = (choosy.from_a_seat("careful", 800, seed, victim=0) for seed in range(10))
    assert sum(signals(as_tapped(game))[1] for game in games) >= 8


def test_false_alarms_also_when_half_his_busts_are_marked_as_missed():
    """At 1%, more than 7 in 300 has a chance of about 0.01."""
    assert sum(signals(own_hands(seed, None, 100))[1] for seed in range(300)) <= 7

    def is_bust(duel):
        return quick_table.score(duel.banker) > 21

    games = (choosy.missing(own_hands(seed, None, 300), is_bust, 0.5, seed) for seed in range(30))
    assert not any(signals(game)[1] for game in games)

"""The verdict on deck logs."""

import math

import numpy as np
import pytest
from engine.detect.reach import reach

from engine.detect.analysis import judge
from engine.detect.decks import DeckLog
from engine.detect.decks.riffles import distance_from_uniform, fair_rising, log_ratio
from engine.records.notes import Remark
from engine.records.read.reader import read_record
from tests.support import decks


def quick(record):
    return judge(record, explain=False)


def fair(count, seed=0):
    return list(decks.by_hand("perfect", count, np.random.default_rng(seed)))


def test_the_riffle_mathematics_gives_bayer_and_diaconis_distances():
    distances = [distance_from_uniform(52, riffles) for riffles in (5, 6, 7, 8)]
    assert distances == pytest.approx([0.924, 0.614, 0.334, 0.167], abs=5e-4)


@pytest.mark.parametrize("packets", [2, 3, 16])
def test_a_riffles_forecast_is_a_probability_with_a_cut_or_without(packets):
    plain = [math.exp(log_ratio(9, packets, rising)) for rising in range(1, 10)]
    cut = [math.exp(log_ratio(9, packets, rising, cut=True)) for rising in range(1, 9)]
    assert (fair_rising(9) @ plain, fair_rising(8) @ cut) == pytest.approx((1, 1))


@pytest.mark.parametrize("fault", decks.FAULTS)
def test_a_faulty_shuffle_is_caught_at_least_4_times_in_5(fault):
    verdicts = [quick(decks.FAULTS[fault](np.random.default_rng(seed))) for seed in range(5)]
    cause = "deck" if "missing" in fault else "shuffle"
    assert sum(verdict.cause == cause for verdict in verdicts) >= 4


@pytest.mark.parametrize("case", decks.FAIR)
def test_fair_decks_are_left_alone(case):
    """At most 1 in 12. The benchmark measures the rate."""
    assert (
        sum(quick(decks.FAIR[case](np.random.default_rng(seed))).biased for seed in range(12)) <= 1
    )


def test_a_clumped_shoe_is_caught():
    rng = np.random.default_rng(0)
    orders = (np.argsort(np.arange(208) % 13 + rng.normal(0, 2, 208)) for _ in range(3))
    assert quick(decks.deck_log(orders, size=52, decks=4, suits=False)).cause == "shuffle"


def test_the_detectors_share_one_stake():
    assert sum(DeckLog(decks.deck_log(fair(1))).detectors().values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("change", "remark"),
    [
        (lambda orders: [*orders[:3], orders[2], *orders[3:]], Remark.DECK_COPIED),
        (lambda orders: [*orders[:3], orders[3][1:], *orders[4:]], Remark.DECK_LACKS),
        (lambda orders: [np.arange(36), *orders], Remark.DECK_SORTED),
    ],
)
def test_one_slip_of_the_writer_is_noted_and_not_taken_for_bias(change, remark):
    verdict = quick(decks.deck_log(change(fair(8))))
    assert ([note.remark for note in verdict.notes], verdict.biased) == ([remark], False)


def test_a_card_that_comes_twice_is_impossible_and_does_not_vote():
    orders = fair(6)
    orders[2][20] = orders[2][3]
    verdict = quick(decks.deck_log(orders))
    assert (len(verdict.impossible), verdict.biased) == (1, False)


@pytest.mark.parametrize("count", [6, 90], ids=["simulated", "in the limit"])
def test_classical_p_values_are_uniform_for_part_decks(count):
    """Of 60 records, each test is below 0.25 in 15, give or take 3 standard errors (10)."""
    tests = [
        dict(judge(decks.deck_log(fair(count, seed), shown=20)).classical) for seed in range(60)
    ]
    for name in ("rank-frequency", "runs", "serial-correlation"):
        assert 5 <= sum(found[name] < 0.25 for found in tests) <= 25, name


def test_the_decks_said_to_be_needed_do_catch_five_riffles_4_times_in_5():
    needs = reach(quick(decks.deck_log(fair(2))).contents, 0.01)[4].needs
    logs = (decks.by_hand("riffle:5", needs, np.random.default_rng(seed)) for seed in range(40))
    assert sum(quick(decks.deck_log(log)).biased for log in logs) >= 28


def test_the_real_riffles(real_records):
    verdict = quick(read_record(real_records / "riffles-52.txt"))
    assert (verdict.contents.shuffles, verdict.contents.cards, verdict.contents.deck) == (
        11,
        572,
        52,
    )
    assert (verdict.cause, verdict.alarm_at) == ("shuffle", 2)


def test_the_real_miscounted_riffles(real_records):
    verdict = quick(read_record(real_records / "riffles-52-miscounted.txt"))
    lacking = [len(note.cards) for note in verdict.notes if note.remark is Remark.DECK_LACKS]
    assert sorted(lacking) == [1] * 8 + [3]

"""The verdict on deck logs."""

import math
from collections import Counter
from dataclasses import replace
from itertools import accumulate, islice, pairwise, permutations, product

import numpy as np
import pytest

from engine import read_record
from engine.detect.analysis import judge
from engine.detect.decks import repeats
from engine.detect.decks.analysis import WEIGHTS_WITH_COPIES, WEIGHTS_WITH_DISTINCT_CARDS
from engine.detect.decks.batching import make_batches
from engine.detect.decks.classical import ClassicalTests
from engine.detect.decks.clumping import Clumping
from engine.detect.decks.fixed_place import FixedPlace
from engine.detect.decks.missing import MissingFromDecks
from engine.detect.decks.neighbours import Neighbours
from engine.detect.decks.position import PositionBias
from engine.detect.decks.riffles import Riffles, fair_rising, log_ratio
from engine.detect.decks.rows import DeckRow, DeckRowReader
from engine.detect.decks.shoe import NO_CARD, Shoe
from engine.detect.evidence import Method, Mixture
from engine.detect.power import decks_needed
from engine.game.cards import Card, new_deck
from engine.records.notes import Remark
from engine.records.record import LoggedDeck
from tests.support import decks
from tests.support.references import distance_from_uniform


def quick(record):
    return judge(record, explain=False)


def classical(record):
    reader = DeckRowReader(record)
    tests = ClassicalTests(reader.by_rank)
    for batch in make_batches(reader.rows()):
        tests.add(batch)
    return dict(tests.results())


def first(count, record):
    return replace(record, entries=record.entries[:count])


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
    """Within 350 decks. The benchmark judges the longer logs whole."""
    logs = (decks.FAULTS[fault](np.random.default_rng(seed)) for seed in range(5))
    verdicts = (quick(first(350, log)) for log in logs)
    cause = "deck" if "missing" in fault else "shuffle"
    caught = (verdict for verdict in verdicts if verdict.cause == cause)
    assert len(list(islice(caught, 4))) == 4


@pytest.mark.parametrize("case", decks.FAIR)
def test_fair_decks_are_left_alone(case):
    """At most 1 in 8. The tiny decks below prove the guarantee, and the benchmark measures it."""
    logs = (decks.FAIR[case](np.random.default_rng(seed)) for seed in range(8))
    assert sum(quick(log).biased for log in logs) <= 1


def test_a_clumped_shoe_is_caught():
    rng = np.random.default_rng(0)
    orders = (np.argsort(np.arange(208) % 13 + rng.normal(0, 2, 208)) for _ in range(3))
    assert quick(decks.deck_log(orders, size=52, decks=4, suits=False)).cause == "shuffle"


@pytest.mark.parametrize("weights", [WEIGHTS_WITH_COPIES, WEIGHTS_WITH_DISTINCT_CARDS])
def test_the_prior_weights_add_up_to_1(weights):
    assert sum(weights.values()) == pytest.approx(1)


@pytest.mark.parametrize("size", [24, 32, 36, 52])
@pytest.mark.parametrize("suits", [True, False])
def test_a_card_that_keeps_its_place_is_named_within_6_decks(size, suits):
    rng = np.random.default_rng(size)
    for place, shown in [(0, 1), (1, None), (7, 10), (size - 1, None)]:
        index = rng.integers(size)
        orders = decks.keeping_place(index, place, 6, rng, size=size)
        verdict = quick(decks.deck_log(orders, size=size, suits=suits, shown=shown))
        card = new_deck(size)[index]
        method = Method(
            "fixed-place", number=place + 1, cards=(card if suits else Card(card.rank),)
        )
        assert (verdict.cause, verdict.findings[0].method) == ("shuffle", method)


def test_a_card_that_takes_its_place_after_40_decks_is_caught_within_8_more():
    orders = [*fair(40), *decks.keeping_place(3, 20, 8, np.random.default_rng(1))]
    verdict = quick(decks.deck_log(orders))
    assert verdict.alarm_at > 40
    assert verdict.findings[0].method.number == 21


def test_a_card_that_leaves_its_place_once_is_caught_within_7_decks():
    orders = list(decks.keeping_place(3, 20, 7, np.random.default_rng(1)))
    orders[2] = np.roll(orders[2], 5)
    verdict = quick(decks.deck_log(orders))
    assert (verdict.biased, verdict.findings[0].detector) == (True, "fixed-place")


def test_riffles_are_caught_in_decks_written_until_the_last_ace():
    orders = decks.by_hand("riffle:3", 6, np.random.default_rng(0))
    verdict = quick(decks.deck_log(orders, writer=decks.until(decks.is_ace, times=4)))
    assert (verdict.biased, verdict.findings[0].detector) == (True, "riffle")


@pytest.fixture
def factors_fed(monkeypatch):
    """Collects the factor that each hypothesis of each mixture got from the last deck fed."""
    factors, feed = {}, Mixture.feed

    def collect(mixture, logs):
        factors[mixture] = np.exp(logs[-1]).ravel()
        return feed(mixture, logs)

    monkeypatch.setattr(Mixture, "feed", collect)
    return factors


def last_factor(detector, batches):
    logs = np.concatenate([[0], *map(detector.feed, batches)])
    return math.exp(logs[-1] - logs[-2])


def tiny_batches(shoe, log):
    pairs = pairwise([[], *map(list, log)])
    return list(make_batches(DeckRow(shoe, deck, before, True, False) for before, deck in pairs))


def within_sum(order, limit):
    return order[: np.searchsorted(np.cumsum(order), limit, side="right")]


TINY_WRITERS = {
    "whole": lambda order: order,
    "until a card": lambda order: order[: order.index(0) + 1],
    "until a card, left out": lambda order: order[: order.index(0)],
    "until a card, left out, or 3 cards": lambda order: order[: min(3, order.index(0))],
    "until a sum would be passed": lambda order: within_sum(order, 4),
    "until a fall, left out": lambda order: order[
        : next((i for i in range(1, len(order)) if order[i] < order[i - 1]), None)
    ],
    "? for a card": lambda order: tuple(card or NO_CARD for card in order),
    "? after a card": lambda order: tuple(
        accumulate(order, lambda written, card: NO_CARD if written == 0 else card)
    ),
}


@pytest.mark.parametrize("writer", TINY_WRITERS)
@pytest.mark.parametrize(("symbols", "copies"), [(5, 1), (2, 3)])
def test_no_hypothesis_gains_on_average_over_all_orders_of_a_tiny_deck(
    writer, symbols, copies, factors_fed, monkeypatch
):
    # In a tiny deck every order is too likely to be remembered under the real limits.
    monkeypatch.setattr(repeats, "_REPEAT_FACTOR", 2)
    monkeypatch.setattr(repeats, "_MOST_CHANCE_OF_ONE", 0.6)
    monkeypatch.setattr(repeats, "_MOST_CHANCE_OF_ANY", 0.9)
    shoe, write = Shoe(new_deck(24)[:symbols], copies), TINY_WRITERS[writer]
    orders = sorted(set(permutations(list(range(symbols)) * copies)))
    outcomes = Counter(map(write, orders))
    longest = sorted(outcomes, key=len)[-3:]
    for past in (longest, []):
        mean = 0
        for written, count in outcomes.items():
            factors_fed.clear()
            batches = tiny_batches(shoe, [*past, written])
            detectors = Riffles(), Neighbours(), PositionBias(), Clumping(), repeats.Repeats()
            totals = [
                last_factor(d, batches)
                for d in (*detectors, MissingFromDecks(shoe), FixedPlace(shoe))
            ]
            mean += np.concatenate([totals, *factors_fed.values()]) * count / len(orders)
        assert mean.max() <= 1 + 1e-9


def test_a_part_decks_riffle_factor_is_the_chance_of_its_cards(factors_fed):
    """Against all 2**5 ways to riffle five cards once. 2% of the factor allows for a fair deck."""
    shoe, old = Shoe(new_deck(24)[:5], 1), (0, 1, 2, 3, 4)
    riffled = [
        np.argsort(np.argsort(halves, kind="stable")) for halves in product((0, 1), repeat=5)
    ]
    for top in permutations(old, 3):
        factors_fed.clear()
        # The deck before is whole, and yet the horizon is 3, so that no next card is charged.
        rows = [
            DeckRow(shoe, list(top), [], True, False),
            DeckRow(shoe, list(top), list(old), True, False),
        ]
        last_factor(Riffles(), make_batches(rows))
        chance = np.mean([tuple(order[:3]) == top for order in riffled])
        (factors,) = factors_fed.values()
        assert factors[0] == pytest.approx(0.98 * chance * 5 * 4 * 3 + 0.02)


def without_suits(cards):
    return tuple(Card(card.rank) for card in cards)


@pytest.mark.parametrize(
    "writers",
    [
        [lambda cards: cards[:2], lambda cards: cards[:12], tuple],
        [tuple, without_suits, lambda cards: cards[:5]],
        [without_suits, tuple, decks.hiding(decks.is_ace)],
    ],
    ids=["longer", "suits lost", "suits gained"],
)
def test_later_decks_do_not_change_the_earlier_evidence(writers):
    record = decks.deck_log(decks.by_hand("riffle:4", 12, np.random.default_rng(0)))
    entries = (
        LoggedDeck(tuple(writers[n // 4](deck.cards))) for n, deck in enumerate(record.entries)
    )
    record = replace(record, entries=tuple(entries))
    curve = quick(record).curve
    for count in range(1, 12):
        assert quick(first(count, record)).curve == pytest.approx(curve[:count], abs=1e-9)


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
    tests = [classical(decks.deck_log(fair(count, seed), shown=20)) for seed in range(60)]
    for name in ("rank-frequency", "runs", "serial-correlation"):
        assert 5 <= sum(found[name] < 0.25 for found in tests) <= 25, name


def test_the_decks_said_to_be_needed_do_catch_five_riffles_4_times_in_5():
    needs = decks_needed(quick(decks.deck_log(fair(2))).contents, 0.01)[4].decks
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

"""On a fair deal no detector's factor has a mean above 1, and the alarm is the first crossing.

The means are exact: every way that a duel can go is weighed by its chance. The deck has few ranks
left, which keeps the ways few and makes the unseen cards matter.
"""

import pickle
from collections import Counter
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import permutations, product

import numpy as np
import pytest

from engine.detect import firmness
from engine.detect.analysis import judge
from engine.detect.evidence import log_sum
from engine.detect.hands.batch import OWN
from engine.detect.hands.evidence import HandEvidence
from engine.detect.hands.ledger import HandLedger
from engine.game.cards import Card, Rank, new_deck
from engine.game.glide import careful, greedy, marked
from engine.odds.shrewd import Shrewd
from engine.odds.totals import points_of
from engine.records.record import Duel, Held, NewDate, Players, Record, Round, Shuffle
from tests.support import quick_table
from tests.support.quick_table import score
from tests.support.watching import batch_of, likelihood_ratios

LEFT = Counter({Card(Rank.KING): 2, Card(Rank.SEVEN): 3, Card(Rank.TEN): 3})
EXACT = 1e-4
"""Some sums are in single precision."""


def out_of_play(left):
    gone = Counter(Card(card.rank) for card in new_deck()) - left
    return Held(tuple(gone.elements()))


def every_duel(left=LEFT, stands=(15, 17)):
    """Each way that a duel can go, with its fair chance."""

    def hands(left, limit, hand=(), chance=1.0):
        if hand and score(hand) >= limit:
            yield hand, chance, left
            return
        for card, count in left.items():
            rest = left - Counter([card])
            yield from hands(rest, limit, (*hand, card), chance * count / left.total())

    for player, chance_so_far, rest in hands(left, stands[0]):
        endings = hands(rest, stands[1]) if score(player) < 21 else [((), 1, rest)]
        for banker, bankers_chance, _rest in endings:
            yield Duel(player, banker, bet=50, seat=2), chance_so_far * bankers_chance


SETTINGS = {
    "an onlooker": {},
    "an own hand on a new evening": {"is_own": True, "is_new_evening": True},
    "another's hand, after a missed one": {"is_own": False, "has_missed": True},
    "an own hand, after a missed one": {"is_own": True, "has_missed": True},
}
"""Whose the next hand is. Where that is said, every second one has been the writer's."""


@cache
def after_a_greedy_start(is_own=None, is_new_evening=False, has_missed=False):
    """The ledger and the detectors once they lean towards a cheat, with all their marks in use.

    He was honest on the first evening, so the choosy hypotheses have much of the weight.
    """
    ledger, evidence = HandLedger(36, 1), HandEvidence(36, 0.01)
    ledger.see(Players(2))
    for day, style in enumerate((None, greedy), 1):
        ledger.see(NewDate(date(2026, 3, day)))
        for number, entry in enumerate(quick_table.hands(20, day, style, 0.7)):
            if isinstance(entry, Duel):
                mine = is_own is not None and number // 2 % 2 == is_own
                entry = replace(entry, bet=5 + number % 7, seat=2, mine=mine)
            ledger.see(entry)
    discard = Duel(
        (Card(Rank.TEN), Card(Rank.NINE)), (Card(Rank.KING), Card(Rank.TEN), Card(Rank.SEVEN))
    )
    missed = [Duel(()), Duel(())] if has_missed else []
    day = NewDate(date(2026, 3, 2 + is_new_evening))
    for entry in (*missed, Shuffle(), discard, day, Shuffle(), out_of_play(LEFT), Round()):
        ledger.see(entry)
    batch = ledger.take_batch()
    return ledger, evidence.detectors, [log_sum(d.feed(batch))[-1] for d in evidence.detectors]


@cache
def factors(duel, setting):
    """Each detector's factor if this duel is written next. Writers leave most duels as they are."""
    ledger, detectors, before = after_a_greedy_start(**SETTINGS[setting])
    its_ledger, its_detectors = pickle.loads(pickle.dumps((ledger, list(detectors))))
    its_ledger.see(duel)
    batch = its_ledger.take_batch()
    after = [log_sum(detector.feed(batch))[-1] for detector in its_detectors]
    return np.exp(np.subtract(after, before))


def mean_factors(write, setting="an onlooker"):
    """For each detector, when the next duel is written so."""
    mine = bool(SETTINGS[setting].get("is_own"))
    duels = ((write(replace(duel, mine=mine)), chance) for duel, chance in every_duel())
    means = sum(duels_chance * factors(duel, setting) for duel, duels_chance in duels)
    detectors = HandEvidence(36, 0.01).detectors
    return {detector.name: mean for detector, mean in zip(detectors, means, strict=True)}


def hiding(side, is_hidden, cards=slice(None)):
    def write(duel):
        hand = list(getattr(duel, side))
        if hand and is_hidden(duel):
            hand[cards] = [None] * len(hand[cards])
        return replace(duel, **{side: tuple(hand)})

    return write


@pytest.mark.parametrize("setting", SETTINGS)
def test_every_detectors_mean_factor_is_1_on_a_fair_deal(setting):
    means = mean_factors(lambda duel: duel, setting)
    assert means == pytest.approx(dict.fromkeys(means, 1), abs=EXACT)


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_missed_hand_gets_no_more_than_any_hand_that_it_could_have_been(setting):
    """So the mean stays at or under 1, whichever hands are missed."""
    mine = bool(SETTINGS[setting].get("is_own"))
    least = np.min([factors(replace(duel, mine=mine), setting) for duel, _ in every_duel()], axis=0)
    assert np.all(factors(Duel(()), setting) <= least + EXACT)


def test_a_writer_who_leaves_his_mark_off_his_wins_cannot_raise_the_mean():
    def write(duel):
        return replace(duel, mine=score(duel.banker) <= 21)

    means = mean_factors(write, "an own hand, after a missed one")
    assert {name: mean for name, mean in means.items() if mean > 1 + EXACT} == {}


WRITERS = {
    "a ten as second card unseen": hiding(
        "player", lambda duel: duel.player[1].rank is Rank.TEN and not duel.banker
    ),
    "the player's bust unseen": hiding("player", lambda duel: score(duel.player) > 21),
    "the banker's bust unseen": hiding("banker", lambda duel: score(duel.banker) > 21),
    "his bust card unseen": hiding("banker", lambda duel: score(duel.banker) > 21, slice(-1, None)),
    "no bet or seat when he busts": lambda duel: (
        replace(duel, bet=None, seat=None) if score(duel.banker) > 21 else duel
    ),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_a_writer_who_hides_what_speaks_for_the_banker_cannot_raise_the_mean(writer):
    """No draw follows the hidden cards here. The chances for such draws are only an estimate."""
    means = mean_factors(WRITERS[writer])
    assert {name: mean for name, mean in means.items() if mean > 1 + EXACT} == {}
    assert min(means.values()) < 0.999


def test_a_glides_forecast_is_a_probability_over_all_nine_ranks():
    left = Counter(Card(card.rank) for card in new_deck()[:11])
    duels, chances = zip(*every_duel(left, (9, 9)), strict=True)
    batch = batch_of(
        entry
        for duel in duels
        for entry in (Shuffle(), out_of_play(left), Round(), replace(duel, mine=True))
    )
    for style, rate in product([greedy, careful, marked, Shrewd(0.1)], [1, 0.4]):
        assert likelihood_ratios(batch, style, rate) @ chances == pytest.approx(1, abs=EXACT)


def test_all_prior_weights_add_up_to_1():
    detectors = HandEvidence(36, 0.01).detectors
    assert sum(detectors.values()) == pytest.approx(1)
    assert [float(log_sum(d.mixture.priors())) for d in detectors] == pytest.approx(
        [0] * len(detectors)
    )


def test_every_detector_keeps_an_e_value_of_1_while_nothing_is_weighed():
    hands = [Shuffle(), Duel((), (Card(Rank.TEN),), mine=True), Duel((), (Card(Rank.SIX),))]
    batch = batch_of(hands * 250)
    nothing = np.zeros(len(batch), dtype=int)
    steps = batch.steps.where(np.zeros(len(batch.steps), dtype=bool))
    batch = replace(batch, steps=steps, hidden_players_draws=nothing)
    for detector in HandEvidence(36, 0.01).detectors:
        assert log_sum(detector.feed(batch)) == pytest.approx(np.zeros(500), abs=1e-6)


@pytest.mark.parametrize("alpha", [0.2, 0.01, 1e-4])
def test_the_alarm_is_the_first_hand_at_which_the_evidence_reaches_1_over_alpha(alpha):
    for seed in range(3):
        entries = quick_table.first(130, quick_table.duels(seed, greedy, 0.6))
        verdict = judge(Record(tuple(entries)), alpha, explain=False)
        reached = [10**log >= 1 / alpha for log in verdict.curve]
        assert verdict.alarm_at == reached.index(True) + 1


def test_the_evidence_is_no_more_than_the_weighted_mean_of_the_detectors():
    verdict = judge(Record(tuple(quick_table.first(60, quick_table.duels(1, greedy)))))
    weights = {d.name: weight for d, weight in HandEvidence(36, 0.01).detectors.items()}
    mean = sum(weights[found.detector] * 10**found.log10_evidence for found in verdict.findings)
    assert 0.99 * mean <= 10**verdict.log10_evidence <= mean * (1 + 1e-9)


def test_the_chances_after_an_unseen_bust_allow_for_its_high_cards():
    """Against every bust of three of these cards, by a player who stands on 16."""
    left = Counter(Card(card.rank) for card in new_deck()[:18])
    seen = (Card(Rank.NINE), Card(Rank.SIX))
    rest = list((left - Counter(seen)).elements())
    busts = [b for b in permutations(rest, 3) if score(b[:2]) < 16 and score(b) > 21]
    points = [sum(card.rank.points for card in cards) for cards in (rest, *busts)]
    exact = (points[0] - np.mean(points[1:])) / (len(rest) - 3)

    hands = Duel((None,) * 3), Duel((), (*seen, Card(Rank.JACK)))
    steps = batch_of([Shuffle(), out_of_play(left), Round(), *hands]).steps
    assert steps.role[-1] == OWN
    assert steps.fair[-1] @ points_of(36) == pytest.approx(exact, abs=0.04)
    assert points[0] / len(rest) > exact + 0.25


@pytest.mark.parametrize("wrong", ["added", "left out"])
def test_firm_evidence_does_not_grow_with_2_hands_in_100_wrong(wrong):
    """A fair factor is 0.2 or 1.8. The writer adds huge ones, or leaves out small ones."""
    share = 0.02
    chances = {0.2: 0.5 - share, 1.8: 0.5}
    if wrong == "added":
        chances = {0.2: (1 - share) / 2, 1.8: (1 - share) / 2, 1e6: share}
    firm = [firmness.FirmEvidence(np.zeros(1)).feed(np.log([[f]]))[0, 0] for f in chances]
    assert np.average(list(chances), weights=list(chances.values())) > 1.01
    assert np.average(np.exp(firm), weights=list(chances.values())) <= 1

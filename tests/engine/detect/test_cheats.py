"""The verdict on exact hand logs: which cheats are caught, how soon, and what is said of them."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from engine import read_record
from engine.detect.analysis import judge
from engine.detect.conclusion import Conclusion
from engine.detect.hands import hold_rules, unknown_style
from engine.detect.hands.batch import Scope
from engine.detect.hands.counts import HandCounts
from engine.detect.hands.first_cards import FirstCards
from engine.detect.hands.rates import highest_rate_left
from engine.game.cards import Card, Rank
from engine.game.glide import careful, greedy
from engine.odds.shrewd import Shrewd
from engine.people.banker import BankerConfig
from engine.play.simulation import check_table, deal
from engine.play.table_runner import TableConfig
from engine.records.combining import combine
from engine.records.notes import Remark
from engine.records.record import Duel, Record, Round, Shuffle
from engine.records.views import bankers_hands_alone, from_one_seat
from tests.support import quick_table, tables
from tests.support.styles import INVENTED
from tests.support.watching import batch_of, hands_to_alarm, quick, watch


def test_greedy_is_biased_in_at_least_59_of_60_records_of_120_hands():
    alarms = [
        hands_to_alarm(deal(TableConfig(banker="greedy"), 120, seed), 16) for seed in range(60)
    ]
    assert np.isfinite(alarms).sum() >= 59
    assert np.median(alarms) <= 16


def test_an_honest_banker_is_biased_in_at_most_1_of_24_records_of_120_hands():
    """At the promised 1 in 100, more would come 1 time in 40. The benchmark measures the rate."""
    assert sum(quick(deal(TableConfig(), 120, seed)).biased for seed in range(24)) <= 1


@pytest.mark.parametrize("case", tables.FAIR_CASES)
def test_a_long_fair_record_leaves_the_evidence_low(case):
    """Each trap convicts nearly always in such a record. The benchmark measures the rate."""
    verdict = quick(tables.FAIR_CASES[case](1000, 1).entries)
    assert (verdict.biased, verdict.impossible) == (False, ())
    assert all(finding.log10_evidence > -10_000 for finding in verdict.findings)


def test_people_who_stand_on_unusual_totals_or_change_them_cast_no_doubt():
    totals = [(13, 14), (18, 18), (15, 16), (17, 15), (14, 19)]
    evenings = [quick_table.hands(300, 1, players=4, stands=stands) for stands in totals]
    in_turns = [e for n in range(30) for e in quick_table.hands(20, n, stands=totals[n % 5])]
    for entries in (*evenings, in_turns, [entry for evening in evenings for entry in evening]):
        verdict = quick(entries)
        assert (verdict.conclusion, verdict.troubles) == (Conclusion.NOTHING_FOUND, ())


@pytest.mark.parametrize(
    ("table_config", "hands", "detector", "cause"),
    [
        (TableConfig(banker="careful"), 300, "glide", "dealing"),
        (TableConfig(banker="marked"), 60, "glide", "dealing"),
        (
            TableConfig(banker="shrewd", banker_config=BankerConfig(rate=0.5)),
            100,
            "shrewd-glide",
            "dealing",
        ),
        (TableConfig(banker="peek"), 200, "banker-draws", "dealing"),
        (TableConfig(banker="seconds"), 250, "first-cards", "dealing"),
        (TableConfig(banker="stacker"), 700, "first-cards", "dealing"),
        (TableConfig(banker="short-deck"), 600, "missing-card", "deck"),
        (TableConfig(banker="big-bets"), 250, "big-bets", "dealing"),
        (
            TableConfig(banker="late", banker_config=BankerConfig(from_hand=200)),
            270,
            "glide",
            "dealing",
        ),
        (
            TableConfig(banker_config=BankerConfig(shuffle="overhand:3")),
            60,
            "surviving-order",
            "shuffle",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_cheat_is_caught_and_named(table_config, hands, detector, cause):
    verdict = quick(deal(table_config, hands, 1))
    assert (verdict.causes, verdict.findings[0].detector) == ((cause,), detector)


@pytest.mark.parametrize("name", ["ace-hoarder", "odd-one", "middler", "picture-shy"])
def test_a_style_that_no_detector_was_built_for_is_learned(name):
    verdict = quick(quick_table.hands(600, 1, *INVENTED[name]))
    assert (verdict.cause, verdict.findings[0].detector) == ("dealing", "unknown-style")


def learners_evidence(entries):
    return unknown_style.UnknownStyle(36).feed(batch_of(entries))[:, Scope.BOTH_SIDES]


def test_a_learner_that_has_stopped_goes_on_with_the_glide_that_it_found(monkeypatch):
    monkeypatch.setattr(unknown_style, "_LEARNING", 700)
    logs = learners_evidence(quick_table.hands(1200, 1, *INVENTED["timid"]))
    assert logs[-1] - logs[900] > 3


def test_a_learner_that_has_found_nothing_stops_early_and_forecasts_a_fair_deal():
    logs = learners_evidence(quick_table.hands(3000, 1))
    assert logs[1000] != pytest.approx(logs[2600]) == logs[-1]


def test_the_prior_weights_of_the_learners_rules_add_up_to_1():
    for rules in (hold_rules.against_players, hold_rules.for_the_banker, hold_rules.against_all):
        assert rules(36).weights.sum() == pytest.approx(1)


def test_the_safety_net_catches_a_costly_glide_by_itself():
    verdict = quick(quick_table.hands(400, 1, Shrewd(0.27), 0.6))
    assert {f.detector: f.log10_evidence for f in verdict.findings}["value-drift"] > 4


@pytest.mark.parametrize(
    ("view", "style", "rate", "hands"),
    [
        (from_one_seat, greedy, 0.5, 110),
        (from_one_seat, careful, 1, 125),
        (bankers_hands_alone, careful, 1, 90),
    ],
)
def test_a_glide_is_caught_from_one_seat(view, style, rate, hands):
    """The median of 11 within 1.4 times the target. The benchmark holds it to the target."""
    games = (view(quick_table.duels(seed, style, rate, players=4)) for seed in range(11))
    assert np.median([hands_to_alarm(quick_table.first(600, g)) for g in games]) <= 1.4 * hands


def test_a_glide_is_reported_beside_a_weak_shuffle_whose_evidence_is_larger():
    verdict = quick(
        deal(
            TableConfig(
                banker="greedy", banker_config=BankerConfig(rate=0.5, shuffle="overhand:3")
            ),
            200,
            1,
        )
    )
    assert verdict.findings[0].cause == "shuffle"
    assert (verdict.causes, verdict.cause) == (("dealing", "shuffle"), "dealing")


def test_the_last_discards_are_not_weighed_as_first_cards():
    """A weak shuffle leaves them on top. Here the banker's first card is always his last ten."""
    ten, six, seven = Card(Rank.TEN), Card(Rank.SIX), Card(Rank.SEVEN)
    games = [
        [Shuffle(), Round(), Duel((six, Card(rank), seven), (ten, Card(other), ten))]
        for rank, other in product((Rank.JACK, Rank.QUEEN, Rank.KING), repeat=2)
    ]
    rng, detector = random.Random(1), FirstCards(36)
    logs = detector.feed(batch_of(entry for _ in range(40) for entry in rng.choice(games)))
    assert logs[-1, Scope.BANKER] == pytest.approx(logs[0, Scope.BANKER])


def test_a_growing_record_of_a_cheat_passes_through_the_conclusions_in_order():
    entries = quick_table.hands(400, 2, careful)
    verdict = quick(entries)
    suspicious = 1 + int(np.argmax(verdict.curve >= 1))
    lengths = (suspicious - 1, suspicious, verdict.alarm_at, 400)
    assert [quick(quick_table.first(n, entries)).conclusion for n in lengths] == [
        Conclusion.NOTHING_FOUND,
        Conclusion.SUSPICIOUS,
        Conclusion.NOT_FAIR,
        Conclusion.FIRM,
    ]


def test_the_range_of_rates_holds_the_true_one_even_at_an_early_alarm():
    """In at least 8 of 10 records. The benchmark measures the share."""
    ranges = []
    for seed in range(10):
        entries = quick_table.hands(800, seed, greedy, 0.3)
        at_the_alarm = quick(quick_table.first(watch(entries).alarm_at, entries))
        ranges.append(at_the_alarm.strongest("dealing").method.rates)
    assert sum(low <= 0.3 <= high for low, high in ranges) >= 8
    assert np.median([high - low for low, high in ranges]) < 0.5


def test_a_longer_fair_record_leaves_a_lower_rate_open():
    entries = quick_table.hands(2000, 1)
    short, long = (
        {left.name: left.rate for left in quick(quick_table.first(n, entries)).rates_left}
        for n in (100, 2000)
    )
    assert all(long[name] < short[name] / 2 for name in ("greedy", "careful"))


def test_rates_that_were_dropped_as_failed_do_not_rule_out_much_lower_ones():
    """Each log ratio has stopped at -19. A parabola through 0 reaches -log 20 at 0.079."""
    assert highest_rate_left(np.array([0.2, 0.5, 1]), np.full(3, -19.0)) == pytest.approx(0.07)


def test_the_rate_of_a_cheat_who_is_not_yet_caught_is_not_ruled_out():
    """In at least 9 of 10 records."""
    verdicts = (quick(quick_table.hands(100, seed, greedy, 0.2)) for seed in range(10))
    assert sum(verdict.rates_left[0].rate >= 0.2 for verdict in verdicts) >= 9


def test_first_cards_vote_only_after_a_fresh_deal():
    record = tables.record(replace(check_table(), banker="seconds"), 200, 1)
    unmarked = Record(tuple(entry for entry in record.entries if not isinstance(entry, Round)))
    counted = [{tally.name for tally in judge(those).frequencies} for those in (record, unmarked)]
    assert counted[0] - counted[1] == {"player-first-high"}


def test_evenings_that_show_nothing_alone_can_together():
    evenings = [
        (str(seed), tables.record(tables.cheating("greedy", 0.25), 40, seed)) for seed in range(12)
    ]
    assert sum(quick(record.entries).biased for _, record in evenings) <= 2
    together = quick(combine(evenings).entries)
    assert (together.biased, together.contents.hands, together.contents.shuffles) == (
        True,
        480,
        480,
    )


def classical_tests(entries):
    """Without running the detectors, which take most of the time of a short record."""
    counts = HandCounts(36)
    counts.add(batch_of(entries))
    return dict(counts.tests())


def test_classical_p_values_are_uniform_on_a_fair_table():
    """Of 80 records, each test is below 0.25 in 20, give or take 3 standard errors (11.6)."""
    games = [list(deal(TableConfig(), 16, seed)) for seed in range(80)]
    tests = [classical_tests(entries) for entries in games]
    assert dict(judge(Record(tuple(games[0]))).classical) == tests[0]
    for name in ("rank-frequency", "runs", "serial-correlation", "banker-busts", "player-busts"):
        assert 8 <= sum(found.get(name, 1) < 0.25 for found in tests) <= 32, name


def test_the_real_online_game(real_records):
    verdict = judge(read_record(real_records / "online-21.txt"))
    contents, tallies = (
        verdict.contents,
        {t.name: (t.seen, round(t.expected)) for t in verdict.frequencies},
    )
    assert (contents.hands, contents.cards, contents.ranks[Rank.ACE]) == (295, 1671, 208)
    assert (tallies["player-busts"], tallies["banker-busts"]) == ((128, 126), (72, 64))
    assert [note.remark for note in verdict.troubles] == [Remark.FIRST_TWO_SORTED]
    assert not verdict.biased

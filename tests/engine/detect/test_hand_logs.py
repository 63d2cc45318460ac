"""The verdict on hand logs: power, false alarms, and what the writer did."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from engine.detect.hands.filter import Chain
from engine.detect.reach import reach

from engine.detect import pocket
from engine.detect.analysis import judge
from engine.detect.hands import HandLog, habits
from engine.detect.hands.ledger import Ledger
from engine.game.cards import BY_POINTS, Card, Rank
from engine.game.glide import STYLES, Role
from engine.odds.holds import hold_table
from engine.people.banker import Manner
from engine.people.simulation import check_table, deal, write_down
from engine.people.sitting import Seating
from engine.records.combining import combine
from engine.records.errors import RecordError
from engine.records.notes import Remark
from engine.records.read.reader import read_record
from engine.records.record import Duel, Record, Round, Shuffle
from tests.support import tables
from tests.support.styles import INVENTED
from tests.support.watching import analyser, hands_to_alarm


def quick(record):
    return judge(record, explain=False)


def remarks(verdict):
    return {note.remark for note in verdict.notes}


def rewritten(record, rewrite):
    return Record(tuple(rewrite(record.entries)))


def test_greedy_is_biased_in_at_least_195_of_200_records_of_120_hands():
    seating = Seating(banker="greedy")
    alarms = [hands_to_alarm(deal(seating, 120, seed), [analyser], 16)[0] for seed in range(200)]
    assert np.isfinite(alarms).sum() >= 195
    assert np.median(alarms) <= 16


def test_an_honest_banker_is_biased_in_at_most_6_of_200_records_of_120_hands():
    assert sum(quick(tables.record(Seating(), 120, seed)).biased for seed in range(200)) <= 6


@pytest.mark.parametrize("case", tables.FAIR_CASES)
def test_a_long_fair_record_leaves_the_evidence_low(case):
    """Each trap convicts nearly always in such a record. The benchmark measures the rate."""
    verdict = quick(tables.FAIR_CASES[case](1500, 1))
    assert (verdict.biased, verdict.impossible) == (False, ())


@pytest.mark.parametrize(
    ("seating", "hands", "detector", "cause"),
    [
        (Seating(banker="careful"), 300, "glide", "dealing"),
        (Seating(banker="marked"), 60, "glide", "dealing"),
        (Seating(banker="peek"), 200, "banker-draws", "dealing"),
        (Seating(banker="seconds"), 250, "first-cards", "dealing"),
        (Seating(banker="stacker"), 700, "first-cards", "dealing"),
        (Seating(banker="short-deck"), 120, "missing-card", "deck"),
        (Seating(banker="big-bets"), 250, "big-bets", "dealing"),
        (Seating(banker="late", manner=Manner(from_hand=200)), 250, "late-start", "dealing"),
        (Seating(manner=Manner(shuffle="overhand:3")), 60, "surviving-order", "shuffle"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_cheat_is_caught_and_named(seating, hands, detector, cause):
    verdict = quick(tables.record(seating, hands, 1))
    assert (verdict.cause, verdict.findings[0].detector) == (cause, detector)


@pytest.mark.parametrize("name", ["ace-hoarder", "odd-one", "middler", "picture-shy"])
def test_a_style_that_no_detector_was_built_for_is_learned(name):
    style, rate = INVENTED[name]
    sitting = tables.sit(tables.cheating("honest", rate), 1, style=style)
    verdict = quick(Record(tuple(write_down(sitting, 600))))
    assert (verdict.cause, verdict.findings[0].detector) == ("dealing", "unknown-style")


def test_the_rules_that_are_learned_share_one_stake():
    for known in (habits.against_players(36), habits.for_himself(36), habits.against_all(36)):
        assert known.shares.sum() == pytest.approx(1)
    assert sum(HandLog(Record(())).detectors().values()) == pytest.approx(1)


def _every_hand(before):
    """Each way that a duel can go on from a first card of 10, with its fair chance."""

    def ways(player, banker, left, chance):
        drawing = len(player) < 2
        if not drawing and sum(card.rank.points for card in banker) >= 15:
            yield Duel(player, banker), chance
            return
        for rank in BY_POINTS:
            if left[rank]:
                hands = (
                    ((*player, Card(rank)), banker) if drawing else (player, (*banker, Card(rank)))
                )
                rest = left | {rank: left[rank] - 1}
                yield from ways(*hands, rest, chance * left[rank] / sum(left.values()))

    left = {rank: 4 - [Rank.TEN, *before].count(rank) for rank in BY_POINTS}
    return ways((Card(Rank.TEN),), (), left, 1)


@pytest.mark.parametrize(("name", "rate"), list(product(STYLES, [1, 0.4])))
def test_the_glides_forecast_is_a_probability_so_a_fair_deal_cannot_beat_it(name, rate):
    """The fair mean of the likelihood ratio, over every way that a duel can go, is exactly 1."""
    gone = [Rank.JACK] * 4 + [Rank.QUEEN] * 3 + [Rank.ACE]
    duels, chances = zip(*_every_hand(gone), strict=True)
    held = Duel(tuple(map(Card, gone)), dark=True)
    record = Record(tuple(entry for duel in duels for entry in (Shuffle(), held, duel)))
    ledger = Ledger(record)
    ledger._entries = lambda: iter(record.entries)
    ledger._copies = set()
    holds = [rate * hold_table(STYLES[name], role, 36)[:, :, None] for role in Role]
    ratios = np.concatenate(
        [chain.ratios(chain.holds(holds)) for chain in map(Chain, ledger.batches())]
    )
    assert ratios[1::2, 0] @ chances == pytest.approx(1)


def test_the_evidence_so_far_does_not_depend_on_what_comes_later():
    entries = tuple(deal(Seating(banker="careful"), 150, 1))
    whole, part = (quick(Record(those)).curve for those in (entries, entries[:111]))
    assert whole[: len(part)] == pytest.approx(part, abs=1e-4)


def test_greedy_is_caught_within_300_hands_with_all_busts_hidden():
    for seed in range(3):
        record = rewritten(tables.record(tables.cheating("greedy"), 300, seed), tables.hide_busts)
        assert quick(record).biased


def test_one_stray_unseen_hand_does_not_blind_the_record_to_a_cheat_on_the_players_draws():
    style, rate = INVENTED["spoiler"]
    entries = list(write_down(tables.sit(tables.cheating("honest", rate), 1, style=style), 300))
    entries.insert(5, Duel((None, None)))
    assert quick(Record(tuple(entries))).biased


def _sorted(duel):
    return Duel(
        *(tuple(sorted(hand, key=lambda card: card.rank)) for hand in (duel.player, duel.banker))
    )


@pytest.mark.parametrize(
    ("rewrite", "remark"),
    [
        (tables.each_duel(_sorted), Remark.HANDS_SORTED),
        (tables.sort_first_two, Remark.FIRST_TWO_SORTED),
        (tables.each_duel(lambda d: d if tables.player_result(d) < 0 else None), Remark.NO_WINS),
        (tables.drop_busts, Remark.NO_BUSTS),
        (lambda entries: entries[:150] * 10, Remark.HANDS_COPIED),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_what_the_writer_did_is_noted_and_not_taken_for_bias(rewrite, remark):
    verdict = quick(rewritten(tables.record(check_table(), 500, 1), rewrite))
    assert remark in remarks(verdict)
    assert not verdict.biased


def test_a_fifth_ace_is_listed_with_its_line_and_costs_only_its_own_shuffle():
    record = tables.record(tables.cheating("greedy"), 60, 1)
    aces = Duel((Card(Rank.ACE),) * 3, (Card(Rank.ACE),) * 2, line=7)
    slipped = Record((*record.entries[:6], Shuffle(), aces, *record.entries[6:]))
    assert [slip[:2] for slip in quick(slipped).impossible] == [(7, Card(Rank.ACE))]
    assert quick(slipped).log10_evidence == pytest.approx(quick(record).log10_evidence, abs=0.05)


def test_first_cards_vote_only_after_a_fresh_deal():
    record = tables.record(replace(check_table(), banker="seconds"), 200, 1)
    unmarked = Record(tuple(entry for entry in record.entries if not isinstance(entry, Round)))
    counted = [{tally.name for tally in judge(those).tallies} for those in (record, unmarked)]
    assert counted[0] - counted[1] == {"player-first-high"}


def test_evenings_that_show_nothing_alone_can_together():
    evenings = [
        (str(seed), tables.record(tables.cheating("greedy", 0.25), 40, seed)) for seed in range(12)
    ]
    assert sum(quick(record).biased for _, record in evenings) <= 2
    together = quick(combine(evenings))
    assert (together.biased, together.contents.hands, together.contents.shuffles) == (
        True,
        480,
        480,
    )


def test_a_sorted_evening_among_others_and_a_repeated_one_are_noted_by_name():
    plain = tables.record(check_table(), 200, 1)
    tidy = rewritten(tables.record(check_table(), 200, 2), tables.each_duel(_sorted))
    verdict = quick(combine([("a", plain), ("b", tidy), ("c", plain)]))
    assert {(n.remark, n.source) for n in verdict.notes} == {
        (Remark.HANDS_SORTED, "b"),
        (Remark.RECORD_COPIED, "c"),
    }
    assert (verdict.biased, verdict.contents.hands) == (False, 400)
    with pytest.raises(RecordError):
        combine([("a", plain), ("b", replace(plain, deck=52))])


def test_classical_p_values_are_uniform_on_a_fair_table():
    """Of 80 records, each test is below 0.25 in 20, give or take 3 standard errors (11.6)."""
    tests = [dict(judge(tables.record(Seating(), 16, seed)).classical) for seed in range(80)]
    for name in ("rank-frequency", "runs", "serial-correlation", "banker-busts", "player-busts"):
        assert 8 <= sum(found.get(name, 1) < 0.25 for found in tests) <= 32, name


def test_what_a_record_could_have_shown_grows_with_it_and_shrinks_with_alpha():
    contents = quick(tables.record(check_table(), 100, 1)).contents
    shown = [
        [fault.has >= fault.needs for fault in reach(contents, alpha)] for alpha in (0.01, 1e-9)
    ]
    assert shown == [[True, True, False, False], [True, False, False, False]]


@pytest.mark.parametrize("total", pocket.RISKY)
def test_the_pocket_tally_is_a_bet_that_a_fair_deck_cannot_beat(total):
    first = {12: Rank.JACK, 13: Rank.QUEEN, 14: Rank.KING, 15: Rank.SIX, 16: Rank.SIX}[total]
    hand = Card(Rank.NINE if total == 15 else Rank.TEN), Card(first)
    tallies = [pocket.PocketTally().after(Duel((None,), (*hand, Card(rank)))) for rank in BY_POINTS]
    assert (
        {tally.risk for tally in tallies} == {sum(tally.busts for tally in tallies)} == {total - 10}
    )
    assert np.mean([10**tally.log10_evidence for tally in tallies]) <= 1


def test_the_real_online_game(real_records):
    verdict = judge(read_record(real_records / "online-21.txt"))
    contents, tallies = (
        verdict.contents,
        {t.name: (t.seen, round(t.expected)) for t in verdict.tallies},
    )
    assert (contents.hands, contents.cards, contents.ranks[Rank.ACE]) == (295, 1671, 208)
    assert (tallies["player-busts"], tallies["banker-busts"]) == ((128, 126), (72, 64))
    assert Remark.FIRST_TWO_SORTED in remarks(verdict)
    assert not verdict.biased

"""What the writer did is not laid to the banker, and what comes later does not change the past."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from engine.detect.analysis import RunningJudge, judge
from engine.detect.conclusion import Conclusion
from engine.detect.hands.analysis import HandAnalysis
from engine.detect.hands.few_busts import FewBusts
from engine.detect.hands.writing.suspicion import Suspicion
from engine.game.cards import Card, Rank
from engine.game.glide import careful, greedy
from engine.odds.shrewd import Shrewd
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from engine.records.combining import combine
from engine.records.errors import RecordError
from engine.records.notes import Remark
from engine.records.record import Duel, Record, Shuffle
from engine.records.soundness import Reason
from engine.records.views import from_one_seat
from tests.support import quick_table, writers
from tests.support.styles import INVENTED
from tests.support.watching import batch_of, quick
from tests.support.writers import BANKER, BOTH, PLAYER, by_points, each_hand

SORTED = each_hand(by_points, BOTH)


def written(writer, entries):
    return list(writer(entries, random.Random(0)))


@cache
def honest():
    rng = random.Random(1)
    entries = quick_table.hands(600, 1, players=4)
    return [replace(e, bet=rng.choice((5, 10, 30))) if isinstance(e, Duel) else e for e in entries]


def troubles(verdict):
    return {note.remark for note in verdict.troubles}


@pytest.mark.parametrize("writer", writers.NOT_DEALING)
def test_a_hasty_writer_does_not_convict_an_honest_banker(writer):
    """The benchmark measures the share."""
    assert "dealing" not in quick(written(writers.NOT_DEALING[writer], honest())).causes


@pytest.mark.parametrize("writer", writers.NOT_FIRM)
def test_hands_that_are_left_out_give_no_firm_verdict(writer):
    assert not quick(written(writers.NOT_FIRM[writer], honest())).firm


@pytest.mark.parametrize(
    ("writer", "remark", "reason"),
    [
        (SORTED, Remark.HANDS_SORTED, Reason.HANDS_REORDERED),
        (each_hand(writers.any_order, PLAYER), Remark.PLAYERS_REORDERED, None),
        (each_hand(writers.sorting(writers.points, stop=2), BOTH), Remark.FIRST_TWO_SORTED, None),
        (
            each_hand(writers.without_bust_card, BANKER),
            Remark.BANKERS_BUST_CARD,
            Reason.CARDS_LEFT_OUT,
        ),
        (writers.leaving_out(writers.is_win, 1), Remark.NO_WINS, Reason.HANDS_PICKED),
        (writers.leaving_out(writers.is_bust, 1), Remark.NO_BUSTS, None),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_what_the_writer_did_is_named(writer, remark, reason):
    verdict = quick(written(writer, quick_table.first(300, honest())))
    assert remark in troubles(verdict)
    assert (verdict.biased, verdict.doubt and verdict.doubt.reason) == (False, reason)


def test_a_passage_pasted_many_times_is_weighed_once():
    entries = quick_table.hands(40, 1, greedy, 0.3)
    once, often = quick(entries), quick(entries * 10)
    assert [note.remark for note in often.notes] == [Remark.HANDS_COPIED]
    assert often.contents.judged < once.contents.judged + 20


@pytest.mark.parametrize(
    ("writer", "style", "rate", "hands"),
    [
        (writers.miswriting, greedy, 0.5, 300),
        (writers.others_in_any_order, careful, 1, 400),
        (writers.others_in_any_order, greedy, 0.5, 400),
        (each_hand(writers.sorting(writers.points, stop=2), BOTH), greedy, 1, 150),
        (each_hand(writers.unseen_if_bust, PLAYER), greedy, 1, 150),
        (writers.leaving_out(writers.is_bust, 1), greedy, 1, 150),
    ],
)
def test_a_cheat_is_still_named_in_a_hasty_record(writer, style, rate, hands):
    """In at least 3 of 4 records."""
    games = (quick_table.hands(hands, seed, style, rate, players=4) for seed in range(4))
    assert sum(quick(written(writer, game)).cause == "dealing" for game in games) >= 3


def test_one_stray_unseen_hand_does_not_blind_the_record_to_a_cheat_on_the_players_draws():
    entries = quick_table.hands(300, 1, *INVENTED["spoiler"])
    entries.insert(5, Duel((None, None)))
    assert quick(entries).biased


def test_a_fifth_ace_is_listed_with_its_line_and_costs_only_its_own_shuffle():
    entries = quick_table.hands(60, 1, greedy)
    aces = Duel((Card(Rank.ACE), Card(Rank.SIX)), (Card(Rank.ACE),) * 2)
    fifth = Duel((Card(Rank.ACE),) * 2, line=7)
    before, slipped = (
        [*entries[:6], Shuffle(), aces, *more, *entries[6:]] for more in ([], [fifth])
    )
    assert [slip[:2] for slip in quick(slipped).impossible] == [(7, Card(Rank.ACE))]
    assert quick(slipped).log10_evidence == pytest.approx(quick(before).log10_evidence, abs=0.05)


def test_a_sorted_evening_among_others_and_a_repeated_one_are_noted_by_name():
    plain = Record(tuple(quick_table.hands(200, 1)))
    tidy = Record(tuple(written(SORTED, quick_table.hands(200, 2))))
    verdict = judge(combine([("a", plain), ("b", tidy), ("c", plain)]))
    assert {note.source for note in verdict.troubles} == {"b"}
    assert [(note.remark, note.source) for note in verdict.notes] == [(Remark.RECORD_COPIED, "c")]
    assert (verdict.conclusion, verdict.contents.hands) == (Conclusion.NOTHING_FOUND, 400)
    with pytest.raises(RecordError):
        combine([("a", plain), ("b", replace(plain, deck=52))])


def test_a_sorted_evening_does_not_bury_a_cheat_in_the_next():
    tidy = Record(tuple(written(SORTED, quick_table.hands(200, 2))))
    crooked = Record(tuple(quick_table.hands(100, 1, greedy)))
    assert judge(combine([("a", tidy), ("b", crooked)])).cause == "dealing"


@cache
def changing_record():
    """A cheat, seen in full, then from one seat, then written sorted, then with cards added."""
    entries = list(deal(TableConfig(banker="greedy", seats=5), 200, 1))
    a, b, c = (len(entries) * n // 4 for n in (1, 2, 3))
    junk = written(each_hand(lambda hand, _rng: [*hand, *hand[:2]], BOTH), entries[c:])
    return [*entries[:a], *from_one_seat(entries[a:b]), *written(SORTED, entries[b:c]), *junk]


@cache
def changing_verdict():
    return judge(Record(tuple(changing_record())))


def test_the_evidence_and_the_alarm_depend_only_on_the_hands_so_far():
    entries, whole = changing_record(), changing_verdict()
    for hands in (whole.alarm_at - 1, whole.alarm_at, 75, 130, 170):
        part = quick(quick_table.first(hands, entries))
        assert part.curve == pytest.approx(whole.curve[:hands], abs=1e-4)
        assert part.alarm_at == (whole.alarm_at if hands >= whole.alarm_at else None)


def test_a_later_doubt_keeps_the_alarm_and_withdraws_firmness():
    early, whole = quick(quick_table.first(50, changing_record())), changing_verdict()
    assert (early.conclusion, whole.conclusion) == (Conclusion.FIRM, Conclusion.NOT_FAIR)
    assert whole.doubt


def test_a_player_who_never_wins_adds_a_warning_and_takes_no_alarm_away():
    games = (quick_table.hands(20, seed, Shrewd()) for seed in range(10_000))
    entries = next(g for g in games if not any(writers.is_win(d) for d in g[1::2]))
    before, after = quick(quick_table.first(19, entries)), quick(entries)
    assert before.biased
    assert (after.alarm_at, after.firm, troubles(after)) == (
        before.alarm_at,
        False,
        {Remark.NO_WINS},
    )


def test_one_bust_after_many_hands_without_raises_no_alarm_in_the_past():
    entries = written(writers.leaving_out(writers.is_bust, 1), quick_table.hands(280, 1))
    bust = Duel((Card(Rank.TEN), Card(Rank.KING), Card(Rank.NINE)))
    assert not quick([*entries, Shuffle(), bust]).biased


def test_a_record_judged_as_it_grows_gets_the_same_verdict_and_no_hand_is_weighed_twice(
    monkeypatch,
):
    entries, added, add = changing_record(), [], HandAnalysis.add
    monkeypatch.setattr(HandAnalysis, "add", lambda self, new: added.extend(new) or add(self, new))
    running = RunningJudge()
    for end in [*range(0, len(entries), 9), len(entries)]:
        grown = running.judge(Record(tuple(entries[:end])), explain=True)
    assert added == entries
    whole = changing_verdict()
    assert grown.curve == pytest.approx(whole.curve, abs=1e-4)
    for name in ("alarm_at", "causes", "firm", "troubles", "illegal", "doubt", "contents"):
        assert getattr(grown, name) == getattr(whole, name), name
    assert np.allclose([p for _, p in grown.classical], [p for _, p in whole.classical])


def test_a_record_whose_last_hands_were_taken_back_is_judged_afresh():
    entries, running = quick_table.hands(40, 1, greedy), RunningJudge()
    assert running.judge(Record(tuple(entries))).biased
    assert not running.judge(Record((*entries[:4], *quick_table.hands(40, 1)))).biased


def test_runs_of_luck_in_a_very_long_record_do_not_add_up_to_a_warning():
    def after(lucky_runs, hands_between):
        suspicion = Suspicion([Remark.FEW_WINS], late_score=-8)
        scores = np.tile([*[-8.0] * hands_between, 4.0], lucky_runs)
        suspicion.feed(scores[:, None], np.zeros(len(scores), dtype=int))
        return suspicion

    rare, frequent = after(10, 10_000), after(10, 100)
    assert rare.size == pytest.approx(frequent.size)
    assert (rare.is_clear, frequent.is_clear) == (False, True)


def test_a_bust_card_that_is_left_out_does_not_look_like_too_few_busts():
    entries = written(each_hand(writers.without_bust_card, BANKER), honest())
    few_busts = FewBusts(36).feed(batch_of(entries))
    assert few_busts[-1].max() < 0

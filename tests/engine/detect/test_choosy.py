"""A cheat who picks his victim or his evenings, and a writer who forgets hands."""

import json
import random

import pytest

from engine.detect.analysis import RunningJudge
from engine.detect.hands.writing.picking import PickingCheck
from engine.detect.left_out import left_out_to_explain
from engine.game.glide import careful, greedy
from engine.records.log.writer import write_record
from engine.records.notes import Remark
from engine.records.record import Duel, Players, Record, Shuffle
from engine.records.views import bankers_hands_alone, from_one_seat
from tests.support import quick_table, writers
from tests.support.choosy import from_a_seat, missing, twelve_evenings
from tests.support.messages import ROOT
from tests.support.text import flat, write
from tests.support.watching import quick
from tests.support.writers import is_bankers_bust

BUSTS_LEFT_OUT = ROOT / "tests/trainer/evenings/cases/busts-left-out.txt"


def choice_of(verdict):
    return verdict.strongest("dealing").method.choice if verdict.cause == "dealing" else None


def at_a_table(hands, seed, style=None, rate=1.0):
    return [Players(4), *from_one_seat(quick_table.hands(hands, seed, style, rate, players=4))]


def test_a_careful_cheat_against_the_writer_alone_is_named_as_that():
    """In at least 3 of 6 records. The benchmark measures the share."""
    choices = [choice_of(quick(from_a_seat("careful", 800, seed, victim=0))) for seed in range(6)]
    assert sum(bool(choice and choice.only_the_writer) for choice in choices) >= 3


def test_the_crooked_evenings_are_named():
    """All three and no other, in at least 3 of 4 records."""
    right = 0
    for seed in range(4):
        picked, entries = twelve_evenings("greedy", 3, seed)
        right += choice_of(quick(entries)).stretches == tuple(evening - 1 for evening in picked)
    assert right >= 3


def test_the_report_says_whom_and_when_with_a_picture(sdvig):
    table = "--banker greedy --seats 5 --view seat --seed 1 -o log.txt"
    sdvig("simulate", *table.split(), "--evenings", 6, "--hands", 50, "--cheats-on", "2,5")
    out = sdvig("analyze", "log.txt")[1]
    assert "against everyone" in flat(out)
    assert "only at some times: 2026-01-09, 2026-01-30." in flat(out)
    assert [line[:10] for line in out.splitlines() if "████" in line] == [
        "2026-01-09",
        "2026-01-30",
    ]
    sdvig("simulate", *table.split(), "--hands", 200, "--victim", 1)
    out = flat(sdvig("analyze", "log.txt")[1])
    assert ("your own hands alone" in out, "Counting only the hands" in out) == (True, True)


def test_a_banker_who_turns_is_said_to_begin_where_he_did():
    entries = [*quick_table.hands(320, 1), *quick_table.hands(160, 2, greedy)]
    assert choice_of(quick(entries)).stretches == tuple(range(10, 15))


def test_a_steady_cheat_is_not_said_to_pick():
    choice = choice_of(quick(at_a_table(200, 1, greedy)))
    assert (choice.only_the_writer, choice.stretches) == (False, None)


@pytest.mark.parametrize("share", [0.5, 1])
def test_with_the_turns_kept_missed_busts_convict_nobody(share):
    for seed in range(3):
        assert not quick(missing(at_a_table(400, seed), is_bankers_bust, share, seed)).biased


def test_a_careful_cheat_is_named_with_3_hands_in_100_missed():
    """In at least 4 of 8 records. The benchmark holds it to 7 in 10."""
    games = (missing(at_a_table(400, s, careful), bool, 0.03, s) for s in range(8))
    assert sum(quick(game).cause == "dealing" for game in games) >= 4


def test_owning_up_to_missed_hands_does_not_clear_a_cheat(sdvig):
    entries = tuple(missing(at_a_table(300, 1, careful), bool, 0.15, 1))
    write("log.txt", write_record(Record(entries)))
    found = json.loads(sdvig("analyze", "log.txt", "--json")[1])
    assert (found["conclusion"], found["log10_evidence"] < 1) == ("suspicious", True)
    assert "Suspicious: it hangs on what was missed" in sdvig("analyze", "log.txt")[1]
    running = RunningJudge()
    assert not running.judge(Record(entries[:20])).hangs_on_missed
    assert running.judge(Record(entries)).hangs_on_missed


def test_without_the_turns_left_out_busts_give_both_readings(sdvig):
    found = json.loads(sdvig("analyze", BUSTS_LEFT_OUT, "--json")[1])
    busts = found["left_out_to_explain"]
    assert (found["firm"], found["conclusion"], 3 <= busts <= 12) == (False, "not-fair", True)
    out = flat(sdvig("analyze", BUSTS_LEFT_OUT)[1])
    assert out.startswith(f"Either he cheats, or about {busts} of his busts were not written down")
    assert "Keeping the turns would decide it" in out
    sdvig("bankers", "--add", BUSTS_LEFT_OUT)
    (row,) = json.loads(sdvig("bankers", "--json")[1])["bankers"]
    assert (row["firm"], row["left_out_to_explain"]) == (False, busts)


def test_that_many_busts_do_take_the_alarm_away_and_a_third_as_many_do_not():
    """They are put in evenly, and are those of another game."""
    entries = list(bankers_hands_alone(quick_table.hands(200, 1, careful)))
    verdict = quick(entries)
    busts = [d for d in bankers_hands_alone(quick_table.hands(900, 2)) if type(d) is Duel]
    busts = list(filter(is_bankers_bust, busts))

    def with_busts(count):
        changed = list(entries)
        for number in reversed(range(count)):
            place = entries.index(Shuffle(), number * len(entries) // count)
            changed[place:place] = Shuffle(), busts[number]
        return quick(changed).log10_evidence

    needed = left_out_to_explain(verdict)
    assert with_busts(needed * 5 // 4) < 2 < with_busts(needed // 3)


def test_a_careful_cheat_is_firm_sooner_with_the_turns_and_a_greedy_one_is_firm_without():
    """Of 6 records, at least 4 with the turns, and at most 3 without."""
    games = [at_a_table(250, seed, careful) for seed in range(6)]
    kept, not_kept = (list(map(quick, those)) for those in (games, [g[1:] for g in games]))
    assert sum(verdict.firm for verdict in kept) >= 4 > sum(verdict.firm for verdict in not_kept)
    assert not any(map(left_out_to_explain, kept))
    assert quick(at_a_table(150, 1, greedy)[1:]).firm


def test_a_players_line_is_not_believed_if_the_rounds_do_not_add_up():
    entries = writers.leaving_out(is_bankers_bust, 1)(at_a_table(400, 1), random.Random(0))
    verdict = quick(entries)
    assert (verdict.biased, verdict.firm, verdict.rests_on_results) == (True, False, True)
    assert Remark.TURNS_DO_NOT_ADD_UP in [note.remark for note in verdict.notes]


def test_left_out_wins_are_not_firm_even_where_a_players_line_cannot_be_checked():
    leave_out, alarms = writers.leaving_out(writers.is_win, 0.5), 0
    for seed in range(6):
        verdict = quick([Players(1), *leave_out(quick_table.hands(500, seed), random.Random(seed))])
        assert not verdict.firm
        alarms += verdict.biased
    assert alarms


def test_firmness_has_to_beat_picked_hands_in_full_and_the_alarm_does_not(monkeypatch):
    """Here picked hands explain a cheat's record as well as he does, but for their prior weight."""
    entries, feed = at_a_table(80, 1, greedy), PickingCheck.feed
    plain = quick(entries)

    def explaining_it_all(*arguments):
        allowances = feed(*arguments)
        return allowances._replace(for_firmness=allowances.for_firmness + 100)

    monkeypatch.setattr(PickingCheck, "feed", explaining_it_all)
    picked = quick(entries)
    assert (plain.firm, picked.firm, picked.alarm_at) == (True, False, plain.alarm_at)


def test_nothing_found_says_for_which_hands(sdvig):
    def limits(hands):
        write("log.txt", write_record(Record(tuple(at_a_table(hands, 1)))))
        return flat(sdvig("analyze", "log.txt")[1])

    assert "against you alone is not ruled out yet, with only 10 hands" in limits(40)
    assert "against you alone is ruled out too, by 200 hands" in limits(800)
    assert "kept for a few evenings is not ruled out" in limits(800)

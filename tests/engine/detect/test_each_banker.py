"""A verdict for each banker of a record."""

from dataclasses import replace

import pytest

from engine.detect.analysis import judge
from engine.detect.bankers import judge_bankers
from engine.detect.conclusion import Conclusion
from engine.detect.settling import hands_to_settle
from engine.game.glide import careful
from engine.records.bankers import by_banker, by_evening
from engine.records.combining import combine
from engine.records.log.writer import write_record
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.record import Duel, Record
from tests.support import quick_table
from tests.support.evenings import ONE_CHEAT, bank, evening
from tests.support.watching import quick


def read(text):
    return read_bytes(text.encode(), Options())


def verdicts(record):
    return {b.name: b.verdict for b in judge_bankers(judge(record, explain=False), explain=False)}


def test_each_banker_gets_the_verdict_of_his_own_hands_across_files():
    found = verdicts(combine([(f"{number}.txt", evening(number)) for number in range(3)]))
    assert {name: verdict.biased for name, verdict in found.items()} == {
        "North": False, "East": True, "West": False,
    }  # fmt: skip
    for place, (name, (banker, rate)) in enumerate(ONE_CHEAT.items()):
        own = [Record(tuple(bank(name, banker, rate, 30, 100 * n + place))) for n in range(3)]
        alone = judge(combine([(str(n), record) for n, record in enumerate(own)]), explain=False)
        assert found[name].curve == pytest.approx(alone.curve)
        assert found[name].alarm_at == alone.alarm_at


LOG = """10 6 9 |
date 2026-03-06
banker Пётр
A A |
banker North
A A |
banker Nobody
banker  ПЕТР
A A |
date 2026-03-13
A A |
"""


def test_a_name_holds_until_the_next_whatever_its_case_and_each_bank_begins_with_a_shuffle():
    bankers = by_banker(read(LOG))
    counts = [(b.name, b.evenings, len(list(b.record.duels()))) for b in bankers]
    assert counts == [(None, 1, 1), ("Пётр", 2, 3), ("North", 1, 1)]
    assert judge(bankers[1].record).impossible == ()
    assert (
        write_record(by_evening(read(LOG))[-1]) == "date 2026-03-13\nbanker ПЕТР\nshuffle\nA A |\n"
    )


def test_a_name_does_not_carry_over_to_the_next_file():
    record = combine([("a", read("banker North\nA A |")), ("b", read("A 10 |"))])
    assert [banker.name for banker in by_banker(record)] == ["North", None]


def test_two_peoples_notes_of_one_evening_count_once():
    whole = evening(0)
    start = Record(whole.entries[:60])
    friends = Record(tuple(e for e in whole.entries if not isinstance(e, Duel) or e.banker))
    for files, shorter in (((whole, friends), "1"), ((start, whole), "0")):
        joined = combine([(str(number), record) for number, record in enumerate(files)])
        assert list(joined.duels()) == list(whole.duels())
        assert joined.notes[0].source == shorter


@pytest.mark.parametrize("line", ["banker J.K.", "Банкует В. К.", "Banker: A.J."])
def test_initials_are_a_name_and_no_cards(line):
    _north, other = by_banker(read(f"banker North\n7 K 9 | 10 8\n{line}\nA 8 | 9 9"))
    assert (line.endswith(f" {other.name}"), len(list(other.record.duels()))) == (True, 1)


def test_a_record_with_no_names_has_no_bankers():
    assert verdicts(read("7 K 9 | 10 8")) == {}


def test_nobody_in_an_unsound_file_is_judged_though_his_own_hands_look_sound():
    entries = evening(0, {"North": ("honest", 1), "West": ("honest", 1)}).entries
    spoilt = [
        replace(entry, banker=()) if isinstance(entry, Duel) and place > 45 else entry
        for place, entry in enumerate(entries)
    ]
    other = evening(1, {"East": ("honest", 1)})
    found = verdicts(combine([("bad", Record(tuple(spoilt))), ("good", other)]))
    assert [verdict.conclusion for verdict in found.values()] == [
        Conclusion.CANNOT_JUDGE, Conclusion.CANNOT_JUDGE, Conclusion.NOTHING_FOUND,
    ]  # fmt: skip
    assert hands_to_settle(found["North"]) is None


def test_the_hands_that_would_settle_it_fall_to_none_for_an_honest_banker_and_for_a_cheat():
    honest, cheat = quick_table.hands(400, 0), quick_table.hands(400, 0, careful, 1)
    for entries in (list(honest), list(cheat)):
        first, last = (hands_to_settle(quick(quick_table.first(n, entries))) for n in (2, 400))
        assert (10 <= first <= 100, last) == (True, 0)


def test_one_telling_hand_does_not_promise_a_quick_verdict():
    verdict = judge(read_bytes(b"shuffle\n| 6 Q K 8", Options()))
    assert verdict.log10_shares["dealing"] > 0
    assert hands_to_settle(verdict) >= 40

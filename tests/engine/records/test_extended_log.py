"""Dates, bankers, own hands, hands of unknown order and a banker's hand alone."""

from datetime import date

import pytest

from engine.detect.analysis import judge
from engine.records.bankers import by_banker
from engine.records.combining import combine
from engine.records.errors import Problem
from engine.records.joining import in_their_settings
from engine.records.log.grammar import RUSSIAN
from engine.records.log.writer import write_lines, write_record
from engine.records.record import NewBanker, NewDate
from tests.support.reading import hands, read, refusal, skipped

LOG = """\
date 2026-03-06
banker North 2 of Table #7
shuffle
7 K 9 | 10 8  bet=50 me
{6 8 K} | 9 9
? ? ? |
| Q 7 8
banker 7
10 6 9 | 9 Q 7  hidden
date 2026-03-07
A 8 | {A 6}
"""
IN_RUSSIAN = """\
дата 2026-03-06
банкомёт North 2 of Table #7
тасовка
7 К 9 | 10 8  ставка=50 я
{6 8 К} | 9 9
? ? ? |
| Д 7 8
банкомёт 7
10 6 9 | 9 Д 7  скрыт
дата 2026-03-07
Т 8 | {Т 6}
"""


def bankers(record):
    return [entry.name for entry in record.entries if isinstance(entry, NewBanker)]


def dates(record):
    return [entry.day for entry in record.entries if isinstance(entry, NewDate)]


def shuffles(record):
    return judge(record, explain=False).contents.shuffles


@pytest.mark.parametrize("title", ["", "Friday at the club\n"], ids=["strict", "with a title"])
@pytest.mark.parametrize("text", [LOG, IN_RUSSIAN], ids=["English", "Russian"])
def test_it_is_written_back_the_same_in_either_language(text, title):
    record = read(title + text)
    assert write_record(record) == LOG
    assert "".join(write_lines(record.entries, RUSSIAN)) == IN_RUSSIAN


def test_a_new_banker_or_date_begins_with_one_shuffle():
    assert shuffles(read(LOG)) == 3
    aces = "A A |\nA A |\n"
    assert judge(read(f"banker N\n{aces}banker S\n{aces}")).impossible == ()
    assert judge(read(f"banker N\nshuffle\n{aces}banker N\nA A |")).impossible != ()


def test_a_log_may_hold_the_bankers_hands_alone():
    assert hands(read("| Q 7 8\n| 10 6 9\n| A 10")) == ["| Q 7 8", "| 10 6 9", "| A 10"]


@pytest.mark.parametrize(
    "text",
    [
        "Банкует Гриша\n7 К 9 | 10 8",
        "банкует Гриша\n7 К 9 | 10 8",
        "Гриша банкует\n7 К 9 | 10 8",
        "Банкир: Гриша\n7 К 9 | 10 8",
        "--- На банке Гриша ---\n7 К 9 | 10 8",
        "Пятница, банкует Гриша\n7 К 9 | 10 8",
        "Гриша is the dealer\n7 K 9 | 10 8",
        "7 К 9 | 10 8 (банкует Гриша)",
        "Вася: 7 К 9 | Гриша: 10 8",
        "Я: 7 К 9 | Гриша: 10 8",
        "Dealer Гриша: 7 K 9 | 10 8",
        "Банкир;Карты игрока;Карты банкира\nГриша;7 К 9;10 8",
        "banker name,player,banker\nГриша,7 K 9,10 8",
        '{"banker": "Гриша", "hands": [{"player": "7 K 9", "banker": "10 8"}]}',
        '[{"player": ["7", "K", "9"], "dealer": {"name": "Гриша", "cards": ["10", "8"]}}]',
    ],
    ids=ascii,
)
def test_the_bankers_name_reaches_the_record(text):
    record = read(text)
    assert (bankers(record), hands(record)) == (["Гриша"], ["7 K 9 | 10 8"])


@pytest.mark.parametrize(
    "line",
    [
        "banker wins",
        "Banker looks tired",
        "банкир опять выиграл",
        "he deals fast",
        "банкир курит",
        "dealer smiled",
    ],
)
def test_a_sentence_about_the_banker_names_nobody(line):
    record = read(f"7 K 9 | 10 8\n{line}\nA 8 | 9 9")
    assert (bankers(record), skipped(record)) == ([], [(2, line)])


@pytest.mark.parametrize("name", ["me", "Player 2", "гриша", "7"])
def test_any_name_may_stand_on_a_banker_line(name):
    record = read(f"banker {name}\n7 K 9 | 10 8")
    assert (bankers(record), hands(record)) == ([name], ["7 K 9 | 10 8"])


def test_a_name_in_every_row_counts_when_it_changes():
    rows = [f"{name},7 K 9,10 8" for name in "NNSSNN"]
    record = read(
        "\n".join(["dealer,player cards,dealer cards", *rows])
        .replace("N,", "North,")
        .replace("S,", "South,")
    )
    assert (bankers(record), shuffles(record)) == (["North", "South", "North"], 3)


@pytest.mark.parametrize(
    "text",
    [
        "дата 06.03.2026\n7 K 9 | 10 8",
        "Friday, 6 March 2026\n7 K 9 | 10 8",
        "6 марта 2026\n7 K 9 | 10 8",
        "March 6, 2026\n7 K 9 | 10 8",
        "[06.03.26 21:05] Иван: 7 K 9 | 10 8",
        "Дата;Игрок;Банкир\n46087;7 К 9;10 8",
        '{"messages": [{"date": "06.03.2026 21:05", "text": "7 K 9 | 10 8"}]}',
        "Дата;Игрок;Банкир\n06.03.2026;7 К 9;10 8",
        '[{"date": "2026-03-06T21:05:00", "player": "7 K 9", "banker": "10 8"}]',
    ],
    ids=ascii,
)
def test_the_date_reaches_the_record(text):
    assert dates(read(text)) == [date(2026, 3, 6)]


def test_day_and_month_are_told_apart_by_the_whole_file_or_not_at_all():
    assert dates(read("3/6/2026\n7 K 9 | 10 8\n3/13/2026\nA 8 | 9 9"))[0] == date(2026, 3, 6)
    assert dates(read("3/6/2026\n7 K 9 | 10 8\n13/6/2026\nA 8 | 9 9"))[0] == date(2026, 6, 3)
    unsure = read("3/6/2026\n7 K 9 | 10 8")
    assert (dates(unsure), skipped(unsure)) == ([], [(1, "3/6/2026")])
    assert refusal("date 2026-02-30\n7 K 9 | 10 8").problem is Problem.BAD_DATE


def test_an_evening_that_runs_past_midnight_keeps_its_date():
    text = "06.03.2026 23:58 7 K 9 | 10 8\n07.03.2026 00:01 A 8 | 9 9\n07.03.2026 20:00 A 7 | 9 8"
    record = read(text)
    assert write_record(record) == (
        "date 2026-03-06\n7 K 9 | 10 8\nA 8 | 9 9\ndate 2026-03-07\nA 7 | 9 8\n"
    )


def test_files_that_open_with_a_date_are_combined_with_no_extra_shuffle():
    first, second = read("date 2026-03-06\nshuffle\n7 K 9 | 10 8"), read("banker N\nA 8 | 9 9")
    assert shuffles(combine([("a", first), ("b", second)])) == 2


EVENINGS = """\
evening 7f3a9c2e 3
rules open-card
date 2026-03-06
players 4
banker North
shuffle
7 K 9 | 10 8  bet=50 me
missed
players ?
A 8 | 9 9
players 2
10 6 9 |
evening 12345678 10
shuffle
10 9 | 10 7
missed
"""


@pytest.mark.parametrize("spelling", [{}, RUSSIAN], ids=["en", "ru"])
def test_ids_players_and_missed_hands_are_written_as_they_were_read(spelling):
    record = read(EVENINGS)
    assert write_record(record) == EVENINGS
    assert read("".join(write_lines(record.entries, spelling))) == record


def test_a_new_evening_forgets_the_date_banker_players_and_rules():
    first, *_rest, last = in_their_settings(read(EVENINGS))
    assert first.setting[2:] == (date(2026, 3, 6), "North", 4)
    assert (last.setting[2:], last.duel.variants.open_card) == ((None, None, None), False)


@pytest.mark.parametrize(
    "dress",
    [
        lambda text: "Friday at the club\n" + text,
        lambda text: text.replace(" | ", " / "),
        lambda text: "20/03/26, 21:00 - Petr: " + text,
        lambda text: text.replace("evening", "вечер").replace("players", "игроков") + "the end",
    ],
    ids=["a title", "slashes", "a chat", "Russian"],
)
def test_those_lines_hold_in_a_file_that_is_no_log(dress):
    def read_as(text):
        return [(t.setting.evening, *t.setting[3:], t.duel) for t in in_their_settings(read(text))]

    assert read_as(dress(EVENINGS)) == read_as(EVENINGS)


def test_each_banker_keeps_the_count_of_players_that_held_for_him():
    text = "players 3\nbanker A\nA A |\nbanker B\nA A |\nplayers ?\nA A |\nbanker A\nA A |\n"
    for banker in by_banker(read(text)):
        assert [turn.setting.players for turn in in_their_settings(banker.record)] == [3, None]


def test_a_missed_hand_is_counted_and_breaks_no_rule():
    verdict = judge(read(EVENINGS))
    assert (verdict.contents.hands, verdict.illegal) == (6, ())

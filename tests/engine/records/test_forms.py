"""Forms that invite a wrong guess. Each is read exactly, asked about, or refused as what it is."""

from datetime import date
from pathlib import Path

import pytest

from engine.records.bankers import by_banker, by_evening
from engine.records.errors import Problem
from engine.records.fields import Meaning
from engine.records.log.reader import read_log
from engine.records.record import Shuffle
from tests.support.reading import hands, read, refusal, skipped

FORMS = Path(__file__).with_name("forms")
BANKERS = {
    "lower-case-name.txt": {"Пётр": 1, "ахмет": 1},
    "bank-passes-in-words.txt": {"Саша": 2, None: 2},
    "name-like-cards.txt": {"Пётр": 1, "Jack King": 1},
    "two-sashas.txt": {"Саша (рыжий)": 2, "Саша (лысый)": 2},
    "same-hand-six-times.txt": {"Boris": 24},
    "three-evenings-us-dates.txt": {"Gleb": 12},
}
HANDS = {
    "totals-in-brackets.txt": ["10 9 | 10 8", "K 7 9 | 10 10", "A 7 | 6 10 9"],
    "thousands.txt": ["8 J 9 | 10 7", "9 7 10 |", "10 9 | 6 Q 9", "Q 6 A | 7 7 8"],
    "markdown.txt": ["7 K 9 | 10 8", "10 6 9 |", "J 7 8 | K 6 A"],
    "telegram-page.html": ["Q J 7 A |", "J A A |", "A 6 | 9 8", "10 J 10 |"],
    "whatsapp-iphone.zip": ["10 8 | J 9 J 10", "J Q 6 7 | J 8 7", "10 A |", "A K 8 |"],
    "short-reply.txt": [
        "J 9 6 | 7 A", "J 10 Q 8 |", "8 9 | 9 Q A", "K Q K 8 | 7 10",
        "9 J 10 |", "A 7 | 6 10 J", "6 9 Q | 9 8", "8 7 Q | K K J A",
    ],
}  # fmt: skip
REFUSED = {
    "one-amount-of-ten.txt": (Problem.AMBIGUOUS_WORD, 2),
    "redrawn-hands.txt": (Problem.REDRAWN_HANDS, 8),
    "a-line-a-draw.txt": (Problem.LINE_A_DRAW, 4),
    "summary-table.csv": (Problem.COUNTS, None),
    "seats-in-one-cell.csv": (Problem.HANDS_IN_ONE_CELL, 2),
}


def form(name):
    return (FORMS / name).read_bytes()


def test_every_form_is_tested():
    assert {path.name for path in FORMS.iterdir()} == {*BANKERS, *HANDS, *REFUSED}


@pytest.mark.parametrize("name", BANKERS)
def test_whose_the_hands_are(name):
    found = by_banker(read(form(name)))
    assert {banker.name: len(hands(banker.record)) for banker in found} == BANKERS[name]


@pytest.mark.parametrize("name", HANDS)
def test_the_hands(name):
    assert hands(read(form(name))) == HANDS[name]


@pytest.mark.parametrize("name", REFUSED)
def test_the_refusals_name_the_form(name):
    error = refusal(form(name))
    assert (error.problem, error.line) == REFUSED[name]


@pytest.mark.parametrize(
    ("opening", "draw"),
    [
        ("{who}: {cards}", "{who} hits {card}"),
        ("{who}: {cards}", "  + {card}"),
        ("{who}: {cards}", "{who}: {card}"),
        ("{who} has {cards}", "{who} gets a {card}"),
        ("{who} {cards}", "взял {card}"),
    ],
    ids=ascii,
)
def test_a_line_for_each_draw_is_refused_however_it_is_worded(opening, draw):
    lines = []
    for who, hand in (("Player", "7 K 9"), ("Dealer", "9 Q J 6"), ("Player", "10 6 9")):
        lines.append(opening.format(who=who, cards=hand.rsplit(" ", hand.count(" ") - 1)[0]))
        lines += [draw.format(who=who, card=card) for card in hand.split()[2:]]
    error = refusal("\n".join(lines))
    assert (error.problem, error.line) == (Problem.LINE_A_DRAW, 2)


@pytest.mark.parametrize("cell", ["9 8 / K 6 7", "9 8; K 6 7", "9 8 | K 6 7", "[9 8] [K 6 7]"])
def test_several_hands_in_a_cell_are_refused_whatever_parts_them(cell):
    assert refusal(f"players,dealer\n{cell},10 6 9\nA 8,9 9").problem is Problem.HANDS_IN_ONE_CELL


def test_hands_that_are_numbered_backwards_are_no_table_of_counts():
    text = "N,player,dealer\n{},7 K 9,10 8\n{},A 8,9 9\n{},10 6 9,"
    assert len(hands(read(text.format(52, 51, 50)))) == 3
    assert refusal(text.format(437, 200, 77)).problem is Problem.COUNTS


def test_the_phones_log_is_read_as_written():
    data = form("same-hand-six-times.txt")
    assert read(data) == read_log(data.decode())
    assert sum(hand.startswith("10 9 |") for hand in hands(read(data))) == 6


def test_thousands_are_bets():
    record = read(form("thousands.txt"))
    assert ([duel.bet for duel in record.duels()], skipped(record)) == ([3000] * 4, [])


def test_the_rule_under_a_markdown_header_is_no_shuffle():
    assert read(form("markdown.txt")).entries.count(Shuffle()) == 2


def test_only_month_first_keeps_the_messages_in_order():
    days = [evening.first_day for evening in by_evening(read(form("three-evenings-us-dates.txt")))]
    assert days == [date(2026, 3, 6), date(2026, 4, 3), date(2026, 5, 8)]


@pytest.mark.parametrize(("last", "hand"), [("skip", "A 7 | 9 9"), ("banker", "A 7 | 9 9 10")])
def test_the_user_says_whether_a_doubtful_ten_is_a_card(last, hand):
    fields = (Meaning.PLAYER, Meaning.BANKER, Meaning(last))
    expected = ["10 9 | 10 8", hand, "K 7 9 | 6 K 7", "8 9 | 10 7"]
    assert hands(read(form("one-amount-of-ten.txt"), fields=fields)) == expected

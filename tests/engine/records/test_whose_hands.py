"""No hand is given to a banker who may not have dealt it."""

import io
import json
import zipfile

import pytest

from engine.records.bankers import by_banker
from engine.records.errors import Problem
from engine.records.options import TALK
from tests.support.reading import hands, read, refusal, skipped

FIRST, SECOND = ["10 9 / 10 8", "A 7 / 9 9"], ["K 7 9 / 10 10", "8 9 / 6 10 7"]
PASSES = [
    "теперь Миша", "Миша", "банк перешёл к Мише", "дальше сдаёт другой", "смена банкира",
    "Саша отдал банк", "очередь Миши", "банк у рыжего", "— Миша —", "новый банк",
    "now Mike", "Mike's turn", "Mike takes over", "the bank passed", "new dealer", "over to Mike",
    "Sasha knocked, next one", "dealer changed", "2nd bank", "Mike:", "(Mike)", "Mike 21:05",
    "date 2026-03-21, at Mike's", "Total: +120, now Mike", "banker J K", "банкует Т К",
]  # fmt: skip


def game(line, opening="banker Саша"):
    return [opening, *FIRST, line, *SECOND]


def whatsapp(lines):
    return "\n".join(f"20/03/26, 21:{n:02} - Petr: {line}" for n, line in enumerate(lines))


def telegram_json(lines):
    messages = [{"date": "2026-03-20T21:05:00", "from": "Petr", "text": line} for line in lines]
    return json.dumps({"name": "Club", "messages": messages})


def telegram_html(lines):
    message = (
        '<div class="message default clearfix"><div class="initials">K</div><div class="body">'
        '<div class="pull_right date details" title="20.03.2026 21:05:00 UTC+03:00">21:05</div>'
        '<div class="from_name">\nPetr\n</div><div class="text">\n{}\n</div></div></div>\n'
    )
    return f"<!DOCTYPE html>\n<html><body>{''.join(map(message.format, lines))}</body></html>"


def zipped(lines, *others):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("WhatsApp Chat with Club.txt", whatsapp(lines))
        for name in others:
            archive.writestr(name, "7 K 9 | 10 8")
    return file.getvalue()


def table(lines):
    return "player;banker\n" + "\n".join(line.replace(" / ", ";") for line in lines)


CHATS = [whatsapp, telegram_json, telegram_html, zipped]


def counts(record):
    return {banker.name: len(hands(banker.record)) for banker in by_banker(record)}


@pytest.mark.parametrize("written", ["\n".join, table, *CHATS], ids=lambda f: f.__name__)
@pytest.mark.parametrize("line", PASSES, ids=ascii)
def test_the_hands_after_the_bank_passed_do_not_stay_with_the_banker_before(line, written):
    record = read(written(game(line)))
    assert counts(record)["Саша"] == 2
    assert len(hands(record)) == 4
    assert bool(record.unread) == (None in counts(record))


@pytest.mark.parametrize("remark", ["теперь Миша", "(Mike deals now?)", "bank passed"])
def test_a_remark_beside_a_hand_may_pass_the_bank_too(remark):
    text = "\n".join(["banker Саша", *FIRST, f"{SECOND[0]} {remark}", SECOND[1]])
    assert counts(read(text)) == {"Саша": 2, None: 2}


def test_they_are_set_apart_only_until_the_next_banker_line():
    record = read("\n".join([*game("tea"), "banker Саша", *FIRST]))
    assert counts(record) == {"Саша": 4, None: 2}
    assert [(line.line, line.text, line.banker) for line in record.unread] == [(4, "tea", "Саша")]


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ({"remarks": True}, {"Саша": 4}),
        ({"bankers": (TALK,)}, {"Саша": 4}),
        ({"bankers": ("Миша",)}, {"Саша": 2, "Миша": 2}),
        ({"bankers": (None,)}, {"Саша": 2, None: 2}),
    ],
)
def test_the_user_can_say_whose_they_are(told, expected):
    record = read("\n".join(game("теперь Миша")), **told)
    assert (counts(record), record.unread) == (expected, ())


@pytest.mark.parametrize("line", ["# теперь Миша", "21:05", "Score: 7 - 9", "Саша перетасовал", ""])
def test_a_line_that_is_understood_changes_no_banker(line):
    assert counts(read("\n".join(game(line)))) == {"Саша": 4}


@pytest.mark.parametrize("word", ["L 100", "Ouch 50", "W"])
def test_a_word_in_place_of_the_bankers_cards_is_not_his_name(word):
    assert counts(read(f"7 K 9 / 10 8\n10 6 9 / {word}\nA 8 / 9 9")) == {None: 3}


def test_a_file_that_names_nobody_sets_nothing_apart():
    assert read("\n".join(game("теперь Миша", opening="Friday"))).unread == ()


@pytest.mark.parametrize("written", CHATS, ids=lambda f: f.__name__)
@pytest.mark.parametrize("line", ["at 9", "в 10", "ok", "so close", "буду в 8", "10", "a 7?"])
def test_in_a_chat_plain_talk_is_listed_and_changes_nothing(line, written):
    record = read(written(game(line)))
    assert counts(record) == {"Саша": 4}
    assert line in [text for _line, text in skipped(record)]


@pytest.mark.parametrize("keyword", ["banker", "Banker:", "банкует", "банкомёт"], ids=ascii)
@pytest.mark.parametrize(
    "name",
    [
        "ахмет",
        "дядя витя",
        "Саша (рыжий)",
        "Саша (тот, что слева)",
        "«Первый»",
        "Первый",
        "Jack King",
        "jack king",
        "валет король",
        "Туз",
        "O'Neil",
        "A. K.",
    ],
    ids=ascii,
)
def test_after_the_keyword_any_name_is_a_name(keyword, name):
    assert counts(read("\n".join(game(f"{keyword} {name}")))) == {"Саша": 2, name: 2}


def test_a_dash_is_no_part_of_the_name():
    assert counts(read("\n".join(game("banker — Миша")))) == {"Саша": 2, "Миша": 2}


def test_where_each_side_has_a_line_the_same_words_are_his_cards():
    text = "player Ten Nine\nbanker Jack King Ace\nplayer Ace Seven\nbanker Nine Nine"
    assert hands(read(text)) == ["10 9 | J K A", "A 7 | 9 9"]


def test_an_archive_is_read_if_it_is_clear_which_file_is_the_record():
    assert len(hands(read(zipped(game(""), "notes.txt", "IMG-1.jpg")))) == 4
    assert refusal(zipped(game(""), "WhatsApp Chat with Bob.txt")).problem is Problem.BAD_ARCHIVE

"""Records as people write them give the same result as the clean file."""

import json

import pytest

from engine.records.errors import Problem
from engine.records.log.writer import write_record
from engine.records.notes import Remark
from engine.records.record import Shuffle
from tests.support.reading import decks, hands, read, refusal, remarks, workbook
from trainer.text.errors import describe

HANDS = ["7 K 9 | 10 8", "A J Q 6 | Q A 6"]
SUITED = ["7♠ K♥ 9♦ | 10♣ 8♠", "A♣ J♦ Q♥ | Q♠ A♥ 6♣"]
RANKS = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]
DECK = [rank + suit for rank in RANKS for suit in "♠♥♦♣"]
FIRST = [DECK[5 * n % 36] for n in range(36)]
SECOND = [DECK[(7 * n + 3) % 36] for n in range(36)]
TWO_DECKS = [" ".join(FIRST), " ".join(SECOND)]


@pytest.mark.parametrize(
    "text",
    [
        "7 k 9 | 10 8\na j q 6 | q a 6",
        "7 К 9 | 10 8\nТ В Д 6 | Д Т 6",
        "7 к 9 | 10 8\nт в д 6 | д т 6",
        "7 K 9 | 10 8\nT B D 6 | D T 6",
        "7 K 9 | 10 8\nT V D 6 | D T 6",
        "7 K 9 | 10 8\nT B Д 6 | Д Т 6",
        "7 К 9 | 1O 8\nА J Q 6 | Q A 6",
        "7 K 9 | T 8\nA J Q 6 | Q A 6",
        "7 K 9 | 0 8\nA J Q 6 | Q A 6",
        "7 4 9 | 10 8\n11 2 3 6 | 3 11 6",
        "семерка король девятка | десятка восьмёрка\nтуз вальт дама шестерка | даму туза шестёрку",
        "seven king nine | ten eight\nAce Jack Queen six | queen ace six",
        "7K9 | T8\nAJQ6 | QA6",
        "7-K-9 | 10-8\nA+J+Q+6 | Q+A+6",
        "10-8\n7 K 9 | 10 8 (я выиграл)\nA J Q 6 | Q A 6 (so close)",
        "игрок 7 К 9\nбанкир 10 8\nигрок Т В Д 6 банкир Д Т 6",
        "7,K,9|10,8\nA,J,Q,6|Q,A,6",
        "7; K; 9 | 10; 8\nA; J; Q; 6 | Q; A; 6",
        "7\tK\t9\t|\t10\t8\nA\tJ\tQ\t6\t|\tQ\tA\t6",
        "7 K 9 / 10 8\nA J Q 6 / Q A 6",
        "7 K 9 - 10 8\nA J Q 6 — Q A 6",
        "7 K 9 vs 10 8\nA J Q 6 VS. Q A 6",
        "игрок: 7 К 9 банкир: 10 8\nИгрок: Т В Д 6, Банкомёт: Д Т 6",
        "Player: 7 K 9\nBanker: 10 8\n\nPlayer: A J Q 6\nBanker: Q A 6",
        "dealer: 10 8 player: 7 K 9\ndealer: Q A 6 player: A J Q 6",
        "1. 7 K 9 | 10 8\n2. A J Q 6 | Q A 6",
        "7) 7 K 9 | 10 8\n8) A J Q 6 | Q A 6",
        "1 7 K 9 | 10 8\n2 A J Q 6 | Q A 6",
        "Hand 7: 7 K 9 | 10 8\nHand 8: A J Q 6 | Q A 6",
        "Раздача 9\n7 K 9 | 10 8\nРаздача 10\nA J Q 6 | Q A 6",
        "Friday at the club\r\n10.06.2024\r\n\r\n7 K 9 | 10 8  # won\r\nA J Q 6 | Q A 6\r\n",
        "Пятница, 7 июня\n7 K 9 | 10 8\nA J Q 6 | Q A 6",
        "Game of 8 June 2024\n7 K 9 | 10 8\nA J Q 6 | Q A 6",
        "[10.06.2024 21:07] 7 K 9 | 10 8\n[10.06.2024 21:08] A J Q 6 | Q A 6",
        "[10.06.2024 21:07] Club: 7 K 9 | 10 8\n[10.06.2024 21:08] Club: A J Q 6 | Q A 6",
        "- 7 K 9 | 10 8\n- A J Q 6 | Q A 6",
        "7 K 9 (20) | 10 8 (18) win\nA J Q 6 = 22 | Q A 6 = 20",
        "7\u00a0K\u00a09 | 10 8\u200b\nA J Q 6 | Q A 6 ",
        "| Player | Banker |\n|---|---|\n| 7 K 9 | 10 8 |\n| A J Q 6 | Q A 6 |",
        "player,banker\n7 K 9,10 8\nA J Q 6,Q A 6",
        "№;Игрок;Банкир\n1;7 К 9;10 8\n2;Т В Д 6;Д Т 6",
        "banker\tplayer\tnote\n10 8\t7 K 9\tclose\nQ A 6\tA J Q 6\t",
        'Evening\n\nplayer,banker\n"7, K, 9","10, 8"\n"A, J, Q, 6","Q, A, 6"\n,\n',
        "7 K 9,10 8\nA J Q 6,Q A 6",
        "hand,recipient,card\n1,player,7\n1,banker,10\n1,player,K\n1,player,9\n1,banker,8\n"
        + "".join(f"2,player,{c}\n" for c in "AJQ6")
        + "".join(f"2,banker,{c}\n" for c in "QA6"),
        "кому;карта\n"
        + "игрок;7\nигрок;К\nигрок;9\nбанкир;10\nбанкир;8\n"
        + "".join(f"игрок;{c}\n" for c in "ТВД6")
        + "".join(f"банкир;{c}\n" for c in "ДТ6"),
        '[{"player": ["7", "K", 9], "banker": [10, 8]}, {"player": "A J Q 6", "banker": "Q A 6"}]',
        workbook([["Игрок", "Банкир"], ["7 К 9", "10 8"], ["Т В Д 6", "Д Т 6"]]),
    ],
    ids=lambda text: ascii(text[:24]) if isinstance(text, str) else "xlsx",
)
def test_a_hand_log(text):
    record = read(text)
    assert (record.kind, record.deck, hands(record)) == ("hands", 36, HANDS)


@pytest.mark.parametrize(
    "text",
    [
        "7s Kh 9d | 10c 8s\nAc Jd Qh | Qs Ah 6c",
        "7S KH 9D | TC 8S\nAC JD QH | QS AH 6C",
        "7sKh9d | Tc8s\nAcJdQh | QsAh6c",
        "7♠K♥9♦ | 10♣8♠\nA♣J♦Q♥ | Q♠A♥6♣",
        "♠7 ♥K ♦9 | ♣10 ♠8\n♣A ♦J ♥Q | ♠Q ♥A ♣6",
        "s7 hK d9 | c10 s8\ncA dJ hQ | sQ hA c6",
        "7♤ K♡ 9♢ | 10♧ 8♤\nA♧ J♢ Q♡ | Q♤ A♡ 6♧",
        "7♠️ K♥️ 9♦️ | 10♣️ 8♠️\nA♣️ J♦️ Q❤️ | Q♠️ A❤️ 6♣️",
        "7 ♠ K ♥ 9 ♦ | 10 ♣ 8 ♠\nA ♣ J ♦ Q ♥ | Q ♠ A ♥ 6 ♣",
        "7п Кч 9б | 10к 8п\nТк Вб Дч | Дп Тч 6к",
        "7п Кч 9б | 10т 8п\nТт Вб Дч | Дп Тч 6т",
        "7 пик, король червей, 9 бубен | десятка треф, восьмёрка пик\n"
        "туз крестей, валет бубей, дама черви | пиковая дама, туз червей, шестерка треф",
        "seven of spades, king of hearts, nine of diamonds | ten of clubs, 8 of spades\n"
        "ace of clubs, jack of diamonds, queen of hearts | Queen of Spades, A of hearts, 6 clubs",
        "#N7. ✅20(7♠K♥9♦) - 18(10♣8♠) #T38 (ID: 10)\n#N8. 16(A♣J♦Q♥) - ✅20(Q♠A♥6♣) #T36 #R",
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_hand_log_with_suits(text):
    assert hands(read(text)) == SUITED


def _rows(layout):
    return [layout(number, card) for number, deck in ((1, FIRST), (2, SECOND)) for card in deck]


_SUIT_NAMES = dict(zip("♠♥♦♣", ("spades", "hearts", "diamonds", "clubs"), strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "{0}\nshuffle\n{1}",
        "Shuffle\n{0}\nSHUFFLE\n{1}\nshuffle\n",
        "{0}\nтасовка\n{1}",
        "{0}\n---\n{1}",
        "Deck 6\n{0}\nDeck 7\n{1}",
        "Колода №9:\n{0}\nКолода №10:\n{1}",
        ":Rifle 9\n{0}\n:Rifle 10\n{1}",
        "Deck 1: {0}\nDeck 2: {1}",
        "1. {0}\n2. {1}",
        "{0}\n{1}",
        "{0} {1}",
        "{0}\n\n{1}",
    ],
)
@pytest.mark.parametrize("between", [" ", ", ", ";", "\t", "\n"])
def test_a_deck_log(text, between):
    record = read(text.format(between.join(FIRST), between.join(SECOND)))
    assert (record.kind, record.deck, decks(record)) == ("decks", 36, TWO_DECKS)


@pytest.mark.parametrize(
    "data",
    [
        "\n".join(f"{n}. {card}" for deck in (FIRST, SECOND) for n, card in enumerate(deck, 1)),
        "\n".join(f"{n} {card}" for n, card in enumerate(FIRST + SECOND, 1)),
        ",".join(f"card {n}" for n in range(1, 37))
        + "\n"
        + ",".join(FIRST)
        + "\n"
        + ",".join(SECOND),
        "deck;cards\n" + "\n".join(f"{n};{deck}" for n, deck in enumerate(TWO_DECKS, 7)),
        "shuffle,card\n" + "\n".join(_rows(lambda n, card: f"{n},{card}")),
        "shuffle,card\n" + "\n".join(_rows(lambda n, card: f"{n},{card}"))[1:],
        "тасовка;карта;масть\n" + "\n".join(_rows(lambda n, c: f"{n};{c[:-1]};{c[-1]}")),
        "rank,suit\n" + "\n".join(_rows(lambda _n, c: f"{c[:-1]},{_SUIT_NAMES[c[-1]]}")),
        json.dumps([FIRST, SECOND]),
        json.dumps(FIRST + SECOND),
        json.dumps(TWO_DECKS),
        json.dumps({"decks": [FIRST, SECOND]}, indent=2, ensure_ascii=False),
        f"```json\n{json.dumps([FIRST, SECOND])}\n```",
        f"// Friday\n{json.dumps([FIRST, SECOND])}",
        json.dumps(
            [[{"rank": c[:-1], "suit": _SUIT_NAMES[c[-1]]} for c in d] for d in (FIRST, SECOND)]
        ),
        workbook([FIRST, SECOND]),
        workbook(
            [
                ["Shuffle", "Card", "Suit"],
                *_rows(lambda n, c: [n, int(c[:-1]) if c[0] < "A" else c[:-1], c[-1]]),
            ]
        ),
        workbook([["Deck 1", "Deck 2"], *zip(FIRST, SECOND, strict=True)]),
    ],
    ids=lambda data: ascii(data[:24]) if isinstance(data, str) else "xlsx",
)
def test_a_deck_log_in_a_list_or_a_table(data):
    assert decks(read(data)) == TWO_DECKS


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "koi8-r", "cp866"],
)
@pytest.mark.parametrize(
    "text",
    ["7 К 9 | 10 8\nТ В Д 6 | Д Т 6", "Пятница\r\nтасовка\r\n7 к 9 | 10 8\r\nт в д 6 | д т 6"],
)
def test_an_encoding(text, encoding):
    is_told = encoding in ("koi8-r", "cp866")
    assert hands(read(text.encode(encoding), encoding=encoding if is_told else None)) == HANDS
    if is_told:
        assert "--encoding" in describe(refusal(text.encode(encoding)))


@pytest.mark.parametrize("bust", ["10 6 9", "10 6 9 перебор", "игрок 10 6 9 перебор", "P: 10 6 9"])
def test_a_bust_needs_no_bar(bust):
    assert hands(read(f"7 K 9 | 10 8\n{bust}")) == [HANDS[0], "10 6 9 |"]


def test_one_stray_five_does_not_make_a_hand_log_one_of_52_cards():
    assert read("7 K 9 | 10 5").deck == 36


def test_the_optional_lines_and_marks():
    text = "shuffle\nheld A ?\nround\ncut 6\nup 9\nA 8 | 9 9  bet=50 seat=3 dark\n? ? |  marker\n"
    assert write_record(read(text)) == text


@pytest.mark.parametrize(
    ("size", "ranks"),
    [(24, RANKS[3:]), (32, RANKS[1:]), (36, RANKS), (52, [*"2345", *RANKS])],
)
def test_the_deck_size_is_inferred_and_can_be_overridden(size, ranks):
    text = " ".join(rank + suit for suit in "sdhc" for rank in ranks)
    assert read(text).deck == size
    assert read(text, deck=52).deck == 52
    assert (Remark.SMALL_DECK in remarks(read(text))) == (size < 36)


def test_a_shoe_is_noticed():
    record = read(" ".join(sorted(FIRST + SECOND, key=lambda card: card[0])))
    assert (record.decks, len(record.entries)) == (2, 1)
    assert Remark.SHOE in remarks(record)


def test_what_is_assumed_or_passed_over_is_noted():
    record = read("Friday\n" + "7 K 9 | T 8\nA J Q 6 | Q A 6\n" * 9)
    assert remarks(record) == {Remark.T_IS_TEN, Remark.SHUFFLE_EACH_HAND}
    assert [skipped[:2] for skipped in record.skipped] == [(1, "Friday")]


@pytest.mark.parametrize(("every", "shuffles"), [("hand", 6), (2, 3)])
def test_the_user_can_say_where_the_shuffles_were(every, shuffles):
    record = read("7 K | 10 8\n" * 6, shuffle_every=every)
    assert sum(isinstance(entry, Shuffle) for entry in record.entries) == shuffles


@pytest.mark.parametrize(
    ("text", "line", "column", "hint"),
    [
        ("7 K 9 | 10 8\n7 K l0 | 10 8", 2, 5, "10"),
        ("7 K 9 | 10 8\nA Kk9 Z | 6", 2, 7, ""),
        ("7s 8s 9s\nJs Qx Ks", 2, 4, "Q"),
        ("7s\n8s\n1s\nJs", 3, 1, "10s"),
        ("7s\n8s\nKx\nJs", 3, 1, "K"),
        ("six seven eight\nnine quene king", 2, 6, "queen"),
        ("туз\nдама\nкороь\nвалет", 3, 1, "король"),
        ("player,banker\n7 K,10 8\n9 X,10 8", 3, 3, ""),
    ],
)
def test_a_mistyped_card_is_an_error_and_no_heading(text, line, column, hint):
    error = refusal(text)
    assert (error.problem, error.line, error.column) == (Problem.NOT_A_CARD, line, column)
    assert not hint or error.hint == hint


@pytest.mark.parametrize(
    ("text", "problem", "line"),
    [
        ("", Problem.EMPTY, None),
        (" \n\n", Problem.EMPTY, None),
        ("Dear diary,\nnothing happened.", Problem.NO_CARDS, 1),
        ("7 K | 10 8\n7 K | 10 | 8", Problem.MANY_BARS, 2),
        ("7 K | 10 8\n7 K 10 8 9 6", Problem.NO_BAR, 2),
        ("7 K | 10 8  bet=lots", Problem.BAD_MARK, 1),
        ("cut 6 7\n7 K | 10 8", Problem.ONE_CARD_WANTED, 1),
        ('["7s", "8s",\n "9s"', Problem.BAD_JSON, 2),
        ("recipient,card\nplayer,7\nsomebody,8", Problem.NOT_A_RECIPIENT, 3),
        ("shuffle,card\n1,7s\n#REF!,8s\n1,9s\n2,7s", Problem.BAD_MARK, 3),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", Problem.DOCUMENT, None),
        (bytes(range(256)), Problem.BINARY, None),
        ("<html><body>7 K 9 | 10 8</body></html>", Problem.WEB_PAGE, None),
        (b"PK\x03\x04 not a zip", Problem.BAD_WORKBOOK, None),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", Problem.LOCKED_WORKBOOK, None),
    ],
)
def test_a_malformed_file(text, problem, line):
    error = refusal(text)
    assert (error.problem, error.line) == (problem, line)


@pytest.mark.parametrize(
    ("text", "problem", "options", "expected"),
    [
        ("7 T | 9 8", Problem.AMBIGUOUS_T, {"t_means": "ace"}, "7 A | 9 8\n"),
        ("A T | 10 8", Problem.AMBIGUOUS_T, {"t_means": "ten"}, "A 10 | 10 8\n"),
        ("6к 7к | 8к 9к", Problem.AMBIGUOUS_SUITS, {"suits": "after"}, "6♣ 7♣ | 8♣ 9♣\n"),
        ("A K 7 " * 30, Problem.AMBIGUOUS_SHUFFLES, {"shuffle_every": 3}, "shuffle\nA K 7\n" * 30),
    ],
)
def test_an_ambiguous_file_is_refused_until_an_option_settles_it(text, problem, options, expected):
    assert refusal(text).problem is problem
    assert write_record(read(text, **options)) == expected


def test_a_sheet_can_be_chosen():
    data = workbook([["player", "banker"], ["7 K 9", "10 8"]], title="Friday")
    assert hands(read(data, sheet="Friday")) == HANDS[:1]
    assert refusal(data, sheet="Monday").hint == "Friday"

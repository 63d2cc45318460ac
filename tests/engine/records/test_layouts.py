"""One layout for the whole file, chosen by the rules of the game, or asked for."""

import json

import pytest

from engine.game.cards import Rank
from engine.records.errors import Problem
from engine.records.fields import Meaning
from engine.records.log.writer import write_cards, write_entry, write_record
from engine.records.notes import MAX_SKIPPED, Remark
from engine.records.record import Duel, Record, Shuffle
from tests.support import tables
from tests.support.decorating import bare, game
from tests.support.reading import decks, hands, read, refusal, remarks, skipped, workbook
from trainer.text.errors import describe

SIDES = [("7 K 9", "10 8"), ("10 6 9", ""), ("A 8", "9 Q J 6"), ("J 7 8", "K 6 A")]
FOUR = [f"{player} | {banker}".strip() for player, banker in SIDES]
EVENING = tables.record(tables.check_table(), 60, 1)


def four(form, header=""):
    lines = [form.format(p=p, b=b, n=n) for n, (p, b) in enumerate(SIDES, 7)]
    return "\n".join([header, *lines] if header else lines)


def evening(form, record=EVENING):
    return "\n".join(
        form.format(p=write_cards(e.player, suits=False), b=write_cards(e.banker, suits=False))
        for e in record.duels()
    )


def meanings(text):
    return tuple(map(Meaning, text.split(",")))


@pytest.mark.parametrize(
    "form",
    [
        "{p} | {b} lost 10", "{p} | {b} выиграл 10", "{p} | {b} +10", "{p} | {b} 10$",
        "{p} | {b} 10 руб", "{p} | {b} (10)", "{p} | {b} 10", "{p} | {b}, 10", "{p} | {b} | 10",
        "{p} | {b} bank 10", "{p} | {b} 1,000", "{p} | {b} 2,50", "{p} | {b} x2", "{p} | {b} 9:10",
        "10р {p} | {b}", "{n} {p} | {b}", "{n} | {p} | {b}", "#{n} {p} | {b}", "{n}.{p} | {b}",
        "№{n} {p} | {b}", "Hand {n} {p} | {b}", "8.10 {p} | {b}", "8/10 {p} | {b}",
        "won {p} | {b}", "Jack: {p} | {b}", "Катя {p} | {b}", "В: {p} | {b}",
        "Стол 7, Дима: {p} | {b}", "{p} | {b} так себе", "{p} | {b} (he had a 10 again)",
        "{p} | {b} // 10 more to go", "{p} V {b}", "{p} x {b}", "{p} : {b}", "{p} → {b}",
        "{p} \\ {b}", "{p}/{b}", "{p} на {b}", "[{p}] [{b}]", "({p}) ({b})", "{p}; {b}",
        "me {p} dealer {b}", "у меня {p}, у банкира {b}", "dealer: {b} / me: {p}",
        "P: {p} D: {b}", "Вася {p} Гриша {b}", "- {p} - {b}", "Игрок: {p}\nБанк: {b}",
        "Dealer: {b}\nMe: {p}\n", "{n},{p},{b},10", "21:05 - Иван: {p} | {b}",
        "Tom K. {p} | {b}", "Anna: {p} Bob: {b}", "{n}\t{p}\t{b}", "[19:05] {p} : {b}",
        "{p} / {b} 1.5k", "[19:05] <ace> {p} | {b}", "- [x] {p} | {b}",
        "{p} | {b}  2-5", "{p} | {b} for 10", "{p} I {b}", "Vasya: {p}\nDealer: {b}",
        "{p} | {b} в 10", "player={p} dealer={b}", "{p} | {b} 3 losses in a row",
    ],
    ids=ascii,
)  # fmt: skip
def test_what_stands_beside_the_cards_is_no_card(form):
    assert hands(read(four(form))) == FOUR


@pytest.mark.parametrize(
    "header",
    [
        "Banker | Player",
        "Banker — Player",
        "# банкир / игрок",
        "Dealer vs me",
        "banker first",
        "Сначала банкир, потом игрок",
    ],
)
def test_a_header_puts_the_banker_first(header):
    assert hands(read(four("{b} | {p}", header))) == FOUR


def test_the_number_after_the_word_hand_is_no_card_where_other_lines_show_that():
    lines = [f"Hand {n} {hand}" for n, hand in enumerate(FOUR * 3, 1)]
    assert hands(read("\n".join(lines))) == FOUR * 3


def test_a_word_after_a_comma_opens_the_remark_even_where_cards_are_in_lower_case():
    assert hands(read("7 к 9 / 10 8\nт 8 / 9 6, к сожалению"))[1] == "A 8 | 9 6"


def test_a_second_header_changes_the_order_back():
    text = four("{b} | {p}", "Banker | Player") + "\n" + four("{p} | {b}", "Player | Banker")
    assert hands(read(text)) == FOUR * 2


@pytest.mark.parametrize("form", ["{b} | {p}", "{b},{p}", "Гриша: {b} | Вася: {p}"])
def test_with_no_header_the_play_shows_that_the_banker_stands_first(form):
    record = read(evening(form))
    assert hands(record) == hands(read(evening("{p} | {b}")))
    assert Remark.BANKER_FIRST in remarks(record)


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("Банк;Игрок", "{b};{p}"),
        ("House,Hero,Pot", "{b},{p},10"),
        ("Вася;Банкир;Выигрыш", "{p};{b};10"),
        ("#,player,player cards,dealer cards,dealer bust", "{n},2,{p},{b},0"),
        ("dealer_hand\tplayer_hand\twinner", "{b}\t{p}\tme"),
        ("No  Dealer     Player     Bet", "{n:<4}{b:<11}{p:<11}10"),
        ("time,hand", "21:05,{p} | {b}"),
        ("n | Player | Banker | Won", "{n} | {p} | {b} | 10"),
    ],
)
def test_the_titles_and_the_cells_tell_the_columns_apart(header, form):
    assert hands(read(four(form, header))) == FOUR


@pytest.mark.parametrize(
    "header",
    [
        "Player,,,,Banker,,,,Bet",
        "P1,P2,P3,P4,B1,B2,B3,B4,Bet",
        "Игрок,,,,Банкир,,,,Ставка\n1,2,3,4,1,2,3,4,руб",
        "Player,,,,Dealer,,,,\ncard 1,card 2,card 3,card 4,card 1,card 2,card 3,card 4,pot",
    ],
)
def test_a_card_a_cell(header):
    rows = [[*[*p.split(), "", ""][:4], *[*b.split(), "", "", "", ""][:4], "10"] for p, b in SIDES]
    assert hands(read("\n".join([header, *map(",".join, rows)]))) == FOUR


@pytest.mark.parametrize(
    "value",
    [
        [{"me": p, "house": b, "won": 10} for p, b in SIDES],
        {"players": 6, "games": [{"p": p.split(), "d": b.split()} for p, b in SIDES]},
        [
            {"dealer": {"cards": b.split(), "total": 10}, "player": {"cards": p.split()}}
            for p, b in SIDES
        ],
        {"players": ["Anna", "Bob"], "log": [{"player": p, "banker": b} for p, b in SIDES]},
        ["shuffle", *([p.split(), b.split()] for p, b in SIDES)],
        [{"timestamp_ms": 10**12 + n, "content": hand} for n, hand in enumerate(FOUR)][::-1],
        [["banker", "player"], *([b, p] for p, b in SIDES)],
        {str(n): {"player": p, "banker": b} for n, (p, b) in enumerate(SIDES)},
        {"messages": [{"text": [p, {"type": "bold", "text": f" | {b}"}]} for p, b in SIDES]},
    ],
)
def test_json_of_other_shapes(value):
    assert hands(read(json.dumps(value))) == FOUR


def test_a_total_that_could_be_a_card_is_known_by_the_other_lines():
    text = "7 K 9 20 | 10 8 18\n10 6 9 25 | K 6 10\nA 8 19 | 9 9 18\n8 9 17 | A 7 18"
    assert hands(read(text))[1] == "10 6 9 | K 6"


def test_a_result_after_a_total_takes_no_card_from_the_hand():
    text = four("{p} | {b} п") + "\n10 10 | К 7 В В 9=24 в"
    assert hands(read(text)) == [*FOUR, "10 10 | K 7 J J 9"]


def test_a_total_that_differs_from_the_cards_is_noted():
    record = read("7 K 9 = 20 | 10 8 = 18\n7 9 = 19 | 9 9 = 18")
    assert [note.lines for note in record.notes if note.remark is Remark.TOTALS_DIFFER] == [(2,)]


@pytest.mark.parametrize(
    ("line", "is_a_shuffle"),
    [
        ("he reshuffled", True),
        ("новая колода, Гриша", True),
        ("Банкир перемешал карты", True),
        ("he did not shuffle", False),
        ("не тасовал", False),
        ("asked him to shuffle", False),
        ("тасует после каждой раздачи", False),
        ("shuffled?", False),
        ("he shuffles badly", False),
    ],
)
def test_only_a_sentence_that_tells_of_a_shuffle_is_one(line, is_a_shuffle):
    record = read(f"shuffle\n7 K 9 | 10 8\n{line}\nA 8 | 9 9")
    assert record.entries.count(Shuffle()) == (2 if is_a_shuffle else 1)
    assert skipped(record) == ([] if is_a_shuffle else [(3, line)])


@pytest.mark.parametrize("form", ["{0}.{1}.{2}", "{0}{1}{2}", "{0}-{1}-{2}", "{0},{1},{2}"])
@pytest.mark.parametrize("divider", [" / ", " "])
def test_cards_joined_without_spaces(form, divider):
    lines = [
        form.format(*p) + divider + form.format(*b) for p, b in (("6K7", "9Q8"), ("8J9", "7KA"))
    ]
    assert hands(read("\n".join(lines))) == ["6 K 7 | 9 Q 8", "8 J 9 | 7 K A"]


@pytest.mark.parametrize("is_before", [False, True])
def test_the_cards_show_on_which_side_of_its_hand_a_noted_shuffle_came(is_before):
    clean = bare(game(1, hands=60))
    lines = []
    for place, entry in enumerate(clean):
        neighbour = clean[place - 1 : place] if is_before else clean[place + 1 : place + 2]
        if isinstance(entry, Duel):
            lines.append(write_entry(entry) + (" (shuffled)" if neighbour == [Shuffle()] else ""))
    assert bare(read("\n".join(lines))) == clean


@pytest.mark.parametrize(
    "text", ["10 6 9 /\nA A /", "10 6 9 -\nA A -", "10 6 9 v\nA A v", "10 6 9 перебор\nТ Т очко"]
)
def test_a_log_with_no_showdown_is_no_deck_log(text):
    assert hands(read(text)) == ["10 6 9 |", "A A |"]


@pytest.mark.parametrize(
    "line", ["Anna left at 10", "Вася ушёл в 10", "7/10", "at 9", "6 people came"]
)
def test_a_sentence_is_no_hand(line):
    record = read(f"7 K 9 / 10 8\n{line}\nA 8 / 9 9")
    assert (hands(record), skipped(record)) == (["7 K 9 | 10 8", "A 8 | 9 9"], [(2, line)])


def test_a_remark_is_no_shuffle_unless_the_cards_need_one():
    assert Shuffle() not in read("7 K 9 | 10 8\nhe smiled\nA 8 | 9 9").entries
    aces = "A A |\nA A |\n"
    assert read(f"{aces}next game\n{aces}").entries.count(Shuffle()) == 1


def test_all_that_is_not_read_is_reported_up_to_a_limit():
    record = read("Friday\n1. 21:05 Anna 7 K 9 (20) | 10 8  won 10 # a comment\nScore: 7 - 9")
    assert skipped(record) == [(1, "Friday"), (2, "Anna … won 10"), (3, "Score: 7 - 9")]
    many = read("shuffle\n7 K 9 | 10 8 +10\n" * (MAX_SKIPPED + 5))
    assert (len(many.skipped), many.skipped_count) == (MAX_SKIPPED, MAX_SKIPPED + 5)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("7 K 9 | 18\nA 8 | 9 9", Problem.TOTAL_FOR_CARDS),
        ("7 K 9 | 10 что-то", Problem.NOT_A_CARD),
        ("7 K 9 | 10 88", Problem.NOT_A_CARD),
        ("7 K 9 | 10 7 K?", Problem.NOT_A_CARD),
        ("7 K wanted 9 | 10 8", Problem.NOT_A_CARD),
        ("7 K 9 | 10 6 grabbed Q", Problem.NOT_A_CARD),
        ("7 K 9 | 10 +10", Problem.NOT_A_CARD),
        ("7 K 9 | 10 8 | 9 Q J | 9 9 | won\n7 K 9 | 10 8", Problem.MANY_BARS),
        ("7 K 9 | 10 7 A close one", Problem.AMBIGUOUS_WORD),
        ("17 | 20\n19 | 24\n23 |", Problem.TOTALS_ONLY),
        ("me 17 dealer 20\nme 19 dealer 24", Problem.TOTALS_ONLY),
        ("Игрок;Банкир\n17;20\n22;\n19;23", Problem.TOTALS_ONLY),
        ('[{"player": 17, "dealer": 20}]', Problem.TOTALS_ONLY),
        (
            "Hand #1: Hold'em No Limit\nAnna: posts small blind 5\nDealt to Anna [7s Kd]",
            Problem.POKER,
        ),
        ("hole_cards,flop,turn,river\n7s Kd,8h 9h 2c,Ac,3d", Problem.POKER),
        ("R9 B8 | R10 BK", Problem.COLOURS),
        ("player,banker\n7-K-9,10-Aug", Problem.HAND_TURNED_DATE),
        ("Вася;Петя;Гриша\n7 К 9;Д 10 6;10 8\nТ 8;9 9;6 К 7", Problem.MANY_HANDS),
        ('{"player": [[7, 9], [10, 8]], "dealer": [[9, 9], [10, 7]]}', Problem.HANDS_IN_ONE_CELL),
        ("n,player,banker\n1,7 K 9,10 8\n10 6 9 | 9 9", Problem.HAND_OUT_OF_PLACE),
        ("Игрок;;;Банкир;\ninf;К;9;10;8", Problem.AMBIGUOUS_LAYOUT),
        ("Игрок;;;Банкир;\n7;К;9;10;8\nТ;8;;9;9\nlost;К;9;10;8", Problem.NOT_A_CARD),
        ("player,banker\nA 8,9 9\n7 K 9,10 6,Q", Problem.HAND_OUT_OF_PLACE),
        ("player,banker\n7 K 9,10 8\nbanker,player\n9 9,A 8", Problem.HEADER_CHANGES),
        (four("{p} {b}"), Problem.NO_BAR),
    ],
    ids=lambda value: ascii(value[:30]) if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause_and_suggests_no_card(text, problem):
    error = refusal(text)
    assert error.problem is problem
    assert "Did you mean" not in describe(error) or error.text == "K?"


@pytest.mark.parametrize("figure", ["+10", "10$", "10р", "25", "100", "(18)", "=10"])
def test_no_hint_turns_an_amount_or_a_total_into_a_card(figure):
    error = (
        refusal(f"card,note\n7s,\n{figure},x\n8h,\nKd,")
        if figure not in ("(18)",)
        else refusal("7s 18 8h")
    )
    assert (error.problem, error.hint) == (Problem.NOT_A_CARD, "")


def test_an_amount_on_some_lines_is_never_taken_on_the_play_alone():
    lines = evening("{p} / {b}").split("\n")
    text = "\n".join(f"{line} 10" if n % 3 == 0 else line for n, line in enumerate(lines))
    assert refusal(text).problem is Problem.AMBIGUOUS_WORD
    assert hands(read(text, fields=meanings("player,banker,skip"))) == hands(read("\n".join(lines)))


@pytest.mark.parametrize(
    ("text", "problem", "told", "expected"),
    [
        (four("{b} | {p}"), Problem.AMBIGUOUS_LAYOUT, "banker,player", FOUR),
        ("Вася;Гриша\n7 К 9;10 8", Problem.AMBIGUOUS_LAYOUT, "banker,player", ["10 8 | 7 K 9"]),
        (four("Гриша: {b}\nВася: {p}"), Problem.WHO_BANKS, "banker,player", FOUR),
        (four("{p}\n{b}\n"), Problem.ONE_SIDE_A_LINE, "player,banker", FOUR),
        (
            "10 8\n9 Q J 6\nK 6 A",
            Problem.ONE_SIDE_A_LINE,
            "banker",
            ["| 10 8", "| 9 Q J 6", "| K 6 A"],
        ),
        (
            four("9 9,{p},{b}", "Игрок 1,Игрок 2,Банкир"),
            Problem.MANY_HANDS,
            "skip,player,banker",
            FOUR,
        ),
    ],
    ids=lambda value: ascii(value[:20]) if isinstance(value, str) else "",
)
def test_a_doubtful_file_is_asked_about_and_read_as_the_user_says(text, problem, told, expected):
    error = refusal(text)
    assert (error.problem, bool(error.fields)) == (problem, True)
    assert hands(read(text, fields=meanings(told))) == expected


def test_the_user_can_name_the_other_fields():
    text = "Гриша,7 K 9,10 8,6,06.03.2026,1\nГриша,A 8,9 9,7,06.03.2026,2"
    record = read(text, fields=meanings("name,player,banker,bet,date,shuffle"))
    assert write_record(record) == (
        "date 2026-03-06\nbanker Гриша\nshuffle\n7 K 9 | 10 8  bet=6\nshuffle\nA 8 | 9 9  bet=7\n"
    )
    record = read("6 7 K 9 | 10 8 7", fields=meanings("skip,player,banker,bet"))
    assert write_record(record) == "7 K 9 | 10 8  bet=7\n"
    assert (
        decks(read(four("{p} {b}"), fields=meanings("cards"), shuffle_every="line"))[0]
        == "7 K 9 10 8"
    )
    assert (
        refusal("left,right\n7 K,9 9", fields=meanings("skip,player,banker")).problem
        is Problem.FIELDS_DO_NOT_FIT
    )


def test_a_line_that_names_the_banker_says_whose_lines_are_his():
    assert hands(read(four("Вася: {p}\nГриша: {b}", "Банкует Гриша"))) == FOUR


@pytest.mark.parametrize(("player", "banker"), [(4, 17), (12, 12), (21, 21), (18, 4), (13, 20)])
def test_a_log_of_the_product_reads_as_written_however_oddly_it_is_played(player, banker):
    record = tables.record(tables.check_table(player, banker), 100, 1)
    unmarked = Record(tuple(tables.unmarked(record.entries)))
    assert read(write_record(record)) == record
    assert read(write_record(unmarked)) == unmarked


def test_a_card_that_a_cheat_always_gets_is_not_taken_for_an_amount():
    stacked = [duel for duel in tables.record(tables.check_table(), 900, 1).duels() if duel.banker]
    stacked = Record(tuple(duel for duel in stacked if duel.banker[0].rank is Rank.TEN))
    assert all("| 10 " in hand for hand in hands(read(evening("{p} / {b}", stacked))))


def test_a_cheats_record_reads_as_an_honest_one_does():
    crooked = game(3, hands=80, banker="greedy")
    rows = [[write_cards(e.banker), write_cards(e.player), 10] for e in crooked.duels()]
    assert list(read(workbook(rows)).duels()) == [e for e in bare(crooked) if isinstance(e, Duel)]


@pytest.mark.parametrize("sign", [";", "-"])
def test_a_divider_straight_after_the_time_is_read_as_a_bar_would_be(sign):
    hands = ["| 6 6 10", "| 6 7 9", "J K 8 6 | 6 A", "| K A 8", "7 K 9 | 9 9"]
    text = "".join(f"shuffle\n23:3{minute} {hand}\n" for minute, hand in enumerate(hands))
    problems = [refusal(written).problem for written in (text, text.replace("|", sign))]
    assert problems == [Problem.AMBIGUOUS_LAYOUT] * 2

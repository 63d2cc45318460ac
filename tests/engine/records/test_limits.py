"""Any bytes give a record or a clear error, and what is written reads back."""

import io
import json
import zipfile
from decimal import Decimal
from itertools import count

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.detect.analysis import judge
from engine.game.cards import Card, new_deck
from engine.records import errors
from engine.records.errors import RecordError
from engine.records.fields import Meaning
from engine.records.importing.assembly import Assembly
from engine.records.importing.sources.size_limits import refuse_too_many_cards
from engine.records.log.grammar import ENGLISH, RUSSIAN, tidy_name
from engine.records.log.reader import read_log, with_implied_shuffles
from engine.records.log.writer import write_lines, write_record
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.record import (
    Cut,
    Duel,
    Held,
    LoggedDeck,
    NewBanker,
    NewDate,
    Record,
    Round,
    Shuffle,
    Up,
)
from tests.support.oversized import LARGE_AND_FAULTY, PAST_A_LIMIT, one_sheet
from trainer.report.explanation import explain
from trainer.text.errors import describe
from trainer.text.words import plain

PIECES = [
    *[
        "6",
        "7",
        "10",
        "0",
        "11",
        "2",
        "5",
        "J",
        "Q",
        "K",
        "A",
        "T",
        "Т",
        "В",
        "д",
        "к",
        "♠",
        "♥️",
        "s",
        "d",
        "7s",
        "Tc",
        "?",
        "|",
        "/",
        "-",
        "vs",
        ":",
        ".",
        "#",
        ",",
        ";",
        '"',
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "=",
        "1",
        "99",
    ],
    *[
        "shuffle",
        "cut",
        "up",
        "held",
        "round",
        "bet=5",
        "seat=",
        "dark",
        "marker",
        "player",
        "banker",
        "card",
        "suit",
        "игрок:",
        "туз",
        "пик",
    ],
    *[" ", " ", " ", "\n", "\n", "\t", "\r", "---", "²", "٣", "\x85", "\u2028", "İ", "null"],
]


def read_or_explain(data, **options):
    try:
        return read_bytes(data, Options(**options))
    except RecordError as error:
        assert describe(error)  # noqa: PT017
        return None


@settings(max_examples=200)
@given(st.binary(max_size=200) | st.text(max_size=100).map(lambda text: text.encode()))
def test_any_bytes_give_a_record_or_a_clear_error(data):
    read_or_explain(data)


@settings(max_examples=700)
@given(
    st.lists(st.sampled_from(PIECES), max_size=25),
    st.sampled_from(["", " "]),
    st.sampled_from(["utf-8", "cp1251", "utf-16"]),
)
def test_any_jumble_of_card_words_gives_a_record_or_a_clear_error(pieces, space, encoding):
    read_or_explain(space.join(pieces).encode(encoding, "replace"))


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from([*PIECES[:22], "\n", "\n", "\nshuffle\n", "\nheld ", "\nup "]), max_size=25
    )
)
def test_whatever_is_read_can_be_judged_and_explained(pieces):
    if record := read_or_explain(" ".join(pieces).encode()):
        assert explain(judge(record), "").headline


@settings(max_examples=400)
@given(
    st.sampled_from(["1 | 7 K 9 | 10 8 10\n2 | A 8 | 9 9 10", "a;b;7 K 9;10 8 10;x", "10 8\n9 K"]),
    st.lists(st.sampled_from([m for m in Meaning if m is not Meaning.CARDS]), max_size=5),
    st.integers(0, 5),
)
@example("1 | 7 K 9 | 10 8 10", [Meaning.PLAYER, Meaning.SKIP, Meaning.SKIP], 2)
def test_any_fields_give_a_record_or_a_clear_error(text, others, place):
    read_or_explain(text.encode(), fields=(*others[:place], Meaning.BANKER, *others[place:]))


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(PIECES),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            st.sampled_from(["rank", "suit", "cards", "player", "banker", "bet"]), inner
        )
    ),
    max_leaves=12,
)


@settings(max_examples=300)
@given(_JSON)
def test_any_json_gives_a_record_or_a_clear_error(value):
    read_or_explain(json.dumps(value).encode())


@settings(max_examples=40)
@given(st.data())
def test_a_damaged_workbook_gives_a_record_or_a_clear_error(data):
    source, damaged = zipfile.ZipFile(io.BytesIO(one_sheet(("A1", "7 K | 9 8")))), io.BytesIO()
    victim = data.draw(st.sampled_from(source.namelist()))
    with zipfile.ZipFile(damaged, "w") as archive:
        for name in source.namelist():
            part = bytearray(source.read(name))
            if name == victim:
                part[data.draw(st.integers(0, len(part) - 1))] = data.draw(st.integers(0, 255))
            archive.writestr(name, bytes(part))
    read_or_explain(damaged.getvalue())


_CARDS = st.sampled_from(new_deck()) | st.sampled_from([Card(card.rank) for card in new_deck()])
_HAND = st.lists(_CARDS | st.none(), max_size=6).map(tuple)
_DUELS = st.builds(
    Duel,
    _HAND,
    _HAND,
    st.none() | st.integers(1, 10**9) | st.sampled_from([Decimal("2.5"), Decimal("0.05")]),
    st.none() | st.integers(1, 6),
    *[st.booleans()] * 6,
).filter(
    lambda duel: (
        duel.dealt
        and (duel.player or not duel.player_unordered)
        and (duel.banker or not duel.banker_unordered)
    )
)
_WORDS = ["banker", "wins", "shuffle", "Jack", "King", "10", "8", "?", "#", "=", "(x)", "Первый"]
_NAMES = (
    (st.text(max_size=70) | st.lists(st.sampled_from(_WORDS), max_size=3).map(" ".join))
    .map(lambda typed: tidy_name(plain(typed)))
    .filter(bool)
)
_ENTRIES = st.one_of(
    _DUELS, st.builds(Shuffle), st.builds(Round), st.builds(Cut, _CARDS), st.builds(Up, _CARDS),
    st.builds(Held, _HAND.filter(bool)), st.builds(NewBanker, _NAMES | st.none()),
    st.builds(NewDate, st.dates()),
)  # fmt: skip


@settings(max_examples=300)
@given(
    _DUELS,
    st.lists(st.tuples(_ENTRIES, st.sampled_from([1, 1, 1, 6])), max_size=10),
    st.sampled_from([ENGLISH, RUSSIAN]),
)
def test_a_hand_log_reads_back_the_same_with_any_names_and_repeats(duel, repeated, spelling):
    entries = [entry for entry, times in repeated for _ in range(times)]
    record = Record(tuple(with_implied_shuffles([Shuffle(), duel, *entries])))
    text = "".join(write_lines(record.entries, spelling))
    assert read_log(text) == read_bytes(text.encode(), Options(), doubts_logs=False) == record


@settings(max_examples=100)
@given(st.sampled_from([24, 32, 36, 52]), st.booleans(), st.data())
def test_a_deck_log_reads_back_the_same(size, suits, data):
    deck = [card if suits else Card(card.rank) for card in new_deck(size)]
    parts = st.tuples(st.permutations(deck), st.integers(1, size))
    decks = (
        LoggedDeck(tuple(cards[:n]))
        for cards, n in data.draw(st.lists(parts, min_size=1, max_size=4))
    )
    record = Record(tuple(decks), "decks", size)
    assert read_bytes(write_record(record).encode(), Options(deck=size)) == record


IN_THE_BENCHMARK_ALONE = (
    "long lines of words", "a slip in the last object", "comments alone", "totals in a sheet",
    "three sides in the last hand", "one card a line", "decks run together",
    "a million rows of totals", "cards in CSV", "a slip in the last hand", "totals in JSON",
)  # fmt: skip


@pytest.mark.parametrize(
    "case", [case for case in PAST_A_LIMIT | LARGE_AND_FAULTY if case not in IN_THE_BENCHMARK_ALONE]
)
def test_large_input_is_refused_without_reading_it_all(case, monkeypatch):
    make, problem = (PAST_A_LIMIT | LARGE_AND_FAULTY)[case]
    add, items = Assembly.count_in, count()

    def counted(*arguments):
        assert next(items) < 20_000
        add(*arguments)

    monkeypatch.setattr(Assembly, "count_in", counted)
    with pytest.raises(RecordError) as caught:
        read_bytes(make(), Options())
    assert caught.value.problem is problem


def test_long_lines_of_prose_are_refused_before_the_cards_are_counted(monkeypatch):
    monkeypatch.setattr(
        "engine.records.importing.sources.size_limits.refuse_too_many_cards",
        lambda _text: pytest.fail("counted"),
    )
    with pytest.raises(RecordError) as caught:
        read_bytes(b"7 K | 9 9\n" + (b"word more " * 500 + b"\n") * 300, Options())
    assert caught.value.problem is errors.Problem.TOO_MUCH_PROSE


def test_numbers_and_remarks_do_not_count_toward_the_limit():
    row = "12. 7♠ K♠ 9♠ | 10 ♠ 8 ♠  bet=10 seat=2  # 7 8 9 were due\n"
    refuse_too_many_cards(row * (errors.MAX_CARDS // 5))
    refuse_too_many_cards("7 s K d 9 h\n" * 300_000)
    with pytest.raises(RecordError):
        refuse_too_many_cards(row * (errors.MAX_CARDS // 5 + 1))

"""Lays out the rows of a CSV file or a sheet under their header."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from engine.records.errors import MAX_CARDS, Problem, RecordError
from engine.records.notes import Note, Remark
from engine.records.read.cards.words import fold, readings
from engine.records.read.draft import BLANK, HEADING, SHUFFLE, Draft, Item, Marks, Part, Words
from engine.records.read.infer.columns import Header, Layout, read_header
from engine.records.read.infer.lines import BANKER, PLAYER, read_line, read_mark, split_words

Row = tuple[int, Sequence[str]]
"""A line number and the cells."""

HEADER_WITHIN = 30
_YES = {"yes", "y", "true", "x", "+", "да", "истина", "shuffle", "тасовка"}
_NO = {"", "no", "n", "false", "-", "нет", "ложь"}
_EMPTY = {"-", "--", "n/a", "na", "nan", "none", "null", "нет"}


def csv_rows(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise RecordError(Problem.BAD_TABLE, line) from None


def find_header(rows: Iterable[Row]) -> tuple[int, Header] | None:
    for line, cells in islice(rows, HEADER_WITHIN):
        if cells and cells[0].lstrip().startswith("#") and len(cells[0].strip()) > 1:
            continue
        if header := read_header(cells):
            return line, header
    return None


@lru_cache(maxsize=4096)
def _words(cell: str) -> Words:
    text = fold(cell).strip()
    return () if text in _EMPTY else split_words(text)


class TableReader:
    """`rows` can be called more than once, so that a file is never held as cells."""

    def __init__(
        self, rows: Callable[[], Iterable[Row]], start: int, header: Header, draft: Draft
    ) -> None:
        self._rows, self._start, self._header, self._draft = rows, start, header, draft
        self._card_places = [
            place
            for key in ("player", "banker", "card", "cards")
            for place in header.columns.get(key, ())
        ]
        values = self._survey()
        self._flags_shuffles = values <= _YES | _NO | {"0", "1"} and values != {"1"}
        self._numbers_shuffles = 2 * sum(map(str.isdecimal, values)) > len(values - _NO)
        self._last_shuffle: str | None = None
        self._has_cards = False
        self._hand: tuple[int, str, Marks, list[str], list[str]] | None = None

    def lay_out(self) -> Draft:
        draft, header = self._draft, self._header
        if header.unread:
            draft.notes.append(Note(Remark.COLUMNS_PASSED, names=header.unread))
        if header.layout is Layout.DECK_COLUMNS:
            for place in self._card_places:
                draft.add(self._start, SHUFFLE)
                for line, cells in self._rows():
                    if line > self._start and place < len(cells) and _words(cells[place]):
                        draft.add(line, Item(Part.CARDS, (_words(cells[place]),)))
            return draft
        for line, cells in self._rows():
            try:
                self._row(line, cells)
            except RecordError as error:
                error.line = line
                raise
        self._end_hand()
        return draft

    def _survey(self) -> set[str]:
        """Count the cards, and return the first few values of the shuffle column."""
        cards, values = 0, set[str]()
        shuffle = self._header.columns.get("shuffle", [-1])[0]
        for line, cells in self._rows():
            if line > self._start:
                for place in self._card_places:
                    cards += len(_words(cells[place])) if place < len(cells) else 0
                if cards > MAX_CARDS:
                    raise RecordError(Problem.TOO_MANY_CARDS)
                if 0 <= shuffle < len(cells) and len(values) < 10 and any(cells):
                    values.add(cells[shuffle])
        return {fold(value).strip() for value in values}

    def _cell(self, cells: Sequence[str], key: str) -> str:
        places = self._header.columns.get(key, ())
        return " ".join(fold(cells[place]).strip() for place in places if place < len(cells))

    def _side(self, cells: Sequence[str], key: str) -> Words:
        places = self._header.columns.get(key, ())
        return tuple([w for place in places if place < len(cells) for w in _words(cells[place])])

    def _row(self, line: int, cells: Sequence[str]) -> None:
        draft = self._draft
        if not "".join(cells).strip():
            if line > self._start:
                draft.add(line, BLANK)
            return
        if line <= self._start:
            if line < self._start:
                self._aside(line, cells)
            return
        words = [w for p in self._card_places if p < len(cells) for w in _words(cells[p])]
        if not (words and all(map(readings, words))) and self._is_aside(cells, words):
            self._aside(line, cells)
            return
        self._shuffle_before(line, self._cell(cells, "shuffle"))
        if self._header.layout is Layout.HAND_ROWS:
            sides = self._side(cells, "player"), self._side(cells, "banker")
            draft.add(line, Item(Part.HAND, sides, self._marks(cells)))
        elif self._header.layout is Layout.DECK_ROWS:
            draft.add(line, SHUFFLE)
            draft.add(line, Item(Part.CARDS, (tuple(words),)))
        else:
            self._card(line, cells, (*words, *self._side(cells, "suit")))

    def _is_aside(self, cells: Sequence[str], words: Sequence[str]) -> bool:
        """Whether the row is a mark, a remark or the header again, and not mistyped cards."""
        if not words or read_header(cells):
            return True
        filled = [cell for cell in cells if cell.strip()]
        if re.match(r"#|(?:total|sum|итого|всего)\b", fold(filled[0]).strip()):
            return True
        items = read_line(filled[0])
        return len(filled) == 1 and not any(item.part is Part.CARDS for item in items)

    def _aside(self, line: int, cells: Sequence[str]) -> None:
        self._end_hand()
        items = read_line(" ".join(cells))
        if any(item.part in (Part.CARDS, Part.HAND, Part.HEADING) for item in items):
            self._draft.passed.append(line)
            items = (HEADING,) if sum(map(bool, cells)) == 1 and not read_header(cells) else ()
            if self._flags_shuffles:
                self._shuffle_before(line, self._cell(cells, "shuffle"))
        for item in items:
            self._draft.add(line, item)

    def _shuffle_before(self, line: int, value: str) -> None:
        if self._flags_shuffles:
            shuffled = value in _YES or value == "1"
        else:
            value = "" if value in _EMPTY else value
            if value and self._numbers_shuffles and not value.isdecimal():
                raise RecordError(Problem.BAD_MARK, text=f"shuffle={value}")
            # Rows above the first one that is numbered 1 belong with it.
            is_first = self._last_shuffle is None and value == "1" and self._has_cards
            shuffled = bool(value) and value != self._last_shuffle and not is_first
            self._last_shuffle = value or self._last_shuffle
        self._has_cards = True
        if shuffled:
            self._end_hand()
            self._draft.add(line, SHUFFLE)

    def _marks(self, cells: Sequence[str]) -> Marks:
        bet, seat = (
            read_mark(key, value) if (value := "".join(self._side(cells, key))) else None
            for key in ("bet", "seat")
        )
        dark, marker = (self._cell(cells, key) not in _NO | {"0"} for key in ("dark", "marker"))
        return Marks(bet, seat, dark, marker)

    def _card(self, line: int, cells: Sequence[str], words: Words) -> None:
        if "recipient" not in self._header.columns:
            self._draft.add(line, Item(Part.CARDS, (words,)))
            return
        recipient, number = self._cell(cells, "recipient"), self._cell(cells, "hand")
        to_banker = re.fullmatch(f"(?:{BANKER}|bank|банк)у?|[bdбд]", recipient)
        if not to_banker and not re.fullmatch(rf"(?:{PLAYER}|[pи])у? ?\d?|me|я|мне", recipient):
            raise RecordError(Problem.NOT_A_RECIPIENT, text=recipient)
        if self._hand:
            _, current, _, _, banker = self._hand
            numbered = "hand" in self._header.columns
            if (number not in ("", current)) if numbered else (banker and not to_banker):
                self._end_hand()
        self._hand = self._hand or (line, number, self._marks(cells), [], [])
        (self._hand[4] if to_banker else self._hand[3]).extend(words)

    def _end_hand(self) -> None:
        if self._hand:
            line, _, marks, player, banker = self._hand
            self._draft.add(line, Item(Part.HAND, (tuple(player), tuple(banker)), marks))
            self._hand = None


def two_hands_a_row(rows: Iterable[Row]) -> bool:
    """Whether a table with no header is two cells wide, with a few cards in each."""
    several = False
    for _, cells in islice(rows, 200):
        sides = [_words(cell) for cell in cells]
        if sides and sides[0] and all(map(readings, sides[0])):
            if len(sides) < 2 or any(sides[2:]) or max(map(len, sides)) > 9 or "|" in cells[0]:
                return False
            several |= min(len(sides[0]), len(sides[1])) > 1 and all(map(readings, sides[1]))
    return several

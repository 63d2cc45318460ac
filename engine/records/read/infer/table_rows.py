"""What the rows of every kind of table share: shuffles, marks, dates, and rows with no cards."""

import re
from collections.abc import Mapping, Sequence

from engine.records.errors import Problem, RecordError
from engine.records.notes import Note, Remark
from engine.records.read.draft import BLANK, HEADING, SHUFFLE, Draft, DraftItem, ItemKind, Marks
from engine.records.read.folding import fold
from engine.records.read.formats.source import TableRow
from engine.records.read.infer import phrases
from engine.records.read.infer.banker_names import tidy_name
from engine.records.read.infer.columns import cell_spans, is_error
from engine.records.read.infer.headers import Topic, names_the_cards
from engine.records.read.infer.other_lines import ProseReader, is_summary, mark_in, stamp_in
from engine.records.read.infer.spans import cut, lowered
from engine.records.read.infer.table import CellTable
from engine.records.record import Amount

_YES = frozenset(
    ("yes", "y", "true", "x", "х", "+", "✓", "✔", "да", "истина", "shuffle", "тасовка", "shuffled")
)
_NO = frozenset(("", "no", "n", "false", "-", "нет", "ложь"))
MARK_TOPICS = (
    Topic.SHUFFLE, Topic.BET, Topic.SEAT, Topic.DARK, Topic.MARKER, Topic.HIDDEN_BUST,
    Topic.MY_HAND, Topic.DATE, Topic.TIME, Topic.BANKER_NAME,
)  # fmt: skip


def is_yes_or_no(cells: Sequence[str]) -> bool:
    return {lowered(cell) for cell in cells} <= _YES | _NO | {"0", "1"}


class RowReader:
    """Reads all of a table's rows but their cards: marks, dates, bankers, shuffles and prose.

    `places` gives the column of each mark that the table has. Call `begin` first, and then give the
    rows in order, since a shuffle may be shown by a change from one row to the next.
    """

    def __init__(self, table: CellTable, draft: Draft, places: Mapping[Topic, int]) -> None:
        self._table, self._draft, self._places = table, draft, places
        self._prose = ProseReader(draft)
        values = self._shuffle_values()
        self._flags_shuffles = is_yes_or_no(list(values)) and values != {"1"}
        self._numbers_shuffles = 2 * sum(map(str.isdecimal, values)) > len(values - _NO)
        self._last_shuffle: str | None = None
        self._has_cards = False

    def _shuffle_values(self) -> set[str]:
        values: set[str] = set()
        if Topic.SHUFFLE not in self._places:
            return values
        for row in self._table.rows():
            if sum(map(bool, row.cells)) > 1 and row.cells != self._table.header.titles:
                values.add(self._cell(row, Topic.SHUFFLE))
            if len(values) == 10:
                break
        return values

    def begin(self, read: Sequence[int]) -> None:
        """Take what stands above the header, and report the columns that are not read."""
        table, draft = self._table, self._draft
        for row in table.rows_above():
            self.aside(row)
        used = {*read, *self._places.values()}
        unread = [c for c in table.columns if c.place not in used and c.cells and c.title]
        if unread:
            draft.notes.append(Note(Remark.COLUMNS_PASSED, names=tuple(c.title for c in unread)))
        for column in unread:
            draft.skip(table.header.line, column.title)

    def _cell(self, row: TableRow, topic: Topic) -> str:
        return fold(row.cell(self._places[topic])) if topic in self._places else ""

    def is_aside(self, row: TableRow) -> bool:
        """Whether a row that has something like cards is a mark, a total or the header again."""
        filled = [cell.strip() for cell in row.cells if cell.strip()]
        if is_summary(filled[0]) or _is_comment(filled[0]) or names_the_cards(row.cells):
            return True
        return len(filled) < 3 and mark_in(cut(" ".join(filled))) is not None

    def aside(self, row: TableRow, text: str = "") -> None:
        """Take a row that holds no cards. `text` is what stands in the columns of the cards."""
        draft, header = self._draft, self._table.header
        filled = [cell.strip() for cell in row.cells if cell.strip()]
        if names_the_cards(row.cells) and row.line >= header.line:
            if _titles(row.cells) != _titles(header.titles):
                raise RecordError(Problem.HEADER_CHANGES)
            return
        if filled and _is_comment(filled[0]):
            return
        spans = cut(" ".join(cell for cell in filled if cell != "-"))
        mark = mark_in(spans)
        if mark is None and text:
            mark = mark_in(cut(text))
        if mark and mark is not HEADING:
            if mark is not BLANK or not filled:
                draft.add(row.line, mark)
        elif self._flags_shuffles and self._cell(row, Topic.SHUFFLE) in _YES | {"1"}:
            draft.add(row.line, SHUFFLE)
        elif not mark:
            self._prose.add(row.line, spans, is_heading=len(filled) == 1)

    def before_cards(self, row: TableRow) -> list[DraftItem]:
        """The date, the banker and the shuffle that the row's own cells announce."""
        self._prose.end()
        items = []
        if day := self._cell(row, Topic.DATE):
            stamp = stamp_in(cell_spans(day) + cell_spans(self._cell(row, Topic.TIME)))
            items.append(stamp or DraftItem(ItemKind.STAMP, text=day))
        if cell_spans(self._cell(row, Topic.BANKER_NAME)):
            name = row.cell(self._places[Topic.BANKER_NAME])
            items.append(DraftItem(ItemKind.BANKER_OF_THE_HAND, text=tidy_name(name)))
        if self._is_shuffled(self._cell(row, Topic.SHUFFLE)):
            items.append(SHUFFLE)
        self._has_cards = True
        return items

    def _is_shuffled(self, value: str) -> bool:
        if self._flags_shuffles:
            return value in _YES or value == "1"
        if not cell_spans(value) and not is_error(value):
            value = ""
        if value and self._numbers_shuffles and not value.isdecimal():
            raise RecordError(Problem.BAD_MARK, text=f"shuffle={value}")
        # Rows above the first one that is numbered 1 belong with it.
        is_first = self._last_shuffle is None and value == "1" and self._has_cards
        is_new = bool(value) and value != self._last_shuffle and not is_first
        self._last_shuffle = value or self._last_shuffle
        return is_new

    def marks(self, row: TableRow) -> Marks:
        def is_set(topic: Topic) -> bool:
            return self._cell(row, topic) not in _NO | {"0"}

        seat = self._number(row, Topic.SEAT)
        return Marks(
            bet=self._number(row, Topic.BET),
            seat=None if seat is None else int(seat),
            dark=is_set(Topic.DARK),
            marker=is_set(Topic.MARKER),
            hidden_bust=is_set(Topic.HIDDEN_BUST),
            mine=is_set(Topic.MY_HAND),
        )

    def _number(self, row: TableRow, topic: Topic) -> Amount | None:
        cell = self._cell(row, topic)
        if not cell:
            return None
        amount = phrases.read_amount(re.sub(r"^[^\W\d]+ ?= ?", "", " ".join(cell.split())))
        if amount is None and (cell_spans(cell) or is_error(cell)):
            self._draft.skip(row.line, row.cell(self._places[topic]))
        return amount


def _is_comment(cell: str) -> bool:
    return bool(re.match(r"#(?!\d)|//", cell)) and not is_error(cell)


def _titles(cells: Sequence[str]) -> list[str]:
    return [lowered(cell.strip()) for cell in cells if cell.strip()]


def mark_places(table: CellTable, taken: Sequence[int]) -> dict[Topic, int]:
    """The columns that their titles or their cells show to be marks."""
    places: dict[Topic, int] = {}
    for column in table.columns:
        topic, has_dates = column.topic, 2 * column.with_dates > len(column.cells)
        if topic in (Topic.BANKER, Topic.BANK) and column.holds_words:
            topic = Topic.BANKER_NAME
        elif topic is Topic.MY_HAND and not is_yes_or_no(column.cells):
            continue
        elif topic in (Topic.UNTITLED, Topic.UNKNOWN, Topic.TIME) and has_dates:
            topic = Topic.DATE
        if topic in MARK_TOPICS and column.place not in taken:
            places.setdefault(topic, column.place)
    return places

"""Lays out a table with a duel in each row."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.records.errors import Problem, RecordError
from engine.records.fields import Field, Meaning
from engine.records.legality import plain_total
from engine.records.notes import Note, Remark
from engine.records.read.cards.words import UNSEEN
from engine.records.read.draft import Draft
from engine.records.read.formats.source import TableRow
from engine.records.read.infer.columns import cell_spans, is_error
from engine.records.read.infer.duel_items import add_duel
from engine.records.read.infer.duel_parts import Reading, Split
from engine.records.read.infer.duels import DuelReader
from engine.records.read.infer.headers import Topic
from engine.records.read.infer.layout import (
    CLEAR_MARGIN,
    UNUSUAL,
    LayoutChoice,
    LayoutSearch,
    layout_notes,
)
from engine.records.read.infer.reading_choice import ReadingChooser
from engine.records.read.infer.side_columns import SideColumns, ways_to_take_sides
from engine.records.read.infer.sides import BANKER_STOPS, RESULT_LETTERS, looks_mistyped, not_a_card
from engine.records.read.infer.spans import SpanKind, Spans, joined, sign, without_signs
from engine.records.read.infer.table import CellTable
from engine.records.read.infer.table_rows import RowReader, mark_places

_TOPICS = {
    Meaning.BET: Topic.BET,
    Meaning.SEAT: Topic.SEAT,
    Meaning.NAME: Topic.BANKER_NAME,
    Meaning.DATE: Topic.DATE,
    Meaning.SHUFFLE: Topic.SHUFFLE,
}
_NESTED = re.compile(r"\[\s*\[|\][\s,]*\[[^\]]*\w[\s,'\"]+\w")
_CELL_END = sign(";")


def lay_out_hands(table: CellTable, told: Sequence[Meaning] | None) -> Draft | None:
    """The table as a draft, or None if it is not a table of hands.

    `told` is the meaning that the user has given to each column.
    """
    ways = [_as_told(table, told)] if told else ways_to_take_sides(table.columns, table.sample)
    if not ways:
        return None
    tables = sorted((_HandTable(table, way, told) for way in ways), key=lambda t: -t.score)
    best = tables[0]
    best.check_cells()
    rivals = [other for other in tables[1:] if other.score > best.score - CLEAR_MARGIN]
    is_doubtful = (
        best.choice.rival
        or any(other.choice.best.differs_from(best.choice.best) for other in rivals)
        or best.leaves_out_cards()
    )
    if not told and (is_doubtful or best.makes_no_sense()):
        raise RecordError(Problem.AMBIGUOUS_LAYOUT, fields=best.fields())
    return best.lay_out()


def _as_told(table: CellTable, told: Sequence[Meaning]) -> SideColumns:
    if len(told) > len(table.columns):
        fields = tuple(column.field(Meaning.SKIP) for column in table.columns)
        raise RecordError(Problem.FIELDS_DO_NOT_FIT, hint=str(len(fields)), fields=fields)
    player, banker = (
        tuple(place for place, meaning in enumerate(told) if meaning is side)
        for side in (Meaning.PLAYER, Meaning.BANKER)
    )
    return SideColumns(player, banker, is_stated=True)


class _HandTable:
    """A table under one way of taking the sides from its columns."""

    def __init__(self, table: CellTable, way: SideColumns, told: Sequence[Meaning] | None) -> None:
        self._table, self.way = table, way
        self._sides = (*way.first, *way.second)
        self._marks = mark_places(table, self._sides)
        if told:
            kept = {t: p for t, p in self._marks.items() if t not in _TOPICS.values()}
            self._marks = kept | {_TOPICS[m]: p for p, m in enumerate(told) if m in _TOPICS}
        used = {*self._sides, *self._marks.values()}
        self._remarks = [
            column.place
            for column in table.columns
            if column.place not in used
            and column.topic in (Topic.NOTE, Topic.UNTITLED, Topic.PLAYER)
            and (column.cells or column.topic is not Topic.PLAYER)
        ]
        self._is_mine = any(table.columns[p].topic is Topic.MY_HAND for p in way.first)

        splits = [self._split(row) for row in table.sample]
        splits = [
            s for s in splits if table.splitter.size(s.first) or table.splitter.size(s.second)
        ]
        self._reader = DuelReader(table.conventions, splits)
        # Titles that name neither side may be people's names, and these stand in any order.
        has_titles = all(table.columns[place].title for place in self._sides)
        self.choice: LayoutChoice = LayoutSearch(self._reader, splits).choose(
            -1 if has_titles else UNUSUAL
        )
        self.score = self.choice.score + way.log_prior

    def _side(self, row: TableRow, places: Sequence[int]) -> Spans:
        cells = [row.cell(place) for place in places]
        if len(cells) == 1:
            return cell_spans(cells[0])
        # Where each cell holds one card, an error stands for a card that was dealt.
        cards = [UNSEEN if is_error(cell) else cell for cell in cells]
        return cell_spans(" ".join(card for card in cards if cell_spans(card)))

    def _split(self, row: TableRow) -> Split:
        remarks = [cell_spans(cell) for place in self._remarks if (cell := row.cell(place))]
        remarks += [cell_spans(cell.strip()) for cell in row.cells[len(self._table.columns) :]]
        after = tuple(span for remark in remarks if remark for span in (_CELL_END, *remark))
        first, second = self._side(row, self.way.first), self._side(row, self.way.second)
        return Split(first, second, after=after, banker_first=False if self.way.is_stated else None)

    def fields(self) -> tuple[Field, ...]:
        player, banker = self.way.first, self.way.second
        if self.choice.best.layout.banker_first:
            player, banker = banker, player
        meanings = {self._marks[topic]: m for m, topic in _TOPICS.items() if topic in self._marks}
        meanings |= dict.fromkeys(player, Meaning.PLAYER) | dict.fromkeys(banker, Meaning.BANKER)
        return tuple(c.field(meanings.get(c.place, Meaning.SKIP)) for c in self._table.columns)

    def makes_no_sense(self) -> bool:
        """Whether the titles do not vouch for the columns, and the hands are unlike Ochko."""
        scored = self.choice.best
        return self.way.must_fit and not scored.fits and not scored.has_errors

    def leaves_out_cards(self) -> bool:
        """Whether a column with no title, which no side takes, holds cards."""
        table = self._table
        unread = [c for c in table.columns if c.place not in self._sides and not c.title]
        filled = [
            c for c in unread if c.surely_holds_cards and 2 * len(c.cells) > len(table.sample)
        ]
        cells = [cell for column in filled for cell in column.cells]
        return any(cell.lower() not in RESULT_LETTERS for cell in cells)

    def check_cells(self) -> None:
        for row in self._table.sample:
            self._check_row(row)

    def _check_row(self, row: TableRow) -> None:
        for cell in map(row.cell, self._sides):
            spans = cell_spans(cell)
            if "[" in cell and _NESTED.search(cell):
                raise RecordError(Problem.HANDS_IN_ONE_CELL, row.line or None, cell)
            is_date = bool(spans) and all(
                span.kind in (SpanKind.DATE, SpanKind.TIME) for span in spans
            )
            if is_date and self._has_another_hand(row):
                raise RecordError(Problem.HAND_TURNED_DATE, row.line or None, cell)

    def _has_another_hand(self, row: TableRow) -> bool:
        """Whether more than one cell of the sides is filled. A date by itself is a heading."""
        return sum(bool(row.cell(place)) for place in self._sides) > 1

    def lay_out(self) -> Draft:
        table, draft = self._table, Draft(self._table.source.text_of)
        draft.fields = self.fields()
        draft.notes += layout_notes(self.choice.best)
        if not self.way.is_stated and not self.choice.best.layout.banker_first:
            draft.notes.append(Note(Remark.TWO_COLUMNS))
        rows = RowReader(table, draft, self._marks)
        chooser = ReadingChooser(self._reader, self.choice.best)
        rows.begin([*self._sides, *self._remarks])
        for row in table.rows():
            try:
                self._add_row(draft, rows, chooser, row)
            except RecordError as error:
                error.fields = draft.fields
                raise draft.placed(error, row.line) from None
        return draft

    def _add_row(
        self, draft: Draft, rows: RowReader, chooser: ReadingChooser, row: TableRow
    ) -> None:
        if any(is_error(row.cell(place)) for place in self._sides):
            draft.noticed[Remark.ERROR_CELLS].append(row.line)
        split = self._split(row)
        spans = split.first + split.second
        is_plain = bool(spans) and all(span.kind is SpanKind.CARD for span in spans)
        if not (is_plain and len(spans) > 2):
            self._check_row(row)
            if not self._holds_a_hand(split) or rows.is_aside(row):
                self._refuse_stray_hand(row)
                rows.aside(row, f"{joined(split.first)} {joined(split.second)}".strip())
                return
        for item in rows.before_cards(row):
            draft.add(row.line, item)
        marks = rows.marks(row)
        split = split._replace(marks=marks._replace(mine=True) if self._is_mine else marks)
        self._refuse_words_among_cards(row)
        reading = chooser.reading(split)
        self._refuse_loose_cards(row, reading)
        add_duel(draft, row.line, split, reading)

    def _refuse_words_among_cards(self, row: TableRow) -> None:
        """Where each cell holds one card, no cell before the last card may hold a word."""
        for places in (self.way.first, self.way.second):
            cells = [spans for place in places if (spans := cell_spans(row.cell(place)))]
            for cell, following in pairwise(cells):
                if not any(span.words for span in cell) and following[0].kind is SpanKind.CARD:
                    raise not_a_card(cell[0])

    def _refuse_loose_cards(self, row: TableRow, reading: Reading) -> None:
        """A comma too many puts cards in a cell that has no title, and is mostly empty."""
        columns, place = self._table.columns, max(self._sides) + 1
        if place < len(columns):
            is_mostly_empty = 2 * len(columns[place].cells) <= len(self._table.sample) + 1
            if columns[place].title or not is_mostly_empty or not self._table.header.titles:
                return
        is_player_last = max(self.way.first, default=-1) == place - 1
        last = reading.player if is_player_last else reading.banker
        spans = cell_spans(row.cell(place))
        is_cards = bool(spans) and all(span.kind is SpanKind.CARD for span in spans)
        if is_cards and 0 < plain_total(last.ranks) < BANKER_STOPS:
            raise RecordError(Problem.HAND_OUT_OF_PLACE, text=row.cell(place))

    def _holds_a_hand(self, split: Split) -> bool:
        """Whether a side holds cards, or something so short that it must be meant for cards."""
        splitter = self._table.splitter
        for side in (split.first, split.second):
            shown = without_signs(side)
            is_figure = any(span.words or span.kind is SpanKind.NUMBER for span in shown)
            is_wordy = any(
                span.kind is SpanKind.WORD and not looks_mistyped(span) for span in shown
            )
            if (
                splitter.is_mostly_cards(side)
                or splitter.size(side) > 1
                or (is_figure and not is_wordy)
            ):
                return True
        return False

    def _refuse_stray_hand(self, row: TableRow) -> None:
        """A hand in the wrong columns must not be passed over as a remark."""
        for place, cell in enumerate(row.cells):
            spans = cell_spans(cell.strip())
            if (
                place not in self._sides
                and self._table.splitter.size(spans) > 2
                and all(s.kind is not SpanKind.WORD for s in spans)
            ):
                raise RecordError(Problem.HAND_OUT_OF_PLACE, text=cell.strip())

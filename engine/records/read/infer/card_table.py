"""Lays out a table with a card in each row, a deck in each row, or a deck in each column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from engine.records.errors import Problem, RecordError
from engine.records.fields import Meaning
from engine.records.legality import ends_the_turn
from engine.records.notes import Remark
from engine.records.read import vocabulary as v
from engine.records.read.cards.words import UNSEEN, readings
from engine.records.read.draft import SHUFFLE, Draft, DraftItem, ItemKind, Marks, Words
from engine.records.read.formats.source import TableRow
from engine.records.read.infer.columns import Column, cell_spans, is_error
from engine.records.read.infer.headers import Topic, numbered_series, topic_of
from engine.records.read.infer.other_files import refuse_hands_as_decks
from engine.records.read.infer.spans import card_words, lowered
from engine.records.read.infer.table import CellTable
from engine.records.read.infer.table_rows import RowReader, mark_places

_TO_BANKER = re.compile(rf"{v.BANKER}|{v.BANK}|[{v.BANKER_INITIALS}]")
_TO_PLAYER = re.compile(rf"(?:{v.PLAYER}|[{v.PLAYER_INITIALS}]) ?\d?|(?P<me>{v.ME})")


def lay_out_cards(table: CellTable, told: Sequence[Meaning] | None) -> Draft | None:
    """The table as a draft. None if no column holds cards, or if it must be read as text.

    `told` is the meaning that the user has given to each column.
    """
    series = numbered_series(table.header.titles)
    if told:
        columns = [
            c for c, meaning in zip(table.columns, told, strict=False) if meaning is Meaning.CARDS
        ]
    elif named := table.titled(Topic.CARD):
        # `value` may be the card's points, so any other title for a card is preferred.
        preferred = [c for c in named if lowered(c.title) not in ("value", "значение")]
        columns = (preferred or named)[:1]
    elif series:
        columns = [table.columns[place] for place in series[1] if place < len(table.columns)]
    else:
        columns = table.titled(Topic.CARDS) or _the_column_of_cards(table)
    if not columns:
        return None
    places = [column.place for column in columns]
    draft = Draft(table.source.text_of)
    draft.fields = tuple(
        c.field(Meaning.CARDS if c in columns else Meaning.SKIP) for c in table.columns
    )
    if series and not told and topic_of(series[0]) is Topic.SHUFFLE:
        _add_deck_columns(table, draft, places)
    else:
        _CardRows(table, draft, columns).add()
    if not told:
        refuse_hands_as_decks(draft, table.conventions)
    return draft


def _the_column_of_cards(table: CellTable) -> list[Column]:
    found = [column for column in table.columns if column.holds_cards and column.with_letters]
    return found if len(found) == 1 and found[0].title else []


@lru_cache(maxsize=4096)
def _words(cell: str) -> Words:
    return (UNSEEN,) if is_error(cell) else card_words(cell_spans(cell))


def _add_deck_columns(table: CellTable, draft: Draft, places: Sequence[int]) -> None:
    RowReader(table, draft, {}).begin(places)
    for place in places:
        draft.add(table.header.line, SHUFFLE)
        for row in table.rows():
            if words := _words(row.cell(place)):
                draft.add(row.line, DraftItem(ItemKind.CARDS, (words,)))


@dataclass(slots=True)
class _OpenHand:
    line: int
    number: str
    marks: Marks
    player: list[str] = field(default_factory=list)
    banker: list[str] = field(default_factory=list)


class _CardRows:
    """Adds to a draft the rows of a table that has a card, or a whole deck, in each row."""

    def __init__(self, table: CellTable, draft: Draft, columns: Sequence[Column]) -> None:
        self._table, self._draft = table, draft
        self._places = [column.place for column in columns]
        self._is_deck_a_row = (
            len(columns) > 1 or columns[0].topic is Topic.CARDS or columns[0].holds_hands
        )
        self._suit, self._hand = (self._place_of(topic) for topic in (Topic.SUIT, Topic.HAND))
        self._recipient = self._place_of(Topic.RECIPIENT)
        if self._recipient is None and columns[0].topic is Topic.CARD:
            self._recipient = self._place_of(Topic.PLAYER)
        if self._recipient is not None:
            self._is_deck_a_row = False
        marks = mark_places(table, self._places)
        if self._recipient is None:
            marks = {
                t: p for t, p in marks.items() if t is Topic.SHUFFLE and not self._is_deck_a_row
            }
        self._rows = RowReader(table, draft, marks)
        self._open: _OpenHand | None = None

    def _place_of(self, topic: Topic) -> int | None:
        others = (c.place for c in self._table.titled(topic) if c.place not in self._places)
        return next(others, None)

    def add(self) -> None:
        hand = self._hand if self._recipient is not None else None
        self._rows.begin(
            [p for p in (*self._places, self._suit, self._recipient, hand) if p is not None]
        )
        for row in self._table.rows():
            try:
                self._add_row(row)
            except RecordError as error:
                raise self._draft.placed(error, row.line) from None
        self._end_hand()

    def _add_row(self, row: TableRow) -> None:
        draft = self._draft
        cells = [row.cell(place) for place in self._places]
        words = tuple([word for cell in cells for word in _words(cell)])
        if not words or (not all(map(readings, words)) and self._is_aside(row)):
            if any(map(str.strip, row.cells)):
                self._end_hand()
            self._rows.aside(row)
            return
        if any(map(is_error, cells)):
            draft.noticed[Remark.ERROR_CELLS].append(row.line)
        for item in self._rows.before_cards(row):
            if item is SHUFFLE or self._starts_a_hand(row):
                self._end_hand()
                draft.add(row.line, item)
        if self._is_deck_a_row:
            draft.add(row.line, SHUFFLE)
        if self._suit is not None and words != (UNSEEN,):
            words += card_words(cell_spans(row.cell(self._suit)))
        if self._recipient is None:
            draft.add(row.line, DraftItem(ItemKind.CARDS, (words,)))
        else:
            self._add_to_hand(row, lowered(row.cell(self._recipient)), words)

    def _is_aside(self, row: TableRow) -> bool:
        """Whether the row is a remark, and not a mistyped card."""
        filled = [cell.strip() for cell in row.cells if cell.strip()]
        is_prose = (
            len(filled) == 1
            and not self._table.splitter.is_mostly_cards(cell_spans(filled[0]))
            and len(filled[0]) > 3
        )
        return is_prose or self._rows.is_aside(row)

    def _starts_a_hand(self, row: TableRow) -> bool:
        if self._open is None or self._recipient is None:
            return True
        if self._hand is not None:
            return row.cell(self._hand) not in ("", self._open.number)
        to_banker = _TO_BANKER.fullmatch(lowered(row.cell(self._recipient)))
        return not to_banker and (bool(self._open.banker) or self._is_over(self._open.player))

    def _is_over(self, words: list[str]) -> bool:
        return ends_the_turn(self._table.conventions.ranks(tuple(words)))

    def _add_to_hand(self, row: TableRow, recipient: str, words: Words) -> None:
        to_player = _TO_PLAYER.fullmatch(recipient)
        if not to_player and not _TO_BANKER.fullmatch(recipient):
            raise RecordError(Problem.NOT_A_RECIPIENT, text=recipient)
        if self._starts_a_hand(row):
            self._end_hand()
        number = "" if self._hand is None else row.cell(self._hand)
        hand = self._open = self._open or _OpenHand(row.line, number, self._rows.marks(row))
        if to_player and to_player["me"]:
            hand.marks = hand.marks._replace(mine=True)
        if to_player:
            hand.player += words
        else:
            hand.banker += words

    def _end_hand(self) -> None:
        if hand := self._open:
            self._draft.add(
                hand.line,
                DraftItem(ItemKind.HAND, (tuple(hand.player), tuple(hand.banker)), hand.marks),
            )
            self._open = None

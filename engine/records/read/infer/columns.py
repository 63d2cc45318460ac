"""The columns of a table: what their titles say, and what their cells look like."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from engine.records.fields import Field, Meaning
from engine.records.options import Options
from engine.records.read import vocabulary as v
from engine.records.read.formats.source import TableRow
from engine.records.read.infer.conventions import Conventions
from engine.records.read.infer.dividers import Splitter
from engine.records.read.infer.headers import Header, Topic, topic_of
from engine.records.read.infer.sides import TOTALS
from engine.records.read.infer.spans import Span, SpanKind, Spans, cut, lowered, without_signs

_NOTHING = frozenset(("-", "--", "—", "–", "n/a", "na", "nan", "none", "null", "нет", "[]", "()"))
_ERROR = re.compile(v.ERROR_CELL)
_NOT_HANDS = (Topic.NOTE, Topic.DATE, Topic.TIME, Topic.BANKER_NAME, Topic.RESULT, Topic.BET)


def is_error(cell: str) -> bool:
    return len(cell) < 12 and bool(_ERROR.fullmatch(lowered(cell)))


@lru_cache(maxsize=2**14)
def cell_spans(cell: str) -> Spans:
    """The spans of a cell. There are none for an error, or for a filler such as `-` or `n/a`."""
    return () if lowered(cell) in _NOTHING or is_error(cell) else cut(cell)


@dataclass(frozen=True, slots=True)
class Column:
    """A column of a table: its title, its filled cells in a sample, and counts of those cells."""

    place: int
    title: str
    topic: Topic
    cells: Sequence[str]
    with_cards: int
    with_hands: int
    """Cells with several cards."""
    with_letters: int
    """Cells with a card that cannot be a number."""
    with_totals: int
    with_dates: int
    longest: int

    @classmethod
    def of(
        cls, place: int, header: Header, rows: Sequence[TableRow], splitter: Splitter
    ) -> "Column":
        title = header.titles[place].strip() if place < len(header.titles) else ""
        texts = (row.cell(place)[:2000] for row in rows)
        cells = [text for text in texts if cell_spans(text)]
        spans = [cell_spans(cell) for cell in cells]
        sizes = [
            splitter.size(cell) if splitter.is_mostly_cards(cell) or len(cell) == 1 else 0
            for cell in spans
        ]
        alone = [shown[0] for shown in map(without_signs, spans) if len(shown) == 1]
        return cls(
            place,
            title,
            topic_of(title),
            cells,
            with_cards=sum(size > 0 for size in sizes),
            with_hands=sum(size > 1 for size in sizes),
            with_letters=sum(
                size > 0 and any(map(_is_no_number, cell))
                for size, cell in zip(sizes, spans, strict=True)
            ),
            with_totals=sum(s.kind is SpanKind.NUMBER and int(s.text[:9]) in TOTALS for s in alone),
            with_dates=sum(any(s.kind is SpanKind.DATE for s in cell[:1]) for cell in spans),
            longest=max(sizes, default=0),
        )

    @property
    def holds_cards(self) -> bool:
        return 2 * self.with_cards > len(self.cells) or 4 * self.with_hands > len(self.cells)

    @property
    def holds_hands(self) -> bool:
        return 3 * self.with_hands > len(self.cells) and self.topic not in _NOT_HANDS

    @property
    def surely_holds_cards(self) -> bool:
        """Whether it holds cards, and not just small numbers that could be anything."""
        return self.holds_hands or (self.holds_cards and self.with_letters > 0)

    @property
    def holds_words(self) -> bool:
        words = sum(any(s.kind is SpanKind.WORD for s in cell_spans(cell)) for cell in self.cells)
        return 2 * words > len(self.cells) and not self.holds_cards

    def field(self, meaning: Meaning) -> Field:
        return Field(self.title, next(iter(self.cells), ""), meaning)


def _is_no_number(span: Span) -> bool:
    return span.kind is SpanKind.CARD and not span.text.isdecimal()


def conventions_of(rows: Sequence[TableRow], options: Options) -> Conventions:
    cells = [cell_spans(cell.strip()[:2000]) for row in rows for cell in row.cells[:60]]
    hands = [cell for cell in cells if len(cell) > 1]
    return Conventions(hands if 5 * len(hands) > len(rows) else cells, options)

"""Finds out whether a source is a table, and of what: hands, cards or decks."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from engine.records.errors import MAX_CARDS, MAX_COLUMNS, Problem, RecordError
from engine.records.options import Options
from engine.records.read.formats.source import CELL_END, SPACED_DASH, Source, TableRow
from engine.records.read.infer.columns import Column, cell_spans, conventions_of
from engine.records.read.infer.conventions import Conventions
from engine.records.read.infer.divider_choice import choose_divider
from engine.records.read.infer.dividers import ANY_WORDS, BAR, USUAL_DIVIDERS, Splitter
from engine.records.read.infer.headers import (
    BANKER_TOPICS,
    HEADER_WITHIN,
    NO_HEADER,
    Header,
    Topic,
    find_header,
    names_the_cards,
    topic_of,
)
from engine.records.read.infer.other_lines import is_summary, mark_in
from engine.records.read.infer.phrases import banker_stands_first
from engine.records.read.infer.spans import LABELS, SpanKind, cut, joined, lowered

_OF_TABLES = ("\t", ";", ",")
_OF_TEXT = ("|", "/", SPACED_DASH)
"""These usually divide two sides, and make a table only if they give more than two columns."""
_SIGNS = {SPACED_DASH: r"(?<!\S)[-–—](?!\S)", "/": "(?<!/)/(?!/)"}
_SAY_NOTHING = (Topic.UNKNOWN, Topic.UNTITLED, Topic.OF_A_SIDE)
_LONGEST_ROW = 10_000


@dataclass(frozen=True, slots=True)
class CellTable:
    """A source cut into cells at one delimiter, with its header and what its columns look like."""

    source: Source
    options: Options
    delimiter: str
    header: Header
    sample: Sequence[TableRow]
    """A sample of the rows of data, with no header, mark, title or total among them."""
    columns: Sequence[Column]
    conventions: Conventions
    splitter: Splitter

    def rows_above(self) -> Iterator[TableRow]:
        above = islice(self.source.rows(self.delimiter), self.header.rows)
        return (row for row in above if row.line < self.header.line)

    def rows(self) -> Iterator[TableRow]:
        return islice(self.source.rows(self.delimiter), self.header.rows, None)

    def titled(self, topic: Topic) -> list[Column]:
        return [column for column in self.columns if column.topic is topic]

    def refuse_too_many_cards(self) -> None:
        """Raise RecordError if there are too many cards. Counting is far quicker than reading."""
        places = [
            c.place
            for c in self.columns
            if c.holds_cards and (c.with_letters or c.with_hands or c.topic is Topic.CARD)
        ]
        rows = islice(self.source.cells(self.delimiter), self.header.rows, None)
        try:
            cells = Counter(row[place] for row in rows for place in places if place < len(row))
        except csv.Error:
            return
        cards = 0
        for cell, count in cells.items():
            cards += count * self.conventions.count(cell_spans(cell.strip()))
            if cards > MAX_CARDS:
                raise RecordError(Problem.TOO_MANY_CARDS)


def possible_tables(source: Source, options: Options) -> Iterator[CellTable]:
    """The source under each delimiter that makes a table of it, the best titled first."""
    if not source.has_cells:
        source = _with_aligned_cells(source) or source
    sample = source.sample()
    if not source.has_cells and any(len(line) > _LONGEST_ROW for line in sample.lines):
        return
    found = []
    for delimiter in (CELL_END,) if source.has_cells else (*_OF_TABLES, *_OF_TEXT):
        sign = re.compile(_SIGNS.get(delimiter, re.escape(delimiter)))
        least = 2 if delimiter in _OF_TEXT else 1
        divided = sum(len(sign.findall(line)) >= least for line in sample.lines)
        if 8 * divided < sum(map(bool, sample.lines)):
            continue
        try:
            rows = list(sample.rows(delimiter))
        except RecordError:
            continue
        header = find_header(rows)
        known = sum(topic_of(title) not in _SAY_NOTHING for title in header.titles)
        found.append((known, delimiter, header, rows))
    for known, delimiter, header, rows in sorted(found, key=lambda table: -table[0]):
        if table := _table(source, delimiter, header, rows, options, is_titled=known > 0):
            yield table


def _table(
    source: Source,
    delimiter: str,
    header: Header,
    rows: Sequence[TableRow],
    options: Options,
    *,
    is_titled: bool,
) -> CellTable | None:
    data = [row for row in rows[header.rows :] if _is_data(row)]
    divided = [row for row in data if len(row.cells) > 1]
    if not divided or (3 * len(divided) < len(data) and not source.has_cells):
        return None
    usual, count = Counter(len(row.cells) for row in divided).most_common(1)[0]
    if delimiter in _OF_TEXT and header.titles and len(header.titles) != usual:
        return None
    if not is_titled and len(header.titles) != usual and not source.has_cells:
        header = NO_HEADER
    # Two hands with a sign between them are text, unless quotes or titles make them cells.
    is_narrow = max(usual, len(header.titles)) < 3
    is_text = delimiter in _OF_TEXT or not (
        header.titles or any('"' in line for line in source.lines[:50])
    )
    if is_text and not source.has_cells and (is_narrow or count < 0.7 * len(divided)):
        return None
    width = min(MAX_COLUMNS, max(len(header.titles), *(len(row.cells) for row in data)))
    conventions = conventions_of(data, options)
    splitter = Splitter(conventions)
    columns = [Column.of(place, header, data, splitter) for place in range(width)]
    if not source.has_cells and _cuts_through_lines(columns, splitter, is_titled=is_titled):
        return None
    return CellTable(source, options, delimiter, header, data, columns, conventions, splitter)


def _is_data(row: TableRow) -> bool:
    filled = [cell.strip() for cell in row.cells if cell.strip()]
    if not filled or is_summary(filled[0]) or re.match(r"#[\s#]|//", filled[0]):
        return False
    if len(filled) < 3 and mark_in(cut(" ".join(filled)[:300])):
        return False
    spans = [span for cell in filled[:30] for span in cell_spans(cell[:300])]
    words = sum(span.kind is SpanKind.WORD for span in spans)
    figures = sum(bool(span.words) or span.kind is SpanKind.NUMBER for span in spans)
    return figures > 0 and (len(filled) > 1 or figures > words)


def _cuts_through_lines(columns: Sequence[Column], splitter: Splitter, *, is_titled: bool) -> bool:
    """Whether the cells are pieces of text, with a time, labels or a divider beside their cards."""
    cells = [cell_spans(cell) for column in columns for cell in column.cells[:30]]
    cells = [cell for cell in cells if splitter.size(cell)]
    with_prefix = sum(
        any(s.kind in (SpanKind.TIME, SpanKind.DATE, *LABELS) for s in cell) for cell in cells
    )
    if 4 * with_prefix > len(cells):
        return True
    if is_titled:
        return False
    dividers = (*USUAL_DIVIDERS, ";", ",", ":", ANY_WORDS)
    divided = sum(splitter.is_divided(cell, dividers) or "/" in joined(cell) for cell in cells)
    return 10 * divided > len(cells) or any(span.text == BAR for cell in cells for span in cell)


def with_duels_in_one_column(table: CellTable) -> CellTable | None:
    """The table with its column of `7 K 9 | 10 8` made into two, if it has such a column."""
    if any(column.topic in BANKER_TOPICS and column.with_hands for column in table.columns):
        return None
    column = max(table.columns, key=lambda column: column.with_hands)
    divider = choose_divider(table.splitter, [cell_spans(cell) for cell in column.cells[:50]])
    return _divided(table, column.place, divider) if divider in USUAL_DIVIDERS else None


def _divided(table: CellTable, place: int, divider: str) -> CellTable:
    header = table.header
    lines, numbers = [], []
    for count, row in enumerate(table.source.rows(table.delimiter), 1):
        cells = [" ".join(cell.split()) for cell in row.cells]
        cells += [""] * (place + 1 - len(cells))
        if row.line == header.line and count <= header.rows:
            halves = _titles_of_halves(cells[place])
        else:
            halves = _halves(cells[place], divider, table.splitter, row.line)
        lines.append(CELL_END.join([*cells[:place], *halves, *cells[place + 1 :]]))
        numbers.append(row.line)
    source = replace(table.source, lines=lines, numbers=numbers, has_cells=True)
    return next(possible_tables(source, table.options), table)


def _titles_of_halves(title: str) -> list[str]:
    banker_first = banker_stands_first(lowered(title))
    if banker_first is None:
        return ["", ""]
    return ["banker", "player"] if banker_first else ["player", "banker"]


def _halves(cell: str, divider: str, splitter: Splitter, line: int) -> list[str]:
    try:
        splits = splitter.split(cell_spans(cell), divider)
    except RecordError as error:
        raise RecordError(error.problem, line or None) from None
    if len(splits) > 1:
        raise RecordError(Problem.HANDS_IN_ONE_CELL, line or None, cell)
    if not splits:
        return [cell, ""]
    (split,) = splits
    halves = [joined(split.before + split.first), joined(split.second + split.after)]
    return halves[::-1] if split.banker_first else halves


def _with_aligned_cells(source: Source) -> Source | None:
    """A table whose columns are lined up with spaces under a header, cut at the titles."""
    for line in source.lines[:HEADER_WITHIN]:
        titles = list(re.finditer(r"\S+(?: \S+)*", line)) if len(line) < 200 else []
        if (
            len(titles) > 1
            and not re.search("[|\t]", line)
            and names_the_cards([t[0] for t in titles])
        ):
            break
    else:
        return None
    starts = [0, *(title.start() for title in titles[1:])]

    def is_aligned(line: str, gap: int = 1) -> bool:
        return all(not line[start - gap : start].strip() for start in starts[1:])

    def cells(line: str) -> str:
        pieces = [line[start:end] for start, end in pairwise([*starts, len(line) + starts[-1]])]
        return CELL_END.join(piece.strip() for piece in pieces) if is_aligned(line) else line

    long = [line for line in source.sample().lines if len(line.rstrip()) > starts[-1]]
    has_gaps = 2 * sum(is_aligned(line, gap=2) for line in long) > len(long)
    if (
        not has_gaps
        or sum(map(is_aligned, long)) < 0.9 * len(long)
        or any("|" in line for line in long)
    ):
        return None
    return replace(source, lines=list(map(cells, source.lines)), has_cells=True)

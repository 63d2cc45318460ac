"""What every format becomes first: numbered lines, which in a table can be cut into cells."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.records.errors import MAX_LINES, Problem, RecordError
from engine.records.notes import Note

CELL_END = "\x1f"
"""Separates the cells of a sheet or of JSON. No text that is read may contain it."""
SPACED_DASH = " - "
_LONG_LINE, _LONG_LINES_SAMPLED = 2000, 30_000
"""In characters. A sample takes only the first few long lines, which are slow to study."""
_SAMPLE_HEAD, _STRETCH, _STRETCHES = 120, 20, 6
_DASHES = re.compile(r"(?<!\S)[-–—](?!\S)")


class TableRow(NamedTuple):
    """The cells of one row of a table, and the number of the line on which the row begins."""

    line: int
    cells: Sequence[str]

    def cell(self, place: int) -> str:
        """The stripped text of a cell, or "" if the row is too short to have it."""
        return self.cells[place].strip() if place < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Source:
    """The lines of one text, JSON document or sheet, before anything in them is interpreted."""

    lines: Sequence[str]
    numbers: Sequence[int]
    """The number of each line, from 1. All are 0 for JSON."""
    has_cells: bool = False
    """The format itself has cells, and CELL_END separates them in each line."""
    notes: list[Note] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """What the format holds beside its lines, such as the other keys of JSON."""
    whole: "Callable[[], Source] | None" = None
    """Loads all the lines, where only the first ones are here. None if nothing is left to load."""

    def only(self, places: Sequence[int]) -> "Source":
        lines, numbers = [self.lines[p] for p in places], [self.numbers[p] for p in places]
        return replace(self, lines=lines, numbers=numbers, whole=None)

    def sample(self) -> "Source":
        """The lines that a layout is chosen from: the first ones, and stretches from all over."""
        count = len(self.lines)
        places: Sequence[int] = range(count)
        if count > _SAMPLE_HEAD + _STRETCH * _STRETCHES:
            step = (count - _SAMPLE_HEAD) // _STRETCHES
            ends = range(_SAMPLE_HEAD + step, count + 1, step)[:_STRETCHES]
            stretches = (place for end in ends for place in range(end - _STRETCH, end))
            places = [*range(_SAMPLE_HEAD), *stretches]
        kept, size = [], 0
        for place in places:
            length = len(self.lines[place])
            if length <= _LONG_LINE:
                kept.append(place)
            elif size < _LONG_LINES_SAMPLED:
                kept.append(place)
                size += length
        return self if len(kept) == count else self.only(kept)

    def as_text(self) -> "Source":
        if not self.has_cells:
            return self
        lines = [line.strip(CELL_END).replace(CELL_END, "\t") for line in self.lines]
        return replace(self, lines=lines, has_cells=False)

    def text_of(self, number: int) -> str:
        """The text of a line, for finding a column in it. Empty for a missing line or for cells."""
        is_there = number and not self.has_cells and number in self.numbers
        return self.lines[self.numbers.index(number)] if is_there else ""

    def cells(self, delimiter: str) -> Iterator[Sequence[str]]:
        """Like `rows`, but without the line numbers, and several times as quick."""
        if delimiter in (CELL_END, SPACED_DASH):
            return (
                line.split(CELL_END) if self.has_cells else _DASHES.split(line)
                for line in self.lines
            )
        return csv.reader(self.lines, delimiter=delimiter, skipinitialspace=True)

    def rows(self, delimiter: str) -> Iterator[TableRow]:
        if delimiter in (CELL_END, SPACED_DASH):
            yield from map(TableRow, self.numbers, self.cells(delimiter))
            return
        lines = (line + "\n" for line in self.lines)
        reader, place = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
        try:
            for cells in reader:
                yield TableRow(self.numbers[place], cells)
                place = reader.line_num
        except csv.Error:
            raise RecordError(Problem.BAD_TABLE, self.numbers[place]) from None


def text_source(text: str) -> Source:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise RecordError(Problem.TOO_MANY_LINES)
    lines = text.split("\n")
    return Source(lines, range(1, len(lines) + 1))

"""Reads a record: decode the bytes, lay out a draft, choose the notation, find the shuffles."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO

from engine.records.errors import MAX_BYTES, Problem, RecordError
from engine.records.notes import Note, Remark
from engine.records.options import Options, ShuffleEvery
from engine.records.read.assembly import Assembly
from engine.records.read.draft import Draft
from engine.records.read.formats.decoding import decode
from engine.records.read.formats.json_rows import json_in, lay_out_json
from engine.records.read.formats.workbook import OLD_OFFICE, ZIP, Workbook
from engine.records.read.infer import tables, text
from engine.records.read.infer.columns import Header, Layout
from engine.records.read.size_limits import refuse_too_many_cards
from engine.records.record import Record

_DELIMITERS = "\t;,|"
_TWO_HANDS = Header(Layout.HAND_ROWS, {"player": [0], "banker": [1]}, ())

Rows = Callable[[], Iterable[tables.Row]]


def read_record(
    path: str | os.PathLike[str],
    *,
    deck: int | None = None,
    decks: int | None = None,
    shuffle_every: ShuffleEvery | None = None,
) -> Record:
    """Read a file in any form that docs/records.md lists. The keywords are `analyze`'s flags.

    Raises RecordError for what the file holds, and OSError if it cannot be opened.
    """
    return read_file(path, Options(deck=deck, decks=decks, shuffle_every=shuffle_every))


def read_file(path: str | os.PathLike[str], options: Options) -> Record:
    with Path(path).open("rb") as file:
        return read_stream(file, options)


def read_stream(file: BinaryIO, options: Options) -> Record:
    return read_bytes(file.read(MAX_BYTES + 1), options)


def read_bytes(data: bytes, options: Options) -> Record:
    if len(data) > MAX_BYTES:
        raise RecordError(Problem.TOO_LARGE)
    if data.startswith(OLD_OFFICE):
        raise RecordError(Problem.OLD_WORKBOOK)
    if data.startswith(ZIP):
        return _read_workbook(Workbook(data), options)
    content, notes = decode(data, options.encoding)
    if not content or content.isspace():
        raise RecordError(Problem.EMPTY)
    draft = _lay_out_text(content)
    draft.notes += notes
    return Assembly(draft, options).record()


def _lay_out_text(content: str) -> Draft:
    if listed := json_in(content):
        return lay_out_json(listed)
    lines = text.split_lines(content)
    # A header is short, and the csv module refuses a very long cell.
    head = [line for line in lines[:200] if len(line) < 10_000]
    if len(head) == len(lines[:200]):
        found = [
            (len(header[1].columns) + len(header[1].unread), delimiter)
            for delimiter in _DELIMITERS
            if (header := _header_in(head, delimiter))
        ] or [(0, d) for d in _DELIMITERS[:3] if _has_two_hands(head, d)]
        if found and (
            draft := _lay_out_table(partial(tables.csv_rows, lines, max(found)[1]), lines)
        ):
            return draft
    refuse_too_many_cards(content)
    return text.lay_out(lines)


def _header_in(head: Sequence[str], delimiter: str) -> tuple[int, Header] | None:
    try:
        found = tables.find_header(tables.csv_rows(head, delimiter))
    except RecordError:
        return None
    if not found:
        return None
    # `Player | Banker` over a hand log, or `Card` over a list, is only a title.
    is_title = delimiter not in head[found[0] - 1] or (
        delimiter == "|" and not found[1].unread and len(found[1].columns) == 2
    )
    return None if is_title else found


def _has_two_hands(head: Sequence[str], delimiter: str) -> bool:
    try:
        return tables.two_hands_a_row(tables.csv_rows(head, delimiter))
    except RecordError:
        return False


def _lay_out_table(rows: Rows, lines: Sequence[str]) -> Draft | None:
    draft = Draft(lambda number: lines[number - 1])
    found = tables.find_header(rows())
    if not found and tables.two_hands_a_row(rows()):
        found = 0, _TWO_HANDS
        draft.notes.append(Note(Remark.TWO_COLUMNS))
    return tables.TableReader(rows, *found, draft).lay_out() if found else None


def _read_workbook(book: Workbook, options: Options) -> Record:
    if options.sheet is not None and options.sheet not in book.names:
        raise RecordError(Problem.NO_SUCH_SHEET, text=options.sheet, hint=", ".join(book.names))
    for name in book.names if options.sheet is None else [options.sheet]:
        rows = book.rows(name)
        lines = ["\t".join(row).replace("\n", " ") for row in rows]
        draft = _lay_out_table(partial(enumerate, rows, 1), lines) or text.lay_out(lines)
        if any(item.sides for item in draft.items):
            if len(book.names) > 1 and options.sheet is None:
                others = (other for other in book.names if other != name)
                draft.notes.append(Note(Remark.SHEET, names=(name, *others)))
            return Assembly(draft, options).record()
    raise RecordError(Problem.NO_CARDS)

"""Reads a record: from bytes to lines, to one layout for the whole file, to cards and shuffles."""

import os
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

from engine.records.errors import MAX_BYTES, MAX_CARDS, Problem, RecordError
from engine.records.fields import Meaning
from engine.records.legality import illegal_hands
from engine.records.options import Options, ShuffleEvery
from engine.records.read import large_files
from engine.records.read.assembly import RecordAssembler
from engine.records.read.draft import Draft
from engine.records.read.formats.decoding import decode, is_workbook
from engine.records.read.formats.json_rows import json_in, json_source
from engine.records.read.formats.source import CELL_END, Source, text_source
from engine.records.read.house_rules import with_variants, without_rules_lines
from engine.records.read.infer.card_table import lay_out_cards
from engine.records.read.infer.hand_table import lay_out_hands
from engine.records.read.infer.other_files import refuse_colours, refuse_poker
from engine.records.read.infer.table import possible_tables, with_duels_in_one_column
from engine.records.read.infer.text_log import TextLog
from engine.records.read.own_form import is_quick_to_read, opens_as_written, read_own_form
from engine.records.read.size_limits import refuse_too_many_cards
from engine.records.record import Record
from engine.records.soundness import Reason, count_impossible, find_doubt

_ENTRIES_CHECKED = 5000
_NO_RECORD = (Problem.NO_CARDS, Problem.TOTALS_ONLY, Problem.TOO_MUCH_PROSE)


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
    options = Options(deck=deck, decks=decks, shuffle_every=shuffle_every, open_own_logs=True)
    return read_file(path, options)


def read_file(path: str | os.PathLike[str], options: Options) -> Record:
    return read_bytes(load(path), options)


def load(path: str | os.PathLike[str]) -> bytes:
    with Path(path).open("rb") as file:
        return load_stream(file)


def load_stream(file: BinaryIO) -> bytes:
    """Read the file, but no more than is needed to tell that it is too large."""
    return file.read(MAX_BYTES + 1)


def read_bytes(data: bytes, options: Options) -> Record:
    outcome = _first_record(data, options, partial(_read_whole, options=options))[1]
    if isinstance(outcome, RecordError):
        raise outcome
    return outcome


def read_own_log(data: bytes) -> Record:
    """Read a file of the product's own as it is written, with no search for other layouts."""
    options = Options(open_own_logs=True)
    if len(data) <= MAX_BYTES and not is_workbook(data):
        source, stated = without_rules_lines(text_source(decode(data, None)[0]))
        draft = read_own_form(source)
        if draft and opens_as_written(draft):
            return with_variants(RecordAssembler(draft, options).record(), stated, options)
    return read_bytes(data, options)


def read_start(
    data: bytes, options: Options, lines: int
) -> tuple[list[tuple[int, str]], Record | RecordError]:
    """The first lines with their numbers, and their reading. Lines of JSON are numbered as read."""

    def start(source: Source) -> Source:
        count = min(lines, len(source.lines))
        return replace(source.only(range(count)), numbers=range(1, count + 1))

    source, outcome = _first_record(
        data, options, lambda source: _assemble(start(source), options)[0]
    )
    texts = start(source).lines if source else ()
    return [(n, text.replace(CELL_END, " ¦ ")) for n, text in enumerate(texts, 1)], outcome


def _first_record(
    data: bytes, options: Options, read: Callable[[Source], Record]
) -> tuple[Source | None, Record | RecordError]:
    """The first source that holds a record, with that record or with the error to report.

    A workbook has a source for each visible sheet. Other files have one.
    """
    refused: list[tuple[Source, RecordError]] = []
    source = None
    try:
        with closing(_sources(data, options)) as sources:
            for source in sources:
                try:
                    return source, read(source)
                except RecordError as error:
                    if error.problem not in _NO_RECORD:
                        raise
                    refused.append((source, error))
    except RecordError as error:
        return source, error
    for source, refusal in refused:
        if refusal.problem is Problem.TOTALS_ONLY:
            return source, refusal
    return refused[0] if refused else (None, RecordError(Problem.NO_CARDS))


def _sources(data: bytes, options: Options) -> Generator[Source, None, None]:
    if len(data) > MAX_BYTES:
        raise RecordError(Problem.TOO_LARGE)
    if is_workbook(data):
        # Imported here because the workbook libraries are slow to load.
        from engine.records.read.formats.workbook import read_sheets

        yield from read_sheets(data, options.sheet, large_files.HEAD_LINES)
        return
    text, notes = decode(data, options.encoding)
    if not text or text.isspace():
        raise RecordError(Problem.EMPTY)
    listed = json_in(text)
    source = json_source(listed, large_files.HEAD_LINES) if listed else text_source(text)
    del text, listed
    yield replace(source, notes=notes)


def _read_whole(source: Source, options: Options) -> Record:
    read = partial(_read, options=options)
    if is_quick_to_read(source):
        return read(source)
    large_files.try_head(source, read)
    if source.whole:
        source = replace(source.whole(), notes=source.notes)
    _check_size(source, options)
    large_files.try_odd_lines(source, read)
    return read(source)


def _check_size(source: Source, options: Options) -> None:
    if sum(map(len, source.lines)) <= MAX_CARDS:
        return
    table = next(possible_tables(source, options), None)
    if table and table.header.titles:
        table.refuse_too_many_cards()
    else:
        refuse_too_many_cards("\n".join(source.lines))


def _read(source: Source, options: Options) -> Record:
    record, is_own_log = _assemble(source, options)
    if not (is_own_log and options.open_own_logs):
        _refuse_if_a_flag_mends_it(record, options)
    return record


def _assemble(source: Source, options: Options) -> tuple[Record, bool]:
    """The record, and whether the product may have written the file itself."""
    source, stated = without_rules_lines(source)
    draft, is_own_log = _lay_out(source, options)
    draft.notes += source.notes
    for text in source.skipped:
        draft.skip(0, text)
    return with_variants(RecordAssembler(draft, options).record(), stated, options), is_own_log


def _lay_out(source: Source, options: Options) -> tuple[Draft, bool]:
    refuse_poker(source.lines)
    if options.suits is None:
        refuse_colours(source.lines)
    told = options.fields
    for table in possible_tables(source, options):
        if duels := with_duels_in_one_column(table):
            table = duels
        is_of_hands = not told or Meaning.CARDS not in told
        if is_of_hands and (draft := lay_out_hands(table, told)):
            return draft, False
        if draft := lay_out_cards(table, told):
            return draft, False
    source = source.as_text()
    text = TextLog(source, options)
    if not told and (draft := read_own_form(source)):
        is_own_log = opens_as_written(draft)
        if text.is_plain(opens_as_written=is_own_log):
            draft.fields = text.plain_fields()
            return draft, is_own_log
    return text.lay_out(), False


def _refuse_if_a_flag_mends_it(record: Record, options: Options) -> None:
    start = replace(record, entries=record.entries[:_ENTRIES_CHECKED])
    impossible = count_impossible(start)
    if not impossible:
        return
    doubt = find_doubt(start, illegal_hands(start), Counter({"": impossible}))
    if doubt is None:
        return
    if doubt.reason is Reason.SHOE and options.decks is None:
        raise RecordError(Problem.SHOE, hint=str(doubt.decks))
    is_dealing_stated = options.shuffle_every is not None or options.decks is not None
    if doubt.reason is Reason.SHUFFLED_EVERY_HAND and not is_dealing_stated:
        raise RecordError(Problem.SHUFFLED_EVERY_HAND)

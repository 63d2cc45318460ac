"""Imports a file: its rows of fields, one mapping of them, and the record that they make."""

import re
from contextlib import closing
from dataclasses import replace
from functools import partial

from engine.records.deck_size import with_deck_size
from engine.records.errors import Problem, RecordError
from engine.records.fields import Meaning
from engine.records.importing import other_forms
from engine.records.importing.decks import DeckAssembly
from engine.records.importing.hands import HandAssembly
from engine.records.importing.mapping import ChosenMapping, choose_mapping
from engine.records.importing.notation.phrase import phrase
from engine.records.importing.shuffles import Shuffles
from engine.records.importing.sources.files import grids
from engine.records.importing.sources.grid import FieldGrid
from engine.records.importing.sources.size_limits import whole_grid
from engine.records.importing.sources.table import as_table
from engine.records.importing.sources.text import as_duels
from engine.records.options import Options
from engine.records.record import LoggedDeck, Record
from engine.records.soundness import refuse_if_a_flag_mends_it
from engine.records.text import fold

_NO_RECORD = (Problem.TOTALS_ONLY, Problem.NO_CARDS, Problem.TOO_MUCH_PROSE)


def first_record(
    content: bytes | str, options: Options, most_rows: int | None = None
) -> tuple[FieldGrid, Record | RecordError]:
    """The first grid of a text or a workbook that holds a record, with that record or its error.

    With `most_rows`, only so many are read, and each has a number, even in JSON.
    """
    refused: list[tuple[FieldGrid, RecordError]] = []
    with closing(grids(content, options)) as found:
        for grid in found:
            try:
                if most_rows:
                    rows = enumerate(grid.rows[:most_rows], 1)
                    grid = grid.with_rows([row._replace(line=row.line or n) for n, row in rows])
                    return grid, _import(grid, options)
                grid = whole_grid(grid, partial(_checked, options=options))
                return grid, _checked(grid, options)
            except RecordError as error:
                if error.problem not in _NO_RECORD:
                    return grid, _placed(error, grid)
                refused.append((grid, error))
    empty = FieldGrid([]), RecordError(Problem.NO_CARDS)
    return min(refused, key=lambda pair: _NO_RECORD.index(pair[1].problem), default=empty)


def _checked(grid: FieldGrid, options: Options) -> Record:
    record = _import(grid, options)
    refuse_if_a_flag_mends_it(record, options)
    return record


def _import(grid: FieldGrid, options: Options) -> Record:
    choice = _mapped(grid, options)
    assembly = (DeckAssembly if Meaning.CARDS in choice.mapping else HandAssembly)(choice, options)
    record = with_deck_size(assembly.record(), options.deck)
    decks = [entry for entry in record.entries[:400] if isinstance(entry, LoggedDeck)]
    if not (options.fields or options.shuffle_every):
        other_forms.refuse_hands_as_decks(decks)
    is_a_deck_a_row = choice.grid.titles and sum(len(d.cards) for d in decks) > 1.5 * len(decks)
    return Shuffles(record, options).placed(assembly.has_marks, bool(is_a_deck_a_row))


def _mapped(grid: FieldGrid, options: Options) -> ChosenMapping:
    """The grid as a table, or else as lines with a divider, or else as the lines of a deck log."""
    is_of_decks = Meaning.CARDS in (options.fields or ())
    other_forms.refuse_other_games(grid.sample(), options)
    table = as_table(grid)
    if table and not options.fields:
        other_forms.refuse_counts(table.sample())
    if table and table.titles and not is_of_decks:
        # One column may hold whole duels, such as `7 K 9 | 10 8`.
        rows = table.sample().rows
        cards = [sum(phrase(row.field(place)).size for row in rows) for place in range(table.width)]
        if 3 * max(cards) > 2 * sum(cards):
            table = as_duels(table, options, cards.index(max(cards))) or table
    if table and table.width > 1 and (choice := choose_mapping(table, options)):
        return choice
    if grid.has_cells:
        lines = [row._replace(fields=(row.text,)) for row in grid.rows]
        grid = replace(grid, rows=lines, has_cells=False)
    if not options.fields:
        sample = grid.sample()
        other_forms.refuse_totals(sample)
        other_forms.refuse_growing_hands(sample)
    duels = None if is_of_decks else as_duels(grid, options)
    return (choose_mapping(duels, options) if duels else None) or ChosenMapping(
        grid, (Meaning.CARDS,)
    )


def _placed(error: RecordError, grid: FieldGrid) -> RecordError:
    """The error with the column of its text, and that text as the file has it."""
    if not (error.text and error.line) or error.column or grid.has_cells or grid.senders:
        return error
    word = rf"(?<![^\W_]){re.escape(error.text[:200])}(?![^\W_])"
    for row in (row for row in grid.rows if 0 <= (row.line or 0) - error.line < 3):
        if match := re.search(word, row.fields[0], re.I) or re.search(word, fold(row.fields[0])):
            error.line, error.column, error.text = row.line, match.start() + 1, match[0]
            break
    return error

"""Refuses a large file with a fault, or with too many cards, without reading all of it."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from engine.records.errors import MAX_CARDS, MAX_PROSE_SIZE, Problem, RecordError
from engine.records.importing.notation.words import readings
from engine.records.importing.sources.grid import FieldGrid
from engine.records.text import fold

HEAD_ROWS, _TAIL_ROWS = 1200, 200
_HEAD_SIZE = MAX_PROSE_SIZE + 50_000
"""In characters: enough to show that long lines of prose are past their limit."""
_COMMON = 200
"""Only this many of the commonest words are counted: the rest are numbers and names."""
_RUN_TOGETHER = re.compile(r"(?:10|[2-9TJQKA])[shdc]")


def whole_grid(start: FieldGrid, read: Callable[[FieldGrid], object]) -> FieldGrid:
    """All the rows. Raises what `read` raises for the first ones, or for a slip in the last."""
    sizes = accumulate(len(row.text) for row in start.rows)
    head = start.rows[: 1 + sum(size < _HEAD_SIZE for size in sizes)]
    if not start.whole and len(head) == len(start.rows):
        return start
    try:
        read(start.with_rows(head))
    except RecordError as error:
        # Cutting the file short may itself cause those two.
        if error.problem not in (Problem.NO_CARDS, Problem.BAD_TABLE):
            raise
    grid = replace(start.whole(), notes=start.notes) if start.whole else start
    # The lines of a text were counted before they were loaded.
    if grid.has_cells or not start.whole:
        refuse_too_many_cards("\n".join(["\t".join(row.fields) for row in grid.rows]))
    try:
        read(grid.with_rows([*head[:_TAIL_ROWS], *grid.rows[_TAIL_ROWS:][-_TAIL_ROWS:]]))
    except RecordError as error:
        if error.problem in (Problem.NOT_A_CARD, Problem.MANY_BARS):
            raise
    return grid


def refuse_too_many_cards(text: str) -> None:
    """Counts only what is plainly a card. Whatever passes is counted exactly when it is read."""
    if len(text) <= MAX_CARDS:
        return
    text, words = re.sub(r"#(?![nN]?\d).*", "", text), Counter[str]()
    for chunk in re.finditer(r"(?s).{1,500000}[^\s,]{0,999}", text):
        spaced = chunk[0]
        for sign in ',;|/"[]{}':
            spaced = spaced.replace(sign, " ")
        words.update(dict(Counter(spaced.split()).most_common(_COMMON)))
    # In `7 d`, the letter is a suit.
    suits = set("dкт") if words.keys() & set("shcпчб") else set()
    by_word = sum(
        count * min(map(len, readings(fold(word)).values()), default=0)
        for word, count in words.items()
        if fold(word) not in suits and (word == "10" or len(word) == 1 or not word.isdecimal())
    )
    by_suit = sum(map(text.count, "♠♥♦♣"))
    if text.count("h") + text.count("c") > text.count(" ") + text.count("\n"):
        by_suit += _RUN_TOGETHER.subn("", text, MAX_CARDS + 1)[1]
    if max(by_word, by_suit) > MAX_CARDS:
        raise RecordError(Problem.TOO_MANY_CARDS)

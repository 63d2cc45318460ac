"""Lays out a text file, line by line."""

from collections.abc import Sequence
from itertools import pairwise

from engine.records.errors import MAX_LINES, MAX_PROSE, Problem, RecordError
from engine.records.notes import Note, Remark
from engine.records.read.draft import HEADING, Draft, Item, Part
from engine.records.read.infer.lines import is_feed, read_line


def split_lines(text: str) -> list[str]:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise RecordError(Problem.TOO_MANY_LINES)
    return text.split("\n")


def lay_out(lines: Sequence[str]) -> Draft:
    draft = Draft(lambda number: lines[number - 1])
    prose = 0
    for number, line in enumerate(lines, 1):
        try:
            items = read_line(line)
        except RecordError as error:
            error.line = number
            raise
        for item in items:
            draft.add(number, item)
        if items == (HEADING,):
            draft.passed.append(number)
            if (prose := prose + 1) > MAX_PROSE:
                raise RecordError(Problem.TOO_MUCH_PROSE, number)
        elif items and items[-1].sides:
            prose = 0
            draft.is_feed = draft.is_feed or (items[0].part is Part.HAND and is_feed(line))
    _drop_numbers(draft)
    return draft


def _counts_up(words: Sequence[str]) -> bool:
    """Whether these number something: 1, 2, 3, perhaps beginning again. No cards run so."""
    if not words or not all(word.isdecimal() and len(word) < 9 for word in words):
        return False
    numbers = list(map(int, words))
    if not all(after in (before + 1, 1) for before, after in pairwise(numbers)):
        return False
    return (1 in numbers and (len(numbers) > 1 or numbers == [1])) or max(numbers) > 11


def _drop_numbers(draft: Draft) -> None:
    """Take out line numbers that have no stop after them, and headings that are a bare number."""
    places = [i for i, item in enumerate(draft.items) if item.part in (Part.CARDS, Part.HAND)]
    # A table drawn with bars opens each row with one.
    rows = [_without_border(draft.items[place]) for place in places]
    for place, row in zip(places, rows, strict=True):
        draft.items[place] = row
    alone = [i for i, row in zip(places, rows, strict=True) if sum(map(len, row.sides)) == 1]
    if not alone and _counts_up([row.sides[0][0] if row.sides[0] else "" for row in rows]):
        for place, row in zip(places, rows, strict=True):
            sides = (row.sides[0][1:], *row.sides[1:])
            draft.items[place] = _without_border(row._replace(sides=sides))
        draft.notes.append(Note(Remark.NUMBERED))
    elif len(alone) < len(rows) and _counts_up(["".join(draft.items[i].sides[0]) for i in alone]):
        for place in alone:
            draft.items[place] = HEADING
        draft.passed = sorted(draft.passed + [draft.lines[place] for place in alone])


def _without_border(item: Item) -> Item:
    sides = item.sides
    if len(sides) > 2 and not sides[0]:
        sides = sides[1:]
    while len(sides) > 2 and not sides[-1]:
        sides = sides[:-1]
    return item if sides is item.sides else item._replace(sides=sides)

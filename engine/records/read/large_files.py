"""A trial reading of a large file, so that a fault in it is found without reading all of it."""

import re
from collections import Counter
from collections.abc import Callable

from engine.records.errors import Problem, RecordError
from engine.records.read.formats.source import Source

HEAD_LINES = 2000
_HEAD_SIZE = 300_000
_ODD_LINES = 1500
_LARGE = 4
"""A file is large if it has so many heads."""
_CARD_SIGNS = b"023456789JQKAjqka"
_SHAPES = bytes.maketrans(_CARD_SIGNS, b"0" * len(_CARD_SIGNS))
_SUITS_AND_RANKS = {"♠♥♦♣": "", "ВДКТ": "0"}
_LONG_NUMBER = re.compile(rb"[01]{2,}")


def try_first(source: Source, read: Callable[[Source], object]) -> None:
    """Raises what `read` raises for the head of the source, or for a line of an unusual shape."""
    head = _head(source)
    if _LARGE * head >= len(source.lines):
        return
    try:
        read(source.only(range(head)))
    except RecordError as error:
        # These may be due to the cut alone.
        if error.problem not in (Problem.NO_CARDS, Problem.BAD_TABLE):
            raise
    odd, are_all = _odd_lines(source, head)
    sample = source.only([*range(head), *odd])
    try:
        read(sample)
    except RecordError as error:
        is_in_one_line = error.problem in _OF_ONE_LINE
        if is_in_one_line or (are_all and error.problem is Problem.NO_CARDS):
            raise


_OF_ONE_LINE = (
    Problem.NOT_A_CARD, Problem.TOTAL_FOR_CARDS, Problem.BAD_MARK, Problem.MANY_BARS,
    Problem.NO_BAR, Problem.HAND_TOO_LONG, Problem.ONE_CARD_WANTED, Problem.LINE_TOO_LONG,
    Problem.HAND_TURNED_DATE, Problem.HANDS_IN_ONE_CELL, Problem.HAND_OUT_OF_PLACE,
    Problem.HEADER_CHANGES, Problem.NOT_A_RECIPIENT, Problem.BAD_DATE,
)  # fmt: skip


def _head(source: Source) -> int:
    size = 0
    for count, line in enumerate(source.lines[:HEAD_LINES], 1):
        if (size := size + len(line)) > _HEAD_SIZE:
            return count
    return HEAD_LINES


def _odd_lines(source: Source, head: int) -> tuple[list[int], bool]:
    """One line of each of the rarest shapes, and whether those are all the shapes there are.

    Lines have one shape if they differ only in their cards and numbers.
    """
    data = "\n".join(source.lines[head:]).encode(errors="replace")
    for signs, shape in _SUITS_AND_RANKS.items():
        for sign in signs:
            data = data.replace(sign.encode(), shape.encode())
    shapes = _LONG_NUMBER.sub(b"00", data.replace(b"10", b"0").translate(_SHAPES)).split(b"\n")
    counts = Counter(shapes)
    wanted = set(sorted(counts, key=counts.__getitem__)[:_ODD_LINES])
    places, size = [], 0
    for place, shape_of_line in enumerate(shapes, head):
        if shape_of_line in wanted and size < _HEAD_SIZE:
            wanted.remove(shape_of_line)
            places.append(place)
            size += len(shape_of_line)
    return places, len(places) == len(counts)

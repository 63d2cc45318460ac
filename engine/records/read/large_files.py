"""Trial readings of a large file, so that a fault in it is found without reading all of it."""

import re
from collections import Counter
from collections.abc import Callable

from engine.records.errors import MAX_PROSE_SIZE, Problem, RecordError
from engine.records.read.formats.source import Source

HEAD_LINES = 1200
_HEAD_SIZE = 50_000
_LONG_HEAD_SIZE = MAX_PROSE_SIZE + _HEAD_SIZE
"""Long enough to show that long lines of prose are past their limit."""
_ODD_LINES = 1000
_LARGE = 4
"""A file is large if it is more than this many times as long as its head."""
_CHUNK = 20_000
_CARD_SIGNS = b"023456789JQKAjqka"
_SHAPES = bytes.maketrans(_CARD_SIGNS, b"0" * len(_CARD_SIGNS))
_SUITS_AND_RANKS = dict.fromkeys("♠♥♦♣", b"") | dict.fromkeys("ВДКТ", b"0")
_LONG_NUMBER = re.compile(rb"[01]{2,}+")
_OF_ONE_LINE = (
    Problem.NOT_A_CARD, Problem.TOTAL_FOR_CARDS, Problem.BAD_MARK, Problem.MANY_BARS,
    Problem.NO_BAR, Problem.HAND_TOO_LONG, Problem.ONE_CARD_WANTED, Problem.LINE_TOO_LONG,
    Problem.HAND_TURNED_DATE, Problem.HANDS_IN_ONE_CELL, Problem.HAND_OUT_OF_PLACE,
    Problem.HEADER_CHANGES, Problem.NOT_A_RECIPIENT, Problem.BAD_DATE,
)  # fmt: skip

ReadSource = Callable[[Source], object]


def try_head(source: Source, read: ReadSource) -> None:
    """Raises what `read` raises for the first lines of a large source."""
    head = _head_length(source)
    if _LARGE * head >= len(source.lines) and not source.whole:
        return
    long_head = min(_head_length(source, _LONG_HEAD_SIZE), len(source.lines) // _LARGE)
    head = max(head, long_head)
    try:
        read(source.only(range(min(head, len(source.lines)))))
    except RecordError as error:
        # Cutting the file short may itself cause these problems.
        if error.problem not in (Problem.NO_CARDS, Problem.BAD_TABLE):
            raise


def try_odd_lines(source: Source, read: ReadSource) -> None:
    """Raises what `read` raises for a line of a large source that is unlike the others."""
    head = _head_length(source)
    if _LARGE * head >= len(source.lines):
        return
    odd, are_all_shapes = _odd_lines(source, head)
    try:
        read(source.only([*range(head), *odd]))
    except RecordError as error:
        if error.problem in _OF_ONE_LINE or (are_all_shapes and error.problem is Problem.NO_CARDS):
            raise


def _head_length(source: Source, most_characters: int = _HEAD_SIZE) -> int:
    """How many lines make up the head of the source."""
    size = 0
    for count, line in enumerate(source.lines[:HEAD_LINES], 1):
        size += len(line)
        if size > most_characters:
            return count
    return HEAD_LINES


def _odd_lines(source: Source, head: int) -> tuple[list[int], bool]:
    """One line of each of the rarest shapes, and whether those are all the shapes there are."""
    counts: Counter[bytes] = Counter()
    places: dict[bytes, int] = {}
    for start in range(head, len(source.lines), _CHUNK):
        shapes = _shapes("\n".join(source.lines[start : start + _CHUNK]))
        counts.update(shapes)
        places.update(zip(shapes, range(start, start + len(shapes)), strict=True))
    odd, size = [], 0
    for shape in sorted(counts, key=counts.__getitem__)[:_ODD_LINES]:
        if size < _HEAD_SIZE:
            odd.append(places[shape])
            size += len(shape)
    return sorted(odd), len(odd) == len(counts)


def _shapes(text: str) -> list[bytes]:
    """Lines have one shape if they differ only in their cards and numbers."""
    data = text.encode(errors="replace")
    for sign, shape in _SUITS_AND_RANKS.items():
        data = data.replace(sign.encode(), shape)
    return _LONG_NUMBER.sub(b"00", data.replace(b"10", b"0").translate(_SHAPES)).split(b"\n")

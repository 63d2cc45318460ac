"""A file's hands and marks, before their words are read as cards. Every format becomes a Draft."""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from engine.records.errors import RecordError
from engine.records.fields import Field
from engine.records.notes import MAX_SKIPPED, Note, Remark, Skipped
from engine.records.read.folding import fold
from engine.records.record import Amount

Words = tuple[str, ...]

_LONGEST_SKIPPED = 200
_LINES_OF_A_HAND = 3


class ItemKind(IntEnum):
    """The kind of a draft item. An IntEnum, since a plain Enum is slow to look up in a dict."""

    CARDS = auto()
    HAND = auto()
    CUT = auto()
    UP = auto()
    HELD = auto()
    ROUND = auto()
    SHUFFLE = auto()
    SHUFFLE_IN_WORDS = auto()
    """A sentence that tells of a shuffle. It does not show that the writer marks them all."""
    SHUFFLE_BESIDE = auto()
    """The same beside the hand before it, so that it may have come before that hand or after."""
    DATE = auto()
    BANKER = auto()
    STAMP = auto()
    """A date that stands beside each hand, and counts only when it changes."""
    BANKER_OF_THE_HAND = auto()
    """A name beside a hand, which likewise counts only when it changes."""
    HEADING = auto()
    REMARK = auto()
    """A sentence, which is less likely than a heading to stand where a shuffle was."""
    BLANK = auto()


class Marks(NamedTuple):
    """The fields of a Duel after its cards."""

    bet: Amount | None = None
    seat: int | None = None
    dark: bool = False
    marker: bool = False
    hidden_bust: bool = False
    mine: bool = False
    player_unordered: bool = False
    banker_unordered: bool = False


NO_MARKS = Marks()


class DraftItem(NamedTuple):
    """One thing that a file says: a hand, some cards, a mark, a name, a date or a gap.

    A hand has two sides, the player's first. The other items that hold cards have one.
    """

    kind: ItemKind
    sides: tuple[Words, ...] = ()
    marks: Marks = NO_MARKS
    text: str = ""
    """A name or a date."""
    minute: int | None = None
    """The time of day in a stamp."""


SHUFFLE = DraftItem(ItemKind.SHUFFLE)
SHUFFLE_IN_WORDS = DraftItem(ItemKind.SHUFFLE_IN_WORDS)
SHUFFLE_BESIDE = DraftItem(ItemKind.SHUFFLE_BESIDE)
"""Such a sentence on the line of the last hand. The shuffle was before that hand or after."""
ROUND = DraftItem(ItemKind.ROUND)
HEADING = DraftItem(ItemKind.HEADING)
REMARK = DraftItem(ItemKind.REMARK)
BLANK = DraftItem(ItemKind.BLANK)


class Draft:
    """The items of a file in order, with the notes and the skipped text gathered on the way.

    Iterating gives each item with its line number, which is 0 in a format that has no lines.
    """

    def __init__(self, source: Callable[[int], str] = lambda line: "") -> None:
        self._source = source
        """Gives the text of a line, so that an error can name a column in it."""
        self.items: list[DraftItem] = []
        self.lines = array("I")
        self.notes: list[Note] = []
        self.noticed: dict[Remark, list[int]] = defaultdict(list)
        """The lines that each remark is about."""
        self.skipped: list[Skipped] = []
        self.skipped_count = 0
        self.fields: tuple[Field, ...] = ()
        self.is_feed = False
        """The file lists the results of an online game, which has a fresh deck for each hand."""

    def add(self, line: int, item: DraftItem) -> None:
        """Append the item. A blank at the start, or after another blank, is dropped."""
        if item is not BLANK or (self.items and self.items[-1] is not BLANK):
            self.items.append(item)
            self.lines.append(line)

    def skip(self, line: int, text: str) -> None:
        self.skipped_count += 1
        if len(self.skipped) < MAX_SKIPPED:
            self.skipped.append(Skipped(line or None, text.strip()[:_LONGEST_SKIPPED]))

    def placed(self, error: RecordError, line: int) -> RecordError:
        """The error with its line, and with the column of its text where that can be found."""
        error.line = error.line or line or None
        if not error.text or not error.line or error.column:
            return error
        word = re.escape(error.text[:_LONGEST_SKIPPED])
        pattern = rf"(?<![^\W_]){word}"
        if len(error.text) < _LONGEST_SKIPPED:
            pattern += r"(?![^\W_])"
        for number in range(error.line, error.line + _LINES_OF_A_HAND):
            source = self._source(number)
            if match := re.search(pattern, source, re.I) or re.search(pattern, fold(source), re.I):
                error.line, error.column, error.text = number, match.start() + 1, match[0]
                break
        return error

    def __iter__(self) -> Iterator[tuple[int, DraftItem]]:
        return zip(self.lines, self.items, strict=True)

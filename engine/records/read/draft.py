"""A file's layout, found before its words are read as cards. Every format becomes a Draft."""

from array import array
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from engine.records.notes import Note

Words = tuple[str, ...]


class Part(Enum):
    CARDS = auto()
    HAND = auto()
    PLAYER = auto()
    BANKER = auto()
    CUT = auto()
    UP = auto()
    HELD = auto()
    ROUND = auto()
    SHUFFLE = auto()
    HEADING = auto()
    BLANK = auto()


class Marks(NamedTuple):
    bet: int | None = None
    seat: int | None = None
    dark: bool = False
    marker: bool = False


NO_MARKS = Marks()


class Item(NamedTuple):
    """A hand has two sides; the other parts that hold cards have one."""

    part: Part
    sides: tuple[Words, ...] = ()
    marks: Marks = NO_MARKS


SHUFFLE = Item(Part.SHUFFLE)
HEADING = Item(Part.HEADING)
BLANK = Item(Part.BLANK)


class Draft:
    """Items with their line numbers, which are 0 in a format that has none."""

    def __init__(self, source: Callable[[int], str] = lambda line: "") -> None:
        self.source = source
        """The text of a line, for a message that points into it."""
        self.items: list[Item] = []
        self.lines = array("I")
        self.notes: list[Note] = []
        self.passed: list[int] = []
        """The lines whose text was not read."""
        self.is_feed = False

    def add(self, line: int, item: Item) -> None:
        if item is not BLANK or (self.items and self.items[-1] is not BLANK):
            self.items.append(item)
            self.lines.append(line)

    def __iter__(self) -> Iterator[tuple[int, Item]]:
        return zip(self.lines, self.items, strict=True)

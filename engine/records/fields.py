"""The fields of a file, such as its columns, and what each of them may hold."""

from enum import StrEnum
from typing import NamedTuple


class Meaning(StrEnum):
    """What a field holds. The values are the words of `--fields`."""

    PLAYER = "player"
    BANKER = "banker"
    BET = "bet"
    SEAT = "seat"
    NAME = "name"
    """The banker's name."""
    DATE = "date"
    SHUFFLE = "shuffle"
    CARDS = "cards"
    """The cards of a deck log."""
    SKIP = "skip"


SIDES = (Meaning.PLAYER, Meaning.BANKER)


class Field(NamedTuple):
    """A column of a table, a part of every line, or the name that opens some of the lines."""

    title: str
    example: str
    meaning: Meaning
    """What the field was read as, or most likely holds."""

    def swapped(self) -> "Field":
        """The field with the player and the banker changing places."""
        other = dict(zip(SIDES, reversed(SIDES), strict=True))
        return self._replace(meaning=other.get(self.meaning, self.meaning))

"""What every form of file becomes: rows of fields."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.records.notes import Note

_SAMPLE_HEAD, _STRETCH, _STRETCHES = 120, 20, 6
_LONGEST_SAMPLED = 2000


class Row(NamedTuple):
    """A line, a message or a row of a table. One with no fields is known to hold no cards."""

    line: int | None
    fields: tuple[str, ...]
    rest: str = ""
    """The text that belongs to no field."""
    sent: str = ""
    """The date and time of a message."""
    mine: bool = False
    is_undivided: bool = False
    """The line has one hand and no divider. It is the player's only if it ends the duel."""

    def field(self, place: int) -> str:
        """The stripped text of a field, or "" if the row is too short to have it."""
        return self.fields[place].strip() if place < len(self.fields) else ""

    @property
    def text(self) -> str:
        return "\t".join(filter(None, map(str.strip, (*self.fields, self.rest))))

    def as_aside(self) -> "Row":
        return Row(self.line, (), self.text, self.sent)


@dataclass(frozen=True, slots=True)
class FieldGrid:
    """The rows of one text, chat, JSON document or sheet. A text begins as one field a line."""

    rows: Sequence[Row]
    titles: Sequence[str] = ()
    """Set by the importer. A source gives them as its first row."""
    header_line: int | None = None
    divider: str = ""
    sides: tuple[int, int] | None = None
    """Where lines of text were cut at a divider: the places of the two fields beside it."""
    banker_first: bool | None = None
    """The order of those two, where labels or a header state it."""
    has_cells: bool = False
    """The fields are cells, and not pieces of a line of text."""
    senders: Collection[str] | None = None
    """Who wrote the messages. None unless it is a chat."""
    notes: Sequence[Note] = ()
    skipped: Sequence[str] = ()
    """What the format holds beside its rows, such as the other keys of JSON."""
    whole: "Callable[[], FieldGrid] | None" = None
    """Loads all the rows, where only the first ones are here."""

    @property
    def width(self) -> int:
        least = self.sides[1] + 1 if self.sides else 0
        return max([least, len(self.titles), *(len(row.fields) for row in self.rows)])

    def with_rows(self, rows: Sequence[Row]) -> "FieldGrid":
        return replace(self, rows=rows, whole=None)

    def sample(self) -> "FieldGrid":
        """The rows that a reading is chosen from: the first ones, and stretches from all over.

        In a chat, they are taken from the messages that have a digit, as nearly all hands do.
        """
        rows = self.rows
        if self.senders is not None and len(rows) > _SAMPLE_HEAD:
            rows = [row for row in rows if any(map(str.isdecimal, row.text))]
        if len(rows) > _SAMPLE_HEAD + _STRETCH * _STRETCHES:
            step = (len(rows) - _SAMPLE_HEAD) // _STRETCHES
            ends = range(_SAMPLE_HEAD + step, len(rows) + 1, step)[:_STRETCHES]
            stretches = (row for end in ends for row in rows[end - _STRETCH : end])
            rows = [*rows[:_SAMPLE_HEAD], *stretches]
        return self.with_rows(
            [row._replace(fields=tuple(f[:_LONGEST_SAMPLED] for f in row.fields)) for row in rows]
        )

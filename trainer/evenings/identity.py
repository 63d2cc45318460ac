"""The lines of a saved evening that say which one it is, and how it came."""

import re
import secrets
from typing import NamedTuple

from engine.records.bankers import by_evening
from engine.records.log.grammar import read_line
from engine.records.log.writer import write_entry, write_lines
from engine.records.record import NewEvening, Record
from engine.records.text import lines_of
from trainer.evenings.cache import digest

_CAME = re.compile(r"# Came as revision (\d+), checksum (\w+)\.")


class Came(NamedTuple):
    """The revision with which an evening came, and its `checksum` then."""

    revision: int
    checksum: str


def new_evening() -> NewEvening:
    return NewEvening(secrets.token_hex(6), 1)


def checksum(record: Record) -> str:
    """Of all that the log says but its id and revision, however that is spelt or commented."""
    entries = (entry for evening in by_evening(record) for entry in evening.entries)
    said = write_lines(entry for entry in entries if not isinstance(entry, NewEvening))
    return digest("".join(said).encode())


def evening_in(text: str) -> NewEvening | None:
    return next(filter(None, map(_evening_on, lines_of(text))), None)


def came_in(text: str) -> Came | None:
    """None for an evening that the recorder began."""
    match = _CAME.search(text)
    return Came(int(match[1]), match[2]) if match else None


def without_identity(text: str) -> str:
    lines = lines_of(text)
    return "\n".join(line for line in lines if not (_evening_on(line) or _CAME.match(line)))


def with_identity(text: str, evening: NewEvening, came: Came | None) -> str:
    lines = [write_entry(evening)]
    if came:
        lines.append(f"# Came as revision {came.revision}, checksum {came.checksum}.")
    return "\n".join([*lines, without_identity(text)])


def in_place_of(present: str, text: str) -> str:
    """The text as the next revision of the present one, if they are of one evening."""
    evening, other = evening_in(present), evening_in(text)
    if not evening or (other and other.id != evening.id):
        return text
    return with_identity(text, NewEvening(evening.id, evening.revision + 1), came_in(present))


def _evening_on(text: str) -> NewEvening | None:
    line = read_line(text)
    return NewEvening(**line.fields) if line and line.kind is NewEvening else None

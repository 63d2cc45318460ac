"""A hand log on disk that is added to and corrected. The user's other lines are never touched."""

import errno
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from engine.game.rules import BASE_GAME, Variants
from engine.records.errors import Problem, RecordError
from engine.records.log.reader import read_log
from engine.records.log.rules_line import read_rules_line
from engine.records.log.writer import write_entry, write_rules
from engine.records.record import Duel, Entry, Header, NewDate, NewEvening, Players, Shuffle
from engine.records.text import decode, load
from trainer.evenings.identity import new_evening
from trainer.files import write_whole_bytes

_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")
_COMMENT = re.compile(r"\s+#(?![nN]?\d)[^\r\n]*")
_REVISION = re.compile(r"(\s*\S+ +\w+ +)\d+")
_BOM = "\ufeff"


class _Row(NamedTuple):
    """A line of the file with its entry. A comment has no entry, an implied shuffle no text."""

    text: str
    entry: Entry | None = None


class _Change(NamedTuple):
    """What is needed to undo a change: `count` rows from `start` took the place of `old`."""

    start: int
    size: int
    old: list[_Row]
    added: Entry | None
    """The entry, if the change was to add just that one at the end."""


class Undone(NamedTuple):
    """A change has been taken back. `entry` is set if it had added one entry at the end."""

    entry: Entry | None


class HandLogFile:
    """Each change is on disk when its method returns. If that raises, the file is as it was.

    Raises RecordError or OSError for a file that is no hand log. A new file begins with an id, and
    with `day` if that is given. Each change raises the revision of the evening that it is in.
    """

    def __init__(self, path: Path, day: date | None = None) -> None:
        self.path, self._day = path, day
        self.entries: tuple[Entry, ...] = ()
        self._rows: list[_Row] = []
        self._data, self._encoding, self._line_end = b"", "utf-8", "\n"
        self._changes: list[_Change] = []
        self._catch_up()
        folder = path.absolute().parent
        if not all(os.access(p, os.W_OK) for p in ([folder, path] if path.exists() else [folder])):
            raise OSError(errno.EACCES if folder.is_dir() else errno.ENOENT, "")

    @property
    def is_changed(self) -> bool:
        return bool(self._changes)

    @property
    def states_its_rules(self) -> bool:
        return any(read_rules_line(row.text) for row in self._rows if not row.entry)

    def variants_at(self, place: int) -> Variants:
        """Those that the file gives to a hand at this place, which may be its end."""
        return self._stated_at(place) or BASE_GAME

    def _stated_at(self, place: int) -> Variants | None:
        """None where the evening has no hand and no rules yet."""
        stop = self._row_of(place) if place < len(self.entries) else len(self._rows)
        for number in reversed(range(stop)):
            text, entry = self._rows[number]
            if isinstance(entry, Duel):
                return entry.variants
            if isinstance(entry, NewEvening):
                break
            if stated := read_rules_line(text):
                return stated
        return None

    def add(self, *entries: Entry) -> None:
        self._catch_up()
        only = entries[0] if len(entries) == 1 else None
        if not self.entries:
            day = None if isinstance(entries[0], NewDate) else self._day
            entries = new_evening(), *([NewDate(day)] if day else []), *entries
        end = len(self._rows)
        rows = self._new_rows(entries, _last_written(self._rows), None)
        rows = list(self._with_rules_lines(rows))
        if self._data and not self._text_ends_a_line():
            rows.insert(0, _Row(self._line_end))
        self._write(end, end, rows)
        self._changes.append(_Change(end, len(rows), [], only))

    def insert(self, place: int, *entries: Entry) -> None:
        """Put these before `self.entries[place]`."""
        self._change(place, entries, is_kept=True)

    def replace(self, place: int, entry: Entry) -> None:
        self._change(place, [entry], is_kept=False)

    def remove(self, place: int) -> None:
        self._change(place, [], is_kept=False)

    def undo(self) -> Undone | None:
        """Take back this object's last change. None if there is none, or the file was edited."""
        self._catch_up()
        if not self._changes:
            return None
        start, size, old, added = self._changes[-1]
        self._write(start, start + size, old)
        self._changes.pop()
        return Undone(added)

    def _change(self, place: int, entries: Sequence[Entry], *, is_kept: bool) -> None:
        if self._catch_up():
            raise RecordError(Problem.CHANGED_MEANWHILE)
        start, variants = self._row_of(place), self.variants_at(place)
        entries = [replace(e, variants=variants) if isinstance(e, Duel) else e for e in entries]
        stop = start if is_kept else start + 1
        before = _last_written(self._rows[:start])
        after = next((row.entry for row in self._rows[stop:] if _is_written(row)), None)
        old, rows = self._rows[start:stop], self._new_rows(entries, before, after)
        if old and (comment := _COMMENT.search(old[0].text)):
            rows = self._with_comment(rows, comment[0], is_removed=not entries)
        self._write(start, stop, rows)
        self._changes.append(_Change(start, len(rows), old, None))

    def _row_of(self, place: int) -> int:
        """Searched from the end, near which most slips are noticed."""
        rows = self._rows
        with_entries = (number for number in reversed(range(len(rows))) if rows[number].entry)
        return next(islice(with_entries, len(self.entries) - 1 - place, None))

    def _new_rows(
        self, entries: Sequence[Entry], before: Entry | None, after: Entry | None
    ) -> list[_Row]:
        """Rows for the entries, with the shuffle that begins a file, a date or a bank."""
        written: list[Entry] = []
        for entry in entries:
            if _lacks_a_shuffle(before, entry):
                written.append(Shuffle())
            written.append(entry)
            before = before if isinstance(entry, Players) else entry
        if after and _lacks_a_shuffle(before, after):
            written.append(Shuffle())
        return [_Row(write_entry(entry) + self._line_end, entry) for entry in written]

    def _with_rules_lines(self, rows: Sequence[_Row]) -> Iterator[_Row]:
        """These last rows, with a `rules` line before a hand whose variants are new."""
        stated = self._stated_at(len(self.entries))
        for row in rows:
            stated = None if isinstance(row.entry, NewEvening) else stated
            if isinstance(row.entry, Duel) and row.entry.variants != stated:
                stated = row.entry.variants
                yield _Row(write_rules(stated) + self._line_end)
            yield row

    def _with_comment(self, rows: list[_Row], comment: str, *, is_removed: bool) -> list[_Row]:
        if is_removed:
            return [_Row(comment.strip() + self._line_end), *rows]
        place = next(n for n, row in enumerate(rows) if not isinstance(row.entry, Shuffle))
        text = rows[place].text.rstrip() + comment + self._line_end
        return [*rows[:place], rows[place]._replace(text=text), *rows[place + 1 :]]

    def _write(self, start: int, stop: int, new: list[_Row]) -> None:
        rows = [*self._rows[:start], *new, *self._rows[stop:]]
        _raise_the_revision(rows, before=start)
        text = "".join(map(attrgetter("text"), rows))
        try:
            data = text.encode(self._encoding)
        except UnicodeEncodeError as error:
            raise RecordError(Problem.NOT_A_NAME, text=text[error.start : error.end]) from None
        write_whole_bytes(self.path, [data])
        self._take(rows, data)

    def _take(self, rows: list[_Row], data: bytes) -> None:
        self._rows, self._data = rows, data
        self.entries = tuple(filter(None, map(attrgetter("entry"), rows)))

    def _text_ends_a_line(self) -> bool:
        last = next((row.text for row in reversed(self._rows) if row.text), _BOM)
        return last.endswith(("\n", "\r", _BOM))

    def _catch_up(self) -> bool:
        """Read the file again if it has changed by other means. True if it had."""
        try:
            data = load(self.path)
        except FileNotFoundError:
            data = b""
        if data == self._data:
            return False
        text, encoding = decode(data, None if data.strip() else "utf-8")
        record = read_log(text)
        if not record.is_ochko:
            raise RecordError(Problem.NOT_ONE_OCHKO_DECK)
        rows = _rows(text, record.entries)
        self._encoding, self._changes = encoding, []
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self._take(rows, data)
        return True


def _is_written(row: _Row) -> bool:
    """Whether it has an entry that bears on where a shuffle is due."""
    return bool(row.entry and row.text) and not isinstance(row.entry, Players)


def _last_written(rows: Sequence[_Row]) -> Entry | None:
    return next((row.entry for row in reversed(rows) if _is_written(row)), None)


def _lacks_a_shuffle(before: Entry | None, entry: Entry) -> bool:
    is_new_bank = before is None or isinstance(before, Header)
    return is_new_bank and not isinstance(entry, Shuffle | Header)


def _raise_the_revision(rows: list[_Row], before: int) -> None:
    kinds = [type(row.entry) for row in reversed(rows[:before])]
    if NewEvening in kinds:
        text, old = rows[place := before - 1 - kinds.index(NewEvening)]
        assert isinstance(old, NewEvening)
        evening = replace(old, revision=old.revision + 1)
        rows[place] = _Row(_REVISION.sub(rf"\g<1>{evening.revision}", text, count=1), evening)


def _rows(text: str, entries: Sequence[Entry]) -> list[_Row]:
    """Every line, and every entry."""
    lines = _LINE.findall(text.removeprefix(_BOM))
    rows = [_Row(_BOM)] if text.startswith(_BOM) else []
    taken = 0
    for entry in entries:
        if entry.line is None:
            rows.append(_Row("", entry))
        else:
            rows += map(_Row, lines[taken : entry.line - 1])
            rows.append(_Row(lines[entry.line - 1], entry))
            taken = entry.line
    return rows + list(map(_Row, lines[taken:]))

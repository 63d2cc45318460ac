"""A hand log on disk that grows a hand at a time. What the user wrote in it is never touched."""

import errno
import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from engine.game.cards import BY_POINTS, Card
from engine.records.errors import MAX_BYTES, Problem, RecordError
from engine.records.options import Options
from engine.records.read.formats.decoding import wide_encoding
from engine.records.read.reader import read_bytes
from engine.records.record import Duel, Entry, NewBanker, NewDate, Record, Shuffle
from engine.records.writer import write_entry

_OPTIONS = Options(open_own_logs=True)
_EVERY_RANK = tuple(map(Card, BY_POINTS))
_PROBE = (Shuffle(), Duel(_EVERY_RANK[:5], _EVERY_RANK[5:]))


def todays_path() -> Path:
    return Path(f"ochko-{date.today()}.txt")


class HandLogFile:
    """Appends entries to a file, and takes them back.

    Raises RecordError or OSError for a file that it could not safely go on with.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.entries: list[Entry] = []
        self._data = b""
        self._undoable: list[tuple[int, int]] = []
        """The bytes and entries before each addition since the file changed by other means."""
        self._catch_up()
        folder = path.absolute().parent
        if not os.access(path if path.exists() else folder, os.W_OK):
            raise OSError(errno.EACCES if folder.is_dir() else errno.ENOENT, "")

    def add(self, *entries: Entry) -> None:
        """On disk when this returns. If it raises, the file is as it was."""
        self._catch_up()
        is_new_bank = not self.entries or isinstance(self.entries[-1], NewBanker | NewDate)
        if is_new_bank and not isinstance(entries[0], Shuffle):
            entries = Shuffle(), *entries
        addition = _addition(self._data, entries)
        with self.path.open("ab", buffering=0) as file:
            try:
                if file.write(addition) < len(addition):
                    raise OSError(errno.ENOSPC, "")
                os.fsync(file.fileno())
            except OSError:
                file.truncate(len(self._data))
                raise
        self._undoable.append((len(self._data), len(self.entries)))
        self._data += addition
        self.entries += entries

    def take_back(self) -> Entry | None:
        """Remove the last addition, if this object made it, and return its last entry."""
        self._catch_up()
        if not self._undoable:
            return None
        size, count = self._undoable[-1]
        os.truncate(self.path, size)
        self._undoable.pop()
        last, self._data, self.entries = self.entries[-1], self._data[:size], self.entries[:count]
        return last

    def _catch_up(self) -> None:
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except FileNotFoundError:
            data = b""
        if data != self._data:
            self.entries, self._data, self._undoable = list(_entries(data)), data, []


def _addition(data: bytes, entries: Sequence[Entry]) -> bytes:
    """In the file's own encoding and line ends. It is ASCII, which the narrow encodings share."""
    encoding = wide_encoding(data) or "latin-1"
    text = data.decode(encoding, "replace").lstrip("\ufeff")
    end = "\r\n" if "\r\n" in text else "\n"
    lines = "".join(write_entry(entry, suits=False) + end for entry in entries)
    if text and not text.endswith(("\n", "\r")):
        lines = end + lines
    return lines.encode(encoding)


def _entries(data: bytes) -> tuple[Entry, ...]:
    """The file must read the same with plain hands after it, or they would change its past."""
    try:
        old = read_bytes(data, _OPTIONS).entries
    except RecordError as error:
        if error.problem not in (Problem.EMPTY, Problem.NO_CARDS):
            raise
        old = None
    try:
        grown = read_bytes(data + _addition(data, _PROBE), _OPTIONS)
    except RecordError:
        raise RecordError(Problem.CANNOT_GO_ON) from None
    before = grown.entries[: -len(_PROBE)]
    if grown != Record((*before, *_PROBE)) or old not in (None, before):
        raise RecordError(Problem.CANNOT_GO_ON)
    return before

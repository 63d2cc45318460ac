"""The user's saved evenings: plain hand logs in one folder, numbered in the order they came."""

import os
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from datetime import date
from itertools import count, filterfalse
from pathlib import Path
from typing import NamedTuple

from engine.records.bankers import distinct_names, hands_of, name_key
from engine.records.combining import combine
from engine.records.errors import Problem, RecordError
from engine.records.log.reader import read_log
from engine.records.log.writer import write_lines
from engine.records.record import NewBanker, Record
from engine.records.text import decode, load
from trainer.evenings.cache import Cache, digest
from trainer.evenings.lock import is_locked, locked
from trainer.evenings.summary import Summary
from trainer.files import SAMPLE_EVENINGS, keep_a_copy, write_whole
from trainer.progress.database import default_path

_FORMAT = "2"
"""Every file is a log. In the first format, which has no note of it, a file could be any record."""


class SavedEvening(NamedTuple):
    """What one file holds."""

    path: Path
    digest: str
    summary: Summary

    def has_banker(self, name: str | None) -> bool:
        return name_key(name) in map(name_key, self.summary.names)


class EveningList(NamedTuple):
    """The evenings in order, and the files that cannot be read, each with its error."""

    evenings: list[SavedEvening]
    unreadable: list[tuple[Path, RecordError | OSError]]

    def names(self) -> list[str]:
        """The bankers, from the latest evening back."""
        latest_first = reversed(self.evenings)
        return distinct_names(name for evening in latest_first for name in evening.summary.names)


class EveningStore:
    """No method leaves a file half written, or deletes one. They raise OSError and RecordError."""

    def __init__(self, folder: Path | None = None, *, is_sample: bool = False) -> None:
        self.folder = folder or default_path().with_name("evenings")
        self.is_sample = is_sample
        self._removed = self.folder / "removed"
        self._records: dict[str, Record] = {}

    @classmethod
    def sample(cls) -> "EveningStore":
        """The evenings that ship with the product. Nothing may be written there."""
        return cls(SAMPLE_EVENINGS, is_sample=True)

    def cache(self, name: str) -> Cache:
        return Cache(None if self.is_sample else self.folder / f".{name}.cache")

    def listing(self) -> EveningList:
        cache, found = self.cache("evenings"), EveningList([], [])
        for path in _logs_in(self.folder):
            try:
                found.evenings.append(self._evening(path, cache))
            except (RecordError, OSError) as error:
                if not (isinstance(error, RecordError) and error.problem is Problem.NO_HANDS):
                    found.unreadable.append((path, error))
        cache.keep_only({evening.digest: list(evening.summary) for evening in found.evenings})
        return found

    def every_file(self) -> list[Path]:
        """Removed ones too."""
        return [*_logs_in(self.folder), *_logs_in(self._removed)]

    def is_of_the_first_format(self) -> bool:
        return self.folder.is_dir() and not (self.folder / ".format").exists()

    def note_the_format(self) -> None:
        write_whole(self.folder / ".format", [_FORMAT])

    def latest(self) -> SavedEvening | None:
        for path in reversed(_logs_in(self.folder)):
            with suppress(RecordError, OSError):
                return self._evening(path, Cache(None))
        return None

    def read(self, path: Path) -> Record:
        data = load(path)
        return self._record(digest(data), data)

    def together(self, evenings: Iterable[SavedEvening]) -> Record:
        records = [(evening.path.name, self.read(evening.path)) for evening in evenings]
        return combine(records) if records else Record(())

    def hands_of(self, name: str | None, evenings: Iterable[SavedEvening]) -> Record:
        """One banker's hands in these evenings."""
        return hands_of(name, self.together(e for e in evenings if e.has_banker(name)))

    def new_path(self, day: date) -> Path:
        """A name that sorts after every other. The folder is made, but not the file."""
        self.folder.mkdir(parents=True, exist_ok=True)
        paths = self.every_file()
        if not paths:
            self.note_the_format()
        numbers = count(max(map(_number_of, paths), default=0) + 1)
        # A recorder holds its name before it has written a hand.
        return next(filterfalse(is_locked, (self.folder / f"{n:04}-{day}.txt" for n in numbers)))

    def save(self, evening: Record, in_place_of: Sequence[Path] = ()) -> Path:
        """A file that it replaces is kept as NAME.bak."""
        text = "".join(write_lines(evening.entries, stated=None))
        if not in_place_of:
            path = self.new_path(evening.first_day or date.today())
            with locked(path):
                write_whole(path, [text], replace=False)
            return path
        path, *others = in_place_of
        with locked(*in_place_of):
            keep_a_copy(path)
            write_whole(path, [text])
            for other in others:
                self._remove(other)
        return path

    def remove(self, path: Path) -> None:
        with locked(path):
            self._remove(path)

    def _remove(self, path: Path) -> None:
        self._removed.mkdir(exist_ok=True)
        # The time of its last change tells `restore` which was removed last.
        latest = max((old.stat().st_mtime for old in _logs_in(self._removed)), default=0)
        path.touch()
        moment = max(path.stat().st_mtime, latest + 2)
        os.utime(path, (moment, moment))
        path.rename(_free_name(self._removed / path.name))

    def restore(self) -> Path | None:
        """Bring back the evening that was removed last, to its old place in the order."""
        if not (removed := _logs_in(self._removed)):
            return None
        last = max(removed, key=lambda path: path.stat().st_mtime)
        return last.rename(_free_name(self.folder / last.name))

    def forget_removed(self, added: Summary) -> None:
        """A removed evening that is added again must not come back too. It becomes NAME.bak."""
        for path in _logs_in(self._removed):
            with suppress(RecordError):
                if self._evening(path, Cache(None)).summary.is_version_of(added):
                    path.rename(_free_name(path.with_suffix(".bak")))

    def removed_count(self) -> int:
        return len(_logs_in(self._removed))

    def export(self, evenings: Collection[SavedEvening]) -> str:
        """One hand log, in which no evening takes its rules or its banker from the one before."""
        logs: list[str] = []
        for evening in evenings:
            entries = self.read(evening.path).entries
            if logs and evening.summary.names[0] is None:
                entries = (NewBanker(None), *entries)
            logs.append("".join(write_lines(entries, stated=None)))
        return "\n".join(logs)

    def _evening(self, path: Path, cache: Cache) -> SavedEvening:
        data = load(path)
        key = digest(data)
        known = cache.get(key)
        summary = Summary(*known) if known else Summary.of(self._record(key, data))
        if not summary.hands:
            raise RecordError(Problem.NO_HANDS)
        return SavedEvening(path, key, summary)

    def _record(self, key: str, data: bytes) -> Record:
        if key not in self._records:
            record = read_log(decode(data, "utf-8")[0])
            check_is_ochko(record)
            self._records[key] = record
        return self._records[key]


def check_is_ochko(record: Record) -> None:
    if not record.is_ochko:
        raise RecordError(Problem.NOT_ONE_OCHKO_DECK)


def _logs_in(folder: Path) -> list[Path]:
    paths = []
    with suppress(FileNotFoundError):
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".txt"]
    visible = (path for path in paths if not path.name.startswith("."))
    return sorted(visible, key=lambda path: (_number_of(path), path.name))


def _number_of(path: Path) -> int:
    """0 for a file that the user put there under a name of his own."""
    numbered = re.match(r"(\d+)-\d{4}-\d\d-\d\d", path.name)
    return int(numbered[1]) if numbered else 0


def _free_name(path: Path) -> Path:
    while path.exists():
        path = path.with_stem(path.stem + "+")
    return path

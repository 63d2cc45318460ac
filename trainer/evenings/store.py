"""The user's saved evenings: plain hand logs in one folder, numbered in the order they came."""

import os
import re
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engine.records.bankers import by_banker, by_evening, hands_of
from engine.records.combining import one_after_another
from engine.records.errors import Problem, RecordError
from engine.records.log.reader import read_log
from engine.records.log.writer import write_lines
from engine.records.names import distinct_names, name_key
from engine.records.record import Header, NewBanker, NewEvening, Record
from engine.records.text import decode, load
from trainer.evenings.cache import Cache, digest
from trainer.evenings.history import History
from trainer.evenings.identity import new_evening
from trainer.evenings.lock import is_locked, locked
from trainer.files import SAMPLE_EVENINGS, write_whole
from trainer.progress.database import default_path
from trainer.text import words

_FORMAT = "2"
"""Every file is a log. In the first format, which has no note of it, a file could be any record."""


class Summary(NamedTuple):
    """What is remembered of an evening, in plain values that can be stored as JSON."""

    id: str
    revision: int
    day: str
    """As YYYY-MM-DD. It and the id are empty where the file has none."""
    names: list[str | None]
    hands: int

    @classmethod
    def of(cls, record: Record) -> "Summary":
        evening, day = record.evening or NewEvening("", 0), str(record.first_day or "")
        if evening.id and len(by_evening(record)) > 1:
            raise RecordError(Problem.SEVERAL_EVENINGS)
        names = [banker.name for banker in by_banker(record)]
        return cls(evening.id, evening.revision, day, names, len(list(record.duels())))


class SavedEvening(NamedTuple):
    """What one file holds."""

    path: Path
    digest: str
    summary: Summary

    @property
    def label(self) -> str:
        return (
            f"{self.summary.day or words.plain(self.path.name)}, {words.hands(self.summary.hands)}"
        )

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
    """Its methods raise OSError and RecordError. Files are changed through `history`."""

    def __init__(self, folder: Path | None = None, *, is_sample: bool = False) -> None:
        self.folder = folder or default_path().with_name("evenings")
        self.is_sample = is_sample
        self._removed = self.folder / "removed"
        self.history = History(self.folder)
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
        # A file manager or a folder that is synchronised may have copied a file, and so its id.
        counted: dict[str, Path] = {}
        for saved in sorted(found.evenings, key=lambda e: (-e.summary.revision, len(e.path.name))):
            path = counted.setdefault(saved.summary.id or saved.path.name, saved.path)
            if path != saved.path:
                found.evenings.remove(saved)
                found.unreadable.append((saved.path, RecordError(Problem.SAME_ID, text=path.name)))
        return found

    def holds(self, path: Path) -> bool:
        return path.resolve().parent == self.folder.resolve()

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
        return Record(
            one_after_another([(e.path.name, self.read(e.path).entries) for e in evenings])
        )

    def hands_of(self, name: str | None, evenings: Iterable[SavedEvening]) -> Record:
        """One banker's hands in these evenings."""
        return hands_of(name, self.together(e for e in evenings if e.has_banker(name)))

    def new_numbers(self) -> Iterator[int]:
        """For files that sort after every other. The folder is made when the first is taken."""
        self.folder.mkdir(parents=True, exist_ok=True)
        paths = [*self.every_file(), *self.history.every_version()]
        if not paths:
            self.note_the_format()
        # A recorder holds its name before it has written a hand.
        numbers = count(max(map(_number_of, paths), default=0) + 1)
        yield from (n for n in numbers if not is_locked(self.path_for(n, date.today())))

    def path_for(self, number: int, day: date | None) -> Path:
        return self.folder / f"{number:04}-{day}.txt"

    def remove(self, path: Path) -> None:
        with self.history.locked(), locked(path):
            self._removed.mkdir(exist_ok=True)
            # The time of its last change tells `restore` which was removed last.
            latest = max((old.stat().st_mtime for old in _logs_in(self._removed)), default=0)
            moment = max(time.time(), latest + 2)
            os.utime(path, (moment, moment))
            path.rename(_free_name(self._removed / path.name))

    def restore(self) -> Path | None:
        """Bring back the evening that was removed last, to its old place in the order."""
        if not (removed := _logs_in(self._removed)):
            return None
        last = max(removed, key=lambda path: path.stat().st_mtime)
        return last.rename(_free_name(self.folder / last.name))

    def removed(self) -> list[SavedEvening]:
        """Those that can be read."""
        found = []
        for path in _logs_in(self._removed):
            with suppress(RecordError):
                found.append(self._evening(path, Cache(None)))
        return found

    def removed_count(self) -> int:
        return len(_logs_in(self._removed))

    def export(self, evenings: Collection[SavedEvening]) -> str:
        """One hand log, in which each evening states its id, date, rules and banker."""
        logs: list[str] = []
        for saved in evenings:
            record = self.read(saved.path)
            entries = [entry for entry in record.entries if not isinstance(entry, NewEvening)]
            start = next(n for n, entry in enumerate(entries) if not isinstance(entry, Header))
            if not any(isinstance(entry, NewBanker) for entry in entries[:start]):
                entries[start:start] = [NewBanker(None)] if saved.summary.names[0] is None else []
            lines = write_lines([record.evening or new_evening(), *entries], stated=None)
            logs.append("".join(lines))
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

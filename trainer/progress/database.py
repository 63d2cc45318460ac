"""The SQLite file, and surviving whatever has happened to it."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from trainer.text.i18n import _
from trainer.text.words import plain

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE answers (at REAL NOT NULL, drill TEXT NOT NULL, level INTEGER NOT NULL,
        mode TEXT NOT NULL, topic TEXT NOT NULL, correct INTEGER NOT NULL, seconds REAL NOT NULL,
        said REAL, ideal REAL, cheat INTEGER)""",
        "CREATE INDEX answers_by_drill ON answers (drill)",
        """CREATE TABLE runs (at REAL NOT NULL, drill TEXT NOT NULL, level INTEGER NOT NULL,
        mode TEXT NOT NULL, asked INTEGER NOT NULL, correct INTEGER NOT NULL,
        seconds REAL NOT NULL, passed INTEGER NOT NULL, pace REAL)""",
        """CREATE TABLE reviews (drill TEXT NOT NULL, level INTEGER NOT NULL, topic TEXT NOT NULL,
        due REAL NOT NULL, card TEXT NOT NULL, PRIMARY KEY (drill, level, topic))""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
)
"""Entry n takes a file from version n to n + 1. Append only: users have run the earlier ones."""

_PATIENCE = 3.0
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
"""Every statement is under test, so a plain error means that a table is not as it should be."""

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], object]


def default_path() -> Path:
    if home := os.environ.get("SDVIG_HOME"):
        return Path(home).expanduser() / "progress.sqlite3"
    from platformdirs import user_data_path

    return user_data_path("sdvig", appauthor=False) / "progress.sqlite3"


class _TooNewError(Exception):
    pass


class Database:
    """Raises nothing: trouble goes into `messages`, once each.

    Every use opens the file anew, so another copy of the program may have changed or replaced it.
    A write that fails is kept, and tried again with the next.
    """

    def __init__(self, path: Path, *, mend: bool = True) -> None:
        self.path = path
        self.messages: list[str] = []
        self._mend = mend
        self._said: set[str] = set()
        self._unsaved: list[Work] = []
        self._lock = threading.RLock()

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        if not os.path.exists(self.path):  # noqa: PTH110 (Path.exists raises where access is denied)
            return []
        return self._use(lambda connection: connection.execute(query, values).fetchall()) or []

    def write(self, work: Work) -> None:
        def save(connection: sqlite3.Connection) -> None:
            connection.execute("BEGIN IMMEDIATE")
            for unsaved in self._unsaved:
                unsaved(connection)
            connection.execute("COMMIT")
            self._unsaved.clear()

        with self._lock:
            self._unsaved.append(work)
            self._use(save)

    def _use(self, work: Callable[[sqlite3.Connection], T], *, again: bool = True) -> T | None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(
                sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None)
            ) as connection:
                _migrate(connection)
                return work(connection)
        except _TooNewError:
            newer = _("{path} is from a newer sdvig. It is left alone, and nothing is saved.")
            self._say(newer.format(path=plain(self.path)))
        except (sqlite3.Error, OSError) as error:
            is_damaged = getattr(error, "sqlite_errorname", "").startswith(_DAMAGE)
            if is_damaged and again and self._mend and self._set_aside():
                return self._use(work, again=False)
            failed = _(
                "Progress cannot be kept in {path} just now ({cause}). What is there is safe."
            )
            self._say(failed.format(path=plain(self.path), cause=plain(error)))
        return None

    def _set_aside(self) -> bool:
        aside = self.path.with_name(f"damaged-{time.time_ns()}.sqlite3")
        try:
            journal = Path(f"{self.path}-journal")
            if journal.exists():
                journal.rename(f"{aside}-journal")
            self.path.rename(aside)
        except OSError:
            return False
        moved = _("The progress file was damaged. It is kept as {path}, and a new one begins.")
        self._say(moved.format(path=plain(aside)))
        return True

    def _say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self.messages.append(message)


def _migrate(connection: sqlite3.Connection) -> None:
    def version() -> int:
        found: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if found > len(MIGRATIONS):
            raise _TooNewError
        return found

    if version() < len(MIGRATIONS):
        # Asked again under the lock: another copy may have got there first.
        connection.execute("BEGIN IMMEDIATE")
        for statements in MIGRATIONS[version() :]:
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        connection.execute("COMMIT")

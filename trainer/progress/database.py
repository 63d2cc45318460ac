"""The SQLite file, and surviving whatever has happened to it."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from trainer.files import name_for_a_copy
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
"""Seconds to wait for a file that another program has locked."""
_SHORT_PATIENCE, _BUSY_SPELL = 0.1, 1.0
"""A screen waits only this long, and then not at all for a second, however much it reads."""
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_FAULTY = ("SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_MISMATCH")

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
    """The progress file. It raises nothing: trouble goes into `messages`, once each.

    Every use opens the file anew, so another copy of the program may have changed or replaced it.
    A write that fails is kept, and tried again with the next. A read that fails gives what it gave
    last time, or else no rows. Without `mend`, a damaged file is left where it is.
    """

    def __init__(self, path: Path, *, mend: bool = True) -> None:
        self.path = path
        self.messages: list[str] = []
        self._mend = mend
        self._said: set[str] = set()
        self._unsaved: list[Work] = []
        self._writing = threading.Lock()
        self._last_rows: dict[tuple[object, ...], list[Any]] = {}
        self._screens_thread: threading.Thread | None = None
        self._busy_until = 0.0

    def never_block_this_thread(self) -> None:
        """For the thread that draws the screen. Call `flush` before the program ends."""
        self._screens_thread = threading.current_thread()

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        if not os.path.exists(self.path):  # noqa: PTH110 (Path.exists raises where access is denied)
            return []
        rows = self._use(lambda connection: connection.execute(query, values).fetchall())
        if rows is not None:
            self._last_rows[query, *values] = rows
        return self._last_rows.get((query, *values), [])

    def write(self, work: Work) -> None:
        self._unsaved.append(work)
        self._save_all()

    def flush(self) -> None:
        """Try once more to save what is waiting, with the full patience."""
        self._screens_thread = None
        self._save_all()

    def copy_and_clear(self, tables: Sequence[str]) -> Path | None:
        """Empty the tables, once the file has been copied. Returns the copy, or None on failure."""
        copy = name_for_a_copy(self.path)
        self._save_all()

        def work(connection: sqlite3.Connection) -> Path:
            # The lock keeps out any answer that would be cleared and yet not be in the copy.
            connection.execute("BEGIN IMMEDIATE")
            with self._connect() as reader, closing(sqlite3.connect(copy)) as target:
                reader.backup(target)
            for table in tables:
                connection.execute(f"DELETE FROM {table}")
            connection.execute("COMMIT")
            return copy

        return self._use(work, again=False)

    def _save_all(self) -> None:
        # If another thread is writing, it or `flush` saves this too.
        if self._writing.acquire(timeout=_SHORT_PATIENCE if self._is_screens_thread() else -1):
            try:
                if self._unsaved:
                    self._use(self._save)
            finally:
                self._writing.release()

    def _save(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN IMMEDIATE")
        done = 0
        for work in self._unsaved:
            try:
                work(connection)
            except sqlite3.Error as error:
                # A faulty statement would fail again, and keep all later writes from being saved.
                if _code_of(error).startswith(_FAULTY) and _has_our_tables(connection):
                    self._unsaved.remove(work)
                raise
            done += 1
        connection.execute("COMMIT")
        del self._unsaved[:done]

    def _is_screens_thread(self) -> bool:
        return threading.current_thread() is self._screens_thread

    def _connect(self) -> closing[sqlite3.Connection]:
        patience = _PATIENCE
        if self._is_screens_thread():
            patience = 0 if time.monotonic() < self._busy_until else _SHORT_PATIENCE
        return closing(sqlite3.connect(self.path, timeout=patience, isolation_level=None))

    def _use(self, work: Callable[[sqlite3.Connection], T], *, again: bool = True) -> T | None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._connect() as connection:
                _migrate(connection)
                return work(connection)
        except _TooNewError:
            newer = _("{path} is from a newer sdvig. It is left alone, and nothing is saved.")
            self._say(newer.format(path=plain(self.path)))
        except (sqlite3.Error, OSError) as error:
            if _code_of(error).startswith("SQLITE_BUSY"):
                self._busy_until = time.monotonic() + _BUSY_SPELL
            if again and self._mend and self._is_damage(error) and self._set_aside():
                return self._use(work, again=False)
            failed = _(
                "Progress cannot be kept in {path} just now ({cause}). What is there is safe."
            )
            self._say(failed.format(path=plain(self.path), cause=plain(error)))
        return None

    def _is_damage(self, error: Exception) -> bool:
        if _code_of(error) != "SQLITE_ERROR":
            return _code_of(error).startswith(_DAMAGE)
        # A faulty statement of ours and a missing table give the same code.
        try:
            with self._connect() as connection:
                return not _has_our_tables(connection)
        except sqlite3.Error:
            return False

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


def _code_of(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")


def _has_our_tables(connection: sqlite3.Connection) -> bool:
    """Whether the file has every column that its version calls for. Version 0 has none."""
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    columns = """SELECT m.name, c.name FROM sqlite_master AS m, pragma_table_info(m.name) AS c
        WHERE m.type = 'table'"""
    with closing(sqlite3.connect(":memory:")) as model:
        for statement in chain(*MIGRATIONS[:version]):
            model.execute(statement)
        wanted, found = set(model.execute(columns)), set(connection.execute(columns))
    return found >= wanted if version else not found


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

"""Keeps answers, runs and settings, and reads them back."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from trainer.progress.database import Database, default_path
from trainer.progress.entries import PUZZLES, Answer, Run
from trainer.progress.levels import streak
from trainer.progress.settings import Settings

RECENT = 30


class Case(NamedTuple):
    """A kind of question that was once missed."""

    drill: str
    level: int
    topic: str


class Store:
    """The user's progress. No method raises: see `Database` for what happens to trouble."""

    def __init__(self, path: Path | None = None, *, mend: bool = True) -> None:
        self.database = Database(path or default_path(), mend=mend)

    def add(self, entry: Answer | Run) -> None:
        def insert(connection: sqlite3.Connection) -> None:
            table = "answers" if isinstance(entry, Answer) else "runs"
            names, marks = ", ".join(entry._fields), ", ".join("?" * len(entry))
            connection.execute(f"INSERT INTO {table} ({names}) VALUES ({marks})", entry)
            if isinstance(entry, Answer):
                _schedule(connection, entry)

        self.database.write(insert)

    def change_settings(self, old: Settings, new: Settings) -> None:
        """Only what changed is written, so that two copies do not undo each other's settings."""
        changes = [
            (name, json.dumps(value)) for name, value in new.flat().items() - old.flat().items()
        ]
        if changes:
            self.database.write(
                lambda c: c.executemany("REPLACE INTO settings VALUES (?, ?)", changes)
            )

    def save_season(self, text: str) -> None:
        self.database.write(
            lambda c: c.execute("REPLACE INTO settings VALUES ('season', ?)", [text])
        )

    def saved_season(self) -> str:
        rows = self.database.read("SELECT value FROM settings WHERE name = 'season'")
        return rows[0][0] if rows else ""

    def reset(self) -> Path | None:
        """Forget all but the settings. Returns where the old file is kept, or None on failure."""
        copy = self.database.copy_and_clear(("answers", "runs", "reviews"))
        if copy:
            self.save_season("")
        return copy

    def settings(self) -> Settings:
        stored = {}
        for name, value in self.database.read("SELECT name, value FROM settings"):
            with suppress(ValueError):
                stored[name] = json.loads(value)
        return Settings.restored(stored)

    def answers(self) -> list[Answer]:
        rows = self.database.read(f"SELECT {', '.join(Answer._fields)} FROM answers ORDER BY rowid")
        return [
            answer._replace(
                correct=bool(answer.correct),
                cheat=None if answer.cheat is None else bool(answer.cheat),
            )
            for answer in map(Answer._make, rows)
        ]

    def runs(self, drill: str | None = None, limit: int = -1) -> list[Run]:
        """Newest first."""
        query = f"SELECT {', '.join(Run._fields)} FROM runs WHERE drill = coalesce(?, drill)"
        rows = self.database.read(f"{query} ORDER BY rowid DESC LIMIT ?", (drill, limit))
        return [run._replace(passed=bool(run.passed)) for run in map(Run._make, rows)]

    def recent(self, drill: str) -> tuple[int, int]:
        """How many of its latest answers are right, and of how many."""
        query = "SELECT correct FROM answers WHERE drill = ? ORDER BY rowid DESC LIMIT ?"
        rows = self.database.read(query, (drill, RECENT))
        return sum(correct for (correct,) in rows), len(rows)

    def puzzles(self, kinds: Sequence[str], limit: int) -> list[tuple[float, int, int]]:
        """The latest of these kinds, oldest first: when, how difficult, and whether solved."""
        marks = ", ".join("?" * len(kinds))
        query = f"SELECT at, level, correct FROM answers WHERE drill = ? AND topic IN ({marks})"
        values = PUZZLES, *kinds, limit
        return self.database.read(f"{query} ORDER BY rowid DESC LIMIT ?", values)[::-1]

    def calls(self, drills: Sequence[str], limit: int) -> list[tuple[float, float, int]]:
        """The latest probabilities given, with the observer's and the truth, oldest first."""
        marks = ", ".join("?" * len(drills))
        query = f"SELECT said, ideal, cheat FROM answers WHERE drill IN ({marks})"
        return self.database.read(f"{query} ORDER BY rowid DESC LIMIT ?", (*drills, limit))[::-1]

    def streak(self) -> int:
        """Days in a row on which a run, a lesson or a puzzle was finished, by the local clock."""
        day = "date(at, 'unixepoch', 'localtime')"
        query = f"SELECT {day} FROM runs UNION SELECT {day} FROM answers WHERE drill = ?"
        days = {date.fromisoformat(day) for (day,) in self.database.read(query, (PUZZLES,))}
        return streak(days, date.today())

    def played(self) -> set[tuple[str, int]]:
        return set(self.database.read("SELECT DISTINCT drill, level FROM runs"))

    def passed(self) -> set[tuple[str, int]]:
        """Every drill and level, and every lesson, that has ever been passed."""
        return set(self.database.read("SELECT DISTINCT drill, level FROM runs WHERE passed"))

    def due(self, now: float) -> list[Case]:
        query = "SELECT drill, level, topic FROM reviews WHERE due <= ? ORDER BY due"
        return [Case._make(row) for row in self.database.read(query, (now,))]


def _schedule(connection: sqlite3.Connection, answer: Answer) -> None:
    """A miss opens a case, and every later answer on its topic is a review of it."""
    case = Case(answer.drill, answer.level, answer.topic)
    query = "SELECT card FROM reviews WHERE drill = ? AND level = ? AND topic = ?"
    known = connection.execute(query, case).fetchone()
    if known or not answer.correct:
        from trainer.progress.spacing import review

        due, card = review(known and known[0], answer)
        connection.execute("REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", (*case, due, card))

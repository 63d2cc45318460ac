"""Changes the files of the saved evenings, and keeps what they were.

Each change has a numbered folder in `versions`, with a copy of every file that it replaced.
"""

import json
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.text import decode, load
from trainer.evenings.cache import digest
from trainer.evenings.identity import in_place_of, without_identity
from trainer.evenings.lock import locked
from trainer.files import copy_whole, write_whole

_NOTE = "change.json"
_SECONDS_TO_WAIT = 10


class Change(NamedTuple):
    """What can be undone."""

    words: str
    folder: Path
    files: list[str]


class History:
    """Its methods raise OSError and RecordError. `change` needs `locked` around it."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._versions = folder, folder / "versions"

    def locked(self) -> ExitStack:
        """Keeps other changes out, and waits a while for one that is going on. Not re-entrant."""
        return locked(self._folder, wait=_SECONDS_TO_WAIT)

    def change(self, texts: Mapping[Path, str | None], words: str = "") -> None:
        """Write these files, and remove those with no text. After an error all are as they were.

        With `words` for it, the change can be undone, even if it was killed half way.
        """
        # One lock at a time, since a process may have only a few hundred files open.
        for path in texts:
            locked(path).close()
        if not texts:
            return
        copies, done = self._new_folder(), []
        try:
            if words:
                files = {
                    self._name(path): [_state(text_of(path)), _state(text)]
                    for path, text in texts.items()
                }
                write_whole(copies / _NOTE, [json.dumps({"words": words, "files": files})])
            # Files are removed last, when their hands are safe in others.
            for path in sorted(texts, key=lambda path: texts[path] is None):
                self._write(path, texts[path], copies / self._name(path))
                done.append(path)
        except OSError:
            # A renaming takes no room on a full disk.
            for path in reversed(done):
                copy = copies / self._name(path)
                if copy.exists():
                    copy.replace(path)
                else:
                    path.unlink(missing_ok=True)
            shutil.rmtree(copies, ignore_errors=True)
            raise
        with suppress(OSError):
            copies.rmdir()

    def keep(self, path: Path) -> None:
        """Keep the present version of a file that is about to be changed by other means."""
        with self.locked():
            if text_of(path) not in map(text_of, self.versions(path)[:1]):
                copy_whole(path, self._new_folder() / path.name)

    def versions(self, path: Path) -> list[Path]:
        """The earlier ones of an evening, the latest first."""
        folders = self._folders()
        copies = (place / path.name for f in folders for place in (f, f / "removed"))
        return [copy for copy in copies if copy.exists()]

    def every_version(self) -> list[Path]:
        return list(self._versions.rglob("*.txt"))

    def bring_back(self, version: Path, path: Path, words: str) -> None:
        with self.locked():
            self.change({path: self._as_next_revision(version, path)}, words)

    def last_change(self) -> Change | None:
        """None if there is none, or one of its files has been changed by other means since."""
        folder = next((f for f in self._folders() if (f / _NOTE).exists()), None)
        if folder is None:
            return None
        try:
            note = json.loads(load(folder / _NOTE))
            states = {name: _state(text_of(self._folder / name)) for name in note["files"]}
        except ValueError:
            return None
        changed = [name for name, state in states.items() if state != note["files"][name][0]]
        if any(states[name] != note["files"][name][1] for name in changed):
            return None
        return Change(note["words"], folder, changed)

    def undo(self, change: Change) -> None:
        paths = {self._folder / name: change.folder / name for name in change.files}
        with self.locked():
            if change != self.last_change():
                raise RecordError(Problem.CHANGED_MEANWHILE)
            self.change({path: self._as_next_revision(copy, path) for path, copy in paths.items()})
            (change.folder / _NOTE).unlink()

    def _as_next_revision(self, version: Path, path: Path) -> str | None:
        text = text_of(version)
        return text and in_place_of(text_of(path) or "", text)

    def _write(self, path: Path, text: str | None, copy: Path) -> None:
        with locked(path):
            if path.exists():
                copy.parent.mkdir(exist_ok=True)
                copy_whole(path, copy)
            if text is None:
                path.unlink(missing_ok=True)
            else:
                write_whole(path, [text])

    def _name(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()

    def _folders(self) -> list[Path]:
        numbered = (path for path in self._versions.glob("*") if path.name.isdecimal())
        return sorted(numbered, key=lambda path: int(path.name), reverse=True)

    def _new_folder(self) -> Path:
        last = max((int(folder.name) for folder in self._folders()), default=0)
        folder = self._versions / f"{last + 1:04}"
        folder.mkdir(parents=True)
        return folder


def text_of(path: Path) -> str | None:
    try:
        return decode(load(path), "utf-8")[0]
    except FileNotFoundError:
        return None


def _state(text: str | None) -> str | None:
    """It stays the same through a later change and its undoing, which raise the revision."""
    return None if text is None else digest(without_identity(text).encode())

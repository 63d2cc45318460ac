"""Checks a banker's name, and changes it in the saved evenings."""

from collections.abc import Iterable

from engine.records.bankers import name_key
from engine.records.errors import Problem, RecordError
from engine.records.log.grammar import tidy_name
from engine.records.record import Duel, Entry, NewBanker, NewDate
from trainer.evenings.lock import locked
from trainer.evenings.log_file import HandLogFile
from trainer.evenings.store import SavedEvening
from trainer.text.words import plain


def checked_name(typed: str) -> str:
    """The name as it will be written. Raises RecordError if nothing is left of it."""
    if not (name := tidy_name(plain(typed))):
        raise RecordError(Problem.NOT_A_NAME, text=typed)
    return name


def start_of_play(entries: Iterable[Entry]) -> int:
    """The place after the opening date, where the first banker's name belongs."""
    return next((n for n, entry in enumerate(entries) if not isinstance(entry, NewDate)), 0)


def opens_unnamed(entries: Iterable[Entry]) -> bool:
    """Whether a hand comes before any `banker` line."""
    return isinstance(next((e for e in entries if isinstance(e, Duel | NewBanker)), None), Duel)


class Renaming:
    """Gives a banker another name in these evenings. If that is another's name, they are merged.

    If a file cannot be changed, the others are changed back, and its error is raised.
    """

    def __init__(self, evenings: Iterable[SavedEvening], old: str | None, new: str) -> None:
        self._files: list[HandLogFile] = []
        # One lock at a time, since a process may have only a few hundred files open.
        try:
            for evening in evenings:
                if evening.has_banker(old):
                    with locked(evening.path):
                        self._files.append(HandLogFile(evening.path))
                        _rename_in(self._files[-1], old, new)
        except (RecordError, OSError):
            self.undo()
            raise

    def undo(self) -> None:
        """A file that has been changed since is left as it is. If one is in use, all are."""
        for log_file in self._files:
            locked(log_file.path).close()
        for log_file in self._files:
            with locked(log_file.path):
                while log_file.undo():
                    pass


def _rename_in(log_file: HandLogFile, old: str | None, new: str) -> None:
    # From the end, since a change may add a shuffle line and move the later entries.
    for place, entry in reversed(list(enumerate(log_file.entries))):
        if isinstance(entry, NewBanker) and name_key(entry.name) == name_key(old):
            log_file.replace(place, NewBanker(new))
    if old is None and opens_unnamed(log_file.entries):
        log_file.insert(start_of_play(log_file.entries), NewBanker(new))

"""Adds a record to the saved evenings, so that no hand is lost, or counts twice, unasked."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from engine.records.bankers import by_banker, by_evening
from engine.records.errors import RecordError
from engine.records.joining import can_join, join
from engine.records.log.writer import write_lines
from engine.records.overlap import BEYOND_CHANCE, Hands, Pair, in_one_order, shared_hands
from engine.records.record import NewBanker, NewDate, NewEvening, Record
from trainer.evenings.difference import difference
from trainer.evenings.history import text_of
from trainer.evenings.identity import Came, came_in, checksum, new_evening, with_identity
from trainer.evenings.names import Renames, start_of_play
from trainer.evenings.offer import check_can_be_added
from trainer.evenings.store import EveningStore
from trainer.text import words
from trainer.text.i18n import N_, _

_ON_ONE_DAY = 100
"""The odds at which two logs of one date are asked about. Few evenings share a date."""


class IfSaved(StrEnum):
    """What to do with another version of a saved evening. The values are those of the flag."""

    REPLACE = "replace"
    KEEP = "keep"
    BOTH = "both"
    JOIN = "join"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS = {
    IfSaved.REPLACE: N_("Replace it: the new one is right"),
    IfSaved.KEEP: N_("Keep it: the saved one is right"),
    IfSaved.BOTH: N_("Keep both: they are different evenings"),
    IfSaved.JOIN: N_("Join: add what the saved one lacks"),
}


class OtherVersionError(Exception):
    """A question: its text shows the difference, and `choices` answer it."""

    def __init__(self, lines: Iterable[str], choices: Sequence[IfSaved]) -> None:
        super().__init__("\n".join(lines))
        self.choices = choices


@dataclass(slots=True)
class Added:
    """What became of the evenings of one record."""

    new: int = 0
    replaced: int = 0
    joined: int = 0
    already_saved: int = 0
    older: int = 0
    kept: int = 0
    notices: list[str] = field(default_factory=list)

    def text(self) -> str:
        counts = (
            (self.new, _("Evenings added: {count}.")),
            (self.replaced, _("Evenings replaced, with the old version kept: {count}.")),
            (self.joined, _("Evenings joined: {count}.")),
            (self.already_saved, _("Saved already, and counted once: {count}.")),
            (self.older, _("Older than the saved version, so nothing was changed: {count}.")),
            (self.kept, _("Left out, and the saved version kept: {count}.")),
        )
        sentences = [form.format(count=words.number(count)) for count, form in counts if count]
        return " ".join([*sentences, *self.notices])


def has_unnamed_hands(record: Record) -> bool:
    return any(banker.name is None for banker in by_banker(record))


def add_record(
    store: EveningStore,
    record: Record,
    *,
    banker: str | None = None,
    answers: Iterable[IfSaved] = (),
) -> Added:
    """Save all of the record's evenings, or none. `banker` dealt the hands before any name.

    Raises OtherVersionError where `answers`, which are taken in order, have run out.
    """
    check_can_be_added(record)
    if banker:
        start, entries = start_of_play(record.entries), record.entries
        record = replace(record, entries=(*entries[:start], NewBanker(banker), *entries[start:]))
    with store.history.locked():
        addition = _Addition(store, record, answers)
        for evening in by_evening(record):
            addition.add(evening)
        added = addition.added
        is_a_change = added.replaced or added.joined
        store.history.change(addition.texts, added.text() if is_a_change else "")
    return added


def join_saved(store: EveningStore, path: Path, other: Path) -> None:
    """Make one evening of two saved ones, in the place of the first. Raises OtherVersionError."""
    with store.history.locked():
        first, second = (_Log(store.read(p), p, came_in(text_of(p) or "")) for p in (path, other))
        pairs = _shared(first, second)
        if not can_join(first.record, second.record, pairs):
            lines = difference(first.record, second.record, pairs)
            raise OtherVersionError([_cannot_join(), *lines], ())
        text = first.revised(join(first.record, second.record, pairs)).text()
        store.history.change({path: text, other: None}, Added(joined=1).text())


@dataclass
class _Log:
    """One evening, and its file if it is saved."""

    record: Record
    path: Path = field(default_factory=Path)
    came: Came | None = None

    @cached_property
    def evening(self) -> NewEvening:
        return self.record.evening or new_evening()

    @cached_property
    def day(self) -> date | None:
        return self.record.first_day

    @cached_property
    def hands(self) -> Hands:
        return Hands(self.record.duels())

    @cached_property
    def checksum(self) -> str:
        return checksum(self.record)

    def on(self, day: date | None) -> "_Log":
        """With this date, unless it states its own."""
        if self.day or not day:
            return self
        start, entries = start_of_play(self.record.entries), self.record.entries
        return _Log(Record((*entries[:start], NewDate(day), *entries[start:])))

    def named(self, evening: NewEvening) -> Record:
        said = (entry for entry in self.record.entries if not isinstance(entry, NewEvening))
        return Record((evening, *said))

    def revised(self, record: Record) -> "_Log":
        evening = NewEvening(self.evening.id, self.evening.revision + 1)
        return _Log(_Log(record).named(evening), self.path, self.came)

    def text(self) -> str:
        lines = write_lines(self.record.entries, stated=None)
        return with_identity("".join(lines), self.evening, self.came)


class _Addition:
    """Works out, evening by evening, the `texts` to write."""

    def __init__(self, store: EveningStore, record: Record, answers: Iterable[IfSaved]) -> None:
        self._store, self._answers, self._renames = store, iter(answers), Renames(store)
        self._ids = {entry.id for entry in record.entries if isinstance(entry, NewEvening)}
        self._new_numbers = store.new_numbers()
        self._saved = [
            _Log(store.read(saved.path), saved.path, came_in(text_of(saved.path) or ""))
            for saved in store.listing().evenings
        ]
        self._removed = [_Log(store.read(saved.path), saved.path) for saved in store.removed()]
        self.texts: dict[Path, str | None] = {}
        self.added = Added(notices=self._renames.notices(record.entries))

    def add(self, evening: Record) -> None:
        as_written, new = _Log(evening), _Log(self._renames.applied_to(evening))
        versions = self._versions_of(new, self._saved)
        if not versions:
            self._save_as_new(new, new.evening)
            return
        for saved, _pairs in versions:
            if saved.checksum in (log.on(saved.day).checksum for log in (as_written, new)):
                self._note_the_revision(saved, new)
                return
        saved = versions[0][0]
        new, as_written = new.on(saved.day), as_written.on(saved.day)
        if saved.evening.id == new.evening.id:
            if self._is_older(new, saved, {new.checksum, as_written.checksum}):
                self.added.older += 1
                return
            came = saved.came
            if came and came.checksum == saved.checksum and new.evening.revision > came.revision:
                self._replace([saved], new)
                return
        self._do_as_told(versions, new)

    def _versions_of(self, new: _Log, logs: Sequence[_Log]) -> list[tuple[_Log, list[Pair]]]:
        """The evening with its id, or else those that share hands with it."""
        if own := [log for log in logs if log.evening.id == new.evening.id]:
            return [(own[0], _shared(own[0], new))]
        # Evenings with ids of their own in one file are said to be different.
        others = (log for log in logs if not (new.record.evening and log.evening.id in self._ids))
        return [(log, pairs) for log in others if (pairs := _shared(log, new))]

    def _note_the_revision(self, saved: _Log, new: _Log) -> None:
        """The two say the same, so both sides go on from here."""
        self.added.already_saved += 1
        if saved.evening.id == new.evening.id and new.evening.revision > saved.evening.revision:
            saved.came = Came(new.evening.revision, saved.checksum)
            saved.evening = new.evening
            text = self.texts.get(saved.path) or text_of(saved.path) or ""
            self.texts[saved.path] = with_identity(text, saved.evening, saved.came)

    def _is_older(self, new: _Log, saved: _Log, checksums: set[str]) -> bool:
        """A lower revision may also have changes of its own, fewer than were made here."""
        revision, came = new.evening.revision, saved.came
        if came and revision < came.revision:
            return True
        known = {came.checksum} if came else set()
        for version in self._store.history.versions(saved.path):
            with suppress(RecordError):
                known.add(checksum(self._store.read(version)))
        return revision < saved.evening.revision and not known.isdisjoint(checksums)

    def _do_as_told(self, versions: Sequence[tuple[_Log, list[Pair]]], new: _Log) -> None:
        is_joinable = all(can_join(log.record, new.record, pairs) for log, pairs in versions)
        choices = [choice for choice in IfSaved if is_joinable or choice is not IfSaved.JOIN]
        answer, saved = next(self._answers, None), [log for log, _pairs in versions]
        if answer not in choices:
            lines = [_cannot_join()] if answer else []
            form = _("Another version of this evening is saved already: {day}, {hands}.")
            hands = words.listed([words.hands(len(log.hands)) for log in saved], 4)
            lines.append(
                form.format(day=saved[0].day or words.plain(saved[0].path.name), hands=hands)
            )
            whole = _joined(saved)
            lines += (
                f"· {line}" for line in difference(whole.record, new.record, _shared(whole, new))
            )
            raise OtherVersionError(lines, choices)
        if answer is IfSaved.KEEP:
            self.added.kept += 1
        elif answer is IfSaved.BOTH:
            is_taken = saved[0].evening.id == new.evening.id
            self._save_as_new(new, new_evening() if is_taken else new.evening)
        elif answer is IfSaved.REPLACE:
            self._replace(saved, new)
        else:
            self._put(saved[0].revised(_joined([saved[0], new, *saved[1:]]).record), saved)
            self.added.joined += 1

    def _save_as_new(self, new: _Log, evening: NewEvening) -> None:
        """One that was removed takes its old place again, and cannot be brought back as well."""
        new = new.on(date.today())
        removed = [log for log, _pairs in self._versions_of(new, self._removed)]
        paths = [self._store.folder / log.path.name for log in removed]
        free = (path for path in paths if not (path.exists() or path in self.texts))
        path = next(free, None) or self._store.path_for(next(self._new_numbers), new.day)
        self._put(_Log(new.named(evening), path, Came(evening.revision, new.checksum)), removed)
        self.added.new += 1

    def _replace(self, saved: Sequence[_Log], new: _Log) -> None:
        old, stated = saved[0].evening, new.record.evening
        evening = NewEvening(old.id, old.revision + 1)
        if stated and (stated.id != old.id or stated.revision > old.revision):
            evening = stated
        came = Came((stated or evening).revision, new.checksum)
        self._put(_Log(new.named(evening), saved[0].path, came), saved)
        self.added.replaced += 1

    def _put(self, log: _Log, replaced: Sequence[_Log]) -> None:
        for old in replaced:
            self.texts[old.path] = None
        self.texts[log.path] = log.text()
        gone = {old.path for old in replaced}
        self._saved = [*(old for old in self._saved if old.path not in gone), log]
        self._removed = [old for old in self._removed if old.path not in gone]


def _joined(logs: Sequence[_Log]) -> _Log:
    whole = logs[0]
    for other in logs[1:]:
        whole = _Log(join(whole.record, other.record, _shared(whole, other)))
    return whole


def _shared(saved: _Log, new: _Log) -> list[Pair]:
    is_one = saved.evening.id == new.evening.id
    is_one_day = saved.day == (new.day or date.today())
    odds = 1 if is_one else _ON_ONE_DAY if is_one_day else BEYOND_CHANCE
    if pairs := shared_hands(saved.hands, new.hands, odds):
        return in_one_order(pairs)
    # Too few cards may have been seen to tell by them.
    both = zip(saved.hands.hands, new.hands.hands, strict=False)
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], both)))
    is_whole = same == len(saved.hands) == len(new.hands) and new.day in (None, saved.day)
    return [(place, place) for place in range(same)] if is_one or is_whole else []


def _cannot_join() -> str:
    return _("They cannot be joined while they give a hand to two bankers, or to different rules.")

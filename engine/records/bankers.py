"""Divides a hand log by who banked, and by evening."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby
from typing import NamedTuple

from engine.records.names import name_key
from engine.records.record import (
    Duel,
    Entry,
    NewBanker,
    NewDate,
    NewEvening,
    NewFile,
    Players,
    Record,
    Shuffle,
)


class BankersHands(NamedTuple):
    """All of one banker's hands as a record of their own."""

    name: str | None
    """As it was first spelt. None for hands whose banker is not known."""
    record: Record
    evenings: int


class Setting(NamedTuple):
    """What the lines before a hand say about it."""

    file: NewFile | None = None
    evening: NewEvening | None = None
    day: date | None = None
    banker: str | None = None
    players: int | None = None

    def after(self, entry: Entry) -> "Setting":
        match entry:
            case NewFile():
                return Setting(entry)
            case NewEvening():
                return Setting(self.file, entry)
            case NewDate():
                return self._replace(day=entry.day)
            case NewBanker() if name_key(entry.name) != name_key(self.banker):
                return self._replace(banker=entry.name)
            case Players():
                return self._replace(players=entry.count)
        return self

    def has_the_bank_of(self, other: "Setting") -> bool:
        """Whether the evening and the banker are the same."""
        return self._replace(players=other.players) == other

    def lines_after(self, last: "Setting") -> Iterator[Entry]:
        """The entries that lead to this setting from another, short of a shuffle."""
        if self.file and self.file != last.file:
            yield self.file
            last = Setting()
        if self.evening and self.evening != last.evening:
            yield self.evening
            last = Setting()
        if self.day and self.day != last.day:
            yield NewDate(self.day)
        if self.players != last.players:
            yield Players(self.players)
        if self.banker != last.banker:
            yield NewBanker(self.banker)


@dataclass(slots=True)
class _Bank:
    """Entries in a row that have one evening and one banker, and the setting of the first."""

    setting: Setting
    entries: list[Entry] = field(default_factory=list)


def has_names(record: Record) -> bool:
    return record.kind == "hands" and any(isinstance(e, NewBanker) for e in record.entries)


def by_banker(record: Record) -> list[BankersHands]:
    """Each banker who has hands, in the order in which they first bank."""
    banks: dict[str, list[_Bank]] = {}
    for bank in _banks(record.entries):
        banks.setdefault(name_key(bank.setting.banker), []).append(bank)
    return [
        BankersHands(
            own[0].setting.banker,
            _joined(own, record),
            evenings=len({(b.setting.file, b.setting.evening, b.setting.day) for b in own}),
        )
        for own in banks.values()
    ]


def hands_of(name: str | None, record: Record) -> Record:
    """One banker's hands. The record is empty if he has none."""
    own = (hands.record for hands in by_banker(record) if name_key(hands.name) == name_key(name))
    return next(own, Record(()))


def by_evening(record: Record) -> list[Record]:
    """The evenings of one file, each with all its own lines. With no id, each date is one."""
    banks = groupby(_banks(record.entries), lambda bank: bank.setting.evening or bank.setting.day)
    return [_joined(own, record) for _evening, own in banks]


def _banks(entries: Iterable[Entry]) -> Iterator[_Bank]:
    """Only those that hold a hand."""
    setting = Setting()
    found = [_Bank(setting)]
    for entry in entries:
        if isinstance(entry, Duel):
            found[-1].entries.append(entry)
            continue
        before, setting = setting, setting.after(entry)
        if isinstance(entry, NewFile | NewEvening) or not setting.has_the_bank_of(before):
            found.append(_Bank(setting))
        elif isinstance(entry, Players) and not found[-1].entries:
            found[-1].setting = setting
        elif not isinstance(entry, NewDate | NewBanker):
            found[-1].entries.append(entry)
    return (bank for bank in found if any(isinstance(entry, Duel) for entry in bank.entries))


def _joined(banks: Iterable[_Bank], whole: Record) -> Record:
    """The banks as one record, each beginning with a shuffle."""
    entries: list[Entry] = []
    last = Setting()
    for bank in banks:
        entries += bank.setting.lines_after(last)
        # A NewFile is a shuffle itself.
        if bank.setting.file == last.file:
            entries.append(Shuffle())
        entries += bank.entries[1:] if isinstance(bank.entries[0], Shuffle) else bank.entries
        last = bank.setting
        for entry in bank.entries:
            last = last.after(entry) if isinstance(entry, Players) else last
    return Record(tuple(entries), whole.kind, whole.deck, whole.decks)

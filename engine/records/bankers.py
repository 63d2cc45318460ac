"""Divides a hand log by who banked, and by evening."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from engine.records.record import Duel, Entry, Evening, NewBanker, NewDate, Record, Shuffle
from engine.records.text import fold


class BankersHands(NamedTuple):
    """All of one banker's hands as a record of their own."""

    name: str | None
    """As it was first spelt. None for hands whose banker is not known."""
    record: Record
    evenings: int


@dataclass(slots=True)
class _Stretch:
    """Entries in a row that have one file, one date and one banker."""

    file: Evening | None = None
    day: date | None = None
    name: str | None = None
    entries: list[Entry] = field(default_factory=list)


def name_key(name: str | None) -> str:
    """The same for names that differ only in case, spacing or ё. Empty for no name."""
    return " ".join(fold(name or "").split())


def distinct_names(names: Iterable[str | None]) -> list[str]:
    """Each banker once, as he is first spelt."""
    found: dict[str, str] = {}
    for name in filter(None, names):
        found.setdefault(name_key(name), name)
    return list(found.values())


def has_names(record: Record) -> bool:
    return record.kind == "hands" and any(isinstance(e, NewBanker) for e in record.entries)


def by_banker(record: Record) -> list[BankersHands]:
    """Each banker who has hands, in the order in which they first bank."""
    stretches: dict[str, list[_Stretch]] = {}
    for stretch in _stretches(record.entries):
        stretches.setdefault(name_key(stretch.name), []).append(stretch)
    return [
        BankersHands(
            own[0].name,
            _joined(own, record),
            evenings=len({(stretch.file, stretch.day) for stretch in own}),
        )
        for own in stretches.values()
    ]


def hands_of(name: str | None, record: Record) -> Record:
    """One banker's hands. The record is empty if he has none."""
    own = (hands.record for hands in by_banker(record) if name_key(hands.name) == name_key(name))
    return next(own, Record(()))


def by_date(record: Record) -> list[Record]:
    """One record for each evening of a single file. Each names its own date and bankers."""
    evenings: list[list[_Stretch]] = []
    for stretch in _stretches(record.entries):
        if not evenings or evenings[-1][0].day != stretch.day:
            evenings.append([])
        evenings[-1].append(stretch)
    return [_joined(stretches, record) for stretches in evenings]


def _stretches(entries: Iterable[Entry]) -> Iterator[_Stretch]:
    """Only those that hold a hand."""
    found = [_Stretch()]
    for entry in entries:
        last = found[-1]
        if isinstance(entry, Evening):
            found.append(_Stretch(file=entry))
        elif isinstance(entry, NewDate):
            if entry.day != last.day:
                found.append(_Stretch(last.file, entry.day, last.name))
        elif isinstance(entry, NewBanker):
            if name_key(entry.name) != name_key(last.name):
                found.append(_Stretch(last.file, last.day, entry.name))
        else:
            last.entries.append(entry)
    return (s for s in found if any(isinstance(entry, Duel) for entry in s.entries))


def _joined(stretches: Iterable[_Stretch], whole: Record) -> Record:
    """The stretches as one record, each beginning with a shuffle."""
    entries: list[Entry] = []
    last = _Stretch()
    for stretch in stretches:
        # An Evening is a shuffle itself.
        new_file = stretch.file if stretch.file != last.file else None
        if new_file:
            entries.append(new_file)
        if stretch.day and (new_file or stretch.day != last.day):
            entries.append(NewDate(stretch.day))
        if stretch.name or (last.name and not new_file):
            entries.append(NewBanker(stretch.name))
        if not new_file:
            entries.append(Shuffle())
        has_own_shuffle = isinstance(stretch.entries[0], Shuffle)
        entries += stretch.entries[1:] if has_own_shuffle else stretch.entries
        last = stretch
    return Record(tuple(entries), whole.kind, whole.deck, whole.decks)

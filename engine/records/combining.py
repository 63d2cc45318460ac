"""Joins the records of several evenings into one record."""

from collections.abc import Sequence
from dataclasses import replace

from engine.records.errors import MAX_CARDS, Problem, RecordError
from engine.records.likeness import EarlierFiles
from engine.records.notes import MAX_SKIPPED, Note, Remark, Skipped
from engine.records.record import Entry, Evening, NewBanker, NewDate, Record, Shuffle


def combine(records: Sequence[tuple[str, Record]]) -> Record:
    """Join named records. What an earlier one holds is left out, so as not to count twice."""
    first_name, first = records[0]
    entries: list[Entry] = []
    notes: list[Note] = []
    skipped: list[Skipped] = []
    taken: dict[Record, str] = {}
    earlier = EarlierFiles()
    for name, record in records:
        if (record.kind, record.deck, record.decks) != (first.kind, first.deck, first.decks):
            raise RecordError(Problem.UNLIKE_RECORDS, text=name, hint=first_name)
        if record in taken:
            notes.append(Note(Remark.RECORD_COPIED, names=(taken[record],), source=name))
            continue
        taken[record] = name
        copied = earlier.take(record.entries) if len(records) > 1 else set()
        if copied:
            lines = tuple(filter(None, (record.entries[place].line for place in sorted(copied))))
            notes.append(Note(Remark.HANDS_COPIED, lines, len(copied), source=name))
        new = [entry for place, entry in enumerate(record.entries) if place not in copied]
        entries += [Evening(name), *_without_first_shuffle(new)]
        skipped += [text._replace(source=name) for text in record.skipped]
        notes += [replace(note, source=name) for note in record.notes]
    if sum(len(entry.dealt) for entry in entries) > MAX_CARDS:
        raise RecordError(Problem.TOO_MANY_CARDS)
    return replace(
        first,
        entries=tuple(entries),
        notes=tuple(notes),
        skipped=tuple(skipped[:MAX_SKIPPED]),
        skipped_count=sum(record.skipped_count for record in taken),
        fields=(),
        unread=tuple(line._replace(source=name) for r, name in taken.items() for line in r.unread),
        assumed=tuple(dict.fromkeys(guess for record in taken for guess in record.assumed)),
    )


def _without_first_shuffle(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Drop the opening shuffle, since the Evening put before the entries is a shuffle itself."""
    for place, entry in enumerate(entries):
        if isinstance(entry, Shuffle):
            return (*entries[:place], *entries[place + 1 :])
        if not isinstance(entry, NewDate | NewBanker):
            break
    return entries

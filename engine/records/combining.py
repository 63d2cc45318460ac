"""Joins the records of several evenings into one record."""

from collections.abc import Sequence
from dataclasses import replace

from engine.records.errors import MAX_CARDS, Problem, RecordError
from engine.records.notes import MAX_SKIPPED, Note, Remark, Skipped
from engine.records.overlap import Hands, copied_places
from engine.records.record import Duel, Entry, Header, NewEvening, NewFile, Record, Shuffle


def combine(records: Sequence[tuple[str, Record]]) -> Record:
    """Join named records. What two of them hold counts once."""
    first_name, first = records[0]
    notes: list[Note] = []
    skipped: list[Skipped] = []
    taken: dict[Record, str] = {}
    for name, record in records:
        if (record.kind, record.deck, record.decks) != (first.kind, first.deck, first.decks):
            raise RecordError(Problem.UNLIKE_RECORDS, text=name, hint=first_name)
        if record in taken:
            notes.append(Note(Remark.RECORD_COPIED, names=(taken[record],), source=name))
        taken.setdefault(record, name)
    files = []
    for (record, name), copied in zip(taken.items(), _copied_hands(list(taken)), strict=True):
        if copied:
            lines = tuple(filter(None, (record.entries[place].line for place in sorted(copied))))
            notes.append(Note(Remark.HANDS_COPIED, lines, len(copied), source=name))
        files.append((name, [e for place, e in enumerate(record.entries) if place not in copied]))
        skipped += [text._replace(source=name) for text in record.skipped]
        notes += [replace(note, source=name) for note in record.notes]
    return replace(
        first,
        entries=one_after_another(files),
        notes=tuple(notes),
        skipped=tuple(skipped[:MAX_SKIPPED]),
        skipped_count=sum(record.skipped_count for record in taken),
        fields=(),
        unread=tuple(line._replace(source=name) for r, name in taken.items() for line in r.unread),
        assumed=tuple(dict.fromkeys(guess for record in taken for guess in record.assumed)),
    )


def one_after_another(files: Sequence[tuple[str, Sequence[Entry]]]) -> tuple[Entry, ...]:
    """The entries of named files that are known to hold different hands."""
    entries: list[Entry] = []
    for name, own in files:
        entries += [NewFile(name), *_without_first_shuffle(own)]
    if sum(len(entry.dealt) for entry in entries) > MAX_CARDS:
        raise RecordError(Problem.TOO_MANY_CARDS)
    return tuple(entries)


def _copied_hands(records: Sequence[Record]) -> list[set[int]]:
    """For each record, the places of the duels that are counted in another.

    Of an evening with an id, the highest revision counts. Other hands count in the record with
    more hands, which knows more of the cards that were gone, or else in the earlier one.
    """
    copied = _superseded_hands(records)
    if len(records) == 1:
        return copied
    duels = [
        {n: e for n, e in enumerate(record.entries) if isinstance(e, Duel) and n not in left_out}
        for record, left_out in zip(records, copied, strict=True)
    ]
    places, hands = [list(own) for own in duels], [Hands(own.values()) for own in duels]
    longest_first = sorted(range(len(records)), key=lambda number: -len(hands[number]))
    for rank, number in enumerate(longest_first):
        longer = (hands[other] for other in longest_first[:rank])
        copied[number].update(places[number][p] for p in copied_places(hands[number], longer))
    return copied


def _superseded_hands(records: Sequence[Record]) -> list[set[int]]:
    latest: dict[str, int] = {}
    for record in records:
        for entry in record.entries:
            if isinstance(entry, NewEvening):
                latest[entry.id] = max(latest.get(entry.id, 0), entry.revision)
    found = []
    for record in records:
        is_superseded, places = False, set()
        for place, entry in enumerate(record.entries):
            if isinstance(entry, NewEvening):
                is_superseded = entry.revision < latest[entry.id]
            elif is_superseded and isinstance(entry, Duel):
                places.add(place)
        found.append(places)
    return found


def _without_first_shuffle(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Drop the opening shuffle, since the NewFile put before the entries is a shuffle itself."""
    for place, entry in enumerate(entries):
        if isinstance(entry, Shuffle):
            return (*entries[:place], *entries[place + 1 :])
        if not isinstance(entry, Header):
            break
    return entries

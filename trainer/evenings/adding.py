"""Adds a record to the saved evenings, so that no evening counts twice."""

from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from engine.records.bankers import by_banker, by_date
from engine.records.record import Entry, ImpliedShuffle, NewBanker, NewDate, Record, Shuffle
from engine.records.soundness import Doubt, doubt_about
from trainer.evenings import likeness
from trainer.evenings.store import EveningStore, SavedEvening, check_is_ochko, day_of
from trainer.report import doubts
from trainer.report.bankers import leaving_out_warning
from trainer.report.notes import note_text
from trainer.text import document as doc
from trainer.text import reading, words
from trainer.text.document import Document, Tone
from trainer.text.i18n import _


class UnsoundError(ValueError):
    """The record cannot be judged, so it would spoil the verdicts on its bankers."""

    def __init__(self, doubt: Doubt) -> None:
        super().__init__(
            f"{_('This cannot be added.')} {doubts.reason_text(doubt)} {doubts.remedy_text(doubt)}"
        )


@dataclass(slots=True)
class Added:
    """What became of the evenings of one record."""

    new: int = 0
    replaced: int = 0
    already_saved: int = 0
    other_versions: list[Path] = field(default_factory=list)
    """Saved evenings that are like one of the record's, which was therefore not added."""

    def text(self) -> str:
        counts = (
            (self.new, _("Evenings added: {count}.")),
            (self.replaced, _("Evenings brought up to date: {count}.")),
            (self.already_saved, _("Saved already, and counted once: {count}.")),
        )
        sentences = [form.format(count=words.number(count)) for count, form in counts if count]
        if self.other_versions:
            names = words.listed([words.plain(path.name) for path in self.other_versions], 3)
            form = _("Another version of this evening is saved already: {names}.")
            sentences.append(form.format(names=names))
        return " ".join(sentences)


def has_unnamed_hands(record: Record) -> bool:
    return any(banker.name is None for banker in by_banker(record))


def check_can_be_added(record: Record) -> None:
    """Raises RecordError or UnsoundError."""
    check_is_ochko(record)
    for evening in by_date(record):
        if doubt := doubt_about(evening):
            raise UnsoundError(doubt)


def offer(record: Record) -> tuple[Document, bool]:
    """A page that shows how the record was read, and whether it can be added."""
    check_is_ochko(record)
    counts = _("Evenings: {evenings}; {hands}.").format(
        evenings=words.number(len(by_date(record))), hands=words.hands(len(list(record.duels())))
    )
    rows = [
        (_("Read"), f"{counts} {reading.bankers_and_dates(record)}".strip()),
        reading.opening(record),
        (_("Skipped"), reading.skipped_text(record)),
    ]
    if record.notes:
        rows.append((_("Notes"), "\n".join(map(note_text, record.notes))))
    try:
        check_can_be_added(record)
    except UnsoundError as error:
        return [doc.Heading(str(error), Tone.BAD), doc.Gap(), doc.Labelled(rows)], False
    heading = doc.Heading(_("Is this how it was played? Then press enter."))
    warning = doc.Paragraph(leaving_out_warning(), Tone.ASIDE)
    return [heading, doc.Gap(), doc.Labelled(rows), doc.Gap(), warning], True


def add_record(
    store: EveningStore, record: Record, *, banker: str | None = None, replaces: bool = False
) -> Added:
    """Save each date of the record as an evening. `banker` names the hands that have no name.

    A longer version of a saved evening takes its place. With `replaces`, so does any other.
    """
    check_can_be_added(record)
    if banker:
        record = replace(record, entries=(NewBanker(banker), *record.entries))
    added, saved = Added(), store.listing().evenings
    for evening in map(_as_saved, by_date(record)):
        hands, day = likeness.fingerprint(evening), str(day_of(evening))
        if any(likeness.is_within(hands, s.fingerprint, is_same_day=s.day == day) for s in saved):
            added.already_saved += 1
            continue
        versions = _versions(saved, hands, day)
        are_shorter = all(list(v.fingerprint) == hands[: len(v.fingerprint)] for v in versions)
        if versions and not (replaces or are_shorter):
            added.other_versions += [version.path for version in versions]
            continue
        path = store.save(evening, [version.path for version in versions])
        saved = [old for old in saved if old not in versions]
        saved.append(SavedEvening(path, "", day, len(hands), [], hands))
        if versions:
            added.replaced += 1
        else:
            added.new += 1
    return added


def _versions(saved: list[SavedEvening], hands: list[int], day: str) -> list[SavedEvening]:
    def is_its_start(old: SavedEvening) -> bool:
        start = hands[: len(old.fingerprint)]
        return old.day == day and bool(start) and list(old.fingerprint) == start

    alike = likeness.alike(hands, [old.fingerprint for old in saved])
    return [
        old for old, is_alike in zip(saved, alike, strict=True) if is_alike or is_its_start(old)
    ]


def _as_saved(evening: Record) -> Record:
    """With a date, today's if it had none, and with every shuffle written out."""
    entries: list[Entry] = [] if day_of(evening) else [NewDate(date.today())]
    entries += (Shuffle() if isinstance(e, ImpliedShuffle) else e for e in evening.entries)
    return Record(tuple(entries))

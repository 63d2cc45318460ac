"""Adds a record to the saved evenings, so that no evening counts twice."""

from dataclasses import dataclass, field, replace
from datetime import date
from itertools import chain

from engine.records.bankers import by_banker, by_date
from engine.records.record import ImpliedShuffle, NewBanker, NewDate, Record, Shuffle
from engine.records.soundness import Doubt, doubt_about
from trainer.evenings.store import EveningStore, SavedEvening, check_is_ochko
from trainer.evenings.summary import Summary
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
    other_versions: list[SavedEvening] = field(default_factory=list)
    """Saved evenings that are like one of the record's, which was therefore not added."""

    def text(self) -> str:
        counts = (
            (self.new, _("Evenings added: {count}.")),
            (self.replaced, _("Evenings brought up to date: {count}.")),
            (self.already_saved, _("Saved already, and counted once: {count}.")),
        )
        sentences = [form.format(count=words.number(count)) for count, form in counts if count]
        if self.other_versions:
            versions = [
                f"{words.plain(saved.path.name)} ({words.hands(saved.summary.hands)})"
                for saved in self.other_versions
            ]
            names = words.listed(versions, 3)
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
        (_("Read"), f"{counts} {reading.bankers_dates_and_rules(record)}".strip()),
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
    cautions = map(doc.Caution, reading.set_apart(record, with_flag=False))
    return [heading, doc.Gap(), *cautions, doc.Labelled(rows), doc.Gap(), warning], True


def add_record(
    store: EveningStore, record: Record, *, banker: str | None = None, replaces: bool = False
) -> Added:
    """Save each date of the record as an evening. `banker` dealt the hands before any name.

    An evening that only goes on from a saved one takes its place. With `replaces`, so does any
    other version.
    """
    check_can_be_added(record)
    if banker:
        record = replace(record, entries=(NewBanker(banker), *record.entries))
    addition, known = _Addition(store, replaces=replaces), []
    for evening in by_date(record):
        if addition.is_saved(evening):
            known.append(evening)
        else:
            addition.add(evening)
    # The file that held one of these may have been replaced meanwhile.
    for evening in known:
        if addition.is_saved(evening):
            addition.added.already_saved += 1
        else:
            addition.add(evening)
    return addition.added


class _Addition:
    """Saves evenings one by one, and counts what becomes of them."""

    def __init__(self, store: EveningStore, *, replaces: bool) -> None:
        self._store, self._replaces = store, replaces
        self._saved = store.listing().evenings
        self.added = Added()

    def is_saved(self, evening: Record) -> bool:
        new = _summary(evening)
        of_that_day = [old.summary.cards for old in self._saved if old.summary.day == new.day]
        # An export runs the evenings of one date together.
        is_export = len(of_that_day) > 1 and list(chain(*of_that_day)) == new.cards
        return is_export or any(old.summary.holds(new) for old in self._saved)

    def add(self, evening: Record) -> None:
        store, new = self._store, _summary(evening)
        versions = [old for old in self._saved if old.summary.is_version_of(new)]
        old_records = [store.read(version.path) for version in versions]
        day = evening.first_day or next(
            filter(None, (old.first_day for old in old_records)), date.today()
        )
        entries = [Shuffle() if isinstance(e, ImpliedShuffle) else e for e in evening.entries]
        dated = Record(tuple(entries if evening.first_day else [NewDate(day), *entries]))
        goes_on = all(dated.entries[: len(old.entries)] == old.entries for old in old_records)
        if not (goes_on or self._replaces):
            self.added.other_versions += versions
            return
        path = store.save(dated, [version.path for version in versions])
        store.forget_removed(new)
        self._saved = [old for old in self._saved if old not in versions]
        self._saved.append(SavedEvening(path, digest="", summary=Summary.of(dated)))
        if versions:
            self.added.replaced += 1
        else:
            self.added.new += 1


def _summary(evening: Record) -> Summary:
    summary = Summary.of(evening)
    return summary._replace(day=summary.day or str(date.today()))

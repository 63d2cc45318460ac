"""Whether a record can be added to the saved evenings, and the page that shows it beforehand."""

from engine.records.bankers import by_evening
from engine.records.record import Record
from engine.records.soundness import Doubt, doubt_about
from trainer.evenings.store import check_is_ochko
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


def check_can_be_added(record: Record) -> None:
    """Raises RecordError or UnsoundError.

    An evening with an id is let in even so, or a backup that holds one could not be restored. Its
    bankers then stand as not judged, until it is mended.
    """
    check_is_ochko(record)
    for evening in by_evening(record):
        if not evening.evening and (doubt := doubt_about(evening)):
            raise UnsoundError(doubt)


def offer(record: Record) -> tuple[Document, bool]:
    """A page that shows how the record was read, and whether it can be added."""
    check_is_ochko(record)
    counts = _("Evenings: {evenings}; {hands}.").format(
        evenings=words.number(len(by_evening(record))), hands=words.hands(len(list(record.duels())))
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

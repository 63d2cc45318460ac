"""An explanation laid out as documents: in brief, in full, for a screen and for an HTML page."""

from collections.abc import Sequence
from dataclasses import replace

from engine.detect.verdict import Conclusion
from trainer.report.explanation import Explanation
from trainer.text import document as doc
from trainer.text.document import Block, Document, Tone
from trainer.text.i18n import _

_NOTES_IN_BRIEF = 12
_TONES = {
    Conclusion.CANNOT_JUDGE: Tone.DOUBTFUL,
    Conclusion.NOTHING_FOUND: Tone.GOOD,
    Conclusion.SUSPICIOUS: Tone.SUSPICIOUS,
    Conclusion.NOT_FAIR: Tone.BAD,
    Conclusion.FIRM: Tone.BAD,
}


def in_brief(report: Explanation) -> Document:
    notes = report.notes[:_NOTES_IN_BRIEF]
    if rest := len(report.notes) - len(notes):
        notes.append(_("Further notes: {count}. --explain shows them.").format(count=rest))
    if report.bankers:
        flagged = (b for b in report.bankers if b.conclusion is not Conclusion.NOTHING_FOUND)
        return _by_banker(report, [[_headline(b), *_summary(b, ())] for b in flagged], notes)
    return [*_opening(report), *_summary(report, notes)]


def in_full(report: Explanation) -> Document:
    if report.bankers:
        each = [in_full(replace(banker, notes=[])) for banker in report.bankers]
        return _by_banker(report, each, report.notes)
    opening = [*_opening(report), *_summary(report, report.notes)]
    if not report.is_judged:
        return opening
    return [*opening, doc.Gap(), report.curve, *_details(report)]


def for_a_screen(report: Explanation, chart_height: int) -> Document:
    """The chart comes early, so that it shows without scrolling."""
    if report.bankers:
        each = [for_a_screen(replace(b, notes=[]), chart_height) for b in report.bankers]
        return _by_banker(report, each, report.notes)
    if not report.is_judged:
        return in_full(report)
    curve = replace(report.curve, height=chart_height)
    return [*_opening(report), curve, *_summary(report, report.notes), *_details(report)]


def as_html(reports: Sequence[Explanation]) -> str:
    from trainer.report.html import html_page

    documents = [
        [doc.Paragraph(f"sdvig · {report.source}", Tone.QUIET), *in_full(report)]
        for report in reports
    ]
    return html_page(", ".join(report.source for report in reports), documents, "report")


def _by_banker(report: Explanation, each: Sequence[Document], notes: Sequence[str]) -> Document:
    blocks = list(report.table)
    for section in (*each, [doc.Heading(_("The whole record")), *_summary(report, notes)]):
        blocks += [doc.Gap(), *section]
    return blocks


def _opening(report: Explanation) -> Document:
    table = [*report.table, doc.Gap()] if report.table else []
    return [*table, _headline(report)]


def _headline(report: Explanation) -> Block:
    return doc.Heading(report.headline, _TONES[report.conclusion], is_title=True)


def _summary(report: Explanation, notes: Sequence[str]) -> list[Block]:
    rows = [*report.reasons, *report.reading]
    if notes:
        rows.append((_("Notes"), "\n".join(notes)))
    return [*map(doc.Caution, report.warnings), doc.Labelled(rows)]


def _details(report: Explanation) -> list[Block]:
    blocks: list[Block] = []

    def add_section(title: str, *body: Block) -> None:
        blocks.extend([doc.Gap(), doc.Heading(title), *body])

    if report.counts:
        add_section(
            _("Seen against expected (bars: fair shuffles; ▲: this record)"),
            *(
                doc.Histogram.of(count.text, count.rarity, count.tally.fair, count.tally.seen)
                for count in report.counts
            ),
        )
    if report.weightiest:
        add_section(_("What weighs most"), doc.Bullets(report.weightiest))
    add_section(_("Each detector by itself"), doc.Grid(report.findings))
    if report.classical:
        add_section(
            _("Classical tests (valid for one look only; they do not vote)"),
            doc.Grid(report.classical),
        )
    return [*blocks, doc.Gap(), doc.Paragraph(report.guarantee, Tone.ASIDE)]

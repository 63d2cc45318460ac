"""An explanation laid out as documents: in brief, in full, for a screen and for an HTML page."""

from collections.abc import Sequence
from dataclasses import replace

from engine.detect.conclusion import Conclusion
from trainer.report.conclusions import TONES
from trainer.report.explanation import Explanation
from trainer.text import document as doc
from trainer.text.document import Block, Document, Tone
from trainer.text.i18n import _

_NOTES_IN_BRIEF = 12


def in_brief(report: Explanation) -> Document:
    notes = report.notes[:_NOTES_IN_BRIEF]
    if rest := len(report.notes) - len(notes):
        notes.append(_("Further notes: {count}. --explain shows them.").format(count=rest))
    if report.bankers:
        flagged = (b for b in report.bankers if b.conclusion is not Conclusion.NOTHING_FOUND)
        return _by_banker(report, [in_brief(replace(b, notes=[])) for b in flagged], notes)
    picture = report.by_evening if report.is_choosy else []
    return [_headline(report), *_summary(report, notes), *picture]


def in_full(report: Explanation, chart_height: int = 13, *, methods: bool = True) -> Document:
    """With the pictures, and unless it is told otherwise, with the counts and the detectors."""
    if report.bankers:
        each = (replace(banker, notes=[]) for banker in report.bankers)
        pages = [in_full(banker, chart_height, methods=methods) for banker in each]
        return _by_banker(report, pages, report.notes)
    opening = [_headline(report), *_summary(report, report.notes)]
    if not report.is_judged:
        return opening
    pictures = [*report.by_evening, doc.Gap(), replace(report.curve, height=chart_height)]
    return [*opening, *pictures, *(_details(report) if methods else [])]


def as_html(reports: Sequence[Explanation]) -> str:
    from trainer.report.html import html_page

    documents = []
    for report in reports:
        page, source = in_full(report), doc.Paragraph(f"sdvig · {report.source}", Tone.QUIET)
        documents.append([source, *page] if reports[1:] else [*page, source])
    return html_page(", ".join(report.source for report in reports), documents, "report")


def _by_banker(report: Explanation, each: Sequence[Document], notes: Sequence[str]) -> Document:
    blocks = list(report.table)
    for section in (*each, [doc.Heading(_("The whole record")), *_summary(report, notes)]):
        blocks += [doc.Gap(), *section]
    return blocks


def _headline(report: Explanation) -> Block:
    return doc.Heading(report.headline, TONES[report.conclusion], is_title=True)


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
                doc.Histogram.of(
                    count.text, count.rarity, count.frequency.fair, count.frequency.seen
                )
                for count in report.counts
            ),
        )
    if report.weightiest:
        add_section(_("What weighs most"), doc.Bullets(report.weightiest))
    add_section(_("What we looked for, and what we found"), doc.Grid(report.findings))
    if report.classical:
        add_section(
            _("Classical tests (valid for one look only; they do not vote)"),
            doc.Grid(report.classical),
        )
    return [*blocks, doc.Gap(), doc.Paragraph(report.guarantee, Tone.ASIDE)]

"""An explanation laid out for a terminal or a screen. Text objects keep markup from being read."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from engine.detect.verdict import Conclusion
from trainer.report.chart import spread
from trainer.report.counts import CountLine
from trainer.report.explanation import Explanation
from trainer.report.layout import columns
from trainer.text.i18n import _

_BARS = ".▁▂▃▄▅▆▇█"
_NOTES_SHOWN = 12
_HEADLINE_STYLES = {
    Conclusion.CANNOT_JUDGE: "bold yellow",
    Conclusion.NOTHING_FOUND: "bold green",
    Conclusion.SUSPICIOUS: "bold dark_orange",
    Conclusion.NOT_FAIR: "bold red",
    Conclusion.FIRM: "bold red",
}


def headline(report: Explanation) -> Text:
    return Text(report.headline, _HEADLINE_STYLES[report.conclusion])


def summary(report: Explanation, *, all_notes: bool = False) -> RenderableType:
    notes = report.notes if all_notes else report.notes[:_NOTES_SHOWN]
    if rest := len(report.notes) - len(notes):
        notes = [*notes, _("Further notes: {count}. --explain shows them.").format(count=rest)]
    rows = [*report.summary, *([(_("Notes"), "\n".join(notes))] if notes else [])]
    warnings = [Text(f"! {warning}", "yellow") for warning in report.warnings]
    return Group(*warnings, columns(rows, first="bold"))


def details(report: Explanation) -> RenderableType:
    sections: dict[str, Sequence[RenderableType]] = {
        _("Seen against expected (bars: fair shuffles; ▲: this record)"): [
            line for count in report.counts for line in _count(count)
        ],
        _("What weighs most"): list(map(Text, report.weightiest)),
        _("Each detector by itself"): [columns(report.findings)],
        _("Classical tests (valid for one look only; they do not vote)"): (
            [columns(report.classical)] if report.classical else []
        ),
    }
    parts: list[RenderableType] = []
    for title, section in sections.items():
        if section:
            parts += [Text(), Text(title, "bold"), *section]
    return Group(*parts, Text(), Text(report.guarantee, "italic"))


def _count(count: CountLine) -> Iterator[Text]:
    bars, place, low, high = spread(count.tally.fair, count.tally.seen, 48)
    margin = f"  {low} "
    yield Text(f"{count.text} {count.rarity}")
    yield Text(margin + "".join(_BARS[round(8 * bar)] for bar in bars) + f" {high}", "cyan")
    yield Text(" " * (len(margin) + place) + f"▲ {count.tally.seen}", "bold yellow")

"""A verdict in a player's words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.detect.bankers import BankerVerdict
from engine.detect.conclusion import Conclusion
from engine.detect.verdict import Contents, Verdict, Weighty
from engine.records.record import ENDLESS_SHOE, Duel
from trainer.report import choices, doubts, methods
from trainer.report.bankers import BankerRow, gravest_first, name_text, table
from trainer.report.counts import CountLine, count_line
from trainer.report.evidence_chart import evidence_chart
from trainer.report.notes import impossible_text, note_text
from trainer.report.reasons import LabelledText, headline, reasons
from trainer.text import reading, words
from trainer.text.document import Caution, Chart, Document
from trainer.text.errors import placed
from trainer.text.i18n import N_, _, ngettext

_TESTS = {
    "rank-frequency": N_("Frequency of the ranks"),
    "runs": N_("Runs of high and low"),
    "serial-correlation": N_("Serial correlation"),
    "banker-busts": N_("The banker's busts"),
    "player-busts": N_("The player's busts"),
}


@dataclass(frozen=True, slots=True)
class Explanation:
    """Every part of a verdict in words, ready to be laid out by `verdict_pages`."""

    source: str
    conclusion: Conclusion
    headline: str
    reasons: list[LabelledText]
    reading: list[LabelledText]
    """What was read, and what was skipped."""
    warnings: list[str]
    """Doubts about the record, hands that break the rules, and cards that the deck cannot hold."""
    notes: list[str]
    curve: Chart
    counts: list[CountLine]
    weightiest: list[str]
    by_evening: Document
    is_choosy: bool
    """Some evenings stand out, so that picture belongs even in a brief report."""
    findings: list[tuple[str, str]]
    classical: list[tuple[str, str]]
    guarantee: str
    table: Document = ()
    """The table of bankers, if the record names several."""
    bankers: Sequence["Explanation"] = ()
    """Each banker's own, if there are several. The rest is then about all hands together."""

    @property
    def is_judged(self) -> bool:
        """If not, there is no evidence to show."""
        if self.bankers:
            return any(banker.is_judged for banker in self.bankers)
        return self.conclusion is not Conclusion.CANNOT_JUDGE


def explain(verdict: Verdict, source: str) -> Explanation:
    record, counts = verdict.record, [count_line(frequency) for frequency in verdict.frequencies]
    return Explanation(
        source=words.plain(source, 1000),
        conclusion=verdict.conclusion,
        headline=headline(verdict),
        reasons=list(reasons(verdict, counts)),
        reading=[
            (
                _("Read"),
                f"{_read(verdict.contents)} {reading.bankers_dates_and_rules(record)}".strip(),
            ),
            reading.opening(record),
            (_("Skipped"), reading.skipped_text(record)),
        ],
        warnings=_warnings(verdict),
        notes=[note_text(note) for note in verdict.notes],
        curve=evidence_chart(verdict),
        counts=counts,
        weightiest=[_weighty(heavy, source) for heavy in verdict.weightiest],
        by_evening=choices.by_evening(verdict),
        is_choosy=choices.is_choosy_in_time(verdict),
        findings=[
            (_(methods.DETECTORS[f.detector]), methods.summary(f, verdict))
            for f in verdict.findings
        ],
        classical=[(_(_TESTS[test]), _p_value(p)) for test, p in verdict.classical],
        guarantee=_(
            "A fair table reaches the alarm in at most 1 record in {records}, however often you "
            "look, if every hand is written down, with its cards in the order they came."
        ).format(records=words.power_of_ten(-math.log10(verdict.alpha))),
    )


def explain_by_banker(whole: Verdict, found: Sequence[BankerVerdict], source: str) -> Explanation:
    """The explanation of a whole record, with the verdicts on its bankers, if it has any."""
    # All the hands together are no one person's, so no number of his busts can explain them.
    report = explain(replace(whole, rests_on_results=False) if found[1:] else whole, source)
    if not found:
        return report
    rows = [BankerRow.of(banker) for banker in found]
    set_apart = reading.set_apart(whole.record)
    if len(found) == 1:
        who = f"{name_text(found[0].name)} — " if found[0].name else ""
        return replace(report, headline=who + report.headline, warnings=set_apart + report.warnings)
    report = replace(report, table=[*table(rows, whole.alpha), *map(Caution, set_apart)])
    verdicts = {banker.name: banker.verdict for banker in found}
    each = [_of_one_banker(row.name, verdicts[row.name], source) for row in gravest_first(rows)]
    together = []
    if whole.biased and not any(whole.cause in banker.verdict.causes for banker in found):
        text = _("{headline}. But no one banker's hands show that yet, so name nobody.")
        together.append((_("All together"), text.format(headline=report.headline)))
    return replace(report, bankers=each, reasons=together)


def _of_one_banker(name: str | None, verdict: Verdict, source: str) -> Explanation:
    """Illegal hands and impossible cards are listed once, with the whole record."""
    report = explain(verdict, source)
    headline = f"{name_text(name)} — {report.headline}"
    return replace(report, headline=headline, warnings=doubts.warnings(verdict), reading=[])


def _warnings(verdict: Verdict) -> list[str]:
    warnings = doubts.warnings(verdict)
    if verdict.illegal:
        warnings.append(doubts.illegal_text(verdict.illegal))
    if verdict.impossible:
        warnings.append(impossible_text(verdict.impossible, is_judged=verdict.doubt is None))
    return warnings


def _units(contents: Contents, count: int) -> str:
    return (words.hands if contents.kind == "hands" else words.decks)(count)


def _read(contents: Contents) -> str:
    parts = [_units(contents, contents.hands or contents.shuffles), words.cards(contents.cards)]
    if contents.missed:
        parts.insert(1, _("{count} of them missed").format(count=words.number(contents.missed)))
    if contents.unseen:
        parts.append(_("{count} unseen").format(count=words.number(contents.unseen)))
    if contents.kind == "hands":
        shuffles = ngettext("{n} shuffle", "{n} shuffles", contents.shuffles)
        parts.append(shuffles.format(n=words.number(contents.shuffles)))
    parts.append(_("a deck of {size}").format(size=contents.deck))
    if 1 < contents.decks < ENDLESS_SHOE:
        parts.append(_("{decks} in the shoe").format(decks=words.decks(contents.decks)))
    return ", ".join(parts) + "."


def _weighty(heavy: Weighty, source: str) -> str:
    entry = heavy.entry
    if isinstance(entry, Duel):
        name = _("Hand {number}")
        cards = words.duel(entry)
    else:
        name = _("Deck {number}")
        cards = reading.first_cards(entry)
    factor = _("evidence ×{factor}").format(factor=words.power_of_ten(heavy.log10_factor))
    text = f"{name.format(number=heavy.number)}, {cards} — {factor}"
    return placed(text, heavy.source or source, entry.line)


def _p_value(p: float) -> str:
    return f"p < {words.number(0.001, 3)}" if p < 0.001 else f"p = {words.number(p, 3)}"

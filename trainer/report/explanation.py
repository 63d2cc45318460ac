"""A verdict in a player's words. The terminal, the screen and the page all show this."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from engine.detect.reach import Reach, reach
from engine.detect.verdict import Contents, Tally, Verdict, Weighty
from engine.records.record import ENDLESS_SHOE, Duel
from trainer.i18n import N_, _, ngettext
from trainer.report import doubts, methods, reading, words
from trainer.report.chart import Chart, evidence_chart
from trainer.report.notes import impossible_text, note_text

_HEADLINES = {
    None: N_("No evidence of bias"),
    "dealing": N_("Biased: the cards did not come as a fair deal gives them"),
    "shuffle": N_("Biased: the shuffle is too weak"),
    "deck": N_("Biased: the deck seems to be short"),
}
_ADVICE = {
    "dealing": N_(
        "Lower your bet or leave. Accuse nobody: evidence is not the chance of guilt, and a "
        "record with mistakes in it can mislead."
    ),
    "shuffle": N_("Honest people shuffle badly all the time: this is no sign of cheating."),
    "deck": N_("Cards also get lost by accident, so accuse nobody."),
}
_TALLIES = {
    "banker-busts": N_("The banker drew {chances} at the risk of a bust, and bust {seen}"),
    "player-busts": N_("The player drew {chances} at the risk of a bust, and bust {seen}"),
    "banker-tops": N_("The banker drew {chances} within reach of 20 or 21, and made it {seen}"),
    "second-high": N_("The player took a second card {chances}, and got a ten or an ace {seen}"),
    "player-first-high": N_(
        "The player had a fresh deal {chances}, and got a ten or an ace {seen}"
    ),
    "banker-first-high": N_("The banker's first card showed {chances}, as a ten or an ace {seen}"),
    "neighbours-kept": N_("A card could follow its old neighbour {chances}, and did so {seen}"),
    "same-rank": N_("A card could follow one of its own rank {chances}, and did so {seen}"),
}
_TESTS = {
    "rank-frequency": N_("Frequency of the ranks"),
    "runs": N_("Runs of high and low"),
    "serial-correlation": N_("Serial correlation"),
    "banker-busts": N_("The banker's busts"),
    "player-busts": N_("The player's busts"),
}
_RAREST = 1e-6


class Count(NamedTuple):
    tally: Tally
    text: str
    rarity: str


@dataclass(frozen=True, slots=True)
class Explanation:
    source: str
    biased: bool
    is_judged: bool
    """If not, there is no evidence to show."""
    headline: str
    summary: list[tuple[str, str]]
    """A label and a short paragraph each: what was read, why, what to do."""
    warnings: list[str]
    """Hands that break the rules, and cards that the deck cannot hold."""
    notes: list[str]
    curve: Chart
    counts: list[Count]
    weightiest: list[str]
    findings: list[tuple[str, str, str]]
    classical: list[tuple[str, str]]
    guarantee: str


def explain(verdict: Verdict, source: str) -> Explanation:
    record, counts = verdict.record, [_count(tally) for tally in verdict.tallies]
    return Explanation(
        source=words.plain(source, 1000),
        biased=verdict.biased,
        is_judged=verdict.doubt is None,
        headline=_headline(verdict),
        summary=[
            (_("Read"), f"{_read(verdict.contents)} {reading.bankers_and_dates(record)}".strip()),
            *_reasons(verdict, counts),
            reading.opening(record),
            (_("Skipped"), reading.skipped_text(record)),
        ],
        warnings=_warnings(verdict),
        notes=[note_text(note) for note in verdict.notes],
        curve=evidence_chart(verdict),
        counts=counts,
        weightiest=[_weighty(heavy) for heavy in verdict.weightiest],
        findings=[
            (
                _(methods.DETECTORS[f.detector]),
                words.odds(f.log10_evidence),
                methods.summary(f, biased=verdict.biased),
            )
            for f in verdict.findings
        ],
        classical=[(_(_TESTS[test]), _p_value(p)) for test, p in verdict.classical],
        guarantee=_(
            "A fair table reaches the alarm in at most 1 record in {records}, however often you "
            "look, if every hand is written down, with its cards in the order they came."
        ).format(records=words.roughly(1 / verdict.alpha)),
    )


def running_verdict(verdict: Verdict) -> str:
    """One line, for a record that is still growing."""
    facts = _("Hands: {hands}; evidence {odds}.").format(
        hands=words.number(verdict.contents.hands), odds=words.odds(verdict.log10_evidence)
    )
    return f"{facts} {_headline(verdict)}."


def _headline(verdict: Verdict) -> str:
    return _("Cannot judge this record") if verdict.doubt else _(_HEADLINES[verdict.cause])


def _reasons(verdict: Verdict, counts: list[Count]) -> list[tuple[str, str]]:
    if not verdict.doubt:
        return (_for_bias if verdict.biased else _for_no_evidence)(verdict, counts)
    why = f"{doubts.reason_text(verdict.doubt)} {_('This says nothing about the banker.')}"
    return [(_("Why"), why), (_("What to do"), doubts.remedy_text(verdict.doubt))]


def _warnings(verdict: Verdict) -> list[str]:
    warnings = [doubts.illegal_text(verdict.illegal)] if verdict.illegal else []
    if verdict.impossible:
        warnings.append(impossible_text(verdict.impossible, is_judged=verdict.doubt is None))
    return warnings


def _units(contents: Contents, count: int) -> str:
    return (words.hands if contents.kind == "hands" else words.decks)(count)


def _read(contents: Contents) -> str:
    parts = [_units(contents, contents.hands or contents.shuffles), words.cards(contents.cards)]
    if contents.unseen:
        parts.append(_("{count} unseen").format(count=words.number(contents.unseen)))
    if contents.kind == "hands":
        shuffles = ngettext("{n} shuffle", "{n} shuffles", contents.shuffles)
        parts.append(shuffles.format(n=words.number(contents.shuffles)))
    parts.append(_("a deck of {size}").format(size=contents.deck))
    if 1 < contents.decks < ENDLESS_SHOE:
        parts.append(_("{decks} in the shoe").format(decks=words.decks(contents.decks)))
    return ", ".join(parts) + "."


def _for_bias(verdict: Verdict, counts: list[Count]) -> list[tuple[str, str]]:
    finding = verdict.findings[0]
    why = (
        _("The evidence reached the alarm, {alarm}, at hand {at}, and ends at {end}.")
        if verdict.contents.kind == "hands"
        else _("The evidence reached the alarm, {alarm}, at deck {at}, and ends at {end}.")
    ).format(
        alarm=words.odds(-math.log10(verdict.alpha)),
        at=verdict.alarm_at,
        end=words.odds(verdict.log10_evidence),
    )
    if verdict.log10_evidence < -math.log10(verdict.alpha):
        why += " " + _(
            "It has since fallen back: the fault stopped, or this is a rare false alarm."
        )
    rarest = min(counts, key=lambda count: count.tally.as_extreme, default=None)
    if rarest and rarest.tally.as_extreme < 0.05:
        why += " " + rarest.text
    guess = methods.guess(finding)
    return [
        (_("Why"), why),
        (_("Likeliest"), f"{guess[0].upper()}{guess[1:]}. {methods.cost(finding.method)}".strip()),
        (_("What to do"), f"{methods.defence(finding.method)} {_(_ADVICE[finding.cause])}"),
    ]


def _for_no_evidence(verdict: Verdict, counts: list[Count]) -> list[tuple[str, str]]:
    why = _("The evidence never reached the alarm, {alarm}; its highest was {peak}.").format(
        alarm=words.odds(-math.log10(verdict.alpha)), peak=words.odds(verdict.log10_peak)
    )
    advice = (
        _("Go on recording every hand, and judge the evenings together with --combine.")
        if verdict.contents.kind == "hands"
        else _("Record more decks, whole and with their suits, and look again.")
    )
    return [
        (_("Why"), " ".join([why, *(count.text for count in counts[:1])])),
        (_("Limits"), _limits(verdict)),
        (_("What to do"), advice),
    ]


def _limits(verdict: Verdict) -> str:
    faults = reach(verdict.contents, verdict.alpha)
    caught = [fault for fault in faults if fault.has >= fault.needs]
    sentences = [_("That is not proof of honesty.")]
    if caught:
        form = _("A record like this shows {fault} 4 times in 5.")
        sentences.append(form.format(fault=_fault(caught[-1])))
    elif faults:
        sentences.append(_("Too little could be weighed to show even a gross fault reliably."))
    else:
        sentences.append(
            _("Decks like these show only gross faults; whole single decks show more.")
        )
    if missed := next((fault for fault in faults if fault.has < fault.needs), None):
        more = _units(verdict.contents, missed.needs - missed.has)
        form = _("To show {fault}, it needs about {more} more.")
        sentences.append(form.format(fault=_fault(missed), more=more))
    return " ".join(sentences)


def _fault(fault: Reach) -> str:
    if fault.name == "riffles":
        return _("a shuffle of {riffles}").format(riffles=words.riffles(int(fault.size)))
    if fault.name == "careful":
        return _("a careful glide")
    form = _("a greedy glide") if fault.size == 1 else _("a greedy glide at {rate} of chances")
    return form.format(rate=words.percent(fault.size))


def _count(tally: Tally) -> Count:
    seen = _(_TALLIES[tally.name]).format(
        chances=words.times(tally.chances), seen=words.times(tally.seen)
    )
    expected = words.number(tally.expected, 1 if tally.expected < 10 else 0)
    if tally.as_extreme >= 0.05:
        rarity = _("Ordinary for fair shuffles.")
    elif tally.as_extreme < _RAREST:
        rarity = _("Fair shuffles go this far less than once in a million.")
    else:
        rarity = _("Fair shuffles go this far about once in {records}.")
    return Count(
        tally,
        _("{seen}; a fair deal gives about {expected}.").format(seen=seen, expected=expected),
        rarity.format(records=words.roughly(1 / max(tally.as_extreme, _RAREST))),
    )


def _weighty(heavy: Weighty) -> str:
    entry = heavy.entry
    if isinstance(entry, Duel):
        name = _("Hand {number}")
        cards = words.duel(entry)
    else:
        name = _("Deck {number}")
        cards = reading.first_cards(entry)
    line = f" ({words.lines([entry.line])})" if entry.line else ""
    factor = _("evidence ×{factor}").format(factor=words.power_of_ten(heavy.log10_factor))
    return f"{name.format(number=heavy.number)}{line}: {cards} — {factor}"


def _p_value(p: float) -> str:
    return f"p < {words.number(0.001, 3)}" if p < 0.001 else f"p = {words.number(p, 3)}"

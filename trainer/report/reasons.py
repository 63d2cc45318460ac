"""A verdict's headline, and the few paragraphs under it: what was counted, and what to do."""

import math
from collections.abc import Iterator, Sequence

from engine.detect.evidence import Cause
from engine.detect.verdict import Conclusion, Verdict
from trainer.report import doubts, methods
from trainer.report.counts import CountLine
from trainer.report.limits import limits_text, takings_text
from trainer.text import words
from trainer.text.i18n import N_, _

LabelledText = tuple[str, str]
"""A label and its text."""

_HEADLINES = {
    Conclusion.CANNOT_JUDGE: N_("Cannot judge this record"),
    Conclusion.NOTHING_FOUND: N_("Nothing found"),
    Conclusion.SUSPICIOUS: N_("Suspicious: keep recording"),
    Conclusion.NOT_FAIR: N_("Not a fair deal, if the record is exact"),
    Conclusion.FIRM: N_("Firm: not a fair deal, even with a few slips in the record"),
}
_INNOCENT_CAUSES = {
    "shuffle": N_("the shuffle is too weak"),
    "deck": N_("the deck seems to be short"),
}
_ADVICE = {
    "dealing": N_(
        "Lower your bet or leave. Accuse nobody: evidence is not the chance of guilt, and a "
        "record with mistakes in it can mislead."
    ),
    "shuffle": N_("Honest people shuffle badly all the time, so accuse nobody."),
    "deck": N_("Cards also get lost by accident, so accuse nobody."),
}
_TELLING = 0.01
"""A count is worth leading with if fair shuffles go as far no more often than this."""


def headline(verdict: Verdict) -> str:
    text = _(_HEADLINES[verdict.conclusion])
    cause = _INNOCENT_CAUSES.get(verdict.cause or "")
    return f"{text}: {_(cause)}" if cause else text


def reasons(verdict: Verdict, counts: Sequence[CountLine]) -> Iterator[LabelledText]:
    if verdict.doubt and not verdict.biased:
        why = f"{doubts.reason_text(verdict.doubt)} {_('This says nothing about the banker.')}"
        yield _("Why"), why
        yield _("What to do"), doubts.remedy_text(verdict.doubt)
        return
    if lead := _leading_counts(verdict, counts):
        yield _("The count"), " ".join(count.text for count in lead)
    yield from _after_an_alarm(verdict) if verdict.biased else _without_an_alarm(verdict)


def _leading_counts(verdict: Verdict, counts: Sequence[CountLine]) -> list[CountLine]:
    """The plainest count, and after an alarm the rarest, where that tells something."""
    if not counts:
        return []
    plainest, rarest = counts[0], min(counts, key=lambda count: count.tally.as_extreme)
    if verdict.biased and verdict.cause != "dealing":
        return [rarest] if rarest.tally.as_extreme <= _TELLING else []
    if not verdict.biased or plainest.tally.as_extreme <= max(_TELLING, rarest.tally.as_extreme):
        return [plainest]
    return [rarest, plainest]


def _after_an_alarm(verdict: Verdict) -> Iterator[LabelledText]:
    yield _("Evidence"), " ".join(_alarm_sentences(verdict))
    if verdict.doubt:
        yield (
            _("What to do"),
            f"{doubts.remedy_text(verdict.doubt)} {_(_ADVICE[verdict.causes[0]])}",
        )
        return
    for number, cause in enumerate(verdict.causes):
        yield _("Also") if number else _("Likeliest"), _guess(verdict, cause)
    if verdict.contents.kind == "hands" and verdict.cause != "dealing":
        found = _("No crooked dealing was found.")
        yield _("The deal"), f"{found} {takings_text(verdict.rates_left)}"
    defences = (methods.defence(verdict.strongest(cause).method) for cause in verdict.causes)
    yield _("What to do"), " ".join([*dict.fromkeys(defences), _(_ADVICE[verdict.causes[0]])])


def _alarm_sentences(verdict: Verdict) -> Iterator[str]:
    yield (
        _("It reached the alarm, {alarm}, at hand {at}, and ends at {end}.")
        if verdict.contents.kind == "hands"
        else _("It reached the alarm, {alarm}, at deck {at}, and ends at {end}.")
    ).format(alarm=_alarm(verdict), at=verdict.alarm_at, end=words.odds(verdict.log10_evidence))
    if verdict.log10_evidence < -math.log10(verdict.alpha):
        yield _("It has since fallen back: the fault stopped, or this is a rare false alarm.")
    if verdict.firm:
        yield _("It would stand even if 2 hands in 100 were wrong or left out.")
    elif verdict.cause == "dealing" and (verdict.doubt or verdict.troubles):
        yield _("It is not firm, because of the doubts above.")
    elif verdict.cause == "dealing":
        yield _("It is not firm yet: a few wrong or missing hands could explain it.")


def _guess(verdict: Verdict, cause: Cause) -> str:
    finding = verdict.strongest(cause)
    guess = methods.guess(finding)
    sentences = [f"{guess[0].upper()}{guess[1:]}.", methods.cost(finding.method)]
    if len(verdict.causes) > 1:
        own = words.odds(verdict.log10_shares[cause])
        sentences.append(_("The evidence for this alone is {odds}.").format(odds=own))
    return " ".join(filter(None, sentences))


def _without_an_alarm(verdict: Verdict) -> Iterator[LabelledText]:
    is_of_hands = verdict.contents.kind == "hands"
    advice = (
        _("Go on recording every hand. Evenings add up, in My table or with --combine.")
        if is_of_hands
        else _("Record more decks, whole and with their suits, and look again.")
    )
    if verdict.conclusion is Conclusion.SUSPICIOUS:
        evidence = _(
            "It stands at {now}, short of the alarm at {alarm}. Up to 1 fair table in 10 looks "
            "suspicious for a while."
        ).format(now=words.odds(verdict.log10_evidence), alarm=_alarm(verdict))
        advice = f"{advice} {_('Meanwhile bet less, and accuse nobody.')}"
    else:
        evidence = _("It never reached the alarm, {alarm}; its highest was {peak}.").format(
            alarm=_alarm(verdict), peak=words.odds(verdict.log10_peak)
        )
    yield _("Evidence"), evidence
    if verdict.conclusion is Conclusion.NOTHING_FOUND:
        yield _("Limits"), limits_text(verdict)
    yield _("What to do"), advice


def _alarm(verdict: Verdict) -> str:
    return words.odds(-math.log10(verdict.alpha))

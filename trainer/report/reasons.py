"""A verdict's headline, and the few paragraphs under it: what was counted, and what to do."""

import math
from collections.abc import Iterator, Sequence

from engine.detect.conclusion import Conclusion
from engine.detect.evidence import Cause
from engine.detect.left_out import left_out_to_explain
from engine.detect.settling import hands_to_settle
from engine.detect.verdict import Verdict
from trainer.report import conclusions, doubts, methods
from trainer.report.choices import whom_and_when
from trainer.report.counts import CountLine, count_line
from trainer.report.limits import limits_text, takings_text
from trainer.text import words
from trainer.text.i18n import N_, _

LabelledText = tuple[str, str]
"""A label and its text."""

_INNOCENT_CAUSES = {
    "shuffle": N_("the shuffle is too weak"),
    "deck": N_("the deck seems to be short"),
}
_ADVICE = {
    "dealing": N_("Lower your bet or leave. Accuse nobody: this is no proof of guilt."),
    "shuffle": N_("Honest people shuffle badly all the time, so accuse nobody."),
    "deck": N_("Cards also get lost by accident, so accuse nobody."),
}
_MILLION = 6
_TELLING = 0.01
"""A count is worth leading with if fair shuffles go as far no more often than this."""


def headline(verdict: Verdict) -> str:
    if busts := left_out_to_explain(verdict):
        return conclusions.both_readings(busts)
    if verdict.hangs_on_missed and not verdict.biased:
        form = _("Suspicious: it hangs on what was missed, {hands}")
        return form.format(hands=words.hands(verdict.contents.missed))
    text = conclusions.in_full(verdict.conclusion)
    cause = _INNOCENT_CAUSES.get(verdict.cause or "")
    return f"{text}: {_(cause)}" if cause else text


def reasons(verdict: Verdict, counts: Sequence[CountLine]) -> Iterator[LabelledText]:
    if verdict.doubt and not verdict.biased:
        why = f"{doubts.reason_text(verdict.doubt)} {_('This says nothing about the banker.')}"
        yield _("Why"), why
        yield _("What to do"), doubts.remedy_text(verdict.doubt)
        return
    picked = list(map(count_line, verdict.frequencies_where_he_picks))
    if lead := _leading_counts(verdict, picked or counts):
        where = [_("Counting only the hands that he seems to pick:")] if picked else []
        yield _("What we saw"), " ".join([*where, *(count.text for count in lead)])
    yield from _after_an_alarm(verdict) if verdict.biased else _without_an_alarm(verdict)


def _leading_counts(verdict: Verdict, counts: Sequence[CountLine]) -> list[CountLine]:
    """The plainest count, and after an alarm the rarest, where that tells something."""
    if not counts:
        return []
    plainest, rarest = counts[0], min(counts, key=lambda count: count.frequency.as_extreme)
    if verdict.biased and verdict.cause != "dealing":
        return [rarest] if rarest.frequency.as_extreme <= _TELLING else []
    if not verdict.biased or plainest.frequency.as_extreme <= max(
        _TELLING, rarest.frequency.as_extreme
    ):
        return [plainest]
    return [rarest, plainest]


def _after_an_alarm(verdict: Verdict) -> Iterator[LabelledText]:
    yield _("How sure"), " ".join(_alarm_sentences(verdict))
    advice = _(_ADVICE[verdict.causes[0]])
    if verdict.doubt:
        yield _("What to do"), f"{doubts.remedy_text(verdict.doubt)} {advice}"
        return
    defences = [methods.defence(verdict.strongest(cause).method) for cause in verdict.causes]
    turns = [_keep_the_turns()] if verdict.rests_on_results else []
    yield _("What to do"), " ".join([*dict.fromkeys(defences), advice, *turns])
    for number, cause in enumerate(verdict.causes):
        first = _("If he cheats") if verdict.rests_on_results else _("Likeliest")
        yield _("Also") if number else first, _guess(verdict, cause)
    if choice := whom_and_when(verdict):
        yield _("Whom, when"), choice
    if verdict.contents.kind == "hands" and verdict.cause != "dealing":
        yield _("The deal"), f"{_('No crooked dealing was found.')} {takings_text(verdict)}"
    yield from _what_a_glide_is(verdict)


def _alarm_sentences(verdict: Verdict) -> Iterator[str]:
    yield (
        _("A fair table looks this bad at most 1 time in {times}. The alarm came at hand {at}.")
        if verdict.contents.kind == "hands"
        else _(
            "A fair table looks this bad at most 1 time in {times}. The alarm came at deck {at}."
        )
    ).format(times=_times(verdict.log10_peak), at=verdict.alarm_at)
    if verdict.log10_evidence < -math.log10(verdict.alpha):
        yield _("It has since fallen back: the fault stopped, or this is a rare false alarm.")
    if verdict.firm:
        yield _("It would stand even if 2 hands in 100 were wrong or left out.")
    elif verdict.rests_on_results:
        yield _(
            "But it rests on how hands ended, and the record does not show that it has them all."
        )
    elif verdict.cause == "dealing" and (verdict.doubt or verdict.troubles):
        yield _("It is not firm, because of the doubts above.")
    elif verdict.cause == "dealing":
        yield _("It is not firm yet: a few wrong or missing hands could explain it.")


def _times(log10: float) -> str:
    """Past a million, the record's own faults matter far more than the number."""
    return words.roughly(10 ** min(log10, _MILLION))


def _keep_the_turns() -> str:
    return _(
        "Keeping the turns would decide it: say how many play (p in the recorder, or a players "
        "line), and give every duel a line, if only missed."
    )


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
    more = hands_to_settle(verdict) if is_of_hands else 0
    tell = _("About {hands} more would tell.").format(hands=words.hands(more)) if more else ""
    if verdict.hangs_on_missed:
        sure = _(
            "The hands that were written would raise the alarm. But each missed one is counted as "
            "the best that it could have been for the banker, and that holds it back."
        )
    elif verdict.conclusion is Conclusion.SUSPICIOUS:
        sure = _("Not sure: up to 1 fair table in {times} looks like this for a while.")
        sure = f"{sure.format(times=_times(verdict.log10_evidence))} {tell}"
    else:
        sure = f"{_('Nothing so far.')} {tell}"
    yield _("How sure"), sure.strip()
    if verdict.conclusion is Conclusion.SUSPICIOUS:
        yield _("What to do"), f"{advice} {_('Meanwhile bet less, and accuse nobody.')}"
        if choice := whom_and_when(verdict):
            yield _("Whom, when"), choice
    else:
        yield _("What to do"), advice
        yield _("Limits"), limits_text(verdict)
    yield from _what_a_glide_is(verdict)


def _what_a_glide_is(verdict: Verdict) -> Iterator[LabelledText]:
    text = _(
        "The banker deals from the bottom, so he can glimpse that card, hold it back, and deal "
        "the next one instead."
    )
    if verdict.contents.kind == "hands":
        yield _("A glide"), text

"""Whom a cheat seems to pick and when, and a picture of the evidence by evening."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from engine.detect.conclusion import Conclusion
from engine.detect.evidence import Choice
from engine.detect.verdict import Verdict
from trainer.text import document as doc
from trainer.text import words
from trainer.text.document import Block, Document, Tone
from trainer.text.i18n import _

_MOST_ROWS, _LONGEST_BAR = 16, 30
_BARS_TO_A_POWER_OF_TEN = 5


class _Period(NamedTuple):
    """An evening, or a stretch of a record that has no dates."""

    name: str
    hands: int
    log10_evidence: float
    is_crooked: bool


def whom_and_when(verdict: Verdict) -> str:
    """Empty where the record does not tell."""
    if not (choice := _choice(verdict)):
        return ""
    sentences, evenings = [], list(_evenings(verdict, choice))
    if choice.only_the_writer:
        sentences.append(_("It shows in your own hands alone: the others seem to get a fair deal."))
    elif choice.only_the_writer is not None:
        sentences.append(_("It shows against everyone, and not only against you."))
    crooked, stretches = [e.name for e in evenings if e.is_crooked], choice.stretches or ()
    if stretches[1:] and stretches == tuple(range(stretches[0], len(choice.log10_by_stretch))):
        form = _("It seems to begin at about hand {number}, and to go on from there.")
        sentences.append(form.format(number=verdict.stretches[stretches[0]].first_hand))
    elif crooked and len(crooked) < len(evenings):
        form = _("It shows only at some times: {times}.")
        sentences.append(form.format(times=words.listed(crooked, 6)))
    elif sum(bool(s.name) and not s.goes_on for s in verdict.stretches) > 1 and not stretches:
        sentences.append(_("No evening stands out from the others."))
    return " ".join(sentences)


def is_choosy_in_time(verdict: Verdict) -> bool:
    choice = _choice(verdict)
    return bool(choice and choice.stretches)


def by_evening(verdict: Verdict) -> Document:
    """A bar for each evening. Of a long record, those that weigh most."""
    choice = _choice(verdict)
    evenings = list(_evenings(verdict, choice)) if choice else []
    if len(evenings) < 2:
        return []
    heaviest = sorted(evenings, key=lambda evening: -evening.log10_evidence)[:_MOST_ROWS]
    shown = [evening for evening in evenings if evening in heaviest]
    scale = min(_BARS_TO_A_POWER_OF_TEN, _LONGEST_BAR / max(heaviest[0].log10_evidence, 1))
    rows = [
        [e.name, words.hands(e.hands), "█" * math.floor(scale * e.log10_evidence) or "·"]
        for e in shown
    ]
    tones = [Tone.BAD if evening.is_crooked else Tone.PLAIN for evening in shown]
    heading = doc.Heading(_("When: a longer bar is more against him"))
    blocks: list[Block] = [doc.Gap(), heading, doc.Grid(rows, tones=tones)]
    if rest := len(evenings) - len(shown):
        more = _("Not shown, with less against him: {count}.").format(count=words.number(rest))
        blocks.append(doc.Paragraph(more))
    return blocks


def _choice(verdict: Verdict) -> Choice | None:
    """Without a suspicion, the likeliest hypothesis is only noise."""
    is_worth_it = verdict.on_dealing.gravity >= Conclusion.SUSPICIOUS.gravity
    if verdict.contents.kind != "hands" or verdict.hangs_on_missed or not is_worth_it:
        return None
    choice = verdict.strongest("dealing").method.choice
    return choice if choice and choice.log10_by_stretch else None


def _evenings(verdict: Verdict, choice: Choice) -> Iterator[_Period]:
    # The finding of an alarm that has faded is from its peak, and knows no later stretch.
    known = verdict.stretches[: len(choice.log10_by_stretch)]
    firsts = [number for number, stretch in enumerate(known) if not stretch.goes_on]
    hands = [*(stretch.first_hand for stretch in verdict.stretches), verdict.contents.hands + 1]
    for start, stop in zip(firsts, [*firsts[1:], len(known)], strict=True):
        span = _("hands {first}–{last}").format(first=hands[start], last=hands[stop] - 1)
        yield _Period(
            words.plain(known[start].name, 24) or span,
            hands[stop] - hands[start],
            sum(choice.log10_by_stretch[start:stop]),
            any(start <= number < stop for number in choice.stretches or ()),
        )

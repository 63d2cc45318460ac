"""Enters a duel in the draft, and accounts for everything that stood beside its cards."""

import re

from engine.records.notes import Remark
from engine.records.read import vocabulary as v
from engine.records.read.draft import SHUFFLE_BESIDE, SHUFFLE_IN_WORDS, Draft, DraftItem, ItemKind
from engine.records.read.infer import phrases
from engine.records.read.infer.banker_names import banker_in_remark, is_name, tidy_name
from engine.records.read.infer.duel_parts import AFTER_FIRST, AFTER_SECOND, Reading, Split
from engine.records.read.infer.marks import is_flag
from engine.records.read.infer.other_lines import stamp_in
from engine.records.read.infer.sides import TOTALS, Side, is_total
from engine.records.read.infer.spans import (
    LABELS,
    Span,
    SpanKind,
    Spans,
    joined,
    lowered,
    without_signs,
)

_KEPT = (SpanKind.BET, SpanKind.SEAT, SpanKind.DATE, SpanKind.COMMENT)
_KNOWN = (SpanKind.INDEX, SpanKind.TIME, SpanKind.TOTAL, SpanKind.RESULT)
_LONGEST_NAME = 3


def add_duel(
    draft: Draft, line: int, split: Split, reading: Reading, bet_edge: int | None = None
) -> None:
    """Add the duel, and any date, banker or shuffle beside it. Other text is listed as skipped.

    `bet_edge` is the edge whose number the user has called the bet.
    """
    first, second, player, banker = reading.first, reading.second, reading.player, reading.banker
    marks = reading.marks
    if player.unordered or banker.unordered:
        marks = marks._replace(player_unordered=player.unordered, banker_unordered=banker.unordered)
    if bet_edge is not None:
        is_at_the_end = split.is_undivided and bet_edge == AFTER_SECOND
        if numbers := reading.dropped_at(AFTER_FIRST if is_at_the_end else bet_edge):
            marks = marks._replace(bet=phrases.read_amount(numbers[-1].text.lstrip("+-")))
    hand = DraftItem(ItemKind.HAND, (player.words, banker.words), marks)
    if split.is_undivided and split.banker_first is None:
        draft.noticed[Remark.NO_BAR].append(line)

    lead, tail = split.before + first.before, second.after + split.after
    groups = (lead, first.after, second.before, tail)
    if all(
        span.kind in (SpanKind.SIGN, SpanKind.BET, SpanKind.SEAT)
        for group in groups
        for span in group
    ):
        draft.add(line, hand)
        return

    if stamp := stamp_in(lead + tail):
        draft.add(line, stamp)
    name = _banker_name(groups, reading)
    if name:
        draft.add(line, DraftItem(ItemKind.BANKER_OF_THE_HAND, text=name))
    told = [phrases.shuffle_told(lowered(joined(group))) for group in groups]
    is_before = bool(told[0]) or "before" in told
    if is_before:
        draft.add(line, SHUFFLE_IN_WORDS)
    draft.add(line, hand)
    if any(told):
        draft.noticed[Remark.SHUFFLE_IN_WORDS].append(line)
        if not is_before:
            draft.add(line, SHUFFLE_BESIDE)

    if _has_wrong_total(first) or _has_wrong_total(second):
        draft.noticed[Remark.TOTALS_DIFFER].append(line)
    sides = (first, first, second, second)
    rest = [
        _not_accounted_for(group, side, name) for group, side in zip(groups, sides, strict=True)
    ]
    if any(rest):
        draft.skip(line, " … ".join(filter(None, rest)))


def _banker_name(groups: tuple[Spans, ...], reading: Reading) -> str | None:
    """The banker's name, from a remark, or from before his cards if the player is named too."""
    for group in groups:
        if any(span.kind is SpanKind.WORD for span in group):
            words = tuple(span for span in group if span.kind not in _KEPT + _KNOWN)
            if name := banker_in_remark(joined(words)):
                return name
    if not reading.marks.mine and not _name_in(reading.player.before):
        return None
    banker = reading.banker
    if banker.ranks:
        return _name_in(banker.before)
    # After a bust the banker's side is a name or a remark. Only its place or a colon tells which.
    is_a_label = reading.banker_first or any(span.text == ":" for span in banker.after)
    return _name_in(banker.after) if is_a_label else None


def _name_in(spans: Spans) -> str | None:
    texts = [span.text for span in spans]
    words = without_signs(spans[: texts.index(":")] if ":" in texts else spans)
    if not 0 < len(words) <= _LONGEST_NAME or any(span.kind in LABELS for span in spans):
        return None
    name = joined(words)
    if words[0].kind is SpanKind.WORD and name[0].isupper() and is_name(name):
        return tidy_name(name)
    return None


def _has_wrong_total(side: Side) -> bool:
    """A total that is not the sum of the cards shows that one of them is miswritten or missing."""
    following = without_signs(side.after)
    if not following or not side.ranks or None in side.ranks:
        return False
    span = following[0]
    # A round number after a hand is more likely an amount.
    is_odd_number = (
        span.kind is SpanKind.NUMBER and len(span.text) == 2 and span.text[1] not in "05"
    )
    is_a_total = span.kind is SpanKind.TOTAL or (is_odd_number and int(span.text) in TOTALS)
    return is_a_total and not is_total(span, side.ranks)


def _not_accounted_for(spans: Spans, side: Side, name: str | None) -> str:
    """The text of a group, unless all of it is marks, labels, totals and the like."""

    def is_known(place: int, span: Span) -> bool:
        if span.kind in (SpanKind.SIGN, *_KEPT, *_KNOWN, *LABELS) or is_flag(spans, place):
            return True
        if name and (span.raw.strip() in name.split() or re.fullmatch(v.BANKS, span.text)):
            return True
        return is_total(span, side.ranks) or phrases.is_shuffle_mark(span.text)

    if all(is_known(place, span) for place, span in enumerate(spans)):
        return ""
    shown = tuple(
        span for span in spans if span.kind not in (*_KEPT, SpanKind.INDEX, SpanKind.TIME)
    )
    return " ".join(joined(shown).split()).strip(" ,;:|[]").removeprefix("- ").removesuffix(" -")

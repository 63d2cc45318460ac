"""Labels that say whose cards follow: `player:`, «банкир», `me`, `D:`."""

from itertools import pairwise

from engine.records.read.draft import NO_MARKS
from engine.records.read.infer.duel_parts import Split
from engine.records.read.infer.runs import LinePart
from engine.records.read.infer.spans import BANKERS, LABELS, PLAYERS, SpanKind, Spans, without_signs


def label_of(part: LinePart) -> SpanKind | None:
    """Whose cards these are said to be: by a word before them, or one in brackets after them."""
    spans = part.spans
    places = [place for place, span in enumerate(spans) if span.kind in LABELS]
    if not places:
        return None
    run = part.main_run()
    start = run.places[0] if run and run.size else None
    for place in reversed(places):
        following = spans[place + 1 : place + 3]
        is_bracketed = spans[place - 1].text == "(" and part.is_followed_by(place, ")")
        if is_bracketed and spans[place].kind is not SpanKind.ME:
            return spans[place].kind
        is_before_cards = (
            place < start if start is not None else any(s.text == ":" for s in following)
        )
        # In `dealer wins 10` the label is the subject of a remark. Some people type I for a bar.
        is_remark = bool(following) and following[0].kind in (SpanKind.RESULT, SpanKind.AMOUNT)
        is_a_bar = spans[place].text == "i" and bool(following) and bool(following[0].words)
        if is_before_cards and not (is_remark or is_a_bar):
            return spans[place].kind
    return None


def with_labels(split: Split, first: LinePart, second: LinePart) -> Split:
    """The split, with the order of its sides if their labels give it."""
    one, other = label_of(first), label_of(second)
    if one is None and other is None:
        return split
    # `Dealer Bob: 7 K 9 | 10 8` says who deals, and `10 6 9 | bank 10` what the bank holds.
    names_the_banker = one is SpanKind.BANKER and other is None and _has_a_name(split.first)
    if names_the_banker or (one is None and other is SpanKind.BANK and second.size < 2):
        return split
    split = split._replace(marks=NO_MARKS._replace(mine=SpanKind.ME in (one, other)))
    if one in BANKERS or (other in PLAYERS and one not in PLAYERS):
        return split._replace(banker_first=True)
    if one is SpanKind.PLAYER or other in BANKERS:
        return split._replace(banker_first=False)
    return split


def _has_a_name(spans: Spans) -> bool:
    return any(
        one.kind is SpanKind.BANKER and other.kind is SpanKind.WORD and other.raw.istitle()
        for one, other in pairwise(without_signs(spans))
    )

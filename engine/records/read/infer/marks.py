"""The marks that stand beside a duel's cards: the bet, the seat, `dark`, `me` and so on."""

import re
from functools import lru_cache

from engine.records.read import vocabulary as v
from engine.records.read.draft import Marks
from engine.records.read.infer.phrases import read_mark
from engine.records.read.infer.spans import SpanKind, Spans


@lru_cache(maxsize=4096)
def read_marks(spans: Spans, given: Marks) -> Marks:
    """The given marks, together with those that the spans hold."""
    marks = given
    for place, span in enumerate(spans):
        if span.kind is SpanKind.BET:
            marks = marks._replace(bet=read_mark(span.text))
        elif span.kind is SpanKind.SEAT:
            marks = marks._replace(seat=int(read_mark(span.text)))
        elif not is_flag(spans, place):
            continue
        elif span.kind is SpanKind.ME:
            marks = marks._replace(mine=True)
        elif re.fullmatch(v.DARK, span.text):
            marks = marks._replace(dark=True)
        elif re.fullmatch(v.MARKER, span.text):
            marks = marks._replace(marker=True)
        else:
            marks = marks._replace(hidden_bust=True)
    return marks


def is_flag(spans: Spans, place: int) -> bool:
    """Whether `dark` or `me` stands there as a mark, and not as a word of a sentence."""
    span = spans[place]
    if span.kind not in (SpanKind.FLAG, SpanKind.ME):
        return False
    before, after = spans[:place][-1:], spans[place + 1 : place + 2]
    words = [
        other.text
        for other in before + after
        if other.kind is SpanKind.WORD and other.raw.islower()
    ]
    if span.kind is SpanKind.FLAG:
        return set(words) <= {"six"}
    is_subject = span.text == "я" and any(other.kind is SpanKind.RESULT for other in after)
    return not words and not is_subject and span.text != "i"

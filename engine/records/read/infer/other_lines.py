"""The lines and rows that hold no hand: marks, names, dates and prose."""

import re
from functools import lru_cache

from engine.records.errors import MAX_PROSE, MAX_PROSE_SIZE, Problem, RecordError
from engine.records.notes import Remark
from engine.records.read import vocabulary as v
from engine.records.read.draft import (
    BLANK,
    HEADING,
    REMARK,
    ROUND,
    SHUFFLE,
    SHUFFLE_IN_WORDS,
    Draft,
    DraftItem,
    ItemKind,
)
from engine.records.read.infer import phrases
from engine.records.read.infer.banker_names import banker_in_remark, banker_named, name_after_a_sign
from engine.records.read.infer.dates import minute_of
from engine.records.read.infer.spans import (
    SpanKind,
    Spans,
    aside_places,
    card_words,
    joined,
    lowered,
    without_signs,
)
from engine.records.read.infer.text_lines import Line

MarkedLine = tuple[Line, DraftItem | None]
"""A line, with its item if the line is a mark, a date, a banker or a gap."""

_LONGEST_MARK = 200
_WITH_CARDS = {ItemKind.CUT: v.CUT, ItemKind.UP: v.UP, ItemKind.HELD: v.HELD}
_ROUND = re.compile(rf"\W*(?:{v.ROUND})\W*\d*\W*")
_DATE = re.compile(rf"\W*(?:{v.DATE})\b")
_SENTENCE = re.compile(r"[^\W\d]+,? \D*[^\d:]")
_RULE = re.compile(r"(?:[-=_*~] ?){3,}")
_SUMMARY = re.compile(rf"\W*(?:{v.SUMMARY})\b")
_POINTS = re.compile(r"\b(?:[jв] ?[=:-] ?2|[qд] ?[=:-] ?3|[kк] ?[=:-] ?4|[aт] ?[=:-] ?11)\b")


@lru_cache(maxsize=4096)
def mark_in(body: Spans) -> DraftItem | None:
    """The item for a line whose words alone show it to be a mark, a date, a banker or a gap."""
    if not body:
        return BLANK
    if body[0].kind is SpanKind.CARD and len(body) > 2 and body[1].kind is not SpanKind.WORD:
        return None
    raw = " ".join(joined(body).split())
    if name := name_after_a_sign(raw):
        return DraftItem(ItemKind.BANKER, text=name)
    text = lowered(raw)
    if not without_signs(body):
        signs = text.strip(' ,;"')
        if not signs:
            return BLANK
        if _RULE.fullmatch(signs):
            return SHUFFLE
        return None if "* *" in signs else HEADING
    if len(text) > _LONGEST_MARK or "|" in text or phrases.banker_stands_first(text) is not None:
        return SHUFFLE if phrases.is_shuffle_mark(text[:_LONGEST_MARK]) else None
    if phrases.is_shuffle_mark(text):
        return SHUFFLE
    if _ROUND.fullmatch(text):
        return ROUND
    if _DATE.match(text):
        day = next((span.text for span in body if span.kind is SpanKind.DATE), None)
        return DraftItem(ItemKind.DATE, text=day) if day else None
    name = banker_named(raw)
    return DraftItem(ItemKind.BANKER, text=name) if name else _mark_with_cards(body)


def _mark_with_cards(body: Spans) -> DraftItem | None:
    asides = aside_places(body)
    words = without_signs(tuple(span for place, span in enumerate(body) if place not in asides))
    # A short word is more likely a mistyped card than the rest of a sentence.
    if words and all(span.words or len(span.text) < 3 for span in words[1:]):
        for kind, keyword in _WITH_CARDS.items():
            if re.fullmatch(keyword, words[0].text):
                return DraftItem(kind, (card_words(words[1:]),))
    return None


def is_summary(text: str) -> bool:
    """Whether the text sums up the play, as `Total: 120` and «Счёт 7:9» do."""
    return bool(_SUMMARY.match(lowered(text)))


def is_legend(text: str) -> bool:
    """Whether the text lists the points of the cards, as `J=2 Q=3 K=4 A=11` does."""
    return len(_POINTS.findall(text)) > 2


def stamp_in(spans: Spans) -> DraftItem | None:
    day = next((span.text for span in spans if span.kind is SpanKind.DATE), None)
    if day is None:
        return None
    time = next((span.text for span in spans if span.kind is SpanKind.TIME), None)
    return DraftItem(ItemKind.STAMP, text=day, minute=minute_of(time) if time else None)


class ProseReader:
    """Takes the lines that are neither hands nor marks, and keeps any date, banker or shuffle.

    Other text is listed as skipped. Too much prose in a row raises RecordError.
    """

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._lines = self._size = 0

    def end(self) -> None:
        """Restart the count of prose, because a line of cards has come."""
        self._lines = self._size = 0

    def add(self, number: int, spans: Spans, *, is_heading: bool = True) -> None:
        draft, text = self._draft, joined(spans)
        self._lines, self._size = self._lines + 1, self._size + len(text)
        if self._lines > MAX_PROSE or self._size > MAX_PROSE_SIZE:
            raise RecordError(Problem.TOO_MUCH_PROSE, number or None)
        if stamp := stamp_in(spans):
            draft.add(number, stamp)
        if name := banker_in_remark(text):
            draft.add(number, DraftItem(ItemKind.BANKER_OF_THE_HAND, text=name))
        if phrases.shuffle_told(lowered(text)):
            draft.add(number, SHUFFLE_IN_WORDS)
            draft.noticed[Remark.SHUFFLE_IN_WORDS].append(number)
            return
        if is_heading:
            draft.add(number, REMARK if _SENTENCE.fullmatch(text) else HEADING)
        draft.skip(number, text)

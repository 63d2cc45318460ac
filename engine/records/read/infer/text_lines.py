"""The lines of a text as spans, and the lines that hold no hand: marks, names, dates and prose."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.records.errors import MAX_LINE, MAX_PROSE, MAX_PROSE_SIZE, Problem, RecordError
from engine.records.notes import Remark
from engine.records.read import vocabulary as v
from engine.records.read.draft import (
    BLANK,
    HEADING,
    ROUND,
    SHUFFLE,
    SHUFFLE_IN_WORDS,
    Draft,
    Holds,
    Item,
    Words,
)
from engine.records.read.formats.source import Source
from engine.records.read.infer import phrases
from engine.records.read.infer.dates import minute_of
from engine.records.read.infer.spans import (
    Kind,
    Spans,
    aside_places,
    cut,
    joined,
    lowered,
    without_signs,
)

_STAMPS = (Kind.INDEX, Kind.DATE, Kind.TIME)
_LONGEST_SENDER = 14
_WITH_CARDS = {
    Holds.CUT: re.compile(v.CUT),
    Holds.UP: re.compile(v.UP),
    Holds.HELD: re.compile(v.HELD),
}
_ROUND = re.compile(rf"\W*(?:{v.ROUND})\W*\d*\W*")
_DATE = re.compile(rf"\W*(?:{v.DATE})\b")
_RULE = re.compile(r"(?:[-=_*~] ?){3,}")
_SUMMARY = re.compile(rf"\W*(?:{v.SUMMARY})\b")
_TIGHT_NUMBER = re.compile(r"\s*(\d{1,6})\.(?=[^\s.])")
_HASH_NUMBER = re.compile(r"\s*#\d+(?![\d.):]| [.):])")
_BULLET = re.compile(r"\s*- (?=\S)")
_HAS_CARDS = re.compile(r"(?<![\w.:])(?:10|[6-9])(?![\d:])")


class Line(NamedTuple):
    number: int
    prefix: Spans
    """Its number, date and time, and the sender of a message."""
    body: Spans
    """Without a comment."""
    comment: str = ""

    @property
    def text(self) -> str:
        return joined(self.prefix + self.body)


Event = tuple[Line, Item | None]
"""A line, and the mark that it is, if it is one."""


class LineCutter:
    """Knows from a sample how the file opens its lines: with `-`, `#7` or `7.` and no space."""

    def __init__(self, sample: Sequence[str]) -> None:
        lines = [line for line in sample if _HAS_CARDS.search(line[:200])]
        self._has_bullets = sum(bool(_BULLET.match(line)) for line in lines) > 0.7 * len(lines)
        self._has_hash_numbers = (
            sum(bool(_HASH_NUMBER.match(line)) for line in lines) > len(lines) / 2
        )
        slashed = sum("//" in line.lstrip()[1:] and "|" not in line for line in lines)
        self._divides_by_slashes = 4 * slashed > len(lines)
        numbers = [int(match[1]) for line in sample if (match := _TIGHT_NUMBER.match(line))]
        counting = sum(after in (before + 1, 1) for before, after in pairwise([0, *numbers]))
        is_date = all(re.match(r"\s*\d+\.\d\d\b", line) for line in lines)
        self._has_tight_numbers = counting > 0.7 * len(numbers) and not is_date

    def lines(self, source: Source) -> Iterator[Line]:
        for number, text in zip(source.numbers, source.lines, strict=True):
            yield self.line(number, text)

    def line(self, number: int, text: str) -> Line:
        if len(text) > MAX_LINE:
            _check_long_line(number, text)
        if (text.lstrip().startswith("//") and not self._divides_by_slashes) or (
            _HASH_NUMBER.match(text) and not self._has_hash_numbers
        ):
            return Line(number, (), (), text)
        if self._has_bullets and (bullet := _BULLET.match(text)):
            text = text[bullet.end() :]
        if self._has_tight_numbers and (tight := _TIGHT_NUMBER.match(text)):
            text = f"{tight[0]} {text[tight.end() :]}"
        spans, comment = cut(text), ""
        if spans and spans[-1].kind is Kind.COMMENT:
            spans, comment = spans[:-1], spans[-1].text
        end = _prefix_length(spans)
        # After a time or a sender, the line's number may still come.
        if (
            end
            and len(spans) > end + 1
            and spans[end].text.isdecimal()
            and spans[end + 1].text in ".)"
        ):
            end += 2
        return Line(number, spans[:end], spans[end:], comment)


def _check_long_line(number: int, text: str) -> None:
    """Only cards may fill a line of any length. Prose is refused before it is cut up."""
    for start in range(0, len(text), MAX_LINE):
        spans = without_signs(cut(text[start : start + 500]))
        if 4 * sum(span.kind is Kind.CARD for span in spans) < 2 * len(spans) - 2 or (
            len(spans) == 1 and not spans[0].words
        ):
            raise RecordError(Problem.LINE_TOO_LONG, number or None)


def _prefix_length(spans: Spans) -> int:
    end, has_time = 0, False
    for place, span in enumerate(spans):
        if span.kind in _STAMPS:
            end, has_time = place + 1, has_time or span.kind is Kind.TIME
        elif span.kind is not Kind.SIGN or span.text in ("|", "{"):
            break
    if not end:
        return 0
    if end < len(spans) and spans[end].text in ("]", ")"):
        end += 1
    if (
        end < len(spans)
        and spans[end].text in (":", ",", ";", "-", ".")
        and (has_time or spans[end].is_tight)
    ):
        end += 1
    sender = _sender_length(spans[end:]) if has_time else 0
    return end + sender + _prefix_length(spans[end + sender :]) if sender else end


def _sender_length(spans: Spans) -> int:
    texts = [span.text for span in spans[:_LONGEST_SENDER]]
    if ":" not in texts:
        return 0
    sender = spans[: texts.index(":")]
    kinds = [span.kind for span in sender]
    has_cards = sum(len(span.words) for span in sender if len(span.text) < 6) > 1
    is_label = not {Kind.PLAYER, Kind.BANKER, Kind.BANK, Kind.ME}.isdisjoint(kinds)
    is_keyword = (
        is_summary(texts[0])
        or bool(_DATE.match(joined(sender).lower()))
        or re.match(v.BANKS, texts[0])
    )
    if Kind.WORD not in kinds or has_cards or is_label or is_keyword or "|" in texts[: len(sender)]:
        return 0
    return len(sender) + 1


def card_words(spans: Spans) -> Words:
    """The words of what should be cards alone. One that is no card stays, to be an error later."""
    shown = [span for span in spans if span.kind is not Kind.SIGN and span.text != "of"]
    is_pair = [span.kind is Kind.PAIR and bool(span.words) for span in shown]
    return tuple(
        word
        for span, pair in zip(shown, is_pair, strict=True)
        for word in (span.words if pair else (span.text,))
    )


@lru_cache(maxsize=4096)
def mark_in(body: Spans) -> Item | None:
    """What a line is that is no hand, where its words alone tell: a mark, a date or a banker."""
    if not body:
        return BLANK
    if body[0].kind is Kind.CARD and len(body) > 2 and body[1].kind is not Kind.WORD:
        return None
    raw = joined(body)
    if len(raw) > 200 or ("|" in raw and any(span.words for span in body)):
        return None
    text = lowered(" ".join(raw.split()))
    words = without_signs(body)
    if not words:
        return (
            SHUFFLE
            if _RULE.fullmatch(text.strip(' ,;"'))
            else BLANK
            if not text.strip(' ,;"')
            else HEADING
        )
    if phrases.is_shuffle_mark(text):
        return SHUFFLE
    if _ROUND.fullmatch(text):
        return ROUND
    if cards := _mark_with_cards(body):
        return cards
    if _DATE.match(text) and "|" not in text and phrases.banker_stands_first(text) is None:
        day = next((span.text for span in body if span.kind is Kind.DATE), None)
        return Item(Holds.DATE, text=day) if day else None
    if phrases.banker_stands_first(text) is None and (
        name := phrases.banker_named(" ".join(raw.split()))
    ):
        return Item(Holds.BANKER, text=name)
    return None


def _mark_with_cards(body: Spans) -> Item | None:
    asides = aside_places(body)
    first, *rest = (
        without_signs(tuple(s for place, s in enumerate(body) if place not in asides)) or body
    )
    for holds, keyword in _WITH_CARDS.items():
        are_cards = all(span.words or span.text == "of" or len(span.text) < 3 for span in rest)
        if keyword.fullmatch(first.text) and are_cards and "|" not in joined(body):
            return Item(holds, (card_words(tuple(rest)),))
    return None


def is_summary(text: str) -> bool:
    return bool(_SUMMARY.match(lowered(text)))


def stamp_in(spans: Spans) -> Item | None:
    day = next((span.text for span in spans if span.kind is Kind.DATE), None)
    if day is None:
        return None
    time = next((span.text for span in spans if span.kind is Kind.TIME), None)
    return Item(Holds.STAMP, text=day, minute=minute_of(time) if time else None)


class Prose:
    """Takes the lines that are neither hands nor marks: for a date, a banker or a shuffle in them."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._lines = self._size = 0

    def end(self) -> None:
        """Cards have come."""
        self._lines = self._size = 0

    def add(self, number: int, spans: Spans, *, is_heading: bool = True) -> None:
        draft, text = self._draft, joined(spans)
        self._lines, self._size = self._lines + 1, self._size + len(text)
        if self._lines > MAX_PROSE or self._size > MAX_PROSE_SIZE:
            raise RecordError(Problem.TOO_MUCH_PROSE, number or None)
        if stamp := stamp_in(spans):
            draft.add(number, stamp)
        for clause in clauses(text):
            if name := phrases.banker_named(clause):
                draft.add(number, Item(Holds.BANKER_OF_THE_HAND, text=name))
        if phrases.shuffle_told(lowered(text)):
            draft.add(number, SHUFFLE_IN_WORDS)
            draft.noticed[Remark.SHUFFLE_IN_WORDS].append(number)
            return
        if is_heading:
            draft.add(number, HEADING)
        draft.skip(number, text)


def clauses(text: str) -> list[str]:
    """The parts of a short remark, of which one may name the banker."""
    if len(text) > 200:
        return []
    return [
        part.strip(" :")
        for part in re.split(r"[,;()\[\]\t]|\. |  +|\d{4}\b", text)
        if part.strip(" :")
    ]

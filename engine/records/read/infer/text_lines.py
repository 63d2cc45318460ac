"""Cuts the lines of a text into spans, and parts each line's number, time and sender from it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from engine.records.errors import MAX_LINE, Problem, RecordError
from engine.records.read import vocabulary as v
from engine.records.read.formats.source import Source
from engine.records.read.infer.spans import LABELS, SpanKind, Spans, cut, joined, without_signs

_STAMPS = (SpanKind.INDEX, SpanKind.DATE, SpanKind.TIME)
_LONGEST_SENDER = 14
_NO_SENDER = re.compile(rf"{v.SUMMARY}|{v.DATE}|{v.BANKS}")
_HAS_CARDS = re.compile(r"(?<![\w:])(?:10|[6-9])(?![\d:])")
_TIGHT_NUMBER = re.compile(r"\s*(\d{1,6})\.(?=[^\s.])")
_HASH_NUMBER = re.compile(r"\s*#\d+(?![\d.):]| [.):])")
_DASH_BULLET = re.compile(r"\s*- (?=\S)")
_CHECKBOX = re.compile(r"^\s*[-*] \[[ xX]\] ")
_NICKNAME = re.compile(r"<[^<>|]{1,30}>")
_INITIAL = re.compile(r"(?<![^\s|/,;])([PBDИБ])(?= |$)")


class Line(NamedTuple):
    """A line of text as spans: what opens it, what may hold its cards, and its comment."""

    number: int
    prefix: Spans
    """The line's own number, its date and time, and the sender of a message."""
    body: Spans
    """The spans between the prefix and the comment."""
    comment: str = ""

    @property
    def text(self) -> str:
        return joined(self.prefix + self.body)


class LineCutter:
    """Cuts text into Lines, having learned from a sample what opens the lines of this file."""

    def __init__(self, sample: Sequence[str]) -> None:
        lines = [line[:200] for line in sample if _HAS_CARDS.search(line[:200])]

        def share(form: re.Pattern[str]) -> float:
            return sum(bool(form.match(line)) for line in lines) / max(1, len(lines))

        self._has_dash_bullets = share(_DASH_BULLET) > 0.7
        self._has_hash_numbers = share(_HASH_NUMBER) > 0.5
        """In this file `#7` numbers a line, and does not begin a comment."""
        self._has_initials = share(_INITIAL) > 0.7 and any(line[0] in "PИ" for line in lines)
        """In this file `P` and `B` are labels even without a colon."""
        slashed = sum("//" in line.lstrip()[1:] and "|" not in line for line in lines)
        self._divides_by_slashes = 4 * slashed > len(lines)
        self._has_tight_numbers = _has_tight_numbers(sample)
        """In this file `7.K 9` is hand seven."""
        self._divider: str | None = None
        """A sign that is kept out of the prefix: with `;`, `21:40 ; 10 6 9` has no first side."""
        cut_lines = [self._line(0, text[:200]) for text in sample]
        self._divider = _divider_after_stamps(cut_lines)
        """`21:40 ; 10 6 9` is a duel whose first side is empty."""
        self._first_number = _first_number(cut_lines)

    @property
    def counts_the_lines(self) -> bool:
        """Whether the hands open with bare numbers that count up."""
        return self._first_number is not None

    def lines(self, source: Source) -> Iterator[Line]:
        due = self._first_number
        for line in map(self._line, source.numbers, source.lines):
            number = None if due is None else _bare_number(line)
            if number is not None and (number == due or line.body[0].kind is SpanKind.NUMBER):
                index = replace(line.body[0], kind=SpanKind.INDEX, words=())
                line = line._replace(prefix=(*line.prefix, index), body=line.body[1:])
                due = number + 1
            yield line

    def _line(self, number: int, text: str) -> Line:
        if len(text) > MAX_LINE:
            _check_long_line(number, text)
        if self._is_comment(text):
            return Line(number, (), (), text)
        spans, comment = cut(self._spelt_out(text)), ""
        if spans and spans[-1].kind is SpanKind.COMMENT:
            spans, comment = spans[:-1], spans[-1].text
        end = _prefix_length(spans)
        if end and spans[end - 1].text == self._divider:
            end -= 1
        return Line(number, spans[:end], spans[end:], comment)

    def _is_comment(self, text: str) -> bool:
        if text.lstrip().startswith("//"):
            return not self._divides_by_slashes
        return not self._has_hash_numbers and bool(_HASH_NUMBER.match(text))

    def _spelt_out(self, text: str) -> str:
        """The line without its bullet, and with the spaces and colons that this writer omits."""
        text = _CHECKBOX.sub("", text)
        if self._has_dash_bullets and (bullet := _DASH_BULLET.match(text)):
            text = text[bullet.end() :]
        if self._has_tight_numbers and (tight := _TIGHT_NUMBER.match(text)):
            text = f"{tight[0]} {text[tight.end() :]}"
        return _INITIAL.sub(r"\1:", text) if self._has_initials else text


def _bare_number(line: Line) -> int | None:
    """The number that opens a line, with a space and something more after it."""
    body = line.body
    if len(body) < 2 or body[1].is_tight or body[1].text == "|" or not body[0].text.isdecimal():
        return None
    return int(body[0].text[:9])


def _first_number(sample: Sequence[Line]) -> int | None:
    """The number of the first hand, if so many count up that they cannot be cards."""
    hands = [line for line in sample if sum(bool(span.words) for span in line.body) > 2]
    numbers = [number for line in hands if (number := _bare_number(line)) is not None]
    counting = sum(after in (before + 1, 1) for before, after in pairwise(numbers))
    is_counter = len(numbers) >= 0.9 * len(hands) and counting >= max(5, 0.8 * len(numbers))
    return numbers[0] if is_counter else None


def _divider_after_stamps(sample: Sequence[Line]) -> str | None:
    """A sign that follows the time in some hands, and stands between the cards in the others."""
    hands = [line for line in sample if line.prefix and sum(bool(s.words) for s in line.body) > 1]
    for sign in (";", "-", ":", ","):
        closed = [line for line in hands if line.prefix[-1].text == sign]
        divided = [line for line in hands if line.prefix[-1].text != sign]
        if closed and divided and all(_has_between_cards(line.body, sign) for line in divided):
            return None if any(_has_between_cards(line.body, sign) for line in closed) else sign
    return None


def _has_between_cards(spans: Spans, sign: str) -> bool:
    cards = [place for place, span in enumerate(spans) if span.words]
    return any(
        span.text == sign and spans[place - 1].words
        for place, span in enumerate(spans)
        if cards[0] < place < cards[-1]
    )


def _has_tight_numbers(sample: Sequence[str]) -> bool:
    """Whether lines open with 1., 2., 3. and no space, which are no dates such as 1.10."""
    lines = [line for line in sample if _TIGHT_NUMBER.match(line)]
    numbers = [int(line.partition(".")[0]) for line in lines]
    counting = sum(after in (before + 1, 1) for before, after in pairwise([0, *numbers]))
    are_dates = all(re.match(r"\s*\d+\.\d\d\b", line) for line in lines)
    return counting > 0.7 * len(numbers) and not are_dates


def _check_long_line(number: int, text: str) -> None:
    """Only cards may fill a line of any length. Prose is refused before it is cut up."""
    for start in range(0, len(text) - 500, MAX_LINE):
        spans = without_signs(cut(text[start : start + 500]))
        if 2 * sum(span.kind is SpanKind.CARD for span in spans) < len(spans):
            raise RecordError(Problem.LINE_TOO_LONG, number or None)


def _prefix_length(spans: Spans) -> int:
    end, has_time = 0, False
    for place, span in enumerate(spans):
        is_day_and_month = (
            span.kind is SpanKind.PAIR and not span.words and not place and "." in span.text
        )
        if span.kind in _STAMPS or is_day_and_month:
            end, has_time = place + 1, has_time or span.kind is SpanKind.TIME
        elif span.kind is not SpanKind.SIGN or span.text in ("|", "{"):
            break
    if not end:
        return 0
    if end < len(spans) and spans[end].text in ("]", ")"):
        end += 1
    is_closed = end < len(spans) and spans[end].text in (":", ",", ";", "-", ".")
    if is_closed and (has_time or spans[end].is_tight):
        end += 1
    if has_time and (sender := _sender_length(spans[end:])):
        end += sender + _prefix_length(spans[end + sender :])
    return end + _number_length(spans[end : end + 3])


def _number_length(spans: Spans) -> int:
    """After a time or a sender, the line's number may still come: `7.` or `7)`."""
    if len(spans) < 3 or not spans[0].text.isdecimal():
        return 0
    return 2 if spans[1].text in (".", ")") and not spans[2].is_tight else 0


def _sender_length(spans: Spans) -> int:
    """How many spans `Anna:` or `<anna>` takes after the time of a message."""
    texts = [span.text for span in spans[:_LONGEST_SENDER]]
    if _NICKNAME.match(joined(spans[:_LONGEST_SENDER])):
        return texts.index(">") + 1 if ">" in texts else 0
    if ":" not in texts:
        return 0
    sender = spans[: texts.index(":")]
    has_name = any(span.kind is SpanKind.WORD for span in sender)
    has_cards = sum(len(span.words) for span in sender if len(span.text) < 6) > 1
    is_label = any(span.kind in LABELS or span.text == "|" for span in sender)
    if not has_name or has_cards or is_label or _NO_SENDER.fullmatch(texts[0]):
        return 0
    return len(sender) + 1

"""Cuts a line or a cell into spans. Nothing is dropped: joined again, they are the line."""

import re
import sys
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from engine.records.read import vocabulary as v
from engine.records.read.cards.words import readings, suit_of
from engine.records.read.draft import Words
from engine.records.read.folding import normalise


class SpanKind(Enum):
    """What a span looks like by itself, before its place in the line is considered."""

    CARD = auto()
    """A word that can be read as cards or as a suit. Whether it is one depends on its place."""
    NUMBER = auto()
    LETTER = auto()
    WORD = auto()
    SIGN = auto()
    """Punctuation, a tab, a wide gap, or the `of` in `ace of spades`."""
    PLAYER = auto()
    BANKER = auto()
    ME = auto()
    BANK = auto()
    RESULT = auto()
    FLAG = auto()
    BET = auto()
    SEAT = auto()
    AMOUNT = auto()
    TOTAL = auto()
    INDEX = auto()
    DATE = auto()
    TIME = auto()
    PAIR = auto()
    """Two numbers joined by a sign: a day and month, a score, a sum of money, or two cards."""
    COMMENT = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Span:
    """One token of a line: a word, a number, a sign, or a phrase such as a date or a bet.

    Spans compare by identity. `cut` caches them, so equal text usually gives the same object.
    """

    kind: SpanKind
    raw: str
    """The text as it was written, with the space before it."""
    text: str
    """The text in lower case, without that space."""
    words: Words = ()
    """The words of the cards that it may stand for."""

    @property
    def is_tight(self) -> bool:
        """Whether no space stands before the span."""
        return not self.raw[0].isspace()


Spans = tuple[Span, ...]

PLAYERS, BANKERS = (SpanKind.PLAYER, SpanKind.ME), (SpanKind.BANKER, SpanKind.BANK)
LABELS = (*PLAYERS, *BANKERS)
WORDS = (SpanKind.WORD, *LABELS)
"""The kinds that a sentence is made of."""
_IN_A_HAND = (SpanKind.CARD, SpanKind.NUMBER, SpanKind.LETTER, SpanKind.PAIR)
WIDE_GAP = "  "
OPENING, CLOSING = "([{", ")]}"

_MONTH = "|".join(v.MONTHS)
_CARD_NUMBER = r"(?:1[01]|[2-9])"
_RANK_WORD = r"ace|king|queen|jack|туз|корол|дам[аыу]|валет"
_NO_CARD_NEXT = (
    rf"(?![ ,+-]+(?:(?:{_CARD_NUMBER}|[jqkatвдкт?])[♠♥♦♣shdcпчб]?(?![\w:.])|{_RANK_WORD}))"
)
# `won 10` is an amount, but in `won 10 6 K | 9 9` the ten opens the hand.
_FIGURE = rf"(?:(?!{_CARD_NUMBER}\b)\d{{1,15}}|\d\d?{_NO_CARD_NEXT})"
_FRACTION = r"(?:[ ,.']000)*(?:[,.']\d{3})*(?:\.\d\d?|,(?:00|50?|[27]5))?"
_UNIT = rf"(?: ?(?:[$€₽£%]|(?:{v.UNIT})\b\.?))"
_END = r"(?![\w♠♥♦♣])"


def _any(*patterns: str) -> str:
    return "|".join(patterns)


# At each place, the first of these that matches is taken.
_TOKENS = {
    "COMMENT": r"(?<![^\s,;])\#(?!n?\d).*",
    "DATE": _any(
        r"\d{4}[-./]\d\d?[-./]\d\d?(?:t(?=\d)|(?!\d))",
        # 7-8-10 is three cards, so a year of two digits is 12 or later.
        r"\d\d?(?P<stop>[-./])\d\d?(?P=stop)(?:\d{4}|1[2-9]|[2-9]\d)(?!\d)",
        rf"\d\d?(?:st|nd|rd|th)?[ .-](?:{_MONTH})\b(?:[.,]{{0,2}}[ -]\d{{4}}|-\d\d)(?!\d)",
        rf"(?:{_MONTH})\.? \d\d?(?:st|nd|rd|th)?,? \d{{4}}(?!\d)",
        # Without a year, Jan and May are more likely names.
        rf"\d\d?(?:[.-]| (?=\w{{4}}|мая))(?:{_MONTH})\b|(?:{_MONTH})[.-]\d\d\b",
        rf"^(?!jan |mar |may |june? |april )(?=[a-z])(?:{_MONTH}) \d\d?\b",
    ),
    "TIME": r"\d\d?:\d\d(?::\d\d(?:\.\d+)?(?:z|[+-]\d\d:\d\d)?)?(?: ?[ap]m)?" + _END,
    "INDEX": _any(
        rf"^(?:n|(?!{_CARD_NUMBER}\b))\d{{1,9}} ?[.:](?!\d)",
        r"^n?\d{1,9} ?(?:\)|[.:](?!\S))",
        r"\#n?\d{1,9}\b[.):]?",
        # In `hand 7 K 9` the seven is a card, and in `hand 7:` it is not.
        rf"(?:{v.HAND})(?:\.? ?\# ?|[.:]? ?(?!{_CARD_NUMBER}\b))\d+\b",
        rf"(?:{v.HAND})[.:]? ?\d+(?= ?[:)]|\.(?!\d)| - |$)",
    ),
    "BET": _any(
        rf"(?:{v.BET})(?: ?[=:-] ?| )?[$€₽£]?\d{{1,15}}(?: \d{{3}})*{_FRACTION}[kк]?{_UNIT}?{_END}",
        r"(?:bet|ставка) ?=[^\s,;|]*",
    ),
    "SEAT": rf"(?:{v.SEAT})(?: ?[=:\#] ?| )?\d{{1,15}}(?:\.0)?{_END}|(?:{v.SEAT}) ?=[^\s,;|]*",
    "TOTAL": rf"(?:=>?|->|→|(?:{v.TOTAL}) ?[:=]?) ?(?=\d\d?\b){_FIGURE}{_END}",
    "AMOUNT": _any(
        rf"(?:{v.MONEY}) ?[:=]? ?[+-]?[$€₽£]?{_FIGURE}{_FRACTION}{_UNIT}?{_END}",
        # `bank: 10` and `bank: 18 (10 8)` are the banker's cards.
        rf"(?:bank|банк) ?(?:= ?\d+|: ?(?!{_CARD_NUMBER}\b)\d+|{_FIGURE})"
        rf"{_FRACTION}{_UNIT}?{_END}(?!:| ?[(\[]\w)",
        rf"[+-]?[$€₽£] ?\d{{1,15}}{_FRACTION}",
        rf"[x×*]\d{{1,3}}{_END}(?! \S)",
        rf"(?:(?<![\w♠♥♦♣])[+-])?\d{{1,15}}{_FRACTION}{_UNIT}{_END}",
        rf"\d{{1,3}}(?:(?:[ ,.']000)+|,(?:00|50?)){_END}",
    ),
    "PLAYER": r"[pи](?=:(?:\s|$)|(?<=^.):)",
    "BANKER": r"[bdб](?=:(?:\s|$)|(?<=^.):)",
    "PHONE": r"\+\d[\d ()-]{8,20}\d(?=:)",
    "SIGNED": rf"(?<![\w♠♥♦♣?])[+-]\d{{1,15}}{_FRACTION}{_END}",
    "PAIR": r"(?<![-./:+\w])\d{1,6}(?:[-/:]|\.(?!0\b))\d{1,3}(?![-./:+]?[\w♠♥♦♣])",
    "WORD": r"\d+\.0\b|(?:[^\W_]|[♠♥♦♣?])++(?:['’][^\W\d_]{1,2}\b(?!'))?",
    "SIGN": r"//|\|\||-{2,}|\S",
}
# PLAIN is a short cut for the commonest spans, which need none of the patterns above.
_TOKEN = re.compile(
    r"(?P<GAP>[ \t]{2,}|\t)| ?(?:(?P<PLAIN>[jqkвд|](?= )|[6-9](?= [\d|jqk]\b))|"
    + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _TOKENS.items())
    + ")",
    re.IGNORECASE,
)
_KEYWORDS = {
    SpanKind.PLAYER: re.compile(v.PLAYER),
    SpanKind.BANKER: re.compile(v.BANKER),
    SpanKind.ME: re.compile(v.ME),
    SpanKind.BANK: re.compile(v.BANK),
    SpanKind.WORD: re.compile(v.AGAINST),
    SpanKind.RESULT: re.compile(v.RESULT),
    SpanKind.FLAG: re.compile(f"{v.DARK}|{v.MARKER}|{v.HIDDEN}"),
}
_OTHER_SPACE = re.compile(r"[^\S \t]")


def cut(text: str) -> Spans:
    text = _OTHER_SPACE.sub(" ", normalise(text)).strip()
    return tuple([_span(match.lastgroup or "", match[0]) for match in _TOKEN.finditer(text)])


def joined(spans: Spans) -> str:
    return "".join([span.raw for span in spans]).strip()


def lowered(text: str) -> str:
    return text.lower().replace("ё", "е").replace("’", "'")


@lru_cache(maxsize=2**15)
def _span(token: str, raw: str) -> Span:
    text = sys.intern(lowered(raw.strip()))
    if token == "GAP":
        return Span(SpanKind.SIGN, raw, "\t" if "\t" in raw else WIDE_GAP)
    if token in ("WORD", "PLAIN") and text not in ("|", "of"):
        return _word(raw, text.removesuffix(".0"))
    if token in ("SIGN", "PLAIN", "WORD"):
        return Span(SpanKind.SIGN, raw, text)
    if token == "PHONE":
        return Span(SpanKind.WORD, raw, text)
    if token == "SIGNED":
        return Span(SpanKind.AMOUNT, raw, text, _card_numbers(text[1:]))
    if token in ("PAIR", "TIME"):
        return Span(SpanKind[token], raw, text, _card_numbers(*re.split("[-./:]", text)))
    if token == "AMOUNT" and re.fullmatch(r"\d+,50?", text):
        # `10 8,50` may be an eight, and then a bet of 50.
        number = text.partition(",")[0]
        return Span(SpanKind.AMOUNT, raw, text, _card_numbers(number) if int(number) > 5 else ())
    return Span(SpanKind[token], raw, text)


def _card_numbers(*numbers: str) -> Words:
    return numbers if all(re.fullmatch(_CARD_NUMBER, number) for number in numbers) else ()


def _word(raw: str, text: str) -> Span:
    if text.isdecimal():
        is_card = re.fullmatch(f"0|{_CARD_NUMBER}", text)
        return Span(
            SpanKind.CARD if is_card else SpanKind.NUMBER,
            raw,
            text,
            (text,) if readings(text) else (),
        )
    for kind, pattern in _KEYWORDS.items():
        if pattern.fullmatch(text):
            return Span(kind, raw, text)
    if readings(text) or suit_of(text):
        return Span(SpanKind.CARD, raw, text, (text,))
    return Span(SpanKind.LETTER if len(text) == 1 else SpanKind.WORD, raw, text)


def sign(text: str) -> Span:
    return _span("SIGN", text)


def opened(pair: Span) -> Spans:
    """`9/10` as a nine, a slash and a ten."""
    first, between, second = re.split("([-./:])", pair.raw, maxsplit=1)
    return _span("WORD", first), sign(between), _span("WORD", second)


def without_signs(spans: Spans) -> Spans:
    return tuple([span for span in spans if span.kind is not SpanKind.SIGN])


def card_words(spans: Spans) -> Words:
    """The words of what should be cards alone. One that is no card stays, to be an error later."""
    words: list[str] = []
    for span in without_signs(spans):
        if span.kind is SpanKind.PAIR and span.words:
            words += span.words
        else:
            words.append(span.text)
    return tuple(words)


def aside_places(spans: Spans) -> set[int]:
    """The places of remarks in brackets, such as `(so close)`, but not `(10)` or `(7 K 9)`."""
    places: set[int] = set()
    start = None
    for place, span in enumerate(spans):
        if span.kind is not SpanKind.SIGN:
            continue
        if span.text in OPENING:
            start = place
        elif span.text in CLOSING and start is not None:
            inside = without_signs(spans[start + 1 : place])
            is_card = [
                other.kind in _IN_A_HAND and (other.kind is not SpanKind.PAIR or bool(other.words))
                for other in inside
            ]
            is_mistyped = any(other.kind is SpanKind.WORD and has_suit(other) for other in inside)
            if not (all(is_card[:2]) or is_mistyped):
                places.update(range(start, place + 1))
            start = None
    return places


def has_suit(span: Span) -> bool:
    return any(symbol in span.text for symbol in "♠♥♦♣")

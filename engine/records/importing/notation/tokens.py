"""Cuts a line or a cell into tokens. Nothing is dropped: joined again, they are the text."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from engine.records.importing import vocabulary as v
from engine.records.importing.notation import words as w
from engine.records.text import fold, normalise


class Kind(Enum):
    """What a token looks like by itself, before its place in the line is considered."""

    CARD = auto()
    """A word that can be read as cards or as a suit."""
    NUMBER = auto()
    PAIR = auto()
    """Two numbers joined by a sign: a day and month, a score, a sum of money, or two cards."""
    WORD = auto()
    SIGN = auto()
    """Punctuation, a tab, a wide gap, or the `of` in `ace of spades`."""
    PLAYER = auto()
    ME = auto()
    BANKER = auto()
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
    COMMENT = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    """A word, a number, a sign, or a phrase such as a date or a bet."""

    kind: Kind
    raw: str
    """The text as it was written, with the space before it."""
    text: str
    """The text in lower case, without that space."""
    words: tuple[str, ...] = ()
    """The words of the cards that it may stand for."""
    size: int = 0
    """How many cards it plainly is. `at` and «так» could be cards, but are not plainly so."""

    @property
    def is_tight(self) -> bool:
        """Whether no space stands before the token."""
        return not self.raw[0].isspace()

    @property
    def is_number(self) -> bool:
        return self.text.isdecimal()


PLAYERS, BANKERS = (Kind.PLAYER, Kind.ME), (Kind.BANKER, Kind.BANK)
LABELS = (*PLAYERS, *BANKERS)
WORDS = (Kind.WORD, *LABELS)
"""The kinds that a sentence is made of."""
STAMPS = (Kind.INDEX, Kind.DATE, Kind.TIME)
WIDE_GAP = "  "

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

# At each place, the first of these that matches is taken.
_PATTERNS = {
    "COMMENT": [r"(?<![^\s,;])\#(?!n?\d).*"],
    "DATE": [
        r"\d{4}[-./]\d\d?[-./]\d\d?(?:t(?=\d)|(?!\d))",
        # 7-8-10 is three cards, so a year of two digits is 12 or later.
        r"\d\d?(?P<stop>[-./])\d\d?(?P=stop)(?:\d{4}|1[2-9]|[2-9]\d)(?!\d)",
        rf"\d\d?(?:st|nd|rd|th)?[ .-](?:{_MONTH})\b(?:[.,]{{0,2}}[ -]\d{{4}}|-\d\d)(?!\d)",
        rf"(?:{_MONTH})\.? \d\d?(?:st|nd|rd|th)?,? \d{{4}}(?!\d)",
        # Without a year, Jan and May are more likely names.
        rf"\d\d?(?:[.-]| (?=\w{{4}}|мая))(?:{_MONTH})\b|(?:{_MONTH})[.-]\d\d\b",
        rf"^(?!jan |mar |may |june? |april )(?=[a-z])(?:{_MONTH}) \d\d?\b",
    ],
    "TIME": [r"\d\d?:\d\d(?::\d\d(?:\.\d+)?(?:z|[+-]\d\d:\d\d)?)?(?: ?[ap]m)?" + _END],
    "INDEX": [
        rf"^(?:n|(?!{_CARD_NUMBER}\b))\d{{1,9}}[.:](?!\d)",
        r"^n?\d{1,9}(?: ?\)|[.:](?!\S))|\#n?\d{1,9}\b[.):]?",
        # In `hand 7 K 9` the seven is a card, and in `hand 7:` it is not.
        rf"(?:{v.HAND})(?:\.? ?\# ?|[.:]? ?(?!{_CARD_NUMBER}\b))\d+\b",
        rf"(?:{v.HAND})[.:]? ?\d+(?= ?[:)]|\.(?!\d)| - |$)",
    ],
    "BET": [
        rf"(?:{v.BET})(?: ?[=:-] ?| )?[$€₽£]?\d{{1,15}}(?: \d{{3}})*{_FRACTION}[kк]?{_UNIT}?{_END}",
        r"(?:bet|ставка) ?=[^\s,;|]*",
    ],
    "SEAT": [rf"(?:{v.SEAT})(?: ?[=:\#] ?| )?\d{{1,15}}(?:\.0)?{_END}|(?:{v.SEAT}) ?=[^\s,;|]*"],
    "TOTAL": [rf"(?:=>?|->|→|(?:{v.TOTAL}) ?[:=]?) ?(?=\d\d?\b){_FIGURE}{_END}"],
    "AMOUNT": [
        rf"(?:{v.MONEY}) ?[:=]? ?[+-]?[$€₽£]?{_FIGURE}{_FRACTION}{_UNIT}?{_END}",
        # `bank: 10` and `bank: 18 (10 8)` are the banker's cards.
        rf"(?:bank|банк) ?(?:= ?\d+|: ?(?!{_CARD_NUMBER}\b)\d+|{_FIGURE})"
        rf"{_FRACTION}{_UNIT}?{_END}(?!:| ?[(\[]\w)",
        rf"\d{{1,3}}\.\d[kк]{_END}|[+-]?[$€₽£] ?\d{{1,15}}{_FRACTION}",
        rf"[x×*]\d{{1,3}}{_END}(?! \S)",
        rf"(?:(?<![\w♠♥♦♣])[+-])?\d{{1,15}}{_FRACTION}{_UNIT}{_END}",
        rf"\d{{1,3}}(?:[ ,.']000)+{_END}|(?![6-9],|10,)\d{{1,3}},[05]0{_END}",
        rf"(?<![\w♠♥♦♣?)\]])[+-]\d{{1,15}}{_FRACTION}{_END}",
    ],
    "PLAYER": [r"[pи](?=:(?:\s|$)|(?<=^.):)"],
    "BANKER": [r"[bdб](?=:(?:\s|$)|(?<=^.):)"],
    "PAIR": [r"(?<![-./:+\w])\d{1,6}(?:[-/:]|\.(?!0\b))\d{1,3}(?![-./:+]?[\w♠♥♦♣])"],
    "WORD": [r"\d+\.0\b|(?:[^\W_]|[♠♥♦♣?])++(?:'[^\W\d_]{1,2}\b(?!'))?"],
    "SIGN": [r"//|\|\||-{2,}|\S"],
}
_TOKEN = re.compile(
    r"(?P<GAP>[ \t]{2,}|\t)| ?(?:"
    + "|".join(f"(?P<{name}>{'|'.join(forms)})" for name, forms in _PATTERNS.items())
    + ")",
    re.IGNORECASE,
)
_KEYWORDS = {
    Kind.PLAYER: v.PLAYER,
    Kind.BANKER: v.BANKER,
    Kind.ME: v.ME,
    Kind.BANK: v.BANK,
    Kind.WORD: v.AGAINST,
    Kind.RESULT: v.RESULT,
    Kind.FLAG: f"{v.DARK}|{v.MARKER}|{v.HIDDEN}",
}


def tokens_in(text: str) -> list[Token]:
    matches = _TOKEN.finditer(normalise(text).strip(" "))
    return [_token(match.lastgroup or "", match[0]) for match in matches]


def opened(pair: Token) -> tuple[Token, Token, Token]:
    """`9/10` as a nine, a slash and a ten."""
    first, between, second = re.split("([-./:])", pair.raw, maxsplit=1)
    return _token("WORD", first), _token("SIGN", between), _token("WORD", second)


@lru_cache(maxsize=2**15)
def _token(name: str, raw: str) -> Token:
    text = fold(raw.strip())
    if name == "GAP":
        return Token(Kind.SIGN, raw, "\t" if "\t" in raw else WIDE_GAP)
    if name == "SIGN" or text == "of":
        return Token(Kind.SIGN, raw, text)
    if name == "WORD":
        return _word(raw, text.removesuffix(".0"))
    numbers = re.fullmatch(rf"({_CARD_NUMBER})[-./]({_CARD_NUMBER})", text)
    if name == "PAIR" and numbers:
        return Token(Kind.PAIR, raw, text, numbers.groups(), 2)
    return Token(Kind[name], raw, text)


def _word(raw: str, text: str) -> Token:
    if text.isdecimal() and not re.fullmatch(f"0|{_CARD_NUMBER}", text):
        cards = re.findall("10|[6-9]", text) if re.fullmatch("(?:10|[6-9])+", text) else ()
        return Token(Kind.NUMBER, raw, text, (text,) if cards else (), len(cards))
    for kind, pattern in _KEYWORDS.items():
        if re.fullmatch(pattern, text):
            return Token(kind, raw, text)
    if not (w.readings(text) or w.suit_of(text)):
        return Token(Kind.WORD, raw, text)
    count = min(map(len, w.readings(text).values()), default=0)
    is_a_word = count > 1 and text.isalpha() and text[1:] == raw.strip()[1:]
    return Token(Kind.CARD, raw, text, (text,), 0 if is_a_word else count)

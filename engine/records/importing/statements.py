"""What a line or a remark says when it holds no hand: a mark, a name, a date, a header."""

import re
from decimal import Decimal
from difflib import get_close_matches
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from engine.records.importing import vocabulary as v
from engine.records.importing.bankers import banker_named
from engine.records.importing.notation.phrase import Phrase, phrase
from engine.records.importing.notation.tokens import Kind
from engine.records.log.grammar import read_line
from engine.records.record import Amount, Cut, Duel, Held, NewBanker, NewEvening, Players, Up
from engine.records.text import fold

_LONGEST = 200
_AMOUNT = re.compile(
    r"[$€₽£]? ?(?P<whole>[0-9]{1,3}(?:[ ,.'][0-9]{3}){1,4}|[0-9]{1,15})"
    r"(?:[.,](?P<cents>[0-9]{1,2})0*)?(?P<thousands> ?тыс\w*\.?|[kк])?"
    rf" ?(?:[$€₽£]|(?:{v.UNIT})\.?)?"
)
_WITH_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]{1,15})?e[+-]?[0-9]{1,2}")
_SHUFFLE = re.compile(rf"\b(?:{v.SHUFFLE})\b")
_NOT_DONE = re.compile(rf"\b(?:{v.NOT_DONE})\b|\?")
_BEFORE_THE_HAND = re.compile(r"\b(?:before (?:this|the hand)|перед (?:этим|этой|раздачей))\b")
_AFTER_THE_SHUFFLE = re.compile(r"\b(?:after(?! this)|после(?! эт)|new|fresh|нов\w+)\b")
_PRESENT_TENSE = re.compile(r"\b(?:\w*shuffl(?:es|ing)|тасу\w+|\w+[иы]вает)\b")
_ABOUT_THE_DECK = r"the|deck|cards|pack|again|now|is|колоду|карты|снова|опять"
_WITH_CARDS = {Cut: v.CUT, Up: v.UP, Held: v.HELD}
_POINTS = re.compile(r"\b(?:[jв] ?[=:-] ?2|[qд] ?[=:-] ?3|[kк] ?[=:-] ?4|[aт] ?[=:-] ?11)\b")
_SIDE_WORD = re.compile(rf"(?P<player>{v.PLAYER}|{v.ME})|(?P<banker>{v.BANKER}|{v.BANK})")
_LEFT, _RIGHT = r"first|left|сначала|перв\w+|слева", r"second|right|справа|втор\w+"
_IN_A_HEADER = re.compile(
    rf"{_LEFT}|{_RIGHT}|{v.AGAINST}|{v.BET}|v|x|s|n|no|on|the|is|are|then|comes?"
    r"|cards?|hands?|format|order|sides|written|result|total|time|date|note"
    r"|и|у|карт[аы]|рука|потом|затем|формат|порядок|пишу|итог|результат|время|дата"
)


class Says(Enum):
    NOTHING = auto()
    """A blank line."""
    COMMENT = auto()
    SHUFFLE = auto()
    ROUND = auto()
    CARDS = auto()
    """`cut`, `up` or `held`. The value is the kind of entry, and the words of its cards."""
    LOG_LINE = auto()
    """`evening`, `players` or `missed`, just as the log has them. The value is the Line."""
    DATE = auto()
    BANKER = auto()
    RULES = auto()
    ORDER = auto()
    """A header. The value is whether the banker's side stands first."""
    SUMMARY = auto()
    """A score, a total, or a list of the cards' points."""


class Statement(NamedTuple):
    says: Says
    value: Any = None


@lru_cache(maxsize=2**12)
def statement_in(line: str) -> Statement | None:
    """What a whole line plainly states. None for a hand, and for any other text."""
    tokens = phrase(line[: 2 * _LONGEST])
    if tokens.body.at(0).size and tokens.size > 2:
        return None
    body = tokens.body.text.lstrip("-:, ") if tokens.start else tokens.text
    strict = read_line(body) or read_line(body.strip('",; '))
    if strict and strict.rules:
        return Statement(Says.RULES, strict.rules)
    if strict and not strict.cards and strict.kind in (NewEvening, Players, Duel):
        return Statement(Says.LOG_LINE, strict)
    is_comment = re.match(r"#(?![nN]?\d)|// *[^\W\d]{3}", body) and phrase(body[2:]).size < 2
    text = phrase(body).without(Kind.COMMENT)
    if strict and strict.kind is NewBanker and ("=" in body or not _holds_a_hand(text)):
        return Statement(Says.BANKER, strict.fields["name"])
    if (order := _banker_stands_first(body if is_comment else text.text)) is not None:
        return Statement(Says.ORDER, order)
    if re.fullmatch(r"(?:[-=_*~] ?){3,}", text.text.strip(' ,;"')):
        return Statement(Says.SHUFFLE)
    if is_comment or not tokens.bare:
        return Statement(Says.COMMENT if line.strip(' \t,;"') else Says.NOTHING)
    return _statement(text) if text.bare and len(body) <= _LONGEST else None


def _statement(line: Phrase) -> Statement | None:
    text, days = fold(line.text), [token.text for token in line if token.kind is Kind.DATE]
    name = None if _holds_a_hand(line) or "|" in text else banker_named(line.text)
    if is_shuffle_mark(text):
        return Statement(Says.SHUFFLE)
    if re.fullmatch(rf"\W*(?:{v.ROUND})\W*\d*\W*", text):
        return Statement(Says.ROUND)
    if days and re.fullmatch(v.DATE, fold(line.bare.without(Kind.DATE, Kind.TIME).text)):
        return Statement(Says.DATE, days[0])
    if name and not (days or shuffle_told(text)):
        return Statement(Says.BANKER, name)
    is_summary = re.match(rf"\W*(?:{v.SUMMARY})\b", text) and line.size < 3
    if is_summary or len(_POINTS.findall(text)) > 2:
        return Statement(Says.SUMMARY)
    words = line.pick(place for place in range(len(line)) if place not in line.asides).bare
    # A short word is more likely a mistyped card than the rest of a sentence.
    if "|" not in text and all(word.words or len(word.text) < 3 for word in words[1:]):
        for kind, keyword in _WITH_CARDS.items():
            if re.fullmatch(keyword, words.first.text):
                return Statement(Says.CARDS, (kind, tuple(word.text for word in words[1:])))
    return None


def _holds_a_hand(line: Phrase) -> bool:
    """Whether what follows `banker` is his cards. Jack King, A. K. and `banker 7` may be men."""
    if re.search(r"\b[^\W\d]\. ?[^\W\d]\.$", line.text):
        return False
    cards = sum(
        t.size
        for t in line.pick(line.hand)
        if not (t.raw.istitle() and len(t.text) > 2 and t.text.isalpha())
    )
    return cards > 1 or (cards == 1 and line.at(line.hand[0] - 1).text == ":")


def read_amount(text: str) -> Amount | None:
    """The number in 50, 2.50, 1,000, `bet=50` or «ставка 100 руб». None if it has none."""
    text = re.sub(r"^[^\W\d]+ ?[=:#-]? ?", "", " ".join(fold(text).split()))
    if _WITH_EXPONENT.fullmatch(text):
        text = f"{Decimal(text.replace(',', '.')):.2f}"
    match = _AMOUNT.fullmatch(text)
    if not match:
        return None
    whole = re.sub(r"\D", "", match["whole"])
    amount = Decimal(f"{whole}.{match['cents'] or 0}")
    if match["thousands"] and len(whole) < 12:
        amount *= 1000
    return int(amount) if amount == int(amount) else amount.normalize()


@lru_cache(maxsize=2**10)
def is_shuffle_mark(text: str) -> bool:
    """Whether the text is the word alone, perhaps mistyped, numbered or between dashes."""
    match = re.fullmatch(r"[\W_]*([^\W\d_]{5,14}|new deck|новая колода)[\W_]*(?:\d+[\W_]*)?", text)
    if not match or "?" in text or match[1].startswith(("un", "не")):
        return False
    return bool(
        _SHUFFLE.fullmatch(match[1]) or get_close_matches(match[1], v.SHUFFLE_WORDS, 1, 0.85)
    )


def shuffle_told(text: str) -> bool:
    """Whether a remark tells of a shuffle, and does not just speak of shuffling."""
    if not _SHUFFLE.search(text) or _NOT_DONE.search(_BEFORE_THE_HAND.sub("", text)):
        return False
    # `Greg shuffles the deck` is an event, and `he shuffles badly` is a habit.
    verb = _PRESENT_TENSE.search(text)
    following = re.findall(r"[^\W\d_]+", text[verb.end() :]) if verb else []
    return all(re.fullmatch(_ABOUT_THE_DECK, word) for word in following)


def is_before_the_hand(text: str) -> bool:
    """Whether a remark after a hand puts its shuffle before that hand."""
    return bool(_BEFORE_THE_HAND.search(text) or _AFTER_THE_SHUFFLE.search(text))


def beside_the_shuffle(text: str) -> str:
    """What else a remark about a shuffle says, such as who made it."""
    known = rf"\b(?:{v.SHUFFLE}|{_ABOUT_THE_DECK}|{v.BANKER}|he|was|were|here|он|тут|здесь)\b"
    return re.sub(known, " ", text.replace("ё", "е"), flags=re.IGNORECASE)


def _banker_stands_first(text: str) -> bool | None:
    """Whether a header such as «сначала банкир» puts the banker first. None for other text."""
    if len(text) > _LONGEST or re.search(r"\d", text):
        return None
    words = re.findall(r"[^\W\d_]+", fold(text))
    sides = [match.lastgroup for word in words if (match := _SIDE_WORD.fullmatch(word))]
    others = [word for word in words if not _SIDE_WORD.fullmatch(word)]
    places = [word for word in others if re.fullmatch(f"{_LEFT}|{_RIGHT}", word)]
    has_both = len(set(sides)) > 1
    # With a capital, «Первый» is a name.
    is_a_header = has_both or (sides and places and places[0] in text[:1].lower() + text[1:])
    if not (is_a_header and all(map(_IN_A_HEADER.fullmatch, others))):
        return None
    # The first place is of the first side named: `banker on the right, player on the left`.
    is_placed = bool(places) and (len(places) > 1 or not has_both)
    is_on_the_right = is_placed and bool(re.fullmatch(_RIGHT, places[0]))
    return sides[0] == ("player" if is_on_the_right else "banker")

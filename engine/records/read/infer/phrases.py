"""What a few words beside the cards say: a bet, a shuffle, which side stands first."""

import re
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal

from engine.records.errors import Problem, RecordError
from engine.records.read import vocabulary as v
from engine.records.record import Amount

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
_ABOUT_THE_DECK = re.compile(r"the|deck|cards|pack|again|now|is|колоду|карты|снова|опять")

_SIDE_WORD = re.compile(rf"(?P<player>{v.PLAYER}|{v.ME})|(?P<banker>{v.BANKER}|{v.BANK})")
_LEFT = re.compile(r"first|left|сначала|перв\w+|слева")
_RIGHT = re.compile(r"second|right|справа|втор\w+")
_IN_A_HEADER = re.compile(
    rf"{_LEFT.pattern}|{_RIGHT.pattern}|{v.AGAINST}|{v.BET}|v|x|s|n|no|on|the|is|are|then|comes?"
    r"|cards?|hands?|format|order|sides|written|result|total|time|date|note"
    r"|и|у|карт[аы]|рука|потом|затем|формат|порядок|пишу|итог|результат|время|дата"
)
_THE_WRITER_BANKS = re.compile(rf"(?:{v.BANKER}) (?:me|я)")


def read_amount(text: str) -> Amount | None:
    """A bet such as 50, 2.50, 1,000 or «100 руб». None if it is no number."""
    if _WITH_EXPONENT.fullmatch(text):
        text = f"{Decimal(text.replace(',', '.')):.2f}"
    match = _AMOUNT.fullmatch(text.strip())
    if not match:
        return None
    whole = re.sub(r"\D", "", match["whole"])
    amount = Decimal(f"{whole}.{match['cents'] or 0}")
    if match["thousands"] and len(whole) < 12:
        amount *= 1000
    return int(amount) if amount == int(amount) else amount.normalize()


@lru_cache(maxsize=4096)
def read_mark(text: str) -> Amount:
    """The number in `bet=50`, `ставка 100 руб` or `seat 3`."""
    amount = read_amount(re.sub(r"^[^\W\d]+ ?[=:#-]? ?", "", text))
    if amount is None:
        raise RecordError(Problem.BAD_MARK, text=text)
    return amount


def is_shuffle_mark(text: str) -> bool:
    """Whether the text is the word alone, perhaps mistyped, numbered or between dashes."""
    word = re.fullmatch(r"[\W_]*([^\W\d_]{5,14}|new deck|новая колода)[\W_]*(?:\d+[\W_]*)?", text)
    if not word or "?" in text:
        return False
    return " " in word[1] or _is_shuffle_word(word[1])


@lru_cache(maxsize=1024)
def _is_shuffle_word(word: str) -> bool:
    if word.startswith(("un", "не")):
        return False
    return bool(_SHUFFLE.fullmatch(word) or get_close_matches(word, v.SHUFFLE_WORDS, 1, 0.85))


def shuffle_told(text: str) -> Literal["before", "beside"] | None:
    """Whether a remark tells of a shuffle, and whether it puts that before its hand."""
    if not _SHUFFLE.search(text) or _NOT_DONE.search(_BEFORE_THE_HAND.sub("", text)):
        return None
    if verb := _PRESENT_TENSE.search(text):
        # `Greg shuffles the deck` is an event, and `he shuffles badly` is a habit.
        following = re.findall(r"[^\W\d_]+", text[verb.end() :])
        if not all(map(_ABOUT_THE_DECK.fullmatch, following)):
            return None
    is_before = _BEFORE_THE_HAND.search(text) or _AFTER_THE_SHUFFLE.search(text)
    return "before" if is_before else "beside"


def banker_stands_first(text: str) -> bool | None:
    """Whether a header such as «сначала банкир» puts the banker first. None for other text."""
    if len(text) > 200 or re.search(r"\d", text) or _THE_WRITER_BANKS.fullmatch(text.strip()):
        return None
    words = re.findall(r"[^\W\d_]+", text)
    sides = [match.lastgroup for word in words if (match := _SIDE_WORD.fullmatch(word))]
    others = [word for word in words if not _SIDE_WORD.fullmatch(word)]
    places = [word for word in others if _LEFT.fullmatch(word) or _RIGHT.fullmatch(word)]
    has_both = len(set(sides)) > 1
    if not sides or not (has_both or places) or not all(map(_IN_A_HEADER.fullmatch, others)):
        return None
    # The first place is of the first side named: `banker on the right, player on the left`.
    is_placed = bool(places) and (len(places) > 1 or not has_both)
    is_on_the_right = is_placed and bool(_RIGHT.fullmatch(places[0]))
    return sides[0] == ("player" if is_on_the_right else "banker")

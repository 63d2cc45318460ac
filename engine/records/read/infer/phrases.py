"""What a few words beside the cards say: a bet, a shuffle, who banks, which side stands first."""

import re
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal

from engine.records.errors import Problem, RecordError
from engine.records.read import vocabulary as v
from engine.records.read.infer.spans import lowered
from engine.records.record import Amount

MAX_NAME = 60

_AMOUNT = re.compile(
    r"[$€₽£]? ?(?P<whole>[0-9]{1,3}(?:[ ,.'][0-9]{3}){1,4}|[0-9]{1,15})(?:[.,](?P<cents>[0-9]{1,2})0*)?"
    rf" ?(?:[$€₽£]|(?:{v.UNIT})\.?)?"
)
_SHUFFLE = re.compile(rf"\b(?:{v.SHUFFLE})\b")
_NOT_DONE = re.compile(rf"\b(?:{v.NOT_DONE})\b|\?")
_AFTER_A_SHUFFLE = re.compile(r"\b(?:after|после|new|fresh|нов\w+)\b")

_NAME = r"(?P<name>[^\W_][^|;:()\[\]]*?)"
_TITLE = rf"(?:(?:new|the|now|новый|теперь|сейчас) )?(?:{v.BANKER})"
_BANKER_LINES = [
    re.compile(rf"\W*(?:{form})[ .!*=\])-]*", re.IGNORECASE)
    for form in (
        rf"(?P<title>{_TITLE})(?: is(?: now)?| теперь)?(?: ?[:=] ?| - | ){_NAME}",
        rf"(?:(?:now|теперь|сейчас) )?(?:{v.BANKS}|банк (?:держит|взяла?|у)|держит банк|на банке):? {_NAME}",
        rf"(?:bank|банк) ?[:=-] ?(?=[^\W\d]){_NAME}",
        rf"(?:(?:now|теперь|сейчас) )?{_NAME} (?:{v.BANKS}|is (?:now )?(?:the )?(?:{v.BANKER}|{v.BANKS})"
        rf"|(?:takes|has|holds) the bank|на банке|держит банк|- (?:{v.BANKER}))(?: now)?",
    )
]
_NO_NAME = re.compile(
    rf"\b(?:{v.RESULT}|{v.SHUFFLE}|{v.PLAYER}|{v.BANKER}|{v.DRAWS.removeprefix('of|and|')}"
    r"|is|was|has|had|did|does|not|again|chang\w+|cards?|hands?|first|left|from|none"
    r"|не|нет|опять|снова|смени\w+|карт\w*|слева|перв\w+|снизу|сверху)\b"
)
_SIDE_WORD = re.compile(rf"(?P<player>{v.PLAYER}|{v.ME})|(?P<banker>{v.BANKER}|{v.BANK})")
_HEADER_FILLER = re.compile(
    rf"cards?|hands?|first|then|second|left|right|on|the|is|are|format|order|sides|s|v|{v.AGAINST}"
    rf"|карт[аы]|рука|сначала|потом|затем|перв\w+|втор\w+|слева|справа|формат|порядок|и|у|{v.BET}"
    r"|result|total|time|date|no|n|note|итог|результат|время|дата|comes?|written|пишу"
)
_LEFT, _RIGHT = (
    re.compile(r"first|left|сначала|перв\w+|слева"),
    re.compile(r"second|right|справа|втор\w+"),
)


def read_amount(text: str) -> Amount | None:
    """A bet such as 50, 2.50, 1,000 or «100 руб». None if it is no number."""
    match = _AMOUNT.fullmatch(text.strip())
    if not match:
        return None
    whole, cents = re.sub(r"\D", "", match["whole"]), (match["cents"] or "").rstrip("0")
    return Decimal(f"{whole}.{cents}") if cents else int(whole)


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


def shuffle_told(text: str) -> Literal["before", "after"] | None:
    """Whether a remark tells of a shuffle, and on which side of the hand that it follows."""
    if not _SHUFFLE.search(text) or _NOT_DONE.search(text):
        return None
    return "before" if _AFTER_A_SHUFFLE.search(text) else "after"


def is_name(text: str) -> bool:
    """Whether it can be a name, and not the rest of a sentence such as `banker wins`."""
    return len(text) <= MAX_NAME and not _NO_NAME.search(lowered(text))


def tidy_name(text: str) -> str:
    """A name that can stand on a `banker` line, where a bar or a comment would cut it short."""
    return re.sub(r"# |//|\|", " ", " ".join(text.split()) + " ")[:MAX_NAME].strip()


def banker_named(text: str) -> str | None:
    """The name in `banker North`, «Банкует Гриша» or `Anna deals`."""
    if len(text) > 2 * MAX_NAME:
        return None
    for form in _BANKER_LINES:
        match = form.fullmatch(text.replace("ё", "е"))
        if not match:
            continue
        name = text[match.start("name") : match.end("name")].strip(" ,")
        # `Banker looks tired` and `he deals fast` are sentences.
        is_sentence = name[0].islower() and (
            not text.islower() or not match.groupdict().get("title")
        )
        if is_sentence and text.islower() and " " not in name and text.startswith("банкует"):
            is_sentence = False
        if ":" in text or "=" in text:
            is_sentence = False
        if is_name(name) and not is_sentence and not re.fullmatch(v.BANK, lowered(name)):
            return tidy_name(name)
    return None


def banker_stands_first(text: str) -> bool | None:
    """What a header such as `Banker | Player` or «сначала банкир» says. None if it is none."""
    words = re.findall(r"[^\W\d_]+", text[:200])
    sides = [match.lastgroup for word in words if (match := _SIDE_WORD.fullmatch(word))]
    others = [word for word in words if not _SIDE_WORD.fullmatch(word)]
    if not sides or not all(map(_HEADER_FILLER.fullmatch, others)):
        return None
    if re.search(r"\d", text):
        return None
    places = [word for word in others if _LEFT.fullmatch(word) or _RIGHT.fullmatch(word)]
    if len(set(sides)) < 2 and not places:
        return None
    named_on_the_right = (
        bool(places) and bool(_RIGHT.fullmatch(places[0])) and (len(places) > 1 or len(sides) < 2)
    )
    return (sides[0] == "banker") != named_on_the_right

"""Lines and remarks that say who banks."""

import re

from engine.records.read import vocabulary as v
from engine.records.read.cards.words import is_one_card
from engine.records.read.folding import fold, normalise

MAX_NAME = 60

_NAME = r"(?P<name>[^\W_][^|;:()\[\]]*?)"
_NOW = r"(?:(?:now|new|the|новый|теперь|сейчас) )?"
_TAKES_THE_BANK = r"банк (?:держит|взяла?|у|перешел к)|держит банк|на банке|bank (?:goes|passes) to"
_KEYWORD = re.compile(r"(?:banker|банкомет|банкир|банкует) ", re.IGNORECASE)
_FORMS = [
    re.compile(rf"\W*{_NOW}(?:{form})[ .!*=\])-]*", re.IGNORECASE)
    for form in (
        rf"(?:{v.BANKER})(?: is(?: now)?| теперь)?(?: ?[:=] ?| - | ){_NAME}",
        rf"(?:{v.BANKS}|{_TAKES_THE_BANK}):? {_NAME}",
        rf"(?:bank|банк) ?[:=-] ?(?=[^\W\d]){_NAME}",
        rf"{_NAME} (?:{v.BANKS}|is (?:now )?(?:the )?(?:{v.BANKER}|{v.BANKS})|- (?:{v.BANKER})"
        r"|(?:takes|has|holds) the bank|на банке|держит банк|взяла? банк)(?: now)?",
        rf"{_NAME}['’]s (?:bank|deal)",
    )
]
_OF_A_SENTENCE = re.compile(
    rf"\b(?:{v.RESULT}|{v.SHUFFLE}|hits?|drew|draws|takes|took|взяла?|берет|добрала?"
    r"|is|was|has|had|did|does|got|not|again|chang\w+|cards?|hands?|first|left|from|none"
    r"|не|нет|опять|снова|смени\w+|карт\w*|слева|перв\w+|снизу|сверху)\b"
)
_AFTER_A_SIGN = re.compile(rf"(?:banker|банком[её]т)=([^|\s][^|\t]{{0,{MAX_NAME - 1}}})")
_INITIALS = re.compile(r"(?:[A-ZА-ЯЁ]\. ?){1,2}[A-ZА-ЯЁ]\.")
_LIKE_A_VERB = re.compile(r"(?:[a-z]{4,}(?:ed|ing)|[а-я]{3,}(?:ет|ит|ют|ся|ал|ял)|[a-z]+s(?= ))\b")


def is_name(text: str) -> bool:
    """Whether the text can be a name, and is not cards or the end of a sentence: `banker wins`."""
    if _INITIALS.fullmatch(text):
        return True
    words = re.findall(r"[\w♠♥♦♣?]+", fold(text))
    are_cards = len(words) > 1 and all(is_one_card(word) or word.isdecimal() for word in words)
    if len(text) > MAX_NAME or are_cards or _OF_A_SENTENCE.search(fold(text)):
        return False
    return not _LIKE_A_VERB.match(text) and not (text.islower() and len(words) > 3)


def tidy_name(text: str) -> str:
    """A name that can stand on a `banker` line, where a bar or a comment would cut it short."""
    return " ".join(re.sub(r"#(?=\s|$)|//|\|", " ", normalise(text)).split())[:MAX_NAME].strip()


def name_after_a_sign(line: str) -> str | None:
    """The name in `banker=Left`, the form in which any text can be one."""
    match = _AFTER_A_SIGN.fullmatch(line)
    return " ".join(match[1].split()) if match else None


def banker_named(text: str) -> str | None:
    """The name in `banker North`, «Банкует Гриша» or `Anna deals`."""
    if len(text) > 2 * MAX_NAME:
        return None
    has_colon = ":" in text or "=" in text
    for form in _FORMS:
        match = form.fullmatch(text.replace("ё", "е"))
        if not match:
            continue
        name = text[match.start("name") : match.end("name")].strip(" ,")
        if _INITIALS.fullmatch(name + ".") and text[match.end("name") :].startswith("."):
            name += "."
        # `Banker looks tired` and `he deals` are sentences, but some write all in lower case.
        is_typed_plainly = text.islower() and bool(_KEYWORD.match(fold(text)))
        is_sentence = name[0].islower() and not (has_colon or is_typed_plainly)
        is_a_card = has_colon and is_one_card(fold(name)) and len(name) < 4
        if is_name(name) and not (is_sentence or is_a_card or re.fullmatch(v.BANK, fold(name))):
            return tidy_name(name)
    return None


def banker_in_remark(text: str) -> str | None:
    """The name in any clause of a short remark, as in «Пятница, банкует Гриша»."""
    clauses = re.split(r"[,;()\[\]\t]|\. |  +|\d{4}\b", text) if len(text) <= 200 else []
    return next(filter(None, (banker_named(clause.strip(" :|-")) for clause in clauses)), None)

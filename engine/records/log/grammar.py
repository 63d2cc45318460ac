"""What each line of a log says, in the English spelling or the Russian one."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from engine.game.cards import Card, MaybeCard, Rank, Suit
from engine.game.rules import Variants
from engine.records.errors import MAX_HAND
from engine.records.log.rules_line import read_rules_line
from engine.records.record import (
    Cut,
    Duel,
    Entry,
    Held,
    LoggedDeck,
    NewBanker,
    NewDate,
    NewEvening,
    Players,
    Round,
    Shuffle,
    Up,
)
from engine.records.text import normalise

Spelling = Mapping[str, str]
"""The words and rank letters that differ from the English ones."""

ENGLISH: Spelling = {}
RUSSIAN: Spelling = {
    "shuffle": "тасовка",
    "round": "круг",
    "cut": "подрезка",
    "up": "открыта",
    "held": "отложены",
    "evening": "вечер",
    "date": "дата",
    "players": "игроков",
    "missed": "пропуск",
    "banker": "банкомёт",
    "bet": "ставка",
    "seat": "место",
    "dark": "тёмная",
    "marker": "маркер",
    "hidden": "скрыт",
    "me": "я",
    "rules": "правила",
    "base": "обычные",
    "ace=one-or-eleven": "туз=1/11",
    "five-cards": "пять-карт",
    "open-card": "открытая-карта",
    "J": "В",
    "Q": "Д",
    "K": "К",
    "A": "Т",
}
MAX_NAME = 60
UNKNOWN = "?"
"""Stands for a card that was not seen, and for a banker or a count that is not known."""

_IN_ENGLISH = {word: word for word in RUSSIAN} | {
    spelt: word
    for word, russian in RUSSIAN.items()
    for spelt in (russian, russian.replace("ё", "е"))
}
_CARDS: dict[str, MaybeCard] = {UNKNOWN: None} | {
    sign + (suit or ""): Card(rank, suit)
    for rank in Rank
    for sign in (rank.label, RUSSIAN.get(rank.label, rank.label))
    for suit in (None, *Suit)
}
# In a hand, 2, 3 and 4 may be ranks or the points of pictures, so the log has none.
_CARD = r"(?:(?:10|[5-9JQKAВДКТ])[♠♥♦♣]?|\?)"
_SOME_CARDS = rf"{_CARD}(?: {_CARD}){{0,{MAX_HAND - 1}}}"
_SIDE = rf"{_SOME_CARDS}|\{{{_SOME_CARDS}\}}"
_HAND = re.compile(rf"({_SIDE})? *\| *({_SIDE})?((?: +\S+)*)")
_NUMBERS = {"bet": re.compile(r"[0-9]{1,15}(\.[0-9]{1,2})?"), "seat": re.compile("[0-9]{1,15}")}
_FLAGS = {"dark": "dark", "marker": "marker", "hidden": "hidden_bust", "me": "mine"}
_BANKER = re.compile(r"(?:banker|банком[её]т)([ =])([^|\t]+)")
_EVENING = re.compile(r"([0-9a-fA-F]{8,64}) +([0-9]{1,18})")
_COMMENT = re.compile(r"(?:^|\s)#(?![nN]?\d).*")
_COMMENT_AFTER_A_NAME = re.compile(r"\s#(?:\s.*|$)")
_OF_A_SENTENCE = re.compile(
    r"\b(?:wins?|won|loses?|lost|bust(?:s|ed)?|stands?|stood|hits?|drew|draws|takes|took|got"
    r"|is|was|has|had|did|does|not|now|again|looks|chang(?:e[ds]?|ing)|(?:re)?shuffl\w+"
    r"|cards?|hands?|first|left|right|перебор|перебрала?|выигр\w+|проигр\w+|взяла?|берет|берёт"
    r"|не|теперь|опять|снова|смени\w+|\w*тас(?:ует|овала?)|карт[аыу]|слева|справа|снизу|сверху)\b"
)


class Line(NamedTuple):
    """A line of a log: a kind of entry with its fields, or the rules, or nothing but a comment."""

    kind: type[Entry] | None = None
    fields: Mapping[str, Any] = {}
    cards: int = 0
    rules: Variants | None = None


@lru_cache(maxsize=2**15)
def read_line(text: str) -> Line | None:
    """None if the line does not keep to the grammar."""
    text = text.strip()
    if banker := _BANKER.fullmatch(_COMMENT_AFTER_A_NAME.sub("", text)):
        return _banker(banker[1], " ".join(banker[2].split()))
    if "#" in text:
        text = _COMMENT.sub("", text).rstrip()
    if not text:
        return Line()
    if hand := _HAND.fullmatch(text):
        return _duel(hand[1] or "", hand[2] or "", hand[3])
    word, _space, rest = text.partition(" ")
    if word in _CARDS and (cards := _cards(text)):
        return Line(LoggedDeck, {"cards": cards}, len(cards))
    if rules := read_rules_line(text):
        return Line(rules=rules)
    return _mark(_IN_ENGLISH.get(word), rest)


def tidy_name(text: str) -> str:
    """A name that can stand on a `banker` line, where a bar or a comment would cut it short."""
    words = re.sub(r"#(?=\s|$)|//|[|\x00-\x1f\x7f]", " ", normalise(text)).split()
    return " ".join(words)[:MAX_NAME].rstrip("# ")


def is_plain_name(name: str) -> bool:
    """Whether it is a name after `banker` and a space, unlike `10 8` and `wins`. Any is after =."""
    are_cards = " " in name and bool(_cards(name))
    is_a_sentence = _OF_A_SENTENCE.search(name.partition("(")[0])
    return not (are_cards or is_a_sentence or name == UNKNOWN or name[:1] in "-–—:")


def _banker(sign: str, name: str) -> Line | None:
    if (sign, name) == (" ", UNKNOWN):
        return Line(NewBanker, {"name": None})
    is_name = 0 < len(name) <= MAX_NAME and (sign == "=" or is_plain_name(name))
    return Line(NewBanker, {"name": name}) if is_name else None


def _cards(text: str) -> tuple[MaybeCard, ...]:
    """Empty unless the text is all cards."""
    try:
        return tuple([_CARDS[word] for word in text.split(" ")])
    except KeyError:
        return ()


def _duel(player: str, banker: str, marks: str) -> Line | None:
    sides = _cards(player.strip("{}")), _cards(banker.strip("{}"))
    fields: dict[str, Any] = {"player": sides[0], "banker": sides[1]}
    if "{" in player + banker:
        fields |= {"player_unordered": "{" in player, "banker_unordered": "{" in banker}
    for mark in marks.split():
        word, sign, number = mark.partition("=")
        word = _IN_ENGLISH.get(word, "")
        if word in _FLAGS and not sign:
            fields[_FLAGS[word]] = True
        elif word in _NUMBERS and _NUMBERS[word].fullmatch(number):
            fields[word] = Decimal(number) if "." in number else int(number)
        else:
            return None
    return Line(Duel, fields, len(sides[0]) + len(sides[1])) if player or banker else None


def _mark(word: str | None, rest: str) -> Line | None:
    cards = _cards(rest) if re.fullmatch(_SOME_CARDS, rest) else ()
    if word in ("shuffle", "round") and not rest:
        return Line(Shuffle if word == "shuffle" else Round)
    if word in ("cut", "up") and len(cards) == 1 and cards[0]:
        return Line(Cut, {"card": cards[0]}, 1) if word == "cut" else Line(Up, {"card": cards[0]})
    if word == "held" and cards:
        return Line(Held, {"cards": cards})
    if word == "missed" and not rest:
        return Line(Duel, {"player": ()})
    if word == "players" and re.fullmatch(r"[1-9][0-9]?|\?", rest):
        return Line(Players, {"count": None if rest == UNKNOWN else int(rest)})
    if word == "evening" and (evening := _EVENING.fullmatch(rest)):
        return Line(NewEvening, {"id": evening[1].lower(), "revision": int(evening[2])})
    if word == "date" and re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", rest):
        try:
            return Line(NewDate, {"day": date.fromisoformat(rest)})
        except ValueError:
            return None
    return None

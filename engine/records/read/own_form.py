"""The strict grammar of a hand log, in English or Russian: all that the product writes."""

import re
import sys
from collections.abc import Iterable
from functools import lru_cache

from engine.records.read.draft import (
    BLANK,
    ROUND,
    SHUFFLE,
    Draft,
    DraftItem,
    ItemKind,
    Marks,
    Words,
)
from engine.records.read.formats.source import Source
from engine.records.read.infer.banker_names import is_name, name_after_a_sign
from engine.records.read.infer.phrases import banker_stands_first, read_mark
from engine.records.rules_line import read_rules_line

_SEEN = "(?:10|[2-9JQKAВДКТ])[♠♥♦♣]?"
_CARDS = rf"(?:{_SEEN}|\?)(?: (?:{_SEEN}|\?))*"
_SIDE = rf"{_CARDS}|\{{{_CARDS}\}}"
_MARK = (
    r"(?P<bet>(?:bet|ставка)=[0-9]{1,15}(?:\.[0-9]{1,2})?)|(?P<seat>(?:seat|место)=[0-9]{1,15})"
    r"|(?P<dark>dark|т[её]мная)|(?P<marker>marker|маркер)|(?P<hidden>hidden|скрыт)|(?P<me>me|я)"
)
_MARK_NAMES = ("bet", "seat", "dark", "marker", "hidden", "me")
_HAND = re.compile(rf"(?:(?P<player>{_SIDE}) )?\|(?: (?P<banker>{_SIDE}))?(?: +(?:{_MARK}))*")
_WORDS = {"shuffle": SHUFFLE, "тасовка": SHUFFLE, "round": ROUND, "круг": ROUND, "": BLANK}
_WITH_CARDS = {
    ItemKind.CUT: re.compile(rf"(?:cut|подрезка) ({_SEEN})"),
    ItemKind.UP: re.compile(rf"(?:up|открыта) ({_SEEN})"),
    ItemKind.HELD: re.compile(rf"(?:held|отложены) ({_CARDS})"),
}
_DATE = re.compile(r"(?:date|дата) ([0-9]{4}-[0-9]{2}-[0-9]{2})")
_BANKER = re.compile(r"(?:banker|банком[её]т|банкир) ([^|\t]+)")
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*|$)")
_QUICK_LINES = 50_000


def read_own_form(source: Source) -> Draft | None:
    """None unless every line keeps to the grammar, and at least one is a hand."""
    draft = Draft(source.text_of)
    for number, line in zip(source.numbers, source.lines, strict=True):
        items = _read_line(line)
        if items is None:
            return None
        for item in items:
            draft.add(number, item)
    return draft if any(item.kind is ItemKind.HAND for item in draft.items) else None


def is_quick_to_read(source: Source) -> bool:
    """Whether the source keeps to the grammar, and is too short to gain from a trial reading."""
    if source.whole or len(source.lines) > _QUICK_LINES:
        return False
    return keeps_to_own_form(source.lines)


def keeps_to_own_form(lines: Iterable[str]) -> bool:
    return None not in map(_read_line, lines)


def opens_as_written(draft: Draft) -> bool:
    """Whether the draft begins with a shuffle, a date or a banker, as the product's logs do."""
    return draft.items[0].kind in (ItemKind.SHUFFLE, ItemKind.DATE, ItemKind.BANKER)


@lru_cache(maxsize=2**15)
def _read_line(line: str) -> tuple[DraftItem, ...] | None:
    text = _COMMENT.sub("", line).strip() if "#" in line else line.strip()
    if hand := _HAND.fullmatch(text):
        return (_hand(hand),) if hand["player"] or hand["banker"] else None
    if name := name_after_a_sign(text):
        return (DraftItem(ItemKind.BANKER, text=name),)
    if read_rules_line(text):
        return ()
    # A header that puts the banker first changes what the bar means.
    if banker_stands_first(line.lower()):
        return None
    if text in _WORDS:
        is_only_a_comment = not text and "#" in line
        return () if is_only_a_comment else (_WORDS[text],)
    for kind, form in _WITH_CARDS.items():
        if match := form.fullmatch(text):
            return (DraftItem(kind, (_words(match[1]),)),)
    if day := _DATE.fullmatch(text):
        return (DraftItem(ItemKind.DATE, text=day[1]),)
    if (banker := _BANKER.fullmatch(text)) and is_name(banker[1]):
        return (DraftItem(ItemKind.BANKER, text=" ".join(banker[1].split())),)
    return None


def _hand(hand: re.Match[str]) -> DraftItem:
    player, banker = hand["player"] or "", hand["banker"] or ""
    marks = _marks(*hand.group(*_MARK_NAMES), player.startswith("{"), banker.startswith("{"))
    return DraftItem(ItemKind.HAND, (_words(player), _words(banker)), marks)


@lru_cache(maxsize=2**10)
def _marks(bet: str | None, seat: str | None, *flags: str | bool | None) -> Marks:
    """The flags come in the order of their fields."""
    amount = read_mark(bet) if bet else None
    seat_number = int(read_mark(seat)) if seat else None
    return Marks(amount, seat_number, *map(bool, flags))


@lru_cache(maxsize=2**15)
def _words(cards: str) -> Words:
    return tuple(map(sys.intern, cards.strip("{}").lower().split()))

"""Adds the lines of a deck log to a draft, without their labels, remarks and line numbers."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from engine.records.notes import Note, Remark
from engine.records.read.cards.words import is_one_card, readings, suggestion, suit_of
from engine.records.read.draft import HEADING, SHUFFLE, Draft, DraftItem, ItemKind, Words
from engine.records.read.infer import phrases
from engine.records.read.infer.other_lines import MarkedLine, ProseReader
from engine.records.read.infer.spans import (
    SpanKind,
    Spans,
    aside_places,
    card_words,
    joined,
    lowered,
    without_signs,
)

_BESIDE_CARDS = (
    SpanKind.RESULT,
    SpanKind.TOTAL,
    SpanKind.BET,
    SpanKind.SEAT,
    SpanKind.DATE,
    SpanKind.TIME,
    SpanKind.AMOUNT,
    SpanKind.INDEX,
)
_DECK_LABEL = re.compile(r"deck|колода")
_LONG_RUN = 9


class _WordClass:
    """What a word looks like, as one letter, so that a line's words can be matched as text."""

    SURE, CARD, MISTYPED, NUMBER, OTHER = "scmnw"


def add_deck_lines(draft: Draft, lines: Iterable[MarkedLine]) -> None:
    prose = ProseReader(draft)
    for line, mark in lines:
        if mark and mark.kind not in (ItemKind.BANKER, ItemKind.DATE) and mark is not HEADING:
            draft.add(line.number, mark)
            continue
        label, cards, rest = _parts(line.body)
        words = card_words(cards)
        # `Players: 6` is a remark.
        is_remark = bool(label) and len(words) < 3 and "".join(words).isdecimal()
        is_a_date = len(cards) == 1 and cards[0].kind is SpanKind.PAIR
        if mark or is_remark or is_a_date or not _are_cards(words):
            prose.add(line.number, line.prefix + line.body)
            continue
        prose.end()
        if label and not re.match(r"(?:card|карта)\b", label):
            draft.add(line.number, SHUFFLE if phrases.is_shuffle_mark(label) else HEADING)
        draft.add(line.number, DraftItem(ItemKind.CARDS, (words,)))
        if rest:
            draft.skip(line.number, joined(rest))
    _drop_line_numbers(draft)


@lru_cache(maxsize=4096)
def _parts(body: Spans) -> tuple[str, Spans, Spans]:
    """A line's label, what should be its cards, and what stands beside them."""
    start = _label_length(body)
    remark = next((place for place, span in enumerate(body) if span.text == "//"), len(body))
    beside = aside_places(body) | set(range(remark, len(body)))
    for place, span in enumerate(body[start:], start):
        around = [other.text for other in body[place - 1 : place + 2]]
        is_a_total = span.text.isdecimal() and around[::2] == ["(", ")"] and place > start + 1
        if span.kind in _BESIDE_CARDS or is_a_total:
            beside.add(place)
    cards = tuple(span for place, span in enumerate(body[start:], start) if place not in beside)
    rest = tuple(body[place] for place in sorted(beside))
    return lowered(joined(body[:start])), without_signs(cards), without_signs(rest)


def _label_length(body: Spans) -> int:
    """How many spans an opening label takes: `Monday:`, `Shuffle 2 (7 riffles):` or `deck 7`."""
    texts = [span.text for span in body[:20]]
    if ":" in texts and body[0].kind is not SpanKind.CARD and texts[0][0].isalpha():
        label = body[: texts.index(":") + 1]
        asides = aside_places(label)
        cards = sum(bool(span.words) for place, span in enumerate(label) if place not in asides)
        return len(label) if cards < 2 else 0
    is_numbered = len(texts) > 1 and texts[1].strip("#.):").isdecimal()
    return 2 if is_numbered and _DECK_LABEL.fullmatch(texts[0]) else 0


def _are_cards(words: Words) -> bool:
    """Whether these are cards, perhaps with a slip among them, and not a title."""
    classes = "".join(map(_word_class, words))
    if _WordClass.OTHER not in classes:
        return bool(classes.strip(_WordClass.NUMBER))
    longest = max(map(len, re.findall(f"[{_WordClass.SURE}{_WordClass.CARD}]*", classes)))
    cards = classes.count(_WordClass.CARD) + classes.count(_WordClass.SURE)
    return _WordClass.SURE in classes or longest >= 3 or cards > 2 * classes.count(_WordClass.OTHER)


@lru_cache(maxsize=4096)
def _word_class(word: str) -> str:
    if any(symbol in word for symbol in "♠♥♦♣") and len(word) > 1:
        return _WordClass.SURE
    if is_one_card(word) or suit_of(word):
        return _WordClass.SURE if word[0].isdecimal() and not word.isdecimal() else _WordClass.CARD
    is_plain = word.isalpha() or word.isdecimal()
    if found := readings(word):
        # `дата` and `2345` read as cards too.
        is_suited = any(signs[0].suit for signs in found.values())
        if is_suited or not is_plain or len(word) >= _LONG_RUN:
            return _WordClass.CARD
    if word.isdecimal():
        is_near = len(word) <= 2 or (len(word) == 3 and word.startswith("10"))
        return _WordClass.MISTYPED if is_near else _WordClass.NUMBER
    if not any(map(str.isalnum, word)):
        return _WordClass.NUMBER
    is_near = len(word) <= 2 or bool(suggestion(word)) or (len(word) == 3 and not is_plain)
    return _WordClass.MISTYPED if is_near else _WordClass.OTHER


def _counts_up(words: Sequence[str]) -> bool:
    """Whether the words count 1, 2, 3, perhaps beginning again, in a way that cards cannot."""
    if not words or not all(word.isdecimal() and len(word) < 9 for word in words):
        return False
    numbers = list(map(int, words))
    if not all(after in (before + 1, 1) for before, after in pairwise(numbers)):
        return False
    return 1 in numbers or max(numbers) > 11


def _drop_line_numbers(draft: Draft) -> None:
    """Take out line numbers that have no stop after them, and headings that are a bare number."""
    rows = {
        place: item.sides[0]
        for place, item in enumerate(draft.items)
        if item.kind is ItemKind.CARDS
    }
    alone = [place for place, words in rows.items() if len(words) == 1]
    if not alone and _counts_up([words[0] for words in rows.values()]):
        for place, words in rows.items():
            draft.items[place] = DraftItem(ItemKind.CARDS, (words[1:],))
        draft.notes.append(Note(Remark.NUMBERED))
    elif len(alone) < len(rows) and _counts_up([rows[place][0] for place in alone]):
        for place in alone:
            draft.items[place] = HEADING
            draft.skip(draft.lines[place], rows[place][0])

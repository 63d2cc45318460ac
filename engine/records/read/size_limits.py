"""Finds a text with too many cards in a fraction of the time that reading it would take.

It counts only what is plainly a card. Whatever it lets through is counted exactly when it is read.
"""

import re
from collections import Counter
from collections.abc import Iterator

from engine.records.errors import MAX_CARDS, Problem, RecordError
from engine.records.read.cards.words import readings
from engine.records.read.folding import fold

_CHUNK = 2**19
_COMMON = 200
"""Only this many of a chunk's commonest words are counted: the rest are numbers and names."""
_REMARK = re.compile(r"#(?![nN]?\d).*")
_BREAKS = ',;|/"[]{}'
_RUN_TOGETHER = re.compile(r"(?:10|[2-9TJQKA])[shdc]")
_ALSO_SUITS = frozenset("dкт")


def refuse_too_many_cards(text: str) -> None:
    if len(text) <= MAX_CARDS:
        return
    # Each of the three ways counts a card at most once, so the largest is still no overestimate.
    by_word = by_symbol = by_letters = 0
    for chunk in _chunks(text):
        chunk = _REMARK.sub("", chunk)
        for mark in _BREAKS:
            chunk = chunk.replace(mark, " ")
        words = chunk.split()
        by_word += _cards_among(Counter(words))
        by_symbol += sum(map(chunk.count, "♠♥♦♣"))
        if chunk.count("h") + chunk.count("c") > len(words) / 2:
            by_letters += _RUN_TOGETHER.subn("", chunk)[1]
        if max(by_word, by_symbol, by_letters) > MAX_CARDS:
            raise RecordError(Problem.TOO_MANY_CARDS)


def _chunks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        near = start + _CHUNK
        ends = (text.find(mark, near, near + 1000) for mark in "\n, ")
        end = next((end for end in ends if end >= 0), near)
        yield text[start:end]
        start = end


def _cards_among(words: Counter[str]) -> int:
    common = Counter[str]()
    for word, count in words.most_common(_COMMON):
        common[fold(word)] += count
    has_spaced_suits = not common.keys().isdisjoint("shcпчб")
    cards = 0
    for word, count in common.items():
        is_number = word.isdecimal() and len(word) > 1 and word != "10"
        is_suit = has_spaced_suits and word in _ALSO_SUITS
        if word and not is_number and not is_suit:
            cards += count * min(map(len, readings(word).values()), default=0)
    return cards

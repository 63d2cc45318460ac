"""The lines of a deck log, and the check that they are not hands in a form that went unnoticed."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from engine.game.hand import TWENTY_ONE
from engine.records.errors import Problem, RecordError
from engine.records.fields import Field, Meaning
from engine.records.legality import Ranks, ends_the_turn, plain_total
from engine.records.notes import Note, Remark
from engine.records.read.cards.words import is_one_card, readings, suggestion, suit_of
from engine.records.read.draft import HEADING, SHUFFLE, Draft, Holds, Item, Words
from engine.records.read.infer import phrases
from engine.records.read.infer.conventions import Conventions
from engine.records.read.infer.other_lines import Event, Prose
from engine.records.read.infer.spans import (
    Kind,
    Spans,
    aside_places,
    card_words,
    joined,
    lowered,
    without_signs,
)
from engine.records.read.infer.text_lines import Line

_BESIDE_CARDS = (
    Kind.RESULT,
    Kind.TOTAL,
    Kind.BET,
    Kind.SEAT,
    Kind.DATE,
    Kind.TIME,
    Kind.AMOUNT,
    Kind.INDEX,
)
_DECK_LABEL = re.compile(r"deck|колода")
_LONG_RUN = 9
_LONGEST_DUEL = 14


class _Word:
    """What a word looks like, as one letter, so that a line's words can be matched as text."""

    SURE, CARD, MISTYPED, NUMBER, OTHER = "scmnw"


def add_deck_lines(draft: Draft, events: Iterable[Event]) -> None:
    prose = Prose(draft)
    for line, mark in events:
        if mark and mark.holds not in (Holds.BANKER, Holds.DATE) and mark is not HEADING:
            draft.add(line.number, mark)
            continue
        label, cards, rest = _parts(line.body)
        words = card_words(cards)
        # `Players: 6` is a remark.
        is_remark = bool(label) and len(words) < 3 and "".join(words).isdecimal()
        if (
            mark
            or is_remark
            or not _are_cards(words)
            or (len(cards) == 1 and cards[0].kind is Kind.PAIR)
        ):
            prose.add(line.number, line.prefix + line.body)
            continue
        prose.end()
        if label and not re.match(r"(?:card|карта)\b", label):
            draft.add(line.number, SHUFFLE if phrases.is_shuffle_mark(label) else HEADING)
        draft.add(line.number, Item(Holds.CARDS, (words,)))
        if rest:
            draft.skip(line.number, joined(rest))
    _drop_line_numbers(draft)


@lru_cache(maxsize=4096)
def _parts(body: Spans) -> tuple[str, Spans, Spans]:
    """A line's label, what should be its cards, and what stands beside them."""
    texts = [span.text for span in body[:20]]
    start = 0
    if ":" in texts and body[0].kind is not Kind.CARD and body[0].text[0].isalpha():
        start = texts.index(":") + 1
        start = (
            start
            if sum(
                bool(s.words)
                for p, s in enumerate(body[:start])
                if p not in aside_places(body[:start])
            )
            < 2
            else 0
        )
    elif len(texts) > 1 and _DECK_LABEL.fullmatch(texts[0]) and texts[1].strip("#.):").isdecimal():
        start = 2
    remark = next((place for place, span in enumerate(body) if span.text == "//"), len(body))
    beside = aside_places(body) | set(range(remark, len(body)))
    for place, span in enumerate(body[start:], start):
        is_total = (
            span.text.isdecimal()
            and 0 < place < len(body) - 1
            and body[place - 1].text + body[place + 1].text == "()"
        )
        if span.kind in _BESIDE_CARDS or (is_total and place > start + 1):
            beside.add(place)
    cards = tuple(span for place, span in enumerate(body[start:], start) if place not in beside)
    rest = without_signs(tuple(body[place] for place in sorted(beside)))
    return lowered(joined(body[:start])), without_signs(cards), rest


def _are_cards(words: Words) -> bool:
    """Whether these are cards, perhaps with a slip among them, and not a title."""
    looks = "".join(map(_look, words))
    if _Word.OTHER not in looks:
        return bool(looks.strip(_Word.NUMBER))
    longest = max(map(len, re.findall(f"[{_Word.SURE}{_Word.CARD}]*", looks)))
    cards = looks.count(_Word.CARD) + looks.count(_Word.SURE)
    return _Word.SURE in looks or longest >= 3 or cards > 2 * looks.count(_Word.OTHER)


@lru_cache(maxsize=4096)
def _look(word: str) -> str:
    if any(symbol in word for symbol in "♠♥♦♣") and len(word) > 1:
        return _Word.SURE
    if is_one_card(word) or suit_of(word):
        return _Word.SURE if word[0].isdecimal() and not word.isdecimal() else _Word.CARD
    is_plain = word.isalpha() or word.isdecimal()
    if found := readings(word):
        # `дата` and `2345` read as cards too.
        is_suited = any(signs[0].suit for signs in found.values())
        if is_suited or not is_plain or len(word) >= _LONG_RUN:
            return _Word.CARD
    if word.isdecimal():
        return (
            _Word.MISTYPED
            if len(word) <= 2 or (word[:2] == "10" and len(word) == 3)
            else _Word.NUMBER
        )
    if not any(map(str.isalnum, word)):
        return _Word.NUMBER
    is_near = len(word) <= 2 or suggestion(word) or (len(word) == 3 and not is_plain)
    return _Word.MISTYPED if is_near else _Word.OTHER


def _counts_up(words: Sequence[str]) -> bool:
    """Whether these number something: 1, 2, 3, perhaps beginning again. No cards run so."""
    if not words or not all(word.isdecimal() and len(word) < 9 for word in words):
        return False
    numbers = list(map(int, words))
    if not all(after in (before + 1, 1) for before, after in pairwise(numbers)):
        return False
    return 1 in numbers or max(numbers) > 11


def _drop_line_numbers(draft: Draft) -> None:
    """Take out line numbers that have no stop after them, and headings that are a bare number."""
    rows = {
        place: item.sides[0] for place, item in enumerate(draft.items) if item.holds is Holds.CARDS
    }
    alone = [place for place, words in rows.items() if len(words) == 1]
    if not alone and _counts_up([words[0] for words in rows.values()]):
        for place, words in rows.items():
            draft.items[place] = Item(Holds.CARDS, (words[1:],))
        draft.notes.append(Note(Remark.NUMBERED))
    elif len(alone) < len(rows) and _counts_up([rows[place][0] for place in alone]):
        for place in alone:
            draft.items[place] = HEADING
            draft.skip(draft.lines[place], rows[place][0])


def refuse_hands_as_decks(draft: Draft, conventions: Conventions) -> None:
    """Lines that stop where hands stop are hands. Judged as decks, they would look biased."""
    rows, marks = [], 0
    for line, item in zip(draft.lines, draft.items[:400], strict=False):
        marks += item.holds is Holds.SHUFFLE
        if item.holds is Holds.CARDS:
            rows.append((line, item.sides[0], conventions.ranks(item.sides[0])))
    lengths = Counter(len(ranks) for _, _, ranks in rows)
    # A few short decks, each after its shuffle, can look like hands by chance.
    if (
        len(rows) < (10 if marks >= len(rows) else 3)
        or len(lengths) < 2
        or max(lengths) > _LONGEST_DUEL
    ):
        return
    line, words, _ = rows[0]
    field = Field("", " ".join(words).upper(), Meaning.BANKER)
    if sum(_is_a_hand(ranks) for _, _, ranks in rows) >= 0.85 * len(rows):
        raise RecordError(Problem.ONE_SIDE_A_LINE, line or None, fields=(field,))
    if sum(_is_a_duel(ranks) for _, _, ranks in rows) >= 0.8 * len(rows):
        raise RecordError(
            Problem.NO_BAR, line or None, fields=(field._replace(meaning=Meaning.CARDS),)
        )


def _is_a_hand(ranks: Ranks) -> bool:
    return None in ranks or (plain_total(ranks) >= 14 and plain_total(ranks[:-1]) < TWENTY_ONE - 1)


def _is_a_duel(ranks: Ranks) -> bool:
    if _is_a_hand(ranks) and ends_the_turn(ranks):
        return True
    return any(
        _is_a_hand(ranks[:cut]) and _is_a_hand(ranks[cut:]) for cut in range(2, len(ranks) - 1)
    )


def refuse_totals(lines: Sequence[Line]) -> None:
    """A file such as `17 | 20` or `me 19, dealer 24` holds totals, and no cards."""
    rows = totals = 0
    for line in lines:
        numbers = [
            int(n)
            for s in line.body[:40]
            if s.kind in (Kind.NUMBER, Kind.CARD, Kind.PAIR, Kind.TOTAL, Kind.TIME)
            for n in re.findall(r"\d+", s.text[:9])
        ]
        has_letters = any(
            s.words and not s.text[0].isdecimal() and s.text not in ("v", "a", "в", "к")
            for s in line.body[:40]
        )
        is_cards = has_letters or sum(s.kind is Kind.CARD for s in line.body[:40]) > 2
        high = sum(12 <= number <= 31 for number in numbers)
        is_numeric = sum(s.kind is Kind.WORD for s in line.body[:40]) <= 3
        rows += is_cards or (bool(numbers) and is_numeric)
        totals += not is_cards and is_numeric and (high > 1 or (high == 1 and len(numbers) < 3))
    if totals > 0.6 * rows:
        raise RecordError(Problem.TOTALS_ONLY)

"""Cuts off the numbers and letters that stand beside the cards of every line, as fields."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from engine.records.fields import SIDES, Meaning
from engine.records.importing import vocabulary as v
from engine.records.importing.notation.notation import THOUSANDS
from engine.records.importing.notation.phrase import OPENING, Phrase, phrase
from engine.records.importing.notation.sides import ROUND_SUMS, is_total
from engine.records.importing.notation.tokens import Kind, Token, opened
from engine.records.importing.sources.grid import FieldGrid, Row
from engine.records.text import fold

BEFORE, BETWEEN, AFTER = range(3)
"""Where a figure stands: before the first side, after it, or after the second."""
_UNLIKELY = math.log(1 / 50)
_COUNTS_ON, _IS_NO_CARD = math.log(9), math.log(3)
"""The log odds gained by a number that is one more than the last, and by one that is no card."""


def likely_figures(sample: FieldGrid) -> list[tuple[int, float]]:
    """The place and the log prior of each figure that there is some reason to take for no card."""
    found = []
    for place in (BEFORE, AFTER, AFTER) if sample.sides else ():
        cut, texts = _with_one_cut(sample, place)
        if not texts or not all(texts):
            continue
        words = [re.findall(r"\w+", fold(text))[-1 if place == BEFORE else 0] for text in texts]
        others = sum(
            not phrase(w).size or t[0] in OPENING for w, t in zip(words, texts, strict=True)
        )
        steps = counting_steps(words) if place == BEFORE else 0
        are_letters = set(words) <= v.RESULT_LETTERS
        is_even = are_letters or len(set(words)) == 1 or set(words) <= set(ROUND_SUMS)
        is_regular = is_even or steps >= 0.8 * (len(words) - 1) or THOUSANDS.fullmatch(words[0])
        is_one_kind = are_letters or v.RESULT_LETTERS.isdisjoint(words)
        if is_one_kind and (others or (is_regular and len(words) > 2)):
            log_prior = _IS_NO_CARD * others if others else _UNLIKELY
            found.append((place, log_prior + _COUNTS_ON * steps))
            sample = cut
    return found


def counting_steps(words: Sequence[str]) -> int:
    """How many of the words are a number that is one more than the last, or begins again at 1."""
    numbers = [int(word[:9]) if word.isdecimal() else -2 for word in words]
    return sum(after in (before + 1, 1) for before, after in pairwise(numbers))


def told_figures(sample: FieldGrid, told: Sequence[Meaning]) -> list[int]:
    """Those that the user's words call for, beyond the fields that the lines have already."""
    places = [place for place, meaning in enumerate(told) if meaning in SIDES]
    if sample.sides is None or len(told) <= sample.width:
        return []
    first, second = sample.sides
    between = sum(meaning not in SIDES for meaning in told[places[0] : places[-1]])
    after = len(told) - places[-1] - (sample.width - second)
    is_in_every_line = all(_with_one_cut(sample, AFTER)[1])
    figures = [BEFORE] * (places[0] - first) + [BETWEEN] * between
    return figures + [AFTER] * after if is_in_every_line else figures


def with_figures_cut(grid: FieldGrid, figures: Sequence[int]) -> FieldGrid:
    for place in figures:
        grid = _with_one_cut(grid, place)[0]
    return grid


def _with_one_cut(grid: FieldGrid, figure: int) -> tuple[FieldGrid, list[str]]:
    """The grid with one more field, and what that holds in each duel."""
    first, second = grid.sides or (0, 1)
    new = (first, first + 1, second + 1)[figure]

    def cut(row: Row) -> Row:
        fields = list(row.fields)
        side = second if figure == AFTER and not row.is_undivided else first
        if figure == BEFORE:
            text, fields[side] = _cut_start(phrase(fields[side]))
        else:
            fields[side], text = _cut_end(phrase(fields[side]))
        return row._replace(fields=(*fields[:new], text, *fields[new:]))

    rows = [cut(row) if row.fields else row for row in grid.rows]
    titles = [*grid.titles[:new], "", *grid.titles[new:]] if grid.titles else []
    sides = first + (figure == BEFORE), second + (figure != AFTER)
    texts = [row.field(new) for row in rows if row.fields]
    return replace(grid, rows=rows, titles=titles, sides=sides), texts


def _is_a_figure(token: Token) -> bool:
    return (
        token.is_number or token.text in v.RESULT_LETTERS or bool(THOUSANDS.fullmatch(token.text))
    )


def _cut_start(side: Phrase) -> tuple[str, str]:
    """The text up to its first number, and the rest."""
    if side.at(0).kind is Kind.PAIR and side[0].words and "." in side[0].text:
        side = Phrase((*opened(side[0]), *side[1:]))
    place = side.start + bool(re.fullmatch(v.HAND, side.at(side.start).text))
    place += side.at(place).kind is Kind.SIGN and side.at(place).text != "{"
    number, rest = side.at(place), side.part(place + 1)
    if not number.is_number or (is_total(number, rest.ranks) and rest.at(0).text in (":", "(")):
        return "", side.text
    return side.part(0, place + 1).text, rest.text.lstrip(".")


def _cut_end(side: Phrase) -> tuple[str, str]:
    """The cards, and the text from the last number or letter that touches them."""
    colon = next((place for place, token in enumerate(side) if token.text == ":"), 0)
    start = side.hand[0] if side.size > 1 else colon
    runs = side.runs(lambda token: token.words or _is_a_figure(token))
    run = next((run for run in runs if run[-1] >= start), [len(side)])
    # A remark may open with a word that is a card too.
    if side.at(run[-1]).raw.islower() and side.at(run[-1] + 1).kind is Kind.WORD:
        run = run[:-1] or run
    place, token, cards = run[-1], side.at(run[-1]), side.part(0, run[-1])
    has_suits = any(re.fullmatch(r"\d+[пчбк]", card.text) for card in cards)
    is_a_card = side.at(place + 1).kind is Kind.TOTAL or (has_suits and not token.is_number)
    is_its_total = token.kind is Kind.NUMBER and is_total(token, cards.ranks)
    if not _is_a_figure(token) or is_its_total or (is_a_card and token.size):
        return side.text, ""
    place -= side.at(place - 1).text in OPENING
    return side.part(0, place).text, side.part(place).text

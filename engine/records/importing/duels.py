"""Reads the duel in a row under one mapping."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.fields import SIDES, Field, Meaning
from engine.records.importing import vocabulary as v
from engine.records.importing.columns import Mapping, is_empty, is_error
from engine.records.importing.notation.notation import Notation, not_a_card
from engine.records.importing.notation.phrase import Phrase, phrase
from engine.records.importing.notation.sides import TOTALS, Side, SideReader, looks_mistyped
from engine.records.importing.notation.tokens import WORDS, Kind
from engine.records.importing.notation.words import UNSEEN
from engine.records.importing.sources.grid import FieldGrid, Row
from engine.records.importing.sources.labels import name_before
from engine.records.importing.sources.titles import Topic, topic_of
from engine.records.importing.statements import read_amount, statement_in
from engine.records.legality import ends_the_turn
from engine.records.options import Options
from engine.records.record import Duel
from engine.records.text import fold

_FLAGS = {"dark": v.DARK, "marker": v.MARKER, "hidden_bust": v.HIDDEN}
_MAY_HOLD_REMARKS = (Topic.NOTE, Topic.UNTITLED, Topic.MY_HAND)


class Reading(NamedTuple):
    duel: Duel
    sides: tuple[Side, Side]
    lead: list[Phrase]
    tail: list[Phrase]
    """What else the row has: up to the first side's cards, and from there on."""
    name: str
    """The name before the banker's cards. One that opens the line alone may be anyone's."""


class DuelReader:
    """Learns from a sample how a grid is written, and then reads any of its rows.

    A word of the mapping beyond the grid's fields stands for any word that is in doubt.
    """

    def __init__(self, sample: FieldGrid, mapping: Mapping, options: Options) -> None:
        self._sample, self._mapping, self._is_told = sample, mapping, options.fields is not None
        self._width = width = sample.width
        player, banker = ([p for p in range(width) if mapping[p] is side] for side in SIDES)
        self._banker_first = bool(player) and banker[0] < player[0]
        self._places = (banker, player) if self._banker_first else (player, banker)
        titles = [*sample.titles, *[""] * width]
        self._is_mine = any(topic_of(titles[place]) is Topic.MY_HAND for place in player)
        self.remarks = {
            place: titles[place]
            for place in range(width)
            if mapping[place] in (Meaning.SKIP, Meaning.DATE)
            and topic_of(titles[place]) in _MAY_HOLD_REMARKS
        }
        """The fields that may hold marks and remarks, with their titles."""
        self.rows = [row for row in sample.rows if self.holds_a_duel(row)]
        first, second = ([self._text(row, places) for row in self.rows] for places in self._places)
        self.notation = notation = Notation(map(phrase, first + second), options, of_hands=True)
        is_text, drops = not sample.has_cells, len(mapping) > width
        self._first = SideReader(notation, first, ends_the_line=False, drops_doubts=drops)
        self._second = SideReader(notation, second, ends_the_line=is_text, drops_doubts=drops)

    def holds_a_duel(self, row: Row) -> bool:
        """Whether a side holds cards, or something so short that it must be meant for cards."""
        if not (row.fields and self._sample.has_cells):
            return bool(row.fields)
        for side in (phrase(self._text(row, places)) for places in self._places):
            words = sum(token.kind in WORDS and not looks_mistyped(token) for token in side)
            if side.size > min(2, words + 1) or (
                not words and (side.size or side.has(Kind.NUMBER))
            ):
                filled = [field for field in row.fields if field.strip()]
                return (len(filled) > 2 and side.size > 1) or not statement_in(filled[0])
        return False

    def read(self, row: Row, *, asks: bool = True) -> Reading:
        """Raises RecordError, with no line. Unless it `asks`, a word in doubt is a card."""
        texts = [self._text(row, places) for places in self._places]
        if self._sample.has_cells:
            self._check_cells(row)
        one = (self._second if row.is_undivided else self._first).read(texts[0])
        other = self._second.read(texts[1])
        if asks and not self._is_told and (word := one.doubt or other.doubt):
            fields = (Field("", word, Meaning.SKIP),)
            raise RecordError(Problem.AMBIGUOUS_WORD, text=word, fields=fields)
        banker_first = self._banker_first and not row.is_undivided
        player, banker = (other, one) if banker_first else (one, other)
        lead, tail = self._remarks_in(row)
        lead.append(one.before if one.cards else one.after)
        tail += [one.after if one.cards else Phrase(), other.before, other.after]
        duel = Duel(
            player.cards,
            banker.cards,
            player_unordered="{" in player.before.text,
            banker_unordered="{" in banker.before.text,
            line=row.line,
            **dict(self._marks(row, lead + tail, other.after.first.text)),
        )
        _check(duel, player, banker, is_undivided=row.is_undivided)
        names = [name_before(phrase(text)) for text in texts]
        name = (names[0] if names[1] or row.mine else "") if banker_first else names[1]
        # With no cards after it and no colon, a word is more likely a remark or a result.
        name = name if banker.cards or f"{name}:" in banker.after.text else ""
        return Reading(duel, (player, banker), lead, tail, name)

    def _text(self, row: Row, places: Sequence[int]) -> str:
        cells = [row.field(place) for place in places]
        # Where each cell holds one card, an error stands for a card that was dealt.
        cells = [UNSEEN if len(cells) > 1 and is_error(cell) else cell for cell in cells]
        return " ".join([cell for cell in cells if not is_empty(cell)])

    def _check_cells(self, row: Row) -> None:
        for places in self._places:
            cells = [row.field(place) for place in places if not is_empty(row.field(place))]
            for cell in cells:
                hands = (phrase(part).size > 1 for part in re.split(r"[|/;\]]", cell))
                if sum(hands) > 1 or re.search(r"\[\s*\[", cell):
                    raise RecordError(Problem.HANDS_IN_ONE_CELL, text=cell)
                if not phrase(cell).without(Kind.DATE, Kind.TIME):
                    raise RecordError(Problem.HAND_TURNED_DATE, text=cell)
                if cell != cells[-1] and not phrase(cell).hand:
                    raise not_a_card(fold(cell))
        # A comma too many puts cards in a cell that has no title.
        for odd in map(phrase, row.fields[len(self._sample.titles) or self._width :]):
            if odd.size and all(token.size for token in odd.bare) and not odd.text.isdecimal():
                raise RecordError(Problem.HAND_OUT_OF_PLACE, text=odd.text)

    def _remarks_in(self, row: Row) -> tuple[list[Phrase], list[Phrase]]:
        """Those in other fields: before the sides, and after them."""
        lead, tail = list[Phrase](), [phrase(row.rest)]
        for place, title in self.remarks.items():
            # Under the title `dark`, a yes is the mark.
            text = title if title and fold(row.field(place)) in v.YES else row.field(place)
            if fold(text) not in v.NO:
                (lead if place < self._places[1][0] and not title else tail).append(phrase(text))
        return lead, tail

    def _marks(self, row: Row, beside: list[Phrase], spare: str) -> Iterator[tuple[str, Any]]:
        yield "mine", row.mine or self._is_mine
        for remark in beside:
            for place, token in enumerate(remark):
                if token.kind in (Kind.BET, Kind.SEAT):
                    if (number := read_amount(token.text)) is None:
                        raise RecordError(Problem.BAD_MARK, text=token.text)
                    yield ("bet", number) if token.kind is Kind.BET else ("seat", int(number))
                elif is_flag(remark, place):
                    names = (
                        name for name, word in _FLAGS.items() if re.fullmatch(word, token.text)
                    )
                    yield next(names, "mine"), True
        for place, meaning in enumerate(self._mapping):
            if meaning in (Meaning.BET, Meaning.SEAT):
                text = row.field(place) if place < self._width else spare
                number = read_amount(text) or read_amount(phrase(text).first.text)
                if number is not None:
                    yield meaning, number if meaning is Meaning.BET else int(number)


def is_flag(remark: Phrase, place: int) -> bool:
    """Whether `dark` or `me` stands there as a mark, and not as a word of a sentence."""
    token, neighbours = remark[place], (remark.at(place - 1), remark.at(place + 1))
    words = {other.text for other in neighbours if other.kind is Kind.WORD and other.raw.islower()}
    if token.kind is Kind.FLAG:
        return words <= {"six"}
    is_subject = token.text == "i" or (token.text == "я" and neighbours[1].kind is Kind.RESULT)
    return token.kind is Kind.ME and not words and not is_subject


def _check(duel: Duel, player: Side, banker: Side, *, is_undivided: bool) -> None:
    is_over = None not in duel.player and ends_the_turn(player.ranks)
    # `7 K 9 | 18` has a total in place of cards that must have been played.
    for side in () if is_over or duel.marker or None in duel.player else (player, banker):
        if not side.cards and side.after.first.text in map(str, TOTALS):
            raise RecordError(Problem.TOTAL_FOR_CARDS, text=side.after.first.text)
    if is_undivided and duel.dealt and (not is_over or ends_the_turn(player.ranks[:-1])):
        raise RecordError(Problem.NO_BAR)

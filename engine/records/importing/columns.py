"""Proposes what each field of a grid is, going by its title and by what it holds."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.fields import Field, Meaning
from engine.records.importing import vocabulary as v
from engine.records.importing.notation.notation import THOUSANDS
from engine.records.importing.notation.phrase import LONGEST_HAND, phrase
from engine.records.importing.notation.sides import TOTALS
from engine.records.importing.notation.tokens import Kind
from engine.records.importing.sources import titles
from engine.records.importing.sources.grid import FieldGrid, Row
from engine.records.importing.sources.titles import BANKER_TOPICS, PLAYER_TOPICS, Topic
from engine.records.importing.statements import statement_in
from engine.records.text import fold

Mapping = tuple[Meaning, ...]

UNUSUAL = math.log(1e-3)
"""The log prior of a mapping that the file does not announce, such as the banker first."""
_USUAL_DIVIDERS = ("|", "vs", "/", "//", "-", "v")
_MEANINGS = {
    Topic.BET: Meaning.BET,
    Topic.SEAT: Meaning.SEAT,
    Topic.BANKER_NAME: Meaning.NAME,
    Topic.DATE: Meaning.DATE,
    Topic.SHUFFLE: Meaning.SHUFFLE,
}


class Proposal(NamedTuple):
    mapping: Mapping
    log_prior: float = 0
    is_stated: bool = True
    """Titles, labels or a usual divider vouch for it. Otherwise its hands must make sense."""
    is_titled: bool = False


@lru_cache(maxsize=2**13)
def is_empty(cell: str) -> bool:
    """A spreadsheet's error is empty too, and so is a filler such as `-` or `n/a`."""
    return fold(cell[:20]) in v.NOTHING or is_error(cell)


def is_error(cell: str) -> bool:
    return len(cell) < 12 and bool(re.fullmatch(v.ERROR_CELL, fold(cell)))


class Column:
    """One field of a sample's rows."""

    def __init__(self, place: int, title: str, rows: Sequence[Row]) -> None:
        self.place, self.title, self.topic = place, title, titles.topic_of(title)
        self.cells = [row.field(place) for row in rows if not is_empty(row.field(place))]
        cells, half = list(map(phrase, self.cells)), len(self.cells) / 2
        sizes = [cell.size if cell.size > min(2, cell.has(Kind.WORD)) else 0 for cell in cells]
        hands = sum(size > 1 for size in sizes)
        self.longest = max(sizes, default=0)
        self.holds_cards = sum(map(bool, sizes)) > half or 2 * hands > half
        is_about_play = self.topic not in (Topic.NOTE, Topic.RESULT, *_MEANINGS)
        self.holds_hands = 3 * hands > len(cells) and is_about_play
        self.holds_words = sum(c.has(Kind.WORD) > 0 for c in cells) > half and not self.holds_cards
        self.holds_totals = sum(cell in map(str, TOTALS) for cell in self.cells) > half
        self.holds_dates = sum(cell.first.kind is Kind.DATE for cell in cells) > half
        self.has_letters = any(t.size and not t.is_number for cell in cells for t in cell)
        """It has a card that cannot be a number."""
        self.surely_holds_cards = self.holds_hands or (self.holds_cards and self.has_letters)
        self.follows_a_gap = any(row.field(place) and not row.field(place - 1) for row in rows)

    @property
    def meaning(self) -> Meaning:
        """What it is, if it is no side."""
        if self.topic in BANKER_TOPICS and self.holds_words:
            return Meaning.NAME
        if self.holds_dates and self.topic in (Topic.UNTITLED, Topic.UNKNOWN):
            return Meaning.DATE
        if not self.title and self.cells and all(map(THOUSANDS.match, map(fold, self.cells))):
            return Meaning.BET
        return _MEANINGS.get(self.topic, Meaning.SKIP)


class Columns:
    """The columns of a sample, and the mappings that they allow."""

    def __init__(self, sample: FieldGrid) -> None:
        self._sample = sample
        self._rows = [
            row
            for row in sample.rows
            if sum(map(bool, row.fields)) > 1 or phrase(row.text).size > 1
            if row.fields and (sample.sides or not statement_in(row.text))
        ]
        names = [*sample.titles, *[""] * sample.width]
        self._all = [Column(place, names[place], self._rows) for place in range(sample.width)]

    def fields(self, mapping: Sequence[Meaning]) -> tuple[Field, ...]:
        """With the same row as the example of each, as far as that row goes."""
        example = max(self._rows[:20], key=lambda r: sum(map(bool, r.fields)), default=Row(0, ()))
        return tuple(
            Field(c.title, example.field(c.place) or next(iter(c.cells), ""), meaning)
            for c, meaning in zip(self._all, mapping, strict=False)
        )

    def proposals(self) -> list[Proposal]:
        """Empty if no column holds cards. Raises RecordError for totals, or too many hands."""
        if sides := self._sample.sides:
            first, second = ([self._all[place]] for place in sides)
            ways = self._both_ways(first, second, self._sample.divider.strip() in _USUAL_DIVIDERS)
            order = self._sample.banker_first
            return ways if order is None else [Proposal(ways[order].mapping)]
        return self._of_hands() or self._of_decks()

    def _mapping(self, **columns: Sequence[Column]) -> Mapping:
        given = {column: Meaning(name) for name, some in columns.items() for column in some}
        return tuple(given.get(column, column.meaning) for column in self._all)

    def _both_ways(
        self, first: Sequence[Column], second: Sequence[Column], is_stated: bool = False
    ) -> list[Proposal]:
        # Titles that name neither side may be people's names, and these stand in any order.
        swap = -1 if first[0].title and second[0].title else UNUSUAL
        return [
            Proposal(self._mapping(player=first, banker=second), 0, is_stated),
            Proposal(self._mapping(player=second, banker=first), swap, is_stated),
        ]

    def _of_hands(self) -> list[Proposal]:
        players, bankers = self._titled(PLAYER_TOPICS), self._titled(BANKER_TOPICS)
        # «Банк» beside «Банкир» is the money.
        if any(column.topic is Topic.BANKER for column in bankers):
            bankers = [c for c in bankers if c.topic is not Topic.BANK or c.has_letters]
        titled = [*players, *bankers]
        has_totals = any(c.holds_totals for c in self._all if c in titled or c.topic is Topic.TOTAL)
        # Columns of one card each may hold only numbers.
        of_numbers = sum(column.holds_cards for column in titled) > 2
        if has_totals and not (of_numbers or any(c.surely_holds_cards for c in self._all)):
            raise RecordError(Problem.TOTALS_ONLY)
        others = [column for column in self._all if column.holds_hands and column not in titled]
        if not titled:
            return self._untitled(others)
        if players and bankers:
            others = [c for c in others if c.has_letters and not self._repeats(c, titled)]
        if len(others) > (0 if players and bankers else 1):
            raise self._many_hands([*titled, *others])
        if not bankers and not others:
            return []
        mapping = self._mapping(
            player=self._side(players or others), banker=self._side(bankers or others)
        )
        for column in self._all:
            is_filled = 2 * len(column.cells) > len(self._rows) and column.surely_holds_cards
            is_left_out = not column.title and mapping[column.place] is Meaning.SKIP
            if is_filled and is_left_out and not set(map(fold, column.cells)) <= v.RESULT_LETTERS:
                raise RecordError(Problem.AMBIGUOUS_LAYOUT, fields=self.fields(mapping))
        # The last of the cells under a merged title may be an amount.
        last = max(place for place, own in enumerate(mapping) if own in ("player", "banker"))
        column, short = self._all[last], (*mapping[:last], Meaning.SKIP, *mapping[last + 1 :])
        if not (column.title or column.has_letters) and len(column.cells) == len(self._rows) > 1:
            return [Proposal(mapping, is_titled=True), Proposal(short, UNUSUAL, is_titled=True)]
        return [Proposal(mapping)]

    def _titled(self, topics: Sequence[Topic]) -> list[Column]:
        """The columns titled for one side, including any that is empty."""
        titled = [
            c
            for c in self._all
            if (c.topic in topics and not c.holds_words and not v.is_yes_or_no(c.cells))
            or (c.topic is Topic.OF_A_SIDE and titles.side_of(c.title) in topics and c.holds_hands)
        ]
        with_cards = [column for column in titled if column.holds_cards or not column.cells]
        if not any(column.holds_hands for column in with_cards):
            return with_cards if any(column.cells for column in with_cards) else titled
        # Beside `player cards`, a plain `player` with a number in it is the player's seat.
        is_of_cards = re.compile(r"\d|card|карт", re.IGNORECASE).search
        return [c for c in with_cards if c.surely_holds_cards or is_of_cards(c.title)]

    def _side(self, titled: Sequence[Column]) -> list[Column]:
        """The columns that make up one side."""
        hands = [column for column in titled if column.holds_hands]
        stems = {re.sub(r"[\d\W_]+", "", fold(column.title)) for column in hands}
        # `player 1` and `player 2` are two people, unlike `first cards` and `draws`.
        if len(hands) > 1 and (len(stems) == 1 or len({column.topic for column in hands}) > 1):
            raise self._many_hands(hands)
        side = list(titled)
        if hands:
            whole = max(hands, key=lambda column: column.longest)
            return [whole] if all(self._repeats(column, [whole]) for column in titled) else side
        # A merged title stands over its first column alone, and the others seem untitled.
        for column in self._all[side[-1].place + 1 :] if side else ():
            is_a_figure = not column.has_letters and (column.holds_totals or column.follows_a_gap)
            if column.title or column.holds_words or column.holds_hands or is_a_figure:
                break
            side.append(column)
        return side

    def _untitled(self, hands: Sequence[Column]) -> list[Proposal]:
        cards = [column for column in self._all if column.holds_cards]
        if not hands and 3 < len(cards) <= 2 * LONGEST_HAND:
            # With a card a cell, the second hand begins at the first column that follows a gap.
            starts = [place for place, column in enumerate(cards) if place and column.follows_a_gap]
            end = starts[1] if len(starts) > 1 else None
            return self._both_ways(cards[: starts[0]], cards[starts[0] : end]) if starts else []
        if len(hands) < 2 or max(column.longest for column in hands) > LONGEST_HAND:
            return []
        # A deck written in groups has groups of one size, and hands differ in length.
        if len(hands) > 2 and any(len({len(c.split()) for c in h.cells}) > 1 for h in hands):
            raise self._many_hands(hands)
        return [] if len(hands) > 2 else self._both_ways(hands[:1], hands[1:])

    def _of_decks(self) -> list[Proposal]:
        card, series = titles.card_column(self._sample.titles), titles.series(self._sample.titles)
        cards = [column for column in self._all if column.topic is Topic.CARDS]
        if card is not None:
            cards = [self._all[card], *(c for c in self._all if c.topic is Topic.SUIT)][:2]
        elif series:
            cards = [self._all[place] for place in series]
        elif not cards:
            found = [column for column in self._all if column.holds_cards and column.has_letters]
            cards = found if len(found) == 1 and found[0].title else []
        return [Proposal(self._mapping(cards=cards))] if cards else []

    def _repeats(self, column: Column, others: Sequence[Column]) -> bool:
        """Whether it only repeats the cards of others, as `all cards` or `up card` does."""

        def cards(row: Row, columns: Sequence[Column]) -> set[str]:
            return {word for c in columns for t in phrase(row.field(c.place)) for word in t.words}

        repeated = sum(cards(row, [column]) <= cards(row, others) for row in self._rows)
        return repeated >= 0.95 * len(self._rows)

    def _many_hands(self, hands: Sequence[Column]) -> RecordError:
        """The error, with a guess at the fields: the first hand against the banker's."""
        titled = [c for c in self._all if c.topic in BANKER_TOPICS and c.holds_cards]
        banker = titled[-1] if titled else hands[1]
        player = next(column for column in hands if column is not banker)
        guess = self._mapping(player=[player], banker=[banker])
        return RecordError(Problem.MANY_HANDS, fields=self.fields(guess))

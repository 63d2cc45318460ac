"""The columns of a table: what their cells look like, and which of them can be the two sides."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.fields import Field, Meaning
from engine.records.options import Options
from engine.records.read import vocabulary as v
from engine.records.read.formats.source import Row
from engine.records.read.infer.conventions import Conventions
from engine.records.read.infer.dividers import Splitter
from engine.records.read.infer.headers import BANKERS, PLAYERS, Header, Topic, side_of, topic_of
from engine.records.read.infer.layout import UNUSUAL
from engine.records.read.infer.sides import TOTALS
from engine.records.read.infer.spans import Kind, Spans, cut, lowered, without_signs

_NOTHING = frozenset(("-", "--", "—", "–", "n/a", "na", "nan", "none", "null", "нет", "[]", "()"))
_ERROR = re.compile(v.ERROR_CELL)
_NOT_HANDS = (Topic.NOTE, Topic.DATE, Topic.TIME, Topic.BANKER_NAME, Topic.RESULT, Topic.BET)
_LONGEST_HAND = 12


def is_error(cell: str) -> bool:
    return len(cell) < 12 and bool(_ERROR.fullmatch(lowered(cell)))


@lru_cache(maxsize=2**14)
def cell_spans(cell: str) -> Spans:
    """Nothing for a cell that only says that it is empty."""
    return () if lowered(cell) in _NOTHING or is_error(cell) else cut(cell)


@dataclass(frozen=True, slots=True)
class Column:
    """The counts are of the filled cells of a sample."""

    place: int
    title: str
    topic: Topic
    cells: Sequence[str]
    with_cards: int
    with_hands: int
    """Cells with several cards."""
    with_letters: int
    """Cells with a card that cannot be a number."""
    with_totals: int
    with_dates: int
    longest: int

    @classmethod
    def of(cls, place: int, header: Header, rows: Sequence[Row], splitter: Splitter) -> "Column":
        title = header.titles[place].strip() if place < len(header.titles) else ""
        cells = [cell for row in rows if cell_spans(cell := row.cell(place)[:2000])]
        spans = [cell_spans(cell) for cell in cells]
        sizes = [
            splitter.size(cell) if splitter.is_mostly_cards(cell) or len(cell) == 1 else 0
            for cell in spans
        ]
        alone = [shown[0] for cell in spans if len(shown := without_signs(cell)) == 1]
        return cls(
            place,
            title,
            topic_of(title),
            cells,
            with_cards=sum(size > 0 for size in sizes),
            with_hands=sum(size > 1 for size in sizes),
            with_letters=sum(
                size > 0
                and any(s.words and s.kind is Kind.CARD and not s.text.isdecimal() for s in cell)
                for size, cell in zip(sizes, spans, strict=True)
            ),
            with_totals=sum(s.kind is Kind.NUMBER and int(s.text[:9]) in TOTALS for s in alone),
            with_dates=sum(any(s.kind is Kind.DATE for s in cell[:1]) for cell in spans),
            longest=max(sizes, default=0),
        )

    @property
    def holds_cards(self) -> bool:
        return 2 * self.with_cards > len(self.cells) or 4 * self.with_hands > len(self.cells)

    @property
    def holds_hands(self) -> bool:
        return 3 * self.with_hands > len(self.cells) and self.topic not in _NOT_HANDS

    @property
    def holds_words(self) -> bool:
        words = sum(any(s.kind is Kind.WORD for s in cell_spans(cell)) for cell in self.cells)
        return 2 * words > len(self.cells) and not self.holds_cards

    def field(self, meaning: Meaning) -> Field:
        return Field(self.title, next(iter(self.cells), ""), meaning)


class Sides(NamedTuple):
    """One way to take the two hands from the columns."""

    first: tuple[int, ...]
    second: tuple[int, ...]
    is_stated: bool
    """The titles say that `first` is the player's. Otherwise the play must show who is who."""
    log_prior: float = 0
    must_fit: bool = False
    """The titles do not vouch for these columns, so the hands must make sense."""


def ways_to_take_sides(columns: Sequence[Column], rows: Sequence[Row]) -> list[Sides]:
    """Empty if it is no table of hands. Raises RecordError if it is, and cannot be read."""
    players, bankers = _titled(columns, PLAYERS), _titled(columns, BANKERS)
    # «Банк» beside «Банкир» is the money.
    if any(column.topic is Topic.BANKER for column in bankers):
        bankers = [c for c in bankers if c.topic is not Topic.BANK or c.with_letters]
    others = [c for c in columns if c.holds_hands and c not in (*players, *bankers)]
    _refuse_totals(columns, players, bankers)
    if not players and not bankers:
        return _untitled_ways(columns, others, rows)
    if not players or not bankers:
        if len(others) > 1:
            raise RecordError(
                Problem.MANY_HANDS, fields=_as_fields(columns, [*players, *bankers, *others])
            )
        if not bankers and not others:
            return []
        players, bankers = players or others, bankers or others
    elif any(
        c.topic in (Topic.UNKNOWN, Topic.UNTITLED)
        and c.with_letters
        and c.longest <= _LONGEST_HAND
        and not _repeats(c, [*players, *bankers], rows)
        for c in others
    ):
        raise RecordError(
            Problem.MANY_HANDS, fields=_as_fields(columns, [*players, *bankers, *others])
        )
    ways = product(_ways_for(players, columns, rows), _ways_for(bankers, columns, rows))
    return [
        Sides(
            first,
            second,
            True,
            one + other,
            must_fit=any(columns[p].topic is Topic.UNTITLED for p in first + second),
        )
        for (first, one), (second, other) in ways
    ]


def _titled(columns: Sequence[Column], topics: Sequence[Topic]) -> list[Column]:
    """The columns of one side. One that is empty, or that the spreadsheet spoilt, is among them."""
    titled = [
        column
        for column in columns
        if (column.topic in topics and (column.holds_cards or not column.holds_words))
        or (
            column.topic is Topic.OF_A_SIDE
            and side_of(column.title) in topics
            and column.with_letters
            and column.holds_cards
        )
    ]
    with_cards = [c for c in titled if c.holds_cards or not c.cells]
    if any(column.holds_hands for column in with_cards):
        # Beside `player cards`, a plain `player` with a number in it is his seat.
        return [
            c
            for c in with_cards
            if c.with_letters or c.with_hands or re.search(r"\d|card|карт", lowered(c.title))
        ]
    return with_cards if any(c.cells for c in with_cards) else titled


def _refuse_totals(
    columns: Sequence[Column], players: Sequence[Column], bankers: Sequence[Column]
) -> None:
    if any((c.with_letters > 0 and c.holds_cards) or c.holds_hands for c in columns):
        return
    totals = [c for c in columns if c.cells and 2 * c.with_totals > len(c.cells)]
    if any(c.topic is Topic.TOTAL or c in (*players, *bankers) for c in totals):
        raise RecordError(Problem.TOTALS_ONLY)


def _repeats(column: Column, others: Sequence[Column], rows: Sequence[Row]) -> bool:
    """Whether it only gives again the cards of other columns, such as `all cards` or `up card`."""

    def cards(row: Row, places: Sequence[int]) -> list[str]:
        return [
            word for place in places for span in cell_spans(row.cell(place)) for word in span.words
        ]

    places = [other.place for other in others if other is not column]
    repeated = [set(cards(row, [column.place])) <= set(cards(row, places)) for row in rows]
    return sum(repeated) >= 0.95 * len(rows)


def _ways_for(
    titled: Sequence[Column], columns: Sequence[Column], rows: Sequence[Row]
) -> Iterator[tuple[tuple[int, ...], float]]:
    """The columns that may make up one side, each way with its log prior."""
    places = tuple(column.place for column in titled)
    hands = [column for column in titled if column.holds_hands]
    if len(hands) > 1 and _are_different_people(hands):
        raise RecordError(Problem.MANY_HANDS, fields=_as_fields(columns, hands))
    if hands and len(titled) > 1:
        whole = max(hands, key=lambda column: column.longest)
        is_whole = all(_repeats(column, [whole], rows) for column in titled if column is not whole)
        yield places, UNUSUAL if is_whole else 0
        yield (whole.place,), 0 if is_whole else 2 * UNUSUAL
        return
    if hands or not titled:
        yield places, 0
        return
    # A merged title stands over its first column alone.
    for column in columns[places[-1] + 1 :]:
        if (
            column.topic is not Topic.UNTITLED
            or (column.cells and not column.holds_cards)
            or column.holds_hands
        ):
            break
        if not column.with_letters and (column.with_totals or _follows_a_gap(column, rows)):
            break
        places = (*places, column.place)
    yield places, 0
    last = columns[places[-1]]
    if last.topic is Topic.UNTITLED and not last.with_letters and len(last.cells) == len(rows) > 1:
        yield places[:-1], UNUSUAL


def _are_different_people(hands: Sequence[Column]) -> bool:
    stems = {re.sub(r"[\d\W_]+", "", lowered(column.title)) for column in hands}
    return len(stems) == 1 or len({column.topic for column in hands}) > 1


def _follows_a_gap(column: Column, rows: Sequence[Row]) -> bool:
    return any(row.cell(column.place) and not row.cell(column.place - 1) for row in rows)


def _untitled_ways(
    columns: Sequence[Column], hands: Sequence[Column], rows: Sequence[Row]
) -> list[Sides]:
    if not hands:
        return list(_card_a_cell_ways(columns, rows))
    if max(column.longest for column in hands) > _LONGEST_HAND or not 1 < len(hands) < 7:
        return []
    if len(hands) > 2:
        is_uneven = any(len({len(cell.split()) for cell in column.cells}) > 1 for column in hands)
        if is_uneven:
            raise RecordError(Problem.MANY_HANDS, fields=_as_fields(columns, hands))
        return []
    if any(
        c.with_letters
        and c.holds_cards
        and c not in hands
        and not c.title
        and len(set(c.cells)) > 2
        for c in columns
    ):
        return []
    return [Sides((hands[0].place,), (hands[1].place,), is_stated=False, must_fit=True)]


def _card_a_cell_ways(columns: Sequence[Column], rows: Sequence[Row]) -> Iterator[Sides]:
    """With no titles, the second hand begins at the one column that often follows an empty cell."""
    cards = [column for column in columns if column.holds_cards and column.with_letters]
    if not 3 < len(cards) <= 2 * _LONGEST_HAND:
        return
    block = range(cards[0].place, len(columns))
    block_of = [p for p in block if columns[p].holds_cards or not columns[p].cells]
    starts = [
        p for p in block_of[1:] if _follows_a_gap(columns[p], rows) and columns[p].with_letters
    ]
    if len(starts) == 1:
        first = tuple(p for p in block_of if p < starts[0])
        second = tuple(
            p
            for p in block_of
            if p >= starts[0] and (p == starts[0] or not _follows_a_gap(columns[p], rows))
        )
        yield Sides(first, second, is_stated=False, must_fit=True)


def _as_fields(columns: Sequence[Column], hands: Sequence[Column]) -> tuple[Field, ...]:
    """A guess to start from: the first hand as the player's, and the banker's or the last as his."""
    titled = [column for column in columns if column.topic in BANKERS and column.holds_cards]
    banker = (titled or hands)[-1]
    player = next((column for column in hands if column is not banker), None)
    meanings = {banker.place: Meaning.BANKER} | ({player.place: Meaning.PLAYER} if player else {})
    return tuple(column.field(meanings.get(column.place, Meaning.SKIP)) for column in columns)


def conventions_of(rows: Sequence[Row], options: Options) -> Conventions:
    cells = [cell_spans(cell.strip()[:2000]) for row in rows for cell in row.cells[:60]]
    hands = [cell for cell in cells if len(cell) > 1]
    return Conventions(hands if 5 * len(hands) > len(rows) else cells, options)

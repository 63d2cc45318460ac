"""Which columns of a table can be the two sides of a duel."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.fields import Meaning
from engine.records.read.formats.source import TableRow
from engine.records.read.infer.columns import Column, cell_spans
from engine.records.read.infer.headers import BANKER_TOPICS, PLAYER_TOPICS, Topic, side_of
from engine.records.read.infer.layout import UNUSUAL
from engine.records.read.infer.spans import lowered

_LONGEST_HAND = 12
_MOST_PEOPLE = 6

Places = tuple[int, ...]


class SideColumns(NamedTuple):
    """One way to take the two hands from the columns."""

    first: Places
    second: Places
    is_stated: bool
    """The titles say that `first` is the player's. Otherwise the play must show who is who."""
    log_prior: float = 0
    must_fit: bool = False
    """The titles do not vouch for these columns, so the hands must make sense."""


def ways_to_take_sides(columns: Sequence[Column], rows: Sequence[TableRow]) -> list[SideColumns]:
    """The ways to take two hands from the columns, and none if it is not a table of hands.

    Raises RecordError for a table of totals, or of more than two hands in a row.
    """
    players, bankers = _titled(columns, PLAYER_TOPICS), _titled(columns, BANKER_TOPICS)
    # «Банк» beside «Банкир» is the money.
    if any(column.topic is Topic.BANKER for column in bankers):
        bankers = [c for c in bankers if c.topic is not Topic.BANK or c.with_letters]
    titled = [*players, *bankers]
    others = [column for column in columns if column.holds_hands and column not in titled]
    _refuse_totals(columns, titled)
    if not titled:
        return _untitled_ways(columns, others, rows)
    if players and bankers:
        has_too_many = any(_is_a_third_hand(column, titled, rows) for column in others)
    else:
        has_too_many = len(others) > 1
    if has_too_many:
        raise _too_many_hands(columns, [*titled, *others])
    if not bankers and not others:
        return []
    ways = []
    for (first, one), (second, other) in product(
        _ways_for(players or others, columns, rows), _ways_for(bankers or others, columns, rows)
    ):
        has_untitled = any(columns[place].topic is Topic.UNTITLED for place in first + second)
        ways.append(SideColumns(first, second, True, one + other, must_fit=has_untitled))
    return ways


def _titled(columns: Sequence[Column], topics: Sequence[Topic]) -> list[Column]:
    """The columns titled for one side, including any that is empty or has spreadsheet errors."""

    def is_of_the_side(column: Column) -> bool:
        if column.topic is Topic.OF_A_SIDE:
            return side_of(column.title) in topics and column.surely_holds_cards
        return column.topic in topics and not column.holds_words

    titled = list(filter(is_of_the_side, columns))
    with_cards = [column for column in titled if column.holds_cards or not column.cells]
    if not any(column.holds_hands for column in with_cards):
        return with_cards if any(column.cells for column in with_cards) else titled
    # Beside `player cards`, a plain `player` with a number in it is the player's seat.
    return [
        column
        for column in with_cards
        if column.surely_holds_cards or re.search(r"\d|card|карт", lowered(column.title))
    ]


def _refuse_totals(columns: Sequence[Column], titled: Sequence[Column]) -> None:
    if any(column.surely_holds_cards for column in columns):
        return
    # Columns of one card each may hold only numbers, and must not be taken for totals.
    is_cards = [column.holds_cards and not column.with_totals for column in titled]
    totals = [column for column in columns if 2 * column.with_totals > len(column.cells)]
    if any(c.topic is Topic.TOTAL or c in titled for c in totals) and sum(is_cards) < 3:
        raise RecordError(Problem.TOTALS_ONLY)


def _is_a_third_hand(column: Column, sides: Sequence[Column], rows: Sequence[TableRow]) -> bool:
    is_unexplained = column.topic in (Topic.UNKNOWN, Topic.UNTITLED)
    is_a_hand = column.with_letters > 0 and column.longest <= _LONGEST_HAND
    return is_unexplained and is_a_hand and not _repeats(column, sides, rows)


def _repeats(column: Column, others: Sequence[Column], rows: Sequence[TableRow]) -> bool:
    """Whether the column only repeats the cards of others, as `all cards` or `up card` does."""

    def cards(row: TableRow, columns: Sequence[Column]) -> set[str]:
        cells = (cell_spans(row.cell(column.place)) for column in columns)
        return {word for cell in cells for span in cell for word in span.words}

    return sum(cards(row, [column]) <= cards(row, others) for row in rows) >= 0.95 * len(rows)


def _ways_for(
    titled: Sequence[Column], columns: Sequence[Column], rows: Sequence[TableRow]
) -> Iterator[tuple[Places, float]]:
    """The columns that may make up one side, each way with its log prior."""
    places = tuple(column.place for column in titled)
    hands = [column for column in titled if column.holds_hands]
    if len(hands) > 1 and _are_different_people(hands):
        raise _too_many_hands(columns, hands)
    if hands and len(titled) > 1:
        whole = max(hands, key=lambda column: column.longest)
        is_whole = all(_repeats(column, [whole], rows) for column in titled)
        yield places, UNUSUAL if is_whole else 0
        yield (whole.place,), 0 if is_whole else 2 * UNUSUAL
    elif hands or not titled:
        yield places, 0
    else:
        places += _under_a_merged_title(columns[places[-1] + 1 :], rows)
        yield places, 0
        last = columns[places[-1]]
        is_always_a_number = not last.with_letters and len(last.cells) == len(rows) > 1
        if last.topic is Topic.UNTITLED and is_always_a_number:
            yield places[:-1], UNUSUAL


def _under_a_merged_title(following: Sequence[Column], rows: Sequence[TableRow]) -> Places:
    """A merged title stands over its first column alone, and the others seem untitled."""
    places: Places = ()
    for column in following:
        is_a_card_a_cell = (column.holds_cards or not column.cells) and not column.holds_hands
        is_a_figure = not column.with_letters and (
            column.with_totals or _follows_a_gap(column, rows)
        )
        if column.topic is not Topic.UNTITLED or not is_a_card_a_cell or is_a_figure:
            break
        places += (column.place,)
    return places


def _are_different_people(hands: Sequence[Column]) -> bool:
    """Whether the titles are like `player 1` and `player 2`, and not `first cards` and `draws`."""
    stems = {re.sub(r"[\d\W_]+", "", lowered(column.title)) for column in hands}
    return len(stems) == 1 or len({column.topic for column in hands}) > 1


def _follows_a_gap(column: Column, rows: Sequence[TableRow]) -> bool:
    return any(row.cell(column.place) and not row.cell(column.place - 1) for row in rows)


def _untitled_ways(
    columns: Sequence[Column], hands: Sequence[Column], rows: Sequence[TableRow]
) -> list[SideColumns]:
    if not hands:
        return _card_a_cell_ways(columns, rows)
    if max(column.longest for column in hands) > _LONGEST_HAND or len(hands) > _MOST_PEOPLE:
        return []
    # A deck written in groups has groups of one size, and hands differ in length.
    is_uneven = any(len({len(cell.split()) for cell in column.cells}) > 1 for column in hands)
    if len(hands) > 2 and is_uneven:
        raise _too_many_hands(columns, hands)
    untitled = [column for column in columns if column not in hands and not column.title]
    has_loose_cards = any(c.surely_holds_cards and len(set(c.cells)) > 2 for c in untitled)
    if len(hands) != 2 or has_loose_cards:
        return []
    return [SideColumns((hands[0].place,), (hands[1].place,), is_stated=False, must_fit=True)]


def _card_a_cell_ways(columns: Sequence[Column], rows: Sequence[TableRow]) -> list[SideColumns]:
    """With no titles, the second hand begins at the one column that follows an empty cell."""
    cards = [column for column in columns if column.surely_holds_cards]
    if not 3 < len(cards) <= 2 * _LONGEST_HAND:
        return []
    block = [c for c in columns[cards[0].place :] if c.holds_cards or not c.cells]
    after_gaps = [column for column in block[1:] if _follows_a_gap(column, rows)]
    starts = [column.place for column in after_gaps if column.with_letters]
    if len(starts) != 1:
        return []
    first = tuple(column.place for column in block if column.place < starts[0])
    later = tuple(c.place for c in block if c.place > starts[0] and c not in after_gaps)
    return [SideColumns(first, (starts[0], *later), is_stated=False, must_fit=True)]


def _too_many_hands(columns: Sequence[Column], hands: Sequence[Column]) -> RecordError:
    """The error, with a guess at the fields: the first hand against the banker's or the second."""
    titled = [column for column in columns if column.topic in BANKER_TOPICS and column.holds_cards]
    banker = titled[-1] if titled else hands[1]
    player = next(column for column in hands if column is not banker)
    meanings = {banker.place: Meaning.BANKER, player.place: Meaning.PLAYER}
    fields = tuple(column.field(meanings.get(column.place, Meaning.SKIP)) for column in columns)
    return RecordError(Problem.MANY_HANDS, fields=fields)

"""Cuts the lines of a text into fields, at the divider between the two sides."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from engine.game.hand import total_of
from engine.records.errors import Problem, RecordError
from engine.records.importing import vocabulary as v
from engine.records.importing.notation.phrase import Phrase, phrase
from engine.records.importing.notation.sides import TOTALS, looks_mistyped
from engine.records.importing.notation.tokens import BANKERS, PLAYERS, Kind
from engine.records.importing.sources import dividers
from engine.records.importing.sources.dividers import BAR, NO_SIGN, SURE, parts, two_hands
from engine.records.importing.sources.grid import FieldGrid, Row
from engine.records.importing.sources.labels import label_of, name_before
from engine.records.importing.sources.one_side import joined_halves
from engine.records.importing.statements import Says, statement_in
from engine.records.options import Options
from engine.records.text import fold


def as_duels(grid: FieldGrid, options: Options, column: int = 0) -> FieldGrid | None:
    """The grid with this column cut into the two sides and what stands beside them.

    None if no divider, label or name shows the two sides.
    """
    texts = ("".join(row.fields[column : column + 1]) for row in grid.sample().rows)
    lines = [phrase(text).body for text in texts if not statement_in(text)]
    key = dividers.choose_divider(lines)
    if not grid.titles and (joined := joined_halves(grid, key, options)):
        if joined.titles:
            return joined
        grid, key = joined, BAR if key is None else key
    if key is None or (grid.titles and key not in SURE):
        return None
    return _Cutter(grid, lines, key, column).grid()


class _Cutter:
    """Cuts every line at one divider, into as many fields as the sample's lines usually have.

    Where a label or a header puts the sides of some lines the other way round, they are turned.
    """

    def __init__(self, grid: FieldGrid, sample: Sequence[Phrase], key: str, column: int) -> None:
        self._grid, self._key, self._column = grid, key, column
        duels = [parts(duel, key) for line in sample for duel in dividers.several_duels(line, key)]
        duels = [duel for duel in duels if len(duel) > 1 and any(p.size > 1 for p in duel)]
        firsts = Counter(place for duel in duels if (place := two_hands(duel)) is not None)
        self._first = max(firsts, key=firsts.__getitem__, default=0)
        """How many fields stand before the first side."""
        widths = sorted(map(len, duels)) or [0]
        self._width = max(self._first + 2, widths[len(widths) // 10])
        self._banker_first: bool | None = None
        self._banker = ""
        openings = (phrase(row.field(column)).at(0) for row in grid.sample().rows)
        numbers = (token.text for token in openings if token.kind is Kind.INDEX)
        self._numbers_hands = any(re.match(v.HAND, number) for number in numbers)
        """Beside `hand 12 A 8`, the seven of `hand 7 A 8` is no card."""
        self._duels = lru_cache(maxsize=2**13)(self._duels_in)

    def grid(self) -> FieldGrid:
        grid, column, titles = self._grid, self._column, list(self._grid.titles)
        if titles:
            self._follow(titles[column])
            titles[column : column + 1] = [""] * self._width
        cuts = [cut for row in grid.rows for cut in self._rows(row)]
        orders = Counter(order for row, order in cuts if row.fields and not row.is_undivided)
        usual = None if 2 * orders[None] > orders.total() else orders[True] > orders[False]
        first, rows = column + self._first, []
        for row, order in cuts:
            if order is not None and order != bool(usual):
                fields = list(row.fields)
                fields[first], fields[first + 1] = fields[first + 1], fields[first]
                row = row._replace(fields=tuple(fields))
            rows.append(row)
        grid = replace(grid, rows=rows, titles=titles, has_cells=False)
        return replace(grid, divider=self._key, sides=(first, first + 1), banker_first=usual)

    def _follow(self, text: str) -> bool:
        """Take note of a header or a banker's name. Whether the text is a statement at all."""
        statement = statement_in(text)
        if statement and statement.says is Says.ORDER:
            self._banker_first = statement.value
        elif statement and statement.says is Says.BANKER:
            self._banker = fold(statement.value or "")
        return statement is not None

    def _rows(self, row: Row) -> Iterator[tuple[Row, bool | None]]:
        """Each duel of the row, and whether its banker is said to stand first."""
        column = self._column
        text = "".join(row.fields[column : column + 1])
        line, start = phrase(text), phrase(text).start
        if self._numbers_hands and re.fullmatch(v.HAND, line.at(start).text):
            start += 2 if line.at(start + 1).is_number else 0
        duels = [] if self._follow(text) else self._duels(line.part(start))
        if not duels:
            yield row.as_aside(), None
        sent = row.sent or (line.part(0, start).text if line.part(0, start).has(Kind.DATE) else "")
        for pieces in duels:
            is_undivided = len(pieces) == 1
            fields, rest = self._fields(pieces, row)
            first, second = map(phrase, fields[self._first : self._first + 2])
            labels = label_of(first), label_of(second)
            is_announced = fold(name_before(first)) == self._banker != "" and name_before(second)
            order = None if is_undivided else self._banker_first
            if labels[0] in BANKERS or is_announced or (labels[1] in PLAYERS and not labels[0]):
                order, is_undivided = True, False
            elif not is_undivided and (labels[0] is Kind.PLAYER or labels[1] in BANKERS):
                order = False
            cells = (*row.fields[:column], *fields, *row.fields[column + 1 :])
            yield Row(row.line, cells, rest, sent, Kind.ME in labels, is_undivided), order

    def _duels_in(self, line: Phrase) -> list[list[Phrase]]:
        return list(filter(None, map(self._pieces, dividers.several_duels(line, self._key))))

    def _pieces(self, line: Phrase) -> list[Phrase] | None:
        """The line cut at the file's divider, or at a sure one. None if it holds no hand."""
        key, pieces = self._key, parts(line, self._key)
        if two_hands(pieces) is None:
            others = [other for other in SURE if two_hands(parts(line, other)) == 0]
            if len(pieces) == 1:
                others += [BAR] if len(parts(line, BAR)) > 1 else []
                others += [NO_SIGN] if dividers.second_label(line) else []
            key = next(iter(others), key)
            pieces = parts(line, key)
        is_a_duel = _is_a_duel(pieces, key) if pieces[1:] else self._is_a_hand(line)
        return pieces if is_a_duel else None

    def _is_a_hand(self, line: Phrase) -> bool:
        """For a line with no divider. In a chat, `at 9` is talk."""
        # `banker jack king` and `banker J K` may be a man as well.
        if re.fullmatch(rf"(?:{v.BANKER}|{v.BANKS})\b[^\d♠♥♦♣]*", fold(line.text)):
            return False
        words, is_talk = _words(line), line.first.raw.strip() in {*v.SMALL_WORDS, "at", "as"}
        if self._grid.senders is not None:
            is_bare = words <= len(name_before(line).split())
            return is_bare and (line.size > 2 or (line.is_over and not is_talk))
        is_a_score = line.has(Kind.PAIR) == len(line.bare)
        has_only_names = not any(token.kind is Kind.WORD and token.raw.islower() for token in line)
        is_plain = (line.is_over and has_only_names) or not (words > 1 or is_talk or is_a_score)
        return line.size > 2 or (line.size == 2 and is_plain)

    def _fields(self, pieces: list[Phrase], row: Row) -> tuple[list[str], str]:
        """The fields, with the two sides in their usual places, and the text beyond them."""
        first = two_hands(pieces)
        if first is None:
            filled = max(range(len(pieces)), key=lambda place: pieces[place].size)
            first = min(max(self._first, filled - 1), filled)
            pieces = [*pieces, Phrase()] if len(pieces) < first + 2 else pieces
        lead, sides, tail = pieces[:first], pieces[first : first + 2], pieces[first + 2 :]
        if first != self._first:
            tail = [*[Phrase()] * (self._width - self._first - 2), *lead, *tail]
            lead = [Phrase()] * self._first
        is_cut_short = 0 < total_of(sides[1].ranks) < TOTALS[0]
        for piece in (*lead, *tail):
            is_cards = piece.size > 1 or (piece.size and is_cut_short and len(pieces) > self._width)
            if is_cards and not piece.has(Kind.WORD, Kind.PAIR):
                raise RecordError(Problem.MANY_BARS, row.line)
        texts = [*(piece.text for piece in (*lead, *sides, *tail)), *[""] * self._width]
        return texts[: self._width], "; ".join(filter(None, texts[self._width :]))


def _is_a_duel(pieces: Sequence[Phrase], key: str) -> bool:
    """Unlike `Tomorrow at 7 | bring a deck`, or «ушёл в 10 - жаль», which has no jack and ten."""
    line = Phrase(token for piece in pieces for token in piece)
    longest, cards = max(piece.size for piece in pieces), [t for t in line if t.words]
    if longest > 1:
        before = line.at(line.index(cards[0]) - 1) if cards else line.first
        is_talk = before.kind is Kind.WORD and before.raw.islower() and cards[0].raw.islower()
        return longest > 2 or key == BAR or not is_talk or two_hands(pieces) is not None
    has_letters = any(not token.is_number for token in cards)
    if key == BAR:
        return _words(line) <= has_letters and bool(cards or line.has(Kind.NUMBER))
    return has_letters and not _words(line)


def _words(line: Phrase) -> int:
    return sum(token.kind is Kind.WORD and not looks_mistyped(token) for token in line)

"""JSON as lines: objects that hold a hand become the rows of a table, and strings become text."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from engine.records.errors import (
    MAX_CARDS,
    MAX_COLUMNS,
    MAX_JSON_DEPTH,
    MAX_LINES,
    Problem,
    RecordError,
)
from engine.records.read import vocabulary as v
from engine.records.read.cards.words import UNSEEN
from engine.records.read.formats.json_shapes import (
    CARD,
    LIST,
    MESSAGE,
    RANK,
    RECIPIENT,
    SUIT,
    JsonObject,
    are_rows_of_cells,
    cards_in,
    is_card,
    is_named,
    is_row,
    key_of,
    may_hold_cards,
)
from engine.records.read.formats.source import CELL_END, Source
from engine.records.read.size_limits import refuse_too_many_cards

_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\[{"\]]|null|\d+\s*[,\]]))')
_ABOVE = re.compile(r"(?:\s*+(?:```|//|#).*\n){0,50}")
_TWO_LISTS_A_LINE = re.compile(r"\s*\[[^\[\]{}\n]*\][^\[\]{}\n]{0,8}\[[^\[\]{}\n]*\]")
_NOT_IN_A_LINE = re.compile("[\x00-\x08\x0a-\x1f\ud800-\udfff]")
_BANKER_NAME = rf"(?:{v.BANKER})(?: name)?"
_TIME = "timestamp(?: ms)?|date(?: ?time)?|time|created at"
_SENT = re.compile(r"(?=.*(?:\d{4}[-./ ]|[-./ ]\d{4}))[\w ,./:+-]{8,35}")
_SHOWN = 80

_LineOrCells = str | dict[str, str]
"""A line of text, or the cells of a row under their titles."""


def json_in(text: str) -> str | None:
    """The text without remarks above it or a chat's code fence, or None if it is not JSON."""
    remarks = _ABOVE.match(text)
    above = remarks[0] if remarks else ""
    if not _START.match(text, len(above)) or _TWO_LISTS_A_LINE.match(text, len(above)):
        return None
    return "\n" * above.count("\n") + text[len(above) :].rstrip().removesuffix("```")


def json_source(text: str, first_lines: int) -> Source:
    """The first lines of the JSON as a Source, whose `whole` gives all the lines."""
    values = _values(text)
    value = values[0] if len(values) == 1 else values
    start = _source(value, first_lines)
    is_whole = len(start.lines) < first_lines
    return start if is_whole else replace(start, whole=partial(_source, value, None))


def _source(value: object, most_lines: int | None) -> Source:
    walker, lines = _JsonWalker(), []
    titles: dict[str, None] = {}
    for row in islice(walker.rows(value, depth=1), most_lines):
        if isinstance(row, dict):
            if not row.keys() <= titles.keys():
                titles |= dict.fromkeys(row)
            if len(titles) > MAX_COLUMNS:
                raise RecordError(Problem.TOO_MANY_COLUMNS)
            row = CELL_END.join([row.get(title, "") for title in titles])
        lines.append(row)
    if titles:
        lines.insert(0, CELL_END.join(map(_one_line, titles)))
    has_cells = any(CELL_END in line for line in lines)
    return Source(lines, [0] * len(lines), has_cells, skipped=list(walker.skipped.values()))


def _check_size(text: str) -> None:
    if re.search(rf"(?:[\[{{]\s*){{{MAX_JSON_DEPTH + 1}}}", text[:1000]):
        raise RecordError(Problem.JSON_TOO_DEEP)
    if text.count(",") > MAX_LINES or text.count("[") + text.count("{") > 1.1 * MAX_CARDS:
        raise RecordError(Problem.TOO_MANY_CARDS)
    objects = max(text.count(f'"{key}"') for key in f"{RANK}|{CARD}".split("|"))
    if objects > MAX_CARDS:
        raise RecordError(Problem.TOO_MANY_CARDS)
    if not objects:
        refuse_too_many_cards(re.sub(r":\s*\d+", "", text))


def _values(text: str) -> list[object]:
    """The top-level values: one, or one for each line of JSON Lines."""
    _check_size(text)
    decoder, values, space = json.JSONDecoder(), [], re.compile(r"\s*")
    place = len(text) - len(text.lstrip())
    try:
        while place < len(text):
            value, place = decoder.raw_decode(text, place)
            values.append(value)
            if gap := space.match(text, place):
                place = gap.end()
    except json.JSONDecodeError as error:
        raise RecordError(Problem.BAD_JSON, error.lineno, column=error.colno) from None
    except RecursionError:
        raise RecordError(Problem.JSON_TOO_DEEP) from None
    except ValueError:
        raise RecordError(Problem.BAD_JSON) from None
    return values


class _JsonWalker:
    """Flattens a JSON value into lines and rows, and remembers the keys that it passes over."""

    def __init__(self) -> None:
        self.skipped: dict[str, str] = {}
        """Each key that is not read, with its first value."""
        self._row_keys: set[tuple[str, ...]] = set()
        """The keys of each row so far. Any object with the same keys is a row too."""

    def rows(self, value: object, depth: int) -> Iterator[_LineOrCells]:
        if depth > MAX_JSON_DEPTH:
            raise RecordError(Problem.JSON_TOO_DEEP)
        if isinstance(value, list):
            yield from self._list(value, depth)
        elif not isinstance(value, dict):
            yield from map(_one_line, (UNSEEN if value is None else str(value)).split("\n"))
        elif self._is_row(value):
            yield _cells(value, "", depth)
        elif is_card(value):
            self._skip(value, but=f"{RANK}|{CARD}|{SUIT}")
            yield _card(value)
        elif message := key_of(value, MESSAGE):
            yield from self._message(value, message)
        else:
            yield from self._container(value, depth)

    def _is_row(self, value: JsonObject) -> bool:
        if tuple(value) not in self._row_keys and is_row(value):
            self._row_keys.add(tuple(value))
        return tuple(value) in self._row_keys

    def _list(self, elements: list[object], depth: int) -> Iterator[_LineOrCells]:
        if are_rows_of_cells(elements):
            for row in elements:
                cells = row if isinstance(row, list) else [row]
                yield CELL_END.join([_cell(cell, depth) for cell in cells])
            return
        # Learn the keys of a row first, in case the first rows do not look like rows.
        for element in elements[:20]:
            if isinstance(element, dict):
                self._is_row(element)
        if depth > 1:
            yield "shuffle"
        for element in reversed(elements) if _is_newest_first(elements) else elements:
            yield from self.rows(element, depth + 1)

    def _message(self, message: JsonObject, key: str) -> Iterator[str]:
        """The lines of a chat message. An export gives formatted text as a list of pieces."""
        text, day = message[key], key_of(message, v.DATE)
        pieces = text if isinstance(text, list) else [text]
        whole = "".join(str(p.get("text", "") if isinstance(p, dict) else p or "") for p in pieces)
        self._skip(message, but=f"{MESSAGE}|{v.DATE}")
        sent = str(message.get(day or ""))
        stamp = f"[{sent}] " if _SENT.fullmatch(sent) else ""
        for line in filter(str.strip, whole.split("\n")):
            yield stamp + _one_line(line)

    def _container(self, value: JsonObject, depth: int) -> Iterator[_LineOrCells]:
        known = key_of(value, LIST)
        if known and not isinstance(value[known], int):
            keys = [known]
        else:
            keys = [key for key, inner in value.items() if _holds_several_cards(inner)]
        for key, inner in value.items():
            if line := _as_mark(key, inner):
                yield line
            elif key not in keys:
                self._skip({key: inner}, but="")
        for key in keys:
            is_alone = len(keys) == 1 and isinstance(value[key], list)
            if not _as_mark(key, value[key]):
                yield from self.rows(value[key], depth if is_alone else depth + 1)

    def _skip(self, value: JsonObject, but: str) -> None:
        for key in value:
            if key not in self.skipped and not is_named(key, but):
                self.skipped[key] = _one_line(f"{key}: {value[key]}"[:_SHOWN])


def _holds_several_cards(value: object) -> bool:
    return may_hold_cards(value) and (not isinstance(value, str) or cards_in(value) > 1)


def _as_mark(key: str, value: object) -> str | None:
    """The line of a hand log that says the same, such as `date 2026-03-06`."""
    if not isinstance(value, str):
        return "shuffle" if value is True and is_named(key, v.SHUFFLE) else None
    if is_named(key, v.DATE):
        return f"date {_one_line(value)}"
    if is_named(key, _BANKER_NAME):
        return f"banker: {_one_line(value)}"
    return "shuffle" if is_named(value, v.SHUFFLE) else None


def _is_newest_first(elements: list[object]) -> bool:
    """Some chats and feeds are exported backwards."""
    first = elements[0] if elements else None
    key = key_of(first, _TIME) if isinstance(first, dict) else None
    times = [element.get(key) for element in elements[:200] if key and isinstance(element, dict)]
    if not all(re.fullmatch(r"\d{10,13}|\d{4}-\d\d-\d\d.*", str(time)) for time in times):
        return False
    texts = list(map(str, times))
    return len(set(texts)) > 1 and texts == sorted(texts, reverse=True)


def _one_line(text: str) -> str:
    return text if text.isprintable() else _NOT_IN_A_LINE.sub(" ", text)


def _card(card: JsonObject) -> str:
    rank = card[key_of(card, RANK) or key_of(card, CARD) or ""]
    if rank in (None, UNSEEN):
        return UNSEEN
    suit = card.get(key_of(card, SUIT) or "") or ""
    return _one_line(f"{rank} {suit}").strip()


def _cells(value: JsonObject, title: str, depth: int) -> dict[str, str]:
    """An inner object gives a column for each of its keys, such as `dealer cards`."""
    if depth > MAX_JSON_DEPTH:
        raise RecordError(Problem.JSON_TOO_DEEP)
    cells = {}
    for key, inner in value.items():
        name = f"{title} {key}" if title else key
        if isinstance(inner, str):
            cells[name] = _one_line(inner)
        elif isinstance(inner, dict) and not is_card(inner):
            cells |= _cells(inner, name, depth + 1)
        else:
            cells[name] = _cell(inner, depth)
    return cells


def _cell(value: object, depth: int) -> str:
    if depth > MAX_JSON_DEPTH:
        raise RecordError(Problem.JSON_TOO_DEEP)
    if isinstance(value, dict):
        return _card(value) if is_card(value) and not key_of(value, RECIPIENT) else "…"
    if not isinstance(value, list):
        return "" if value is None else _one_line(str(value))
    cards = [UNSEEN if card is None else _cell(card, depth + 1) for card in value]
    has_lists = any(isinstance(card, list) for card in value)
    are_hands = has_lists or any(cards_in(card) > 2 for card in cards)
    return " ".join(f"[{card}]" for card in cards) if are_hands else " ".join(cards)

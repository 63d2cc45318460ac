"""JSON as rows: an object that holds a hand is a row of a table, and a string a line of text."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice

from engine.records import errors
from engine.records.errors import MAX_CARDS, MAX_JSON_DEPTH, Problem, RecordError
from engine.records.importing import vocabulary as v
from engine.records.importing.notation.phrase import LONGEST_HAND, phrase
from engine.records.importing.notation.words import UNSEEN
from engine.records.importing.sources.grid import FieldGrid, Row
from engine.records.importing.sources.size_limits import HEAD_ROWS, refuse_too_many_cards
from engine.records.importing.sources.titles import side_of
from engine.records.log.grammar import tidy_name

_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\[{"\]]|null|\d+\s*[,\]]))')
_ABOVE = re.compile(r"(?:\s*+(?:```|//|#).*\n){0,50}")
_TWO_LISTS_A_LINE = re.compile(r"\s*\[[^\[\]{}\n]*\][^\[\]{}\n]{0,8}\[[^\[\]{}\n]*\]")
_NOT_IN_A_LINE = re.compile("[\x00-\x08\x0a-\x1f\ud800-\udfff]")
_RANK, _SUIT = "rank|ранг|достоинство|card|карта|code|value", "suit|масть"
_RECIPIENT = "recipient|to|who|side|role|кому|кто"
_MESSAGE, _SENDER = "text|message|content|body|текст", "from|sender(?: name)?|author|user|от"
_LIST = "hands|games|decks|shuffles|messages|раздачи|колоды"
_TIME = "timestamp(?: ms)?|date(?: ?time)?|time|created at"

_Object = dict[str, object]
_LineOrCells = str | Row | dict[str, str]
"""A line of text, a row, or the cells of a row under their titles."""


def json_grid(text: str) -> FieldGrid | None:
    """None if it is not JSON, perhaps under some remarks or in a chat's code fence."""
    above = next(_ABOVE.finditer(text))[0]
    if not _START.match(text, len(above)) or _TWO_LISTS_A_LINE.match(text, len(above)):
        return None
    values = _values("\n" * above.count("\n") + text[len(above) :].rstrip().removesuffix("```"))
    value = values[0] if len(values) == 1 else values
    start = _grid(value, HEAD_ROWS)
    return start if len(start.rows) < HEAD_ROWS else replace(start, whole=partial(_grid, value))


def _values(text: str) -> list[object]:
    """The top-level values: one, or one for each line of JSON Lines."""
    cards = max(text.count(f'"{key}"') for key in _RANK.split("|"))
    if max(cards, text.count(",") / 3, (text.count("[") + text.count("{")) / 1.1) > MAX_CARDS:
        raise RecordError(Problem.TOO_MANY_CARDS)
    refuse_too_many_cards("" if cards else re.sub(r":\s*\d+", "", text))
    decoder, values, place = json.JSONDecoder(), [], 0
    try:
        while start := re.compile(r"\S").search(text, place):
            value, place = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise RecordError(Problem.BAD_JSON, error.lineno, column=error.colno) from None
    except RecursionError:
        raise RecordError(Problem.JSON_TOO_DEEP) from None
    except ValueError:
        raise RecordError(Problem.BAD_JSON) from None
    return values


def _grid(value: object, most_rows: int | None = None) -> FieldGrid:
    walker, rows, titles = _Walker(), [], dict[str, None]()
    for row in islice(walker.rows(value, depth=1), most_rows):
        if isinstance(row, dict):
            titles |= dict.fromkeys(row)
            if len(titles) > errors.MAX_COLUMNS:
                raise RecordError(Problem.TOO_MANY_COLUMNS)
            row = Row(None, tuple([row.get(title, "") for title in titles]))
        rows.append(Row(None, (row,)) if isinstance(row, str) else row)
    rows[:0] = [Row(None, tuple(map(_one_line, titles)))] if titles else []
    has_cells = any(len(row.fields) > 1 for row in rows)
    return FieldGrid(
        rows, has_cells=has_cells, senders=walker.senders, skipped=[*walker.skipped.values()]
    )


class _Walker:
    """Flattens a JSON value into lines and rows, and remembers the keys that it passes over."""

    def __init__(self) -> None:
        self.skipped: dict[str, str] = {}
        """Each key that is not read, with its first value."""
        self.senders: set[str] | None = None
        """Set once a message has shown that it is a chat."""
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
        elif _is_card(value):
            self._skip(value, but=f"{_RANK}|{_SUIT}")
            yield _cell(value, depth)
        elif key := _key(value, _MESSAGE):
            yield from self._message(value, value[key])
        else:
            yield from self._container(value, depth)

    def _is_row(self, value: object) -> bool:
        """Whether it is one duel, or one card with the side that got it."""
        if not isinstance(value, dict) or tuple(value) in self._row_keys:
            return isinstance(value, dict)
        sides = [inner for key, inner in value.items() if side_of(key)]
        hands = sum(map(_is_hand, value.values()))
        is_flat = all(
            _is_hand(v) or not isinstance(v, list | dict) or not v for v in value.values()
        )
        if _is_card(value):
            is_row = bool(_key(value, _RECIPIENT))
        elif isinstance(value.get(_key(value, _LIST)), list | dict):
            is_row = False
        else:
            is_row = any(map(_is_side, sides))
            is_row |= is_flat and (len(sides) > 1 or (hands == 2 and not _key(value, _MESSAGE)))
        self._row_keys |= {tuple(value)} if is_row else set()
        return is_row

    def _list(self, elements: list[object], depth: int) -> Iterator[_LineOrCells]:
        if any(isinstance(row, list) and _are_two_sides(row) for row in elements[:20]):
            for row in elements:
                cells = row if isinstance(row, list) else [row]
                yield Row(None, tuple(_cell(cell, depth) for cell in cells))
            return
        # Learn the keys of a row first, in case the first rows do not look like rows.
        any(map(self._is_row, elements[:20]))
        yield from ["shuffle"] if depth > 1 else []
        for element in reversed(elements) if _is_newest_first(elements) else elements:
            yield from self.rows(element, depth + 1)

    def _message(self, message: _Object, text: object) -> Iterator[Row]:
        """An export gives formatted text as a list of pieces."""
        pieces = text if isinstance(text, list) else [text]
        whole = "".join(str(p.get("text", "") if isinstance(p, dict) else p or "") for p in pieces)
        self._skip(message, but=f"{_MESSAGE}|{v.DATE}")
        self.senders = self.senders or set()
        self.senders.add(str(message.get(_key(message, _SENDER), "")))
        sent = _one_line(str(message.get(_key(message, v.DATE), "")))[:40]
        for line in filter(str.strip, whole.split("\n")):
            yield Row(None, (_one_line(line),), sent=sent)

    def _container(self, value: _Object, depth: int) -> Iterator[_LineOrCells]:
        keys = [key for key, inner in value.items() if _may_hold_cards(inner)]
        keys = [key for key in keys if _is_named(key, f"{_LIST}|cards|order|карты")][:1] or keys
        for key, inner in value.items():
            if _is_named(key, v.DATE) and isinstance(inner, str):
                yield f"date {_one_line(inner)}"
            elif _is_named(key, rf"(?:{v.BANKER})(?: name)?") and isinstance(inner, str):
                yield f"banker={tidy_name(inner)}" if tidy_name(inner) else "banker ?"
            elif _is_named(key if inner is True else str(inner)[:40], v.SHUFFLE):
                yield "shuffle"
            elif key not in keys:
                self._skip({key: inner}, but="")
        for key in keys:
            is_alone = len(keys) == 1 and isinstance(value[key], list)
            yield from self.rows(value[key], depth if is_alone else depth + 1)

    def _skip(self, value: _Object, but: str) -> None:
        for key in value:
            if key not in self.skipped and not _is_named(key, but):
                self.skipped[key] = _one_line(f"{key}: {value[key]}"[:80])


@lru_cache(maxsize=4096)
def _is_named(key: str, names: str) -> bool:
    return bool(re.fullmatch(names, " ".join(v.words_of_title(key))))


def _key(value: _Object, names: str) -> str:
    """The key with the first of these names, or "" if there is none."""
    return next((key for name in names.split("|") for key in value if _is_named(key, name)), "")


def _is_card(value: object) -> bool:
    key = _key(value, _RANK) if isinstance(value, dict) else ""
    return isinstance(value, dict) and bool(key) and not isinstance(value[key], dict | list)


def _is_hand(value: object) -> bool:
    """Whether the value is a few cards, as a list or as a string."""
    if isinstance(value, str):
        return "|" not in value and 1 < phrase(value[:2000]).size <= LONGEST_HAND
    if not (isinstance(value, list) and 0 < len(value) <= LONGEST_HAND):
        return False
    return all(card is None or _is_card(card) or phrase(str(card)[:40]).size == 1 for card in value)


def _is_side(value: object) -> bool:
    """Whether the value is a hand, or an object or a list that holds one."""
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return _is_hand(value) or any(map(_is_hand, inner))


def _may_hold_cards(value: object) -> bool:
    if isinstance(value, list):
        return any(not isinstance(inner, str) or phrase(inner[:2000]).size for inner in value[:20])
    return isinstance(value, dict) or (isinstance(value, str) and phrase(value[:2000]).size > 1)


def _are_two_sides(row: list[object]) -> bool:
    """As in `["7 K 9", "10 8"]` or `[[10, 6, 9], []]`, unlike a deck."""
    hands = sum(map(_is_hand, row[:20]))
    if len(row) == 2:
        return hands + (not row[1]) == 2
    return hands == 2 and not any(isinstance(cell, list) for cell in row)


def _is_newest_first(elements: list[object]) -> bool:
    """Some chats and feeds are exported backwards."""
    times = [str(e.get(_key(e, _TIME))) for e in elements[:200] if isinstance(e, dict)]
    are_times = all(re.fullmatch(r"\d{10,13}|\d{4}-\d\d-\d\d.*", time) for time in times)
    return are_times and len(set(times)) > 1 and times == sorted(times, reverse=True)


def _one_line(text: str) -> str:
    return text if text.isprintable() else _NOT_IN_A_LINE.sub(" ", text)


def _cells(value: _Object, title: str, depth: int) -> dict[str, str]:
    """An inner object gives a column for each of its keys, such as `dealer cards`."""
    cells: dict[str, str] = {}
    for key, inner in value.items():
        name = f"{title} {key}".strip()
        if isinstance(inner, dict) and not _is_card(inner) and depth <= MAX_JSON_DEPTH:
            cells |= _cells(inner, name, depth + 1)
        else:
            cells[name] = _cell(inner, depth)
    return cells


def _cell(value: object, depth: int) -> str:
    if depth > MAX_JSON_DEPTH:
        raise RecordError(Problem.JSON_TOO_DEEP)
    if isinstance(value, dict):
        if not _is_card(value) or _key(value, _RECIPIENT):
            return "…"
        rank, suit = value[_key(value, _RANK)], value.get(_key(value, _SUIT)) or ""
        return UNSEEN if rank in (None, UNSEEN) else _one_line(f"{rank} {suit}").strip()
    if not isinstance(value, list):
        return "" if value is None else _one_line(str(value))
    cards = [UNSEEN if card is None else _cell(card, depth + 1) for card in value]
    are_hands = any(isinstance(card, list) or _is_hand(card) for card in value)
    return " ".join(f"[{card}]" if are_hands else card for card in cards)

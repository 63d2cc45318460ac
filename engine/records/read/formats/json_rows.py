"""JSON as lines: objects that hold a hand become the rows of a table, and strings become text."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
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
from engine.records.read.cards.words import UNSEEN, fold, readings
from engine.records.read.formats.source import CELL_END, Source
from engine.records.read.size_limits import refuse_too_many_cards

_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\[{"\]]|null|\d+\s*[,\]]))')
_ABOVE = re.compile(r"(?:\s*+(?:```|//|#).*\n){0,50}")
_TWO_LISTS_A_LINE = re.compile(r"\s*\[[^\[\]{}\n]*\][^\[\]{}\n]{0,8}\[[^\[\]{}\n]*\]")
_NOT_IN_A_LINE = re.compile("[\x00-\x08\x0a-\x1f\ud800-\udfff]")
_RANK = "rank|value|ранг|достоинство"
_CARD = "card|карта|code"
_SUIT = "suit|масть"
_LIST = "cards|decks?|hands|shuffles|order|messages|карты|колод[аы]|раздачи"
_MESSAGE = "text|message|content|body|текст"
_RECIPIENT = "recipient|to|who|side|role|кому|кто"
_SIDE = rf"(?:.* )?(?:{v.PLAYER}|{v.BANKER}|{v.ME}|{v.BANK})(?: .*)?"
_BANKER_NAME = rf"(?:{v.BANKER})(?: name)?"
_SHOWN = 80
_LONGEST_HAND = 12

_Object = dict[str, object]


def json_in(text: str) -> str | None:
    """The JSON that the text is, without remarks above it or a chat's code fence round it."""
    above = (_ABOVE.match(text) or [""])[0]
    if not _START.match(text, len(above)) or _TWO_LISTS_A_LINE.match(text, len(above)):
        return None
    return "\n" * above.count("\n") + text[len(above) :].rstrip().removesuffix("```")


def json_source(text: str, first_lines: int) -> Source:
    """Its first lines, from which `whole` leads to all of them."""
    values = _values(text)
    value = values[0] if len(values) == 1 else values
    start = _source(value, first_lines)
    is_whole = len(start.lines) < first_lines
    return start if is_whole else replace(start, whole=partial(_source, value, None))


def _source(value: object, most_lines: int | None) -> Source:
    walk, lines = _Walk(), []
    titles: dict[str, None] = {}
    for row in islice(walk.rows(value, depth=1), most_lines):
        if isinstance(row, dict):
            if not row.keys() <= titles.keys():
                titles |= dict.fromkeys(row)
            if len(titles) > MAX_COLUMNS:
                raise RecordError(Problem.TOO_MANY_COLUMNS)
            row = CELL_END.join([row.get(title, "") for title in titles])
        lines.append(row)
    lines = [CELL_END.join(map(_one_line, titles)), *lines] if titles else lines
    has_cells = any(CELL_END in line for line in lines)
    return Source(lines, [0] * len(lines), has_cells, skipped=list(walk.skipped))


def _check_size(text: str) -> None:
    if re.search(rf"(?:[\[{{]\s*){{{MAX_JSON_DEPTH + 1}}}", text[:1000]):
        raise RecordError(Problem.JSON_TOO_DEEP)
    if text.count(",") > MAX_LINES or text.count("[") + text.count("{") > 1.1 * MAX_CARDS:
        raise RecordError(Problem.TOO_MANY_CARDS)
    objects = max(text.count(f'"{key}"') for key in f"{_RANK}|{_CARD}".split("|"))
    if objects > MAX_CARDS:
        raise RecordError(Problem.TOO_MANY_CARDS)
    if not objects:
        refuse_too_many_cards(re.sub(r":\s*\d+", "", text))


def _values(text: str) -> list[object]:
    """One value, or one a line."""
    _check_size(text)
    decoder, values, space = json.JSONDecoder(), [], re.compile(r"\s*")
    place = len(text) - len(text.lstrip())
    try:
        while place < len(text):
            value, place = decoder.raw_decode(text, place)
            values.append(value)
            place += len((space.match(text, place) or [""])[0])
    except json.JSONDecodeError as error:
        raise RecordError(Problem.BAD_JSON, error.lineno, column=error.colno) from None
    except RecursionError:
        raise RecordError(Problem.JSON_TOO_DEEP) from None
    except ValueError:
        raise RecordError(Problem.BAD_JSON) from None
    return values


class _Walk:
    def __init__(self) -> None:
        self.skipped: dict[str, None] = {}
        """Each key that is not read, with its first value."""
        self._skipped_keys: set[str] = set()
        self._row_keys: tuple[str, ...] | None = None
        """An object with the keys of the last row is a row too."""

    def rows(self, value: object, depth: int) -> Iterator[str | dict[str, str]]:
        if depth > MAX_JSON_DEPTH:
            raise RecordError(Problem.JSON_TOO_DEEP)
        if isinstance(value, list):
            yield from self._list(value, depth)
        elif not isinstance(value, dict):
            yield from map(_one_line, (UNSEEN if value is None else str(value)).split("\n"))
        elif tuple(value) == self._row_keys or _is_row(value):
            self._row_keys = tuple(value)
            yield _cells(value, "", depth)
        elif _is_card(value):
            self._skip(value, but=f"{_RANK}|{_CARD}|{_SUIT}")
            yield _card(value)
        elif message := _key(value, _MESSAGE):
            yield from self._message(value, message)
        else:
            yield from self._container(value, depth)

    def _list(self, elements: list[object], depth: int) -> Iterator[str | dict[str, str]]:
        rows = [element for element in elements[:20] if isinstance(element, list)]
        if len(rows) == len(elements[:20]) and any(map(_is_row_of_cells, rows)):
            for row in elements:
                cells = row if isinstance(row, list) else [row]
                yield CELL_END.join([_cell(cell, depth) for cell in cells])
            return
        if depth > 1:
            yield "shuffle"
        for element in elements:
            yield from self.rows(element, depth + 1)

    def _message(self, message: _Object, key: str) -> Iterator[str]:
        """A chat's export gives formatted text as a list of pieces."""
        text, day = message[key], _key(message, v.DATE)
        pieces = text if isinstance(text, list) else [text]
        whole = "".join(str(p.get("text", "") if isinstance(p, dict) else p or "") for p in pieces)
        self._skip(message, but=f"{_MESSAGE}|{v.DATE}")
        stamp = re.match(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)", str(message.get(day or "")))
        for line in filter(str.strip, whole.split("\n")):
            yield (f"[{stamp[1]} {stamp[2]}] " if stamp else "") + _one_line(line)

    def _container(self, value: _Object, depth: int) -> Iterator[str | dict[str, str]]:
        known = _key(value, _LIST)
        inner = [key for key in value if isinstance(value[key], dict) or _holds_cards(value[key])]
        keys = [known] if known and not isinstance(value[known], int) else inner
        for key, about in value.items():
            if isinstance(about, str) and _is(key, v.DATE):
                yield f"date {_one_line(about)}"
            elif isinstance(about, str) and _is(key, _BANKER_NAME):
                yield f"banker: {_one_line(about)}"
            elif about is True and _is(key, v.SHUFFLE):
                yield "shuffle"
            elif key not in keys:
                self._skip({key: about}, but="")
        for key in keys:
            is_alone = len(keys) == 1 and isinstance(value[key], list)
            yield from self.rows(value[key], depth if is_alone else depth + 1)

    def _skip(self, value: _Object, but: str) -> None:
        for key in value:
            if key not in self._skipped_keys and not _is(key, but):
                self._skipped_keys.add(key)
                self.skipped[_one_line(f"{key}: {value[key]}"[:_SHOWN])] = None


@lru_cache(maxsize=4096)
def _is(key: str, names: str) -> bool:
    return bool(re.fullmatch(names, " ".join(v.words_of_title(key))))


def _key(value: _Object, names: str) -> str | None:
    keys = [key for key in value if _is(key, names)]
    return next((key for key in keys if isinstance(value[key], list)), next(iter(keys), None))


def _one_line(text: str) -> str:
    return text if text.isprintable() else _NOT_IN_A_LINE.sub(" ", text)


@lru_cache(maxsize=4096)
def _cards_in(text: str) -> int:
    words = re.findall(r"[\w?♠♥♦♣]+", fold(text[:2000]))
    return sum(bool(readings(word)) for word in words)


def _holds_cards(value: object) -> bool:
    if isinstance(value, list):
        return any(isinstance(e, dict | list | int) or _holds_cards(e) for e in value[:20])
    return isinstance(value, str) and _cards_in(value) > 1 and "-" not in value[:5]


def _is_card(value: object) -> bool:
    if not isinstance(value, dict) or not (key := _key(value, _RANK) or _key(value, _CARD)):
        return False
    return not isinstance(value[key], dict | list)


def _card(card: _Object) -> str:
    rank = card[_key(card, _RANK) or _key(card, _CARD) or ""]
    if rank in (None, UNSEEN):
        return UNSEEN
    return _one_line(f"{rank} {card.get(_key(card, _SUIT) or '') or ''}").strip()


def _is_hand(value: object) -> bool:
    """A few cards, as a list or as a string."""
    if isinstance(value, list):
        is_flat = all(not isinstance(e, dict | list) or _is_card(e) for e in value[:_LONGEST_HAND])
        return (
            0 < len(value) <= _LONGEST_HAND
            and is_flat
            and all(e is None or _is_card(e) or _cards_in(str(e)) == 1 for e in value)
        )
    return isinstance(value, str) and "|" not in value and 1 < _cards_in(value) <= _LONGEST_HAND


def _is_row(value: _Object) -> bool:
    if _is_card(value):
        return bool(_key(value, _RECIPIENT))
    sides = [about for key, about in value.items() if _is(key, _SIDE)]
    if any(
        isinstance(side, list) and all(not isinstance(e, str) or _cards_in(e) for e in side)
        for side in sides
    ):
        return not (_key(value, "hands|раздачи") and len(sides) == 1)
    if any(isinstance(side, dict) and any(map(_is_hand, side.values())) for side in sides):
        return True
    if any(isinstance(about, list | dict) and not _is_hand(about) for about in value.values()):
        return sum(map(_is_hand, sides)) > 0
    if any(isinstance(side, int) or (isinstance(side, str) and _cards_in(side)) for side in sides):
        return not _key(value, _LIST) or len(sides) > 1
    return (
        not _key(value, f"{_MESSAGE}|decks?|колод[аы]")
        and sum(
            _is_hand(about) for key, about in value.items() if not _is(key, f"{v.DATE}|time|время")
        )
        == 2
    )


def _is_row_of_cells(row: list[object]) -> bool:
    """`["7 K 9", "10 8"]` or `[[7, "K"], [10, 8]]`, and not a deck."""
    hands = sum(map(_is_hand, row))
    return hands == 2 and (len(row) == 2 or not any(isinstance(cell, list) for cell in row))


def _cells(value: _Object, title: str, depth: int) -> dict[str, str]:
    if depth > MAX_JSON_DEPTH:
        raise RecordError(Problem.JSON_TOO_DEEP)
    cells = {}
    for key, about in value.items():
        name = f"{title} {key}" if title else key
        if isinstance(about, str):
            cells[name] = _one_line(about)
        elif isinstance(about, dict) and not _is_card(about):
            cells |= _cells(about, name, depth + 1)
        else:
            cells[name] = _cell(about, depth)
    return cells


def _cell(value: object, depth: int) -> str:
    if depth > MAX_JSON_DEPTH:
        raise RecordError(Problem.JSON_TOO_DEEP)
    if isinstance(value, dict):
        return _card(value) if _is_card(value) and not _key(value, _RECIPIENT) else "…"
    if not isinstance(value, list):
        return "" if value is None else _one_line(str(value))
    cards = [UNSEEN if card is None else _cell(card, depth + 1) for card in value]
    is_nested = any(isinstance(card, list) for card in value) or any(
        _cards_in(c) > 2 for c in cards
    )
    return " ".join(f"[{card}]" for card in cards) if is_nested else " ".join(cards)

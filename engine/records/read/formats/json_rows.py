"""Lays out JSON: a list of cards, of decks or of hands."""

import json
import re

from engine.records.errors import MAX_CARDS, MAX_JSON_DEPTH, MAX_LINES, Problem, RecordError
from engine.records.read.cards.words import UNSEEN, fold
from engine.records.read.draft import SHUFFLE, Draft, Item, Marks, Part, Words
from engine.records.read.infer.lines import BANKER, PLAYER, read_line, read_mark, split_words
from engine.records.read.size_limits import refuse_too_many_cards

_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\[{"\]]|null|\d+\s*[,\]]))')
_ABOVE = re.compile(r"(?:\s*+(?:```|//|#).*\n){0,50}")
_RANK = "rank|value|ранг|достоинство"
_CARD = "card|карта|code"
_LIST = "cards|decks?|hands|shuffles|order|карты|колод[аы]|раздачи"


def json_in(text: str) -> str | None:
    """The JSON that the text is, without remarks above it or a chat's code fence round it."""
    above = (_ABOVE.match(text) or [""])[0]
    if not _START.match(text, len(above)):
        return None
    return "\n" * above.count("\n") + text[len(above) :].rstrip().removesuffix("```")


def lay_out_json(text: str) -> Draft:
    if re.search(rf"(?:[\[{{]\s*){{{MAX_JSON_DEPTH + 1}}}", text[:1000]):
        raise RecordError(Problem.JSON_TOO_DEEP)
    if text.count(",") > MAX_LINES or text.count("[") + text.count("{") > 1.1 * MAX_CARDS:
        raise RecordError(Problem.TOO_MANY_CARDS)
    objects = max(text.count(f'"{key}"') for key in f"{_RANK}|{_CARD}".split("|"))
    if objects > MAX_CARDS:
        raise RecordError(Problem.TOO_MANY_CARDS)
    if not objects:
        refuse_too_many_cards(re.sub(r":\s*\d+", "", text))
    draft = Draft()
    values = _values(text)
    _walk(values[0] if len(values) == 1 else values, draft, depth=1)
    return draft


def _values(text: str) -> list[object]:
    """One value, or one a line."""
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


def _key(value: dict[str, object], names: str) -> str | None:
    keys = [key for key in value if re.fullmatch(names, fold(key).strip())]
    return next((key for key in keys if isinstance(value[key], list)), next(iter(keys), None))


def _walk(value: object, draft: Draft, depth: int) -> None:
    if depth > MAX_JSON_DEPTH:
        raise RecordError(Problem.JSON_TOO_DEEP)
    if isinstance(value, list):
        if depth > 1:
            draft.add(0, SHUFFLE)
        for element in value:
            _walk(element, draft, depth + 1)
    elif isinstance(value, dict) and (player := _key(value, PLAYER)):
        banker = value.get(_key(value, BANKER) or "") or []
        bet, seat = (
            None if value.get(key) is None else read_mark(key, str(value[key]))
            for key in ("bet", "seat")
        )
        marks = Marks(bet, seat, value.get("dark") is True, value.get("marker") is True)
        draft.add(0, Item(Part.HAND, (_side(value[player]), _side(banker)), marks))
    elif isinstance(value, dict) and (key := _key(value, _LIST)):
        _walk(value[key], draft, depth)
    elif (
        isinstance(value, str) and (items := read_line(value)) and items[-1].part not in _NOT_CARDS
    ):
        for item in items:
            draft.add(0, item)
    else:
        draft.add(0, Item(Part.CARDS, (_card(value),)))


_NOT_CARDS = (Part.HEADING, Part.BLANK)


def _side(value: object) -> Words:
    cards = value if isinstance(value, list) else [value]
    return tuple(word for card in cards for word in _card(card))


def _card(value: object) -> Words:
    if value is None:
        return (UNSEEN,)
    if isinstance(value, dict) and (rank := _key(value, _RANK) or _key(value, _CARD)):
        value = f"{value[rank]} {value.get(_key(value, 'suit|масть') or '') or ''}"
    if isinstance(value, dict | list) or not (words := split_words(fold(str(value)))):
        raise RecordError(Problem.NOT_A_CARD, text=str(value)[:40])
    return words

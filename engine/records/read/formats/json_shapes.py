"""What a JSON value looks like: a card, a hand, or an object or a list that holds one duel."""

import re
from functools import lru_cache

from engine.records.read import vocabulary as v
from engine.records.read.cards.words import readings
from engine.records.read.folding import fold

JsonObject = dict[str, object]

RANK = "rank|value|ранг|достоинство"
CARD = "card|карта|code"
SUIT = "suit|масть"
RECIPIENT = "recipient|to|who|side|role|кому|кто"
MESSAGE = "text|message|content|body|текст"
LIST = "cards|decks?|hands|shuffles|order|messages|карты|колод[аы]|раздачи"
_SIDE = rf"(?:.* )?(?:{v.PLAYER}|{v.BANKER}|{v.ME}|{v.BANK}|[pbd])(?: .*)?"
_NO_HAND = f"{v.DATE}|time|время|decks?|колод[аы]"
_LONGEST_HAND = 12
_LOOKED_AT = 20
"""A list is judged by this many of its first elements."""


@lru_cache(maxsize=4096)
def is_named(key: str, names: str) -> bool:
    return bool(re.fullmatch(names, " ".join(v.words_of_title(key))))


def key_of(value: JsonObject, names: str) -> str | None:
    """The key with one of these names. Of several, one that holds a list is preferred."""
    keys = [key for key in value if is_named(key, names)]
    return next((key for key in keys if isinstance(value[key], list)), next(iter(keys), None))


@lru_cache(maxsize=4096)
def cards_in(text: str) -> int:
    words = re.findall(r"[\w?♠♥♦♣]+", fold(text[:2000]))
    return sum(bool(readings(word)) for word in words)


def may_hold_cards(value: object) -> bool:
    if isinstance(value, list):
        return any(
            isinstance(inner, dict | list | int) or may_hold_cards(inner)
            for inner in value[:_LOOKED_AT]
        )
    if isinstance(value, str):
        is_date = re.match(r"\d{4}-", value)
        return cards_in(value) > 0 and not is_date
    return isinstance(value, dict)


def is_card(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    key = key_of(value, RANK) or key_of(value, CARD)
    return key is not None and not isinstance(value[key], dict | list)


def is_hand(value: object) -> bool:
    """Whether the value is a few cards, as a list or as a string."""
    if isinstance(value, str):
        return "|" not in value and 1 < cards_in(value) <= _LONGEST_HAND
    if not isinstance(value, list) or not 0 < len(value) <= _LONGEST_HAND:
        return False
    return all(
        card is None or is_card(card) or (isinstance(card, str | int) and cards_in(str(card)) == 1)
        for card in value
    )


def is_row(value: JsonObject) -> bool:
    """Whether the object is one duel, or one card with the side that got it."""
    if is_card(value):
        return bool(key_of(value, RECIPIENT))
    sides = [inner for key, inner in value.items() if is_named(key, _SIDE)]
    if any(map(_is_side, sides)) and not (len(sides) == 1 and key_of(value, "hands|раздачи")):
        return True
    if any(
        isinstance(inner, list | dict) and inner and not is_hand(inner) for inner in value.values()
    ):
        return False
    if any(isinstance(side, int) or (isinstance(side, str) and cards_in(side)) for side in sides):
        return len(sides) > 1 or not key_of(value, LIST)
    hands = [
        inner for key, inner in value.items() if is_hand(inner) and not is_named(key, _NO_HAND)
    ]
    return len(hands) == 2 and not key_of(value, MESSAGE)


def _is_side(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(is_hand, value.values()))
    if isinstance(value, list):
        return all(not isinstance(card, str) or cards_in(card) for card in value[:_LOOKED_AT])
    return is_hand(value)


def are_rows_of_cells(elements: list[object]) -> bool:
    """Whether the elements are duels and not decks: `["7 K 9", "10 8"]`, `[[7, "K"], [10, 8]]`."""
    for row in elements[:_LOOKED_AT]:
        if isinstance(row, list) and len(row) < _LOOKED_AT:
            hands = sum(map(is_hand, row))
            is_pair = len(row) == 2 and (hands == 2 or (hands == 1 and not row[1]))
            if is_pair or (hands == 2 and not any(isinstance(cell, list) for cell in row)):
                return True
    return False

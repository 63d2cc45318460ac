"""What the header of a table says that its columns hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engine.records.read.cards.words import fold
from engine.records.read.infer.lines import BANKER, PLAYER


class Layout(Enum):
    HAND_ROWS = auto()
    CARD_ROWS = auto()
    DECK_ROWS = auto()
    DECK_COLUMNS = auto()


_SIDE = r"(?:(?:cards?|hand|карт[аы]|рука) )?(?:{})(?:а|s| s)?(?: ?(?:cards?|hand|карт[аы]))? ?\d*"
_NAMES = {
    "player": _SIDE.format(PLAYER),
    "banker": _SIDE.format(f"{BANKER}|bank|банк"),
    "card": "card|карта|rank|ранг|достоинство|номинал|value|значение",
    "cards": "cards|карты|order|порядок|sequence|последовательность",
    "suit": "suit|масть",
    "recipient": "recipient|to|who|dealt to|side|role|кому|кто|получатель|сторона|роль",
    "hand": "(?:hand|duel|deal|game|раздача|рука|партия|игра|кон)(?: id| no| number)?"
    "|номер (?:раздачи|руки|партии|игры)",
    "shuffle": "(?:shuffled?|deck|shoe|тасовка|перетасовка|колода)(?: id| no| number)?"
    "|номер (?:тасовки|колоды)",
    "bet": "bet|ставка",
    "seat": "seat|место",
    "dark": "dark|темная",
    "marker": "marker|маркер",
}
_NUMBERED = re.compile(r"(\D*?) ?(\d{1,3})")


@dataclass(frozen=True, slots=True)
class Header:
    layout: Layout
    columns: dict[str, list[int]]
    """The places of the columns that are read, under the keys of _NAMES."""
    unread: tuple[str, ...]


def read_header(cells: Sequence[str]) -> Header | None:
    names = [" ".join(re.findall(r"[^\W_]+", fold(cell[:80]))) for cell in cells]
    columns = {
        key: found
        for key, pattern in _NAMES.items()
        if (found := [place for place, name in enumerate(names) if re.fullmatch(pattern, name)])
    }
    for side in ("player", "banker"):
        # Beside `player cards`, a plain `player` holds his name.
        if explicit := [p for p in columns.get(side, ()) if re.search("card|карт", names[p])]:
            columns[side] = explicit
    series = _series(names)
    if "player" in columns and "banker" in columns:
        layout, keys = Layout.HAND_ROWS, "player banker shuffle bet seat dark marker"
    elif "card" in columns:
        columns["card"] = [min(columns["card"], key=lambda p: names[p] in ("value", "значение"))]
        if "player" in columns:
            columns.setdefault("recipient", columns["player"])
        layout, keys = Layout.CARD_ROWS, "card suit recipient hand shuffle bet seat"
    elif series:
        stem, columns["cards"] = series
        is_deck = re.fullmatch(_NAMES["shuffle"], stem)
        layout, keys = Layout.DECK_COLUMNS if is_deck else Layout.DECK_ROWS, "cards"
    elif "cards" in columns and sum(map(bool, names)) > 1:
        layout, keys = Layout.DECK_ROWS, "cards"
    else:
        return None
    columns = {key: columns[key] for key in keys.split() if key in columns}
    read = {place for places in columns.values() for place in places}
    unread = (cell.strip() for place, cell in enumerate(cells) if place not in read)
    return Header(layout, columns, tuple(filter(None, unread)))


def _series(names: Sequence[str]) -> tuple[str, list[int]] | None:
    """The stem and the places of columns that count up from the first: `card 1`, `card 2`, …"""
    numbered = [(p, m) for p, name in enumerate(names) if (m := _NUMBERED.fullmatch(name))]
    numbers = [int(match[2]) for _, match in numbered]
    stems = {match[1] for _, match in numbered}
    if len(stems) != 1 or len(numbers) < (3 if stems == {""} else 2) or numbers[0] > 1:
        return None
    if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return None
    return stems.pop(), [place for place, _ in numbered]

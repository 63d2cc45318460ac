"""What the title of a column says that it holds, and finding the header of a table."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise, zip_longest

from engine.records.importing import vocabulary as v
from engine.records.importing.notation.phrase import phrase
from engine.records.text import fold

HEADER_WITHIN = 30
_CELLS_STUDIED = 200


class Topic(Enum):
    """What a column holds, going by its title alone."""

    PLAYER = auto()
    MY_HAND = auto()
    BANKER = auto()
    BANK = auto()
    """The banker's cards or the money, as its cells and the other titles show."""
    OF_A_SIDE = auto()
    """Something about one side other than its cards, such as `player wins`."""
    BANKER_NAME = auto()
    TOTAL = auto()
    CARD = auto()
    CARDS = auto()
    SUIT = auto()
    RECIPIENT = auto()
    HAND = auto()
    SHUFFLE = auto()
    BET = auto()
    SEAT = auto()
    DATE = auto()
    NOTE = auto()
    RESULT = auto()
    UNKNOWN = auto()
    UNTITLED = auto()


PLAYER_TOPICS, BANKER_TOPICS = (Topic.PLAYER, Topic.MY_HAND), (Topic.BANKER, Topic.BANK)

_WHOLE_TITLES = {
    Topic.CARD: "card|карта|rank|ранг|достоинство|номинал|value|значение",
    Topic.CARDS: "cards|карты|order|порядок|sequence|последовательность",
    Topic.SUIT: "suit|масть",
    Topic.RECIPIENT: "recipient|to|who|dealt to|side|role|кому|кто|получатель|сторона|роль",
    Topic.HAND: "(?:hand|duel|deal|game|раздача|рука|партия|игра|кон)(?: id| no| number)?"
    "|номер (?:раздачи|руки|партии|игры)",
    Topic.SHUFFLE: rf"(?:is |was )?(?:{v.SHUFFLE}|mixed|deck|shoe|колода)"
    "(?: id| no| number| before)?|номер (?:тасовки|колоды)|after shuffle|после тасовки",
    Topic.BET: rf"(?:(?:{v.PLAYER}|{v.ME}|размер|сумма) )?(?:{v.BET}|ставки)(?: \w+)?",
    Topic.SEAT: v.SEAT,
    Topic.DATE: "date|day|evening|(?:date ?)?time(?:stamp)?|when"
    "|дата|день|вечер|(?:дата и )?время|когда",
    Topic.BANKER_NAME: rf"(?:кто |who )?(?:{v.BANKS})|на банке|dealt by",
    Topic.NOTE: f"notes?|comments?|remarks?|marks?|{v.DARK}|{v.MARKER}|{v.HIDDEN}"
    "|примечани[ея]|заметк[аи]|комментари[йи]|пометк[аи]",
    Topic.RESULT: rf"result|outcome|winner|результат|итог|исход|победитель|{v.MONEY}|amount|сумма",
}
_SIDES = {
    Topic.PLAYER: re.compile(rf"{v.PLAYER}|p|и|user|hero|you|your"),
    Topic.MY_HAND: re.compile(v.ME),
    Topic.BANKER: re.compile(v.BANKER),
    Topic.BANK: re.compile(rf"{v.BANK}|b|d|б"),
}
_OF_CARDS = re.compile(
    r"cards?|hands?|s|c|of|the|\d+|st|nd|rd|th|first|second|third|fourth|fifth|initial|start(?:ing)?"
    r"|final|up|upcard|hole|down|open|draws?|drawn|hits?|rest|rank"
    r"|карт[аы]?|рук[аи]|у|я|перв\w+|втор\w+|трет\w+|четверт\w+|пят\w+|добор|открытая|закрытая"
)
_OF_TOTALS = re.compile(r"totals?|sum|scores?|points?|pts|value|count|очки|очков|сумма|счет|итого?")
_OF_NAMES = re.compile(r"name|nick\w*|id|имя|ник|кто")


@lru_cache(maxsize=1024)
def topic_of(title: str) -> Topic:
    words = v.words_of_title(title)
    if not words:
        return Topic.UNKNOWN if title.strip() else Topic.UNTITLED
    for topic, pattern in _WHOLE_TITLES.items():
        if re.fullmatch(pattern, " ".join(words)):
            return topic
    sides = {word: side for word in words for side, form in _SIDES.items() if form.fullmatch(word)}
    others = [word for word in words if word not in sides]
    if any(map(_OF_TOTALS.fullmatch, others)):
        return Topic.TOTAL
    found = [side for side in _SIDES if side in sides.values()]
    if not found or (found[0] in PLAYER_TOPICS and found[-1] in BANKER_TOPICS and "я" not in sides):
        return Topic.UNKNOWN
    # In «2-я карта банкира» the «я» is an ending.
    side = found[-1] if found[-1] in BANKER_TOPICS and found[0] in PLAYER_TOPICS else found[0]
    if any(map(_OF_NAMES.fullmatch, others)):
        return Topic.BANKER_NAME if side in BANKER_TOPICS else Topic.OF_A_SIDE
    return side if all(map(_OF_CARDS.fullmatch, others)) else Topic.OF_A_SIDE


def side_of(title: str) -> Topic | None:
    """The side that a title names, whatever else it says."""
    words = v.words_of_title(title)
    return next((side for side, form in _SIDES.items() if any(map(form.fullmatch, words))), None)


def find_header(rows: Sequence[Sequence[str]]) -> tuple[Sequence[str], range]:
    """The titles, and the places of their rows. There are none if no row is a header.

    It is the first row that names both sides or the cards, or else the last of words above cards.
    """
    found: tuple[Sequence[str], range] = (), range(0)
    for place, cells in enumerate(rows[:HEADER_WITHIN]):
        filled = [cell.strip() for cell in cells if cell.strip()]
        if not filled or re.match("#.", filled[0]):
            continue
        if names_the_cards(cells):
            titles = _with_subtitles(cells, next(iter(rows[place + 1 :]), ()))
            return titles or cells, range(place, place + (2 if titles else 1))
        if any(map(_is_cards, filled[:_CELLS_STUDIED])):
            if found[0]:
                break
        elif len(filled) > 1 and not any(cell[0].isdecimal() for cell in filled):
            found = cells, range(place, place + 1)
    return found


def names_the_cards(cells: Sequence[str]) -> bool:
    if series(cells[:_CELLS_STUDIED]):
        return True
    topics = set(map(topic_of, cells[:_CELLS_STUDIED])) - {Topic.UNTITLED}
    has_both = not topics.isdisjoint(PLAYER_TOPICS) and not topics.isdisjoint(BANKER_TOPICS)
    has_cards = not topics.isdisjoint((Topic.CARD, Topic.CARDS)) and len(topics) > 1
    return (has_both or has_cards) and not any(map(_is_cards, cells[:_CELLS_STUDIED]))


def card_column(titles: Sequence[str]) -> int | None:
    """The column of one card a row. `value` may be its points, so any other title is preferred."""
    places = [place for place, title in enumerate(titles) if topic_of(title) is Topic.CARD]
    return min(places, key=lambda p: fold(titles[p]) in ("value", "значение"), default=None)


def series(titles: Sequence[str]) -> list[int]:
    """The places of columns that count up from the first: `card 1`, `card 2`, …"""
    names = enumerate(" ".join(v.words_of_title(title)) for title in titles)
    numbered = {p: m for p, name in names if (m := re.fullmatch(r"(\D*?) ?(\d{1,3})", name))}
    numbers, stems = [int(m[2]) for m in numbered.values()], {m[1] for m in numbered.values()}
    counts_up = numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))
    return (
        list(numbered) if counts_up and len(stems) == 1 and len(numbers) > 1 + ("" in stems) else []
    )


def _is_cards(text: str) -> bool:
    cell = phrase(text[:200])
    if len(cell.bare) == 1:
        # `B` and Jack may be titles.
        return cell.size > 0 and topic_of(text) is Topic.UNKNOWN and cell.text != "Jack"
    return cell.size > (0 if re.search("[=:]", text) else 1)


def _with_subtitles(titles: Sequence[str], below: Sequence[str]) -> list[str]:
    """Under merged titles a second row may number the cards. Empty if it is no such row."""
    below = [cell.strip() for cell in below]
    numbers = [re.sub(r"\D", "", cell) for cell in below]
    names_cards = sum(
        bool(_OF_CARDS.fullmatch(fold(cell).strip("1234 "))) for cell in below if len(cell) > 3
    )
    is_numbered = list(pairwise(numbers)).count(("1", "2")) > 1
    if len(below) <= sum(map(bool, titles)) or not (is_numbered or names_cards > 1):
        return []
    found, merged = [], ""
    for own, subtitle in zip_longest(titles, below, fillvalue=""):
        merged = own.strip() or merged
        found.append(f"{merged} {subtitle}" if subtitle else own)
    return found

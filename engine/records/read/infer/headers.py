"""What the title of a column says that it holds, and finding the header of a table."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engine.records.errors import MAX_COLUMNS
from engine.records.read import vocabulary as v
from engine.records.read.cards.words import is_one_card, suit_of
from engine.records.read.formats.source import TableRow
from engine.records.read.infer.spans import Span, SpanKind, cut, without_signs

HEADER_WITHIN = 30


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
    DARK = auto()
    MARKER = auto()
    HIDDEN_BUST = auto()
    DATE = auto()
    TIME = auto()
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
    Topic.DARK: v.DARK,
    Topic.MARKER: v.MARKER,
    Topic.HIDDEN_BUST: v.HIDDEN,
    Topic.DATE: "date|day|evening|date ?time|timestamp|when|дата|день|вечер|дата и время|когда",
    Topic.TIME: "time|время",
    Topic.BANKER_NAME: rf"(?:кто |who )?(?:{v.BANKS})|на банке|dealt by",
    Topic.NOTE: "notes?|comments?|remarks?|marks?"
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
        return Topic.BANKER_NAME if side in BANKER_TOPICS else Topic.NOTE
    return side if all(map(_OF_CARDS.fullmatch, others)) else Topic.OF_A_SIDE


def side_of(title: str) -> Topic | None:
    """The side that a title names, whatever else it says."""
    words = v.words_of_title(title)
    return next((side for side, form in _SIDES.items() if any(map(form.fullmatch, words))), None)


class Header(NamedTuple):
    """The titles of a table's columns, and where they stand."""

    titles: Sequence[str]
    rows: int
    """How many rows the header takes, with any rows above it."""
    line: int


NO_HEADER = Header((), 0, 0)


def find_header(rows: Sequence[TableRow]) -> Header:
    """The first row that names both sides or the cards, or else the last row of words."""
    above = NO_HEADER
    for place, row in enumerate(rows[:HEADER_WITHIN]):
        filled = [cell for cell in row.cells if cell.strip()]
        if not filled or (filled[0].lstrip().startswith("#") and len(filled[0].strip()) > 1):
            continue
        if names_the_cards(row.cells):
            return _with_subtitles(
                Header(row.cells, place + 1, row.line), rows[place + 1 : place + 2]
            )
        if any(map(_is_cards, filled)):
            if not above.titles:
                continue
            return above
        if len(filled) > 1 and not any(cell.strip()[0].isdecimal() for cell in filled):
            above = Header(row.cells, place + 1, row.line)
    return above


def names_the_cards(cells: Sequence[str]) -> bool:
    topics = set(map(topic_of, cells[:MAX_COLUMNS]))
    if any(map(_is_cards, cells[:MAX_COLUMNS])) and not numbered_series(cells):
        return False
    has_both = not topics.isdisjoint(PLAYER_TOPICS) and not topics.isdisjoint(BANKER_TOPICS)
    has_cards = (
        not topics.isdisjoint((Topic.CARD, Topic.CARDS)) and len(topics - {Topic.UNTITLED}) > 1
    )
    return has_both or has_cards or numbered_series(cells) is not None


def _is_cards(cell: str) -> bool:
    spans = without_signs(cut(cell[:200]))
    cards = [span for span in spans if span.words and not _is_a_word(span)]
    is_labelled = bool(cards) and re.search("[=:]", cell)
    if len(cards) > 1 or is_labelled or any(span.kind is SpanKind.PAIR for span in cards):
        return True
    # `B` and `P1` may be titles.
    return len(cards) == len(spans) == 1 and topic_of(cell) is Topic.UNKNOWN


def _is_a_word(span: Span) -> bool:
    """Whether the span is an ordinary word that also reads as cards, such as «дата» or Jack."""
    if not span.text.isalpha() or len(span.text) < 3 or span.raw.isupper():
        return False
    return span.text == "jack" or not (is_one_card(span.text) or suit_of(span.text))


def _is_a_subtitle(cell: str) -> bool:
    """Whether the cell is like `card 1`, `3` or `total`. A larger number is more likely a card."""
    return all(map(_is_a_subtitle_word, v.words_of_title(cell)))


def _is_a_subtitle_word(word: str) -> bool:
    if word.isdecimal():
        return int(word) < 7
    if _OF_CARDS.fullmatch(word) or _OF_NAMES.fullmatch(word):
        return True
    return topic_of(word) is not Topic.UNKNOWN


def _with_subtitles(header: Header, following: Sequence[TableRow]) -> Header:
    """Under merged titles a second row may number the cards, or name the totals."""
    subtitles = [cell.strip() for row in following for cell in row.cells]
    filled = [cell for cell in subtitles if cell]
    has_merged_titles = len(subtitles) > sum(bool(title.strip()) for title in header.titles)
    has_words = sum(bool(re.search(r"[^\W\d]{3}", cell)) for cell in filled) > 1
    counts_twice = list(pairwise(filled)).count(("1", "2")) > 1
    are_subtitles = counts_twice or (has_words and all(map(_is_a_subtitle, filled)))
    if not (has_merged_titles and are_subtitles):
        return header
    titles, title = [], ""
    for place, subtitle in enumerate(subtitles):
        own = header.titles[place].strip() if place < len(header.titles) else ""
        title = own or title
        titles.append(f"{title} {subtitle}".strip() if subtitle else own)
    return Header([*titles, *header.titles[len(titles) :]], header.rows + 1, header.line)


def numbered_series(titles: Sequence[str]) -> tuple[str, list[int]] | None:
    """The stem and the places of columns that count up from the first: `card 1`, `card 2`, …"""
    names = [" ".join(v.words_of_title(title)) for title in titles]
    numbered = [
        (p, m) for p, name in enumerate(names) if (m := re.fullmatch(r"(\D*?) ?(\d{1,3})", name))
    ]
    numbers = [int(match[2]) for _, match in numbered]
    stems = {match[1] for _, match in numbered}
    if len(stems) != 1 or len(numbers) < (3 if stems == {""} else 2) or numbers[0] > 1:
        return None
    if numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        return None
    return stems.pop(), [place for place, _ in numbered]

"""What one line of text is: cards, a hand, a mark, or a heading."""

import re
import sys
from difflib import get_close_matches
from functools import lru_cache

from engine.records.errors import Problem, RecordError
from engine.records.read.cards.words import fold, is_one_card, readings, suggestion, suit_of
from engine.records.read.draft import BLANK, HEADING, SHUFFLE, Item, Marks, Part, Words

PLAYER = "player|игрок|понтер"
BANKER = "banker|dealer|банкир|банкомет|дилер|крупье"
SHUFFLE_WORDS = (
    "shuffle", "shuffled", "reshuffle", "тасовка", "перетасовка", "растасовка", "тасует",
    "перетасовал", "перемешал",
)  # fmt: skip
_KEYWORDS = {
    Part.CUT: "cut|подрезка|срез",
    Part.UP: "up|открыта|открытая",
    Part.HELD: "held|отложены|отложена",
}
_KEYWORD = re.compile("|".join(rf"(?P<{p.name}>{words})\b:?" for p, words in _KEYWORDS.items()))
_ROUND = re.compile(r"\W*(?:round|круг|раунд)\W*\d*\W*")
_RULE = re.compile(r"(?:[-=_*~] ?){3,}")

_DATE = r"\d{4}[-./]\d\d?[-./]\d\d?t?|\d\d?[-./]\d\d?[-./](?:\d{4}|\d\d)\b"
_STAMP = re.compile(rf"(?:\[?(?:{_DATE}|\d\d?:\d\d(?::\d\d)?\b(?: ?[ap]m\b)?)\]?[\s,;:|-]*)+")
_NUMBER = re.compile(r"#?\d+ ?(?:[):]|\.(?!0\b))|[-*•] ")
_LABEL = re.compile(r"([^\W\d_][^:|]{0,60}):|((?:deck|колода)[ #]*\d+)\b[.)]?")
_COMMENT = re.compile(r"(?:^|(?<=[\s,;]))(?:#|//).*")
_FEED = re.compile(r"\d{1,2} ?\(([^()]{1,200})\)[^()]{0,20}?(?<!\d)\d{1,2} ?\(([^()]{0,200})\)")
_FEED_NUMBER = re.compile(r"#n?\d+ ?[.):]|#n\d")
_BAR = re.compile(r"[|/]|(?<!\S)(?:-+|vs\.?|против)(?!\S)")
_SIDE = re.compile(
    rf"(?<!\w)(?:(?P<player>(?:{PLAYER})(?: ?\d:|\b:?)|(?:me|я|p|и):)"
    rf"|(?P<banker>(?:{BANKER})\b:?|(?:bank|банк|b|d|б):))"
)
_MARK = re.compile(
    r"(?<!\w)(?:(?:(?P<bet>bet|ставка)|(?P<seat>seat|место))(?: ?[=:] ?| )(?P<value>[^\s,;]*)"
    r"|(?P<dark>dark|темная|втемную)\b|(?P<marker>marker|маркер)\b)"
)
_RESULT = re.compile(
    r"\(\d\d?\)|(?<![^\W\d])= ?\d\d?\b|[✅❌]"
    r"|\b(?:win|won|loss|lost|lose|bust|push|tie|перебор|очко|выигр\w+|проигр\w+|ничья)\b"
)
_WORD = re.compile(r"[^\s,;\"'«»“”‘’()\[\]]+")
_ASIDE = re.compile(r"\([^()]{3,200}\)")
_JOINED = re.compile(r"(?<![^\s|])[\w♠♥♦♣]{1,3}(?:[-+][\w♠♥♦♣]{1,3})+(?![^\s|])")
_LONG_RUN = 9
_CARD = "(?:(?:10|[2-9JQKA])[♠♥♦♣]?|[?])"
_PLAIN_HAND = re.compile(
    rf"((?:{_CARD} )+)\|((?: {_CARD})*)"
    r"(?: +bet=([0-9]{1,15}))?(?: +seat=([0-9]))?( +dark)?( +marker)?"
)
"""A hand as the product writes it, which long records are made of and is read at once."""


def split_words(text: str) -> Words:
    """The words of folded text, without what only joins or ends them."""
    found = (word.rstrip(".").removesuffix(".0") for word in _WORD.findall(text))
    return tuple([sys.intern(word) for word in found if word and word != "of"])


def read_mark(name: str, value: str) -> int:
    number = re.fullmatch(r"[$€]?([0-9]{1,15})(?:\.0+)?(?:[$€₽]|р\.?|руб\.?)?", value)
    if not number:
        raise RecordError(Problem.BAD_MARK, text=f"{name}={value}")
    return int(number[1])


def is_feed(line: str) -> bool:
    """Whether it is a result such as `#N7. 20(A♦9♥) - 24(7♦7♥10♥)`."""
    return "(" in line and _feed(fold(line).strip()) is not None


def _feed(text: str) -> Item | None:
    match = _FEED.search(text)
    if not match or match[1].isdecimal() or (text[0] == "#" and not _FEED_NUMBER.match(text)):
        return None
    sides = split_words(match[1]), split_words(match[2])
    return Item(Part.HAND, sides) if any(map(readings, sides[0] + sides[1])) else None


@lru_cache(maxsize=4096)
def read_line(line: str) -> tuple[Item, ...]:
    """The line's items: none for a comment. A mistyped card stays among its words."""
    if plain := _PLAIN_HAND.fullmatch(line):
        return (_plain_hand(*plain.groups()),)
    text = " ".join(fold(line).split()).strip(' ,;"')
    if not text:
        return (BLANK,)
    if "(" in text and (feed := _feed(text)):
        return (feed,)
    if _RULE.fullmatch(text):
        return (SHUFFLE,)
    if text[0] == "#" and _FEED_NUMBER.match(text):
        if not _NUMBER.match(text):
            return (HEADING,)
        text = text[1:]
    text = _COMMENT.sub("", re.sub(r"(?<=[^\W\d_]{3}) ?#(?=\d)", " ", text)).strip()
    if not text:
        return ()
    for prefix in (_STAMP, _NUMBER, _STAMP):
        if match := prefix.match(text):
            text = text[match.end() :].strip()
    return _items(_JOINED.sub(_apart, _ASIDE.sub(_without_remark, text)).strip() or text)


def _without_remark(aside: re.Match[str]) -> str:
    kinds = {_kind(word, in_hand=False) for word in split_words(aside[0])}
    return " " if "w" in kinds and kinds.isdisjoint("cs") else aside[0]


def _apart(joined: re.Match[str]) -> str:
    """`7+K+9` is three cards. So is `7-K-9`, but `10-8` is taken for them only beside a bar."""
    parts = re.split("[-+]", joined[0])
    is_plain = "+" in joined[0] or "|" in joined.string or not all(map(str.isdecimal, parts))
    return " ".join(parts) if is_plain and all(map(is_one_card, parts)) else joined[0]


def _plain_hand(player: str, banker: str, bet: str, seat: str, dark: str, marker: str) -> Item:
    sides = tuple(tuple(map(sys.intern, side.lower().split())) for side in (player, banker))
    marks = Marks(int(bet) if bet else None, int(seat) if seat else None, bool(dark), bool(marker))
    return Item(Part.HAND, sides, marks)


def _items(text: str) -> tuple[Item, ...]:
    if _is_shuffle(text):
        return (SHUFFLE,)
    if _ROUND.fullmatch(text):
        return (Item(Part.ROUND),)
    if keyword := _KEYWORD.match(text):
        words = split_words(text[keyword.end() :])
        if not words or _are_cards(words):
            return (Item(Part[keyword.lastgroup or ""], (words,)),)
    if hand := _labelled_hand(text):
        return (hand,)
    if (label := _LABEL.match(text)) and not is_one_card(label[0][:-1]):
        return _after_label(label[1] or label[2], text[label.end() :])
    return (_hand_or_cards(text),)


def _is_shuffle(text: str) -> bool:
    word = re.fullmatch(r"[\W_]*([^\W\d_]{5,14}|new deck|новая колода)[\W_]*(?:\d+[\W_]*)?", text)
    return bool(word and (" " in word[1] or get_close_matches(word[1], SHUFFLE_WORDS, 1, 0.85)))


def _after_label(label: str, text: str) -> tuple[Item, ...]:
    item = _hand_or_cards(text)
    if item.part is Part.HAND or re.match(r"(?:card|карта)\b", label):
        return (item,)
    divider = SHUFFLE if _is_shuffle(label) else HEADING
    # `Players: 6` is a remark.
    if item is HEADING or (len(item.sides[0]) < 3 and "".join(item.sides[0]).isdecimal()):
        return (divider,)
    return divider, item


def _take_marks(text: str) -> tuple[str, Marks]:
    found: dict[str, int] = {}
    for mark in _MARK.finditer(text):
        name = next(name for name in Marks._fields if mark[name])
        found[name] = read_mark(name, mark["value"]) if name in ("bet", "seat") else 1
    marks = Marks(found.get("bet"), found.get("seat"), "dark" in found, "marker" in found)
    return _RESULT.sub(" ", _MARK.sub(" ", text)), marks


def _labelled_hand(text: str) -> Item | None:
    labels = list(_SIDE.finditer(text))
    if not labels or len(labels) > 2 or len({label.lastgroup for label in labels}) < len(labels):
        return None
    # Alone on a line, `Player 2` is a heading and `Bank: 100` is money.
    is_bare = labels[0][0][-1] != ":" and len(split_words(text[labels[0].end() :])) < 2
    if len(labels) == 1 and (is_bare or labels[0][0] in ("bank:", "банк:")):
        return None
    ends = [label.start() for label in labels[1:]] + [len(text)]
    texts = {
        label.lastgroup: _BAR.sub(" ", text[label.end() : end])
        for label, end in zip(labels, ends, strict=True)
    }
    words = split_words(_RESULT.sub(" ", _MARK.sub(" ", " ".join(texts.values()))))
    if words and not _are_cards(words, in_hand=True):
        return None
    marks = _take_marks(text)[1]
    sides = {side: split_words(_take_marks(cards)[0]) for side, cards in texts.items()}
    if len(sides) == 2:
        return Item(Part.HAND, (sides["player"], sides["banker"]), marks) if words else None
    if _BAR.search(text.rstrip(" |/-")):
        return None
    ((side, cards),) = sides.items()
    return Item(Part[str(side).upper()], (cards,), marks)


def _hand_or_cards(text: str) -> Item:
    if _BAR.search(text):
        words = split_words(_BAR.sub(" ", _RESULT.sub(" ", _MARK.sub(" ", text))))
        if not _are_cards(words, in_hand=True):
            return HEADING
        text, marks = _take_marks(text)
        return Item(Part.HAND, tuple(map(split_words, _BAR.split(text))), marks)
    words, without_result = split_words(text), split_words(_RESULT.sub(" ", text))
    words = without_result if len(without_result) > 1 else words
    return Item(Part.CARDS, (words,)) if _are_cards(words) else HEADING


def _are_cards(words: Words, *, in_hand: bool = False) -> bool:
    """Whether these are cards, perhaps with a slip among them, and not a title or a date."""
    kinds = "".join([_kind(word, in_hand) for word in words])
    if "w" not in kinds:
        return bool(kinds.strip("n"))
    longest = max(map(len, re.findall("[cs]*", kinds)))
    cards = kinds.count("c") + kinds.count("s")
    return "s" in kinds or longest >= 3 or cards > (1 if in_hand else 2) * kinds.count("w")


@lru_cache(maxsize=4096)
def _kind(word: str, in_hand: bool) -> str:
    """s: surely a card; c: a card, suit or small number; m: mistyped; n: a number; w: a word."""
    if any(symbol in word for symbol in "♠♥♦♣") and len(word) > 1:
        return "s"
    if is_one_card(word) or suit_of(word):
        return "s" if word[0].isdecimal() and not word.isdecimal() else "c"
    plain = word.isalpha() or word.isdecimal()
    if found := readings(word):
        # `дата` and `2345` read as cards too.
        suited = any(signs[0].suit for signs in found.values())
        if in_hand or suited or not plain or len(word) >= _LONG_RUN:
            return "c"
    if word.isdecimal():
        return "m" if len(word) <= 2 or suggestion(word) else "n"
    if not any(map(str.isalnum, word)):
        return "n"
    return "m" if len(word) <= 2 or suggestion(word) or (len(word) == 3 and not plain) else "w"

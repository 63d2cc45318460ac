"""What was assumed, passed over or noticed in a record. The trainer puts these into words."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.game.cards import Card

MAX_SKIPPED = 200


class Remark(Enum):
    """The kind of a Note: an assumption of the reader, or an oddity in the record."""

    ENCODING = auto()
    SHEET = auto()
    COLUMNS_PASSED = auto()
    TWO_COLUMNS = auto()
    BANKER_FIRST = auto()
    NUMBERS_BESIDE = auto()
    TOTALS_DIFFER = auto()
    ERROR_CELLS = auto()
    SHUFFLE_IN_WORDS = auto()
    DATES_UNCLEAR = auto()
    T_IS_TEN = auto()
    T_IS_ACE = auto()
    POINTS = auto()
    RUN_TOGETHER = auto()
    NO_BAR = auto()
    DECK_SIZE = auto()
    SMALL_DECK = auto()
    SHOE = auto()
    SHUFFLE_AT_HEADINGS = auto()
    SHUFFLE_AT_BLANKS = auto()
    SHUFFLE_EACH_LINE = auto()
    SHUFFLE_EACH_HAND = auto()
    SHUFFLE_EACH_DECK = auto()
    USUAL_RULES = auto()
    USUAL_RULES_DO_NOT_FIT = auto()

    RECORD_COPIED = auto()
    DECK_LACKS = auto()
    DECK_COPIED = auto()
    DECK_SORTED = auto()
    SUITS_PARTIAL = auto()
    PLAYERS_REORDERED = auto()
    HANDS_SORTED = auto()
    FIRST_TWO_SORTED = auto()
    HANDS_COPIED = auto()
    NO_WINS = auto()
    NO_LOSSES = auto()
    NO_BUSTS = auto()
    FEW_WINS = auto()
    FEW_LOSSES = auto()
    FEW_SHOWDOWNS = auto()
    FEW_BUSTS = auto()
    FEW_TWENTY_ONES = auto()
    PLAYERS_BUST_CARD = auto()
    BANKERS_BUST_CARD = auto()
    CARDS_UNSEEN = auto()
    OWN_HANDS_UNMARKED = auto()
    TURNS_DO_NOT_ADD_UP = auto()


@dataclass(frozen=True, slots=True)
class Note:
    """A remark about a record, with the lines, number, cards or names that its wording needs."""

    remark: Remark
    lines: tuple[int, ...] = ()
    number: int = 0
    cards: tuple[Card, ...] = ()
    names: tuple[str, ...] = ()
    """Text from the user's file."""
    source: str = ""
    """The file that the note is about, where several are judged as one."""


class Skipped(NamedTuple):
    """Text of the file that was not read as cards, marks, a banker or a date."""

    line: int | None
    text: str
    source: str = ""


class Unread(NamedTuple):
    """A line that was not understood and could be a change of banker, and who banked before it."""

    line: int | None
    text: str
    banker: str | None
    source: str = ""

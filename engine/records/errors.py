"""Why a record cannot be read, and the limits on its size."""

from enum import Enum, auto
from typing import Any, NamedTuple

from engine.records.fields import Field

MAX_BYTES = 20 * 2**20
MAX_CARDS = 1_000_000
MAX_LINES = 3_000_000
MAX_PROSE = 1000
"""The most lines in a row that may hold no card."""
MAX_PROSE_SIZE = 200_000
"""The most characters in such a stretch of lines."""
MAX_LINE = 100_000
"""The most characters in a line that is not all cards."""
MAX_HAND = 24
MAX_UNPACKED = 50 * 2**20
MAX_CELLS = 2_000_000
MAX_COLUMNS = 600
MAX_JSON_DEPTH = 8


class Problem(Enum):
    """Why a file was refused. The trainer puts each problem into words."""

    TOO_LARGE = auto()
    TOO_MANY_CARDS = auto()
    TOO_MANY_LINES = auto()
    TOO_MUCH_PROSE = auto()
    LINE_TOO_LONG = auto()
    WORKBOOK_TOO_LARGE = auto()
    TOO_MANY_COLUMNS = auto()
    JSON_TOO_DEEP = auto()

    EMPTY = auto()
    NO_CARDS = auto()
    BINARY = auto()
    WRONG_ENCODING = auto()
    BAD_WORKBOOK = auto()
    BAD_ARCHIVE = auto()
    LOCKED_WORKBOOK = auto()
    DATE_OUT_OF_RANGE = auto()
    NO_SUCH_SHEET = auto()
    BAD_JSON = auto()
    BAD_TABLE = auto()
    NOT_A_CARD = auto()
    NOT_A_RECIPIENT = auto()
    BAD_MARK = auto()
    ONE_CARD_WANTED = auto()
    BAD_DATE = auto()
    TOTAL_FOR_CARDS = auto()
    HAND_TURNED_DATE = auto()
    HANDS_IN_ONE_CELL = auto()
    HAND_OUT_OF_PLACE = auto()
    HEADER_CHANGES = auto()
    NO_BAR = auto()
    MANY_BARS = auto()
    HAND_TOO_LONG = auto()
    NO_HANDS = auto()
    UNLIKE_RECORDS = auto()
    NOT_A_LOG = auto()
    NO_SHUFFLES = auto()
    CHANGED_MEANWHILE = auto()
    SEVERAL_EVENINGS = auto()
    SAME_ID = auto()
    NOT_A_NAME = auto()
    NOT_ONE_OCHKO_DECK = auto()

    TOTALS_ONLY = auto()
    POKER = auto()
    COLOURS = auto()
    COUNTS = auto()
    REDRAWN_HANDS = auto()
    LINE_A_DRAW = auto()
    WEB_PAGE = auto()
    DOCUMENT = auto()
    MANY_HANDS = auto()
    FIELDS_DO_NOT_FIT = auto()

    SHOE = auto()
    SHUFFLED_EVERY_HAND = auto()
    WHO_BANKS = auto()
    ONE_SIDE_A_LINE = auto()
    AMBIGUOUS_LAYOUT = auto()
    AMBIGUOUS_WORD = auto()
    AMBIGUOUS_T = auto()
    AMBIGUOUS_SUITS = auto()
    AMBIGUOUS_SHUFFLES = auto()
    AMBIGUOUS_DATES = auto()

    ALARM_RESTS_ON_SHUFFLES = auto()
    ALARM_RESTS_ON_DECK = auto()
    ALARM_RESTS_ON_LAYOUT = auto()
    ALARM_RESTS_ON_DECK_LOG = auto()


class FlagValue(NamedTuple):
    """A field of Options, which is a flag of the same name, and the value to give it."""

    option: str
    value: Any


class Assumption(NamedTuple):
    """What was taken for granted, the plausible rivals, and what to ask if an alarm rests on it.

    It has no rivals where the other reading is a form that cannot be judged.
    """

    problem: Problem
    taken: FlagValue
    rivals: tuple[FlagValue, ...] = ()


class RecordError(ValueError):
    """A record that cannot be read. `line` and `column` count from 1, and may be None.

    With `answers` or `fields` it is a question, which other Options can settle.
    """

    def __init__(
        self,
        problem: Problem,
        line: int | None = None,
        text: str = "",
        *,
        column: int | None = None,
        hint: str = "",
        fields: tuple[Field, ...] = (),
        answers: tuple[FlagValue, ...] = (),
    ) -> None:
        super().__init__(problem, line, text)
        self.problem, self.line, self.column = problem, line, column
        self.text = text
        """The text at fault, as the file has it."""
        self.hint = hint
        """What helps to mend the fault, such as the card that was probably meant."""
        self.fields = fields
        """The fields of the file, where the user could say which is which."""
        self.answers = answers
        self.encoding = ""
        """The encoding that the file was taken to have, where another could be the cause."""

    def __str__(self) -> str:
        cause = self.problem.name.lower().replace("_", " ")
        place = f"line {self.line}: " if self.line else ""
        return f"{place}{cause}: {self.text!r}" if self.text else place + cause

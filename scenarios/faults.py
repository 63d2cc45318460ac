"""What can be wrong with a scenario. The trainer puts these into words."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

Place = tuple[str | int, ...]
"""Keys, and places in lists from 0."""

MAX_BYTES = 2**20
MAX_DUELS = 3000


class FaultKind(Enum):
    TOO_LARGE = auto()
    NOT_TEXT = auto()
    EMPTY = auto()
    BAD_TOML = auto()
    MISSING = auto()
    UNKNOWN_KEY = auto()
    UNKNOWN_FACT = auto()
    WRONG_TYPE = auto()
    NOT_ALLOWED = auto()
    NEEDS = auto()
    EXCLUDES = auto()
    NOT_A_CARD = auto()
    CARD_TWICE = auto()
    MOVE_REFUSED = auto()
    MOVE_UNUSED = auto()
    GAME_OVER = auto()
    TOO_LONG = auto()
    NOT_SO = auto()


class ScenarioFault(NamedTuple):
    """`value` is what the file has at `place`, and `allowed` is what would be right there."""

    kind: FaultKind
    place: Place = ()
    value: object = None
    allowed: range | tuple[object, ...] = ()
    line: int | None = None
    hint: str = ""
    """The name that was probably meant, if one is misspelt."""


class ScenarioError(ValueError):
    """Holds every fault that was found in one scenario."""

    def __init__(self, *faults: ScenarioFault) -> None:
        super().__init__(*faults)
        self.faults: Sequence[ScenarioFault] = faults

"""The house rules."""

from dataclasses import dataclass, replace
from functools import cache
from numbers import Integral, Rational, Real
from typing import Literal, NamedTuple, TypeVar, cast, get_args

Discard = Literal["closed", "top", "open"]
Tie = Literal["banker", "push"]
Ace = Literal["eleven", "one-or-eleven"]

MIN_SEATS = 2
MAX_SEATS = 6
MAX_MONEY = 10**12

T = TypeVar("T")


class RuleError(ValueError):
    """A setting that the game cannot be played with.

    `allowed` is the range of whole numbers, or the choices, that `option` may take.
    """

    def __init__(self, option: str, value: object, allowed: range | tuple[object, ...]) -> None:
        super().__init__(option, value, allowed)
        self.option, self.value, self.allowed = option, value, allowed

    def __str__(self) -> str:
        return f"{self.option}={self.value!r} is not in {self.allowed!r}"


def python_number(value: T) -> T:
    """A NumPy integer or float as Python's own. A bool, or what is no number, stays as it is."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return cast(T, int(value))
    if isinstance(value, Real) and not isinstance(value, Rational):
        return cast(T, float(value))
    return value


def require(option: str, value: object, allowed: range | tuple[object, ...]) -> None:
    """Raise RuleError unless the value is allowed."""
    # The type goes first: looking for anything but an int in a range walks all of it.
    if (isinstance(allowed, range) and type(value) is not int) or value not in allowed:
        raise RuleError(option, value, allowed)


class Variants(NamedTuple):
    """The house rules that change how a hand is played, and so how its record is read."""

    ace: Ace = "eleven"
    five_cards: bool = False
    """No hand may take a sixth card."""
    open_card: bool = False
    """The banker's first card always lies face up."""

    @property
    def ace_may_be_one(self) -> bool:
        return self.ace == "one-or-eleven"


BASE_GAME = Variants()
LOW_ACE = Variants("one-or-eleven")
_variants = cache(Variants)
"""The table asks for its variants at every card."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """What a table agrees on before the first deal. See docs/rules.md."""

    discard: Discard = "open"
    tie: Tie = "banker"
    twenty_one_wins_at_once: bool = True
    shuffle_every_duel: bool = False
    declare_by_hand: bool = False
    purse: int = 1000
    stake: int = 100
    min_bet: int = 5
    fine: int = 10
    max_rounds: int = 20
    ace: Ace = "eleven"
    five_cards: bool = False
    open_card: bool = False

    @property
    def variants(self) -> Variants:
        return _variants(self.ace, self.five_cards, self.open_card)

    def with_variants(self, variants: Variants) -> "Rules":
        return replace(self, **variants._asdict())

    def __post_init__(self) -> None:
        require("ace", self.ace, get_args(Ace))
        require("discard", self.discard, get_args(Discard))
        require("tie", self.tie, get_args(Tie))
        require("purse", self.purse, range(1, MAX_MONEY + 1))
        require("stake", self.stake, range(1, self.purse + 1))
        require("min_bet", self.min_bet, range(1, self.stake + 1))
        require("fine", self.fine, range(MAX_MONEY + 1))
        require("max_rounds", self.max_rounds, range(1, MAX_MONEY + 1))

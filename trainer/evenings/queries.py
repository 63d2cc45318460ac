"""The questions that the recorder can put, as data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.game.cards import Card

Callback = Callable[[], object]


def nothing() -> None:
    pass


class KeyedAnswer(NamedTuple):
    key: str
    label: str
    action: Callback = nothing


@dataclass(frozen=True, slots=True)
class Query:
    """A question with a key for each answer. Escape closes it, and calls `on_escape`."""

    text: str
    answers: Sequence[KeyedAnswer]
    on_escape: Callback = nothing


@dataclass(frozen=True, slots=True)
class CardQuery:
    """A question that one card answers."""

    text: str
    accept: Callable[[Card], object]


@dataclass(slots=True)
class TextQuery:
    """A question that is answered by typing. Before anything is typed, a digit takes a choice."""

    text: str
    accept: Callable[[str], object]
    typed: str = ""
    choices: Sequence[str] = ()
    is_amount: bool = False


AnyQuery = Query | CardQuery | TextQuery

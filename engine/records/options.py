"""What a user can say about a file that the file does not say itself."""

import codecs
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from engine.game.cards import DECK_SIZES
from engine.game.rules import BASE_GAME, RuleError, Variants, python_number, require
from engine.records.errors import MAX_CARDS, FlagValue
from engine.records.fields import SIDES, Meaning
from engine.records.record import MAX_DECKS

TMeans = Literal["ten", "ace"]
SuitPlace = Literal["after", "before", "none"]
DateOrder = Literal["day-first", "month-first"]
ShufflePlace = Literal["hand", "line", "card", "heading", "blank", "mark"]
ShuffleEvery = ShufflePlace | int
TALK = ""
"""The answer that a line was talk, and changed no banker."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """How to read a record. What is None is inferred from the file. Raises RuleError."""

    deck: int | None = None
    decks: int | None = None
    shuffle_every: ShuffleEvery | None = None
    t_means: TMeans | None = None
    suits: SuitPlace | None = None
    encoding: str | None = None
    sheet: str | None = None
    fields: tuple[Meaning, ...] | None = None
    """What each field holds, in the order of the file."""
    variants: tuple[tuple[str, Any], ...] = ()
    """Fields of Variants with their values, which hold whatever the file states."""
    usual_variants: Variants = BASE_GAME
    """Those of the user's own table, for a hand log that states none and fits them."""
    dates: DateOrder | None = None
    needs_dates: bool = False
    """Ask about a date such as 3/6/2026, and do not just leave it out."""
    first_banker: str | None = None
    """Who banks where the text begins, if it goes on from other hands."""
    remarks: bool = False
    """Lines that were not understood are talk, and change no banker."""
    bankers: tuple[str | None, ...] = ()
    """For the first such lines, in order: who banks after each, None if not known, or TALK."""

    def __post_init__(self) -> None:
        for name in ("deck", "decks", "shuffle_every"):
            object.__setattr__(self, name, python_number(getattr(self, name)))
        for name, allowed in (
            ("deck", DECK_SIZES),
            ("decks", range(1, MAX_DECKS + 1)),
            ("t_means", get_args(TMeans)),
            ("suits", get_args(SuitPlace)),
            ("dates", get_args(DateOrder)),
        ):
            if getattr(self, name) is not None:
                require(name, getattr(self, name), allowed)
        if type(self.shuffle_every) is int:
            require("shuffle_every", self.shuffle_every, range(1, MAX_CARDS + 1))
        elif self.shuffle_every not in (None, *get_args(ShufflePlace)):
            raise RuleError("shuffle_every", self.shuffle_every, (*get_args(ShufflePlace), "1…"))
        if self.fields is not None:
            _check_fields(self.fields)
        if self.encoding is not None:
            try:
                codecs.lookup(self.encoding)
                "".encode(self.encoding)
            except (LookupError, ValueError):
                choices = ("utf-8", "utf-16", "cp1251", "koi8-r", "cp866")
                raise RuleError("encoding", self.encoding, choices) from None

    def answered(self, answer: FlagValue) -> "Options":
        return replace(self, **{answer.option: answer.value})


def _check_fields(fields: tuple[Meaning, ...]) -> None:
    is_hand_log = Meaning.BANKER in fields and Meaning.CARDS not in fields
    is_deck_log = Meaning.CARDS in fields and not any(side in fields for side in SIDES)
    if not (is_hand_log or is_deck_log):
        examples = ("player,banker", "skip,banker,player,bet", "banker", "skip,cards")
        raise RuleError("fields", ",".join(fields), tuple(f"“{text}”" for text in examples))

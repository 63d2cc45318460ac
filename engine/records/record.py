"""A record of play: a hand log or a deck log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Literal

from engine.game.cards import OCHKO_DECK, Card, MaybeCard
from engine.game.rules import BASE_GAME, Variants
from engine.records.errors import Assumption
from engine.records.fields import Field
from engine.records.notes import Note, Skipped, Unread

Kind = Literal["hands", "decks"]
Amount = int | Decimal

MAX_DECKS = 8
ENDLESS_SHOE = 10**6
"""Stands for a shuffle after every card: a shoe so deep that no card dealt changes the odds."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One step of a record. `line` is its line in the file, and is ignored in comparisons."""

    line: int | None = field(default=None, compare=False, kw_only=True)

    @property
    def dealt(self) -> tuple[MaybeCard, ...]:
        """The cards that this entry counts. Held and open cards count in their duels."""
        return ()


@dataclass(frozen=True, slots=True)
class Shuffle(Entry):
    """The deck was shuffled here."""


@dataclass(frozen=True, slots=True)
class ImpliedShuffle(Shuffle):
    """The shuffle with which a new evening, date or banker begins, if it is not written."""


@dataclass(frozen=True, slots=True)
class Header(Entry):
    """A line that says something about all the hands after it."""


@dataclass(frozen=True, slots=True)
class NewEvening(Header):
    """Begins an evening, and forgets the date, banker, players and rules before it."""

    id: str
    revision: int
    """Rises with every change."""


@dataclass(frozen=True, slots=True)
class Players(Header):
    """So many play against the banker, and each of their duels has a line. None ends that."""

    count: int | None


@dataclass(frozen=True, slots=True)
class NewDate(Header):
    """The day of the hands that follow."""

    day: date


@dataclass(frozen=True, slots=True)
class NewBanker(Header):
    """Who banks the hands that follow, if known. The name does not carry over to another file."""

    name: str | None


@dataclass(frozen=True, slots=True)
class NewFile(Shuffle):
    """Where another file begins, in records that are judged as one."""

    source: str


@dataclass(frozen=True, slots=True)
class Round(Entry):
    """An opening deal."""


@dataclass(frozen=True, slots=True)
class Cut(Entry):
    """The card that the cut showed, which becomes the marker."""

    card: Card

    @property
    def dealt(self) -> tuple[MaybeCard, ...]:
        return (self.card,)


@dataclass(frozen=True, slots=True)
class Up(Entry):
    """The banker's first card, dealt face up."""

    card: Card


@dataclass(frozen=True, slots=True)
class Held(Entry):
    """First cards that lay on the table during the shuffle before."""

    cards: tuple[MaybeCard, ...]


@dataclass(frozen=True, slots=True)
class Duel(Entry):
    """One hand. `player` is empty where only the banker's cards were written."""

    player: tuple[MaybeCard, ...]
    banker: tuple[MaybeCard, ...] = ()
    bet: Amount | None = None
    seat: int | None = None
    dark: bool = False
    marker: bool = False
    hidden_bust: bool = False
    mine: bool = False
    """The player is the person who wrote the record."""
    player_unordered: bool = False
    banker_unordered: bool = False
    """An unordered side's cards were shown at once, so their order is not known."""
    variants: Variants = BASE_GAME
    """Those that were stated for this hand."""

    @property
    def dealt(self) -> tuple[MaybeCard, ...]:
        return self.player + self.banker

    @property
    def is_missed(self) -> bool:
        """It took place, and nothing of it was written."""
        return not (self.player or self.banker)


@dataclass(frozen=True, slots=True)
class LoggedDeck(Entry):
    """The cards between two shuffles of a deck log, and the line that each stood on."""

    cards: tuple[MaybeCard, ...]
    lines: Sequence[int | None] = field(default=(), compare=False)

    @property
    def dealt(self) -> tuple[MaybeCard, ...]:
        return self.cards


@dataclass(frozen=True, slots=True)
class Record:
    """What was written down about a game. Only `kind`, `deck` and `decks` are public."""

    entries: tuple[Entry, ...]
    kind: Kind = "hands"
    deck: int = OCHKO_DECK
    """The cards in one deck."""
    decks: int = 1
    """The decks in the shoe."""
    notes: tuple[Note, ...] = field(default=(), compare=False)
    skipped: tuple[Skipped, ...] = field(default=(), compare=False)
    """What the reader passed over, up to MAX_SKIPPED of it."""
    skipped_count: int = field(default=0, compare=False)
    fields: tuple[Field, ...] = field(default=(), compare=False)
    """The fields of the file, where `Options.fields` could give them other meanings."""
    states_rules: bool = field(default=False, compare=False)
    unread: tuple[Unread, ...] = field(default=(), compare=False)
    """The lines that could be a change of banker. The hands after each have no name."""
    assumed: tuple[Assumption, ...] = field(default=(), compare=False)
    """What the file did not say, and could have been otherwise."""

    @property
    def is_ochko(self) -> bool:
        """Whether it is a hand log of one deck of 36 cards."""
        return (self.kind, self.deck, self.decks) == ("hands", OCHKO_DECK, 1)

    @property
    def first_day(self) -> date | None:
        return next((entry.day for entry in self.entries if isinstance(entry, NewDate)), None)

    @property
    def evening(self) -> NewEvening | None:
        """Its first `evening` line."""
        return next((entry for entry in self.entries if isinstance(entry, NewEvening)), None)

    def variants(self) -> list[Variants]:
        """Those that its hands were played under, each once."""
        return list(dict.fromkeys(duel.variants for duel in self.duels()))

    def duels(self) -> Iterator[Duel]:
        return (entry for entry in self.entries if isinstance(entry, Duel))

    def files(self) -> Iterator[tuple[str, list[Entry]]]:
        """The entries of each file in the record, under its name if there are several."""
        source, entries = "", list[Entry]()
        for entry in self.entries:
            if isinstance(entry, NewFile):
                if entries:
                    yield source, entries
                source, entries = entry.source, []
            entries.append(entry)
        yield source, entries

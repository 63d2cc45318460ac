"""Everything that happens at the table. Seats count from 0, and None stands for an onlooker."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from engine.game.cards import Card, MaybeCard
from engine.game.hand import Outcome


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened, told in full. `seen_by` hides what a seat could not see."""

    def seen_by(self, viewer: int | None) -> "Event | None":
        """This event as it looks from that seat, or None if nothing of it shows."""
        return self


class Purpose(Enum):
    """Why a card is dealt."""

    FIRST = auto()
    DRAW = auto()
    DARK = auto()


class PaymentReason(Enum):
    """Why money moves."""

    STAKE = auto()
    BET = auto()
    SIDE_BET = auto()
    MARKER_FINE = auto()
    SILENT_21_FINE = auto()
    CHALLENGE_FINE = auto()
    TAKINGS = auto()


@dataclass(frozen=True, slots=True)
class BankOpened(Event):
    banker: int


@dataclass(frozen=True, slots=True)
class Shuffled(Event):
    """All the cards but those on the table were shuffled. `size` is their number."""

    size: int


@dataclass(frozen=True, slots=True)
class Ordered(Event):
    """The order that a shuffle left, bottom first. No seat sees it."""

    cards: tuple[Card, ...]

    def seen_by(self, viewer: int | None) -> None:
        return None


@dataclass(frozen=True, slots=True)
class DeckCut(Event):
    """The deck was cut, and the marker shown. No card behind the marker is dealt."""

    marker: Card


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    number: int


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    """A card went to `seat`. Of the face-down cards, the seat sees only its own draws."""

    seat: int
    card: MaybeCard
    purpose: Purpose
    face_up: bool

    def seen_by(self, viewer: int | None) -> Event:
        if self.face_up or (viewer == self.seat and self.purpose is Purpose.DRAW):
            return self
        return Dealt(self.seat, None, self.purpose, self.face_up)


@dataclass(frozen=True, slots=True)
class Glimpsed(Event):
    """The banker `by` saw the bottom card, and must choose whether `seat` gets it."""

    seat: int
    card: Card
    by: int

    def seen_by(self, viewer: int | None) -> Event | None:
        return self if viewer == self.by else None


@dataclass(frozen=True, slots=True)
class Glided(Event):
    """The banker held a card back from `seat`, who gets the one behind it."""

    seat: int
    held: Card
    by: int | None = None
    """The banker's seat, if the table asked him. No other seat sees this event."""

    def seen_by(self, viewer: int | None) -> Event | None:
        return self if viewer is not None and viewer == self.by else None


@dataclass(frozen=True, slots=True)
class Looked(Event):
    """The seat `by` looked at the first card of `seat`: its own, or one that it may bet on."""

    seat: int
    card: MaybeCard
    by: int

    def seen_by(self, viewer: int | None) -> Event:
        return self if viewer == self.by else Looked(self.seat, None, self.by)


@dataclass(frozen=True, slots=True)
class Swapped(Event):
    """The player gave up his first card, to be dealt another."""

    seat: int


@dataclass(frozen=True, slots=True)
class DuelBegan(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class BankNamed(Event):
    """The banker said how much is in the bank, truly or not."""

    amount: int


@dataclass(frozen=True, slots=True)
class Challenged(Event):
    """A player disputed the amount that the banker named."""

    seat: int
    rightly: bool


@dataclass(frozen=True, slots=True)
class BetPlaced(Event):
    """A bet on the duel: the player's own, or a side bet if `seat` is another's."""

    seat: int
    amount: int
    dark: bool = False


@dataclass(frozen=True, slots=True)
class Stood(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Shown(Event):
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class DuelEnded(Event):
    seat: int
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Paid(Event):
    """Money moved. A payer or payee of None is the bank."""

    payer: int | None
    payee: int | None
    amount: int
    reason: PaymentReason


@dataclass(frozen=True, slots=True)
class Discarded(Event):
    """A hand went on top of the deck. Everyone saw the last `exposed` of its cards go."""

    seat: int
    cards: tuple[MaybeCard, ...]
    exposed: int

    def seen_by(self, viewer: int | None) -> Event:
        hidden = len(self.cards) - self.exposed
        return replace(self, cards=(None,) * hidden + self.cards[hidden:]) if hidden else self


@dataclass(frozen=True, slots=True)
class RoundEnded(Event):
    pass


@dataclass(frozen=True, slots=True)
class Knocked(Event):
    """The banker announced the last round of his bank."""


@dataclass(frozen=True, slots=True)
class BankClosed(Event):
    banker: int


@dataclass(frozen=True, slots=True)
class Left(Event):
    """A seat left the game."""

    seat: int


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    pass

"""What can lie on the stage: frozen pictures that a widget only has to draw."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from engine.game.cards import Card, MaybeCard

if TYPE_CHECKING:
    from trainer.text.document import Document


class HandRow(NamedTuple):
    """One hand on the table, with its owner's name and its total in words."""

    label: str
    cards: tuple[MaybeCard, ...] = ()
    worth: str = ""


class SeatLine(NamedTuple):
    """One person in the list of seats beside the duel."""

    name: str
    purse: int
    note: str
    cards: tuple[MaybeCard, ...]
    active: bool


class Pose(Enum):
    """The deck in the banker's hand, seen from the side."""

    REST = auto()
    TILT = auto()
    SLIDE = auto()
    STALL = auto()
    DRAW = auto()
    OUT = auto()
    SQUARE = auto()


@dataclass(frozen=True, slots=True)
class DeckView:
    """One frame of a draw."""

    pose: Pose = Pose.REST
    flash: Card | None = None
    dealt: Card | None = None
    """The card that comes out, where it is seen."""
    bottom: Card | None = None
    """Where the deck is laid open."""
    held: bool = False
    title: str = ""
    sign: str = ""
    """The name of the sign in this pose, if it is to be pointed at. It needs a `title`."""


@dataclass(frozen=True, slots=True)
class TableScene:
    """The table as one seat sees it."""

    banker: HandRow
    player: HandRow
    seats: tuple[SeatLine, ...]
    stock: int
    marker: Card | None
    discards: int
    top_discard: Card | None
    bank: int | None
    """None where the money is not followed."""
    knocked: bool = False
    bottom: Card | None = None
    """Where the cards are laid open: the card that is `held`, or else the bottom one."""
    held: bool = False
    purse: int | None = None
    """The user's own, if he has a seat."""
    deck_view: DeckView | None = None
    close_up: bool = False
    """Whether `deck_view` takes the place of the piles and the seats."""
    notes: tuple[str, ...] = ()
    """Lines in place of the seats. One that does not begin with a space stands out."""

    def untotalled(self) -> "TableScene":
        return replace(
            self, banker=self.banker._replace(worth=""), player=self.player._replace(worth="")
        )

    def covered(self) -> "TableScene":
        """The same table with every card turned down."""

        def down(row: HandRow) -> HandRow:
            return HandRow(row.label, (None,) * len(row.cards))

        seats = tuple(seat._replace(cards=(None,) * len(seat.cards)) for seat in self.seats)
        table = replace(self, banker=down(self.banker), player=down(self.player), seats=seats)
        return replace(table, marker=None, top_discard=None, bottom=None)


@dataclass(frozen=True, slots=True)
class CardsScene:
    """Some cards on an empty cloth."""

    cards: tuple[MaybeCard, ...] = ()
    caption: str = ""
    under: tuple[str, ...] = ()
    """A few characters under each card."""


@dataclass(frozen=True, slots=True)
class DecksScene:
    """Draws side by side, filling the cloth."""

    views: tuple[DeckView, ...]


@dataclass(frozen=True, slots=True)
class Sheet:
    """A document, in place of the table."""

    document: "Document"


ClothScene = TableScene | CardsScene | DecksScene
Scene = ClothScene | Sheet


def shows_hands_large(scene: Scene) -> bool:
    return isinstance(scene, DecksScene) or (isinstance(scene, TableScene) and scene.close_up)

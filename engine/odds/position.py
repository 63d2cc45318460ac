"""What a player knows when he must choose."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from engine.game.cards import BY_POINTS, Card, Rank, Suit
from engine.game.hand import TWENTY_ONE, Hand
from engine.game.rules import Rules, require

if TYPE_CHECKING:
    from engine.game.view import View

Counts = tuple[int, ...]
"""How many cards there are of each rank in BY_POINTS."""
FULL_DECK: Counts = (len(Suit),) * len(BY_POINTS)


def counts_of(ranks: Iterable[Rank]) -> Counts:
    ranks = list(ranks)
    return tuple(ranks.count(rank) for rank in BY_POINTS)


def without(counts: Counts, ranks: Iterable[Rank]) -> Counts:
    return tuple(have - gone for have, gone in zip(counts, counts_of(ranks), strict=True))


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    hand: tuple[Rank, ...] = ()
    """Empty before the player has looked at his first card."""
    unseen: Counts = FULL_DECK
    up: Rank | None = None
    """The banker's first card, where it lies face up. Otherwise it is among the unseen."""
    stock: int | None = None
    """The cards that can be drawn before the marker. None puts it behind all the unseen ones."""
    bet: int | None = None
    """What the marker's fine is measured against: the least bet, if not given."""
    banker_stands: int = 17
    rules: Rules = field(default_factory=Rules)

    def __post_init__(self) -> None:
        require("banker_stands", self.banker_stands, range(1, TWENTY_ONE + 1))
        require("unseen", sum(self.unseen), range(self._face_down, sum(FULL_DECK) + 1))
        if self.stock is not None:
            require("stock", self.stock, range(sum(self.unseen) + 1))
        if self.bet is not None:
            require("bet", self.bet, range(1, self.rules.purse * 10**6))

    @property
    def _face_down(self) -> int:
        return (self.up is None) + (not self.hand)

    @property
    def drawable(self) -> int:
        most = sum(self.unseen) - self._face_down
        return most if self.stock is None else min(most, self.stock)

    @property
    def cards(self) -> Hand:
        return Hand(tuple(map(Card, self.hand)))

    def holding(self, *ranks: Rank) -> "Position":
        """The position after these unseen cards have come to the player."""
        stock = None if self.stock is None else self.stock - len(ranks) + (not self.hand)
        unseen = without(self.unseen, ranks)
        stock = None if stock is None else min(stock, sum(unseen))
        return replace(self, hand=self.hand + ranks, unseen=unseen, stock=stock)

    @classmethod
    def at(cls, view: "View", seat: int) -> "Position":
        """The position of the hand at `seat`, as this view knows it."""
        hand, banker = view.hand(seat), view.hand(view.banker or 0)
        return cls(
            hand=tuple(card.rank for card in hand.cards) if hand else (),
            unseen=tuple(view.unseen().values()),
            up=banker.cards[0].rank if banker else None,
            stock=view.stock if view.marker else None,
            bet=view.bets.get(seat),
            rules=view.rules,
        )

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
    """All that the odds of a hand depend on. A value out of range raises RuleError."""

    hand: tuple[Rank, ...] = ()
    """Empty before the player has looked at his first card."""
    unseen: Counts = FULL_DECK
    up: Rank | None = None
    """The banker's first card, where it lies face up. Otherwise it is among the unseen."""
    stock: int | None = None
    """The cards that can be drawn before the marker. None puts it behind all the unseen ones."""
    bet: int | None = None
    """The bet that the marker's fine is measured against. None means the least bet."""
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
        """How many of the unseen cards are first cards that have been dealt already."""
        bankers = 1 if self.up is None else 0
        players = 0 if self.hand else 1
        return bankers + players

    @property
    def drawable(self) -> int:
        most = sum(self.unseen) - self._face_down
        return most if self.stock is None else min(most, self.stock)

    @property
    def tie_value(self) -> float:
        """The player's result per unit bet when the totals are equal."""
        return 0.0 if self.rules.tie == "push" else -1.0

    @property
    def cards(self) -> Hand:
        return Hand(tuple(map(Card, self.hand)), variants=self.rules.variants)

    def holding(self, *ranks: Rank) -> "Position":
        """The position after these unseen cards have come to the player."""
        unseen, stock = without(self.unseen, ranks), self.stock
        if stock is not None:
            # The player's first card left the stock before he looked at it.
            drawn = len(ranks) if self.hand else len(ranks) - 1
            stock = min(stock - drawn, sum(unseen))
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

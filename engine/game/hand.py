"""What a hand is worth, and who wins a duel."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engine.game.cards import BY_POINTS, POINTS, Card, MaybeCard, Rank
from engine.game.rules import Tie

TWENTY_ONE = 21
DARK_SIX_POINTS = 11


@dataclass(frozen=True, slots=True)
class Hand:
    """The cards of one seat, all known. `dark` marks a six that is played dark."""

    cards: tuple[Card, ...]
    dark: bool = False

    @classmethod
    def known(cls, cards: Sequence[MaybeCard], *, dark: bool = False) -> "Hand | None":
        """The hand, if it has cards and all of them were seen."""
        seen = tuple([card for card in cards if card])
        return cls(seen, dark) if seen and len(seen) == len(cards) else None

    @property
    def total(self) -> int:
        """The plain sum, in which the first card of a dark six counts 11."""
        total = sum([POINTS[card.rank] for card in self.cards])
        return total + DARK_SIX_POINTS - POINTS[Rank.SIX] if self.dark else total

    @property
    def score(self) -> int:
        """The total that a showdown compares: two aces and five pictures count as 21."""
        return TWENTY_ONE if self.is_golden or self.is_five_pictures else self.total

    @property
    def is_golden(self) -> bool:
        """Two aces as the first two cards: 22 points, and a win."""
        return len(self.cards) == 2 and all(card.rank is Rank.ACE for card in self.cards)

    @property
    def is_five_pictures(self) -> bool:
        return len(self.cards) == 5 and all(card.rank.is_picture for card in self.cards)

    @property
    def is_three_sevens(self) -> bool:
        return [card.rank for card in self.cards] == [Rank.SEVEN] * 3

    @property
    def is_bust(self) -> bool:
        return self.score > TWENTY_ONE

    def busting(self, unseen: Iterable[int]) -> int:
        """How many unseen cards would bust the hand. `unseen` counts each rank of BY_POINTS."""
        ranks = zip(BY_POINTS, unseen, strict=True)
        return sum(count for rank, count in ranks if Hand((*self.cards, Card(rank))).is_bust)


class Outcome(Enum):
    """How a duel ended."""

    GOLDEN = auto()
    FIVE_PICTURES = auto()
    TWENTY_ONE = auto()
    BANKER_BUST = auto()
    HIGHER = auto()
    THREE_SEVENS = auto()
    MARKER = auto()
    PUSH = auto()
    BUST = auto()
    HIDDEN_BUST = auto()
    LOWER = auto()
    TIE = auto()

    @property
    def sign(self) -> int:
        """1 if the player won, -1 if he lost, 0 if neither."""
        if self is Outcome.PUSH:
            return 0
        return -1 if self in (Outcome.BUST, Outcome.HIDDEN_BUST, Outcome.LOWER, Outcome.TIE) else 1


def showdown(player: Hand, banker: Hand, tie: Tie) -> Outcome:
    """Compare the hands once the player has stood and the banker has finished."""
    if player.is_bust and not player.dark:
        return Outcome.HIDDEN_BUST
    if banker.is_bust:
        return Outcome.BANKER_BUST
    if player.is_bust:
        return Outcome.BUST
    if player.score != banker.score:
        return Outcome.HIGHER if player.score > banker.score else Outcome.LOWER
    if player.is_three_sevens:
        return Outcome.THREE_SEVENS
    return Outcome.PUSH if tie == "push" else Outcome.TIE

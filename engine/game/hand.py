"""What a hand is worth, and who wins a duel."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import lru_cache

from engine.game.cards import BY_POINTS, POINTS, Card, MaybeCard, Rank
from engine.game.rules import BASE_GAME, Tie, Variants

TWENTY_ONE = 21
DARK_SIX_POINTS = 11
MOST_CARDS = 5
"""In a hand, under the house rule `five_cards`."""
ACE_DROPS = POINTS[Rank.ACE] - 1
"""What a total loses when an ace comes to count 1."""


class Softness(IntEnum):
    """What the aces can still do to a total."""

    FIXED = 0
    """The base game, in which an ace is always 11."""
    HARD = 1
    """An ace may count 1, and the hand holds none that counts 11."""
    SOFT = 2
    """The hand holds an ace that counts 11, and would count 1 to save it from a bust."""

    @classmethod
    def at_first(cls, variants: Variants) -> "Softness":
        return cls.HARD if variants.ace_may_be_one else cls.FIXED


def count_points(points: int, aces: int, may_be_one: bool) -> tuple[int, Softness]:
    """The total and the softness of cards that add up to `points`, each of their aces being 11."""
    if not may_be_one:
        return points, Softness.FIXED
    while points > TWENTY_ONE and aces:
        points, aces = points - ACE_DROPS, aces - 1
    return points, Softness.SOFT if aces else Softness.HARD


def add_card(total: int, softness: Softness, points: int) -> tuple[int, Softness]:
    """The total and its softness after a card of so many points, an ace being given as 11."""
    elevens = [softness is Softness.SOFT, points == POINTS[Rank.ACE]].count(True)
    return count_points(total + points, elevens, softness is not Softness.FIXED)


@lru_cache(maxsize=2**14)
def total_of(ranks: tuple[Rank | None, ...], variants: Variants = BASE_GAME) -> int:
    """The total of the cards that were seen."""
    points = sum([POINTS[rank] for rank in ranks if rank])
    return count_points(points, ranks.count(Rank.ACE), variants.ace_may_be_one)[0]


@dataclass(frozen=True, slots=True)
class Hand:
    """The cards of one seat, all known. `dark` marks a six that is played dark."""

    cards: tuple[Card, ...]
    dark: bool = False
    variants: Variants = BASE_GAME

    @classmethod
    def known(
        cls, cards: Sequence[MaybeCard], *, dark: bool = False, variants: Variants = BASE_GAME
    ) -> "Hand | None":
        """The hand, if it has cards and all of them were seen."""
        seen = tuple([card for card in cards if card])
        return cls(seen, dark, variants) if seen and len(seen) == len(cards) else None

    def with_card(self, card: Card) -> "Hand":
        return Hand((*self.cards, card), self.dark, self.variants)

    @property
    def total(self) -> int:
        return self._counted()[0]

    @property
    def softness(self) -> Softness:
        return self._counted()[1]

    def _counted(self) -> tuple[int, Softness]:
        points = [POINTS[card.rank] for card in self.cards]
        dark_six = DARK_SIX_POINTS - POINTS[Rank.SIX] if self.dark else 0
        aces = points.count(POINTS[Rank.ACE])
        return count_points(sum(points) + dark_six, aces, self.variants.ace_may_be_one)

    @property
    def is_full(self) -> bool:
        """Whether the house rule of five cards forbids it another."""
        return self.variants.five_cards and len(self.cards) >= MOST_CARDS

    @property
    def may_draw(self) -> bool:
        return self.score < TWENTY_ONE and not self.is_full

    @property
    def score(self) -> int:
        """The total that a showdown compares: two aces and five pictures count as 21."""
        return TWENTY_ONE if self.is_golden or self.is_five_pictures else self.total

    @property
    def is_golden(self) -> bool:
        """Two aces as the first two cards: a win, whatever an ace counts."""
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

    def played_to(self, stands: int, cards: Iterator[Card]) -> "Hand":
        """After drawing these cards until it makes so much."""
        hand = self
        while hand.score < stands:
            hand = hand.with_card(next(cards))
        return hand

    def busting(self, unseen: Iterable[int]) -> int:
        """How many unseen cards would bust the hand. `unseen` counts each rank of BY_POINTS."""
        ranks = zip(BY_POINTS, unseen, strict=True)
        return sum(count for rank, count in ranks if self.with_card(Card(rank)).is_bust)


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

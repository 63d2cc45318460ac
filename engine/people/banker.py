"""The honest banker, and the settings of any banker. Each cheat overrides a method or two."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.game.cards import OCHKO_DECK, Card
from engine.game.glide import Spot
from engine.game.hand import TWENTY_ONE, Hand
from engine.game.rules import RuleError, require
from engine.table import shuffles

TOTALS = range(1, TWENTY_ONE + 1)


@dataclass(frozen=True, slots=True, kw_only=True)
class BankerConfig:
    """The settings of a simulated banker, honest or not. A bad value raises RuleError."""

    rate: float = 1.0
    """The chance that a cheat makes his move when he wants to."""
    stands: int = 17
    shuffle: str = "perfect"
    from_hand: int | None = None
    """A cheat deals honestly before this hand."""
    victim: int | None = None
    """A cheat makes his moves only in the duels of this seat, from 0."""
    crooked_evenings: tuple[int, ...] = ()
    """A cheat deals honestly on all other evenings, which count from 1."""
    evening_hands: int = 40
    reserve: int = 7
    """The cards that the banker wants below the marker before he begins a duel."""
    counts: bool = False
    """Whether the banker also shuffles whenever the count favours the players, which is lawful."""
    margin: float = 0.0
    """A shrewd banker holds a card that would help the player by more than this share of a bet."""
    blind: bool = False
    """Whether a shrewd banker does without knowing the player's hand."""

    def __post_init__(self) -> None:
        if not 0 <= self.rate <= 1:
            raise RuleError("rate", self.rate, ("0…1",))
        if not 0 <= self.margin <= 1:
            raise RuleError("margin", self.margin, ("0…1",))
        require("banker_stands", self.stands, TOTALS)
        require("reserve", self.reserve, range(OCHKO_DECK + 1))
        if self.from_hand is not None:
            require("from_hand", self.from_hand, range(1, 10**9))
        require("evening_hands", self.evening_hands, range(1, 10**9))
        for evening in self.crooked_evenings:
            require("cheats_on", evening, range(1, 10**9))
        shuffles.named(self.shuffle)

    def is_crooked_hand(self, number: int) -> bool:
        """Whether a cheat is at work in this hand of his, counted from 1."""
        evening = (number - 1) // self.evening_hands + 1
        is_his_evening = not self.crooked_evenings or evening in self.crooked_evenings
        return is_his_evening and number >= (self.from_hand or 0)


class Banker:
    """An honest banker. His methods are the table's `Handling` hooks, and none of them cheats."""

    def __init__(self, config: BankerConfig, rng: np.random.Generator) -> None:
        self.config = config
        self._rng = rng
        self._shuffle = shuffles.named(config.shuffle)

    def glimpses(self) -> bool:
        """Whether the banker is looking at the bottom card in this duel."""
        return False

    def dares(self) -> bool:
        """Whether a cheat takes this opportunity. Each call draws a random number."""
        return self._rng.random() < self.config.rate

    def draws(self, hand: Hand) -> bool:
        return hand.score < self.config.stands

    def pockets(self, deck: Sequence[Card]) -> Sequence[Card]:
        return ()

    def pick_up(self, discard: Sequence[Card], opening: int) -> Sequence[Card]:
        return discard

    def shuffle(self, cards: Sequence[Card], rng: np.random.Generator) -> Sequence[Card]:
        return [cards[place] for place in self._shuffle(len(cards), rng).tolist()]

    def keeps(self, card: Card) -> bool:
        return False

    def hear_bet(self, seat: int, amount: int) -> None:
        pass

    def chooses_glides(self) -> bool:
        return False

    def holds(self, spot: Spot, bottom: Card) -> bool:
        return False

    def glimpse(self, spot: Spot, bottom: Card | None) -> None:
        pass


class GlidingUser(Banker):
    """The user as a banker who sees the bottom card, and is asked whether to hold it back."""

    def chooses_glides(self) -> bool:
        return True

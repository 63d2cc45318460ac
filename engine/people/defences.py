"""Table procedures, each of which stops some ways of cheating."""

from collections.abc import Collection, Sequence
from enum import StrEnum

import numpy as np

from engine.game.cards import Card
from engine.game.glide import Spot
from engine.game.hand import Hand
from engine.people.banker import Banker
from engine.table import shuffles


class Defence(StrEnum):
    """A procedure that players can demand of a banker."""

    TABLED = "tabled"
    """Every card comes off the top of a deck that lies on the table."""
    COVER = "cover"
    """A spare card hides the bottom one."""
    OWN_SHUFFLE = "own-shuffle"
    FIXED_TOTALS = "fixed-totals"
    FRESH_DECK = "fresh-deck"


BLINDING = (Defence.TABLED, Defence.COVER)
"""The defences that hide the bottom card from the banker."""


class DefendedBanker(Banker):
    """A banker who is honest in hands that he does not pick, and where a defence obliges him.

    `defences` may change during the game.
    """

    def __init__(self, banker: Banker, rng: np.random.Generator, defences: Collection[Defence]):
        super().__init__(banker.config, rng)
        self._banker, self._defences = banker, defences
        self._duels = 0
        self._player: int | None = None

    def _may_cheat(self, *defences: Defence, before_the_bet: bool = False) -> bool:
        """Whether he picks this hand, and none of these defences is used."""
        # A duel is counted only once its bet is heard.
        hand_number = self._duels + 1 if before_the_bet else self._duels
        # What he does to the whole deck, before any bet, cannot be kept for one player.
        is_victim = before_the_bet or self.config.victim in (None, self._player)
        if not (is_victim and self.config.is_crooked_hand(hand_number)):
            return False
        return not (self._defences and any(defence in self._defences for defence in defences))

    def glimpses(self) -> bool:
        return self._may_cheat(*BLINDING) and self._banker.glimpses()

    def draws(self, hand: Hand) -> bool:
        return (
            self._banker.draws(hand)
            if self._may_cheat(Defence.FIXED_TOTALS)
            else super().draws(hand)
        )

    def pockets(self, deck: Sequence[Card]) -> Sequence[Card]:
        may_cheat = self._may_cheat(Defence.FRESH_DECK, before_the_bet=True)
        return self._banker.pockets(deck) if may_cheat else ()

    def pick_up(self, discard: Sequence[Card], opening: int) -> Sequence[Card]:
        may_cheat = self._may_cheat(Defence.OWN_SHUFFLE, before_the_bet=True)
        return self._banker.pick_up(discard, opening) if may_cheat else discard

    def shuffle(self, cards: Sequence[Card], rng: np.random.Generator) -> Sequence[Card]:
        if Defence.OWN_SHUFFLE in self._defences:
            return [cards[place] for place in shuffles.perfect(len(cards), rng).tolist()]
        if self._may_cheat(before_the_bet=True):
            return self._banker.shuffle(cards, rng)
        return super().shuffle(cards, rng)

    def keeps(self, card: Card) -> bool:
        return self._may_cheat(Defence.TABLED, before_the_bet=True) and self._banker.keeps(card)

    def hear_bet(self, seat: int, amount: int) -> None:
        self._duels, self._player = self._duels + 1, seat
        self._banker.hear_bet(seat, amount)

    def chooses_glides(self) -> bool:
        return self._banker.chooses_glides() and self._may_cheat(*BLINDING)

    def holds(self, spot: Spot, bottom: Card) -> bool:
        return self._may_cheat(*BLINDING) and self._banker.holds(spot, bottom)

    def glimpse(self, spot: Spot, bottom: Card | None) -> None:
        self._banker.glimpse(spot, bottom if self._may_cheat(*BLINDING) else None)

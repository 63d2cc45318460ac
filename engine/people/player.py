"""A computer's decisions, in a player's seat and in the banker's."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from engine.game.actions import Action, Move, Turn
from engine.game.cards import Rank
from engine.game.hand import Hand
from engine.game.rules import require
from engine.game.view import View
from engine.odds.counting import plain_count
from engine.people.banker import TOTALS, Banker

FIRST_CARDS = (
    Rank.SIX, Rank.SEVEN, Rank.KING, Rank.QUEEN, Rank.EIGHT,
    Rank.JACK, Rank.NINE, Rank.TEN, Rank.ACE,
)  # fmt: skip
"""From the worst card to start with to the best."""
_SWAPPED = FIRST_CARDS[:5]
_BET_UNITS = {Rank.NINE: 2, Rank.TEN: 4, Rank.ACE: 6}
"""The bet on a good first card, in least bets."""


class Person(Protocol):
    """Whoever decides for a seat. The action must be one that the turn offers."""

    def decide(self, view: View, turn: Turn) -> Action: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerConfig:
    """The settings of the computer players."""

    stands: int = 16
    plain: bool = False
    """Flat bets, and no side bets, swaps or dark six."""
    expert: bool = False
    """Play by the solver, and ignore the other settings."""

    def __post_init__(self) -> None:
        require("player_stands", self.stands, TOTALS)


def seat_in_question(view: View, turn: Turn) -> int:
    """Whose hand a turn is about: the player's for a side bet, and otherwise the seat's own."""
    if Move.SIDE_BET in turn.offers:
        return view.player or 0
    return turn.seat


class Computer:
    """A computer in any seat. It decides from that seat's view alone.

    Whatever a cheat learns in other ways stays inside `banker`.
    """

    def __init__(self, config: PlayerConfig, banker: Banker, rng: np.random.Generator) -> None:
        self.config = config
        self.banker = banker
        self._rng = rng

    def decide(self, view: View, turn: Turn) -> Action:
        offers = turn.offers
        if Move.NAME_BANK in offers:
            return Action(Move.NAME_BANK, view.bank)
        if Move.SHUFFLE in offers:
            return Action(Move.SHUFFLE if self._wants_shuffle(view) else Move.DEAL_ON)
        if Move.HOLD in offers:
            return Action(Move.DEAL_STRAIGHT)
        if Move.DECLARE in offers:
            return Action(Move.DECLARE)
        if Move.CHALLENGE in offers and view.named != view.bank:
            return Action(Move.CHALLENGE)

        hand = view.hand(seat_in_question(view, turn))
        assert hand is not None, "a seat is asked only about cards that it has seen"
        if turn.seat == view.banker:
            return Action(Move.HIT if self.banker.draws(hand) else Move.STAND)
        return self._as_player(hand, view, turn)

    def _wants_shuffle(self, view: View) -> bool:
        as_banker = self.banker.config
        opening = len(view.purses) - len(view.gone) if view.player is None else 1
        if as_banker.counts and plain_count().running(card.rank for card in view.seen) > 0:
            return True
        return view.stock < opening + as_banker.reserve

    def _as_player(self, hand: Hand, view: View, turn: Turn) -> Action:
        rank, plain, offers = hand.cards[0].rank, self.config.plain, turn.offers
        if Move.HIT in offers:
            return Action(Move.HIT if hand.total < self.config.stands else Move.STAND)
        if Move.SWAP in offers:
            return Action(Move.SWAP if rank in _SWAPPED and not plain else Move.KEEP)
        if Move.DARK in offers and not plain and self._rng.random() < 0.5:
            return Action(Move.DARK, offers[Move.DARK][0])

        units = 1 if plain else _BET_UNITS.get(rank, 1)
        move = Move.BET if Move.BET in offers else Move.SIDE_BET
        if move is Move.SIDE_BET:
            units //= 3
            if not units:
                return Action(Move.PASS)
        return Action(move, min(units * view.rules.min_bet, offers[move][-1]))

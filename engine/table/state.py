"""What lies on the table, and the small moves that every part of the game makes with it."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

import numpy as np

from engine.game import events as ev
from engine.game.actions import NO_AMOUNT, Action, Move, Turn
from engine.game.cards import Card, new_deck
from engine.game.rules import Rules
from engine.table.banker import Handling
from engine.table.deck import Deck

T = TypeVar("T")
Play = Generator[Turn, Action, T]
"""A stretch of the game: it yields whose turn it is, and is sent a legal answer."""


def choose(seat: int, *moves: Move) -> Play[Move]:
    action = yield Turn(seat, dict.fromkeys(moves, NO_AMOUNT))
    return action.move


class State:
    """The cards and money of one game, hidden ones included. Its moves are reported to `emit`."""

    def __init__(
        self,
        rules: Rules,
        handlings: Sequence[Handling],
        rng: np.random.Generator,
        emit: Callable[[ev.Event], None],
    ) -> None:
        self.rules = rules
        self.handlings = handlings
        self.rng = rng
        self.emit = emit
        self.deck = Deck(new_deck())
        self.stacked: Sequence[Card] | None = None
        """The order that the next shuffle is to leave, bottom first."""
        self.pocket: Sequence[Card] = ()
        self.hands: list[list[Card]] = [[] for _ in handlings]
        self.purses = [rules.purse] * len(handlings)
        self.present = list(range(len(handlings)))
        self.bank = 0
        self.banker = 0

    @property
    def handling(self) -> Handling:
        return self.handlings[self.banker]

    @property
    def players(self) -> list[int]:
        """Everyone but the banker, from his left."""
        after = [seat for seat in self.present if seat > self.banker]
        return after + [seat for seat in self.present if seat < self.banker]

    def shuffle(self, opening: int = 0) -> None:
        """`opening` is the number of first cards that will then be dealt from the top."""
        deck = self.deck
        deck.reorder_discard(self.handling.pick_up(deck.discard, opening))
        deck.put_on_top(self.pocket)
        self.pocket = self.handling.pockets(deck.cards)
        deck.remove(self.pocket)
        if self.stacked:
            deck.reorder([card for card in self.stacked if card not in self.pocket])
            self.stacked = None
        else:
            deck.reorder(self.handling.shuffle(deck.cards, self.rng))
        # Nobody can count a squared deck by eye, so a short one passes for whole.
        self.emit(ev.Shuffled(deck.stock + len(self.pocket)))
        self.emit(ev.Ordered(tuple(deck.cards)))

    def cut(self) -> None:
        if not self.rules.shuffle_every_duel:
            self.emit(ev.DeckCut(self.deck.cut()))

    def deal(
        self,
        seat: int,
        purpose: ev.Purpose,
        *,
        face_up: bool,
        top: bool = False,
        hold: bool = False,
    ) -> None:
        """With `hold` the banker glides: he keeps the next card back and deals the one behind."""
        if hold:
            by = self.banker if self.handling.chooses_glides() else None
            self.emit(ev.Glided(seat, self.deck.peek(top=top), by))
        card = self.deck.take(top=top, second=hold)
        self.hands[seat].append(card)
        self.emit(ev.Dealt(seat, card, purpose, face_up))

    def show(self, seat: int) -> None:
        self.emit(ev.Shown(seat, tuple(self.hands[seat])))

    def look(self, seat: int, by: int) -> None:
        self.emit(ev.Looked(seat, self.hands[seat][0], by))

    def discard(self, seat: int) -> None:
        cards, self.hands[seat] = self.hands[seat], []
        if cards:
            exposed = {"closed": 0, "top": 1, "open": len(cards)}[self.rules.discard]
            self.deck.put_on_top(cards)
            self.emit(ev.Discarded(seat, tuple(cards), exposed))

    def pay(
        self, payer: int | None, payee: int | None, amount: int, reason: ev.PaymentReason
    ) -> None:
        """Move money, None being the bank. A payer who has too little pays what he has."""
        amount = min(amount, self.bank if payer is None else self.purses[payer])
        if not amount:
            return
        for seat, change in ((payer, -amount), (payee, amount)):
            if seat is None:
                self.bank += change
            else:
                self.purses[seat] += change
        self.emit(ev.Paid(payer, payee, amount, reason))

    def dismiss_if_broke(self, seat: int) -> None:
        if self.purses[seat] < self.rules.min_bet:
            self.discard(seat)
            self.present.remove(seat)
            self.emit(ev.Left(seat))

"""Fouls: breaches of the rules in plain sight.

The table cannot break a rule, so a foul is forged into the events of an honest game of two. The
clean and the fouled version come from the same game, so the situation does not give the foul away.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from engine.game import events as ev
from engine.game.cards import Card, Rank, Suit
from engine.game.hand import TWENTY_ONE, Hand, Outcome, showdown
from engine.game.rules import MAX_MONEY, Rules
from engine.game.view import View
from engine.people.banker import BankerConfig
from engine.play.game import Game
from engine.play.table_runner import TableConfig

PLAYER, BANKER = 0, 1
TABLE_CONFIG = TableConfig(
    rules=Rules(purse=5000, stake=500, min_bet=15, max_rounds=MAX_MONEY),
    seats=2,
    first_banker=BANKER,
    fixed_banker=True,
    banker_config=BankerConfig(reserve=0),
)


class Foul(StrEnum):
    """A breach of the rules that an onlooker can see."""

    SHORT_PAYMENT = "short-payment"
    MISSTATED_BANK = "misstated-bank"
    HIDDEN_BUST = "hidden-bust"
    FIFTH_ACE = "fifth-ace"
    MARKER_PASSED = "marker-passed"


class Scenes(NamedTuple):
    """A game up to the settling of its last duel, with the foul and without it."""

    clean: list[ev.Event]
    fouled: list[ev.Event]
    start: int
    """The first event that must be watched to see the foul."""


class _Moment(NamedTuple):
    view: View
    event: ev.Event
    """What is about to happen."""
    past: list[ev.Event]
    rng: np.random.Generator

    def players_hand(self) -> Hand | None:
        """The player's true hand, which the onlooker's view may not hold yet."""
        truth = View(TABLE_CONFIG.rules, TABLE_CONFIG.seats, None)
        for event in self.past:
            truth.see(event)
        return truth.hand(PLAYER)


class _Forgery(NamedTuple):
    events: list[ev.Event]
    """These replace the event that was about to happen."""
    ends_duel: bool = False


def _short_payment(at: _Moment) -> _Forgery | None:
    event = at.event
    if isinstance(event, ev.Paid) and event.payer is None and event.reason is ev.PaymentReason.BET:
        shortfall = int(at.rng.choice([3, 5, 10]))
        return _Forgery([ev.Paid(None, PLAYER, event.amount - shortfall, event.reason)])
    return None


def _misstated_bank(at: _Moment) -> _Forgery | None:
    if isinstance(at.event, ev.BankNamed):
        return _Forgery([ev.BankNamed(at.event.amount + int(at.rng.choice([-30, -20, -10, 10])))])
    return None


def _hidden_bust(at: _Moment) -> _Forgery | None:
    banker = at.view.hand(BANKER)
    is_showdown = isinstance(at.event, ev.Shown) and at.event.seat == PLAYER
    if is_showdown and banker and banker.is_bust and banker.total <= TWENTY_ONE + 2:
        return _Forgery(_showdown(at, Outcome.LOWER, stands=True), ends_duel=True)
    return None


def _fifth_ace(at: _Moment) -> _Forgery | None:
    if (
        isinstance(at.event, ev.Dealt)
        and at.event.seat == BANKER
        and not at.view.unseen()[Rank.ACE]
    ):
        return _one_more_card(at, Card(Rank.ACE, list(Suit)[at.rng.integers(len(Suit))]))
    return None


def _marker_passed(at: _Moment) -> _Forgery | None:
    if isinstance(at.event, ev.DuelEnded) and at.event.outcome is Outcome.MARKER and at.view.marker:
        return _one_more_card(at, at.view.marker)
    return None


def _one_more_card(at: _Moment, card: Card) -> _Forgery | None:
    player, banker = at.players_hand(), at.view.hand(BANKER)
    if not (player and banker) or at.view.outcome:
        return None
    banker = banker.with_card(card)
    outcome = showdown(player, banker, "banker")
    if outcome.sign > 0 or banker.score < TABLE_CONFIG.banker_config.stands:
        return None
    ending = _showdown(at, outcome, stands=banker.score < TWENTY_ONE)
    draw = ev.Dealt(BANKER, card, ev.Purpose.DRAW, face_up=True)
    return _Forgery([draw, *ending], ends_duel=True)


def _showdown(at: _Moment, outcome: Outcome, *, stands: bool) -> list[ev.Event]:
    stood = [ev.Stood(BANKER)] if stands else []
    return [
        *stood,
        ev.Shown(PLAYER, player.cards if (player := at.players_hand()) else ()),
        ev.DuelEnded(PLAYER, outcome),
        ev.Paid(PLAYER, None, at.view.bets[PLAYER], ev.PaymentReason.BET),
    ]


_FORGERS: dict[Foul, Callable[[_Moment], _Forgery | None]] = {
    Foul.SHORT_PAYMENT: _short_payment,
    Foul.MISSTATED_BANK: _misstated_bank,
    Foul.HIDDEN_BUST: _hidden_bust,
    Foul.FIFTH_ACE: _fifth_ace,
    Foul.MARKER_PASSED: _marker_passed,
}
_SEARCHED = 12
"""Duels in a game before another is tried, so that the bank never runs low or knocks."""


def stage(foul: Foul, rng: np.random.Generator) -> Scenes:
    """Play honest games until one has a moment at which this foul could be made."""
    while True:
        game = Game(TABLE_CONFIG, int(rng.integers(2**63)))
        if scenes := _search(game, foul, rng):
            return scenes


def _search(game: Game, foul: Foul, rng: np.random.Generator) -> Scenes | None:
    view = game.view
    while (event := game.peek()) and view.duels < _SEARCHED and not view.knocked:
        if view.player == PLAYER and not view.dark and view.round > 1:
            before = list(game.transcript().events)
            forgery = _FORGERS[foul](_Moment(view, event, before, rng))
            if forgery:
                while not isinstance(game.peek(), ev.Discarded):
                    game.advance()
                clean = list(game.transcript().events)
                rest = [] if forgery.ends_duel else clean[len(before) + 1 :]
                marks = ev.Shuffled if foul is Foul.FIFTH_ACE else ev.RoundBegan
                starts = [place for place, past in enumerate(before) if isinstance(past, marks)]
                start = starts[-1] if foul is Foul.FIFTH_ACE else starts[-2]
                return None if view.dark else Scenes(clean, before + forgery.events + rest, start)
        game.advance()
    return None

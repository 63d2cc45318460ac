"""A computer player who counts every card, and plays by the solver."""

from engine.game.actions import Action, Move, Turn
from engine.game.hand import Hand
from engine.game.view import View
from engine.odds.advice import swap_values
from engine.odds.position import Position
from engine.odds.solver import solve
from engine.people.player import Computer, seat_in_question

_SPREAD = 6
"""The expert's bet on a hand that favours him, in least bets."""


def best_action(view: View, turn: Turn) -> Action | None:
    """The solver's choice. None where odds do not apply: for the banker, and in declaring."""
    offers = turn.offers
    if turn.seat == view.banker or Move.DECLARE in offers:
        return None
    position = Position.at(view, seat_in_question(view, turn))
    if Move.SWAP in offers:
        values = swap_values(position)
        return Action(Move.SWAP if values.swap > values.keep else Move.KEEP)
    odds = solve(position)
    openly = odds.openly
    if Move.HIT in offers:
        return Action(Move(openly.best))
    choices = [(0.0, Action(Move.PASS))] if Move.PASS in offers else []
    for move, value in (
        (Move.BET, openly.value),
        (Move.SIDE_BET, openly.value),
        (Move.DARK, odds.dark),
    ):
        if move in offers and value is not None:
            amounts = offers[move]
            amount = min(_SPREAD * view.rules.min_bet, amounts[-1]) if value > 0 else amounts[0]
            choices.append((amount * value, Action(move, amount)))
    return max(choices, key=lambda choice: choice[0])[1]


class Expert(Computer):
    """A computer that takes the solver's choice whenever it is a player."""

    def _as_player(self, hand: Hand, view: View, turn: Turn) -> Action:
        return best_action(view, turn) or super()._as_player(hand, view, turn)

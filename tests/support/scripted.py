"""A table at which the test plays every seat."""

from engine.game import events as ev
from engine.game.actions import Move
from engine.game.rules import Rules
from engine.game.view import View
from engine.people.banker import BankerConfig
from engine.people.cheats import make_banker
from engine.table.random_streams import RandomStreams
from engine.table.table import Table
from scenarios.staging import action, stacked
from trainer.text.words import card_names


class Scripted:
    """The last seat banks. `deck` is in the order that an honest banker deals: first cards, the
    marker, the draws. The bank is named and shuffles are declined, unless a move says otherwise.
    """

    def __init__(self, deck, seats=2, banker="honest", **rules):
        self.rules, self.banker, chance = Rules(**rules), seats - 1, RandomStreams.from_seed(0)
        self.table = Table(
            self.rules,
            [make_banker(banker, BankerConfig(), chance.banker)] * seats,
            chance,
            first_banker=self.banker,
            stacked=stacked(deck, seats, 0),
        )
        self.seats = seats

    @property
    def turn(self):
        return self.table.turn(self.table.to_act)

    @property
    def events(self):
        return self.table.transcript().events

    def play(self, moves):
        for move in map(action, moves.split(", ")):
            while move.move not in self.turn.offers and (routine := self._routine()):
                self.table.act(self.turn.seat, routine)
            self.table.act(self.turn.seat, move)
        return self

    def go_on(self):
        """To the next real decision."""
        while self.turn and (routine := self._routine()):
            self.table.act(self.turn.seat, routine)
        return self

    def _routine(self):
        if Move.NAME_BANK in self.turn.offers:
            return action(f"name-bank {self.view().bank}")
        return action("deal-on") if Move.DEAL_ON in self.turn.offers else None

    def view(self, seat=None):
        view = View(self.rules, self.seats, seat)
        for event in self.events:
            if seen := event.seen_by(seat):
                view.see(seen)
        return view

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def outcomes(self):
        return [event.outcome.name for event in self.all(ev.DuelEnded)]

    def net(self, seat=0):
        return self.view().purses[seat] - self.rules.purse

    def dealt(self, seat):
        return card_names(e.card._replace(suit=None) for e in self.all(ev.Dealt) if e.seat == seat)

"""A table with people at it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from engine.game.cards import Card
from engine.game.rules import MAX_SEATS, MIN_SEATS, Rules, require
from engine.game.view import View
from engine.people.banker import Banker, BankerConfig, GlidingUser
from engine.people.cheats import BANKERS, HONEST, make_banker
from engine.people.defences import Defence, DefendedBanker
from engine.people.expert import Expert
from engine.people.player import Computer, Person, PlayerConfig
from engine.table.random_streams import RandomStreams
from engine.table.table import Table


@dataclass(frozen=True, slots=True, kw_only=True)
class TableConfig:
    """The rules and the people of a game. With a seed it fixes all but the user's own actions."""

    rules: Rules = field(default_factory=Rules)
    seats: int = 4
    user: int | None = None
    """The user's seat, from 0. None if he only watches."""
    banker: str = HONEST
    """How every computer behaves when it has the bank."""
    user_glides: bool = False
    """Whether the user, when he has the bank, is offered the glide at each draw."""
    banker_config: BankerConfig = field(default_factory=BankerConfig)
    player_config: PlayerConfig = field(default_factory=PlayerConfig)
    first_banker: int | None = None
    fixed_banker: bool = False
    stacked: Sequence[Card] | None = None
    """The order, bottom first, that the first shuffle leaves."""
    defences: frozenset[Defence] = frozenset()
    fixed_streams: bool = False
    """Whether a seed must play the same game under any release of NumPy, as a scenario's must."""

    def __post_init__(self) -> None:
        require("seats", self.seats, range(MIN_SEATS, MAX_SEATS + 1))
        require("banker", self.banker, tuple(BANKERS))
        if self.banker_config.victim is not None:
            require(
                "victim",
                self.banker_config.victim + 1,
                range(1, self.seats + 1 - self.fixed_banker),
            )


def _banker_at(
    seat: int, table_config: TableConfig, rng: np.random.Generator, defences: set[Defence]
) -> Banker:
    if seat != table_config.user:
        return make_banker(table_config.banker, table_config.banker_config, rng, defences)
    if table_config.user_glides:
        return DefendedBanker(GlidingUser(BankerConfig(), rng), rng, defences)
    return Banker(BankerConfig(), rng)


class TableRunner:
    """Makes the computers' moves at a table, each from what its own seat has seen."""

    def __init__(self, table: Table, rules: Rules, seats: int, people: Mapping[int, Person]):
        self.table, self.rules = table, rules
        self.defences: set[Defence] = set()
        self.bankers: Sequence[Banker] = ()
        self._people = people
        self._views = {seat: View(rules, seats, seat) for seat in people}

    @classmethod
    def begin(
        cls, table_config: TableConfig, seed: int, *, keep_transcript: bool = True
    ) -> "TableRunner":
        streams = RandomStreams.from_seed(seed, fixed=table_config.fixed_streams)
        defences = set(table_config.defences)
        bankers = [
            _banker_at(seat, table_config, streams.banker, defences)
            for seat in range(table_config.seats)
        ]
        people = {
            seat: (Expert if table_config.player_config.expert else Computer)(
                table_config.player_config, banker, streams.players
            )
            for seat, banker in enumerate(bankers)
            if seat != table_config.user
        }
        table = Table(
            table_config.rules,
            bankers,
            streams,
            first_banker=table_config.first_banker,
            fixed_banker=table_config.fixed_banker,
            stacked=table_config.stacked,
            keep_transcript=keep_transcript,
        )
        runner = cls(table, table_config.rules, table_config.seats, people)
        runner.defences, runner.bankers = defences, bankers
        return runner

    def step(self) -> bool:
        """Play one computer's decision. False if it is the user's turn, or the game is over."""
        seat = self.table.to_act
        turn = self.table.turn(seat)
        if turn is None or turn.seat not in self._people:
            return False
        view = self._views[turn.seat]
        for event in self.table.news(seat):
            view.see(event)
        self.table.act(turn.seat, self._people[turn.seat].decide(view, turn))
        return True

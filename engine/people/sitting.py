"""A table with people at it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.game.cards import Card
from engine.game.rules import MAX_SEATS, MIN_SEATS, Rules, require
from engine.game.view import View
from engine.people.banker import Banker, Manner
from engine.people.cheats import BANKERS, HONEST, make_banker
from engine.people.defences import Defence
from engine.people.expert import Expert
from engine.people.player import Computer, Habits, Person
from engine.table.chance import Chance
from engine.table.table import Table


@dataclass(frozen=True, slots=True, kw_only=True)
class Seating:
    """Who sits down, and to what. With a seed it fixes everything but the user's own actions."""

    rules: Rules = field(default_factory=Rules)
    seats: int = 4
    user: int | None = None
    banker: str = HONEST
    """How every computer behaves when it has the bank. The user always deals honestly."""
    manner: Manner = field(default_factory=Manner)
    habits: Habits = field(default_factory=Habits)
    first_banker: int | None = None
    fixed_banker: bool = False
    stacked: Sequence[Card] | None = None
    defences: frozenset[Defence] = frozenset()

    def __post_init__(self) -> None:
        require("seats", self.seats, range(MIN_SEATS, MAX_SEATS + 1))
        require("banker", self.banker, tuple(BANKERS))


class Sitting:
    """Lets the people at a table answer it, each from his own view."""

    def __init__(self, table: Table, rules: Rules, seats: int, people: Mapping[int, Person]):
        self.table = table
        self.defences: set[Defence] = set()
        self.bankers: Sequence[Banker] = ()
        self._people = people
        self._views = {seat: View(rules, seats, seat) for seat in people}

    @classmethod
    def begin(cls, seating: Seating, seed: int, *, keep_transcript: bool = True) -> "Sitting":
        chance, defences = Chance.from_seed(seed), set(seating.defences)
        bankers = [
            Banker(Manner(), chance.banker)
            if seat == seating.user
            else make_banker(seating.banker, seating.manner, chance.banker, defences)
            for seat in range(seating.seats)
        ]
        people = {
            seat: (Expert if seating.habits.expert else Computer)(
                seating.habits, banker, chance.players
            )
            for seat, banker in enumerate(bankers)
            if seat != seating.user
        }
        table = Table(
            seating.rules,
            bankers,
            chance,
            first_banker=seating.first_banker,
            fixed_banker=seating.fixed_banker,
            stacked=seating.stacked,
            keep_transcript=keep_transcript,
        )
        sitting = cls(table, seating.rules, seating.seats, people)
        sitting.defences, sitting.bankers = defences, bankers
        return sitting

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

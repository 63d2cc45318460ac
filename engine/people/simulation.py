"""Computers playing against one banker, written down by an onlooker."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal

from engine.game.hand import TWENTY_ONE
from engine.game.rules import MAX_MONEY, Rules, require
from engine.people.banker import Manner
from engine.people.player import Habits
from engine.people.sitting import Seating, Sitting
from engine.records.record import Duel, Entry, Record
from engine.records.scribe import Scribe
from engine.records.views import bankers_hands_alone, from_one_seat
from engine.table.chance import fresh_seed

MAX_HANDS = 10_000_000
RecordView = Literal["all", "seat", "banker"]

_VIEWS: dict[RecordView, Callable[[Iterator[Entry]], Iterator[Entry]]] = {
    "all": iter,
    "seat": from_one_seat,
    "banker": bankers_hands_alone,
}


def check_table(player_stands: int = 16, banker_stands: int = 17) -> Seating:
    """The table of the check figures: two people, flat bets, a shuffle every duel, no knock."""
    rules = Rules(
        shuffle_every_duel=True, purse=MAX_MONEY, stake=MAX_MONEY // 2, max_rounds=MAX_MONEY
    )
    return Seating(
        rules=rules,
        seats=2,
        habits=Habits(stands=player_stands, plain=True),
        manner=Manner(stands=banker_stands),
    )


def endless(seating: Seating) -> Seating:
    """The same table with the last seat keeping the bank, and purses that never run out."""
    rules = replace(seating.rules, purse=MAX_MONEY)
    return replace(seating, rules=rules, first_banker=seating.seats - 1, fixed_banker=True)


def write_down(sitting: Sitting, hands: int, view: RecordView = "all") -> Iterator[Entry]:
    """What is written about the next duels, until the record holds `hands` of them."""
    for entry in _VIEWS[view](_onlookers_entries(sitting)):
        yield entry
        if isinstance(entry, Duel):
            hands -= 1
        if not hands:
            return


def _onlookers_entries(sitting: Sitting) -> Iterator[Entry]:
    """The table plays a round ahead of them."""
    scribe = Scribe()
    while True:
        for event in sitting.table.news(None):
            scribe.see(event)
        yield from scribe.take_finished()
        if not sitting.step():
            return


def deal(seating: Seating, hands: int, seed: int, view: RecordView = "all") -> Iterator[Entry]:
    require("hands", hands, range(1, MAX_HANDS + 1))
    if view == "banker":
        # Players who stop only at 21 would never let the banker play, and no hand would be written.
        require("player_stands", seating.habits.stands, range(1, TWENTY_ONE))
    if view == "seat":
        # The writer sees his own busts whatever the rule, and the view hides everyone else's.
        seating = replace(seating, rules=replace(seating.rules, discard="open"))
    return write_down(Sitting.begin(endless(seating), seed, keep_transcript=False), hands, view)


def simulate(banker: str, hands: int, *, rate: float = 1.0, seed: int | None = None) -> Record:
    """A hand log of the named banker against three computer players, under the default rules.

    Raises ValueError for an unknown banker or a number out of range.
    """
    seating = Seating(banker=banker, manner=Manner(rate=rate))
    return Record(tuple(deal(seating, hands, fresh_seed() if seed is None else seed)))

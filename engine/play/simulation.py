"""Computers playing against one banker, written down by an onlooker."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import chain
from typing import Literal

from engine.game.hand import TWENTY_ONE
from engine.game.rules import MAX_MONEY, Rules, python_number, require
from engine.people.banker import BankerConfig
from engine.people.cheats import HONEST
from engine.people.player import PlayerConfig
from engine.play.table_runner import TableConfig, TableRunner
from engine.records.log_builder import HandLogBuilder
from engine.records.record import Duel, Entry, NewDate, Record
from engine.records.views import bankers_hands_alone, from_one_seat
from engine.table.random_streams import fresh_seed

MAX_HANDS = 10_000_000
_FIRST_EVENING = date(2026, 1, 2)
MAX_EVENINGS = 10_000
FAIR_WINS = 0.4316
"""The share of duels that the player wins against an honest banker at `check_table`."""
RecordView = Literal["all", "seat", "banker"]

_VIEWS: dict[RecordView, Callable[[Iterator[Entry]], Iterator[Entry]]] = {
    "all": iter,
    "seat": from_one_seat,
    "banker": bankers_hands_alone,
}


def check_table(player_stands: int = 16, banker_stands: int = 17) -> TableConfig:
    """The table of the check figures: two people, flat bets, a shuffle every duel, no knock."""
    rules = Rules(
        shuffle_every_duel=True, purse=MAX_MONEY, stake=MAX_MONEY // 2, max_rounds=MAX_MONEY
    )
    return TableConfig(
        rules=rules,
        seats=2,
        player_config=PlayerConfig(stands=player_stands, plain=True),
        banker_config=BankerConfig(stands=banker_stands),
    )


def endless(table_config: TableConfig) -> TableConfig:
    """The same table with the last seat keeping the bank, and purses that never run out."""
    rules = replace(table_config.rules, purse=MAX_MONEY)
    return replace(
        table_config, rules=rules, first_banker=table_config.seats - 1, fixed_banker=True
    )


def write_down(runner: TableRunner, hands: int, view: RecordView = "all") -> Iterator[Entry]:
    """What is written about the next duels, until the record holds `hands` of them."""
    for entry in _VIEWS[view](_onlookers_entries(runner)):
        yield entry
        if isinstance(entry, Duel):
            hands -= 1
        if not hands:
            return


def _onlookers_entries(runner: TableRunner) -> Iterator[Entry]:
    """Each entry once it is complete, by when the table may be a round further on."""
    log_builder = HandLogBuilder(runner.rules.variants)
    while True:
        for event in runner.table.news(None):
            log_builder.see(event)
        yield from log_builder.take_finished()
        if not runner.step():
            return


def deal(
    table_config: TableConfig, hands: int, seed: int, view: RecordView = "all"
) -> Iterator[Entry]:
    require("hands", hands, range(1, MAX_HANDS + 1))
    if view == "banker":
        # Players who stop only at 21 would never let the banker play, and no hand would be written.
        require("player_stands", table_config.player_config.stands, range(1, TWENTY_ONE))
    if view == "seat":
        # The writer sees his own busts whatever the rule, and the view hides everyone else's.
        table_config = replace(table_config, rules=replace(table_config.rules, discard="open"))
    runner = TableRunner.begin(endless(table_config), seed, keep_transcript=False)
    return write_down(runner, hands, view)


def deal_evenings(
    table_config: TableConfig, evenings: int, seed: int, view: RecordView = "all"
) -> Iterator[Entry]:
    """A new game each week, of as many hands as the banker's settings give an evening."""
    require("evenings", evenings, range(1, MAX_EVENINGS + 1))
    for evening in table_config.banker_config.crooked_evenings:
        require("cheats_on", evening, range(1, evenings + 1))
    seeds = random.Random(seed)
    games = (_evening(table_config, n, seeds.getrandbits(62), view) for n in range(evenings))
    # The first is begun at once, so that a bad setting is refused before anything is written.
    return chain(next(games), chain.from_iterable(games))


def _evening(
    table_config: TableConfig, before: int, seed: int, view: RecordView
) -> Iterator[Entry]:
    """The game that follows so many evenings."""
    config = table_config.banker_config
    dealt = before * config.evening_hands
    from_hand = config.from_hand and max(config.from_hand - dealt, 1)
    tonight = replace(
        table_config,
        banker=table_config.banker
        if config.is_crooked_hand(dealt + config.evening_hands)
        else HONEST,
        banker_config=replace(config, from_hand=from_hand, crooked_evenings=()),
    )
    day = NewDate(_FIRST_EVENING + timedelta(weeks=before))
    return chain([day], deal(tonight, config.evening_hands, seed, view))


def simulate(banker: str, hands: int, *, rate: float = 1.0, seed: int | None = None) -> Record:
    """A hand log of the named banker against three computer players, under the default rules.

    Raises ValueError for an unknown banker or a number out of range.
    """
    hands, rate, seed = python_number(hands), python_number(rate), python_number(seed)
    table_config = TableConfig(banker=banker, banker_config=BankerConfig(rate=rate))
    return Record(tuple(deal(table_config, hands, fresh_seed() if seed is None else seed)))

"""Choosy cheats and forgetful writers, seen from the first of five seats."""

import random

from engine.people.banker import BankerConfig
from engine.play.simulation import deal, deal_evenings
from engine.play.table_runner import TableConfig
from engine.records.record import Duel


def from_a_seat(banker, hands, seed, **config):
    table_config = TableConfig(seats=5, banker=banker, banker_config=BankerConfig(**config))
    return deal(table_config, hands, seed, "seat")


def twelve_evenings(banker, crooked, seed):
    """So many evenings, picked by the seed, are crooked. Gives them too, from 1."""
    picked = tuple(sorted(random.Random(seed).sample(range(1, 13), crooked)))
    config = BankerConfig(crooked_evenings=picked)
    table_config = TableConfig(seats=5, banker=banker, banker_config=config)
    return picked, deal_evenings(table_config, 12, seed, "seat")


def missing(entries, is_missed, share, seed):
    rng = random.Random(seed)
    for entry in entries:
        is_gone = isinstance(entry, Duel) and is_missed(entry) and rng.random() < share
        yield Duel(()) if is_gone else entry

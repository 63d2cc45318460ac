"""Records that are written in haste, and tables where the shuffle is weak."""

import random
from dataclasses import replace

import numpy as np

from engine.game.cards import Card
from engine.people.banker import BankerConfig
from engine.play.simulation import check_table, deal
from engine.play.table_runner import TableConfig
from engine.records.record import Duel, Round, Shuffle
from tests.bench.tools import heading, over_seeds, row, target
from tests.support import tables, writers
from tests.support.watching import quick, watch

RECORDS, HANDS = 200, 600
WRITERS = writers.NOT_DEALING | writers.NOT_FIRM
STILL_NAMED = {
    "greedy at 0.5, 2% of cards miswritten": ("greedy", 0.5, writers.miswriting, 300),
    "careful, others' cards in any order": ("careful", 1, writers.others_in_any_order, 400),
}
SHUFFLES = ("overhand:3", "overhand:8", "riffle:1", "riffle:3+cut")


def jotted(table_config, hands, seed):
    """Ranks, bets, seats, rounds and shuffles."""
    for entry in deal(table_config, hands, seed):
        if isinstance(entry, Duel):
            player, banker = (tuple(Card(c.rank) for c in s) for s in (entry.player, entry.banker))
            yield replace(entry, player=player, banker=banker)
        elif isinstance(entry, Shuffle | Round):
            yield entry


def by_every_writer(seed):
    """Even seeds are at the check table, and odd ones at the default table of four."""
    game = list(jotted(TableConfig() if seed % 2 else check_table(), HANDS, seed))
    verdicts = {name: quick(write(game, random.Random(seed))) for name, write in WRITERS.items()}
    return {
        n: ("dealing" in v.causes, v.firm, bool(v.troubles or v.doubt)) for n, v in verdicts.items()
    }


def is_named(name, seed):
    banker, rate, write, hands = STILL_NAMED[name]
    game = jotted(tables.cheating(banker, rate, TableConfig(seats=5)), hands, seed)
    return says_dealing(write(game, random.Random(seed)))


def says_dealing(entries):
    return watch(entries, until=lambda verdict: verdict.cause == "dealing").cause == "dealing"


def weakly_shuffled(banker, shuffle, hands, seed):
    table = TableConfig() if seed % 2 else check_table()
    banker_config = BankerConfig(shuffle=shuffle, rate=0.5)
    return says_dealing(
        deal(replace(table, banker=banker, banker_config=banker_config), hands, seed)
    )


def run():
    title = f"{RECORDS} honest records of {HANDS} hands"
    heading(title, "The writer", "`dealing`", "`firm`", "Warned")
    results = over_seeds(by_every_writer, RECORDS, raw=True)
    for name in WRITERS:
        dealing, firm, warned = np.sum([result[name] for result in results], axis=0)
        row(name, dealing, firm, warned)
        target(f"{name}: firm", firm <= 0.01 * RECORDS)
        target(name, name in writers.NOT_FIRM or dealing <= 0.03 * RECORDS)

    heading("Cheats in hasty records (100 seeds)", "Record", "Within", "Named")
    for name, (*_rest, hands) in STILL_NAMED.items():
        share = over_seeds(is_named, 100, name).mean()
        row(name, f"{hands} hands", f"{share:.0%}")
        target(name, share >= 0.9)

    columns = f"Honest, in 400 of {HANDS} hands", "Greedy at 0.5, in 30 of 300 hands"
    heading("Weak shuffles, with suits: the cause `dealing`", "Shuffle", *columns)
    for shuffle in SHUFFLES:
        honest = over_seeds(weakly_shuffled, 400, "honest", shuffle, HANDS).sum()
        greedy = over_seeds(weakly_shuffled, 30, "greedy", shuffle, 300).sum()
        row(shuffle, honest, greedy)
        target(shuffle, honest <= 0.015 * 400 and greedy >= 27)

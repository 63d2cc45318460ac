"""What each cheat costs the player, and how soon the cards show it."""

import math
from collections import Counter

from engine.people.banker import BankerConfig
from engine.people.cheats import BANKERS, HONEST
from engine.people.cheats.edges import EDGES, edge_under
from engine.people.defences import Defence
from engine.play.simulation import deal
from engine.play.table_runner import TableConfig
from tests.bench.tools import count, heading, over_seeds, quantile, row, target
from tests.support.takings import takings
from tests.support.watching import watch

HANDS, SEEDS, LIMIT = 15_000, 4, 2048
SHUFFLES = ("riffle:1", "riffle:3", "riffle:3+cut", "overhand:5")


def table_config(name):
    if name == "late":
        return TableConfig(banker=name, banker_config=BankerConfig(from_hand=101))
    return (
        TableConfig(banker=name)
        if name in BANKERS
        else TableConfig(banker_config=BankerConfig(shuffle=name))
    )


def result(name, seed):
    return takings(table_config(name), HANDS, seed)


def defended(name, defence, seed):
    return takings(TableConfig(banker=name, defences=frozenset({defence})), HANDS, seed)


def caught(name, seed):
    verdict = watch(deal(table_config(name), LIMIT, seed))
    return (verdict.alarm_at, verdict.findings[0].detector) if verdict.biased else (math.inf, "")


def run():
    title = f"Each cheat, against three players ({HANDS * SEEDS:,} hands; 40 seeds, with suits)"
    heading(title, "Banker", "Players' result", "Cost", "Median hands to the alarm", "Seen by")
    for name in (*BANKERS, *SHUFFLES):
        won, bet = over_seeds(result, SEEDS, name).sum(axis=0)
        if name == HONEST:
            honest = won / bet
            row(name, f"{honest:.3f}", "", "", "")
            continue
        results = over_seeds(caught, 40, name)
        median = quantile(results[:, 0].astype(float), 0.5)
        detector = Counter(results[:, 1]).most_common(1)[0][0]
        row(name, f"{won / bet:.3f}", f"{honest - won / bet:.3f}", count(median, LIMIT), detector)
        if name in EDGES:
            target(f"the stated edge of {name}", abs(honest - won / bet - EDGES[name]) < 0.015)
    heading("Marked cards against one defence", "Defence", "Cost")
    for defence in (Defence.TABLED, Defence.FIXED_TOTALS):
        won, bet = over_seeds(defended, SEEDS, "marked", defence).sum(axis=0)
        row(defence, f"{honest - won / bet:.3f}")
        stated = edge_under("marked", [defence])
        target(f"the stated edge under {defence}", abs(honest - won / bet - stated) < 0.015)

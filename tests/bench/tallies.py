"""The pocket tallies: their false alarms, and the hands that they need."""

import math

import numpy as np

from engine.detect.analysis import ALPHA
from engine.detect.pocket import PocketTally, bankers_draws, bust_tally_holds, landing_alarm_score
from engine.game.rules import BASE_GAME
from engine.play.simulation import check_table, deal
from engine.play.table_runner import TableConfig
from engine.records.record import Duel
from tests.bench.tools import count, heading, over_seeds, quantile, row, target
from tests.support import tables
from tests.support.landing import chance_of_reaching
from tests.support.variants import SOFT_ACE, under

RECORDS, HANDS, SEEDS, LIMIT = 2000, 500, 200, 1024
FIVE = TableConfig(seats=5)
FAIR = {
    "two people, a shuffle every duel": check_table(),
    "five seats, dealing deep": FIVE,
    "the same, with an ace of 1 or 11": under(SOFT_ACE, FIVE),
}
CHEATS = {
    "greedy": ("greedy", 1, FIVE, 35),
    "greedy, with an ace of 1 or 11": ("greedy", 1, under(SOFT_ACE, FIVE), 35),
    "greedy at 0.5": ("greedy", 0.5, FIVE, math.inf),
    "careful": ("careful", 1, FIVE, 150),
    "marked": ("marked", 1, FIVE, math.inf),
    "shrewd": ("shrewd", 1, FIVE, math.inf),
    "peek": ("peek", 1, FIVE, math.inf),
}


def alarms(table_config, hands, seed):
    """The hand at which the landing tally raises its alarm, and that of the bust tally."""
    tally, landing, bust = PocketTally(), math.inf, math.inf
    duels = (entry for entry in deal(table_config, hands, seed) if isinstance(entry, Duel))
    for number, duel in enumerate(duels, 1):
        for draw in bankers_draws(duel.banker, duel.variants):
            tally = tally.after_draw(draw)
            if tally.scores.is_landing_alarm(ALPHA):
                landing = min(landing, number)
            if tally.scores.is_bust_alarm(ALPHA):
                bust = min(bust, number)
        if max(landing, bust) < math.inf:
            break
    return landing, bust


def run():
    title = "The landing tally: the exact chance that an honest banker ever reaches its alarm"
    heading(title, "He stands on", "Ace 11", "Ace 1 or 11")
    for stands in (18, 17, 16, 15):
        alarm = landing_alarm_score(ALPHA)
        chances = (chance_of_reaching(alarm, ace, stands) for ace in (BASE_GAME, SOFT_ACE))
        row(stands, *(f"{chance:.2%}" for chance in chances))
    title = f"The pocket tallies: false alarms in {RECORDS:,} records of {HANDS:,} hands"
    heading(title, "Fair table", "Landing", "Bust")
    for name, table_config in FAIR.items():
        landing, bust = np.isfinite(over_seeds(alarms, RECORDS, table_config, HANDS)).sum(axis=0)
        holds = bust_tally_holds(table_config.rules.variants)
        row(name, landing, bust if holds else "")
        target(name, max(landing, bust if holds else 0) <= ALPHA * RECORDS)
    title = f"The pocket tallies: median hands to the alarm at five seats ({SEEDS} seeds)"
    heading(title, "Banker", "Landing", "Bust")
    for name, (banker, rate, table_config, most) in CHEATS.items():
        hands = over_seeds(alarms, SEEDS, tables.cheating(banker, rate, table_config), LIMIT)
        medians = [quantile(values, 0.5) for values in hands.T]
        shown = medians if bust_tally_holds(table_config.rules.variants) else medians[:1]
        row(name, *(count(median, LIMIT) for median in shown))
        target(f"the tallies against {name}", min(shown) <= most)

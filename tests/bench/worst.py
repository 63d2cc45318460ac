"""A search for the glide that wins most before the alarm, and how well the report's ranges hold.

The fainter a glide, the more it wins in the end, so the search is over a record of a set length.
"""

from itertools import product

import numpy as np

from engine.game.glide import careful, greedy, marked
from engine.odds.glide_cost import glide_cost
from engine.odds.shrewd import Shrewd
from tests.bench.tools import heading, over_seeds, row, target
from tests.support import quick_table
from tests.support.watching import hands_to_alarm, quick, watch

HANDS = 4000
STYLES = {"greedy": greedy, "careful": careful, "marked": marked} | {
    f"shrewd, {'blind' if blind else 'knowing'}, margin {margin}": Shrewd(margin, blind)
    for blind, margin in [(False, 0), (False, 0.25), (False, 0.5), (False, 0.75), (True, 0.15)]
}
COSTS = (0.025, 0.04, 0.06)
"""Each style is tried at the rates that take these shares of a bet."""
ROUNDS = ((5, 8), (20, 3), (60, 3))
"""So many seeds for each glide that is still in the search, and how many go on."""


def rate_for(style, cost):
    return round(min(1, 0.1 * cost / glide_cost(style, 0.1)), 3)


def hands_unseen(name, rate, seed):
    entries = quick_table.first(HANDS, quick_table.duels(seed, STYLES[name], rate))
    return hands_to_alarm(entries, 256)


def search():
    glides = [(name, rate_for(STYLES[name], cost)) for name, cost in product(STYLES, COSTS)]
    for seeds, kept in ROUNDS:
        results = []
        for name, rate in glides:
            alarms, cost = (
                over_seeds(hands_unseen, seeds, name, rate),
                glide_cost(STYLES[name], rate),
            )
            won = cost * np.minimum(alarms, HANDS).mean()
            results.append((won, name, rate, cost, np.isfinite(alarms).mean()))
        results = sorted(results, reverse=True)[:kept]
        glides = [(name, rate) for _won, name, rate, _cost, _caught in results]
    return results


def range_at_the_alarm(rate, seed):
    entries = quick_table.hands(1500, seed, greedy, rate)
    verdict = quick(quick_table.first(watch(entries).alarm_at, entries))
    return verdict.strongest("dealing").method.rates or (0, 1)


def is_left_open(rate, seed):
    return quick(quick_table.hands(100, seed, greedy, rate)).rates_left[0].rate >= rate


def run():
    columns = "Rate", "Extra, of 100 bet", "Caught", "Extra bets won first"
    heading(f"The worst glides found, in {HANDS:,} hands", "Style", *columns)
    for won, name, rate, cost, caught in search():
        row(name, rate, f"{100 * cost:.1f}", f"{caught:.0%}", f"{won:.0f}")

    heading("The report's ranges (100 seeds)", "Banker", "Claim", "True in")
    for rate in (0.3, 0.6):
        low, high = over_seeds(range_at_the_alarm, 100, rate).T
        share = np.mean((low <= rate) & (rate <= high))
        row(
            f"greedy at {rate}", "the range of rates, at the very hand of the alarm", f"{share:.0%}"
        )
        target(f"the range at {rate}", share >= 0.9)
    share = over_seeds(is_left_open, 100, 0.15).mean()
    row("greedy at 0.15", "the highest rate left open, after 100 hands", f"{share:.0%}")
    target("the rate left open", share >= 0.9)

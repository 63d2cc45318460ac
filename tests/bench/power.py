"""Hands to the alarm, beside the ideal observer and two classical ways."""

import math
from statistics import geometric_mean

import numpy as np
from scipy.optimize import brentq
from scipy.special import logsumexp
from scipy.stats import chi2, ncx2

from engine.detect import reach
from engine.detect.analysis import ALPHA
from engine.detect.hands.batch import Steps
from engine.detect.hands.ledger import Ledger
from engine.game.glide import STYLES
from engine.people.simulation import check_table, write_down
from engine.people.sitting import Seating
from engine.records.record import Duel, Record
from tests.bench.tools import count, heading, over_seeds, quantile, row, target
from tests.support import tables
from tests.support.styles import HELD_OUT, INVENTED
from tests.support.watching import analyser, first_alarm, hands_to_alarm, ideal_observer

KNOWN = {f"{name} at {rate:g}": (STYLES[name], rate) for name, rate in reach.HANDS_NEEDED}
LIMIT = 2048
LONG = 40_000
FAIR_WINS = (1 - 0.13677) / 2


def entries(style, rate, hands, seed):
    return write_down(tables.sit(tables.cheating("honest", rate), seed, style=style), hands)


def race(name, seed):
    style, rate = (KNOWN | INVENTED | HELD_OUT)[name]
    return hands_to_alarm(
        entries(style, rate, LIMIT, seed), [ideal_observer(style, rate), analyser]
    )


def classical_needs(style, rate):
    """The hands that a win/loss test and chi-square need, worked out from one long record."""
    record = Record(tuple(entries(style, rate, LONG, 0)))
    wins = np.mean([tables.player_result(duel) > 0 for duel in record.duels()])
    rng, rivals = np.random.default_rng(0), FAIR_WINS - np.array([0.01, 0.02, 0.04, 0.08, 0.16])
    alarms = []
    for _ in range(101):
        won = (rng.random(LONG) < wins)[:, None]
        logs = np.log(np.where(won, rivals / FAIR_WINS, (1 - rivals) / (1 - FAIR_WINS))).cumsum(0)
        alarms.append(first_alarm(logsumexp(logs, axis=1, b=1 / len(rivals))) or math.inf)

    steps = Steps.join([batch.plain_steps() for batch in Ledger(record).batches()])
    expected = steps.fair.sum(axis=0)
    off = np.bincount(steps.rank) - expected
    excess = off @ np.linalg.pinv(np.diag(expected) - steps.fair.T @ steps.fair, 1e-9) @ off - 8
    wanted = brentq(lambda shift: ncx2.sf(chi2.isf(ALPHA, 8), 8, shift) - 0.5, 0.1, 100)
    return quantile(alarms, 0.5), LONG * wanted / excess if excess > 0 else math.inf


def table(title, styles, seeds, most):
    heading(title, "Style", "Ideal", "Analyser", "Ratio", "4 in 5", "Wins and losses", "Chi-square")
    ratios, usual = [], []
    for name, (style, rate) in styles.items():
        results = over_seeds(race, seeds, name)
        ideal, ours = (quantile(column, 0.5) for column in results.T)
        ratios.append(ours / ideal)
        usual.append(quantile(results[:, 1], 0.8))
        others = (count(float(f"{need:.2g}"), LONG) for need in classical_needs(style, rate))
        cells = (count(ideal, LIMIT), count(ours, LIMIT), f"{ratios[-1]:.2f}")
        row(name, *cells, count(usual[-1], LIMIT), *others)
    row("geometric mean", "", "", f"**{geometric_mean(ratios):.2f}**", "", "", "")
    target(title, geometric_mean(ratios) <= most)
    return usual


def one_stray(entries):
    for number, entry in enumerate(entries):
        yield entry
        if number == 3:
            yield Duel((None, None))


def damaged(name, seed):
    style, rate, table, rewrite = DAMAGE[name]
    sitting = tables.sit(tables.cheating("honest", rate, table), seed, style=style)
    return hands_to_alarm(rewrite(write_down(sitting, 300)), [analyser])[0]


GREEDY = STYLES["greedy"]
DAMAGE = {
    "greedy, all busts hidden": (GREEDY, 1, check_table(), tables.hide_busts),
    "greedy, all busts left out": (GREEDY, 1, check_table(), tables.drop_busts),
    "greedy, first two cards sorted": (GREEDY, 1, check_table(), tables.sort_first_two),
    "greedy, busts hidden, four seats": (GREEDY, 1, Seating(), tables.hide_busts),
    "spoiler, one stray ?": (*INVENTED["spoiler"], check_table(), one_stray),
}


def run():
    usual = table("Known styles: median hands to the alarm (400 seeds)", KNOWN, 400, 2.0)
    for (cheat, stated), measured in zip(reach.HANDS_NEEDED.items(), usual, strict=True):
        target(f"the report's figure for {cheat}", 0.85 * stated <= measured <= 1.1 * stated)
    table("Invented styles: median hands to the alarm (100 seeds)", INVENTED, 100, 4.0)
    table("Held-out styles: median hands to the alarm (100 seeds)", HELD_OUT, 100, 4.0)

    heading("Incomplete records (100 seeds)", "Record", "Median", "4 in 5", "Caught in 300")
    for name in DAMAGE:
        alarms = over_seeds(damaged, 100, name)
        middle, most = quantile(alarms, 0.5), quantile(alarms, 0.8)
        row(name, count(middle, 300), count(most, 300), f"{np.isfinite(alarms).mean():.0%}")
        target(name, most <= 300)
        if name in ("greedy, all busts hidden", "greedy, first two cards sorted"):
            target(f"the report's figure for {name}", most <= 1.1 * reach.HANDS_NEEDED_IN_PART)

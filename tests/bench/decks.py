"""Faulty shuffles caught in deck logs, and fair ones left alone."""

import sys
import time

import numpy as np

from engine.detect import power
from engine.detect.analysis import judge
from tests.bench.tools import best_of, heading, over_seeds, row, target
from tests.support import decks
from tests.support.references import distance_from_uniform

CASES = decks.FAULTS | decks.FAIR
CASES["stated"] = lambda rng: decks.deck_log(
    decks.by_hand("riffle:2", power.DECKS_NEEDED_WITHOUT_SUITS, rng), suits=False
)


_MILLION_CARDS = """
import sys
import numpy as np
from engine.detect.analysis import judge
from tests.support.decks import deck_log
decks, shown = map(int, sys.argv[1:])
rng = np.random.default_rng(0)
orders = (rng.permutation(52 * decks) for _ in range(10**6 // shown))
judge(deck_log(orders, size=52, decks=decks, shown=shown))
"""


def fixed_place_alarm(size, suits, start, rate, seed):
    """Decks from the start of the fault to an alarm that names its place. Infinite for none."""
    rng = np.random.default_rng(seed)
    card, place = rng.integers(size, size=2)
    orders = [
        *decks.by_hand("perfect", start, rng, size),
        *decks.keeping_place(
            card, place, 6 if rate == 1 and not start else 20, rng, size=size, rate=rate
        ),
    ]
    verdict = judge(decks.deck_log(orders, size=size, suits=suits), explain=False)
    method = verdict.findings[0].method
    is_named = verdict.biased and (method.name, method.number) == ("fixed-place", place + 1)
    return verdict.alarm_at - start if is_named else np.inf


def seconds_to_judge(in_shoe, suits):
    """The least of three runs on the cards of 800 decks of 52."""
    orders = decks.by_hand("perfect", 800 // in_shoe, np.random.default_rng(0), 52 * in_shoe)
    record = decks.deck_log(orders, size=52, decks=in_shoe, suits=suits)
    times = []
    for _ in range(3):
        start = time.process_time()
        judge(record)
        times.append(time.process_time() - start)
    return min(times)


def fixed_places():
    columns = "Deck", "Suits", "Keeps its place", "Named", "Median decks", "Most"
    heading("A card that keeps to one place (50 seeds)", *columns)
    cases = [(size, suits, 0, 1) for suits in (True, False) for size in (24, 32, 36, 52)]
    cases += [(36, suits, *how) for suits in (True, False) for how in ((50, 1), (0, 0.8))]
    for size, suits, start, rate in cases:
        needed = over_seeds(fixed_place_alarm, 50, size, suits, start, rate)
        named = needed[np.isfinite(needed)]
        when = f"after {start} fair decks" if start else f"in {rate:.0%} of decks"
        share = f"{len(named) / len(needed):.0%}"
        row(
            size,
            "yes" if suits else "no",
            when,
            share,
            f"{np.median(named):.0f}",
            f"{named.max():.0f}",
        )
        target(f"a fixed place in {size} cards, {when}", len(named) >= 0.8 * len(needed))
        if rate == 1 and not start:
            target(f"a fixed place in {size} cards within 6 decks", needed.max() <= 6)


def cost():
    heading("The cost of shoes", "Suits", "800 decks of 52", "100 shoes of 8 × 52", "Ratio")
    for suits in (True, False):
        single, shoes = seconds_to_judge(1, suits), seconds_to_judge(8, suits)
        row("yes" if suits else "no", f"{single:.2f} s", f"{shoes:.2f} s", f"{shoes / single:.2f}")
        target("shoes cost what single decks do", shoes <= 1.3 * single)

    heading("Judging 1,000,000 cards", "Log", "Seconds", "Peak MB")
    for name, in_shoe, shown in [("decks of 52", 1, 52), ("shoes of 8 × 52", 8, 416)]:
        seconds, megabytes = best_of(1, sys.executable, "-c", _MILLION_CARDS, in_shoe, shown)
        row(name, f"{seconds:.0f}", f"{megabytes:.0f}")
        target(f"the memory for {name}", megabytes < 400)


def alarm(name, seed):
    return judge(CASES[name](np.random.default_rng(seed)), explain=False).alarm_at or 0


def run():
    heading("Faulty shuffles of 36 cards (100 seeds)", "Fault", "Caught", "Median deck")
    for name in decks.FAULTS:
        alarms = over_seeds(alarm, 100, name)
        row(name, f"{np.mean(alarms > 0):.0%}", f"{np.median(alarms[alarms > 0]):.0f}")
        target(name, np.mean(alarms > 0) >= 0.8)
    target(
        "the report's figure without suits", np.mean(over_seeds(alarm, 100, "stated") > 0) >= 0.8
    )

    heading("Fair deck logs", "Decks", "False alarms in 500")
    for name in decks.FAIR:
        alarms = np.count_nonzero(over_seeds(alarm, 500, name))
        row(name, alarms)
        target(name, alarms <= 5)

    fixed_places()
    cost()

    heading("Distance from uniform, 52 cards", "Riffles", "Distance")
    for riffles in (5, 6, 7, 8):
        row(riffles, f"{distance_from_uniform(52, riffles):.3f}")

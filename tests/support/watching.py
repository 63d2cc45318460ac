"""How soon an observer raises the alarm."""

import math

import numpy as np

from engine.detect.analysis import ALPHA, judge
from engine.detect.hands.filter import Chain
from engine.detect.hands.ledger import Ledger
from engine.game.glide import Role
from engine.odds.holds import hold_table
from engine.records.record import Duel, Record


def analyser(record):
    return judge(record, explain=False).alarm_at


def likelihood_ratios(record, style, rate):
    tables = [rate * hold_table(style, role, 36)[:, :, None] for role in Role]
    chains = map(Chain, Ledger(record).batches())
    return np.concatenate([chain.ratios(chain.holds(tables))[:, 0] for chain in chains])


def first_alarm(logs):
    alarms = np.flatnonzero(logs >= -math.log(ALPHA))
    return int(alarms[0]) + 1 if len(alarms) else None


def ideal_observer(style, rate):
    """Knows the style and the rate, and so stakes everything on the one right bet."""

    def observe(record):
        with np.errstate(divide="ignore"):
            return first_alarm(np.log(likelihood_ratios(record, style, rate)).cumsum())

    return observe


def hands_to_alarm(entries, observers, first=32):
    """For each observer, infinity if the entries run out. They are dealt only as far as needed."""
    taken, hands, found = [], 0, [None] * len(observers)

    def look():
        record = Record(tuple(taken))
        return [at or observer(record) for at, observer in zip(found, observers, strict=True)]

    for entry in entries:
        taken.append(entry)
        hands += isinstance(entry, Duel)
        if hands == first:
            found, first = look(), 2 * first
            if all(found):
                return found
    return [at or math.inf for at in look()]

"""How soon an observer raises the alarm."""

import math
from dataclasses import replace
from itertools import product

import numpy as np

from engine.detect.analysis import ALPHA, RunningJudge, judge
from engine.detect.hands.batch import BANKERS_FIRST
from engine.detect.hands.glide_filter import GlideFilter
from engine.detect.hands.ledger import HandLedger
from engine.game.glide import Role
from engine.game.hand import Softness
from engine.odds.holds import hold_table
from engine.records.record import Duel, Record


def quick(entries):
    return judge(Record(tuple(entries)), explain=False)


def batch_of(entries):
    ledger = HandLedger(36, 1)
    for entry in entries:
        ledger.see(entry)
    return ledger.take_batch()


def as_own_hands(entries):
    """Marked `me`, so that even the first is weighed in full."""
    return (replace(e, mine=True) if isinstance(e, Duel) else e for e in entries)


def likelihood_ratios(batch, style, rate):
    glide = GlideFilter(batch)
    steps = glide.steps
    holds = np.zeros(steps.left.shape, dtype=np.float32)
    for role, softness in product(Role, Softness):
        if (at := (steps.role == role) & (steps.softness == softness)).any():
            table = hold_table(style, role, 36, softness)
            holds[at] = rate * table[steps.total[at], steps.rival[at]]
    holds[steps.role == BANKERS_FIRST] = 1
    return glide.forward(holds[..., None]).ratios[:, 0]


def first_alarm(logs):
    alarms = np.flatnonzero(logs >= -math.log(ALPHA))
    return int(alarms[0]) + 1 if len(alarms) else None


def growing(entries, first=32):
    """Ever longer records, for which the entries are dealt only as far as needed."""
    taken, hands = [], 0
    for entry in entries:
        taken.append(entry)
        hands += isinstance(entry, Duel)
        if hands == first:
            yield Record(tuple(taken))
            first += min(first, max(64, first // 4))
    yield Record(tuple(taken))


def ideal_hands(entries, style, rate):
    """For an observer who knows the style and the rate, and sees every card."""
    for record in growing(entries):
        batch = batch_of(as_own_hands(record.entries))
        with np.errstate(divide="ignore"):
            logs = np.log(likelihood_ratios(batch, style, rate)).cumsum()
        if alarm := first_alarm(logs):
            return alarm
    return math.inf


def watch(entries, until=lambda verdict: verdict.biased, first=32):
    """The first of the growing records' verdicts that passes the test, or else the last."""
    running = RunningJudge()
    for record in growing(entries, first):
        if until(verdict := running.judge(record)):
            break
    return verdict


def hands_to_alarm(entries, first=32):
    """Infinity if the entries run out."""
    return watch(entries, first=first).alarm_at or math.inf

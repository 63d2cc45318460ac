"""Measures how well cheats are told from honest bankers, apart from readiness to accuse."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

_NORMAL = NormalDist()
BANDS = 5


class Call(NamedTuple):
    """One judgement: the user's probability of cheating, the ideal observer's, and the truth."""

    said: float
    ideal: float
    cheat: bool


class Estimate(NamedTuple):
    value: float
    error: float
    """The standard error."""


class Detection(NamedTuple):
    """The two measures of signal detection theory."""

    sensitivity: Estimate
    """d′: 0 is a coin toss, and 3 is nearly faultless."""
    readiness: Estimate
    """Minus the criterion: above 0 leans to accusing, and below 0 to trusting."""


def brier(calls: Sequence[Call]) -> float:
    """The mean squared error of the stated probabilities. Lower is better."""
    return fmean((call.said - float(call.cheat)) ** 2 for call in calls)


def as_ideal(calls: Sequence[Call]) -> list[Call]:
    """The same calls as the ideal observer would have made them."""
    return [call._replace(said=call.ideal) for call in calls]


def marks_lost(calls: Sequence[Call]) -> float:
    """By how much the expected Brier score of these calls exceeds the ideal observer's."""
    return fmean((call.said - call.ideal) ** 2 for call in calls)


def detection(calls: Sequence[Call]) -> Detection | None:
    """More than even odds counts as an accusation. None until both kinds of banker have come."""
    scores, variance = [], 0.0
    for cheat in (True, False):
        accusations = [_accusation(call) for call in calls if call.cheat == cheat]
        if not accusations:
            return None
        # Half a call is added each way, since a share of 0 or 1 has no finite z-score.
        share = (sum(accusations) + 0.5) / (len(accusations) + 1)
        scores.append(_NORMAL.inv_cdf(share))
        variance += share * (1 - share) / len(accusations) / _NORMAL.pdf(scores[-1]) ** 2
    (hits, false_alarms), error = scores, math.sqrt(variance)
    return Detection(
        Estimate(hits - false_alarms, error), Estimate((hits + false_alarms) / 2, error / 2)
    )


def _accusation(call: Call) -> float:
    """Even odds count as half an accusation."""
    if call.said == 0.5:
        return 0.5
    return 1.0 if call.said > 0.5 else 0.0


def calibration(calls: Sequence[Call]) -> list[tuple[float, float, int]]:
    """For each band of probability used: the mean said, the share of cheats, and the count."""
    bands: dict[int, list[Call]] = {}
    for call in calls:
        bands.setdefault(min(int(call.said * BANDS), BANDS - 1), []).append(call)
    return [
        (fmean(call.said for call in band), fmean(call.cheat for call in band), len(band))
        for _, band in sorted(bands.items())
    ]

"""Measures how well cheats are told from honest bankers, apart from readiness to accuse."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

_NORMAL = NormalDist()
BANDS = 5


class Call(NamedTuple):
    said: float
    ideal: float
    cheat: bool


class Estimate(NamedTuple):
    value: float
    error: float
    """The standard error."""


class Detection(NamedTuple):
    sensitivity: Estimate
    """d′: 0 is a coin toss, and 3 is nearly faultless."""
    readiness: Estimate
    """Minus the criterion: above 0 leans to accusing, and below 0 to trusting."""


def brier(calls: Sequence[Call]) -> float:
    return fmean((call.said - call.cheat) ** 2 for call in calls)


def as_ideal(calls: Sequence[Call]) -> list[Call]:
    return [call._replace(said=call.ideal) for call in calls]


def marks_lost(calls: Sequence[Call]) -> float:
    """The Brier score above the observer's that these calls earn, with the luck taken out."""
    return fmean((call.said - call.ideal) ** 2 for call in calls)


def detection(calls: Sequence[Call]) -> Detection | None:
    """More than even odds counts as an accusation. None until both kinds of banker have come."""
    scores, variance = [], 0.0
    for cheat in (True, False):
        votes = [
            (call.said > 0.5) + (call.said == 0.5) / 2 for call in calls if call.cheat == cheat
        ]
        if not votes:
            return None
        # Half a vote each way keeps a clean sheet finite.
        share = (sum(votes) + 0.5) / (len(votes) + 1)
        scores.append(_NORMAL.inv_cdf(share))
        variance += share * (1 - share) / len(votes) / _NORMAL.pdf(scores[-1]) ** 2
    (hits, false_alarms), error = scores, math.sqrt(variance)
    return Detection(
        Estimate(hits - false_alarms, error), Estimate((hits + false_alarms) / 2, error / 2)
    )


def calibration(calls: Sequence[Call]) -> list[tuple[float, float, int]]:
    """For each band of probability that was used: the mean said, the share of cheats, the calls."""
    bands: dict[int, list[Call]] = {}
    for call in calls:
        bands.setdefault(min(int(call.said * BANDS), BANDS - 1), []).append(call)
    return [
        (fmean(call.said for call in band), fmean(call.cheat for call in band), len(band))
        for _, band in sorted(bands.items())
    ]

"""Which rates of a glide fit a record, from the log likelihood ratios at a few of them."""

import math

import numpy as np

from engine.detect.evidence import Range
from engine.odds.hands import Floats

RULED_OUT = 20
"""A rate is ruled out once the record is so many times less likely under it than under another."""
_EVERY_RATE = np.linspace(0.01, 1, 100)


def fitting_rates(rates: Floats, log_ratios: Floats) -> Range:
    """The range of rates that the best rate does not rule out. `rates` must be ascending."""
    fits = _at_every_rate(rates, log_ratios)
    fitting = _EVERY_RATE[fits >= fits.max() - math.log(RULED_OUT)]
    # Between two rates the ratios are only estimated, which a long record would overstate.
    edges = np.concatenate([[rates[0] / 2], (rates[1:] + rates[:-1]) / 2, [1]])
    best = int(log_ratios.argmax())
    return Range(float(min(fitting[0], edges[best])), float(max(fitting[-1], edges[best + 1])))


def rates_around(rates: Floats, log_e_values: Floats) -> Range:
    """A wider range than `fitting_rates`, for e-values that learning the style has lowered."""
    fitting = np.flatnonzero(log_e_values >= log_e_values.max() - math.log(RULED_OUT))
    edges = np.concatenate([[rates[0] / 2], rates, [1]])
    return Range(float(edges[fitting[0]]), float(edges[fitting[-1] + 2]))


def highest_rate_left(rates: Floats, log_ratios: Floats) -> float:
    """The highest rate that a fair deal does not rule out. `rates` must be ascending."""
    is_left = _at_every_rate(rates, log_ratios) > -math.log(RULED_OUT)
    return float(_EVERY_RATE[is_left].max(initial=_EVERY_RATE[0]))


def _at_every_rate(rates: Floats, log_ratios: Floats) -> Floats:
    """Interpolate the log ratios to _EVERY_RATE.

    The log ratio is nearly a parabola through 0, so divided by the rate it is nearly linear.
    """
    slopes = log_ratios / rates
    at_zero = slopes[0] + max(slopes[0] - slopes[1], 0) * rates[0] / (rates[1] - rates[0])
    # A hypothesis that was dropped has stopped falling, which would make this slope too steep.
    at_zero = max(at_zero, 0)
    estimates: Floats = _EVERY_RATE * np.interp(_EVERY_RATE, [0, *rates], [at_zero, *slopes])
    return estimates

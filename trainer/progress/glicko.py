"""Glickman's Glicko-2 rating, by his "Example of the Glicko-2 system" (2013)."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_SCALE = 400 / math.log(10)
TAU = 0.5
"""How fast the volatility may change."""
_TOLERANCE = 1e-6
UNKNOWN = 350.0
"""The deviation of someone of whom nothing is known."""


class Rating(NamedTuple):
    value: float
    deviation: float = UNKNOWN
    """The standard error of the value."""
    volatility: float = 0.06

    def after_rest(self, periods: float) -> "Rating":
        """Less certain, after so many periods without a result."""
        variance = self.deviation**2 + periods * (_SCALE * self.volatility) ** 2
        return self._replace(deviation=min(math.sqrt(variance), UNKNOWN))

    def after(self, results: Sequence[tuple["Rating", float]]) -> "Rating":
        """After one period, with a score of 0 or 1 against each opponent."""
        information = surprise = 0.0
        for opponent, score in results:
            weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
            expected = 1 / (1 + math.exp(weight * (opponent.value - self.value) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        variance = (self.deviation / _SCALE) ** 2
        volatility = self._next_volatility(variance + 1 / information, surprise / information)
        variance = 1 / (1 / (variance + volatility**2) + information)
        value = self.value + _SCALE * variance * surprise
        return Rating(value, _SCALE * math.sqrt(variance), volatility)

    def _next_volatility(self, variance: float, improvement: float) -> float:
        """By the Illinois method, on the logarithm of its square."""
        start = math.log(self.volatility**2)

        def slope(x: float) -> float:
            total = variance + math.exp(x)
            return math.exp(x) * (improvement**2 - total) / (2 * total**2) - (x - start) / TAU**2

        a = start
        if improvement**2 > variance:
            b = math.log(improvement**2 - variance)
        else:
            b = start - TAU
            while slope(b) < 0:
                b -= TAU
        at_a, at_b = slope(a), slope(b)
        while abs(b - a) > _TOLERANCE:
            c = a + (a - b) * at_a / (at_b - at_a)
            at_c = slope(c)
            a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
            b, at_b = c, at_c
        return math.exp(a / 2)

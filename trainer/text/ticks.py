"""Round values for the axes of a chart."""

import math

from trainer.text import words


def round_ticks(low: float, high: float, most: int = 5, least_step: float = 1) -> list[float]:
    """Round values that cover the range in at most `most` steps."""
    high = max(high, low + least_step)
    scale = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(
        step
        for step in (max(least_step, factor * scale) for factor in (1, 2, 5, 10, 20))
        if math.ceil(high / step) - math.floor(low / step) <= most
    )
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def counting_ticks(high: int) -> dict[float, str]:
    return {tick: words.number(tick) for tick in round_ticks(0, high, 8)}

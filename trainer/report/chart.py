"""A chart as data, and drawn in characters."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions
from rich.text import Text

from trainer.text import words
from trainer.text.i18n import _

if TYPE_CHECKING:
    from engine.detect.verdict import Verdict

Points = Sequence[tuple[float, float]]
_MOST_POINTS = 400
_FRAME = 3


@dataclass(frozen=True, slots=True)
class Chart:
    """The ticks also give the limits of their axes."""

    title: str
    points: Points
    x_ticks: Mapping[float, str]
    y_ticks: Mapping[float, str]
    guide: Points = ()
    """A straight line to compare with, such as the alarm."""
    joined: bool = True
    height: int = 13
    """The most lines that it takes, title included."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        import plotext

        plotext.clear_figure()
        plotext.theme("clear")
        plotext.limit_size(False, False)
        # Ticks fall evenly only if each step gets the same number of rows.
        steps = len(self.y_ticks) - 1
        rows = 1 + steps * max(1, (self.height - _FRAME - 2) // steps)
        plotext.plot_size(max(options.max_width, 24), rows + _FRAME)
        if self.guide:
            plotext.plot(*zip(*self.guide, strict=True), marker="·")
        if self.points:
            draw, marker = (plotext.plot, "hd") if self.joined else (plotext.scatter, "●")
            draw(*zip(*self.points, strict=True), marker=marker)
        plotext.xticks(list(self.x_ticks), list(self.x_ticks.values()))
        plotext.yticks(list(self.y_ticks), list(self.y_ticks.values()))
        plotext.xlim(min(self.x_ticks), max(self.x_ticks))
        plotext.ylim(min(self.y_ticks), max(self.y_ticks))
        drawing = Text(plotext.uncolorize(plotext.build()).rstrip(), no_wrap=True, overflow="crop")
        drawing.highlight_regex("·+", "red")
        drawing.highlight_regex("[▀-▟●]+", "yellow")
        drawing.highlight_regex("[─-╋]+", "dim")
        yield Text(self.title, "bold", no_wrap=True, overflow="ellipsis")
        yield drawing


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


def evidence_chart(verdict: "Verdict", height: int = 13) -> Chart:
    curve, alarm = [0.0, *verdict.curve.tolist()], -math.log10(verdict.alpha)
    # Thinning must not lose the peak, or the chart could contradict the verdict.
    kept = {*range(0, len(curve), 1 + len(curve) // _MOST_POINTS), curve.index(max(curve))}
    x_ticks = counting_ticks(len(curve) - 1)
    y_ticks = round_ticks(min(curve), max(alarm, *curve), most=4)
    return Chart(
        (
            _("Evidence against a fair deal, by hand (dots: the alarm)")
            if verdict.contents.kind == "hands"
            else _("Evidence against a fair shuffle, by deck (dots: the alarm)")
        ),
        [(x, curve[x]) for x in sorted({*kept, len(curve) - 1})],
        x_ticks,
        {tick: words.power_of_ten(tick) for tick in y_ticks},
        guide=((0, alarm), (max(x_ticks), alarm)),
        height=height,
    )


def spread(fair: Mapping[int, float], seen: int, bins: int) -> tuple[list[float], int, int, int]:
    """A fair distribution as bars up to 1, the bar that `seen` falls in, and the two ends."""
    likely = [count for count, chance in fair.items() if chance > 1e-4 * max(fair.values())]
    low, high = min(seen, *likely), max(seen, *likely)
    width = math.ceil((high - low + 1) / bins)
    bars = [sum(fair.get(c + i, 0) for i in range(width)) for c in range(low, high + 1, width)]
    return [bar / max(bars) for bar in bars], (seen - low) // width, low, high

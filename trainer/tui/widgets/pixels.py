"""A picture of coloured points, two to a character cell."""

import math
from functools import cache

from rich.style import Style

from trainer.tui.widgets.canvas import Canvas

Point = tuple[float, float]


class Pixels:
    """Shapes are given in units of their own, which `scale` turns into points across and down."""

    def __init__(self, scale: Point) -> None:
        self._across, self._down = scale
        self._colours: dict[tuple[int, int], str] = {}

    def box(self, corner: Point, opposite: Point, colour: str) -> None:
        """It is at least one point high, however small the scale."""
        top = round(corner[1] * self._down)
        bottom = max(top + 1, round(opposite[1] * self._down))
        for x in range(round(corner[0] * self._across), round(opposite[0] * self._across)):
            for y in range(top, bottom):
                self._colours[x, y] = colour

    def stroke(self, start: Point, end: Point, radius: float, colour: str) -> None:
        """A thick line with round ends."""
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        for x in _covering(left - radius, right + radius, self._across):
            for y in _covering(top - radius, bottom + radius, self._down):
                centre = (x + 0.5) / self._across, (y + 0.5) / self._down
                if _distance(centre, start, end) <= radius:
                    self._colours[x, y] = colour

    def lift(self, slope: float, pivot: float) -> None:
        """Raise what lies left of the pivot, and lower the rest. Thin lines stay whole."""
        self._colours = {
            (x, y - round(slope * (pivot - x / self._across) * self._down)): colour
            for (x, y), colour in self._colours.items()
        }

    def draw(self, canvas: Canvas, x: int, y: int, columns: range, rows: int, ground: str) -> None:
        """The picture's origin goes to `x` and `y`. Columns left of it are negative."""
        for row in range(rows):
            for column in columns:
                upper = self._colours.get((column, 2 * row))
                lower = self._colours.get((column, 2 * row + 1))
                if upper or lower:
                    canvas.put(x + column, y + row, *_cell(upper, lower, ground))


@cache
def _cell(upper: str | None, lower: str | None, ground: str) -> tuple[str, Style]:
    """The ink is always on the shape, so that it shows in a terminal without colours too."""
    if upper is None:
        return "▄", Style(color=lower, bgcolor=ground)
    if upper == lower:
        return "█", Style(color=upper, bgcolor=upper)
    return "▀", Style(color=upper, bgcolor=lower or ground)


def _covering(low: float, high: float, scale: float) -> range:
    return range(math.floor(low * scale), math.ceil(high * scale))


def _distance(point: Point, start: Point, end: Point) -> float:
    """From the point to the nearest place between `start` and `end`."""
    run, rise = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * run + (point[1] - start[1]) * rise) / (run**2 + rise**2)
    along = min(max(along, 0), 1)
    return math.dist(point, (start[0] + along * run, start[1] + along * rise))

"""Pages as data. `tui/terminal.py` draws them in a terminal, and `report/html.py` as HTML.

All text in a block is plain, and in the user's language. Neither drawing reads it as markup.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Tone(StrEnum):
    """What a piece of text means to the reader. Each drawing chooses a look for it."""

    PLAIN = "plain"
    STRONG = "strong"
    QUIET = "quiet"
    ASIDE = "aside"
    GOOD = "good"
    DOUBTFUL = "doubtful"
    SUSPICIOUS = "suspicious"
    BAD = "bad"


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    tone: Tone = Tone.PLAIN
    is_title: bool = False
    """It heads the whole page, and not one section."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class Caution:
    """A warning that stands out from the text around it."""

    text: str


@dataclass(frozen=True, slots=True)
class Gap:
    """An empty line in a terminal. HTML spaces its blocks by itself."""


@dataclass(frozen=True, slots=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True, slots=True)
class Grid:
    """A table of text."""

    rows: Sequence[Sequence[str]]
    has_header: bool = False
    tones: Sequence[Tone] = ()
    """One for each row, or none."""


@dataclass(frozen=True, slots=True)
class Labelled:
    """A table of paragraphs, each beside its label."""

    rows: Sequence[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Ruled:
    """An empty table to be filled in on paper. Each column is divided into the same parts."""

    columns: Sequence[str]
    parts: Sequence[str]
    lines: int


Points = Sequence[tuple[float, float]]


class ChartLine(NamedTuple):
    """One of several lines in a chart, with its name for the legend."""

    label: str
    points: Points


@dataclass(frozen=True, slots=True)
class Chart:
    """A line or a scatter of points. The ticks also give the limits of their axes."""

    title: str
    points: Points
    x_ticks: Mapping[float, str]
    y_ticks: Mapping[float, str]
    guide: Points = ()
    """A straight line to compare with, such as the alarm."""
    lines: Sequence[ChartLine] = ()
    """Up to four, in place of `points`."""
    joined: bool = True
    height: int = 13
    """The most lines that it takes in a terminal, title included."""


@dataclass(frozen=True, slots=True)
class Histogram:
    """How a count is spread on a fair deal, with a mark at the count that was seen."""

    text: str
    remark: str
    bars: Sequence[float]
    """From 0 to 1."""
    low: int
    high: int
    seen: int
    seen_bar: int

    @classmethod
    def of(cls, text: str, remark: str, fair: Mapping[int, float], seen: int) -> "Histogram":
        """`fair` gives the chance of each count."""
        least_shown = 1e-4 * max(fair.values())
        likely = [count for count, chance in fair.items() if chance > least_shown]
        low, high = min(seen, *likely), max(seen, *likely)
        width = math.ceil((high - low + 1) / _MOST_BARS)
        sums = [
            sum(fair.get(count, 0) for count in range(start, start + width))
            for start in range(low, high + 1, width)
        ]
        bars = [chance / max(sums) for chance in sums]
        return cls(text, remark, bars, low, high, seen, (seen - low) // width)


_MOST_BARS = 48
Block = Heading | Paragraph | Caution | Gap | Bullets | Grid | Labelled | Ruled | Chart | Histogram
Document = Sequence[Block]

"""Draws a document in a terminal, for the commands and the screens alike.

Every string goes into a Text object, which keeps Rich from reading it as markup.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.table import Table
from rich.text import Text

from trainer.text import document as doc
from trainer.text.document import Tone

_STYLES = {
    Tone.PLAIN: "",
    Tone.STRONG: "bold",
    Tone.QUIET: "dim",
    Tone.ASIDE: "italic",
    Tone.GOOD: "green",
    Tone.DOUBTFUL: "yellow",
    Tone.SUSPICIOUS: "dark_orange",
    Tone.BAD: "red",
}
_BARS = ".▁▂▃▄▅▆▇█"
_LINES = {"○": "cyan", "×": "magenta", "+": "green", "●": "yellow"}
"""The marker and the colour of each line of a chart, so that they differ without colour too."""
_FRAME = 3
"""The lines that a chart's frame and the labels under it take."""


def draw(document: doc.Document) -> Group:
    return Group(*map(_draw_block, document))


def print_document(document: doc.Document, widest: int = 110) -> None:
    console = Console()
    console.width = min(console.width, widest)
    console.print(draw(document))


def _draw_block(block: doc.Block) -> RenderableType:
    match block:
        case doc.Heading():
            return Text(block.text, f"bold {_STYLES[block.tone]}".strip())
        case doc.Paragraph():
            return Text(block.text, _STYLES[block.tone])
        case doc.Caution():
            return Text(f"! {block.text}", _STYLES[Tone.DOUBTFUL])
        case doc.Gap():
            return Text()
        case doc.Bullets():
            return Group(*map(Text, block.items))
        case doc.Grid():
            table = _columns(block.rows)
            for row, tone in zip(table.rows, block.tones, strict=False):
                row.style = _STYLES[tone]
            if block.has_header:
                table.rows[0].style = "bold"
            return table
        case doc.Labelled():
            return _columns(block.rows, first_style="bold")
        case doc.Ruled():
            return _columns([block.columns, [" / ".join(block.parts)] * len(block.columns)])
        case doc.Chart():
            return _ChartDrawing(block)
        case doc.Histogram():
            return _histogram(block)


def _columns(rows: Sequence[Sequence[str]], first_style: str = "") -> Table:
    table = Table.grid(padding=(0, 2))
    for row in rows:
        while len(table.columns) < len(row):
            table.add_column(overflow="fold")
        table.add_row(Text(row[0], first_style), *map(Text, row[1:]))
    return table


def _histogram(histogram: doc.Histogram) -> Group:
    margin = f"  {histogram.low} "
    bars = "".join(_BARS[round(8 * bar)] for bar in histogram.bars)
    return Group(
        Text(f"{histogram.text} {histogram.remark}"),
        Text(f"{margin}{bars} {histogram.high}", "cyan"),
        Text(" " * (len(margin) + histogram.seen_bar) + f"▲ {histogram.seen}", "bold yellow"),
    )


@dataclass(frozen=True)
class _ChartDrawing:
    """Rich draws it anew for each width."""

    chart: doc.Chart

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        import plotext

        chart = self.chart
        plotext.clear_figure()
        plotext.theme("clear")
        plotext.limit_size(False, False)
        # Ticks fall evenly only if each step gets the same number of rows.
        steps = len(chart.y_ticks) - 1
        rows = 1 + steps * max(1, (chart.height - _FRAME - 2) // steps)
        plotext.plot_size(max(options.max_width, 24), rows + _FRAME)
        if chart.guide:
            plotext.plot(*zip(*chart.guide, strict=True), marker="·")
        if chart.points:
            plot, marker = (plotext.plot, "hd") if chart.joined else (plotext.scatter, "●")
            plot(*zip(*chart.points, strict=True), marker=marker)
        for line, marker in zip(chart.lines, _LINES, strict=False):
            # A line that stays on 0 would only hide the others.
            if any(height for _place, height in line.points):
                plotext.plot(*zip(*line.points, strict=True), marker=marker)
        plotext.xticks(list(chart.x_ticks), list(chart.x_ticks.values()))
        plotext.yticks(list(chart.y_ticks), list(chart.y_ticks.values()))
        plotext.xlim(min(chart.x_ticks), max(chart.x_ticks))
        plotext.ylim(min(chart.y_ticks), max(chart.y_ticks))
        drawing = Text(plotext.uncolorize(plotext.build()).rstrip(), no_wrap=True, overflow="crop")
        drawing.highlight_regex("·+", "red")
        drawing.highlight_regex("[▀-▟●]+", "yellow")
        drawing.highlight_regex("[─-╋]+", "dim")
        yield Text(chart.title, "bold", no_wrap=True, overflow="ellipsis")
        if chart.lines:
            legend = zip(_LINES, chart.lines, strict=False)
            drawing = (
                Text("   ".join(f"{mark} {line.label}" for mark, line in legend) + "\n") + drawing
            )
            for marker, colour in _LINES.items():
                drawing.highlight_words([marker], colour)
        yield drawing

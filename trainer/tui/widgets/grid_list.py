"""A table whose rows can be picked."""

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from trainer.text.document import Grid, Tone

_MARGINS = 3
"""The columns that the margins and a scrollbar take."""
_COLOURS = {
    Tone.GOOD: "$text-success",
    Tone.DOUBTFUL: "$text-warning",
    Tone.SUSPICIOUS: "$text-warning",
    Tone.BAD: "$text-error",
}


class GridList(Vertical):
    """Shows a Grid that has a header. Taking a row posts `OptionList.OptionSelected`."""

    DEFAULT_CSS = """
    GridList {
        height: auto;
        margin: 1 1;
        display: none;
        & > * { text-wrap: nowrap; text-overflow: ellipsis; }
        & > Static { text-style: bold; }
        & > OptionList, & > OptionList:focus {
            height: auto;
            max-height: 50vh;
            padding: 0;
            border: none;
            background: transparent;
            background-tint: transparent;
            scrollbar-size-vertical: 1;
            & > .option-list--option-highlighted { background: $panel; color: $foreground; }
        }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self._header, self._rows = Static(markup=False), OptionList()

    @property
    def highlighted(self) -> int | None:
        return self._rows.highlighted

    def compose(self) -> ComposeResult:
        yield from (self._header, self._rows)

    def show(self, grid: Grid) -> None:
        widths = [max(map(cell_len, column)) for column in zip(*grid.rows, strict=True)]
        gap = "  " if sum(widths) + 2 * len(widths) <= self.app.size.width - _MARGINS else " "
        header, *lines = (gap.join(map(set_cell_size, row, widths)) for row in grid.rows)
        tones = grid.tones[1:] or [Tone.PLAIN] * len(lines)
        lit = self.highlighted or 0
        self._header.update(header)
        self._rows.set_options(
            Content.styled(line, _COLOURS.get(tone, ""))
            for line, tone in zip(lines, tones, strict=True)
        )
        self.display = bool(lines)
        if lines:
            self._rows.highlighted = min(lit, len(lines) - 1)
            self._rows.focus()

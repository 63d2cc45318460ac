"""A grid of characters to draw on."""

from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip


class Canvas:
    """Whatever falls outside it is cut off, so that no size of terminal is an error."""

    def __init__(self, width: int, height: int, ground: Style) -> None:
        self.width, self.height, self._ground = width, height, ground
        self._cells = [[(" ", ground)] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: Style) -> None:
        if 0 <= y < self.height:
            row, style = self._cells[y], self._ground + style
            for place, character in enumerate(text, x):
                if 0 <= place < self.width:
                    row[place] = character, style

    def centre(self, x: int, width: int, y: int, text: str, style: Style) -> None:
        self.put(x + (width - len(text)) // 2, y, text, style)

    def strips(self) -> list[Strip]:
        return [
            Strip(
                Segment("".join(character for character, _ in run), style)
                for style, run in groupby(row, key=lambda cell: cell[1])
            )
            for row in self._cells
        ]

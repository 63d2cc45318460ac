"""The line at the top of every screen."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static


class TitleBar(Horizontal):
    DEFAULT_CSS = """
    TitleBar {
        height: 1;
        padding: 0 1;
        background: $panel;
        & > Static { text-wrap: nowrap; text-overflow: ellipsis; }
        & > .title { width: 1fr; text-style: bold; color: $text-primary; }
        & > .status { width: auto; max-width: 60%; }
    }
    """

    def __init__(self, title: str, status: str = "") -> None:
        super().__init__()
        self.heading = Static(markup=False, classes="title")
        self.status = Static(status, markup=False, classes="status")
        self._title = title

    def on_mount(self) -> None:
        self.retitle(self._title)

    def retitle(self, title: str) -> None:
        self.heading.update(f"♠ {title}")

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.status

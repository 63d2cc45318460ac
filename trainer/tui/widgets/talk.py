"""What has been said at the table, newest last."""

from collections import deque

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from trainer.script.beats import Say
from trainer.text.document import Tone
from trainer.text.words import printable

_STYLES = {
    Tone.PLAIN: "",
    Tone.GOOD: "$text-success",
    Tone.BAD: "$text-error",
    Tone.STRONG: "bold",
    Tone.QUIET: "$text-muted",
}
_KEPT = 60


class Talk(VerticalScroll, can_focus=False):
    """The text under the table. It keeps the latest lines, and scrolls to the newest."""

    DEFAULT_CSS = """
    Talk { padding: 0 1; scrollbar-size-vertical: 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.said: deque[Say] = deque(maxlen=_KEPT)
        self._text = Static()
        self._follows = False

    def compose(self) -> ComposeResult:
        yield self._text

    def say(self, line: Say) -> None:
        if line.fresh:
            self.said.clear()
        if line.text:
            self.said.append(line)
        lines = (
            Content.styled(printable(line.text), _STYLES.get(line.tone, "")) for line in self.said
        )
        self._text.update(Content("\n").join(lines))
        # A new page is read from its top; the running talk is followed at its end.
        self._follows = not (line.fresh or line.stays)
        self._scroll()

    def on_resize(self) -> None:
        self._scroll()

    def _scroll(self) -> None:
        (self.scroll_end if self._follows else self.scroll_home)(animate=False)

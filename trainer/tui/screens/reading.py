"""Reads a record for a screen, and asks the user wherever the file is in doubt."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import ProgressBar, Static

from engine.records.errors import RecordError
from engine.records.options import Options
from engine.records.record import Record
from trainer.importing.file_reading import FileReading
from trainer.script.beats import NameFields, Question, Reply
from trainer.text.document import Document, Heading, Tone
from trainer.text.errors import describe
from trainer.text.i18n import N_
from trainer.text.words import plain
from trainer.tui import terminal
from trainer.tui.background import in_background
from trainer.tui.keys import bind
from trainer.tui.screens.dialogue import DialogueScreen
from trainer.tui.screens.preview import PreviewScreen
from trainer.tui.widgets.title_bar import TitleBar

RecordSource = Record | Callable[[], Record | bytes]
"""A record, or a way to get one or the bytes of a file."""


class ReadingScreen(DialogueScreen):
    """A subclass gives `heading`, and `page_for` the record that has been read.

    Once the page is shown, `record` is set, or else `trouble`.
    """

    CSS_PATH = "reading.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("down", "scroll_on", N_("Read on"), priority=True),
        bind("r", "check", N_("Check the reading")),
    ]

    def __init__(self, title: str, source: RecordSource) -> None:
        super().__init__()
        self.source_name, self._source = plain(title), source
        self._body, self.progress = Static(), ProgressBar(show_eta=False)
        self.record: Record | None = None
        self.trouble = ""
        self._file: FileReading | None = None
        self.options = Options(usual_variants=self.sdvig.settings.rules.variants)

    @property
    def heading(self) -> str:
        raise NotImplementedError

    async def page_for(self, record: Record) -> Document:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (TitleBar(self.heading), VerticalScroll(self.progress, self._body))
        yield self.footer()

    def on_mount(self) -> None:
        self.run_worker(self._read_and_show())

    def show_page(self, page: Document, *, turn: bool = False) -> None:
        """With `turn`, scroll to where the page before it ended."""
        scroll, end = self.query_one(VerticalScroll), self._body.size.height
        self._body.update(terminal.draw(page))
        if turn:
            self.call_after_refresh(scroll.scroll_to, y=end, animate=False)

    def action_scroll_on(self) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=2, animate=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "check" or self._file is not None

    def action_check(self) -> None:
        if (self.record or self.trouble) and not self.is_in_dialogue:
            self.run_worker(self._check_again())

    async def _check_again(self) -> None:
        is_changed = self._file is not None and await self.converse(self._file.check())
        if is_changed:
            await self._read_and_show()

    async def _read_and_show(self) -> None:
        self.record, self.trouble, self.progress.display = None, "", True
        self._body.update("")
        try:
            record = await self._read()
            page = await self.page_for(record)
        except (RecordError, OSError) as error:
            self.trouble = describe(error, self.source_name, with_flags=False)
            page = [Heading(self.trouble, Tone.BAD)]
        else:
            self.record = record
        self.show_page(page)
        self.progress.display = False
        self.refresh_bindings()

    async def _read(self) -> Record:
        if isinstance(self._source, Record):
            return self._source
        if self._file is None:
            loaded = await in_background(self._source)
            if isinstance(loaded, Record):
                return loaded
            self._file = FileReading(loaded, self.options)
            self.refresh_bindings()
        return await self.converse(self._file.read())

    async def put(self, question: Question) -> Reply | None:
        if not isinstance(question, NameFields):
            return await super().put(question)
        await self.app.push_screen_wait(screen := PreviewScreen(self.source_name, question))
        return screen.reply

"""Reads a record for a screen, and asks the user wherever the file is in doubt."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import ProgressBar, Static

from engine.records.errors import RecordError
from engine.records.fields import Field
from engine.records.options import Options
from engine.records.read.reader import read_bytes
from engine.records.record import Record
from trainer.report.reading_questions import question_about
from trainer.text.document import Document, Heading, Tone
from trainer.text.errors import asks_for_fields, describe
from trainer.text.i18n import N_, _
from trainer.text.words import plain
from trainer.tui import terminal
from trainer.tui.background import in_background
from trainer.tui.keys import bind
from trainer.tui.screens.base import BaseScreen
from trainer.tui.screens.dialogs import Ask
from trainer.tui.screens.preview import PreviewScreen
from trainer.tui.widgets.title_bar import TitleBar

RecordSource = Record | Callable[[], Record | bytes]
"""A record, or a way to get one or the bytes of a file."""


class ReadingScreen(BaseScreen):
    """A subclass gives `heading`, and `page_for` the record that has been read.

    Once the page is shown, `record` is set, or else `trouble`.
    """

    CSS_PATH = "reading.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("down", "scroll_on", N_("More"), priority=True),
        bind("r", "check", N_("Check the reading")),
    ]

    def __init__(self, title: str, source: RecordSource) -> None:
        super().__init__()
        self.source_name, self._source = plain(title), source
        self._body, self.progress = Static(), ProgressBar(show_eta=False)
        self.record: Record | None = None
        self.trouble = ""
        self._data: bytes | None = None
        self._options = Options(usual_variants=self.sdvig.settings.rules.variants)
        self._fields: tuple[Field, ...] = ()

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

    def action_scroll_on(self) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=2, animate=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "check" or self._data is not None

    def action_check(self) -> None:
        if self.record or self.trouble:
            self.run_worker(self._check_again())

    async def _check_again(self) -> None:
        question = _("Is this how the hands were played? If not, say what each field holds.")
        if await self._preview(question if self._fields else _("This is how the file is read.")):
            await self._read_and_show()

    async def _read_and_show(self) -> None:
        self.record, self.trouble, self.progress.display = None, "", True
        self._body.update("")
        try:
            record = await self._read()
            page = await self.page_for(record)
        except (RecordError, OSError) as error:
            self.trouble = describe(error, self.source_name, with_fields=False)
            page = [Heading(self.trouble, Tone.BAD)]
        else:
            self.record = record
        self._body.update(terminal.draw(page))
        self.progress.display = False
        self.refresh_bindings()

    async def _read(self) -> Record:
        if isinstance(self._source, Record):
            return self._source
        if self._data is None:
            loaded = await in_background(self._source)
            if isinstance(loaded, Record):
                return loaded
            self._data = loaded
            self.refresh_bindings()
        while True:
            try:
                record = await in_background(read_bytes, self._data, self._options)
            except RecordError as error:
                self._fields = error.fields
                if not await self._ask_about(error):
                    raise
            else:
                self._fields = record.fields
                return record

    async def _ask_about(self, error: RecordError) -> bool:
        """Whether the user has settled it with other options."""
        if asks_for_fields(error):
            advice = _("Say what each field holds, and watch the right side.")
            return await self._preview(f"{describe(error, with_fields=False)} {advice}")
        before = self._options
        if question := question_about(error, before):
            taken = await self.app.push_screen_wait(Ask(question.text, list(question.answers)))
            if taken is not None:
                self._options = list(question.answers.values())[taken]
        return self._options != before

    async def _preview(self, question: str) -> bool:
        screen = PreviewScreen(
            self.source_name,
            self._data or b"",
            self._options,
            self._fields,
            question,
            is_read=bool(self.record),
        )
        await self.app.push_screen_wait(screen)
        before, self._options = self._options, screen.chosen or self._options
        return self._options != before

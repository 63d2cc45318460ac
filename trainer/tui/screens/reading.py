"""Reads a record for a screen, and asks the user wherever the file is in doubt."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import ProgressBar, Static

from engine.detect.assumptions import read_for_a_verdict
from engine.records.errors import RecordError
from engine.records.fields import Field
from engine.records.names import distinct_names, name_key
from engine.records.options import TALK, Options
from engine.records.record import NewBanker, Record
from trainer.evenings.names import checked_name
from trainer.text import answers
from trainer.text.document import Document, Heading, Tone
from trainer.text.errors import asks_for_fields, describe
from trainer.text.i18n import N_, _
from trainer.text.reading import unread_line
from trainer.text.words import plain
from trainer.tui import terminal
from trainer.tui.background import in_background
from trainer.tui.keys import bind
from trainer.tui.screens.base import BaseScreen
from trainer.tui.screens.dialogs import Ask, AskText
from trainer.tui.screens.preview import PreviewScreen
from trainer.tui.widgets.title_bar import TitleBar

_NAMES_OFFERED = 4

RecordSource = Record | Callable[[], Record | bytes]
"""A record, or a way to get one or the bytes of a file."""


class ReadingScreen(BaseScreen):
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
        self._data: bytes | None = None
        self.options = Options(usual_variants=self.sdvig.settings.rules.variants)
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

    def show_page(self, page: Document, *, turn: bool = False) -> None:
        """With `turn`, scroll to where the page before it ended."""
        scroll, end = self.query_one(VerticalScroll), self._body.size.height
        self._body.update(terminal.draw(page))
        if turn:
            self.call_after_refresh(scroll.scroll_to, y=end, animate=False)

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
        if self._data is None:
            loaded = await in_background(self._source)
            if isinstance(loaded, Record):
                return loaded
            self._data = loaded
            self.refresh_bindings()
        while True:
            try:
                record = await in_background(read_for_a_verdict, self._data, self.options)
            except RecordError as error:
                self._fields = error.fields
                if not await self._ask_about(error):
                    raise
            else:
                self._fields = record.fields
                if not (record.unread and await self._ask_whose(record)):
                    return record

    async def _ask_about(self, error: RecordError) -> bool:
        """Whether the user has settled it with other options."""
        if asks_for_fields(error):
            advice = _("Say what each field holds, and watch the right side.")
            return await self._preview(f"{describe(error, with_flags=False)} {advice}")
        if not error.answers:
            return False
        labels = list(map(answers.label, error.answers))
        taken = await self.app.push_screen_wait(Ask(describe(error, with_flags=False), labels))
        if taken is not None:
            self.options = self.options.answered(error.answers[taken])
        return taken is not None

    async def _ask_whose(self, record: Record) -> bool:
        """Whether the user has said who banks after the first line that was not understood."""
        unread = record.unread[0]
        names = distinct_names(e.name for e in record.entries if isinstance(e, NewBanker))
        others = [name for name in names if name_key(name) != name_key(unread.banker)]
        choices: list[tuple[str, str | None]] = [
            (_("Still {name}").format(name=plain(unread.banker or "", 20)), TALK),
            *((plain(name, 20), name) for name in others[:_NAMES_OFFERED]),
            (_("I do not know"), None),
        ]
        labels = [
            *(label for label, _name in choices),
            _("Someone else"),
            _("All such lines are talk"),
        ]
        question = f"{unread_line(unread)}\n{_('Who dealt the hands after it?')}"
        taken = await self.app.push_screen_wait(Ask(question, labels))
        if taken is None:
            return False
        if taken > len(choices):
            self.options = replace(self.options, remarks=True)
        elif taken < len(choices):
            self.options = replace(self.options, bankers=(*self.options.bankers, choices[taken][1]))
        elif name := await self.app.push_screen_wait(AskText(_("Who banked?"), "", checked_name)):
            self.options = replace(self.options, bankers=(*self.options.bankers, name))
        return True

    async def _preview(self, question: str) -> bool:
        screen = PreviewScreen(
            self.source_name,
            self._data or b"",
            self.options,
            self._fields,
            question,
            is_read=bool(self.record),
        )
        await self.app.push_screen_wait(screen)
        before, self.options = self.options, screen.chosen or self.options
        return self.options != before

"""The verdict on a record, with its evidence."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import ProgressBar, Static

from engine.detect.analysis import judge
from engine.records.errors import RecordError
from engine.records.fields import Field
from engine.records.options import Options
from engine.records.read.reader import read_bytes
from engine.records.record import Record
from trainer.report import verdict_pages
from trainer.report.explanation import Explanation, explain
from trainer.report.reading_questions import question_about
from trainer.text.document import Heading, Tone
from trainer.text.errors import asks_for_fields, describe
from trainer.text.i18n import N_, _
from trainer.text.words import plain
from trainer.tui import terminal
from trainer.tui.background import in_background
from trainer.tui.keys import bind
from trainer.tui.screens.base import BaseScreen
from trainer.tui.screens.dialogs import Ask, SaveAs
from trainer.tui.screens.preview import PreviewScreen
from trainer.tui.widgets.title_bar import TitleBar

_TALL = 40


class _LeftError(Exception):
    """The user has left the screen, so the analysis may stop."""


class VerdictScreen(BaseScreen):
    """Reads and judges `source`, which is a record or a way to get the bytes of a file."""

    CSS_PATH = "verdict.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("down", "scroll_on", N_("More"), priority=True),
        bind("r", "check", N_("Check the reading")),
        bind("w", "save", N_("Save as a page")),
    ]

    def __init__(self, title: str, source: Record | Callable[[], bytes]) -> None:
        super().__init__()
        self._title, self._source = plain(title), source
        self._body, self._progress = Static(), ProgressBar(show_eta=False)
        self.report: Explanation | None = None
        self.trouble = ""
        self._data: bytes | None = None
        self._options = Options()
        self._fields: tuple[Field, ...] = ()

    @property
    def help_text(self) -> str:
        return _(
            "The curve is the evidence against a fair deal after each hand: at 100, the record is "
            "100 times likelier from a crooked table of the kinds looked for than from a fair one. "
            "Once it touches the dotted line, the deal is called unfair. Evidence is not the "
            "chance of guilt, and no evidence is not honesty. ↓ scrolls to the counts behind it. "
            "r shows your file beside its reading."
        )

    def compose(self) -> ComposeResult:
        yield TitleBar(_("Analysis · {name}").format(name=self._title))
        yield VerticalScroll(self._progress, self._body)
        yield self.footer()

    def on_mount(self) -> None:
        self.run_worker(self._analyse())

    def action_scroll_on(self) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=2, animate=False)

    def action_save(self) -> None:
        if self.report:
            self.app.push_screen(SaveAs("sdvig-report.html", verdict_pages.as_html([self.report])))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "check" or self._data is not None

    def action_check(self) -> None:
        if self.report or self.trouble:
            self.run_worker(self._check_again())

    async def _check_again(self) -> None:
        question = _("Is this how the hands were played? If not, say what each field holds.")
        if await self._preview(question if self._fields else _("This is how the file is read.")):
            await self._analyse()

    async def _analyse(self) -> None:
        self.report, self.trouble, self._progress.display = None, "", True
        self._body.update("")
        try:
            report = await in_background(self._judge, await self._read())
        except (RecordError, OSError) as error:
            self.trouble = describe(error, self._title, with_fields=False)
            self._body.update(terminal.draw([Heading(self.trouble, Tone.BAD)]))
        except _LeftError:
            return
        else:
            chart_height = 17 if self.size.height >= _TALL else 9
            self._body.update(terminal.draw(verdict_pages.for_a_screen(report, chart_height)))
            self.report = report
        self._progress.display = False

    async def _read(self) -> Record:
        if isinstance(self._source, Record):
            return self._source
        if self._data is None:
            self._data = await in_background(self._source)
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
            self._title,
            self._data or b"",
            self._options,
            self._fields,
            question,
            is_read=bool(self.report),
        )
        await self.app.push_screen_wait(screen)
        before, self._options = self._options, screen.chosen or self._options
        return self._options != before

    def _judge(self, record: Record) -> Explanation:
        def report(done: int, total: int) -> None:
            if not self.is_running:
                raise _LeftError
            self.call_later(self._progress.update, progress=done, total=total)

        return explain(judge(record, progress=report), self._title)

"""The verdict on a record, with its evidence."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import ProgressBar, Static

from engine.detect.analysis import judge
from engine.records.errors import Problem, RecordError
from engine.records.options import Options
from engine.records.record import Record
from trainer.i18n import N_, _
from trainer.keys import bind
from trainer.report import terminal
from trainer.report.errors import describe, placed
from trainer.report.explanation import Explanation, explain
from trainer.report.words import plain
from trainer.screens.dialogs import Ask, SaveAs
from trainer.screens.page import Page
from trainer.widgets.title_bar import TitleBar

_TALL = 40


class _LeftError(Exception):
    """The user has left the screen, so the analysis may stop."""


def _question(error: RecordError) -> tuple[str, dict[str, dict[str, Any]]] | None:
    """For a file that can be read in more than one way: what to ask, and each answer's options."""
    match error.problem:
        case Problem.AMBIGUOUS_T:
            return _("What is T?"), {
                _("A ten"): {"t_means": "ten"},
                _("An ace"): {"t_means": "ace"},
            }
        case Problem.AMBIGUOUS_ENCODING:
            return _("Which encoding is it?"), {
                name: {"encoding": name} for name in error.hint.split(", ")
            }
        case Problem.AMBIGUOUS_SUITS:
            places = {
                "after": _("After the rank"),
                "before": _("Before it"),
                "none": _("There are none"),
            }
            text = _("Where are the suits in “{text}”?").format(text=plain(error.text, 60))
            return text, {label: {"suits": place} for place, label in places.items()}
        case Problem.AMBIGUOUS_SHUFFLES:
            every = {
                _("Before each line"): "line",
                _("Every {count} cards").format(count=error.hint): int(error.hint),
                _("After every card"): "card",
            }
            return _("When was the deck shuffled?"), {
                k: {"shuffle_every": v} for k, v in every.items()
            }
    return None


class Result(Page):
    """`source` is a record, or a way to read one."""

    CSS_PATH = "result.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("down", "scroll_on", N_("More"), priority=True),
        bind("w", "save", N_("Save as a page")),
    ]

    def __init__(self, title: str, source: Record | Callable[[Options], Record]) -> None:
        super().__init__()
        self._title, self._source = plain(title), source
        self._body, self._progress = Static(), ProgressBar(show_eta=False)
        self.report: Explanation | None = None
        self.trouble = ""

    @property
    def help_text(self) -> str:
        return _(
            "The curve is the evidence against a fair deal after each hand: at 100, the record is "
            "100 times likelier from a crooked table of the kinds looked for than from a fair one. "
            "Once it touches the dotted line the verdict is “biased”. Evidence is not the chance "
            "of guilt, and no evidence is not honesty. ↓ scrolls to the counts behind it."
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
        from trainer.report.page import report_page

        if self.report:
            self.app.push_screen(SaveAs("sdvig-report.html", report_page([self.report])))

    async def _analyse(self) -> None:
        try:
            report = await asyncio.to_thread(self._judge, await self._read())
        except (RecordError, OSError) as error:
            self.trouble = describe(error, self._title)
            self._body.update(Text(self.trouble, "bold red"))
        except _LeftError:
            return
        else:
            curve = replace(report.curve, height=17 if self.size.height >= _TALL else 9)
            summary = terminal.summary(report, all_notes=True)
            self._body.update(
                Group(terminal.headline(report), curve, summary, terminal.details(report))
            )
            self.report = report
        self._progress.display = False

    async def _read(self) -> Record:
        options = Options()
        while not isinstance(self._source, Record):
            try:
                return await asyncio.to_thread(self._source, options)
            except RecordError as error:
                if not (question := _question(error)):
                    raise
                text, answers = question
                taken = await self.app.push_screen_wait(
                    Ask(placed(text, "", error.line), list(answers))
                )
                if (
                    taken is None
                    or (chosen := replace(options, **list(answers.values())[taken])) == options
                ):
                    raise
                options = chosen
        return self._source

    def _judge(self, record: Record) -> Explanation:
        def report(done: int, total: int) -> None:
            if not self.is_running:
                raise _LeftError
            self.call_later(self._progress.update, progress=done, total=total)

        return explain(judge(record, progress=report), self._title)

"""The verdict on a record, with its evidence."""

from typing import ClassVar

from textual.binding import BindingType

from engine.detect.analysis import judge
from engine.detect.bankers import judge_bankers
from engine.records.record import Record
from trainer.report import verdict_pages
from trainer.report.explanation import Explanation, explain_by_banker
from trainer.script.saving import save_as
from trainer.text.document import Document
from trainer.text.i18n import N_, _
from trainer.tui.background import in_background
from trainer.tui.keys import bind
from trainer.tui.screens.reading import ReadingScreen, RecordSource

_TALL = 40


class _LeftError(Exception):
    """The user has left the screen, so the analysis may stop."""


class VerdictScreen(ReadingScreen):
    """Reads a record and judges it, each of its bankers by himself."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("d", "details", N_("Methods")),
        bind("m", "review", N_("Money")),
        bind("w", "save", N_("Save as a page")),
    ]

    def __init__(self, title: str, source: RecordSource) -> None:
        super().__init__(title, source)
        self.report: Explanation | None = None
        self._shows_methods = False

    @property
    def heading(self) -> str:
        return _("Analysis · {name}").format(name=self.source_name)

    @property
    def help_text(self) -> str:
        return _(
            "The curve is the evidence against a fair deal after each hand: at 100, the record is "
            "100 times likelier from a crooked table of the kinds looked for than from a fair one. "
            "Once it touches the dotted line, the deal is called unfair. Evidence is not the "
            "chance of guilt, and no evidence is not honesty. ↓ scrolls to it, and d adds the "
            "methods. r shows your file beside its reading."
        )

    async def page_for(self, record: Record) -> Document:
        self.report = None
        try:
            self.report = await in_background(self._judge, record)
        except _LeftError:
            return []
        return self._page(self.report)

    def _page(self, report: Explanation) -> Document:
        chart_height = 17 if self.size.height >= _TALL else 11
        return verdict_pages.in_full(report, chart_height, methods=self._shows_methods)

    def action_details(self) -> None:
        if self.record and self.report:
            self._shows_methods = not self._shows_methods
            self.show_page(self._page(self.report), turn=self._shows_methods)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "review":
            return self.record is not None and self.record.is_ochko
        return super().check_action(action, parameters)

    def action_save(self) -> None:
        if self.record and self.report:
            self.begin(save_as("sdvig-report.html", verdict_pages.as_html([self.report])))

    def action_review(self) -> None:
        from trainer.activities.review import MoneyReview

        if record := self.record:
            review = MoneyReview(self.source_name, lambda: record, self.sdvig.settings.rules)
            self.sdvig.open_activity(review)

    def _judge(self, record: Record) -> Explanation:
        def report(done: int, total: int) -> None:
            if not self.is_running:
                raise _LeftError
            self.call_later(self.progress.update, progress=done, total=total)

        verdict = judge(record, progress=report)
        return explain_by_banker(verdict, judge_bankers(verdict, report), self.source_name)

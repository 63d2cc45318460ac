"""A file beside its reading, where the user says which field is which."""

from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from engine.records.fields import Field
from trainer.report.preview import Preview, preview
from trainer.script.beats import NameFields, Reply
from trainer.text.i18n import N_, _
from trainer.text.reading import MEANINGS, field_name
from trainer.tui.background import in_background
from trainer.tui.keys import bind
from trainer.tui.screens.base import BaseScreen
from trainer.tui.widgets.title_bar import TitleBar


class PreviewScreen(BaseScreen):
    """`reply` is set once the user has accepted a reading."""

    CSS_PATH = "preview.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "change(-1)", priority=True),
        bind("right,space", "change(1)", N_("Change"), shown_as="←→", priority=True),
        bind("s", "swap", N_("Swap sides")),
        bind("pagedown", "page(1)", priority=True),
        bind("pageup", "page(-1)", priority=True),
        bind("enter", "accept", N_("Analyse"), priority=True),
    ]

    def __init__(self, title: str, question: NameFields) -> None:
        super().__init__()
        self._title, self._question, self._fields = title, question, list(question.fields)
        self._list, self._lines = OptionList(), Static()
        self._summary = Static(id="summary", markup=False)
        self.shown: Preview | None = None
        self.reply: Reply | None = None

    @property
    def help_text(self) -> str:
        return _(
            "On the left is your file, and on the right is how it is read: the player's cards, a "
            "bar, then the banker's.\n\nA field is a column of a table, or a part of every line. "
            "↑ and ↓ choose a field; ← and →, or a click, say what it holds. s swaps the player "
            "and the banker. PgDn and PgUp scroll the file.\n\nWhen the right side shows the "
            "hands as they were played, press enter. Your file is never changed."
        )

    def compose(self) -> ComposeResult:
        yield TitleBar(_("Check the reading · {name}").format(name=self._title))
        yield Static(self._question.text, id="question", markup=False)
        yield self._list
        yield VerticalScroll(self._lines, can_focus=False)
        yield self._summary
        yield self.footer()

    def on_mount(self) -> None:
        self._list.display = bool(self._fields)
        self._show_fields(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._fields) or action not in ("change", "swap")

    def on_option_list_option_selected(self) -> None:
        self.action_change(1)

    def action_change(self, step: int) -> None:
        lit, meanings = self._list.highlighted or 0, list(MEANINGS)
        field = self._fields[lit]
        meaning = meanings[(meanings.index(field.meaning) + step) % len(meanings)]
        self._fields[lit] = field._replace(meaning=meaning)
        self._show_fields(lit)

    def action_swap(self) -> None:
        self._fields = [field.swapped() for field in self._fields]
        self._show_fields(self._list.highlighted or 0)

    def action_page(self, step: int) -> None:
        lines = self.query_one(VerticalScroll)
        lines.scroll_relative(y=step * (lines.size.height - 1), animate=False)

    def action_accept(self) -> None:
        if self.shown and self.shown.can_be_judged and self.is_active:
            self.reply = Reply(text=",".join(field.meaning for field in self._changed_fields()))
            self.dismiss()

    def _changed_fields(self) -> tuple[Field, ...]:
        is_as_read = self._question.is_read and self._fields == list(self._question.fields)
        return () if is_as_read else tuple(self._fields)

    def _show_fields(self, lit: int) -> None:
        names = [field_name(number, field) for number, field in enumerate(self._fields, 1)]
        width = max(map(len, names), default=0) + 2
        self._list.set_options(
            Content.assemble(f" {name:<{width}}", (f"‹ {_(MEANINGS[field.meaning])} ›", "bold"))
            for name, field in zip(names, self._fields, strict=True)
        )
        self._list.highlighted = lit if self._fields else None
        self.shown = None
        self.run_worker(self._read(), exclusive=True)

    async def _read(self) -> None:
        data, options = self._question.data, self._question.reading
        shown = await in_background(preview, data, options, self._changed_fields())
        self._lines.update(_side_by_side(shown))
        self._summary.update(shown.summary)
        self._summary.set_class(not shown.is_sound, "trouble")
        self.shown = shown


def _side_by_side(shown: Preview) -> Table:
    table = Table(box=None, expand=True, padding=(0, 1, 0, 0), header_style="bold underline")
    table.add_column(justify="right", style="dim", no_wrap=True, min_width=3)
    table.add_column(Text(_("Your file")), ratio=5, no_wrap=True)
    table.add_column(width=1)
    table.add_column(Text(_("Read as: player | banker")), ratio=4, no_wrap=True)
    for line in shown.lines:
        style = "bold red" if line.is_faulty else "bold"
        mark = "!" if line.is_faulty else "→" if line.reading else ""
        original = Text(line.original, "" if line.reading or line.is_faulty else "dim")
        table.add_row(str(line.number), original, Text(mark, style), Text(line.reading, style))
    return table

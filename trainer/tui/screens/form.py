"""Settings changed with the arrow keys: the table before a game, and the user's own."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Center
from textual.content import Content
from textual.widgets import OptionList, Static

from trainer.activities.forms import settings_rows, table_rows
from trainer.script.menus import FormRow
from trainer.text.i18n import N_, _
from trainer.tui.keys import bind
from trainer.tui.screens.base import BaseScreen
from trainer.tui.widgets.title_bar import TitleBar


class Form(BaseScreen):
    CSS_PATH = "menu.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "change(-1)", priority=True),
        bind("right,space", "change(1)", N_("Change"), shown_as="←→", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._list, self._about = OptionList(), Static(id="about", markup=False)

    def heading(self) -> str:
        raise NotImplementedError

    def rows(self) -> Sequence[FormRow]:
        raise NotImplementedError

    @property
    def help_text(self) -> str:
        return _(
            "↑ and ↓ choose a line; ← and →, or a click, change it. What you choose is remembered."
        )

    def compose(self) -> ComposeResult:
        yield from (
            TitleBar(self.heading()),
            Center(self._list),
            Center(self._about),
            self.footer(),
        )

    def on_mount(self) -> None:
        self._fill(0)

    def on_option_list_option_selected(self) -> None:
        self.action_change(1)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self._about.update(self.rows()[message.option_index].about)

    def action_change(self, step: int) -> None:
        lit = self._list.highlighted or 0
        self.sdvig.change_settings(self.rows()[lit].stepped(self.sdvig.settings, step))
        self._fill(lit)

    def _fill(self, lit: int) -> None:
        rows, settings = self.rows(), self.sdvig.settings
        width = max(len(row.label) for row in rows) + 2
        self._list.set_options(
            Content.assemble(f" {row.label:<{width}}", (f"‹ {row.value_in(settings)} ›", "bold"))
            for row in rows
        )
        self._list.highlighted = lit
        self.query_one(TitleBar).retitle(self.heading())
        self.refresh_bindings()


class TableForm(Form):
    BINDINGS: ClassVar[list[BindingType]] = [bind("enter", "deal", N_("Deal"), priority=True)]

    def heading(self) -> str:
        return _("The table")

    def action_deal(self) -> None:
        from trainer.activities.free_play import FreePlay
        from trainer.tui.screens.stage import Stage

        if self.is_active:
            self.app.switch_screen(Stage(FreePlay(self.sdvig.settings)))

    def rows(self) -> Sequence[FormRow]:
        return table_rows()


class SettingsForm(Form):
    def heading(self) -> str:
        return _("Settings")

    def rows(self) -> Sequence[FormRow]:
        return settings_rows()

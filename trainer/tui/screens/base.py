"""What every screen has: a way back, help, and a footer in the user's language."""

from dataclasses import replace
from typing import ClassVar, cast

from textual.binding import ActiveBinding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from trainer.text.i18n import N_, _
from trainer.tui.base_app import BaseApp
from trainer.tui.keys import bind


class BaseScreen(Screen[None]):
    """A subclass gives `help_text`, and yields `footer()` last when it composes."""

    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (150, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (40, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("escape", "back", N_("Back")),
        bind("question_mark,f1", "help", N_("Help")),
    ]

    @property
    def sdvig(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @property
    def help_text(self) -> str:
        raise NotImplementedError

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Bindings are made when a class is, so their words are translated only here."""
        return {
            key: active._replace(
                binding=replace(active.binding, description=_(active.binding.description))
            )
            for key, active in super().active_bindings.items()
        }

    def footer(self) -> Footer:
        return Footer(show_command_palette=False, compact=True)

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss()

    def action_help(self) -> None:
        from trainer.tui.screens.dialogs import Help

        self.app.push_screen(Help(self.help_text))

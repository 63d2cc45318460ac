"""The home screen."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from trainer.progress.levels import streak
from trainer.text.i18n import N_, _
from trainer.tui import routes
from trainer.tui.keys import bind
from trainer.tui.screens.menu import Menu, MenuItem, banner


class Home(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [bind("q", "app.quit", N_("Quit"))]

    def __init__(self) -> None:
        super().__init__("sdvig")

    @property
    def help_text(self) -> str:
        game = _(
            "Ochko is Russian 21. Its banker deals from the bottom, so he can glimpse that card "
            "and hold it back. That move is the сдвиг, or glide, and sdvig teaches you to catch "
            "it."
        )
        return f"{game}\n\n{_('Press the key beside a line, or click it. ? explains any screen.')}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back"

    def _show_streak(self) -> None:
        days = streak(self.sdvig.store.days(), date.today())
        self.bar.status.update(_("Days in a row: {days}").format(days=days) * bool(days))

    def entries(self) -> Sequence[MenuItem]:
        self.felt.show(banner(_("Is the banker honest?")))
        self.call_after_refresh(self._show_streak)
        rows = (
            ("t", _("Today"), _("Your quarter of an hour"), routes.today)
            if self.sdvig.settings.welcomed
            else ("t", _("First steps"), _("New here? Start with this"), routes.first_steps),
            ("p", _("Play"), _("A full game, against an honest banker or not"), routes.play),
            ("l", _("Lessons"), _("The course, from the rules to a real table"), routes.lessons),
            ("c", _("Count"), _("Know the unseen cards"), partial(routes.drills, "count")),
            ("d", _("Detect"), _("Tell a cheat from bad luck"), partial(routes.drills, "drill")),
            ("a", _("Analyse"), _("Weigh a record against fair shuffles"), routes.analyse),
            ("r", _("Record"), _("Take down a real game as it is played"), routes.record),
            ("g", _("Progress"), _("Levels, pace, calibration"), routes.progress),
            ("e", _("Exam"), _("See how much you have gained"), routes.exam),
            ("s", _("Settings"), _("Language, theme, pace"), routes.settings),
        )
        return [
            MenuItem(key, title, hint, partial(self.sdvig.open, door))
            for key, title, hint, door in rows
        ]

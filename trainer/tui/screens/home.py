"""The home screen."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.binding import BindingType

from trainer.progress.store import Store
from trainer.script.menus import MenuItem
from trainer.text.i18n import N_, _
from trainer.tui.base_app import Route
from trainer.tui.keys import bind
from trainer.tui.screens.menu import Menu, banner


class Home(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [bind("q", "app.quit", N_("Quit"))]

    def __init__(self, routes: Mapping[str, Route]) -> None:
        """`routes` has a screen for the id of each line."""
        super().__init__("sdvig", "", self._lines, lambda line, store: routes[line](store))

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
        days = self.sdvig.store.streak()
        self.bar.status.update(_("Days in a row: {days}").format(days=days) if days else "")

    def _lines(self, _store: Store) -> Sequence[MenuItem]:
        self.felt.show(banner(_("Is the banker honest?")))
        self.call_after_refresh(self._show_streak)
        if self.sdvig.settings.welcomed:
            first = MenuItem("today", _("Today"), "t", _("Your quarter of an hour"))
        else:
            first = MenuItem(
                "saturday", _("I play on Saturday"), "t", _("New here? Start with this")
            )
        return [
            first,
            MenuItem("puzzles", _("Puzzles"), "z", _("A few seconds each, and a rating")),
            MenuItem("play", _("Play"), "p", _("A full game, against an honest banker or not")),
            MenuItem("learn", _("Learn"), "l", _("Lessons, drills, a season and the exam")),
            MenuItem("bankers", _("My table"), "m", _("Record real games, and see who cheats")),
            MenuItem("progress", _("Progress"), "g", _("Your ratings, and what comes next")),
            MenuItem("settings", _("Settings"), "s", _("Language, theme, pace")),
        ]

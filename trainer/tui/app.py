"""The Textual application."""

from typing import ClassVar

from textual.app import App
from textual.binding import BindingType
from textual.screen import Screen

from engine.records.errors import RecordError
from trainer.progress.entries import Answer, Run
from trainer.progress.settings import Settings
from trainer.progress.store import Store
from trainer.text.errors import describe
from trainer.text.i18n import choose_language, use_language
from trainer.tui.keys import bind
from trainer.tui.routes import Route
from trainer.tui.screens.home import Home
from trainer.tui.themes import THEMES, named_colours


class Sdvig(App[None]):
    """`opening` makes a screen to show over the home screen. `slowness` multiplies every pause."""

    TITLE = "sdvig"
    # Textual does not load the stylesheet of its first screen.
    CSS_PATH = "screens/menu.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [bind("ctrl+c", "quit")]

    def __init__(self, store: Store, opening: Route | None = None, slowness: float = 1) -> None:
        super().__init__()
        self.store, self.slowness = store, slowness
        self.settings = store.settings()
        self._opening, self._language = opening, self.settings.language
        for theme in THEMES:
            self.register_theme(theme)
        self.ansi_theme_dark, self.ansi_theme_light = map(named_colours, THEMES)
        self.apply_settings()

    def get_default_screen(self) -> Screen[None]:
        return Home()

    def on_mount(self) -> None:
        self._pass_on_messages()
        if self._opening:
            self.open(self._opening)

    def open(self, door: Route) -> None:
        try:
            self.push_screen(door(self.store))
        except (RecordError, OSError) as error:
            self.notify(
                describe(error, getattr(error, "filename", "")), severity="error", markup=False
            )

    def apply_settings(self) -> None:
        self.theme = f"sdvig-{self.settings.theme}"
        if self.settings.language != self._language:
            self._language = self.settings.language
            use_language(choose_language(self._language))

    def keep(self, entry: Answer | Run | Settings) -> None:
        """May be called from any thread."""
        if isinstance(entry, Settings):
            old, self.settings = self.settings, entry
            self.store.change_settings(old, entry)
        else:
            self.store.add(entry)
        self._pass_on_messages()

    def _pass_on_messages(self) -> None:
        while self.store.database.messages:
            message = self.store.database.messages.pop(0)
            self.notify(message, severity="warning", timeout=15, markup=False)

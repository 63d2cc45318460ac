"""The Textual application."""

from typing import TYPE_CHECKING

from textual.screen import Screen

from trainer.progress.store import Store
from trainer.tui.base_app import BaseApp, Route
from trainer.tui.old_mouse import survive_old_mouse_reports
from trainer.tui.routes import FROM_HOME, stage
from trainer.tui.screens.home import Home

if TYPE_CHECKING:
    from trainer.script.beats import Activity


class Sdvig(BaseApp):
    """Starts on the home screen, with the screen of `opening` over it if that is given."""

    TITLE = "sdvig"
    # Textual does not load the stylesheet of its first screen.
    CSS_PATH = "screens/menu.tcss"

    def __init__(self, store: Store, opening: Route | None = None, slowness: float = 1) -> None:
        survive_old_mouse_reports()
        super().__init__(store, slowness)
        self._opening = opening

    def get_default_screen(self) -> Screen[None]:
        return Home(FROM_HOME)

    def open_activity(self, activity: "Activity") -> None:
        self.push_screen(stage(activity))

    def on_mount(self) -> None:
        self.show_store_messages()
        if self._opening:
            self.open(self._opening)

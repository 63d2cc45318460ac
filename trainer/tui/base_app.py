"""What the application offers to its screens. It imports none of them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, Protocol, runtime_checkable

from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.screen import Screen

from engine.records.errors import RecordError
from trainer.progress.profile import Profile
from trainer.progress.settings import Settings
from trainer.progress.store import Store
from trainer.text.errors import describe
from trainer.text.i18n import choose_language, use_language
from trainer.tui.keys import bind, usual_form
from trainer.tui.themes import THEMES, named_colours

if TYPE_CHECKING:
    from trainer.script.beats import Activity

Route = Callable[[Store], Screen[None]]
"""Makes a screen."""


@runtime_checkable
class HasUnsavedWork(Protocol):
    def may_quit(self) -> bool:
        """If not, the screen asks the user, and quits the app itself if he says so."""


class BaseApp(App[None]):
    """Holds the user's profile, and opens screens. `slowness` multiplies every pause."""

    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [bind("ctrl+c", "quit")]

    def __init__(self, store: Store, slowness: float = 1) -> None:
        super().__init__()
        store.database.never_block_this_thread()
        self.store, self.profile, self.slowness = store, Profile(store), slowness
        self._language = self.settings.language
        for theme in THEMES:
            self.register_theme(theme)
        self.ansi_theme_dark, self.ansi_theme_light = map(named_colours, THEMES)
        self.theme = f"sdvig-{self.settings.theme}"

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            if (key := usual_form(event)) is None:
                return
            event = key
        await super().on_event(event)

    async def action_quit(self) -> None:
        """A screen with unsaved work is brought to the front, and asks about it first."""
        for covered_by, screen in enumerate(reversed(self.screen_stack)):
            if isinstance(screen, HasUnsavedWork) and not screen.may_quit():
                for _ in range(covered_by):
                    await self.pop_screen()
                return
        self.exit()

    def open(self, route: Route) -> None:
        try:
            self.push_screen(route(self.store))
        except (RecordError, OSError) as error:
            self.show_error(error)

    def show_error(self, error: RecordError | OSError) -> None:
        trouble = describe(error, getattr(error, "filename", None) or "")
        self.notify(trouble, severity="error", markup=False)

    def open_activity(self, activity: "Activity") -> None:
        raise NotImplementedError

    def change_settings(self, settings: Settings) -> None:
        self.profile.keep(settings)
        self.theme = f"sdvig-{settings.theme}"
        if settings.language != self._language:
            self._language = settings.language
            use_language(choose_language(self._language))
        self.show_store_messages()

    def show_store_messages(self) -> None:
        while self.store.database.messages:
            message = self.store.database.messages.pop(0)
            self.notify(message, severity="warning", timeout=15, markup=False)

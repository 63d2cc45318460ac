"""What the screens of the saved evenings share."""

from textual import work

from engine.records.errors import RecordError
from trainer.evenings.store import EveningStore
from trainer.importing.edited_evenings import prepare_evenings
from trainer.tui.background import in_background
from trainer.tui.screens.dialogue import DialogueScreen
from trainer.tui.widgets.grid_list import GridList


class SavedScreen(DialogueScreen):
    """Calls `load` whenever the evenings may have changed."""

    CSS_PATH = "bankers.tcss"

    def __init__(self, store: EveningStore) -> None:
        super().__init__()
        self._store, self._list = store, GridList()
        self.is_loaded = False

    async def load(self) -> None:
        raise NotImplementedError

    def show_trouble(self, error: RecordError | OSError) -> None:
        self.sdvig.show_error(error)

    def on_screen_resume(self) -> None:
        if not self.is_in_dialogue:
            self.after_dialogue(None)

    def after_dialogue(self, result: object) -> None:
        self.is_loaded = False
        self._reload()

    @work(group="load", exclusive=True)
    async def _reload(self) -> None:
        try:
            for notice in await in_background(prepare_evenings, self._store):
                self.notify(notice, markup=False, timeout=30)
            await self.load()
        except (RecordError, OSError) as error:
            self.show_trouble(error)
        else:
            self.is_loaded = True
            self.refresh_bindings()

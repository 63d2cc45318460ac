"""The user's current settings, and the one way to add to his progress."""

from trainer.progress.entries import Answer, Run, SavedSeason
from trainer.progress.settings import Settings
from trainer.progress.store import Store


class Profile:
    """`settings` always has the latest values, whether or not the store could save them."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.settings = store.settings()

    def keep(self, entry: Answer | Run | Settings | SavedSeason) -> None:
        """May be called from any thread."""
        if isinstance(entry, Settings):
            old, self.settings = self.settings, entry
            self.store.change_settings(old, entry)
        elif isinstance(entry, SavedSeason):
            self.store.save_season(entry.text)
        else:
            self.store.add(entry)

"""The list of saved evenings."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from trainer.activities.review import MoneyReview
from trainer.evenings import dialogues
from trainer.evenings.recording import Recording
from trainer.evenings.standings import evenings_grid
from trainer.evenings.store import EveningStore, SavedEvening
from trainer.report.bankers import leaving_out_warning
from trainer.text.i18n import N_, _
from trainer.tui.background import in_background
from trainer.tui.keys import bind
from trainer.tui.screens.recorder import RecorderScreen
from trainer.tui.screens.saved import SavedScreen
from trainer.tui.screens.stage import Stage
from trainer.tui.screens.verdict import VerdictScreen
from trainer.tui.widgets.title_bar import TitleBar

_CHANGES = ("mend", "join", "versions", "remove", "restore")
_NEED_A_ROW = ("review", "mend", "join", "versions", "export", "remove")


class EveningsScreen(SavedScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("m", "review", N_("Money")),
        bind("c", "mend", N_("Mend")),
        bind("j", "join"),
        bind("v", "versions", N_("Versions")),
        bind("w", "export", N_("Export")),
        bind("x,delete,backspace", "remove", N_("Remove")),
        bind("u", "restore", N_("Bring back")),
    ]

    def __init__(self, store: EveningStore) -> None:
        super().__init__(store)
        self._evenings: list[SavedEvening] = []
        self._removed = 0

    @property
    def help_text(self) -> str:
        return _(
            "Enter judges one evening by itself. m shows where your money went in it, c opens it "
            "in the recorder to mend a slip, and w exports it.\n\nv lists its earlier versions, to "
            "bring one back. j joins it with another part of the same evening.\n\nx removes it, "
            "and u brings back the one that was removed last, even after a restart."
        )

    def compose(self) -> ComposeResult:
        yield from (TitleBar(_("Evenings")), self._list)
        yield VerticalScroll(Static(leaving_out_warning(), markup=False), can_focus=False)
        yield self.footer()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._store.is_sample and action in _CHANGES:
            return False
        if action == "restore":
            return self._removed > 0
        return bool(self._evenings) or action not in _NEED_A_ROW

    def on_option_list_option_selected(self) -> None:
        self._open(lambda lit: VerdictScreen(lit.path.name, partial(self._store.read, lit.path)))

    def action_review(self) -> None:
        def review(lit: SavedEvening) -> Stage:
            load = partial(self._store.read, lit.path)
            return Stage(MoneyReview(lit.path.name, load, self.sdvig.settings.rules))

        self._open(review)

    def action_mend(self) -> None:
        self._open(lambda lit: RecorderScreen(Recording.correcting(self._store, lit.path)))

    def action_export(self) -> None:
        if lit := self._lit():
            self.begin(dialogues.export(self._store, [lit], f"ochko-{lit.path.name}"))

    def action_join(self) -> None:
        if lit := self._lit():
            self.begin(dialogues.join_evening(self._store, lit))

    def action_versions(self) -> None:
        if lit := self._lit():
            self.begin(dialogues.bring_back_a_version(self._store, lit))

    def action_remove(self) -> None:
        if lit := self._lit():
            self.begin(dialogues.remove_evening(self._store, lit))

    def action_restore(self) -> None:
        self.begin(dialogues.restore_evening(self._store))

    def _lit(self) -> SavedEvening | None:
        if not (self.is_loaded and self._evenings and self.is_active):
            return None
        return self._evenings[self._list.highlighted or 0]

    def _open(self, make: Callable[[SavedEvening], Screen[None]]) -> None:
        if lit := self._lit():
            self.sdvig.open(lambda _store: make(lit))

    async def load(self) -> None:
        self._evenings = (await in_background(self._store.listing)).evenings[::-1]
        self._removed = self._store.removed_count()
        self._list.show(evenings_grid(self._evenings))

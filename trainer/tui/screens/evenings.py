"""The list of saved evenings."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from engine.records.errors import RecordError
from trainer.activities.review import MoneyReview
from trainer.evenings.adding import OtherVersionError, join_saved
from trainer.evenings.difference import earlier_versions
from trainer.evenings.names import bring_back_removed
from trainer.evenings.recording import Recording
from trainer.evenings.standings import evenings_grid
from trainer.evenings.store import EveningStore, SavedEvening
from trainer.importing.edited_evenings import prepare_evenings
from trainer.report.bankers import leaving_out_warning
from trainer.text.i18n import N_, _
from trainer.tui.background import in_background
from trainer.tui.keys import bind
from trainer.tui.screens.base import BaseScreen
from trainer.tui.screens.dialogs import Ask, Pick, SaveAs
from trainer.tui.screens.recorder import RecorderScreen
from trainer.tui.screens.stage import Stage
from trainer.tui.screens.verdict import VerdictScreen
from trainer.tui.widgets.grid_list import GridList
from trainer.tui.widgets.title_bar import TitleBar

_CHANGES = ("mend", "join", "versions", "remove", "restore")
_NEED_A_ROW = ("review", "mend", "join", "versions", "export", "remove")


class EveningsScreen(BaseScreen):
    """`evenings` has the latest first, and is None until they are read."""

    CSS_PATH = "bankers.tcss"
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
        super().__init__()
        self._store, self._list = store, GridList()
        self.evenings: list[SavedEvening] | None = None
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

    def on_screen_resume(self) -> None:
        self._reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._store.is_sample and action in _CHANGES:
            return False
        if action == "restore":
            return self._removed > 0
        return bool(self.evenings) or action not in _NEED_A_ROW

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
        self._open(lambda lit: SaveAs(f"ochko-{lit.path.name}", self._store.export([lit])))

    @work
    async def action_join(self) -> None:
        if not (lit := self._lit()):
            return
        others = [saved for saved in self.evenings or () if saved is not lit]
        if not (others := [saved for saved in others if saved.summary.day == lit.summary.day]):
            self.notify(_("No other evening has this date."))
            return
        asked = Pick(_("Join it with…"), [saved.label for saved in others])
        if (place := await self.app.push_screen_wait(asked)) is not None:
            self._change(partial(join_saved, self._store, *sorted([lit.path, others[place].path])))

    @work
    async def action_versions(self) -> None:
        if not (lit := self._lit()):
            return
        try:
            versions = await in_background(earlier_versions, self._store, lit.path)
        except (RecordError, OSError) as error:
            self.sdvig.show_error(error)
            return
        if not versions:
            self.notify(_("This evening has no earlier version."))
            return
        asked = Pick(_("Bring back an earlier version"), list(versions.values()))
        if (place := await self.app.push_screen_wait(asked)) is not None:
            words = _("An earlier version was brought back: {evening}.").format(evening=lit.label)
            version = list(versions)[place]
            self._change(partial(self._store.history.bring_back, version, lit.path, words))

    def action_remove(self) -> None:
        if lit := self._lit():
            question = _("Remove the evening {name}?").format(name=lit.summary.day or lit.path.name)
            asked = Ask(f"{question} {leaving_out_warning()}", [_("Remove"), _("Keep it")])
            self.app.push_screen(asked, partial(self._remove_if_taken, lit))

    def action_restore(self) -> None:
        self._change(partial(bring_back_removed, self._store))

    def _lit(self) -> SavedEvening | None:
        if not (self.evenings and self.is_active):
            return None
        return self.evenings[self._list.highlighted or 0]

    def _open(self, make: Callable[[SavedEvening], Screen[None]]) -> None:
        if lit := self._lit():
            self.sdvig.open(lambda _store: make(lit))

    def _remove_if_taken(self, evening: SavedEvening, answer: int | None) -> None:
        if answer == 0:
            self._change(partial(self._store.remove, evening.path))

    def _change(self, change: Callable[[], object]) -> None:
        """Do this to the store, and list the evenings again."""
        try:
            change()
        except OtherVersionError as error:
            self.notify(str(error), severity="error", markup=False, timeout=15)
        except (RecordError, OSError) as error:
            self.sdvig.show_error(error)
        self._reload()

    def _reload(self) -> None:
        self.evenings = None
        self._load()

    @work(group="load", exclusive=True)
    async def _load(self) -> None:
        try:
            for notice in await in_background(prepare_evenings, self._store):
                self.notify(notice, markup=False, timeout=30)
            evenings = (await in_background(self._store.listing)).evenings[::-1]
            self._removed = self._store.removed_count()
        except (RecordError, OSError) as error:
            self.sdvig.show_error(error)
            return
        self._list.show(evenings_grid(evenings))
        self.evenings = evenings
        self.refresh_bindings()

"""My table: the bankers of the saved evenings, and the ways to bring in more hands."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import OptionList, Static

from engine.records.errors import RecordError
from engine.records.names import name_key
from trainer.evenings.history import Change
from trainer.evenings.names import checked_name, move_hands, rename
from trainer.evenings.standings import Standings, standings
from trainer.evenings.store import EveningStore
from trainer.importing.edited_evenings import prepare_evenings
from trainer.report import bankers
from trainer.report.bankers import BankerRow, name_text
from trainer.script.beats import Choose, Option
from trainer.text.document import Document, Paragraph, Tone
from trainer.text.errors import describe
from trainer.text.i18n import N_, _
from trainer.tui import terminal
from trainer.tui.background import in_background
from trainer.tui.keys import bind
from trainer.tui.screens.base import BaseScreen
from trainer.tui.screens.dialogs import Ask, AskText, Pick, SaveAs
from trainer.tui.screens.splitting import ask_for_hands, ask_who_dealt
from trainer.tui.widgets.grid_list import GridList
from trainer.tui.widgets.prompt import Prompt
from trainer.tui.widgets.title_bar import TitleBar

_NEED_A_ROW = ("rename", "merge", "split", "export")
_NOT_FOR_THE_SAMPLE = ("record", "add", "look", "rename", "merge", "split", "undo", "sample")


class BankersScreen(BaseScreen):
    """`standings` is None while they are being worked out."""

    CSS_PATH = "bankers.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("r", "record"),
        bind("a", "add"),
        bind("f", "look"),
        bind("e", "evenings", N_("Evenings")),
        bind("n", "rename", N_("Rename")),
        bind("m", "merge", N_("Merge")),
        bind("x", "split", N_("Split")),
        bind("w", "export", N_("Export")),
        bind("u", "undo", N_("Undo")),
        bind("s", "sample", N_("Sample")),
    ]

    def __init__(self, store: EveningStore) -> None:
        super().__init__()
        self._store = store
        self._list, self._notes = GridList(), Static()
        self._bar = TitleBar(
            _("Bankers · a simulated sample") if store.is_sample else _("My table")
        )
        self.standings: Standings | None = None
        self._last_change: Change | None = None

    @property
    def help_text(self) -> str:
        return _(
            "Each banker is judged by his own hands, over all your saved evenings. The small "
            "curve is his evidence from his first hand to his last. Enter opens his report.\n\n"
            "r takes down a game as it is played, and a adds your notes of one. f judges a file "
            "without saving it. e lists the evenings, to review, mend or remove one.\n\n"
            "n renames a banker, and m merges two spellings of one name; later files follow. x "
            "gives some of his evenings or hands to someone else. u undoes the last change. w "
            "exports every evening as one hand log.\n\n"
            "The evenings are plain text files in {folder}. Nothing leaves this machine."
        ).format(folder=self._store.folder)

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._list, VerticalScroll(self._notes, can_focus=False))
        if not self._store.is_sample:
            prompt = Prompt()
            ways = {"r": _("Record a game"), "a": _("Add an evening"), "f": _("Look at a file")}
            prompt.ask(Choose("", [Option(key, label, key) for key, label in ways.items()]))
            yield prompt
        yield self.footer()

    def on_screen_resume(self) -> None:
        self._reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._store.is_sample and action in _NOT_FOR_THE_SAMPLE:
            return False
        rows = self.standings.rows if self.standings else []
        if action == "undo":
            return bool(self._last_change)
        if action == "sample":
            return not rows
        if action == "merge":
            return len(rows) > 1
        return bool(rows) or action not in _NEED_A_ROW

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        from trainer.tui.screens.verdict import VerdictScreen

        if self.standings and self.is_active:
            name = self.standings.rows[message.option_index].name
            load = partial(self._store.hands_of, name, self.standings.listing.evenings)
            self.app.push_screen(VerdictScreen(name_text(name), load))

    def action_record(self) -> None:
        from trainer.evenings.recording import Recording
        from trainer.tui.screens.recorder import RecorderScreen

        def recorder(_progress: object) -> RecorderScreen:
            notices = prepare_evenings(self._store)
            recording = Recording(self._store, usual=self.sdvig.settings.rules.variants)
            recording.recorder.notices += notices
            return RecorderScreen(recording)

        if self.is_active:
            self.sdvig.open(recorder)

    def action_look(self) -> None:
        from trainer.tui.screens.record_sources import RecordMenu

        self.app.push_screen(RecordMenu())

    def action_add(self) -> None:
        from trainer.tui.screens.adding import AddMenu

        self.app.push_screen(AddMenu(self._store, when_added=self.pop_until_active))

    def action_evenings(self) -> None:
        from trainer.tui.screens.evenings import EveningsScreen

        self.app.push_screen(EveningsScreen(self._store))

    def action_sample(self) -> None:
        self.app.push_screen(BankersScreen(EveningStore.sample()))

    def action_export(self) -> None:
        if self.standings:
            self.run_worker(self._export(self.standings))

    def action_rename(self) -> None:
        if self.standings:
            self.run_worker(self._rename(self.standings, self._lit_row(self.standings)))

    def action_merge(self) -> None:
        if self.standings:
            self.run_worker(self._merge(self.standings, self._lit_row(self.standings)))

    def action_split(self) -> None:
        if self.standings:
            self.run_worker(self._split(self.standings, self._lit_row(self.standings)))

    def action_undo(self) -> None:
        if self._last_change:
            self.run_worker(self._undo(self._last_change))

    def _lit_row(self, found: Standings) -> BankerRow:
        return found.rows[self._list.highlighted or 0]

    def _reload(self) -> None:
        self.standings = None
        self._load()

    @work(group="load", exclusive=True)
    async def _load(self) -> None:
        if not self._list.display or self._list.highlighted is None:
            self._show([Paragraph(_("Judging…"), Tone.QUIET)])
        try:
            for notice in await in_background(prepare_evenings, self._store):
                self.notify(notice, markup=False, timeout=30)
            found = await in_background(standings, self._store)
            self._last_change = await in_background(self._store.history.last_change)
        except (RecordError, OSError) as error:
            self._show([Paragraph(describe(error, self._store.folder), Tone.BAD)])
            return
        self._list.show(bankers.grid(found.rows))
        self._show(found.notes() if found.rows else [*found.notes(), *bankers.invitation()])
        self._bar.status.update(_("⏎ opens his report") if found.rows else "")
        self.standings = found
        self.refresh_bindings()

    def _show(self, notes: Document) -> None:
        self._notes.update(terminal.draw(notes))

    async def _export(self, found: Standings) -> None:
        try:
            text = await in_background(self._store.export, found.listing.evenings)
        except (RecordError, OSError) as error:
            self.sdvig.show_error(error)
        else:
            self.app.push_screen(SaveAs("sdvig-evenings.txt", text))

    async def _rename(self, found: Standings, row: BankerRow) -> None:
        title = _("A new name for {name}").format(name=name_text(row.name, 30))
        name = await self.app.push_screen_wait(AskText(title, row.name or "", checked_name))
        if not name or name == row.name:
            return
        others = {name_key(other.name): other.name for other in found.rows if other is not row}
        if taken := others.get(name_key(name)):
            question = _("There is a banker {name} already. Are they one person?")
            answers = [_("Yes, merge them"), _("No")]
            asked = Ask(question.format(name=name_text(taken)), answers)
            if await self.app.push_screen_wait(asked) != 0:
                return
        await self._change(partial(rename, self._store, row.name, taken or name))

    async def _merge(self, found: Standings, row: BankerRow) -> None:
        names = [other.name for other in found.rows if other is not row and other.name]
        if not names:
            self.notify(_("To give the hands with no name to a banker, press m on their row."))
            return
        title = _("{name} is the same person as…").format(name=name_text(row.name, 30))
        place = await self.app.push_screen_wait(Pick(title, list(map(name_text, names))))
        if place is not None:
            await self._change(partial(rename, self._store, row.name, names[place]))

    async def _split(self, found: Standings, row: BankerRow) -> None:
        try:
            hands = await ask_for_hands(self.sdvig, self._store, row.name, found.listing.evenings)
        except (RecordError, OSError) as error:
            self.sdvig.show_error(error)
            return
        others = [other.name for other in found.rows if other is not row and other.name]
        for name in await ask_who_dealt(self.sdvig, others) if hands else ():
            await self._change(partial(move_hands, self._store, row.name, name, hands))

    async def _undo(self, change: Change) -> None:
        asked = Ask(f"{change.words}\n{_('Undo this?')}", [_("Undo"), _("No")])
        if await self.app.push_screen_wait(asked) == 0:
            await self._change(partial(self._store.history.undo, change))

    async def _change(self, change: Callable[[], None]) -> None:
        try:
            await in_background(change)
        except (RecordError, OSError) as error:
            self.sdvig.show_error(error)
        self._reload()

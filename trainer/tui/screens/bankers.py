"""My table: the bankers of the saved evenings, and the ways to bring in more hands."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import OptionList, Static

from engine.records.errors import RecordError
from trainer.evenings import dialogues
from trainer.evenings.history import Change
from trainer.evenings.standings import Standings, standings
from trainer.evenings.store import EveningStore
from trainer.importing.edited_evenings import prepare_evenings
from trainer.report import bankers
from trainer.report.bankers import name_text
from trainer.script.beats import Choose, Option, Script
from trainer.text.document import Document, Paragraph, Tone
from trainer.text.errors import describe
from trainer.text.i18n import N_, _
from trainer.tui import terminal
from trainer.tui.background import in_background
from trainer.tui.keys import bind
from trainer.tui.screens.saved import SavedScreen
from trainer.tui.widgets.prompt import Prompt
from trainer.tui.widgets.title_bar import TitleBar

_NEED_A_ROW = ("rename", "merge", "split", "export")
_NOT_FOR_THE_SAMPLE = ("record", "add", "look", "rename", "merge", "split", "undo", "sample")


class BankersScreen(SavedScreen):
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
        super().__init__(store)
        self._notes = Static(terminal.draw([Paragraph(_("Judging…"), Tone.QUIET)]))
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

        if self.is_loaded and self.standings and self.is_active:
            name = self.standings.rows[message.option_index].name
            load = partial(self._store.hands_of, name, self.standings.listing.evenings)
            self.app.push_screen(VerdictScreen(name_text(name), load))

    def action_record(self) -> None:
        from trainer.evenings.recording import Recording
        from trainer.tui.screens.recorder import RecorderScreen

        def recorder(_progress: object) -> RecorderScreen:
            notices = prepare_evenings(self._store)
            recording = Recording(self._store, usual=self.sdvig.settings.rules.variants)
            recording.notices += notices
            return RecorderScreen(recording)

        if self.is_active:
            self.sdvig.open(recorder)

    def action_look(self) -> None:
        from trainer.tui.screens.record_sources import FORMS, source_menu
        from trainer.tui.screens.verdict import VerdictScreen

        self.app.push_screen(
            source_menu(_("Look at a file"), _(FORMS), VerdictScreen, with_sample=True)
        )

    def action_add(self) -> None:
        from trainer.tui.screens.adding import AddingScreen
        from trainer.tui.screens.record_sources import source_menu

        about = _("A line such as “banker North” says who deals the hands after it.")
        adding = partial(AddingScreen, self._store, self.pop_until_active)
        self.app.push_screen(source_menu(_("Add an evening"), about, adding, with_sample=False))

    def action_evenings(self) -> None:
        from trainer.tui.screens.evenings import EveningsScreen

        self.app.push_screen(EveningsScreen(self._store))

    def action_sample(self) -> None:
        self.app.push_screen(BankersScreen(EveningStore.sample()))

    def action_export(self) -> None:
        if self.is_loaded and self.standings:
            evenings = self.standings.listing.evenings
            self.begin(dialogues.export(self._store, evenings, "sdvig-evenings.txt"))

    def action_rename(self) -> None:
        self._about_the_lit_banker(dialogues.rename_banker)

    def action_merge(self) -> None:
        self._about_the_lit_banker(dialogues.merge_banker)

    def action_split(self) -> None:
        self._about_the_lit_banker(dialogues.split_banker)

    def action_undo(self) -> None:
        if self._last_change:
            self.begin(dialogues.undo(self._store, self._last_change))

    def _about_the_lit_banker(
        self, dialogue: Callable[[EveningStore, str | None, list[str]], Script[None]]
    ) -> None:
        if self.is_loaded and self.standings:
            lit = self.standings.rows[self._list.highlighted or 0]
            others = [row.name for row in self.standings.rows if row is not lit and row.name]
            self.begin(dialogue(self._store, lit.name, others))

    async def load(self) -> None:
        self._last_change = await in_background(self._store.history.last_change)
        self.standings = found = await in_background(standings, self._store)
        self._list.show(bankers.grid(found.rows))
        self._show(found.notes() if found.rows else [*found.notes(), *bankers.invitation()])
        self._bar.status.update(_("⏎ opens his report") if found.rows else "")

    def show_trouble(self, error: RecordError | OSError) -> None:
        self._show([Paragraph(describe(error, self._store.folder), Tone.BAD)])

    def _show(self, notes: Document) -> None:
        self._notes.update(terminal.draw(notes))

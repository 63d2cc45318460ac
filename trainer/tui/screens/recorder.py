"""The screen for taking down a real game."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from engine.detect.analysis import RunningJudge
from engine.records.errors import RecordError
from engine.records.record import Record
from trainer.evenings import controls
from trainer.evenings.log_file import HandLogFile
from trainer.evenings.recorder import Recorder
from trainer.report.explanation import running_verdict
from trainer.text import words
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.tui.background import in_background
from trainer.tui.keys import pressed
from trainer.tui.screens.base import BaseScreen
from trainer.tui.screens.verdict import VerdictScreen
from trainer.tui.widgets.felt import Felt
from trainer.tui.widgets.prompt import Prompt
from trainer.tui.widgets.title_bar import TitleBar


class RecorderScreen(BaseScreen):
    CSS_PATH = "recorder.tcss"
    AUTO_FOCUS = ""

    def __init__(self, log_file: HandLogFile) -> None:
        super().__init__()
        self.recorder = Recorder(log_file)
        self._felt, self._prompt = Felt(), Prompt()
        self._odds, self.verdict = (
            Static(id="odds", markup=False),
            Static(id="verdict", markup=False),
        )
        self._running_judge = RunningJudge()
        self._judged: Record | None = None
        self._is_judging = False

    @property
    def help_text(self) -> str:
        return _(
            "Type each card as it comes: 6 7 8 9, 0 for a ten, J Q K A or В Д К Т or 2 3 4 1. The "
            "player's first; space, then the banker's; enter ends the hand. x is a card that you "
            "did not see. Press s at every shuffle, and write down every hand, won or lost.\n\n"
            "If you can: c and then the marker; e at a new deal; v and then the banker's open card "
            "in the knock; z for a dark six.\n\nEvery finished hand is on disk at once. u takes "
            "back only what you typed in this sitting."
        )

    def compose(self) -> ComposeResult:
        yield TitleBar(
            _("Recording · {name}").format(name=words.plain(self.recorder.log_file.path))
        )
        yield from (self._felt, self._odds, self.verdict, self._prompt, self.footer())

    def on_mount(self) -> None:
        self._redraw()

    def on_key(self, event: events.Key) -> None:
        choice = controls.choice_for(self.recorder, event.key.lower(), pressed(event))
        if choice and self.is_active:
            event.stop()
            own = {"undo": self._undo, "explain": self._explain}
            self._attempt(own.get(choice) or controls.action_for(self.recorder, choice))
        elif self.recorder.queried and event.key != "escape":
            self.app.bell()

    def action_back(self) -> None:
        """A hand that is still being typed is kept too."""
        is_kept = self._attempt(self.recorder.next_hand)
        if is_kept or self.has_class("warned"):
            super().action_back()
        self.add_class("warned")

    def _attempt(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except (RecordError, OSError) as error:
            trouble = describe(error, self.recorder.log_file.path)
            self.notify(
                _("Not saved. {cause}").format(cause=trouble), severity="error", markup=False
            )
            return False
        self._redraw()
        return True

    def _undo(self) -> None:
        if not self.recorder.undo():
            self.notify(_("Only what you typed in this sitting can be taken back."))

    def _explain(self) -> None:
        if any((record := self.recorder.record()).duels()):
            self.app.push_screen(VerdictScreen(self.recorder.log_file.path.name, record))

    def _redraw(self) -> None:
        self._felt.show(self.recorder.scene())
        self._odds.update("\n".join(self.recorder.lines()))
        self._prompt.ask(controls.question(self.recorder))
        if not self._is_judging:
            self._is_judging = True
            self.run_worker(self._judge())

    async def _judge(self) -> None:
        while (record := self.recorder.record()) != self._judged:
            verdict = await in_background(self._running_judge.judge, record)
            self._judged = record
            self.verdict.update(running_verdict(verdict))
            self.verdict.set_classes(verdict.conclusion.value)
        self._is_judging = False

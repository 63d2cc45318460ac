"""The screen for taking down a real game."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from engine.detect.analysis import RunningJudge
from engine.game.cards import Card, Rank
from engine.records.errors import RecordError
from engine.records.record import Record
from trainer.evenings.log_file import HandLogFile
from trainer.evenings.recorder import Recorder
from trainer.report.explanation import running_verdict
from trainer.script.beats import Choose, Option
from trainer.text import words
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.tui.keys import pressed
from trainer.tui.screens.base import BaseScreen
from trainer.tui.screens.verdict import VerdictScreen
from trainer.tui.widgets.felt import Felt
from trainer.tui.widgets.prompt import Prompt
from trainer.tui.widgets.title_bar import TitleBar

_KEYS = {
    Rank.SIX: "6", Rank.SEVEN: "7", Rank.EIGHT: "8", Rank.NINE: "9", Rank.TEN: "0t",
    Rank.JACK: "j2в", Rank.QUEEN: "q3д", Rank.KING: "k4к", Rank.ACE: "a1т",
}  # fmt: skip
"""Letters, points, and Russian letters. No command may sit on the keys of В, Д, К or Т."""
_RANKS = {key: rank for rank, keys in _KEYS.items() for key in keys}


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
        recorder, key = self.recorder, pressed(event)
        if recorder.queried:
            action = self._answers().get(key)
        elif rank := _RANKS.get(event.key.lower()) or _RANKS.get(key):
            action = partial(recorder.card, Card(rank))
        else:
            action = self._commands().get(key)
        if action and self.is_active:
            event.stop()
            self._attempt(action)
        elif recorder.queried and key != "escape":
            self.app.bell()

    def action_back(self) -> None:
        """A hand that is still being typed is kept too."""
        is_kept = self._attempt(self.recorder.next_hand)
        if is_kept or self.has_class("warned"):
            super().action_back()
        self.add_class("warned")

    def _commands(self) -> dict[str, Callable[[], object]]:
        recorder = self.recorder
        return {
            "space": recorder.bankers_turn,
            "vertical_line": recorder.bankers_turn,
            "enter": recorder.next_hand,
            "x": partial(recorder.card, None),
            "s": recorder.shuffle,
            "u": self._undo,
            "backspace": self._undo,
            "c": partial(recorder.expect, "cut"),
            "v": partial(recorder.expect, "up"),
            "e": recorder.opening_deal,
            "z": recorder.go_dark,
            "w": self._explain,
        }

    def _answers(self) -> dict[str, Callable[[], object]]:
        recorder = self.recorder
        insist = partial(recorder.card, recorder.queried, insist=True)
        return {"u": recorder.undo, "backspace": recorder.undo, "s": recorder.shuffle, "y": insist}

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
        self._prompt.ask(self._question())
        if not self._is_judging:
            self._is_judging = True
            self.run_worker(self._judge())

    async def _judge(self) -> None:
        while (record := self.recorder.record()) != self._judged:
            verdict = await asyncio.to_thread(self._running_judge.judge, record)
            self._judged = record
            self.verdict.update(running_verdict(verdict))
            self.verdict.set_classes(verdict.conclusion.value)
        self._is_judging = False

    def _question(self) -> Choose:
        recorder = self.recorder
        if card := recorder.queried:
            text = _("{card} again? All four have shown since the shuffle.").format(
                card=words.card_name(card)
            )
            answers = {"u": _("A slip"), "s": _("I missed a shuffle"), "y": _("It really came")}
            return Choose(text, [Option(*answer) for answer in answers.items()])
        cards = [
            Option(keys[0], words.rank_name(r) * (words.rank_name(r).lower() != keys[0]))
            for r, keys in _KEYS.items()
        ]
        labels = {
            "x": _("Unseen"), "space": _("Banker"), "enter": _("Next hand"), "s": _("Shuffle"),
            "u": _("Undo"), "c": _("Marker"), "z": _("Dark six"), "w": _("Why?"),
        }  # fmt: skip
        waiting = {
            "cut": _("Which card is the marker?"),
            "up": _("Which is the banker's open card?"),
        }
        return Choose(
            waiting.get(recorder.place, ""), [*cards, *(Option(*label) for label in labels.items())]
        )

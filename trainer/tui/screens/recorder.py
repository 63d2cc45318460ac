"""The screen for taking down a real game."""

import re
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.timer import Timer
from textual.widgets import Static

from engine.records.errors import RecordError
from trainer.evenings import controls, recorder_scene
from trainer.evenings.controls import KeyPress
from trainer.evenings.offer import UnsoundError
from trainer.evenings.recording import Recording
from trainer.evenings.running import RunningVerdict
from trainer.importing.pasting import read_pasted
from trainer.text import words
from trainer.text.errors import describe
from trainer.text.i18n import N_, _
from trainer.tui.background import in_background
from trainer.tui.keys import bind, pressed
from trainer.tui.screens.base import BaseScreen
from trainer.tui.screens.verdict import VerdictScreen
from trainer.tui.widgets.felt import Felt
from trainer.tui.widgets.prompt import Prompt
from trainer.tui.widgets.title_bar import TitleBar

_BURST = 0.003
"""Seconds. Keys that come so close together may be a paste that the terminal did not mark."""
_WRITTEN_TEXT = re.compile(r"\S ?[|/:;\t] ?\S|\S \||(?:[^ \n]+ +){3}")
"""A hand in keys has no divider, and at most two spaces."""


class RecorderScreen(BaseScreen):
    CSS_PATH = "recorder.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [bind("w", "explain", N_("His report"))]

    def __init__(self, recording: Recording) -> None:
        super().__init__()
        self.recording = recording
        self._bar, self._felt, self.prompt = TitleBar(""), Felt(), Prompt()
        self._odds = Static(id="odds", markup=False)
        self._verdict = Static(id="verdict", markup=False)
        self._running_verdict = RunningVerdict(recording.store)
        self._is_judging = self._is_quitting = False
        self._judged: object = None
        self.unread_keys: list[KeyPress] = []
        self._burst_timer: Timer | None = None

    @property
    def help_text(self) -> str:
        return _(
            "Type each card as it comes: 6 7 8 9, 10 or 0, J Q K A or В Д К Т or 2 3 4 1; x "
            "if you did not see it. Press s at every shuffle, and b when the bank passes. Write "
            "every hand, won or lost.\n\n"
            "Your own hand: m, your cards, space, the banker's, enter. g sets the bet.\n"
            "Another player's: space, the banker's cards, space, the cards that the player shows, "
            "enter. If he throws in a bust, just f.\n"
            "If that is too much, o takes down the banker's hands alone.\n\n"
            "p asks how many play and where you sit. You then see whose turn it is, and a "
            "forgotten hand is noticed. - marks a hand that you missed.\n\n"
            "If you can: c and then the marker; e at a new deal; v and then the banker's open card "
            "in the knock; z for a dark six.\n\n"
            "Every finished hand is on disk at once. u takes back a card, ↑ picks an earlier hand "
            "to mend, and you can paste whole hands."
        )

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._felt, self._odds, self._verdict, self.prompt, self.footer())

    def on_mount(self) -> None:
        self.call_after_refresh(self._redraw)

    def on_unmount(self) -> None:
        self.recording.close()

    def on_key(self, event: events.Key) -> None:
        if event.key == "f1" or event.key.startswith("ctrl+") or not self.is_active:
            return
        event.stop()
        event.prevent_default()
        character = event.character if event.is_printable and event.character else ""
        self.unread_keys.append(KeyPress(pressed(event), character))
        self._wait_for_more_keys()

    def on_paste(self, event: events.Paste) -> None:
        self._read_keys()
        self._attempt(partial(controls.paste, self.recording, event.text, read_pasted))
        self._redraw()

    def action_back(self) -> None:
        self._press(KeyPress("escape"))
        self._redraw()

    def action_explain(self) -> None:
        cursor = self.recording.recorder.cursor
        name, path = cursor.banker(), cursor.log_file.path
        if name or cursor.hands_before(cursor.place):
            load = partial(self._running_verdict.record_on_disk, path, name)
            self.app.push_screen(VerdictScreen(name or path.name, load))

    def may_quit(self) -> bool:
        self._read_keys()
        self.recording.run(self.recording.leaving(is_quitting=True))
        if self.recording.has_left:
            return True
        self._is_quitting = True
        self._redraw()
        return False

    def _wait_for_more_keys(self) -> None:
        if self._burst_timer:
            self._burst_timer.stop()
        self._burst_timer = self.set_timer(_BURST, partial(self._end_burst, len(self.unread_keys)))

    def _end_burst(self, keys_before: int) -> None:
        # On a busy machine the time may have passed while further keys stood in a queue.
        is_queued = self.app.message_queue_size or (keys_before > 1 and self.message_queue_size)
        if is_queued or len(self.unread_keys) > keys_before:
            self._wait_for_more_keys()
        else:
            self._read_keys()

    def _read_keys(self) -> None:
        keys, self.unread_keys = self.unread_keys, []
        text = "".join(key.character or ("\t" if key.name == "tab" else "\n") for key in keys)
        if _WRITTEN_TEXT.search(text):
            self._attempt(partial(controls.paste, self.recording, text, read_pasted))
        else:
            for key in keys:
                self._press(key)
        if keys:
            self._redraw()

    def _press(self, key: KeyPress) -> None:
        if self.recording.has_left or not self.is_active:
            return
        self._attempt(partial(self._pass_on, key))
        if not (self.recording.question or self.recording.has_left):
            self._is_quitting = False

    def _pass_on(self, key: KeyPress) -> None:
        if controls.press(self.recording, key):
            return
        if key.character == "?":
            self.action_help()
        elif key.name == "w":
            self.action_explain()
        elif self.recording.question:
            self.app.bell()

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except UnsoundError as error:
            self.notify(str(error), severity="error", timeout=15, markup=False)
        except (RecordError, OSError) as error:
            trouble = _("Not saved. {cause}").format(cause=describe(error, with_flags=False))
            self.notify(trouble, severity="error", markup=False)

    def _redraw(self) -> None:
        recorder = self.recording.recorder
        while self.recording.notices:
            self.notify(self.recording.notices.pop(0), markup=False, timeout=3)
        if self.recording.has_left:
            if self._is_quitting:
                self.app.exit()
            else:
                super().action_back()
            return
        name = words.plain(recorder.log_file.path.name)
        self._bar.retitle(_("Recording · {name}").format(name=name))
        self._felt.show(recorder_scene.scene(recorder))
        self._odds.update("\n".join(recorder_scene.odds_lines(recorder)), layout=False)
        question = controls.question(self.recording)
        # The difference between two versions of an evening needs the room.
        self._felt.display = self._odds.display = "\n" not in question.text
        self.prompt.ask(question)
        if not self._is_judging:
            self._is_judging = True
            # The key is answered first, since judging takes turns with drawing.
            self.call_after_refresh(self.run_worker, self._judge)

    async def _judge(self) -> None:
        running = self._running_verdict
        try:
            names = await in_background(running.known_names)
            self.recording.recorder.known_names = names
            while (state := self.recording.recorder.cursor.state()) != self._judged:
                line, conclusion = await in_background(running.line, *state)
                self._judged = state
                self._verdict.update(line)
                self._verdict.set_classes(conclusion.value)
        except (RecordError, OSError) as error:
            self._verdict.update(describe(error, self.recording.store.folder))
            self._verdict.set_classes("cannot-judge")
        self._is_judging = False

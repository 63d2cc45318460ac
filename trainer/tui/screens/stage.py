"""The screen of any activity: a game, a lesson or a drill."""

import asyncio
from enum import Enum, auto
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from trainer.script import beats
from trainer.script.beats import Activity, Beat, Command, Reply
from trainer.script.runner import ScriptRunner
from trainer.script.saving import save_as
from trainer.script.scenes import CardsScene, Sheet, shows_hands_large
from trainer.text.i18n import N_, _
from trainer.text.words import percent
from trainer.tui import terminal
from trainer.tui.background import in_background
from trainer.tui.keys import bind, pressed
from trainer.tui.screens.dialogue import DialogueScreen
from trainer.tui.widgets.felt import Felt
from trainer.tui.widgets.prompt import Prompt
from trainer.tui.widgets.talk import Talk
from trainer.tui.widgets.title_bar import TitleBar


class _Signal(Enum):
    WAKE = auto()
    """The runner's state has changed, so its wait must be looked at again."""
    SKIP = auto()


class Stage(DialogueScreen):
    """Shows the beats of an activity's ScriptRunner, and passes the user's keys on to it."""

    CSS_PATH = "stage.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("p", "pause", N_("Pause")),
        bind("minus", "pace(-1)"),
        bind("plus,equals_sign", "pace(1)", N_("Pace"), shown_as="-+"),
        bind("c", "command('coach')", N_("Coach")),
        bind("t", "command('tally')", N_("Busts")),
        bind("f", "command('defend')", N_("Defence")),
        bind("a", "command('analyse')", N_("Analyse")),
        bind("w", "command('save')", N_("Save")),
        bind("up,pageup", "read(-1)"),
        bind("down,pagedown", "read(1)"),
    ]

    def __init__(self, activity: Activity) -> None:
        super().__init__()
        self.activity = activity
        self.runner = ScriptRunner(
            activity.script(),
            self.sdvig.profile,
            activity.commands,
            slowness=self.sdvig.slowness,
            has_fixed_pace=lambda: activity.has_fixed_pace,
        )
        self.prompt, self.talk = Prompt(), Talk()
        self._bar, self._felt = TitleBar(activity.title), Felt()
        self._sheet, self._panel = Static(), Static(id="panel", markup=False)
        self._scroll = VerticalScroll(self._sheet, id="sheet", can_focus=False)
        self._drawn_sheet: Sheet | None = None
        self._signals: asyncio.Queue[Reply | _Signal] = asyncio.Queue()
        self._status = ""

    @property
    def help_text(self) -> str:
        keys = _(
            "Press the key beside an answer, or click it. - and + change the pace, space hurries "
            "the table on, p pauses, ↑ and ↓ scroll the text, and esc goes back."
        )
        return f"{self.activity.help}\n\n{keys}"

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._felt, self._scroll, self._panel, self.talk, self.prompt)
        yield self.footer()

    def on_mount(self) -> None:
        self.run_worker(self._play())

    def on_key(self, event: events.Key) -> None:
        key = pressed(event)
        if self.runner.clock.paused:
            if key in ("space", "enter"):
                self.action_pause()
        elif self.prompt.press(key):
            event.stop()
        elif key == "space":
            self._signals.put_nowait(_Signal.SKIP)

    def on_prompt_answered(self, message: Prompt.Answered) -> None:
        self._signals.put_nowait(message.reply)

    def on_screen_suspend(self) -> None:
        self._pause(paused=True)

    def on_screen_resume(self) -> None:
        self._pause(paused=False)

    def action_pause(self) -> None:
        self._pause(paused=not self.runner.clock.paused)

    def action_pace(self, change: int) -> None:
        self.sdvig.change_settings(self.sdvig.settings.paced(change))
        self._show_status()

    def action_read(self, direction: int) -> None:
        pane = self._scroll if isinstance(self.runner.scene, Sheet) else self.talk
        pane.scroll_relative(y=2 * direction, animate=False)

    def action_command(self, name: Command) -> None:
        self._request(name)

    def action_back(self) -> None:
        if not self._request("leave"):
            super().action_back()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "pause":
            return self.activity.is_paced
        if action == "pace":
            return self.activity.is_paced and not self.activity.has_fixed_pace
        return action != "command" or parameters[0] in self.activity.commands()

    def _request(self, command: Command) -> bool:
        is_taken = self.is_active and self.runner.request(command)
        if is_taken:
            self._pause(paused=False)
        return is_taken

    def _pause(self, *, paused: bool) -> None:
        if paused:
            self.runner.clock.pause()
        else:
            self.runner.clock.resume()
        self.set_class(paused, "paused")
        self._show_scene()
        self._signals.put_nowait(_Signal.WAKE)

    def _show_status(self) -> None:
        parts, pace = [self._status], self.runner.pace
        if pace != 1 and self.activity.is_paced:
            parts.append(_("Speed {share}").format(share=percent(pace)))
        self._bar.status.update(" · ".join(filter(None, parts)))

    def _show_scene(self) -> None:
        scene, is_paused = self.runner.scene, self.runner.clock.paused
        sheet = scene if isinstance(scene, Sheet) else None
        if sheet and sheet is not self._drawn_sheet:
            self._sheet.update(terminal.draw(sheet.document))
            self._scroll.scroll_home(animate=False)
        self._drawn_sheet = sheet
        self.set_class(sheet is not None and not is_paused, "reading")
        self.set_class(shows_hands_large(scene), "close-up")
        if is_paused:
            self._felt.show(CardsScene((None,) * 3, _("Paused. Press p to go on.")))
        elif not isinstance(scene, Sheet):
            self._felt.show(scene)

    async def _play(self) -> None:
        # A script may think for a while, and the screen must not wait for it.
        while beat := await in_background(self.runner.next_beat):
            self.sdvig.show_store_messages()
            await self._show(beat)
            await self._wait()
        self.sdvig.show_store_messages()
        # A dialog may lie over this screen, and only the top one can be closed.
        while self.runner.clock.paused and not self.is_active:
            await self._signals.get()
        super().action_back()

    async def _show(self, beat: Beat) -> None:
        match beat:
            case beats.Show():
                self._show_scene()
                if beat.seconds:
                    self.prompt.ask(None)
            case beats.Say():
                self.talk.say(beat)
            case beats.Panel():
                self._panel.update(beat.text)
                self._panel.display = bool(beat.text)
            case beats.Status():
                self._status = beat.text
                self._show_status()
                self._bar.retitle(self.activity.title)
                self.refresh_bindings()
            case beats.Choose() | beats.Enter() | beats.Digits():
                self.prompt.ask(beat)
            case beats.Save():
                await self.converse(save_as(beat.name, beat.text))
            case beats.Analyse():
                from trainer.tui.screens.verdict import VerdictScreen

                await self.app.push_screen_wait(VerdictScreen(beat.title, beat.record))

    async def _wait(self) -> None:
        runner = self.runner
        while runner.is_waiting:
            try:
                async with asyncio.timeout(runner.seconds_left):
                    signal = await self._signals.get()
            except TimeoutError:
                # The prompt stays live: a key that comes just now is for the same question again.
                runner.time_out()
                return
            if isinstance(signal, Reply):
                warning = runner.answer(signal)
                if runner.question:
                    self.prompt.ask(runner.question, warning)
            elif signal is _Signal.SKIP:
                runner.skip()
        if runner.question:
            # A command has come before the answer.
            self.prompt.ask(None)

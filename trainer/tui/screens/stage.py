"""Performs any activity: a game, a lesson or a drill."""

import asyncio
from dataclasses import replace
from enum import Enum, auto
from typing import ClassVar, cast

from rich.console import Group
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from trainer.progress.settings import PACES
from trainer.script import beats
from trainer.script.beats import Activity, Beat, Command, Question, Reply, Script
from trainer.script.clock import Clock
from trainer.script.scenes import CardsScene, Scene, Sheet
from trainer.text.i18n import N_, _
from trainer.tui.keys import bind, pressed
from trainer.tui.screens.base import BaseScreen
from trainer.tui.screens.dialogs import SaveAs
from trainer.tui.widgets.felt import Felt
from trainer.tui.widgets.prompt import Prompt
from trainer.tui.widgets.talk import Talk
from trainer.tui.widgets.title_bar import TitleBar


class _Nudge(Enum):
    WAKE = auto()
    SKIP = auto()


def _answers(reply: Reply, question: Question) -> bool:
    if reply.key:
        return any(option.key == reply.key for option in getattr(question, "options", ()))
    return not isinstance(question, beats.Choose)


class Stage(BaseScreen):
    CSS_PATH = "stage.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("p", "pause", N_("Pause")),
        bind("minus", "pace(-1)"),
        bind("plus,equals_sign", "pace(1)", N_("Pace"), shown_as="-+"),
        bind("c", "command('coach')", N_("Coach")),
        bind("t", "command('tally')", N_("Tally")),
        bind("f", "command('defend')", N_("Defence")),
        bind("a", "command('analyse')", N_("Analyse")),
        bind("w", "command('save')", N_("Save")),
        bind("up,pageup", "read(-1)"),
        bind("down,pagedown", "read(1)"),
    ]

    def __init__(self, activity: Activity) -> None:
        super().__init__()
        self.activity = activity
        self.clock = Clock()
        self.scene: Scene = CardsScene()
        self.prompt, self.talk = Prompt(), Talk()
        self._bar, self._felt = TitleBar(activity.title), Felt()
        self._sheet, self._panel = Static(), Static(id="panel", markup=False)
        self._scroll = VerticalScroll(self._sheet, id="sheet", can_focus=False)
        self._signals: asyncio.Queue[Reply | _Nudge | Command] = asyncio.Queue()
        self._command: Command | None = None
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
        if self.clock.paused:
            if key in ("space", "enter"):
                self.action_pause()
        elif self.prompt.press(key):
            event.stop()
        elif key == "space":
            self._signals.put_nowait(_Nudge.SKIP)

    def on_prompt_answered(self, message: Prompt.Answered) -> None:
        self._signals.put_nowait(message.reply)

    def on_screen_suspend(self) -> None:
        self._pause(paused=True)

    def on_screen_resume(self) -> None:
        self._pause(paused=False)

    def action_pause(self) -> None:
        self._pause(paused=not self.clock.paused)

    def action_pace(self, change: int) -> None:
        settings = self.sdvig.settings
        pace = PACES[min(max(PACES.index(settings.pace) + change, 0), len(PACES) - 1)]
        self.sdvig.keep(replace(settings, pace=pace))
        self._show_status()

    def action_read(self, direction: int) -> None:
        pane = self._scroll if isinstance(self.scene, Sheet) else self.talk
        pane.scroll_relative(y=2 * direction, animate=False)

    def action_command(self, name: Command) -> None:
        if self._command is None and self.is_active:
            self._command = name
            self._pause(paused=False)
            self._signals.put_nowait(name)

    def action_back(self) -> None:
        if "leave" in self.activity.commands() and self._command is None:
            self.action_command("leave")
        else:
            super().action_back()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("pause", "pace"):
            return self.activity.is_paced
        return action != "command" or parameters[0] in self.activity.commands()

    def _pause(self, *, paused: bool) -> None:
        (self.clock.pause if paused else self.clock.resume)()
        self.set_class(paused, "paused")
        self._show(self.scene)
        self._signals.put_nowait(_Nudge.WAKE)

    def _show_status(self) -> None:
        pace = self.sdvig.settings.pace
        changed = _("Pace ×{pace:g}").format(pace=pace) * (pace != 1 and self.activity.is_paced)
        self._bar.status.update(" · ".join(filter(None, (self._status, changed))))

    def _show(self, scene: Scene) -> None:
        if isinstance(scene, Sheet) and scene is not self.scene:
            self._sheet.update(Group(*scene.parts))
            self._scroll.scroll_home(animate=False)
        self.scene = scene
        self.set_class(isinstance(scene, Sheet) and not self.clock.paused, "reading")
        if self.clock.paused:
            self._felt.show(CardsScene((None,) * 3, _("Paused. Press p to go on.")))
        elif not isinstance(scene, Sheet):
            self._felt.show(scene)

    async def _play(self) -> None:
        await self._run(self.activity.script())
        await self._leave()

    async def _leave(self) -> None:
        while self.clock.paused and not self.is_active:
            await self._signals.get()
        super().action_back()
        await asyncio.Event().wait()

    async def _run(self, script: Script[None]) -> None:
        reply: Reply | None = None
        # A script may think for a while, and the screen must not wait for it.
        while beat := await asyncio.to_thread(self._next, script, reply):
            reply = await self._perform(beat)

    def _next(self, script: Script[None], reply: Reply | None) -> Beat | None:
        try:
            beat = script.send(cast(Reply, reply))
            while isinstance(beat, beats.Keep):
                self.sdvig.keep(beat.entry)
                beat = next(script)
        except StopIteration:
            return None
        return beat

    async def _perform(self, beat: Beat) -> Reply | None:
        if isinstance(beat, beats.Show) and beat.seconds:
            self.prompt.ask(None)
        match beat:
            case beats.Show():
                self._show(beat.scene or self.scene)
                if beat.seconds:
                    await self._wait(beat.seconds, exact=beat.exact)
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
                return await self._wait(getattr(beat, "seconds", None), question=beat)
            case beats.Save():
                await self.app.push_screen_wait(SaveAs(beat.name, beat.text))
            case beats.Analyse():
                from trainer.tui.screens.verdict import VerdictScreen

                await self.app.push_screen_wait(VerdictScreen(beat.title, beat.record))
            case beats.Leave():
                await self._leave()
        return None

    async def _wait(
        self, seconds: float | None, *, question: Question | None = None, exact: bool = False
    ) -> Reply:
        """Until the question is answered, or the time is up."""
        if seconds is not None:
            seconds *= self.sdvig.slowness / (1 if exact else self.sdvig.settings.pace)
        self.prompt.ask(question)
        start = self.clock.now()
        while True:
            left = (
                None if seconds is None or self.clock.paused else start + seconds - self.clock.now()
            )
            try:
                async with asyncio.timeout(left):
                    signal = await self._signals.get()
            except TimeoutError:
                # The prompt stays live: a key that comes just now is for the same question again.
                return Reply(seconds=self.clock.now() - start)
            if isinstance(signal, Reply) and question and _answers(signal, question):
                return signal._replace(seconds=self.clock.now() - start)
            if signal is _Nudge.SKIP and not question and not exact:
                return Reply()
            if isinstance(signal, str):
                await self._interrupt(signal)
                self.prompt.ask(question)

    async def _interrupt(self, name: Command) -> None:
        scene = self.scene
        self.prompt.ask(None)
        if command := self.activity.commands().get(name):
            await self._run(command())
        self._command = None
        self._show(scene)

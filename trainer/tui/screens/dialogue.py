"""A screen that can hold a dialogue."""

from typing import Any, TypeVar, cast

from textual.notifications import SeverityLevel

from engine.records.errors import RecordError
from trainer.script.beats import Question, Reply, Say, Script
from trainer.script.runner import ScriptRunner
from trainer.text.document import Tone
from trainer.tui.background import in_background
from trainer.tui.screens.base import BaseScreen
from trainer.tui.screens.dialogs import Ask

T = TypeVar("T")


class DialogueScreen(BaseScreen):
    """Puts a script's questions in small windows, and shows what it says as notices."""

    is_in_dialogue = False

    async def converse(self, script: Script[T]) -> T:
        """Await it in a worker. Raises what the script raises."""
        runner, self.is_in_dialogue = ScriptRunner(script), True
        try:
            while beat := await in_background(runner.next_beat):
                if isinstance(beat, Say):
                    severity: SeverityLevel = "error" if beat.tone is Tone.BAD else "information"
                    self.notify(beat.text, severity=severity, timeout=10, markup=False)
                while question := runner.question:
                    runner.answer(await self.put(question))
        finally:
            self.is_in_dialogue = False
        return cast(T, runner.result)

    async def put(self, question: Question) -> Reply | None:
        return await self.app.push_screen_wait(Ask(question))

    def begin(self, script: Script[Any]) -> None:
        """Hold the dialogue, unless one is going on, and show any error."""

        async def hold() -> None:
            try:
                result = await self.converse(script)
            except (RecordError, OSError) as error:
                self.sdvig.show_error(error)
                result = None
            self.after_dialogue(result)

        if not self.is_in_dialogue:
            self.is_in_dialogue = True
            self.run_worker(hold())

    def after_dialogue(self, result: object) -> None:
        pass

"""Spot the move."""

from collections.abc import Iterator

import numpy as np

from engine.game import events as ev
from engine.observer.observer import Observer
from engine.observer.scoring import Call
from engine.people.tells import Handled, TellRates
from trainer.drills.detection.honest import GREEDY, HALF
from trainer.drills.detection.table_drill import TABLE, ObservedTable, TableDrill, TableLevel
from trainer.presenter import tells
from trainer.progress.entries import Run
from trainer.report.judgement import detection_lines
from trainer.script.beats import Choose, Option, Say, Script, Show
from trainer.script.scenes import TableScene
from trainer.text import words
from trainer.text.document import (
    Block,
    Paragraph,
    Tone,
)
from trainer.text.i18n import N_, _

_WINDOW = 1.6
"""Seconds after a card has come in which it can still be called."""
_PASS = 0.85


class _Spotting(ObservedTable):
    """From the first movement of a draw until a moment after its card, one key calls it."""

    pressed: float | None = None
    _is_drawing = False

    def step(self) -> Script[ev.Event | None]:
        if isinstance(self.game.peek(), Handled):
            self._is_drawing, self.pressed = True, None
        event = yield from super().step()
        if self._is_drawing and isinstance(event, ev.Dealt):
            yield from self.linger(self.scene(), _WINDOW)
            self._is_drawing = False
        return event

    def linger(self, scene: TableScene, seconds: float) -> Script[None]:
        if not (self._is_drawing and seconds and self.pressed is None):
            yield from super().linger(scene, seconds)
            return
        yield Show(scene)
        reply = yield Choose(
            "", [Option("glide", _("That was a glide!"), "g")], seconds / self.haste
        )
        if reply.choice:
            self.pressed = reply.seconds


class SpotTheMove(TableDrill[TableLevel]):
    name = "spot"
    heading = N_("Spot the move")
    summary = N_("Press the key on the draw that was glided")
    instructions = N_(
        "This banker does glide, but not on every draw. Press g during a draw, or just after it, "
        "if you think that he held the bottom card back."
    )
    rounds = 3
    levels = (
        TableLevel(N_("blatant"), 3.8, (GREEDY,), 4, TellRates(0.85, 0.15), 1),
        TableLevel(N_("clumsy"), 2.7, (GREEDY,), 4, TellRates(0.5, 0.1), 1),
        TableLevel(N_("practised"), 1.5, (HALF,), 5, TellRates(0.35, 0.06), 1),
    )

    def briefing(self) -> str:
        return f"{_(self.instructions)}\n\n{_(tells.ABOUT)}"

    def pass_mark(self) -> str:
        return _(
            "To pass: call half of the glides that showed, and {share} of all draws rightly."
        ).format(share=words.percent(_PASS))

    def passes(self) -> bool:
        showed = [call.said for call in self.calls() if call.cheat and call.ideal > 0.5]
        right = sum(answer.correct for answer in self.answers)
        return 2 * sum(showed) >= len(showed) and right >= _PASS * len(self.answers)

    def results(self, run: Run) -> Iterator[Block]:
        yield from map(Paragraph, detection_lines(self.calls()))

    def ask(self, rng: np.random.Generator) -> Script[None]:
        level = self.level
        observer = Observer(TABLE, level.mix, level.tell_rates)
        still = self.setup.settings.reduced_motion
        watch, glides = _Spotting(level.cheats[0], observer, level.tell_rates, rng, still=still), 0
        self.games.append(watch.game)
        while watch.view.duels < level.hands or watch.view.player is not None:
            yield from watch.until(
                lambda event: _is_draw(event) or isinstance(event, ev.RoundEnded)
            )
            if watch.view.player is not None:
                before, glides = glides, watch.game.transcript().glides
                yield from self._grade(watch, glided=glides > before)
        if self.explains:
            yield Say(watch.truth(), fresh=True)
            yield from self.next_or_replay()

    def _grade(self, watch: _Spotting, *, glided: bool) -> Script[None]:
        called, ideal = watch.pressed is not None, watch.observer.glided
        # A call is right if it is true, or if it is what the evidence said.
        correct = called in (glided, ideal > 0.5)
        yield self.keep(correct, watch.pressed or 0, Call(called, ideal, glided))
        if self.explains and (called or not correct):
            line = _remark(called=called, glided=glided, correct=correct)
            yield Say(line, Tone.GOOD if correct else Tone.BAD)
            yield Show(seconds=0.8)


def _remark(*, called: bool, glided: bool, correct: bool) -> str:
    if not called:
        return _("✗ That was a glide.")
    if glided:
        return _("✓ A glide.")
    return _("✓ It looked like one, but was straight.") if correct else _("✗ That was straight.")


def _is_draw(event: ev.Event) -> bool:
    return isinstance(event, ev.Dealt) and event.purpose is ev.Purpose.DRAW

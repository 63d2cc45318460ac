"""Spot the move."""

import math

import numpy as np

from engine.game import events as ev
from engine.observer.observer import Observer
from engine.observer.scoring import Call
from engine.people.tells import Handled, TellRates
from trainer.drills.detection.honest import GREEDY, HALF
from trainer.drills.detection.table_drill import (
    TABLE,
    ObservedTable,
    TableDrill,
    TableLevel,
    is_draw,
)
from trainer.drills.grade import Grade
from trainer.presenter import tells
from trainer.presenter.table_presenter import round_ends
from trainer.report.judgement import detection_lines, difficulty_line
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
    advice = N_("Work on holding back: one sign alone is seldom a glide.")
    rounds = 3
    has_test = False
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

    def grade(self) -> Grade:
        showed = [call.said for call in self.calls() if call.cheat and call.ideal > 0.5]
        if 2 * sum(showed) >= len(showed):
            return self.grade_by_share(_PASS)
        score = _("you called {called} of the {showed} glides that showed, and you need {needed}")
        score = score.format(
            called=int(sum(showed)), showed=len(showed), needed=math.ceil(len(showed) / 2)
        )
        return Grade(False, score, _("Work on the four signs in the study room."))

    def statistics(self) -> list[Block]:
        lines = [*detection_lines(self.calls()), difficulty_line(self.level.d_prime or 0)]
        return list(map(Paragraph, lines))

    def ask(self, rng: np.random.Generator) -> Script[None]:
        level = self.level
        observer = Observer(TABLE, level.mix, level.tell_rates)
        still = self.setup.settings.reduced_motion
        watch = _Spotting(level.cheats[0], observer, level.tell_rates, rng, still=still)
        self.games.append(watch.game)
        first = len(self.answers)
        while watch.view.duels < level.hands or watch.view.player is not None:
            yield from watch.until(lambda event: is_draw(event) or round_ends(event))
            if watch.view.player is not None:
                yield from self._mark(watch)
        if self.explains:
            marks = [answer.correct for answer in self.answers[first:]]
            tally = _("Draws called rightly: {right} of {asked}.")
            verdict = Say(tally.format(right=sum(marks), asked=len(marks)))
            yield from self.say_why(verdict, watch.truth(), watch.moments)

    def _mark(self, watch: _Spotting) -> Script[None]:
        """Grade the call on the draw that has just been made."""
        moment = watch.moments[-1]
        assert moment.draw is not None
        called, glided = watch.pressed is not None, moment.draw.is_glide
        ideal = watch.observer.glided
        # A call is right if it is true, or if it is what the evidence said.
        correct = called in (glided, ideal > 0.5)
        yield self.keep(correct, watch.pressed or 0, Call(called, ideal, glided))
        if called or not correct:
            kind = _("glide") if glided else _("straight")
            watch.moments[-1] = moment._replace(remark=f"{'✓' if correct else '✗'} {kind}")
            if self.explains:
                line = _remark(called=called, glided=glided, correct=correct)
                signs = tells.in_words(moment.draw.handled) or _("His hands showed nothing.")
                yield from (Say(line, Tone.GOOD if correct else Tone.BAD), Say(signs))
                yield Show(seconds=1.5)


def _remark(*, called: bool, glided: bool, correct: bool) -> str:
    if not called:
        return _("✗ That was a glide.")
    if glided:
        return _("✓ A glide.")
    return _("✓ It looked like one, but was straight.") if correct else _("✗ That was straight.")

"""Questions of the drills and the checks, cut down to one quick answer."""

import math
from dataclasses import dataclass
from itertools import count

import numpy as np

from engine.people.tells import Handled
from trainer.checks.exercise import ExerciseKind, explain, reply_to
from trainer.drills.detection.spot import SpotTheMove
from trainer.drills.detection.table_drill import ObservedTable, is_draw
from trainer.drills.detection.tables import TwoTables
from trainer.drills.drill import Drill
from trainer.presenter import tells
from trainer.presenter.slow_motion import watch_again
from trainer.presenter.tells import OpenDraw
from trainer.script.beats import Choose, Option, Say, Script, Show, feedback, pick
from trainer.text import words
from trainer.text.i18n import N_, _

_BEFORE_THE_DRAW = 1.5
"""Seconds in which to take in the table."""


def log_odds_of_the_truth(ideal: float, *, is_so: bool) -> float:
    chance = ideal if is_so else 1 - ideal
    # Where a flash is proof, rounding may put the chance just past 0 or 1.
    if not 0 < chance < 1:
        return math.inf if chance > 0 else -math.inf
    return math.log(chance / (1 - chance))


class OneDraw(SpotTheMove):
    """Was that draw glided? Either answer is as often right as the other."""

    def _up_to_the_draw(self, rng: np.random.Generator) -> ObservedTable:
        """A table at which a draw of the wanted kind comes next. Nothing of it has been shown."""
        is_glide = rng.random() < 0.5
        for seed in count(int(rng.integers(2**62))):
            trial, watch = (
                self.watch(self.level.cheats[0], np.random.default_rng(seed)) for _copy in range(2)
            )
            if trial.skip_to_a_draw().is_glide == is_glide:
                break
        for _beat in watch.until(lambda _event: isinstance(watch.game.peek(), Handled)):
            pass
        return watch

    def margin(self, rng: np.random.Generator) -> float:
        watch = self._up_to_the_draw(rng)
        is_glide = watch.skip_to_a_draw().is_glide
        return log_odds_of_the_truth(watch.observer.glided, is_so=is_glide)

    def ask(self, rng: np.random.Generator) -> Script[None]:
        watch = self._up_to_the_draw(rng)
        yield Show(watch.scene(), _BEFORE_THE_DRAW)
        yield from watch.until(is_draw)
        options = [Option("glide", _("A glide"), "g"), Option("straight", _("Straight"), "s")]
        reply = yield Choose(_("Was that draw glided?"), options)
        moment = watch.moments[-1]
        assert moment.draw is not None
        correct = (reply.choice == "glide") == moment.draw.is_glide
        yield self.keep(correct, reply.seconds)
        truth, odds = truth_about(moment.draw), odds_line(watch.observer.glided)
        signs = tells.in_words(moment.draw.handled) or _("His hands showed nothing.")
        options = [Option("next", _("Next"), "enter"), Option("again", _("See it slowly"), "r")]
        while True:
            yield from (Show(watch.scene()), feedback(correct, truth))
            yield Say(f"{signs} {odds}", stays=True)
            if (yield Choose("", options)).choice == "next":
                return
            yield from watch_again(moment.draw, moment.what)


def truth_about(draw: OpenDraw) -> str:
    if draw.is_glide:
        return _("He held back {card}.").format(card=words.card_name(draw.bottom))
    return _("It was straight.")


def odds_line(glided: float) -> str:
    line = _("With these signs and this card, {glides} draws in 100 are glides.")
    return line.format(glides=round(100 * glided))


class WhichTable(TwoTables):
    """The user names a table, and gives no probability."""

    def margin(self, rng: np.random.Generator) -> float:
        is_first, watches = self.two_tables(rng)
        for watch in watches:
            watch.skip_as_long_as(self.level)
        return log_odds_of_the_truth(self.chance_of_the_first(watches), is_so=is_first)

    def judge(self, question: str, ideal: float, *, cheat: bool) -> Script[Say]:
        names = [_("The first table"), _("The second table")]
        reply = yield from pick(_("Which banker glides?"), names)
        correct = (reply.numbers[0] == 0) == cheat
        yield self.keep(correct, reply.seconds)
        return feedback(correct, "")


@dataclass(frozen=True)
class ExerciseLevel:
    kind: ExerciseKind
    title: str = ""


class OneExercise(Drill[ExerciseLevel]):
    """An exercise from the check of a lesson."""

    name = "exercise"
    heading = N_("What do you ask for?")

    def ask(self, rng: np.random.Generator) -> Script[None]:
        exercise = self.level.kind(rng)
        is_right, seconds = yield from reply_to(exercise)
        yield self.keep(is_right, seconds)
        yield from explain(exercise, is_right=is_right)

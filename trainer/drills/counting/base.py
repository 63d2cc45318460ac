"""What the counting drills share: a pass mark, flashing cards, and explaining a miss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TypeVar

import numpy as np

from engine.game.cards import Card, new_deck
from trainer.drills.counting.explaining import Said, explain
from trainer.drills.counting.pace import Staircase
from trainer.drills.counting.trackers import Tracker, ask_for
from trainer.drills.drill import Drill, Setup
from trainer.drills.grade import Grade
from trainer.progress.entries import Run
from trainer.progress.levels import record_of
from trainer.script.beats import Script, Show
from trainer.script.scenes import CardsScene
from trainer.text import words
from trainer.text.document import (
    Block,
    Gap,
    Paragraph,
)
from trainer.text.i18n import N_, _

_BLANK = 0.12
"""The part of a flash for which the cloth is empty, so that two flashes do not run together."""
_CHECK_EVERY = 7


@dataclass(frozen=True)
class CountLevel:
    """The times at one level. Each counting drill adds fields of its own."""

    title: str
    seconds: float
    """The most that an answer may take, on average, in a test that passes."""
    pace: float = 1.0
    """Seconds a card in a test. In practice the pace adapts."""


C = TypeVar("C", bound=CountLevel)


def shuffled(rng: np.random.Generator) -> list[Card]:
    deck = new_deck()
    return [deck[place] for place in rng.permutation(len(deck))]


class CountingDrill(Drill[C]):
    """A drill that is passed by a test: enough right answers, each within the time."""

    command = "count"
    advice = N_("Work on accuracy before speed: practice marks each slip.")

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.stairs = Staircase(next((run.pace for run in self.history if run.pace), None))

    def pass_mark(self) -> str:
        return _("To pass: {right} right of {asked} in a test, at {seconds} s each.").format(
            right=self.rounds - self.may_miss, asked=self.rounds, seconds=f"{self.level.seconds:g}"
        )

    def can_pass(self) -> bool:
        return not self.explains

    def grade(self) -> Grade:
        grade, seconds = super().grade(), fmean(answer.seconds for answer in self.answers)
        if not grade.passed or seconds <= self.level.seconds:
            return grade
        score = _("{seconds} s an answer, and you need {needed} s or less").format(
            seconds=words.number(seconds, 1), needed=words.number(self.level.seconds)
        )
        return Grade(False, score, _("Your answers were right, so work on speed alone."))

    def pace(self) -> float | None:
        return self.stairs.seconds if self.is_practice else None

    def standing(self) -> list[str]:
        if self.explains or not self.answers:
            return super().standing()
        return [_("{seconds} s").format(seconds=words.number(self.answers[-1].seconds, 1))]

    def results(self, run: Run) -> Iterator[Block]:
        old, new = record_of(self.history), record_of([run, *self.history])
        if new is not None:
            line = _("Your record: {seconds} s.") if new == old else _("A new record: {seconds} s!")
            yield Paragraph(line.format(seconds=words.number(new, 1)))
        if run.pace:
            yield Paragraph(
                _("Your pace is now {seconds} s a card.").format(seconds=words.number(run.pace, 2))
            )
        marks = " ".join("✓" if answer.correct else "✗" for answer in self.answers)
        yield from (Gap(), Paragraph(marks))

    def flash_seconds(self, cards: int) -> float:
        """Several cards are read faster together than one by one."""
        return (self.pace() or self.level.pace) * (0.3 + 0.7 * cards)

    def flash(self, cards: Sequence[Card], caption: str = "") -> Script[None]:
        """Show the cards for their time, and take them away."""
        seconds = self.flash_seconds(len(cards))
        yield Show(CardsScene(tuple(cards), caption), (1 - _BLANK) * seconds, exact=True)
        yield Show(CardsScene((), caption), _BLANK * seconds, exact=True)

    def follow(
        self,
        cards: Sequence[Card],
        at_once: int,
        trackers: Sequence[Tracker],
        *,
        checks: bool = True,
    ) -> Script[list[Said]]:
        """Flash the cards. In practice, stop for checkpoints, and return what was said at each."""
        said, last = [], 0
        yield Show(CardsScene((), _("A fresh deck.")), 1, exact=True)
        for start in range(0, len(cards), at_once):
            is_due = min(start - last, 2 * (len(cards) - start)) >= _CHECK_EVERY
            flashes = (start - last) // at_once + 1
            is_long = 1 + flashes * self.flash_seconds(at_once) > self.longest_watch
            if checks and self.is_practice and (is_due or is_long):
                reply = yield from ask_for(trackers, _("Checkpoint.") + " ")
                said.append((start, reply.numbers))
                last = start
            yield from self.flash(cards[start : start + at_once])
        return said

    def quiz(
        self,
        cards: Sequence[Card],
        trackers: Sequence[Tracker],
        said: Sequence[Said] = (),
        hand: Sequence[Card] = (),
    ) -> Script[None]:
        """Ask for the trackers after these cards, grade the answer and explain it.

        `hand` is the last of the cards, where they are the user's own.
        """
        reply = yield from ask_for(trackers)
        correct = reply.numbers == tuple(tracker.after(cards) for tracker in trackers)
        self.stairs.note(correct)
        yield self.keep(correct, reply.seconds)
        if self.explains:
            yield from explain(cards, trackers, [*said, (len(cards), reply.numbers)], hand=hand)
            yield from self.next_or_replay()

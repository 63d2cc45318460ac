"""Puzzles, one after another, with a rating that moves after each."""

import time
from typing import cast

import numpy as np

from engine.table.random_streams import fresh_seed
from trainer.drills.drill import Setup
from trainer.progress.entries import PUZZLES, Answer
from trainer.progress.store import Store
from trainer.puzzles.choosing import Chosen, PuzzleChooser
from trainer.puzzles.kinds import SKILL_NAMES, deal
from trainer.puzzles.ratings import ratings
from trainer.script.beats import Activity, Keep, Panel, Reply, Say, Script, Show, Status
from trainer.script.scenes import CardsScene
from trainer.text import words
from trainer.text.i18n import _

_TO_READ_THE_TASK = 2.0
"""Seconds."""
_MARKS_SHOWN = 10


class Puzzles(Activity):
    def __init__(self, store: Store, seed: int | None = None) -> None:
        self._store = store
        self._rng = np.random.default_rng(fresh_seed() if seed is None else seed)
        self._marks = ""

    @property
    def title(self) -> str:
        return _("Puzzles")

    @property
    def help(self) -> str:
        return _(
            "A few seconds each, on fresh cards. A right answer raises your rating for counting or "
            "for detection, and a miss lowers it and comes back later. The puzzles follow the "
            "rating, so that you solve about 3 in 4. The scale is our own, and is not calibrated "
            "on people. Leave whenever you like: every answer is kept."
        )

    @property
    def has_fixed_pace(self) -> bool:
        return True

    def script(self) -> Script[None]:
        self._ratings = ratings(self._store)
        self._chooser = PuzzleChooser(self._ratings, self._store.due(time.time()), self._rng)
        while True:
            yield from self._put(self._chooser.next())

    def _put(self, chosen: Chosen) -> Script[None]:
        setup = Setup(mode="puzzle", own_level=chosen.puzzle.level, settings=self._store.settings())
        drill = chosen.kind.drill(setup)
        yield from (self._status(chosen), Panel(), Say("", fresh=True))
        if chosen.kind.task:
            task = _(chosen.kind.task)
            if chosen.is_back:
                task = _("Once more. {task}").format(task=task)
            yield Show(CardsScene((None,) * 3, task))
        rng = deal(drill, chosen.puzzle, int(self._rng.integers(2**63)))
        yield Show(seconds=_TO_READ_THE_TASK if chosen.kind.task else 0)
        yield from self._rated(drill.ask(rng), chosen)

    def _rated(self, question: Script[None], chosen: Chosen) -> Script[None]:
        """The drill's question, with its answer kept as a puzzle's."""
        reply = None
        while True:
            try:
                # Only a question gets a reply, which the type of a generator cannot say.
                beat = question.send(cast(Reply, reply))
            except StopIteration:
                return
            if isinstance(beat, Keep) and isinstance(beat.entry, Answer):
                reply = None
                yield from self._keep(beat.entry, chosen)
            else:
                reply = yield beat

    def _keep(self, answer: Answer, chosen: Chosen) -> Script[None]:
        history, difficulty = self._ratings[chosen.skill], chosen.puzzle.difficulty
        before = round(history.rating.value)
        history.add(answer.at, difficulty, is_solved=answer.correct)
        if not answer.correct:
            self._chooser.missed(chosen)
        self._marks += "✓" if answer.correct else "✗"
        yield Keep(answer._replace(drill=PUZZLES, level=difficulty, topic=chosen.kind.name))
        yield self._status(chosen, round(history.rating.value) - before)

    def _status(self, chosen: Chosen, change: int | None = None) -> Status:
        rating = f"{_(SKILL_NAMES[chosen.skill])} {self._ratings[chosen.skill].rating.value:.0f}"
        if change is not None:
            rating += f" ({words.number(change, signed=True)})"
        return Status(" · ".join(filter(None, [self._marks[-_MARKS_SHOWN:], rating])))

"""Which puzzle comes next."""

from collections import deque
from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import NamedTuple

import numpy as np

from trainer.progress.entries import PUZZLES
from trainer.progress.store import Case
from trainer.puzzles.kinds import SKILLS, Puzzle, PuzzleKind, Skill
from trainer.puzzles.ratings import RatingHistory

EASIER_BY = 190
"""A puzzle so far under a rating is solved 3 times in 4."""
SPREAD = 120
"""Of the difficulties around that."""
RETURNS_AFTER = 5
"""Puzzles."""


class Chosen(NamedTuple):
    skill: Skill
    kind: PuzzleKind
    puzzle: Puzzle
    is_back: bool = False
    """Whether one like it was missed before."""


EVERY = [
    Chosen(skill, kind, puzzle)
    for skill, kinds in SKILLS.items()
    for kind in kinds
    for puzzle in kind.puzzles
]


class PuzzleChooser:
    """The two skills take turns. At most every fifth puzzle is one that comes back."""

    def __init__(
        self, ratings: Mapping[Skill, RatingHistory], due: Iterable[Case], rng: np.random.Generator
    ) -> None:
        self._ratings, self._rng = ratings, rng
        self._skills = cycle(sorted(SKILLS, key=lambda skill: len(ratings[skill].values)))
        cases = {Case(PUZZLES, one.puzzle.difficulty, one.kind.name): one for one in EVERY}
        self._missed = deque(cases[case] for case in due if case in cases)
        self._wait = 1
        """The puzzles still to come before a miss may."""
        self._last_kinds: dict[Skill, str] = {}

    def next(self) -> Chosen:
        if self._missed and self._wait <= 0:
            self._wait = RETURNS_AFTER - 1
            return self._missed.popleft()._replace(is_back=True)
        self._wait -= 1
        skill = next(self._skills)
        aim = self._ratings[skill].rating.value - EASIER_BY
        own = [one for one in EVERY if one.skill == skill]
        distances = np.array([(one.puzzle.difficulty - aim) / SPREAD for one in own])
        # Taken in logarithms, since far off the scale every weight is 0 to a float.
        scores = self._rng.gumbel(size=len(own)) - distances**2 / 2
        scores -= [2 if one.kind.name == self._last_kinds.get(skill) else 0 for one in own]
        chosen = own[int(scores.argmax())]
        self._last_kinds[skill] = chosen.kind.name
        return chosen

    def missed(self, chosen: Chosen) -> None:
        """A second miss waits for another day."""
        if chosen.is_back or chosen in self._missed:
            return
        if not self._missed:
            self._wait = RETURNS_AFTER - 1
        self._missed.append(chosen)

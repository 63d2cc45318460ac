"""The user's two ratings, worked out from the puzzles that he has answered."""

from dataclasses import dataclass, field

from trainer.progress.glicko import Rating
from trainer.progress.store import Store
from trainer.puzzles.kinds import SKILLS, Skill

START = Rating(1200)
PUZZLE_DEVIATION = 100
"""A puzzle's difficulty is computed, and not measured, so it is taken to be this uncertain."""
_REMEMBERED = 1000
"""Answers. Earlier ones no longer move a rating by a point."""
_DAY = 86400


@dataclass
class RatingHistory:
    """One rating. Each puzzle is a period of its own, and so is each day without one."""

    rating: Rating = START
    values: list[float] = field(default_factory=list)
    """After each puzzle."""
    _last: float | None = None

    def add(self, at: float, difficulty: int, *, is_solved: bool) -> None:
        days = 0 if self._last is None else max(at - self._last, 0) // _DAY
        puzzle = Rating(difficulty, PUZZLE_DEVIATION)
        self.rating = self.rating.after_rest(days).after([(puzzle, 1 if is_solved else 0)])
        self.values.append(self.rating.value)
        self._last = at


def ratings(store: Store) -> dict[Skill, RatingHistory]:
    found = {skill: RatingHistory() for skill in SKILLS}
    for skill, history in found.items():
        kinds = [kind.name for kind in SKILLS[skill]]
        for at, difficulty, is_solved in store.puzzles(kinds, _REMEMBERED):
            history.add(at, difficulty, is_solved=bool(is_solved))
    return found

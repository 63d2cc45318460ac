"""Simulated solvers of puzzles. Their model does not know the formula of difficulty."""

import math

import numpy as np

from trainer.puzzles.choosing import PuzzleChooser
from trainer.puzzles.kinds import MARGINS
from trainer.puzzles.ratings import RatingHistory

SKILLS = {"expert": 0.012, "good": 0.035, "beginner": 0.1, "guesser": None}
"""The chance of a slip at each step, with a second for it."""
_GUESSES = {"hit-or-stand": 1 / 2, "draw": 1 / 2, "tables": 1 / 2, "ask": 1 / 3, "aces": 1 / 5}


def solves(slip, chosen, rng):
    """After a slip he guesses. Without one, he sees the margin through noise."""
    puzzle, guess = chosen.puzzle, _GUESSES.get(chosen.kind.name, 0.05)
    if slip is None or rng.random() > math.exp(-slip * puzzle.steps / puzzle.seconds):
        return rng.random() < guess
    low, high = MARGINS[puzzle.nearness]
    return rng.uniform(low, min(high, low + 3)) + rng.normal(0, 6 * math.sqrt(slip)) > 0


def after_puzzles(slip, count, seed):
    """His two ratings, and the share that he solved of the last 30."""
    rng = np.random.default_rng([seed, round(1000 * (slip or 0))])
    ratings = {"counting": RatingHistory(), "detection": RatingHistory()}
    chooser, solved = PuzzleChooser(ratings, (), rng), []
    for _ in range(count):
        chosen = chooser.next()
        solved.append(solves(slip, chosen, rng))
        ratings[chosen.skill].add(0, chosen.puzzle.difficulty, is_solved=solved[-1])
        if not solved[-1]:
            chooser.missed(chosen)
    return *(history.rating.value for history in ratings.values()), np.mean(solved[-30:])

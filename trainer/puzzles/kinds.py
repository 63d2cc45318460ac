"""The kinds of puzzle, and how difficult each puzzle is."""

import math
from collections.abc import Sequence
from itertools import count, product
from typing import Any, Literal, NamedTuple

import numpy as np

from engine.people.tells import TellRates
from trainer.checks import defence
from trainer.drills.counting import trackers
from trainer.drills.counting.bust import BustLevel, BustOdds
from trainer.drills.counting.decisions import DecisionLevel, Decisions
from trainer.drills.counting.left import LeftLevel, WhatIsLeft
from trainer.drills.detection.honest import GREEDY
from trainer.drills.detection.table_drill import TableLevel
from trainer.drills.detection.tally import CARD_SECONDS, KeepTheTally, TallyLevel
from trainer.drills.drill import Drill, Level
from trainer.puzzles.questions import ExerciseLevel, OneDraw, OneExercise, WhichTable
from trainer.text.i18n import N_

Skill = Literal["counting", "detection"]
MARGINS = ((3, math.inf), (1.7, 3), (0.7, 1.7))
"""For each `nearness`, the range of `Drill.margin`: about 20 to 1 or more, 5 to 1, and 2 to 1."""
_UNHURRIED = 1.5
"""Seconds a card."""


class Puzzle(NamedTuple):
    """A level of a drill, with the facts that make it easy or hard."""

    level: Level
    steps: float
    """The cards or signs that bear on the answer, on average."""
    seconds: float = _UNHURRIED
    """For each card."""
    nearness: int = 0
    """How near the ideal observer's call is, as a place in MARGINS."""

    @property
    def difficulty(self) -> int:
        """On our own scale: twice the length adds 250, twice the speed 300, a nearer call 250."""
        length, speed = math.log2(self.steps), math.log2(_UNHURRIED / self.seconds)
        return round(500 + 250 * length + 300 * speed + 250 * self.nearness)


class PuzzleKind(NamedTuple):
    name: str
    """Stored as the topic of an answer."""
    task: str
    """Shown before the cards come, if any do."""
    drill: type[Drill[Any]]
    puzzles: Sequence[Puzzle]


def deal(drill: Drill[Any], puzzle: Puzzle, seed: int) -> np.random.Generator:
    """A stream from which the drill asks a question that is as near a call as the puzzle says."""
    low, high = MARGINS[puzzle.nearness]
    for attempt in count():
        if low <= drill.margin(np.random.default_rng([seed, attempt])) <= high:
            break
    return np.random.default_rng([seed, attempt])


_NEARNESS = range(len(MARGINS))
_ACES = [
    Puzzle(LeftLevel("", 0, seconds, trackers.aces, cards, 3), 1 + cards / 9, seconds)
    for cards, seconds in ((9, 1.5), (15, 1.0), (21, 0.6), (27, 0.4), (27, 0.25))
]
_BUSTS = [
    Puzzle(BustLevel("", 0, seconds, gone), 3 + gone / 2, seconds)
    for gone, seconds in (
        (0, 3), (0, 1.5), (4, 1.5), (8, 1.2), (10, 0.9), (14, 0.7), (18, 0.55), (20, 0.4),
        (22, 0.3),
    )
]  # fmt: skip
_HIT_OR_STAND = [
    Puzzle(
        DecisionLevel("", 0, seconds, gone, shown=False, bets=False), 2 + gone / 2, seconds, near
    )
    for (gone, seconds), near in product(((2, 1.5), (8, 1.2), (14, 0.8)), _NEARNESS)
]
_DRAWS = [
    Puzzle(
        TableLevel("", None, (GREEDY,), tell_rates=TellRates(clumsiness, 0.1), share=1),
        4,
        nearness=near,
    )
    for near, clumsiness in zip(_NEARNESS, (0.85, 0.6, 0.4), strict=True)
]
_TALLIES = [
    Puzzle(TallyLevel("", hands, CARD_SECONDS / seconds), 3 * hands, seconds)
    for hands, seconds in (
        (1, 2.5), (1, 1.5), (2, 1.5), (3, 1.1), (4, 0.8), (5, 0.65), (6, 0.5), (8, 0.4),
    )
]  # fmt: skip
_TABLES = [
    Puzzle(
        TableLevel("", None, (GREEDY,), tell_rates=TellRates(0.5, 0.05), draws=2), 16, nearness=near
    )
    for near in _NEARNESS
]
_ASKING = [
    Puzzle(ExerciseLevel(defence.at_the_alarm), 1.5),
    Puzzle(ExerciseLevel(defence.the_words), 2),
    Puzzle(ExerciseLevel(defence.against_a_glide), 3),
    Puzzle(ExerciseLevel(defence.against_any_cheat), 6),
]

SKILLS: dict[Skill, Sequence[PuzzleKind]] = {
    "counting": (
        PuzzleKind("aces", N_("There are four aces. Count them as they go."), WhatIsLeft, _ACES),
        PuzzleKind("bust", N_("Count the unseen cards that would bust you."), BustOdds, _BUSTS),
        PuzzleKind(
            "hit-or-stand", N_("These cards are gone. Hit or stand?"), Decisions, _HIT_OR_STAND
        ),
    ),
    "detection": (
        PuzzleKind("draw", N_("One draw. Watch the deck."), OneDraw, _DRAWS),
        PuzzleKind(
            "tally",
            N_("Keep his tally: −2 for 12 to 16 or a bust, else +1."),
            KeepTheTally,
            _TALLIES,
        ),
        PuzzleKind(
            "tables", N_("Two tables, and one glides. Watch the deck."), WhichTable, _TABLES
        ),
        PuzzleKind("ask", "", OneExercise, _ASKING),
    ),
}
SKILL_NAMES: dict[Skill, str] = {"counting": N_("Counting"), "detection": N_("Detection")}

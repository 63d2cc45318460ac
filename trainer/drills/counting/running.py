"""The running count."""

from dataclasses import dataclass

import numpy as np

from trainer.drills.counting import trackers
from trainer.drills.counting.base import CountingDrill, CountLevel, shuffled
from trainer.script.beats import Script
from trainer.text.i18n import N_


@dataclass(frozen=True)
class RunningLevel(CountLevel):
    at_once: int = 1
    flashes: int = 10


class RunningCount(CountingDrill[RunningLevel]):
    name = "running"
    heading = N_("Running count")
    summary = N_("One number for the whole discard")
    instructions = N_(
        "Start from 0. Add 1 for J, Q, K and 6; take off 1 for 8, 9, 10 and A; a 7 is 0. A high "
        "count favours you.\n\nCounting moves your chances by about 2 per 100 bet, and best play "
        "still loses 12 to an honest banker. A glide takes 15 to 28 more. The count's best use is "
        "to know the odds of the next card, which is what exposes a cheat."
    )
    rounds = 8
    levels = (
        RunningLevel(N_("one card a flash"), 4, 1.0, 1, 11),
        RunningLevel(N_("two cards a flash"), 4, 0.8, 2, 8),
        RunningLevel(N_("three cards a flash"), 3, 0.65, 3, 7),
        RunningLevel(N_("four cards a flash"), 3, 0.5, 4, 6),
    )

    def ask(self, rng: np.random.Generator) -> Script[None]:
        level, count = self.level, [trackers.running()]
        cards = shuffled(rng)[: level.at_once * (level.flashes + int(rng.integers(-1, 2)))]
        said = yield from self.follow(cards, level.at_once, count)
        yield from self.quiz(cards, count, said)

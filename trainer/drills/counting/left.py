"""What is left in the deck."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from trainer.drills.counting import trackers
from trainer.drills.counting.base import CountingDrill, CountLevel, shuffled
from trainer.script.beats import Script
from trainer.text.i18n import N_


@dataclass(frozen=True)
class LeftLevel(CountLevel):
    kept: Callable[[], list[trackers.Tracker]] = trackers.aces
    cards: int = 18
    at_once: int = 2


class WhatIsLeft(CountingDrill[LeftLevel]):
    name = "left"
    heading = N_("What is left")
    summary = N_("From the aces to all nine ranks")
    instructions = N_(
        "The deck has four of each rank, so twelve low cards (J Q K), twelve middle (6 7 8) and "
        "twelve high (9 10 A). Count down from there as the cards go by, and say what is unseen."
    )
    rounds = 6
    levels = (
        LeftLevel(N_("the aces"), 3, 0.5, trackers.aces, 20, 3),
        LeftLevel(N_("low, middle and high"), 10, 1.3, trackers.thirds, 12, 2),
        LeftLevel(N_("all nine ranks"), 20, 2.0, trackers.nine_ranks, 8, 2),
        LeftLevel(N_("nine ranks, deep in the deck"), 20, 1.6, trackers.nine_ranks, 20, 2),
    )

    def ask(self, rng: np.random.Generator) -> Script[None]:
        level, kept = self.level, self.level.kept()
        cards = shuffled(rng)[: level.cards + int(rng.integers(-2, 3))]
        said = yield from self.follow(cards, level.at_once, kept)
        yield from self.quiz(cards, kept, said)

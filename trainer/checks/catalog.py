"""Which problems end each built-in lesson, and the check that is made of them."""

from collections.abc import Sequence
from itertools import cycle, islice

import numpy as np

from trainer.checks import cheats, evidence, rules
from trainer.checks.problem import Problem, ProblemKind

ASKED, NEEDED = 5, 4
KINDS: dict[str, Sequence[ProblemKind]] = {
    "first-hand": (rules.total, rules.winner),
    "counting": (rules.unseen_tens_and_aces, rules.lowest_bust),
    "glide": (cheats.greedy_hold,),
    "tallies": (evidence.landing_tally, evidence.bust_tally),
    "tells": (cheats.sign, cheats.proof),
    "special-hands": (rules.special_hand,),
    "marker": (rules.marker,),
    "knock": (rules.knock,),
    "dark-six": (rules.dark_total, rules.dark_result),
    "side-bets": (rules.side_bet, rules.swap),
    "penalties": (rules.penalty,),
    "evening": (evidence.expected_loss,),
    "careful": (cheats.careful_hold, evidence.bust_tally),
    "marked": (cheats.marked_hold,),
    "shrewd": (cheats.shrewd_hold,),
    "peek": (cheats.peek,),
    "seconds": (cheats.seconds,),
    "stacker": (cheats.stacked_deal,),
    "short-deck": (cheats.short_deck,),
    "choosy": (cheats.big_bets,),
    "lucky": (evidence.beyond_luck,),
    "lawful-shuffle": (rules.running_count,),
    "ranks": (evidence.fair_busts,),
    "record": (evidence.record_line,),
    "verdict": (evidence.reading_a_verdict,),
    "looking-again": (evidence.reading_a_verdict,),
    "real-table": (cheats.defence, evidence.tally_alarm),
}


def practice(lesson: str, rng: np.random.Generator) -> list[Problem]:
    """One problem of each kind."""
    return [kind(rng) for kind in KINDS[lesson]]


def check(lesson: str, rng: np.random.Generator) -> list[Problem]:
    """No one answer is right often enough to pass by."""
    while True:
        problems = [kind(rng) for kind in islice(cycle(KINDS[lesson]), ASKED)]
        keys = [
            one.choices.index(one.answer) if isinstance(one.answer, str) else one.answer
            for one in problems
        ]
        if max(map(keys.count, keys)) < NEEDED:
            return problems

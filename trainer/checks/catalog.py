"""Which exercises end each built-in lesson, and the check that is made of them."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice

import numpy as np

from trainer.checks import cheats, defence, evidence, rules
from trainer.checks.exercise import Exercise, ExerciseKind
from trainer.script.scenes import CardsScene

ASKED, NEEDED = 5, 4
KINDS: dict[str, Sequence[ExerciseKind]] = {
    "first-hand": (rules.total, rules.winner),
    "glide": (cheats.greedy_hold,),
    "real-table": (defence.the_words, defence.against_a_glide),
    "tallies": (evidence.landing_tally, defence.at_the_alarm),
    "lucky": (evidence.beyond_luck, evidence.expected_loss),
    "counting": (rules.unseen_tens_and_aces, rules.lowest_bust),
    "record": (evidence.record_line,),
    "tells": (cheats.proof, cheats.sign),
    "careful": (evidence.bust_tally, cheats.careful_hold),
    "marked": (cheats.marked_hold,),
    "shrewd": (cheats.shrewd_hold,),
    "choosy": (cheats.big_bets,),
    "peek": (cheats.peek,),
    "seconds": (cheats.seconds,),
    "stacker": (cheats.stacked_deal,),
    "short-deck": (cheats.short_deck,),
    "lawful-shuffle": (rules.running_count,),
    "ranks": (evidence.fair_busts,),
    "verdict": (evidence.reading_a_verdict,),
    "special-hands": (rules.special_hand,),
    "marker": (rules.marker,),
    "knock": (rules.knock,),
    "dark-six": (rules.dark_total, rules.dark_result),
    "side-bets": (rules.side_bet, rules.swap),
    "penalties": (rules.penalty,),
}
SATURDAY: Sequence[ExerciseKind] = (
    defence.at_the_alarm,
    defence.the_words,
    defence.against_a_glide,
    cheats.greedy_hold,
    evidence.beyond_luck,
    rules.unseen_tens_and_aces,
    evidence.record_line,
)
"""The short questions of the test that ends the path."""


def different(kinds: Iterable[ExerciseKind], rng: np.random.Generator) -> list[Exercise]:
    """One exercise for each kind. No two show the same thing and ask the same of it."""
    exercises: list[Exercise] = []
    for kind in kinds:
        exercise = kind(rng)
        while _as_put(exercise) in map(_as_put, exercises):
            exercise = kind(rng)
        exercises.append(exercise)
    return exercises


def _as_put(exercise: Exercise) -> tuple[object, ...]:
    # Where the cloth shows only the backs of cards, the choices are the cards.
    is_blank = isinstance(exercise.scene, CardsScene) and not any(exercise.scene.cards)
    shown_in_the_choices = sorted(exercise.choices) if is_blank else []
    return exercise.before, exercise.scene, exercise.question, shown_in_the_choices


def practice(lesson: str, rng: np.random.Generator) -> list[Exercise]:
    """One exercise of each kind."""
    return [kind(rng) for kind in KINDS[lesson]]


def check(lesson: str, rng: np.random.Generator) -> list[Exercise]:
    """No one answer is right often enough to pass by."""
    while True:
        exercises = different(islice(cycle(KINDS[lesson]), ASKED), rng)
        keys = [
            one.choices.index(one.answer) if isinstance(one.answer, str) else one.answer
            for one in exercises
        ]
        if max(map(keys.count, keys)) < NEEDED:
            return exercises

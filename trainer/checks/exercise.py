"""One exercise of a check, and putting it to the user."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from engine.game.cards import BY_POINTS, Card, Rank, Suit, new_deck
from engine.game.hand import Hand
from trainer.drills.counting.base import shuffled
from trainer.script import beats
from trainer.script.beats import Enter, Say, Script, Show
from trainer.script.scenes import CardsScene, HandRow, Scene, Sheet, TableScene
from trainer.text import words
from trainer.text.document import Heading, Paragraph
from trainer.text.i18n import _

_NUMBERS = range(-9999, 10_000)
T = TypeVar("T")


class Exercise(NamedTuple):
    scene: Scene
    question: str
    answer: int | str
    """A number to type, or the right one of the `choices`."""
    explanation: str
    choices: Sequence[str] = ()
    before: Sequence[Show] = ()
    """What is shown for a time, and is gone when the question comes."""

    @property
    def answer_line(self) -> str:
        answer = self.answer if isinstance(self.answer, str) else words.number(self.answer)
        line = _("The answer: {answer}").format(answer=answer)
        return f"{line}." if line[-1].isalnum() else line


ExerciseKind = Callable[[np.random.Generator], Exercise]


def reply_to(exercise: Exercise) -> Script[tuple[bool, float]]:
    """Whether the user was right, and the seconds that he took."""
    yield Say("", fresh=True)
    yield from exercise.before
    yield Show(exercise.scene)
    if isinstance(exercise.answer, str):
        reply = yield from beats.pick(exercise.question, exercise.choices)
        return exercise.choices[reply.numbers[0]] == exercise.answer, reply.seconds
    reply = yield Enter(exercise.question, _NUMBERS)
    return reply.numbers[0] == exercise.answer, reply.seconds


def put(exercise: Exercise) -> Script[bool]:
    """Ask it, and explain the answer. True if the user was right."""
    is_right, _seconds = yield from reply_to(exercise)
    yield from explain(exercise, is_right=is_right)
    return is_right


def explain(exercise: Exercise, *, is_right: bool) -> Script[None]:
    verdict = beats.feedback(is_right, exercise.answer_line)
    if isinstance(exercise.scene, Sheet):
        feedback = Heading(verdict.text, verdict.tone), Paragraph(exercise.explanation)
        yield Show(Sheet([*feedback, *exercise.scene.document]))
    else:
        if exercise.before and isinstance(exercise.before[0].scene, CardsScene):
            yield Show(exercise.before[0].scene)
        yield from (verdict, Say(exercise.explanation, stays=True))
    yield from beats.go_on()


def one_of(rng: np.random.Generator, items: Sequence[T]) -> T:
    return items[int(rng.integers(len(items)))]


def mixed(rng: np.random.Generator, items: Sequence[T]) -> list[T]:
    return [items[place] for place in rng.permutation(len(items))]


def hand_that(
    rng: np.random.Generator,
    stands: int,
    is_wanted: Callable[[Hand], bool],
    without: Sequence[Card] = (),
) -> Hand:
    """A hand that is played up to `stands` from a fresh deck, and passes the test."""
    while True:
        hand = Hand(()).played_to(stands, (c for c in reversed(shuffled(rng)) if c not in without))
        if is_wanted(hand):
            return hand


def card_of(rng: np.random.Generator, rank: Rank, without: Sequence[Card] = ()) -> Card:
    return one_of(rng, [Card(rank, suit) for suit in Suit if Card(rank, suit) not in without])


def odd_rank_out(
    rng: np.random.Generator, is_wanted: Callable[[Rank], bool], others: Sequence[Rank] = BY_POINTS
) -> tuple[Rank, list[Rank]]:
    """One rank that passes the test, and a mixed list of it and up to three that do not."""
    wanted = one_of(rng, [rank for rank in BY_POINTS if is_wanted(rank)])
    rest = mixed(rng, [rank for rank in others if not is_wanted(rank)])[:3]
    return wanted, mixed(rng, [wanted, *rest])


def duel_scene(banker: Sequence[Card | None], player: Sequence[Card | None]) -> TableScene:
    """Two hands without their totals, and no money."""
    rows = HandRow(_("Banker"), tuple(banker)), HandRow(_("You"), tuple(player))
    stock = len(new_deck()) - len(banker) - len(player)
    return TableScene(*rows, (), stock, marker=None, discards=0, top_discard=None, bank=None)


def sum_of(cards: Sequence[Card]) -> str:
    return " + ".join(str(card.rank.points) for card in cards)

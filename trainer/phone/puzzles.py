"""Deals the puzzles for the phone, each with its frames, its answer and its reasons."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from engine.detect.pocket import PocketTally
from engine.game import events as ev
from engine.game.cards import Card, MaybeCard, Rank
from engine.play.simulation import deal as deal_hands
from engine.records.log.writer import write_cards
from engine.records.record import Duel
from trainer.checks.exercise import Exercise
from trainer.drills.counting import trackers
from trainer.drills.counting.base import CountingDrill, shuffled
from trainer.drills.counting.bust import BustOdds
from trainer.drills.counting.decisions import Decisions, values_of
from trainer.drills.counting.left import WhatIsLeft
from trainer.drills.detection.table_drill import ObservedTable
from trainer.drills.detection.tally import KeepTheTally
from trainer.presenter import tells
from trainer.presenter.tells import OpenDraw
from trainer.puzzles import questions
from trainer.puzzles.kinds import MARGINS, Puzzle, deal
from trainer.puzzles.questions import OneDraw, OneExercise, WhichTable
from trainer.report import odds, pocket
from trainer.script.scenes import DeckView, Pose, Sheet
from trainer.text import words
from trainer.text.document import Grid, Paragraph
from trainer.text.i18n import _

Words = Callable[[], str]
"""A text that is put into words once for each language."""

_NUMBERS_OFFERED = 8
_BLANK, _LOOK = 0.15, 1.5
"""Seconds: between two flashes of cards, and for taking in a table."""
_SLOWLY = 5
_DRAWS_AT_A_TABLE = 20


class Frame(NamedTuple):
    seconds: float
    caption: Words
    cards: str = ""
    deck: dict[str, object] | None = None
    """The deck from the side."""


class Made(NamedTuple):
    frames: Sequence[Frame]
    question: Words
    choices: Sequence[Words | int]
    right: Sequence[int]
    """The places of the right choices."""
    reasons: Sequence[Words]
    again: Sequence[Frame] = ()
    """A draw in slow motion, laid open."""


def aces(drill: WhatIsLeft, _puzzle: Puzzle, seed: int) -> Iterator[Made]:
    def one(rng: np.random.Generator) -> Made:
        cards = shuffled(rng)[: drill.level.cards]
        gone = [card for card in cards if card.rank is Rank.ACE]
        return Made(
            _flashes(drill, cards, drill.level.at_once, str),
            lambda: trackers.aces()[0].question,
            trackers.aces()[0].allowed,
            [trackers.aces()[0].after(cards)],
            [lambda: _gone_line(gone)],
        )

    return map(one, _streams(seed))


def bust(drill: BustOdds, _puzzle: Puzzle, seed: int) -> Iterator[Made]:
    def one(rng: np.random.Generator) -> Made:
        gone, hand = drill.deal_cards(rng)
        tracker, seen = trackers.busting(hand.total), [*gone, *hand.cards]

        def told() -> str:
            return _("You are going to hold {total}.").format(total=hand.total)

        def start() -> str:
            line = _("A fresh deck has {count} that bust {total}: {ranks}.")
            ranks = " ".join(map(words.rank_name, tracker.tags))
            return line.format(count=tracker.start, total=hand.total, ranks=ranks)

        frames = [Frame(_LOOK, told)] if gone else []
        frames += _flashes(drill, gone, 2, told)
        frames += _flashes(drill, hand.cards, 2, lambda: _("Your hand"))
        return Made(
            frames,
            lambda: trackers.busting(hand.total).question,
            *_numbers(tracker.after(seen), rng, tracker.allowed),
            [start, lambda: _gone_line([card for card in seen if tracker.tag(card)])],
        )

    return map(one, _streams(seed))


def hit_or_stand(drill: Decisions, puzzle: Puzzle, seed: int) -> Iterator[Made]:
    def one(rng: np.random.Generator) -> Made:
        gone, hand, position = drill.deal_cards(deal(drill, puzzle, int(rng.integers(2**63))))
        values = values_of(position)

        def question() -> str:
            held = _("You hold {total}.").format(total=words.worth(position.cards))
            if not position.up:
                return held
            shown = _("The banker shows {card}.").format(card=words.rank_name(position.up))
            return f"{held} {shown}"

        def choice(name: str) -> Words:
            return lambda: _(odds.CHOICES[name]).capitalize()

        losses = [max(values.values()) - value for value in values.values()]
        frames = _flashes(drill, gone, 2, str)
        return Made(
            [*frames, *_flashes(drill, hand, len(hand), lambda: _("Your hand"))],
            question,
            list(map(choice, values)),
            [place for place, loss in enumerate(losses) if loss < odds.NEAR],
            [lambda: odds.bust_line(position), lambda: odds.values_line(values)],
        )

    return map(one, _streams(seed))


def tally(drill: KeepTheTally, puzzle: Puzzle, seed: int) -> Iterator[Made]:
    def one(rng: np.random.Generator) -> Made:
        table_config = replace(drill.table(rng), user=None)
        entries = deal_hands(table_config, drill.level.hands, int(rng.integers(2**63)), "banker")
        duels = [entry for entry in entries if isinstance(entry, Duel)]
        frames = []
        for number, duel in enumerate(duels, 1):
            caption = _hand_number(number)
            for size in range(1, len(duel.banker) + 1):
                frames.append(Frame(puzzle.seconds, caption, write_cards(duel.banker[:size])))
            frames.append(Frame(2 * _BLANK, str))
        return Made(
            frames,
            lambda: _("The landing tally?"),
            *_numbers(PocketTally.of(duels).landing, rng),
            [_steps(duel.banker) for duel in duels],
        )

    return map(one, _streams(seed))


def draw(drill: OneDraw, puzzle: Puzzle, seed: int) -> Iterator[Made]:
    """Takes the draws of a table as they come, since a near call is rare."""
    low, high = MARGINS[puzzle.nearness]
    streams = _streams(seed)
    coin = next(streams)
    wants_glide = coin.random() < 0.5
    for rng in streams:
        watch = drill.watch(drill.level.cheats[0], rng)
        for _draw in range(_DRAWS_AT_A_TABLE):
            seen, chance = _next_draw(watch), watch.observer.glided
            margin = questions.log_odds_of_the_truth(chance, is_so=wants_glide)
            if seen.draw.is_glide == wants_glide and low <= margin <= high:
                yield _was_it_glided(seen, chance)
                wants_glide = coin.random() < 0.5


def tables(drill: WhichTable, puzzle: Puzzle, seed: int) -> Iterator[Made]:
    names = (lambda: _("The first table")), (lambda: _("The second table"))

    def one(rng: np.random.Generator) -> Made:
        is_first, watches = drill.two_tables(deal(drill, puzzle, int(rng.integers(2**63))))
        seen = [[_next_draw(watch) for _draw in range(drill.level.draws or 0)] for watch in watches]
        frames = []
        for name, draws in zip(names, seen, strict=True):
            frames += [Frame(_LOOK, name), *(frame for one in draws for frame in one.frames())]
        crooked = 0 if is_first else 1
        glides = [one for one in seen[crooked] if one.draw.is_glide]
        return Made(
            frames,
            lambda: _("Which banker glides?"),
            names,
            [crooked],
            [watches[crooked].truth, *(one.signs for one in seen[crooked])],
            glides[0].frames(laid_open=True) if glides else (),
        )

    return map(one, _streams(seed))


def ask(drill: OneExercise, _puzzle: Puzzle, seed: int) -> Iterator[Made]:
    def one(number: int) -> Made:
        def exercise() -> Exercise:
            return drill.level.kind(np.random.default_rng([seed, number]))

        def choice(place: int) -> Words:
            return lambda: exercise().choices[place]

        choices, answer = list(exercise().choices), str(exercise().answer)
        return Made(
            (),
            lambda: "\n".join([*_lines_of(exercise()), exercise().question]),
            list(map(choice, range(len(choices)))),
            [choices.index(answer)],
            [lambda: exercise().explanation],
        )

    return map(one, count())


class _SeenDraw(NamedTuple):
    draw: OpenDraw
    before: tuple[Card, ...]
    """The hand that draws."""
    is_bankers: bool

    def caption(self) -> str:
        return _("The banker draws for himself") if self.is_bankers else _("A card for the player")

    def signs(self) -> str:
        return tells.in_words(self.draw.handled) or _("His hands showed nothing.")

    def frames(self, *, laid_open: bool = False) -> list[Frame]:
        views, cards = self.draw.views(laid_open=laid_open), write_cards(self.before)
        at_rest = DeckView(bottom=views[0].bottom, held=views[0].held)
        frames = [Frame(_LOOK, self.caption, cards, _deck(at_rest))]
        for view in views:
            if view.pose is Pose.OUT:
                cards = write_cards([*self.before, self.draw.came])
            if laid_open:
                frames.append(Frame(_SLOWLY * tells.FRAME, _sign(view.pose), cards, _deck(view)))
            else:
                frames.append(Frame(tells.FRAME, self.caption, cards, _deck(view)))
        return [*frames, Frame(_LOOK / 2, self.caption, cards, _deck(DeckView()))]


def _next_draw(watch: ObservedTable) -> _SeenDraw:
    drawn, dealt = watch.skip_to_a_draw(), watch.game.transcript().events[-1]
    assert isinstance(dealt, ev.Dealt)
    hand = watch.view.hand(dealt.seat)
    assert hand is not None
    return _SeenDraw(drawn, hand.cards[:-1], dealt.seat == watch.view.banker)


def _was_it_glided(seen: _SeenDraw, chance: float) -> Made:
    return Made(
        seen.frames(),
        lambda: _("Was that draw glided?"),
        [lambda: _("A glide"), lambda: _("Straight")],
        [0 if seen.draw.is_glide else 1],
        [lambda: questions.truth_about(seen.draw), seen.signs, lambda: questions.odds_line(chance)],
        seen.frames(laid_open=True),
    )


def _deck(view: DeckView) -> dict[str, object]:
    shown = {
        "pose": view.pose.name.lower(),
        "flash": view.flash and write_cards([view.flash]),
        "bottom": view.bottom and write_cards([view.bottom]),
        "held": view.held,
    }
    return {name: value for name, value in shown.items() if value}


def _sign(pose: Pose) -> Words:
    sign = tells.sign_in(pose)
    return lambda: _(sign.phrase).capitalize() if sign else ""


def _streams(seed: int) -> Iterator[np.random.Generator]:
    return (np.random.default_rng([seed, number]) for number in count())


def _flashes(
    drill: CountingDrill[Any], cards: Sequence[Card], at_once: int, caption: Words
) -> list[Frame]:
    frames = []
    for start in range(0, len(cards), at_once):
        some = cards[start : start + at_once]
        shown = Frame(drill.flash_seconds(len(some)) - _BLANK, caption, write_cards(some))
        frames += [shown, Frame(_BLANK, caption)]
    return frames


def _numbers(
    answer: int, rng: np.random.Generator, allowed: range | None = None
) -> tuple[range, list[int]]:
    """A run of numbers, in which the answer may have any place."""
    first = answer - int(rng.integers(_NUMBERS_OFFERED))
    if allowed:
        first = max(first, allowed.start)
    return range(first, first + _NUMBERS_OFFERED), [answer - first]


def _gone_line(cards: Sequence[Card]) -> str:
    if not cards:
        return _("None of them went by.")
    return _("These went by: {cards}.").format(cards=words.card_names(cards))


def _hand_number(number: int) -> Words:
    return lambda: _("His hand {number}").format(number=number)


def _steps(cards: Sequence[MaybeCard]) -> Words:
    return lambda: f"{words.card_names(cards)} — {pocket.landing_steps(cards)}"


def _lines_of(exercise: Exercise) -> Iterable[str]:
    for block in exercise.scene.document if isinstance(exercise.scene, Sheet) else ():
        if isinstance(block, Paragraph):
            yield block.text
        elif isinstance(block, Grid):
            yield from map(": ".join, block.rows)

"""Scripted players of a season. They know only what the screen shows."""

import random
from typing import NamedTuple

from tests.support.driving import first_choice, perform
from trainer.activities.season import SeasonActivity
from trainer.script import beats
from trainer.script.beats import Reply
from trainer.script.scenes import TableScene


class Player(NamedTuple):
    misses: float = 0.0
    """The share of the banker's draws that he overlooks."""
    blind_step: int | None = None
    """What he adds after each round, if he does not watch."""
    asks_at: float = 14


KEEPERS = {"keeps the tally": Player(), "misses one draw in 100": Player(misses=0.01)}
PLAYERS = KEEPERS | {
    "never changes a tally": Player(blind_step=0),
    "takes off 1 each round": Player(blind_step=-1),
    "adds 1 each round": Player(blind_step=1),
    "insists at once, with everyone": Player(asks_at=-999),
    "insists at once, and does not watch": Player(blind_step=0, asks_at=-999),
}


class NothingSaved:
    def saved_season(self):
        return ""


class LeftError(Exception):
    pass


def play(seed, player, mode="test", store=None, rounds=None):
    """The activity and its beats. He leaves after so many `rounds`."""
    activity, rng = SeasonActivity(store or NothingSaved(), seed), random.Random(seed)
    seen, hand, step, noted, played = [], (), 0, 0, 0

    def watch(beat):
        nonlocal hand, step
        seen.append(beat)
        if isinstance(beat, beats.Show) and isinstance(beat.scene, TableScene):
            cards = beat.scene.banker.cards
            if len(cards) > max(len(hand), 1) and all(cards) and rng.random() >= player.misses:
                step += landing_of(cards)
            hand = cards

    def answer(question):
        nonlocal step, noted, played
        offered = {option.id for option in question.options}
        if isinstance(question, beats.Enter):
            noted = question.default + (step if player.blind_step is None else player.blind_step)
            step, played = 0, played + 1
            return Reply(numbers=(noted,))
        if "ask" in offered:
            if played == rounds:
                raise LeftError
            return Reply("ask" if noted >= player.asks_at else "on")
        if "hit" in offered:
            return Reply("hit" if int(question.text.split()[2].strip(".")) < 15 else "stand")
        return Reply(mode) if mode in offered else first_choice(question)

    try:
        return activity, perform(activity.script(), answer, store, watch)
    except LeftError:
        return activity, seen


def landing_of(cards):
    """What the last of the banker's cards does to the tally."""
    points = [card.rank.points for card in cards]
    is_special = points == [11, 11] or (len(points) == 5 and max(points) <= 4)
    return 1 if is_special or sum(points) < 12 or 17 <= sum(points) <= 21 else -2

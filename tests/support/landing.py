"""The landing tally of an honest banker, exactly, with a fresh deck for each hand."""

from collections import Counter
from functools import cache
from itertools import accumulate

import numpy as np

from engine.detect.pocket import bankers_draws
from engine.game.cards import BY_POINTS, Card
from engine.game.hand import Hand

_FLOOR = -80
"""From here he is taken never to come back."""


@cache
def fair_hands(variants, stands):
    """The chance of each sequence of steps."""
    chances = Counter()

    def draw(cards, chance):
        if cards and Hand(cards, variants=variants).score >= stands:
            chances[tuple(one.landing for one in bankers_draws(cards, variants))] += chance
            return
        for rank in BY_POINTS:
            if left := 4 - cards.count(Card(rank)):
                draw((*cards, Card(rank)), chance * left / (36 - len(cards)))

    draw((), 1.0)
    return chances


def chance_of_reaching(alarm, variants, stands=17):
    """Ever, from 0, and in the middle of a hand too."""
    size = alarm - _FLOOR
    moves, reached = np.zeros((size, size)), np.zeros(size)
    for steps, chance in fair_hands(variants, stands).items():
        for place in range(size):
            if place + max(accumulate(steps)) >= size:
                reached[place] += chance
            elif place + sum(steps) >= 0:
                moves[place, place + sum(steps)] += chance
    return np.linalg.solve(np.eye(size) - moves, reached)[-_FLOOR]

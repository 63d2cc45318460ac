"""A plain table that shares no code with the real one, and deals many times faster.

The players stand on one total, and there are no bets, swaps, dark sixes or knocks.
"""

import random

from engine.game.cards import POINTS, Card, new_deck
from engine.game.glide import Role, Spot
from engine.records.record import Duel, Shuffle

_DECK = [Card(card.rank) for card in new_deck()]
_RESERVE = 14
"""When it deals deep, it shuffles once fewer cards are left."""


def score(cards):
    points = [POINTS[card.rank] for card in cards]
    is_special = points == [11, 11] or (len(points) == 5 and max(points) <= 4)
    return 21 if is_special else sum(points)


def duels(seed, style=None, rate=1.0, *, players=1, stands=(16, 17)):
    """Endless entries. With one player it is the check table; with more it deals deep."""
    rng = random.Random(seed)
    deck = []

    def play(limit, rival):
        hand = [deck.pop(0)]
        while deck and (total := score(hand)) < limit:
            role = Role.OWN if rival else Role.LATER if len(hand) > 1 else Role.SECOND
            wants = style and style(Spot(role, total, rival), POINTS[deck[-1].rank])
            hand.append(deck.pop(-2 if wants and len(deck) > 1 and rng.random() < rate else -1))
        return tuple(hand)

    while True:
        for seat in range(1, players + 1):
            if players == 1 or len(deck) < _RESERVE:
                deck = rng.sample(_DECK, len(_DECK))
                yield Shuffle()
            player = play(stands[0], 0)
            banker = play(stands[1], score(player)) if score(player) < 21 else ()
            yield Duel(player, banker, seat=seat if players > 1 else None)


def hands(count, seed, style=None, rate=1.0, **table):
    return list(first(count, duels(seed, style, rate, **table)))


def first(count, entries):
    for entry in entries:
        yield entry
        count -= isinstance(entry, Duel)
        if not count:
            return

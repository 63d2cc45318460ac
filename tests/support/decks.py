"""Deck logs, fair and faulty."""

from functools import cmp_to_key

import numpy as np

from engine.game.cards import Card, new_deck
from engine.records.record import Deck, Record
from engine.table import shuffles


def deck_log(orders, *, size=36, decks=1, suits=True, shown=None):
    cards = new_deck(size) * decks
    cards = cards if suits else [Card(card.rank) for card in cards]
    entries = (Deck(tuple(cards[place] for place in order[:shown])) for order in orders)
    return Record(tuple(entries), "decks", size, decks)


def by_hand(name, count, rng, size=36):
    """Each deck is the one before it, shuffled."""
    order, shuffle = rng.permutation(size), shuffles.named(name)
    for _ in range(count):
        yield order
        order = order[shuffle(size, rng)]


def one_missing(count, rng):
    rest = np.delete(np.arange(36), rng.integers(36))
    return (rng.permutation(rest) for _ in range(count))


def from_pool(count, pool, rng):
    orders = [rng.permutation(36) for _ in range(pool)]
    return (orders[rng.integers(pool)] for _ in range(count))


def random_comparator(count, rng):
    coin = cmp_to_key(lambda _a, _b: rng.random() - 0.5)
    return (sorted(range(36), key=coin) for _ in range(count))


def sattolo(count, rng, *, in_place=False):
    order = list(range(36))
    for _ in range(count):
        order = list(order if in_place else range(36))
        for place in range(35, 0, -1):
            other = rng.integers(place)
            order[place], order[other] = order[other], order[place]
        yield order


FAULTS = {
    "4 riffles, 4 decks": lambda rng: deck_log(by_hand("riffle:4", 4, rng)),
    "4 riffles and a cut, 6 decks": lambda rng: deck_log(by_hand("riffle:4+cut", 6, rng)),
    "7 riffles, 250 decks": lambda rng: deck_log(by_hand("riffle:7", 250, rng)),
    "2 riffles, no suits, 20 decks": lambda rng: deck_log(
        by_hand("riffle:2", 20, rng), suits=False
    ),
    "5 overhands, 4 decks": lambda rng: deck_log(by_hand("overhand:5", 4, rng)),
    "a card missing, 30 part-decks of 20": lambda rng: deck_log(one_missing(30, rng), shown=20),
    "60 decks from a pool of 200": lambda rng: deck_log(from_pool(60, 200, rng)),
    "a random comparator, 1,000 decks": lambda rng: deck_log(random_comparator(1000, rng)),
    "Sattolo from a new deck, 1,000 decks": lambda rng: deck_log(sattolo(1000, rng)),
    "Sattolo in place, 1,000 decks": lambda rng: deck_log(sattolo(1000, rng, in_place=True)),
}
FAIR = {
    "36 with suits": lambda rng: deck_log(by_hand("perfect", 40, rng)),
    "36 without suits": lambda rng: deck_log(by_hand("perfect", 40, rng), suits=False),
    "24, 10 cards shown": lambda rng: deck_log(by_hand("perfect", 80, rng, 24), size=24, shown=10),
    "32, 3 cards shown": lambda rng: deck_log(by_hand("perfect", 200, rng, 32), size=32, shown=3),
    "52 with suits": lambda rng: deck_log(by_hand("perfect", 30, rng, 52), size=52),
    "a shoe of 4 × 52, 150 cards shown": lambda rng: deck_log(
        by_hand("perfect", 10, rng, 208), size=52, decks=4, shown=150
    ),
}

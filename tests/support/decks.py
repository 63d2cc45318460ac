"""Deck logs, fair and faulty."""

from functools import cmp_to_key
from itertools import accumulate

import numpy as np

from engine.game.cards import Card, Rank, Suit, new_deck
from engine.records.record import LoggedDeck, Record
from engine.table import shuffles

ACE_OF_SPADES = Card(Rank.ACE, Suit.SPADES)


def deck_log(orders, *, size=36, decks=1, suits=True, shown=None, writer=tuple):
    """`writer` takes the cards that were shown, and gives those that are written."""
    cards = new_deck(size) * decks
    cards = cards if suits else [Card(card.rank) for card in cards]
    entries = (LoggedDeck(tuple(writer([cards[i] for i in order[:shown]]))) for order in orders)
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


def keeping_place(card, place, count, rng, *, size=36, rate=1):
    """Fair decks, but for a card that lies at `place` in a share of them. Both count from 0."""
    for _ in range(count):
        order = rng.permutation(size)
        if rng.random() < rate:
            order = np.insert(order[order != card], place, card)
        yield order


def is_ace(card):
    return card.rank == Rank.ACE


def until(is_wanted, *, times=1, included=True):
    """A writer who stops when a wanted card has come so many times."""

    def write(cards):
        last = [place for place, card in enumerate(cards) if is_wanted(card)][times - 1]
        return cards[: last + 1] if included else cards[:last]

    return write


def until_points_pass(limit, *, included=True):
    def write(cards):
        within = sum(total <= limit for total in accumulate(card.rank.points for card in cards))
        return cards[: within + 1] if included else cards[:within]

    return write


def hiding(is_hidden):
    return lambda cards: [None if is_hidden(card) else card for card in cards]


def hiding_after_aces(cards):
    return accumulate(cards, lambda written, card: None if written and is_ace(written) else card)


def fair_log(writer, *, suits=True):
    return lambda rng: deck_log(by_hand("perfect", 40, rng), suits=suits, writer=writer)


def smudged(record, share, rng):
    """With `?` for some cards, at random."""
    decks = ([None if rng.random() < share else c for c in deck.cards] for deck in record.entries)
    return Record(tuple(LoggedDeck(tuple(cards)) for cards in decks), "decks")


FAULTS = {
    "a card missing, 40 part-decks of 20, 2% unseen": lambda rng: smudged(
        deck_log(one_missing(40, rng), shown=20), 0.02, rng
    ),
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
    "until the A♠": fair_log(until(ACE_OF_SPADES.could_be)),
    "until the A♠, left out": fair_log(until(ACE_OF_SPADES.could_be, included=False)),
    "until the first ace": fair_log(until(is_ace)),
    "until the first ace, left out, no suits": fair_log(until(is_ace, included=False), suits=False),
    "until the fourth ace": fair_log(until(is_ace, times=4)),
    "until the points pass 100": fair_log(until_points_pass(100)),
    "until the points would pass 21": fair_log(until_points_pass(21, included=False)),
    "`?` for each ace": fair_log(hiding(is_ace)),
    "`?` after each ace": fair_log(hiding_after_aces),
}

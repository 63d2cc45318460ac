"""Finds the hands that two logs share, though each may be one person's view, or have slips.

Hands with the same cards are chained in order. A chain's score is the log of how much likelier it
is if the logs tell of one deal than of two: each hand adds the surprise of its cards, and each step
to the next costs the surprise of its length.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product, takewhile
from typing import NamedTuple

from engine.game.cards import MaybeCard, Rank
from engine.records.record import Duel

Pair = tuple[int, int]
"""A hand's place in one log and in the other, from 0."""
_Ranks = tuple[Rank | None, ...]

BEYOND_CHANCE = 1e6
"""The odds that are asked for by default. Unrelated logs reach them about once in so many pairs."""
_CARD = math.log(9)
_LONGEST_STEP = 64
_MOST_COPIES = 20
"""A hand that a log has more often than this begins no chain, which keeps long logs quick."""
_BEYOND_THE_ENDS = 32
"""How many hands before a chain, and after it, may yet be paired."""
_MOSTLY = 0.75


class _Hand(NamedTuple):
    player: _Ranks
    """The seen cards sorted, and then the unseen ones."""
    banker: _Ranks


class Hands:
    """The duels of one log, ready to be compared with those of many others."""

    def __init__(self, duels: Iterable[Duel]) -> None:
        self.duels = list(duels)
        self.hands = [_hand(duel.player, duel.banker) for duel in self.duels]
        places: defaultdict[_Hand, list[int]] = defaultdict(list)
        for place, hand in enumerate(self.hands):
            if seen_by_all := _seen_by_all(hand):
                places[seen_by_all].append(place)
        self.places = {hand: at for hand, at in places.items() if len(at) <= _MOST_COPIES}

    def __len__(self) -> int:
        return len(self.hands)


def shared_hands(one: Hands, other: Hands, odds: float = BEYOND_CHANCE) -> list[Pair]:
    """The pairs, by their place in `other`. A passage that `other` repeats is paired each time."""
    matches = [
        (place, other_place)
        for hand in one.places.keys() & other.places.keys()
        for place, other_place in product(one.places[hand], other.places[hand])
        if _agree(one.hands[place], other.hands[other_place])
    ]
    weights = {pair: _surprise(one.hands[pair[0]], other.hands[pair[1]]) for pair in matches}
    least = math.log(odds * max(1, len(one) * len(other)))
    found: dict[int, int] = {}
    for chain in _chains(weights, least) if sum(weights.values()) >= least else ():
        for place, other_place in _filled(chain, one, other):
            found.setdefault(other_place, place)
    return [(found[other_place], other_place) for other_place in sorted(found)]


def copied_places(hands: Hands, others: Iterable[Hands]) -> set[int]:
    """The hands that any of the other logs holds too. A whole log may be too short to chain."""
    places: set[int] = set()
    for other in others:
        is_same = hands.duels == other.duels
        places.update(range(len(hands)) if is_same else (p for _p, p in shared_hands(other, hands)))
    return places


def in_one_order(pairs: Iterable[Pair]) -> list[Pair]:
    """Without those that would go back in the first log."""
    kept: list[Pair] = []
    for pair in pairs:
        if not kept or pair[0] > kept[-1][0]:
            kept.append(pair)
    return kept


def _hand(player: Sequence[MaybeCard], banker: Sequence[MaybeCard]) -> _Hand:
    seen = sorted((card.rank for card in player if card), key=lambda rank: rank.label)
    unseen = (None,) * (len(player) - len(seen))
    return _Hand((*seen, *unseen), tuple([card.rank if card else None for card in banker]))


def _seen_by_all(hand: _Hand) -> _Hand | None:
    """The banker's cards if he played, or else the player's."""
    if len(hand.banker) > 1:
        return _Hand((), hand.banker) if None not in hand.banker else None
    return _Hand(hand.player, ()) if _is_known(hand.player) else None


def _is_known(side: _Ranks) -> bool:
    return bool(side) and None not in side


def _surprise(one: _Hand, other: _Hand) -> float:
    """At most the log of the odds against another hand having the cards that these share."""
    banker = _CARD * len(one.banker) if len(one.banker) > 1 else 0
    if not (_is_known(one.player) and one.player == other.player):
        return banker
    # The cards may have come in any order. That the banker played, or did not, tells half of them.
    return banker + _CARD * len(one.player) - math.log(2 * math.factorial(len(one.player)))


@lru_cache(maxsize=2**12)
def _step_cost(steps: int, other_steps: int) -> float:
    """Half of the time both logs have the same hands between two matches."""
    chance, other_chance = (1 / (n * (n + 1)) for n in (steps, other_steps))
    in_step = chance if steps == other_steps else 0
    return -math.log((in_step + chance * other_chance) / 2)


def _chains(weights: dict[Pair, float], least: float) -> Iterator[list[Pair]]:
    """Those that score at least so much, the best first, each with matches of its own."""
    scores: dict[Pair, float] = {}
    earlier: dict[Pair, Pair] = {}
    blocks: defaultdict[Pair, list[Pair]] = defaultdict(list)
    for pair in sorted(weights):
        row, column = (place // _LONGEST_STEP for place in pair)
        best = 0.0
        for block in product((row - 1, row), (column - 1, column)):
            for before in blocks.get(block, ()):
                steps = pair[0] - before[0], pair[1] - before[1]
                if min(steps) > 0 and (score := scores[before] - _step_cost(*steps)) > best:
                    best, earlier[pair] = score, before
        scores[pair] = best + weights[pair]
        blocks[row, column].append(pair)
    used: set[Pair] = set()
    for last in sorted(scores, key=scores.__getitem__, reverse=True):
        chain, link = [], last
        while link not in used and scores[last] >= least:
            chain.append(link)
            used.add(link)
            link = earlier.get(link, link)
        is_a_branch = bool(chain) and link != chain[-1]
        if chain and scores[last] - (scores[link] if is_a_branch else 0) >= least:
            yield chain[::-1]


def _filled(chain: list[Pair], one: Hands, other: Hands) -> Iterator[Pair]:
    """The chain, with the hands around its links that can be paired too."""
    (first, other_first), (last, other_last) = chain[0], chain[-1]
    before = (range(p - 1, max(p - 1 - _BEYOND_THE_ENDS, -1), -1) for p in (first, other_first))
    yield from _paired_beyond(one, other, *before)
    yield from chain
    for start, stop in pairwise(chain):
        if stop[0] - start[0] > 1 and stop[1] - start[1] > 1:
            between = range(start[0] + 1, stop[0]), range(start[1] + 1, stop[1])
            yield from _paired(one, other, *between)
    ends = (last, len(one)), (other_last, len(other))
    after = (range(p + 1, min(p + 1 + _BEYOND_THE_ENDS, size)) for p, size in ends)
    yield from _paired_beyond(one, other, *after)


def _paired_beyond(one: Hands, other: Hands, places: range, other_places: range) -> Iterable[Pair]:
    """Unless most hands find a pair, the logs part ways, and only those up to there are shared."""
    pairs = _paired(one, other, places, other_places)
    if len(pairs) >= _MOSTLY * min(len(places), len(other_places)):
        return pairs
    return takewhile(pairs.__contains__, zip(places, other_places, strict=False))


def _paired(one: Hands, other: Hands, places: range, other_places: range) -> tuple[Pair, ...]:
    """The pairs in order that are most alike in all. Among equals, the earliest."""
    above: list[tuple[int, tuple[Pair, ...]]] = [(0, ())] * (len(other_places) + 1)
    for place in places:
        row = [above[0]]
        for column, other_place in enumerate(other_places):
            best = max(above[column + 1], row[column], key=lambda cell: cell[0])
            likeness = _likeness(one.hands[place], other.hands[other_place])
            score, pairs = above[column]
            if likeness and score + likeness > best[0]:
                best = score + likeness, (*pairs, (place, other_place))
            row.append(best)
        above = row
    return above[-1][1]


def _likeness(one: _Hand, other: _Hand) -> int:
    """0 for different hands. It grows with the cards that both have seen, and allows one slip."""
    sides = zip(one, other, strict=True)
    in_both = sum(_in_both(side, other_side) for side, other_side in sides)
    if _agree(one, other):
        is_as_long = len(one.player) == len(other.player)
        return 2 + int(is_as_long) + 2 * in_both if any(one) and any(other) else 1
    seen = max(sum(map(bool, hand.player + hand.banker)) for hand in (one, other))
    return 1 if in_both >= max(2, seen - 1) and bool(one.banker) == bool(other.banker) else 0


def _agree(one: _Hand, other: _Hand) -> bool:
    """Whether they could be one hand, each written without a slip."""
    if not (any(one) and any(other)):
        return True
    if {min(len(one.banker), 2), min(len(other.banker), 2)} == {0, 2}:
        return False
    return _could_be(one.player, other.player) and _could_be(one.banker, other.banker)


@lru_cache(maxsize=2**14)
def _could_be(side: _Ranks, other: _Ranks) -> bool:
    if not (any(side) and any(other)):
        return True
    unseen = side.count(None) + other.count(None)
    return len(side) == len(other) <= _in_both(side, other) + unseen


@lru_cache(maxsize=2**14)
def _in_both(side: _Ranks, other: _Ranks) -> int:
    return (Counter(filter(None, side)) & Counter(filter(None, other))).total()

"""Notices what the writer did to a hand log, so that it is not laid to the banker."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, permutations
from typing import cast

import numpy as np

from engine.game.cards import POINTS, Card, MaybeCard, Rank, Suit, ranks_of
from engine.game.hand import TWENTY_ONE, Hand, showdown
from engine.records.errors import MAX_HAND
from engine.records.notes import Note, Remark
from engine.records.record import Duel

ONE_SIDED = 20
"""So many hands with no win, or no loss, were picked by their result."""
_COPIED = 8
_SAMPLE = 400
_BUSTS_DUE = 7
_CHANCE = math.log(1e-3)
_RANK_ORDERS = np.array(
    [[POINTS[rank] for rank in Rank], list(Rank), [1 if r is Rank.ACE else r for r in Rank]]
)


@dataclass(slots=True)
class Writing:
    sorted_cards: list[int] = field(default_factory=lambda: [0, 0])
    """How many cards at the start of the player's hands, and the banker's, are out of order."""
    picked: bool = False
    busts_left_out: bool = False
    notes: list[Note] = field(default_factory=list)


def survey(duels: Sequence[Duel]) -> Writing:
    writing = Writing()
    sample = duels[:: 1 + len(duels) // _SAMPLE]
    players = [duel.player for duel in sample if not duel.player_unordered]
    bankers = [duel.banker for duel in sample if not duel.banker_unordered]
    _find_sorting([players, bankers], writing)

    signs = [_sign(duel) for duel in sample]
    if len(signs) - signs.count(None) >= max(ONE_SIDED, 0.9 * len(signs)):
        for missing, remark in ((1, Remark.NO_WINS), (-1, Remark.NO_LOSSES)):
            if missing not in signs and all(_sign(duel) != missing for duel in duels):
                writing.picked = True
                writing.notes.append(Note(remark, number=len(duels)))
    if not writing.picked and not writing.sorted_cards[0] > 2 and _busts_left_out(sample):
        writing.busts_left_out = True
        writing.notes.append(Note(Remark.NO_BUSTS))
    return writing


def _sign(duel: Duel) -> int | None:
    """1 if the player won, -1 if he did not, None if the record does not show."""
    player, banker = Hand.known(duel.player, dark=duel.dark), Hand.known(duel.banker)
    if duel.marker:
        return 1
    if player and not duel.dark and player.score >= TWENTY_ONE:
        return -1 if player.is_bust else 1
    if player and banker:
        return showdown(player, banker, "banker").sign
    if banker and banker.is_bust:
        return 1
    return None if player or banker else -1


def _busts_left_out(duels: Sequence[Duel]) -> bool:
    """Whether the player took many risks and never once bust."""
    points = [rank.points for rank in ranks_of()]
    due = 0.0
    for duel in duels:
        hand = Hand.known(duel.player)
        if not hand or hand.is_bust:
            return False
        for drawn in range(2, len(hand.cards)):
            total = Hand(hand.cards[:drawn]).total
            due += sum(total + value > TWENTY_ONE for value in points) / len(points)
    return due >= _BUSTS_DUE


def copied_hands(duels: Sequence[Duel]) -> set[int]:
    """The hands of any long passage that has already stood in the record."""
    numbers: dict[object, int] = {}
    codes = [numbers.setdefault((duel.player, duel.banker), len(numbers)) for duel in duels]
    first: dict[tuple[int, ...], int] = {}
    copies: set[int] = set()
    for start in range(len(codes) - _COPIED + 1):
        passage = tuple(codes[start : start + _COPIED])
        if first.setdefault(passage, start) + _COPIED <= start:
            shown = sum(all(duels[start + i].player) for i in range(_COPIED))
            if len(set(passage)) > _COPIED / 2 and shown > _COPIED / 2:
                copies.update(range(start, start + _COPIED))
    return copies


def _find_sorting(sides: list[list[tuple[MaybeCard, ...]]], writing: Writing) -> None:
    known = [[cast(tuple[Card, ...], h) for h in side if len(h) > 1 and all(h)] for side in sides]
    for places, hands in (((0, 1), known[0] + known[1]), ((0,), known[0]), ((1,), known[1])):
        if not any(writing.sorted_cards) and _is_sorted([hand[:2] for hand in hands]):
            for place in places:
                writing.sorted_cards[place] = MAX_HAND if _is_sorted(hands, strictly=True) else 2
    if any(writing.sorted_cards):
        whole = max(writing.sorted_cards) > 2
        writing.notes.append(Note(Remark.HANDS_SORTED if whole else Remark.FIRST_TWO_SORTED))


def _is_sorted(hands: Sequence[tuple[Card, ...]], *, strictly: bool = False) -> bool:
    """Whether neighbours keep to one order, but for a few slips, more than chance allows.

    With `strictly` it is known that the first two do, and it is enough that the rest do not fail.
    """
    pairs = [pair for hand in hands for pair in pairwise(hand[strictly:])]
    for steps, orders in _steps(pairs):
        for direction in (1, -1):
            kept = (direction * steps > 0).sum(axis=1)
            broken = (direction * steps < 0).sum(axis=1)
            chance = math.log(2 * orders) - (kept - 5 * broken) * math.log(2)
            if np.any((broken <= kept / 20) & (strictly | (chance < _CHANCE))):
                return True
    return False


def _steps(pairs: Sequence[tuple[Card, Card]]) -> Iterator[tuple[np.ndarray, int]]:
    """For each order that a writer might use: whether each pair goes up in it, or down."""
    ranks = np.array([[card.rank - min(Rank) for card in pair] for pair in pairs], int)
    ranks = ranks.reshape(-1, 2)
    by_rank = _RANK_ORDERS[:, ranks[:, 1]] - _RANK_ORDERS[:, ranks[:, 0]]
    yield by_rank, len(by_rank)
    if pairs and all(card.suit for pair in pairs for card in pair):
        places = {suit: place for place, suit in enumerate(Suit)}
        suits = np.array([[places[card.suit] for card in pair if card.suit] for pair in pairs])
        orders = np.array(list(permutations(range(len(Suit)))))
        by_suit = orders[:, suits[:, 1]] - orders[:, suits[:, 0]]
        both = (100 * by_suit[:, None] + by_rank).reshape(-1, len(pairs))
        yield both, len(both)

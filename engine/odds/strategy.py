"""The strategy chart: best play by total and number of cards, and the hands that depart from it."""

import math
from collections import defaultdict
from typing import NamedTuple

from engine.game.cards import BY_POINTS, Rank
from engine.game.hand import TWENTY_ONE
from engine.odds.hands import all_hands
from engine.odds.position import Position
from engine.odds.solver import solution

MANY = 4
"""Hands of so many cards and more share a column."""
_NEGLIGIBLE_GAIN = 0.005


class Choice(NamedTuple):
    """One hand, and whether to draw to it."""

    hand: tuple[Rank, ...]
    gain: float
    """The value of a draw over that of standing."""


class Strategy(NamedTuple):
    """The chart for one set of unseen cards. A gain above 0 says to draw."""

    heavy: dict[tuple[int, int], float]
    """By total and number of cards, for hands with no ace: the mean gain of a draw."""
    exceptions: list[Choice]
    """Hands for which `heavy` is wrong by more than a negligible gain, costliest first."""
    aces: list[Choice]
    """The hands of an ace and one other card."""


def strategy(position: Position) -> Strategy:
    """The position must hold no hand."""
    solved, hands = solution(position), all_hands()
    cells: dict[tuple[int, int], list[tuple[Choice, float]]] = defaultdict(list)
    aces = []
    for row in solved.rows.tolist():
        counts, size = hands.counts[row].tolist(), int(hands.size[row])
        if size < 2 or hands.score[row] == TWENTY_ONE:
            continue
        hand = tuple(rank for rank, n in zip(BY_POINTS, counts, strict=True) for _ in range(n))
        choice = Choice(hand[::-1], float(solved.hit[row] - solved.stand[row]))
        if Rank.ACE not in hand:
            ways = math.prod(map(math.comb, position.unseen, counts))
            chance = ways / math.comb(sum(position.unseen), size)
            cells[int(hands.total[row]), min(size, MANY)].append((choice, chance))
        elif size == 2:
            aces.append(choice)
    heavy = {
        cell: sum(choice.gain * chance for choice, chance in found) / sum(c for _, c in found)
        for cell, found in sorted(cells.items())
    }
    exceptions = [
        choice
        for cell, found in cells.items()
        for choice, _ in found
        if (choice.gain > 0) != (heavy[cell] > 0) and abs(choice.gain) > _NEGLIGIBLE_GAIN
    ]
    exceptions.sort(key=lambda choice: -abs(choice.gain))
    return Strategy(heavy, exceptions, sorted(aces, key=lambda choice: choice.hand[1].points))

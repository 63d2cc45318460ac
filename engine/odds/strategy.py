"""The strategy chart: best play by total and number of cards, and the hands that depart from it."""

import math
from collections import defaultdict
from typing import NamedTuple

from engine.game.cards import BY_POINTS, Rank
from engine.odds.position import Position
from engine.odds.solver import solution

MANY = 4
"""Hands of so many cards and more share a column."""
_NEGLIGIBLE_GAIN = 0.005


class DrawGain(NamedTuple):
    """One hand, and whether to draw to it."""

    hand: tuple[Rank, ...]
    gain: float
    """The value of a draw over that of standing."""


_Hands = list[tuple[DrawGain, float]]
"""Hands, each with its chance."""


class Strategy(NamedTuple):
    """The chart for one set of unseen cards. A gain above 0 says to draw."""

    heavy: dict[tuple[int, int], float]
    """By total and number of cards, where no ace counts 11: the mean gain of a draw."""
    exceptions: list[DrawGain]
    """Hands for which `heavy` is wrong by more than a negligible gain, costliest first."""
    aces: list[DrawGain]
    """The hands of an ace and one other card."""
    longer_aces: dict[int, float]
    """By total, for an ace that counts 11 and two or more other cards: the mean gain of a draw."""
    soft: dict[int, float]
    """By total, for all hands with an ace that counts 11: the mean gain of a draw."""


def strategy(position: Position) -> Strategy:
    """The position must hold no hand."""
    solved = solution(position)
    hands = solved.hands
    cells: dict[tuple[int, int], _Hands] = defaultdict(list)
    soft: dict[int, _Hands] = defaultdict(list)
    aces = []
    for row in solved.rows.tolist():
        counts, size, total = (
            hands.counts[row].tolist(),
            int(hands.size[row]),
            int(hands.total[row]),
        )
        if size < 2 or not hands.may_draw[row]:
            continue
        hand = tuple(rank for rank, n in zip(BY_POINTS, counts, strict=True) for _ in range(n))
        choice = DrawGain(hand[::-1], float(solved.hit[row] - solved.stand[row]))
        ways = math.prod(map(math.comb, position.unseen, counts))
        chance = ways / math.comb(sum(position.unseen), size)
        if hands.soft[row]:
            soft[total].append((choice, chance))
            if size == 2:
                aces.append(choice)
        else:
            cells[total, min(size, MANY)].append((choice, chance))
    heavy = {cell: _mean_gain(found) for cell, found in sorted(cells.items())}
    exceptions = [
        choice
        for cell, found in cells.items()
        for choice, _ in found
        if (choice.gain > 0) != (heavy[cell] > 0) and abs(choice.gain) > _NEGLIGIBLE_GAIN
    ]
    exceptions.sort(key=lambda choice: -abs(choice.gain))
    aces.sort(key=lambda choice: choice.hand[1].points)
    soft_gains = {total: _mean_gain(found) for total, found in sorted(soft.items())}
    longer = {
        total: _mean_gain(long_hands)
        for total, found in sorted(soft.items())
        if (long_hands := [(choice, chance) for choice, chance in found if len(choice.hand) > 2])
    }
    return Strategy(heavy, exceptions, aces, longer, soft_gains)


def _mean_gain(hands: _Hands) -> float:
    return sum(choice.gain * chance for choice, chance in hands) / sum(c for _, c in hands)

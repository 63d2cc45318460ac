"""What a duel is worth to the player after each card, going by totals alone.

The player's totals take the solver's values on a full deck. The banker's are worked out for an
endless shoe, with the banker standing on 17. Under a variant a total keeps its value from the base
game, and only the total that a card makes may differ.
"""

import math
from functools import cache

import numpy as np

from engine.game.cards import Rank, Suit
from engine.game.glide import Role
from engine.game.hand import TWENTY_ONE, Softness
from engine.odds.hands import BUST, POINTS, Floats, all_hands
from engine.odds.position import FULL_DECK, Position
from engine.odds.solver import solution
from engine.odds.totals import TOTALS, after_a_card, points_of

PLAYER_STANDS, BANKER_STANDS = 16, 17
"""The totals that people stand on at the check table."""
UNKNOWN_RIVAL = 0


@cache
def players_values() -> Floats:
    """By the player's total: the value of best play, as a mean over the hands of that total."""
    hands, solved = all_hands(), solution(Position())
    rows = solved.rows[~hands.special[solved.rows]]
    ways = np.array([math.comb(len(Suit), count) for count in range(len(Suit) + 1)])
    deals = np.array([math.comb(sum(FULL_DECK), size) for size in range(hands.size.max() + 1)])
    chances = ways[hands.counts[rows]].prod(axis=1) / deals[hands.size[rows]]
    best = np.fmax(solved.stand[rows], solved.hit[rows])
    weights = np.bincount(hands.total[rows], chances, TOTALS)
    sums = np.bincount(hands.total[rows], chances * best, TOTALS)
    values: Floats = np.divide(sums, weights, out=np.full(TOTALS, -1.0), where=weights > 0)
    return values


@cache
def bankers_values() -> Floats:
    """By the banker's total and the total that the player stood on: the player's mean result."""
    rivals = np.arange(TOTALS)
    values = np.ones((TOTALS, TOTALS))
    for total in range(TWENTY_ONE, -1, -1):
        if total >= BANKER_STANDS:
            values[total] = np.where((rivals > total) & (rivals < BUST), 1, -1)
        else:
            values[total] = values[np.minimum(total + POINTS, BUST)].mean(axis=0)
    values[:, UNKNOWN_RIVAL] = values[:, PLAYER_STANDS:TWENTY_ONE].mean(axis=1)
    return values


@cache
def gains(
    role: Role, deck: int, softness: Softness = Softness.FIXED, *, blind: bool = False
) -> Floats:
    """By total, rival's total and rank: what that card adds to the player's mean result.

    With `blind` it is the mean over the hands that the player could hold, which is all that a
    banker can go by without marked cards.
    """
    if blind and role is not Role.OWN:
        # The banker cannot see whether the player's hand is soft.
        softness = min(softness, Softness.HARD)
    made = after_a_card(deck, softness)[0].copy()
    if role is Role.OWN:
        after = bankers_values()[made].transpose(0, 2, 1)
        if blind:
            after = after[:, [UNKNOWN_RIVAL]]
    else:
        if role is Role.SECOND:
            made[Rank.ACE.points, points_of(deck) == Rank.ACE.points] = TWENTY_ONE
        after = players_values()[made][:, None]
        if blind:
            after = np.average(after, axis=0, weights=_totals_drawn_on(role))[None]
    gained = after - after.mean(axis=2, keepdims=True)
    return np.broadcast_to(gained, (TOTALS, TOTALS, gained.shape[2]))


def _totals_drawn_on(role: Role) -> Floats:
    """How often a player takes a second card, or a later one, on each total."""
    second = np.bincount(POINTS, minlength=TOTALS) / len(POINTS)
    later = np.zeros(TOTALS)
    for total in range(PLAYER_STANDS):
        made = total + POINTS
        later[made[made < PLAYER_STANDS]] += (second[total] + later[total]) / len(POINTS)
    return second if role is Role.SECOND else later

"""Every simple rule for holding a card back, each with a prior weight.

A rule is a table by situation and rank. The simpler a rule is to say, and the more it helps the
banker, the larger its weight, so the sooner it is learned.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from engine.detect.evidence import Bools, Floats, Ints, Singles
from engine.game.cards import BY_POINTS
from engine.game.glide import Role
from engine.game.hand import TWENTY_ONE
from engine.odds.totals import TOTALS, points_of

_VALUES = [rank.points for rank in BY_POINTS]
_RIVALS = range(16, TWENTY_ONE)
_RISKY = 12
"""The least total from which a card can bust."""

_Rules = list[tuple[Bools, float]]


class HoldRules(NamedTuple):
    holds: Singles
    """By situation, rank and rule."""
    shares: Floats
    roles: tuple[Role, ...]

    def situation(self, role: Ints, total: Ints, rival: Ints) -> Ints:
        """Besides the total: which of a player's draws it is, or what the banker must beat."""
        if self.roles == (Role.OWN,):
            return (np.clip(rival, _RIVALS[0], _RIVALS[-1]) - _RIVALS[0]) * TOTALS + total
        return total if Role.OWN in self.roles else role * TOTALS + total


def _share(share: float, rules: Iterable[Bools]) -> _Rules:
    rules = list(rules)
    return [(rule, share / len(rules)) for rule in rules]


def _scaled(share: float, rules: _Rules) -> _Rules:
    return [(rule, share * part) for rule, part in rules]


class _Words:
    """Conditions on the total and the bottom card, which combine with & | and ~."""

    def __init__(self, deck: int) -> None:
        self.total, self.card = np.broadcast_arrays(np.arange(TOTALS)[:, None], points_of(deck))
        self.made = self.total + self.card
        self.never = self.card < 0
        self.bust = self.made > TWENTY_ONE
        self.risky = self.total >= _RISKY
        self.high = [self.card >= low for low in (7, 8, 9, 10, 11)]
        self.low = [self.card <= high for high in (3, 4, 6, 7, 8)]
        self.ends = [end for a in _VALUES[1:] for end in (self.card >= a, self.card < a)]
        self.good = [self.making(low, TWENTY_ONE) for low in (17, 18, 19, 20, 21)]

    def making(self, low: int, high: int) -> Bools:
        within: Bools = (self.made >= low) & (self.made <= high)
        return within

    def by_card(self) -> _Rules:
        card, place = self.card, np.searchsorted(_VALUES, self.card)
        runs = [(card >= a) & (card <= b) for a, b in combinations_with_replacement(_VALUES, 2)]
        picks = product((False, True), repeat=len(_VALUES))
        return [
            *_share(0.33, self.ends),
            *_share(0.32, runs),
            *_share(0.07, (~run for run in runs)),
            *_share(0.28, (np.array(pick)[place] for pick in picks)),
        ]

    def anything(self) -> _Rules:
        total, ends = self.total, self.ends
        spans = [self.making(*span) for span in combinations_with_replacement(range(10, 22), 2)]
        sides = [side for a in range(12, 23) for side in (self.made >= a, self.made < a)]
        gates = [total >= a for a in range(8, 17)] + [total < a for a in (8, 10, 12, 14)]
        simple = ends + sides[-10:] + self.good + [~good for good in self.good]
        return [
            *_scaled(0.43, self.by_card()),
            *_share(0.07, sides),
            *_share(0.08, spans),
            *_share(0.06, (~span for span in spans)),
            *_share(0.04, (span | self.bust for span in spans)),
            *_share(0.2, (gate & rule for gate in gates for rule in simple)),
            *_share(
                0.12,
                (np.where(total < a, *two) for a in (8, 12) for two in product(ends, repeat=2)),
            ),
        ]

    def against_second_cards(self) -> _Rules:
        return [
            *_share(0.52, self.high),
            *_share(0.26, self.good),
            *_share(0.08, [~self.making(12, 16)]),
            *_share(0.14, self.low[1:4]),
        ]

    def against_later_cards(self) -> _Rules:
        return [
            *_share(0.4, self.low),
            *_share(0.2, self.good),
            *_share(0.26, [~self.bust, self.risky & ~self.bust]),
            *_share(0.14, self.high[1:]),
        ]

    def for_himself(self) -> _Rules:
        bust = self.bust
        return [
            *_share(0.24, [bust]),
            *_share(0.08, (bust & (self.total >= least) for least in (13, 14, 15))),
            *_share(0.16, (bust | self.making(12, high) for high in (16, 17, 18))),
            *_share(0.05, [self.making(12, 16), self.making(13, 17)]),
            *_share(0.18, (~good for good in self.good)),
            *_share(0.05, (self.risky & ~good for good in self.good[1:4])),
            *_share(0.04, (bust | self.making(17, high) for high in (17, 18))),
            *_share(0.06, (self.risky & high for high in self.high[:4])),
            *_share(0.14, self.low[1:] + self.high[1:]),
        ]


@cache
def against_players(deck: int) -> HoldRules:
    words = _Words(deck)
    second, later = words.against_second_cards(), words.against_later_cards()
    anything, never = words.anything(), words.never
    either = _scaled(0.5, second) + _scaled(0.5, later)
    pairs = [
        (never, never, 0.3),
        *((a, b, 0.16 * one * other) for (a, one), (b, other) in product(second, later)),
        *((rule, rule, share) for rule, share in _scaled(0.1, either) + _scaled(0.16, anything)),
        *((rule, never, share) for rule, share in _scaled(0.07, second) + _scaled(0.05, anything)),
        *((never, rule, share) for rule, share in _scaled(0.1, later) + _scaled(0.06, anything)),
    ]
    holds = np.array([pair[:2] for pair in pairs])
    # A first card is worth 2 to 11, and two cards at least 4.
    holds[:, Role.SECOND, _RISKY:] = holds[:, Role.LATER, :4] = False
    return _merged(holds, [pair[2] for pair in pairs], Role.SECOND, Role.LATER)


@cache
def for_himself(deck: int) -> HoldRules:
    words = _Words(deck)
    rules = [
        (words.never, 0.32),
        *_scaled(0.38, words.for_himself()),
        *_scaled(0.26, words.anything()),
    ]
    beaten = words.made < np.array(_RIVALS)[:, None, None]
    rules += _share(0.04, (words.bust | beaten & (words.made >= low) for low in (0, 12, 17)))
    holds = np.array([np.broadcast_to(rule, beaten.shape) for rule, _ in rules])
    return _merged(holds, [share for _, share in rules], Role.OWN)


@cache
def against_all(deck: int) -> HoldRules:
    """One rule for every draw, which the two kinds above would each have to learn."""
    rules = _Words(deck).by_card()
    return _merged(np.array([[rule] for rule, _ in rules]), [share for _, share in rules], *Role)


def _merged(holds: Bools, shares: list[float], *roles: Role) -> HoldRules:
    """Rules that come to the same become one. To hold every card is to hold none."""
    holds[:, :, :2] = holds[:, :, TWENTY_ONE:] = False
    holds &= ~holds.all(axis=-1, keepdims=True)
    packed = np.packbits(holds.reshape(len(holds), -1), axis=1)
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    tables = holds[first].reshape(len(first), -1, holds.shape[-1]).transpose(1, 2, 0)
    return HoldRules(
        np.ascontiguousarray(tables, dtype=np.float32),
        np.bincount(which, shares).astype(float),
        roles,
    )

"""Every simple rule for holding a card back, each with a prior weight.

A rule is a table by situation and rank. The simpler a rule is to say, and the more it helps the
banker, the larger its weight, so the sooner it is learned.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.game.cards import BY_POINTS
from engine.game.glide import Role
from engine.game.hand import TWENTY_ONE
from engine.odds.hands import Bools, Floats, Ints
from engine.odds.totals import TOTALS, points_of

_VALUES = [rank.points for rank in BY_POINTS]
_RISKY = 12
"""The least total from which a card can bust."""


class HoldRules(NamedTuple):
    """A set of rules for the draws of some roles, with prior weights that add up to 1."""

    holds: NDArray[np.uint8]
    """By situation, rank and rule."""
    weights: Floats
    roles: tuple[Role, ...]

    def situation(self, role: Ints, total: Ints) -> Ints:
        """The row of `holds`: the total, and in rules for players' draws alone also the role."""
        return total if Role.OWN in self.roles else role * TOTALS + total


class _Rules(NamedTuple):
    """Rules by total and rank along the first axis, and weights that add up to 1."""

    holds: Bools
    weights: Floats


def _any_of(rules: Iterable[Bools]) -> _Rules:
    """These rules, with equal weights."""
    holds = np.array(list(rules))
    return _Rules(holds, np.full(len(holds), 1 / len(holds)))


def _mixed(*parts: tuple[float, _Rules | Iterable[Bools]]) -> _Rules:
    """One set made of several, each given with its share of the weight."""
    holds, part_weights = [], []
    for share, part in parts:
        rules = part if isinstance(part, _Rules) else _any_of(part)
        holds.append(rules.holds)
        part_weights.append(share * rules.weights)
    weights = np.concatenate(part_weights)
    return _merged(_Rules(np.concatenate(holds), weights / weights.sum()))


def _where(condition: Bools, then: _Rules, otherwise: _Rules) -> _Rules:
    """Every pair of one rule where the condition holds, and another where it does not."""
    holds = np.where(condition, then.holds[:, None], otherwise.holds[None])
    weights = np.outer(then.weights, otherwise.weights).ravel()
    return _Rules(holds.reshape(len(weights), *holds.shape[2:]), weights)


def _merged(rules: _Rules) -> _Rules:
    """Join equal rules and add their weights. Holding every card counts as holding none."""
    holds = rules.holds & ~rules.holds.all(axis=-1, keepdims=True)
    packed = np.packbits(holds.reshape(len(holds), -1), axis=1)
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return _Rules(holds[first], np.bincount(which, rules.weights).astype(float))


class _Conditions:
    """Conditions on the total and the bottom card, which combine with & | and ~."""

    def __init__(self, deck: int) -> None:
        self.total, self.card = np.broadcast_arrays(np.arange(TOTALS)[:, None], points_of(deck))
        self.made = self.total + self.card
        self.never = _any_of([self.card < 0])
        self.bust = self.made > TWENTY_ONE
        self.risky = self.total >= _RISKY
        self.high = [self.card >= low for low in (8, 9, 10, 11)]
        self.low = [self.card <= high for high in (4, 6, 7)]
        self.good = [self.making(low, TWENTY_ONE) for low in (17, 18, 19, 20, 21)]
        self.high_or_low = _mixed((1, self.high), (1, self.low))

    def making(self, low: int, high: int) -> Bools:
        within: Bools = (self.made >= low) & (self.made <= high)
        return within

    def runs_of_cards(self) -> _Rules:
        card = self.card
        runs = [(card >= a) & (card <= b) for a, b in combinations_with_replacement(_VALUES, 2)]
        short = [(card >= a) & (card <= a + more) for a in range(6, 11) for more in (0, 1, 2)]
        return _mixed((0.45, self.high_or_low), (0.35, short), (0.2, runs))

    def by_card(self) -> _Rules:
        card, place = self.card, np.searchsorted(_VALUES, self.card)
        runs = self.runs_of_cards()
        picks = product((False, True), repeat=len(_VALUES))
        return _mixed(
            (0.68, runs),
            (0.06, runs._replace(holds=~runs.holds)),
            (0.1, [(card == a) | (card == b) for a, b in combinations(_VALUES, 2)]),
            (0.16, [np.array(pick)[place] for pick in picks]),
        )

    def by_total_made(self) -> _Rules:
        spans = [self.making(*span) for span in combinations_with_replacement(range(12, 22), 2)]
        sides = [side for a in range(12, 23) for side in (self.made >= a, self.made < a)]
        return _mixed(
            (0.35, sides),
            (0.3, spans),
            (0.2, [~span for span in spans]),
            (0.15, [span | self.bust for span in spans]),
        )

    def on_some_totals(self, rules: _Rules) -> _Rules:
        total = self.total
        least_totals = {12: 0.4, 13: 0.15, 14: 0.15, 11: 0.15, 8: 0.15}
        return _mixed(
            *(
                (weight, _where(total >= least, rules, self.never))
                for least, weight in least_totals.items()
            ),
            *(
                (weight / 2, _where(total < least, rules, self.never))
                for least, weight in least_totals.items()
            ),
        )

    def anything(self) -> _Rules:
        """Rules for any draw, whether they help the banker or not."""
        ends = self.high_or_low
        return _mixed(
            (0.47, self.by_card()),
            (0.14, self.by_total_made()),
            (0.27, self.on_some_totals(self.runs_of_cards())),
            (0.08, _where(self.risky, ends, ends)),
            (0.04, _where(self.total >= 8, ends, ends)),
        )

    def against_second_cards(self) -> _Rules:
        return _mixed(
            (0.45, self.high), (0.25, self.good), (0.2, self.onto_stiff()), (0.1, self.low)
        )

    def against_later_cards(self) -> _Rules:
        return _mixed((0.35, self.low), (0.25, self.good), (0.4, [self.risky & ~self.bust]))

    def onto_stiff(self) -> _Rules:
        """The banker waits for a card that leaves the player likely to bust with the next."""
        return _any_of(~self.making(low, high) for low in (12, 13, 14) for high in (15, 16))

    def against_any_draw(self) -> _Rules:
        to_bust = _any_of([~self.bust])
        return _mixed(
            (0.36, self.good),
            (0.22, _where(self.risky, to_bust, self.never)),
            (0.14, _where(self.risky, to_bust, self.onto_stiff())),
            (0.2, self.high),
            (0.08, self.low),
        )

    def for_the_banker(self) -> _Rules:
        bust, total = self.bust, self.total
        windows = combinations_with_replacement(range(12, 17), 2)
        not_good = _any_of(~good for good in self.good[:4])
        return _mixed(
            (0.06, [bust, self.made >= TWENTY_ONE]),
            (0.14, [bust & (total >= least) for least in (13, 14, 15)]),
            (0.08, [bust & (total >= low) & (total <= high) for low, high in windows]),
            (0.1, [bust | self.making(12, high) for high in (16, 17, 18)]),
            (0.05, [self.making(12, 16), self.making(13, 17)]),
            (0.2, not_good),
            (0.05, _where(self.risky, not_good, self.never)),
            (0.04, [bust | self.making(17, high) for high in (17, 18)]),
            (0.12, [self.risky & high for high in self.high]),
            (0.08, _where(self.risky, _any_of(self.high), _any_of(self.low))),
            (0.08, self.high_or_low),
        )


@cache
def against_players(deck: int) -> HoldRules:
    conditions = _Conditions(deck)
    second, later = conditions.against_second_cards(), conditions.against_later_cards()
    anything, never = conditions.anything(), conditions.never
    is_second = np.array([True, False])[:, None, None]

    def pairs(seconds: _Rules, laters: _Rules) -> _Rules:
        return _where(is_second, _for_both_draws(seconds), _for_both_draws(laters))

    ends, runs = conditions.high_or_low, conditions.runs_of_cards()
    on_second = _mixed(
        (0.4, second), (0.35, runs), (0.25, _where(conditions.total >= 8, ends, ends))
    )
    rules = _mixed(
        (0.4, _for_both_draws(never)),
        (0.18, _for_both_draws(conditions.against_any_draw())),
        (0.22, _for_both_draws(anything)),
        (0.06, pairs(second, later)),
        (0.07, pairs(on_second, never)),
        (0.07, pairs(never, _mixed((0.6, later), (0.4, runs)))),
    )
    # A first card is worth 2 to 11, and two cards at least 4.
    rules.holds[:, Role.SECOND, _RISKY:] = rules.holds[:, Role.LATER, :4] = False
    return _finished(rules, Role.SECOND, Role.LATER)


@cache
def for_the_banker(deck: int) -> HoldRules:
    conditions = _Conditions(deck)
    rules = _mixed(
        (0.45, conditions.never), (0.32, conditions.for_the_banker()), (0.23, conditions.anything())
    )
    return _finished(rules, Role.OWN)


@cache
def against_all(deck: int) -> HoldRules:
    """Rules that treat every draw alike, which the two sets above would each have to learn."""
    conditions = _Conditions(deck)
    return _finished(
        _mixed((0.85, conditions.runs_of_cards()), (0.15, conditions.by_total_made())), *Role
    )


def _for_both_draws(rules: _Rules) -> _Rules:
    return rules._replace(holds=rules.holds[:, None].repeat(2, axis=1))


def _finished(rules: _Rules, *roles: Role) -> HoldRules:
    rules.holds[..., :2, :] = rules.holds[..., TWENTY_ONE:, :] = False
    holds, weights = _merged(rules)
    tables = holds.reshape(len(holds), -1, holds.shape[-1]).transpose(1, 2, 0)
    return HoldRules(np.ascontiguousarray(tables, dtype=np.uint8), weights, roles)

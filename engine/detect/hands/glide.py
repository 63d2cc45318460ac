"""The known styles of the glide at many rates: always, from some hand on, or on some hands."""

from itertools import product

import numpy as np

from engine.detect.evidence import Bools, Detector, Floats, Method, Mixture, hedged, log_sum
from engine.detect.hands.batch import HEDGE, Hands
from engine.detect.hands.filter import Chain
from engine.game.glide import STYLES, Role
from engine.game.rules import MAX_SEATS
from engine.odds.holds import hold_table

_STYLE_SHARES = {"greedy": 0.5, "careful": 0.38, "marked": 0.12}
RATE_SHARES = {1: 0.3, 0.75: 0.1, 0.5: 0.25, 0.35: 0.1, 0.25: 0.15, 0.15: 0.1}
"""No lower rate is bet on: it could win on the slight bias of swaps that are not marked."""


class Grid:
    """Scores each batch once for the detectors below."""

    def __init__(self, deck: int) -> None:
        self.bets = list(product(_STYLE_SHARES, RATE_SHARES))
        self.shares = np.array([_STYLE_SHARES[name] * RATE_SHARES[r] for name, r in self.bets])
        self._rates = np.array([rate for _, rate in self.bets], dtype=float)
        self._holds = [
            np.stack([r * hold_table(STYLES[name], role, deck) for name, r in self.bets], axis=2)
            for role in Role
        ]
        self._last: tuple[Hands, Floats] | None = None

    def log_ratios(self, hands: Hands) -> Floats:
        if self._last is None or self._last[0] is not hands:
            chain = Chain(hands)
            ratios = chain.ratios(chain.holds(self._holds)) * chain.worst_case(self._rates)
            self._last = hands, hedged(ratios, HEDGE)
        return self._last[1]

    def method(self, bet: int, number: int | None = None) -> Method:
        name, rate = self.bets[bet % len(self.bets)]
        return Method(name, rate, number, style=STYLES[name])


class Glide(Detector[Hands]):
    name, cause = "glide", "dealing"

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._bets = Mixture(grid.shares)

    def feed(self, batch: Hands) -> Floats:
        return self._bets.feed(self._grid.log_ratios(batch))

    def method(self) -> Method:
        return self._grid.method(self._bets.best)


class LateStart(Detector[Hands]):
    """Puts fresh money on the grid before every hand: half of all it has within _HALF hands."""

    name, cause = "late-start", "dealing"
    _HALF = 100

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._hands = 0
        self._wealth = np.full(len(grid.bets), -np.inf)
        self._gained = np.zeros(len(grid.bets))
        self._lowest = np.zeros(len(grid.bets))
        self._lowest_at = np.zeros(len(grid.bets), dtype=int)

    def feed(self, batch: Hands) -> Floats:
        logs = self._grid.log_ratios(batch)
        unspent = self._HALF / (self._HALF + self._hands + np.arange(len(batch) + 1))
        fresh = np.log(-np.diff(unspent)[:, None] * self._grid.shares)
        gained = np.cumsum(logs, axis=0)
        stakes = np.logaddexp.accumulate(fresh - (gained - logs), axis=0)
        wealth = np.logaddexp(self._wealth, stakes) + gained

        gained += self._gained
        lower = gained.min(axis=0) < self._lowest
        self._lowest_at[lower] = self._hands + 1 + gained.argmin(axis=0)[lower]
        self._lowest = np.minimum(self._lowest, gained.min(axis=0))
        self._wealth, self._gained, self._hands = wealth[-1], gained[-1], self._hands + len(batch)
        total: Floats = np.logaddexp(log_sum(wealth), np.log(unspent[1:]))
        return total

    def method(self) -> Method:
        best = int(self._wealth.argmax())
        return self._grid.method(best, int(self._lowest_at[best]) + 1)


class _SomeHands(Detector[Hands]):
    """Bets on the grid in chosen hands only. The choice is made before their draws."""

    cause = "dealing"

    def __init__(self, grid: Grid, choices: int) -> None:
        self._grid = grid
        self._bets = Mixture(np.tile(grid.shares, choices))

    def _chosen(self, batch: Hands) -> Bools:
        raise NotImplementedError

    def feed(self, batch: Hands) -> Floats:
        logs = self._grid.log_ratios(batch)
        return self._bets.feed(self._chosen(batch)[:, :, None] * logs[:, None])

    def method(self) -> Method:
        return self._grid.method(self._bets.best, 1 + self._bets.best // len(self._grid.bets))


class BigBets(_SomeHands):
    """A bet is big beside those before it: above the least, above the mean, or twice the mean."""

    name = "big-bets"

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, 3)
        self._bets_before: Floats = np.zeros(0)

    def _chosen(self, batch: Hands) -> Bools:
        marked = batch.bet > 0
        bets = np.concatenate([self._bets_before, batch.bet[marked]], dtype=float)
        mean = np.cumsum(bets) / np.arange(1, len(bets) + 1)
        big = np.stack([bets > np.minimum.accumulate(bets), bets > mean, bets >= 2 * mean], axis=1)
        chosen = np.zeros((len(batch), 3), dtype=bool)
        chosen[marked] = big[len(self._bets_before) :]
        self._bets_before = bets
        return chosen


class OneSeat(_SomeHands):
    name = "one-seat"

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, MAX_SEATS)

    def _chosen(self, batch: Hands) -> Bools:
        chosen: Bools = batch.seat[:, None] == np.arange(1, MAX_SEATS + 1)
        return chosen

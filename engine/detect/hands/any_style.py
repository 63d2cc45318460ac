"""Learns a glide of unknown style, by betting on every way of putting one together from parts."""

from dataclasses import dataclass

import numpy as np

from engine.detect.evidence import Detector, Floats, Ints, Method
from engine.detect.hands import filter as glide_filter
from engine.detect.hands.batch import HEDGE, Hands
from engine.detect.hands.habits import PARTS, never
from engine.game.glide import Role, Spot, Style
from engine.odds.holds import hold_table

_RATE_SHARES = {1: 0.36, 0.7: 0.2, 0.48: 0.2, 0.3: 0.15, 0.17: 0.09}
_NEGLIGIBLE = 1e-9
_KEPT_ROWS = 40_000
"""After n hands each rate keeps its richest _KEPT_ROWS / n rows, so that time stays linear."""


@dataclass(slots=True)
class _Bets:
    """The bets at one rate: a row for each style against players, a column for each of his own."""

    rate: float
    second: Ints
    later: Ints
    own: Ints
    wealth: Floats


class AnyStyle(Detector[Hands]):
    """Bets that have lost nearly everything are closed, which can only lower the evidence."""

    name, cause = "unknown-style", "dealing"

    def __init__(self, deck: int) -> None:
        self._holds = [
            np.stack([hold_table(part, role, deck) for part in PARTS[role]], axis=2)
            for role in Role
        ]
        second, later, own = (np.array(list(PARTS[role].values())) for role in Role)
        shares = np.outer(np.outer(second, later), own)
        shares[0, 0] = 0
        shares /= shares.sum()
        rows = np.divmod(np.arange(len(shares)), len(later))
        self._open = [
            _Bets(rate, *rows, np.arange(len(own)), share * shares)
            for rate, share in _RATE_SHARES.items()
        ]
        self._scale = 0.0
        """The log of what one unit of `wealth` is worth."""
        self._hands = 0

    def feed(self, batch: Hands) -> Floats:
        totals = np.stack([self._play(bets, batch) for bets in self._open])
        top = totals.max(axis=0)
        evidence: Floats = self._scale + top + np.log(np.exp(totals - top).sum(axis=0))
        for bets, total in zip(self._open, totals[:, -1], strict=True):
            bets.wealth *= np.exp(total + self._scale - evidence[-1])
        self._scale = float(evidence[-1])
        self._hands += len(batch)
        self._close_losers()
        return evidence

    def _play(self, bets: _Bets, batch: Hands) -> Floats:
        """The log of the bets' total after each hand. Their wealth is left summing to 1."""
        second, later, own = self._holds
        players = glide_filter.players(
            batch, bets.rate * second[:, 0, bets.second], bets.rate * later[:, 0, bets.later]
        )
        players *= (1 - HEDGE) * glide_filter.worst_case(batch, np.array([bets.rate]))[..., None]
        bankers = glide_filter.bankers(batch, bets.rate * own[:, :, bets.own]).transpose(0, 2, 1)
        gains = np.ones(len(batch))
        start = bets.wealth.sum()
        bets.wealth /= start
        total = 1.0
        for hand in np.flatnonzero(batch.exact | (batch.charged > 0)):
            ratios = (players[hand] / total) @ bankers[hand]
            ratios += HEDGE / total
            bets.wealth *= ratios
            gains[hand] = total = bets.wealth.sum()
        bets.wealth /= total
        logs: Floats = np.log(start) + np.cumsum(np.log(gains))
        return logs

    def _close_losers(self) -> None:
        # Wealth sums to 1 here. A bet matters if it could help to reach 1, or to pass the leader.
        floor = _NEGLIGIBLE * np.exp(min(max(-self._scale, 0), 18))
        for bets in self._open:
            by_row = bets.wealth.sum(axis=1)
            rows = np.argsort(-by_row)[: max(8, _KEPT_ROWS // self._hands)]
            rows, columns = rows[by_row[rows] > floor], bets.wealth.sum(axis=0) > floor
            bets.second, bets.later, bets.own = (
                bets.second[rows],
                bets.later[rows],
                bets.own[columns],
            )
            bets.wealth = bets.wealth[rows][:, columns]
        self._open = [bets for bets in self._open if bets.wealth.sum() > 0]

    def method(self) -> Method:
        bets = max(self._open, key=lambda bets: bets.wealth.max())
        row, column = np.unravel_index(bets.wealth.argmax(), bets.wealth.shape)
        places = bets.second[row], bets.later[row], bets.own[column]
        parts: list[Style] = [
            list(PARTS[role])[int(place)] for role, place in zip(Role, places, strict=True)
        ]

        def style(spot: Spot, bottom: int) -> bool:
            return parts[spot.role](spot, bottom)

        roles = tuple(role for role in Role if parts[role] is not never)
        return Method("unknown", bets.rate, roles=roles, style=style)

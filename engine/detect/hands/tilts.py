"""Bets that some simple event comes more or less often than the unseen cards say.

They assume no method, so they also see a peek, a stacked deal and a crooked program.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from engine.detect.evidence import Bools, Detector, Floats, Ints, Method, Mixture
from engine.detect.hands import batch as b
from engine.game.hand import TWENTY_ONE
from engine.odds.holds import TOTALS, points_of

Event = Callable[[Ints, Ints], Bools]
"""Of the total before the card, and the card's points."""

EVENTS: dict[str, Event] = {
    "bust": lambda total, card: total + card > TWENTY_ONE,
    "bad": lambda total, card: (total + card > TWENTY_ONE) | (abs(total + card - 14) <= 2),
    "top": lambda total, card: (total + card >= 20) & (total + card <= TWENTY_ONE),
    "high": lambda total, card: card + 0 * total >= 10,
    "ace": lambda total, card: card + 0 * total == 11,
    "picture": lambda total, card: card + 0 * total <= 4,
    "poor": lambda total, card: abs(card + 0 * total - 5.5) <= 1.5,
}
_STRENGTHS = {1.25: 0.15, 1.6: 0.25, 2.5: 0.3, 5: 0.2, 25: 0.1}


class Lean(NamedTuple):
    """For some roles, an event that comes more often (1) or less (-1)."""

    name: str
    share: float
    events: Mapping[int, tuple[str, int]]


class _Tilts(Detector[b.Hands]):
    cause = "dealing"
    leans: tuple[Lean, ...]

    def __init__(self, deck: int) -> None:
        totals, points = np.arange(TOTALS)[:, None], points_of(deck)
        signs = np.zeros((b.ROLES, TOTALS, len(self.leans), 1, len(points)))
        for place, lean in enumerate(self.leans):
            for role, (event, sign) in lean.events.items():
                signs[role, :, place, 0] = sign * EVENTS[event](totals, points)
        odds = np.array(list(_STRENGTHS))[:, None] ** signs
        self._odds = odds.reshape(b.ROLES, TOTALS, -1, len(points))
        self._worst = -np.log(np.tile(list(_STRENGTHS), len(self.leans)))
        self._roles = list({role for lean in self.leans for role in lean.events})
        self._bets = Mixture(np.outer([lean.share for lean in self.leans], [*_STRENGTHS.values()]))

    def _log_ratios(self, steps: b.Steps) -> Floats:
        """Where cards are hidden, they are taken to be those that leave the bet the least."""
        odds = self._odds[steps.role, steps.total]
        hidden = steps.hidden[:, None]
        mass = np.einsum("sbr,sr->sb", odds, steps.left)
        if hidden.any():
            mass -= hidden * odds.min(axis=2)
        mean = mass / (steps.left.sum(axis=1)[:, None] - hidden)
        logs: Floats = np.log(steps.of_rank(odds) / mean)
        logs[steps.rank < 0] = self._worst
        return logs

    def feed(self, batch: b.Hands) -> Floats:
        steps = batch.exact_steps.where(np.isin(batch.exact_steps.role, self._roles))
        logs = batch.by_hand(steps, self._log_ratios(steps))
        return self._bets.feed(logs + self._at_stake(batch.charged)[:, None] * self._worst)

    def _at_stake(self, cards: Ints) -> Ints:
        """The most cards of a hand that these bets could have been made on."""
        return np.maximum(cards - 1, 0)

    def method(self) -> Method:
        return Method(self.leans[self._bets.best // len(_STRENGTHS)].name)


class BankerDraws(_Tilts):
    """His draws are face up, so this bet alone goes on where the players' cards are hidden."""

    name = "banker-draws"
    leans = (
        Lean("banker-spared", 0.38, {b.OWN: ("bust", -1)}),
        Lean("banker-spared", 0.3, {b.OWN: ("bad", -1)}),
        Lean("banker-favoured", 0.15, {b.OWN: ("top", 1)}),
        Lean("banker-uneven", 0.05, {b.OWN: ("bust", 1)}),
        *(
            Lean("banker-uneven", 0.03, {b.OWN: (event, sign)})
            for event in ("high", "picture")
            for sign in (1, -1)
        ),
    )

    def feed(self, batch: b.Hands) -> Floats:
        steps = batch.steps.where(batch.steps.role == b.OWN)
        return self._bets.feed(batch.by_hand(steps, self._log_ratios(steps)))


class PlayerDraws(_Tilts):
    name = "player-draws"
    leans = (
        Lean("player-busted", 0.3, {b.LATER: ("bust", 1)}),
        Lean("player-starved", 0.2, {b.SECOND: ("top", -1), b.LATER: ("top", -1)}),
        Lean("player-starved", 0.14, {b.SECOND: ("high", -1)}),
        Lean("player-uneven", 0.04, {b.LATER: ("bust", -1)}),
        *(
            Lean("player-uneven", 0.04, dict.fromkeys(roles, (event, sign)))
            for event in ("high", "picture")
            for sign in (1, -1)
            for roles in ((b.SECOND, b.LATER), (b.LATER,))
        ),
    )


class FirstCards(_Tilts):
    """A player's first card is bet on only after `round`: later he may have swapped a bad one."""

    name = "first-cards"
    leans = (
        Lean("first-cards", 0.3, {b.PLAYERS_FIRST: ("high", -1), b.BANKERS_FIRST: ("high", 1)}),
        Lean("first-cards", 0.15, {b.PLAYERS_FIRST: ("poor", 1), b.BANKERS_FIRST: ("high", 1)}),
        Lean("first-cards", 0.1, {b.PLAYERS_FIRST: ("ace", -1), b.BANKERS_FIRST: ("ace", 1)}),
        Lean("first-cards", 0.15, {b.PLAYERS_FIRST: ("high", -1)}),
        Lean("first-cards", 0.05, {b.PLAYERS_FIRST: ("poor", 1)}),
        Lean("first-cards", 0.15, {b.BANKERS_FIRST: ("high", 1)}),
        Lean("first-cards", 0.1, {b.BANKERS_FIRST: ("ace", 1)}),
    )

    def _at_stake(self, cards: Ints) -> Ints:
        return np.minimum(cards, 2)

"""Hypotheses that some simple event comes more or less often than the unseen cards say.

They assume no method, so they also see a peek, a stacked deal and a crooked program.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import ClassVar, NamedTuple

import numpy as np

from engine.detect.evidence import Method, smoothed_log
from engine.detect.hands import batch as b
from engine.detect.hands.batch import HandBatch, Scope, Steps
from engine.detect.hands.detector import HandDetector
from engine.detect.hands.mixture import ScopedMixture
from engine.game.glide import Role
from engine.game.hand import TWENTY_ONE, Softness
from engine.odds.hands import Bools, Floats, Ints
from engine.odds.totals import TOTALS, after_a_card, points_of
from engine.odds.values import gains

Event = Callable[[Ints, Ints], Bools]
"""Given the total that a card makes and the card's points: whether the event happens."""

EVENTS: dict[str, Event] = {
    "bust": lambda made, _card: made > TWENTY_ONE,
    "bad": lambda made, _card: (made > TWENTY_ONE) | (abs(made - 14) <= 2),
    "top": lambda made, _card: (made >= 20) & (made <= TWENTY_ONE),
    "high": lambda _made, card: card >= 10,
    "ace": lambda _made, card: card == 11,
    "picture": lambda _made, card: card <= 4,
    "poor": lambda _made, card: (card >= 4) & (card <= 7),
}
_ODDS = {1.25: 0.15, 1.6: 0.25, 2.5: 0.3, 5: 0.2, 25: 0.1}
"""By how much an event's odds are multiplied or divided, and the prior weight of that."""
MORE, LESS = 1, -1
_STRENGTHS = (0.025, 0.05, 0.1, 0.2, 0.4, 0.8)


class Tilt(NamedTuple):
    """A hypothesis: the fair chances are multiplied by these odds, and scaled to add up to 1."""

    name: str
    weight: float
    scope: Scope
    log_odds: Floats
    """By role, total, rival's total and rank."""


class TiltDetector(HandDetector):
    """A mixture of the `tilts` that a subclass lists, over the cards of its `roles`."""

    cause = "dealing"
    roles: ClassVar[tuple[int, ...]]

    def __init__(self, deck: int) -> None:
        self._deck = deck
        tilts, self._odds, self._worst = _tilt_tables(self.tilts, deck, Softness.FIXED)
        self._names = [tilt.name for tilt in tilts]
        self.mixture = ScopedMixture([t.weight for t in tilts], [t.scope for t in tilts])

    @staticmethod
    def tilts(deck: int, softness: Softness) -> list[Tilt]:
        raise NotImplementedError

    def feed(self, batch: HandBatch) -> Floats:
        steps = batch.steps.where(np.isin(batch.steps.role, self.roles))
        logs = batch.by_hand(steps, self._log_ratios(batch, steps))
        players, bankers = batch.hidden_players_draws[:, None], batch.hidden_bankers_draws[:, None]
        if players.any() or bankers.any():
            worst = self._worst[:, self.mixture.followed]
            logs += players * np.minimum(worst[b.SECOND], worst[b.LATER]) + bankers * worst[b.OWN]
            logs += np.where(players, worst[b.PLAYERS_FIRST], 0)
            logs += np.where(bankers, worst[b.BANKERS_FIRST], 0)
        return self.mixture.feed(batch, smoothed_log(np.exp(logs), b.FAIR_SHARE))

    def _log_ratios(self, batch: HandBatch, steps: Steps) -> Floats:
        return self._tilted(steps, steps.fair)

    def _tilted(self, steps: Steps, chances: Floats) -> Floats:
        """By step and hypothesis: the log of the tilted chance of the card over its own."""
        rivals = np.minimum(steps.rival, self._odds.shape[2] - 1)
        odds = self._odds[steps.role, steps.total, rivals]
        for softness in map(Softness, np.unique(steps.softness[steps.softness > 0]).tolist()):
            table, at = (
                _tilt_tables(self.tilts, self._deck, softness)[1],
                steps.softness == softness,
            )
            odds[at] = table[steps.role[at], steps.total[at], rivals[at]][
                ..., self.mixture.followed
            ]
        came = steps.of_rank(odds)
        missed = steps.rank == b.NOT_KNOWN
        came[missed] = odds[missed].min(axis=1)
        logs: Floats = np.log(came / (chances[:, None] @ odds)[:, 0])
        return logs

    def renew(self) -> None:
        is_kept = self.mixture.drop_failed()
        if not is_kept.all():
            self._odds = self._odds.compress(is_kept, axis=-1)

    def method(self, allowances: Floats) -> Method:
        best = self.mixture.best(allowances)
        return Method(self._names[best], choice=self.mixture.choice(best))


@cache
def _tilt_tables(
    make: Callable[[int, Softness], list[Tilt]], deck: int, softness: Softness
) -> tuple[list[Tilt], Floats, Floats]:
    """The tilts; their odds with a last axis for them; and by role, each one's least log factor."""
    tilts = make(deck, softness)
    log_odds = np.stack([tilt.log_odds for tilt in tilts], axis=-1)
    worst = (log_odds.min(axis=3) - log_odds.max(axis=3)).min(axis=(1, 2))
    return tilts, np.exp(log_odds), worst


def event_tilts(
    deck: int, softness: Softness, name: str, weight: float, events: Mapping[int, tuple[str, int]]
) -> list[Tilt]:
    """`events` gives for some roles an event, and whether it comes more often or less."""
    made, points = after_a_card(deck, softness)[0], points_of(deck)
    signs = np.zeros((b.ROLES, TOTALS, 1, len(points)))
    for role, (event, sign) in events.items():
        signs[role, :, 0] = np.where(EVENTS[event](made, points), sign, 0)
    scope = Scope.BANKER if set(events) <= {b.OWN, b.BANKERS_FIRST} else Scope.BOTH_SIDES
    return [Tilt(name, weight * w, scope, signs * np.log(odds)) for odds, w in _ODDS.items()]


class BankerDraws(TiltDetector):
    """Detects a lean in the banker's own draws, such as too few busts."""

    name, roles = "banker-draws", (b.OWN,)

    @staticmethod
    def tilts(deck: int, softness: Softness) -> list[Tilt]:
        kinds = [
            ("banker-spared", 0.38, ("bust", LESS)),
            ("banker-spared", 0.3, ("bad", LESS)),
            ("banker-favoured", 0.15, ("top", MORE)),
            ("banker-uneven", 0.05, ("bust", MORE)),
        ]
        for event in ("high", "picture"):
            kinds += [("banker-uneven", 0.03, (event, sign)) for sign in (MORE, LESS)]
        return [
            t
            for name, w, event in kinds
            for t in event_tilts(deck, softness, name, w, {b.OWN: event})
        ]


class PlayerDraws(TiltDetector):
    """Detects a lean in the players' draws, such as too many busts."""

    name, roles = "player-draws", (b.SECOND, b.LATER)

    @staticmethod
    def tilts(deck: int, softness: Softness) -> list[Tilt]:
        kinds = [
            ("player-busted", 0.3, {b.LATER: ("bust", MORE)}),
            ("player-starved", 0.2, {b.SECOND: ("top", LESS), b.LATER: ("top", LESS)}),
            ("player-starved", 0.14, {b.SECOND: ("high", LESS)}),
            ("player-uneven", 0.04, {b.LATER: ("bust", LESS)}),
        ]
        for event in ("high", "picture"):
            for sign in (MORE, LESS):
                for roles in ((b.SECOND, b.LATER), (b.LATER,)):
                    kinds.append(("player-uneven", 0.04, dict.fromkeys(roles, (event, sign))))
        return [tilt for kind in kinds for tilt in event_tilts(deck, softness, *kind)]


class ValueDrift(TiltDetector):
    """The safety net: any cheat that costs the player must lower the mean value of his hand.

    A card's odds are exp(-strength × what it adds to the player's mean result).
    """

    name, roles = "value-drift", (b.SECOND, b.LATER, b.OWN)

    @staticmethod
    def tilts(deck: int, softness: Softness) -> list[Tilt]:
        tilts = []
        for scope, weight in ((Scope.BOTH_SIDES, 0.7), (Scope.BANKER, 0.3)):
            gained = np.zeros((b.ROLES, TOTALS, TOTALS, len(points_of(deck))))
            for role in Role if scope is Scope.BOTH_SIDES else (Role.OWN,):
                gained[role] = gains(role, deck, softness)
            tilts += [Tilt("value", weight, scope, -s * gained) for s in _STRENGTHS]
        return tilts

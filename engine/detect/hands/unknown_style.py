"""Learns a glide of unknown style.

At each of a few rates it weighs thousands of rules for the players' draws, and as many for the
banker's own. Its forecast is the glide whose chance of holding a card is the weighted mean of the
rules. The weights come from earlier hands alone, so the e-value is valid however well they are
learned.
"""

from typing import NamedTuple

import numpy as np

from engine.detect.evidence import Floats, Ints, Method, Singles, hedged
from engine.detect.hands import hold_rules
from engine.detect.hands.batch import BANKERS_FIRST, HEDGE, NOT_KNOWN, HandBatch
from engine.detect.hands.detector import MixtureDetector, ScopedMixture
from engine.detect.hands.glide_filter import GlideFilter, hidden_draws_charge
from engine.detect.hands.hold_rules import HoldRules
from engine.detect.hands.rates import rates_around
from engine.game.glide import Role, Spot
from engine.odds.totals import TOTALS, points_of

_RATE_WEIGHTS = {0.24: 0.17, 0.45: 0.25, 0.7: 0.24, 1: 0.34}
_RATES = np.array(list(_RATE_WEIGHTS))
_APART, _ALIKE = slice(len(_RATES)), slice(len(_RATES), None)
"""The hypotheses of one rule for the players and another for himself, and of one rule for all."""
_ALIKE_WEIGHT = 0.08
_LAG = 12
"""The weights are renewed whenever the record has grown by one part in so many."""
_KEPT = 14
"""After n hands only the best _KEPT / n of the rules are followed, so that time stays linear."""
_FEWEST = 12


class _Governed(NamedTuple):
    """The steps that some rules govern, and the row of the rules' table for each."""

    steps: Ints
    situations: Ints


class _Learner:
    """The weight of each of some rules, at each rate."""

    def __init__(self, rules: HoldRules, hypotheses: slice) -> None:
        self.rules, self.hypotheses = rules, hypotheses
        self.holds = rules.holds
        self.logs = np.tile(np.log(rules.shares), (len(_RATES), 1))
        self._weights = self._normalised()

    def governed(self, glide: GlideFilter) -> _Governed:
        steps, roles = glide.steps, self.rules.roles
        last = BANKERS_FIRST if len(roles) == len(Role) else max(roles)
        part = np.flatnonzero((steps.role >= min(roles)) & (steps.role <= last))
        return _Governed(part, self.rules.situation(steps.role[part], steps.total[part], steps.rival[part]))

    def forecast(self, governed: _Governed) -> Singles:
        """By step, rank and rate: the chance that the card is held."""
        mean: Singles = np.minimum(self.holds[governed.situations] @ self._weights, 1)
        return mean * _RATES.astype(np.float32)

    def learn(self, glide: GlideFilter, governed: _Governed, beliefs: Singles, aheads: Singles) -> None:
        """Score each rule as if the rest of each hand went by the forecast."""
        is_seen = glide.steps.rank[governed.steps] != NOT_KNOWN
        part, situations = governed.steps[is_seen], governed.situations[is_seen]
        if not len(part):
            return
        rules = self.holds.shape[2]
        holds = self.holds[situations][:, :, None] * _RATES.astype(np.float32)[:, None]
        holds[glide.steps.role[part] == BANKERS_FIRST] = 1
        firsts = np.flatnonzero(np.diff(glide.hand[part], prepend=-1))
        lasts = np.append(firsts[1:], len(part)) - 1
        belief = np.repeat(beliefs[part[firsts], :, self.hypotheses], rules, axis=2)
        belief = glide.through(part, holds.reshape(len(part), holds.shape[1], -1), belief)
        belief = belief.reshape(*belief.shape[:2], len(_RATES), rules).transpose(0, 2, 1, 3)
        ahead = aheads[part[lasts], :, self.hypotheses].transpose(0, 2, 1)[:, :, None]
        self.logs += np.log((ahead @ belief)[:, :, 0] + HEDGE).sum(axis=0, dtype=float)

    def renew(self, hands: int) -> None:
        self.logs -= self.logs.max(axis=1, keepdims=True)
        count = max(_FEWEST, len(self.rules.shares) * _KEPT // hands)
        if self.logs.shape[1] > 1.2 * count:
            best = np.argsort(-self.logs.max(axis=0), kind="stable")[:count]
            self.holds, self.logs = self.holds.take(best, axis=2), self.logs.take(best, axis=1)
        self._weights = self._normalised()

    def _normalised(self) -> Singles:
        weights = np.exp(np.maximum(self.logs, -50))
        normalised: Singles = (weights / weights.sum(axis=1, keepdims=True)).T.astype(np.float32)
        return normalised


class UnknownStyle(MixtureDetector):
    name, cause = "unknown-style", "dealing"

    def __init__(self, deck: int) -> None:
        self._deck = deck
        self._learners = (
            _Learner(hold_rules.against_players(deck), _APART),
            _Learner(hold_rules.for_himself(deck), _APART),
            _Learner(hold_rules.against_all(deck), _ALIKE),
        )
        kinds = (1 - _ALIKE_WEIGHT, _ALIKE_WEIGHT)
        self.mixture = ScopedMixture(np.outer(kinds, list(_RATE_WEIGHTS.values())))
        self._hands, self._renewal = 0, 2

    def feed(self, batch: HandBatch) -> Floats:
        ratios, start = [], 0
        while start < len(batch):
            stop = min(len(batch), start + self._renewal - self._hands)
            ratios.append(self._forecast_and_learn(GlideFilter(batch, start, stop)))
            self._hands += stop - start
            start = stop
            if self._hands == self._renewal:
                self._renewal += 2 + self._hands // _LAG
                for learner in self._learners:
                    learner.renew(self._hands)
        rates = np.tile(_RATES, 2)
        charge = hidden_draws_charge(batch, rates, rates)
        return self.mixture.feed(batch, hedged(np.concatenate(ratios) * charge, HEDGE))

    def _forecast_and_learn(self, glide: GlideFilter) -> Floats:
        holds = np.zeros((*glide.steps.left.shape, 2 * len(_RATES)), dtype=np.float32)
        governed = [learner.governed(glide) for learner in self._learners]
        for learner, part in zip(self._learners, governed, strict=True):
            holds[part.steps, :, learner.hypotheses] = learner.forecast(part)
        holds[glide.steps.role == BANKERS_FIRST] = 1
        ratios, beliefs = glide.forward(holds)
        aheads = glide.backward(holds)
        for learner, part in zip(self._learners, governed, strict=True):
            learner.learn(glide, part, beliefs, aheads)
        return ratios

    def method(self, allowances: Floats) -> Method:
        is_alike, rate = divmod(self.mixture.best(allowances), len(_RATES))
        hypotheses = _ALIKE if is_alike else _APART
        best = {
            role: (learner.rules, learner.holds[:, :, learner.logs[rate].argmax()] > 0)
            for learner in self._learners
            if learner.hypotheses is hypotheses
            for role in learner.rules.roles
        }
        places = {value: place for place, value in enumerate(points_of(self._deck).tolist())}

        def style(spot: Spot, bottom: int) -> bool:
            rules, holds = best[spot.role]
            if bottom not in places:
                return False
            return bool(holds[rules.situation(*map(np.asarray, spot)), places[bottom]])

        totals = np.arange(TOTALS)
        roles = tuple(
            role
            for role, (rules, holds) in best.items()
            if holds[rules.situation(np.array(role), totals, totals)].any()
        )
        rates = rates_around(_RATES, (self.mixture.logs - self.mixture.log_priors)[hypotheses])
        return Method("unknown", rates, roles=roles or tuple(Role), style=style)

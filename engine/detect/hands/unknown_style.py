"""Learns a glide of unknown style.

At each of a few rates it weighs thousands of rules for the players' draws, and as many for the
banker's own. Its forecast is the glide whose chance of holding a card is the weighted mean of the
rules. The weights come from earlier hands alone, so the e-value is valid however well they are
learned.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.detect.evidence import Method, Singles, log_sum, smoothed_log
from engine.detect.hands import hold_rules
from engine.detect.hands.batch import BANKERS_FIRST, FAIR_SHARE, NOT_KNOWN, OWN, HandBatch
from engine.detect.hands.detector import HandDetector
from engine.detect.hands.glide_filter import Forward, GlideFilter, StepRange, hidden_draws_charge
from engine.detect.hands.hold_rules import HoldRules
from engine.detect.hands.mixture import ScopedMixture
from engine.detect.hands.rates import rates_around
from engine.game.glide import Role, Spot
from engine.odds.hands import Floats, Ints
from engine.odds.totals import TOTALS, points_of

_RATE_WEIGHTS = {0.24: 0.17, 0.45: 0.25, 0.7: 0.24, 1: 0.34}
_RATES = np.array(list(_RATE_WEIGHTS), dtype=float)
_SINGLE_RATES = _RATES.astype(np.float32)
_APART = slice(len(_RATES))
"""The hypotheses, by rate, of one rule for the players' draws and another for the banker's."""
_ALIKE = slice(len(_RATES), None)
"""The hypotheses, by rate, of one rule for all draws."""
_ALIKE_WEIGHT = 0.05
_EARLY = 250
_EARLY_LAG, _LATE_LAG = 12, 4
"""The weights are renewed whenever the record has grown by one part in so many. They change
fastest in the first _EARLY hands."""
_LEAST_LAG = 2
_KEPT = 16
"""After n hands only the best _KEPT / n of the rules are followed, so that time stays linear."""
_FEWEST = 12
_LEARNING = 4000
"""After about so many hands too few rules are left to learn from, and the forecast is fixed."""
_LEARNING_NOTHING = 2000
"""The forecast is fixed after so many hands if the likeliest rules then hold no card."""


class _Governed(NamedTuple):
    """The steps that some rules govern, and what the rules hold there by step, rank and rule."""

    steps: Ints
    holds: NDArray[np.uint8]


class _Learner:
    """Learns which of a set of rules the banker follows, as each rule's weight at each rate."""

    def __init__(self, rules: HoldRules, hypotheses: slice) -> None:
        self.rules, self.hypotheses = rules, hypotheses
        self.holds = rules.holds
        self.logs: Floats = np.tile(np.log(rules.weights), (len(_RATES), 1))
        self._renewed_weights = self._weights()
        self.uncertainty = self._uncertainty()

    def governed(self, glide: GlideFilter) -> _Governed:
        steps, roles = glide.steps, self.rules.roles
        last = BANKERS_FIRST if len(roles) == len(Role) else max(roles)
        part = np.flatnonzero((steps.role >= min(roles)) & (steps.role <= last))
        holds = self.holds[self.rules.situation(steps.role[part], steps.risk_total[part])]
        holds[steps.role[part] == BANKERS_FIRST] = 1
        return _Governed(part, holds)

    def forecast(self, governed: _Governed) -> Singles:
        """By step, rank and rate: the chance that the card is held, as of the last renewal."""
        steps, ranks, rules = governed.holds.shape
        mean = (
            governed.holds.reshape(steps * ranks, rules).astype(np.float32)
            @ self._renewed_weights.T
        )
        chances: Singles = np.minimum(mean, 1).reshape(steps, ranks, len(_RATES)) * _SINGLE_RATES
        return chances

    def learn(
        self, glide: GlideFilter, governed: _Governed, forward: Forward, aheads: Singles
    ) -> Floats:
        """Score each rule as if the rest of each hand went by the forecast.

        Returns each hand's ratio by rate: the mean over the rules, by their weights just before it.
        """
        ratios = forward.ratios[:, self.hypotheses].copy()
        is_whole = ~np.isin(glide.hand[governed.steps], glide.hands_with_a_missed_draw)
        part = governed.steps[is_whole]
        if not len(part):
            return ratios
        hands, firsts, lengths = np.unique(glide.hand[part], return_index=True, return_counts=True)
        order = np.argsort(-lengths, kind="stable")
        firsts, lengths = firsts[order], lengths[order]
        before = forward.beliefs[part[firsts], :, self.hypotheses]
        after = aheads[part[firsts + lengths - 1], :, self.hypotheses]
        holds = governed.holds if is_whole.all() else governed.holds[is_whole]
        by_rule = glide.under_rules(
            StepRange(part, firsts, lengths, before, after), holds, _SINGLE_RATES
        )

        logs = np.empty_like(by_rule)
        logs[order] = np.log((1 - FAIR_SHARE) * by_rule + FAIR_SHARE)
        np.cumsum(logs, axis=0, out=logs)
        self.logs -= log_sum(self.logs)[:, None]
        so_far = log_sum(logs + self.logs.astype(np.float32))
        self.logs += logs[-1]
        ratios[hands] = (np.exp(np.diff(so_far, axis=0, prepend=0)) - FAIR_SHARE) / (1 - FAIR_SHARE)
        return ratios

    def renew(self, hands: int) -> None:
        self.logs -= self.logs.max(axis=1, keepdims=True)
        count = max(_FEWEST, len(self.rules.weights) * _KEPT // hands)
        if self.logs.shape[1] > 1.2 * count:
            best = np.argpartition(-self.logs.max(axis=0), count)[:count]
            self.holds, self.logs = self.holds.take(best, axis=2), self.logs.take(best, axis=1)
        self._renewed_weights = self._weights()
        self.uncertainty = self._uncertainty()

    def likeliest_holds_a_card(self) -> bool:
        """Whether at some rate the likeliest rule ever holds a card back."""
        return bool(self.holds[:, :, self.logs.argmax(axis=1)].any())

    def _weights(self) -> Singles:
        logs = self.logs - self.logs.max(axis=1, keepdims=True)
        weights = np.exp(np.maximum(logs, -50), dtype=np.float32)
        normalised: Singles = weights / weights.sum(axis=1, keepdims=True)
        return normalised

    def _uncertainty(self) -> Singles:
        """By rate: the weight of the rules other than the best."""
        rest: Singles = 1 - self._renewed_weights.max(axis=1)
        return rest


class UnknownStyle(HandDetector):
    """Detects a glide by any simple rule, which it learns from the earlier hands."""

    name, cause = "unknown-style", "dealing"

    def __init__(self, deck: int) -> None:
        self._deck = deck
        self._learners = (
            _Learner(hold_rules.against_players(deck), _APART),
            _Learner(hold_rules.for_the_banker(deck), _APART),
            _Learner(hold_rules.against_all(deck), _ALIKE),
        )
        kinds = (1 - _ALIKE_WEIGHT, _ALIKE_WEIGHT)
        self.mixture = ScopedMixture(np.outer(kinds, list(_RATE_WEIGHTS.values())))
        self._hands, self._next_renewal = 0, 3
        self._is_learning = True

    def feed(self, batch: HandBatch) -> Floats:
        ratios, start = [], 0
        while start < len(batch) and self._is_learning:
            stop = min(len(batch), start + self._next_renewal - self._hands)
            ratios.append(self._forecast_and_learn(GlideFilter(batch, start, stop)))
            self._hands += stop - start
            start = stop
            if self._hands == self._next_renewal:
                last = _LEARNING if self._has_learned_a_glide() else _LEARNING_NOTHING
                self._is_learning = self._hands < last
                lag = _EARLY_LAG if self._hands < _EARLY else _LATE_LAG
                self._next_renewal += _LEAST_LAG + self._hands // lag
                for learner in self._learners:
                    learner.renew(self._hands)
        if start < len(batch):
            ratios.append(self._as_learned(batch, start))
        rates = np.tile(_RATES, 2)
        factors = np.concatenate(ratios) * hidden_draws_charge(batch, rates, rates)
        # A hand with a missed draw is charged as if all its draws were hidden.
        steps = batch.steps
        missed = steps.hand[steps.rank == NOT_KNOWN]
        draws = np.bincount(steps.hand[steps.role <= OWN], minlength=len(batch))
        draws += batch.hidden_players_draws
        factors[missed] = (1 - rates) ** draws[missed, None]
        return self.mixture.feed(batch, smoothed_log(factors, FAIR_SHARE))

    def _has_learned_a_glide(self) -> bool:
        return any(learner.likeliest_holds_a_card() for learner in self._learners)

    def _as_learned(self, batch: HandBatch, start: int) -> Floats:
        """The ratios from that hand on. If no glide has been learned, the forecast is fair."""
        if not self._has_learned_a_glide():
            return np.ones((len(batch) - start, 2 * len(_RATES)))
        glide = GlideFilter(batch, start)
        return glide.ratios(self._forecast(glide)[0], np.arange(len(glide.steps)))

    def _forecast(self, glide: GlideFilter) -> tuple[Singles, list[_Governed]]:
        holds = np.zeros((*glide.steps.left.shape, 2 * len(_RATES)), dtype=np.float32)
        governed = [learner.governed(glide) for learner in self._learners]
        for learner, part in zip(self._learners, governed, strict=True):
            holds[part.steps, :, learner.hypotheses] = learner.forecast(part)
        holds[glide.steps.role == BANKERS_FIRST] = 1
        return holds, governed

    def _forecast_and_learn(self, glide: GlideFilter) -> Floats:
        holds, governed = self._forecast(glide)
        forward, aheads = glide.forward(holds), glide.backward(holds)
        players, bankers, _alike = self._learners
        by_players, by_bankers, alike = (
            learner.learn(glide, part, forward, aheads)
            for learner, part in zip(self._learners, governed, strict=True)
        )
        # Either is a valid forecast. The side with more left to learn gains more from being exact.
        apart = np.where(players.uncertainty >= bankers.uncertainty, by_players, by_bankers)
        ratios: Floats = np.maximum(np.hstack([apart, alike]), 0)
        return ratios

    def method(self, allowances: Floats) -> Method:
        likeliest = self.mixture.best(allowances)
        kind, rate = divmod(likeliest, len(_RATES))
        hypotheses = _APART if kind == 0 else _ALIKE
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
            situation = rules.situation(np.array(spot.role), np.array(spot.total))
            return bool(holds[situation, places[bottom]])

        totals = np.arange(TOTALS)
        roles = tuple(
            role
            for role, (rules, holds) in best.items()
            if holds[rules.situation(np.array(role), totals)].any()
        )
        choice = self.mixture.choice(likeliest)
        rates = rates_around(_RATES, self.mixture.fits(choice)[hypotheses])
        return Method("unknown", rates, roles=roles or tuple(Role), style=style, choice=choice)

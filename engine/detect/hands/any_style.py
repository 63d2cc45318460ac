"""Learns a glide of unknown style.

At each of a few rates it weighs thousands of rules for the players' draws, and as many for the
banker's own. Its forecast is the glide whose chance of holding a card is the weighted mean of the
rules. The weights come from earlier hands alone, so the bet is fair however well they are learned.
"""

import numpy as np

from engine.detect.evidence import Detector, Floats, Ints, Method, Mixture, Singles, hedged
from engine.detect.hands import habits
from engine.detect.hands.batch import HEDGE, OWN, Hands
from engine.detect.hands.filter import Chain
from engine.game.glide import Role, Spot
from engine.odds.holds import TOTALS, points_of

_RATE_SHARES = {1: 0.34, 0.7: 0.24, 0.45: 0.25, 0.24: 0.17}
_RATES = np.array(list(_RATE_SHARES))
_APART, _ALIKE = slice(len(_RATES)), slice(len(_RATES), None)
"""The bets on a rule for the players and another for himself, and those on one rule for all."""
_ALIKE_SHARE = 0.08
_LAG = 12
"""The weights are renewed whenever the record has grown by one part in so many."""
_KEPT = 14
"""After n hands only the best _KEPT / n of the rules are followed, so that time stays linear."""
_FEWEST = 12


class _Rules:
    """The weight of each rule, at each rate."""

    def __init__(self, known: habits.Habits, bets: slice) -> None:
        self.known, self.bets = known, bets
        self.holds = known.holds
        self.logs = np.tile(np.log(known.shares), (len(_RATES), 1))

    def offer(self, chain: Chain) -> tuple[Ints, Singles]:
        """The steps that these rules govern, and `holds` for them by step, rate, rank and rule."""
        steps, roles = chain.steps, self.known.roles
        last = steps.role.max(initial=0) if len(roles) == len(Role) else max(roles)
        part = np.flatnonzero((steps.role >= min(roles)) & (steps.role <= last))
        situations = self.known.situation(steps.role[part], steps.total[part], steps.rival[part])
        holds = self.holds[situations, None] * _RATES.astype(np.float32)[:, None, None]
        holds[steps.role[part] > OWN] = 1
        return part, holds

    def mean(self, holds: Singles) -> Floats:
        weights = np.exp(np.maximum(self.logs - self.logs.max(axis=1, keepdims=True), -50))
        weights /= weights.sum(axis=1, keepdims=True)
        mean = holds @ weights.astype(np.float32)[..., None]
        return np.asarray(np.minimum(mean[..., 0], 1), dtype=float)

    def keep_best(self, hands: int) -> None:
        count = max(_FEWEST, len(self.known.shares) * _KEPT // hands)
        if len(self.logs.T) > 1.2 * count:
            self.logs -= self.logs.max(axis=1, keepdims=True)
            best = np.argsort(-self.logs.max(axis=0), kind="stable")[:count]
            self.holds, self.logs = self.holds.take(best, axis=2), self.logs.take(best, axis=1)


class AnyStyle(Detector[Hands]):
    name, cause = "unknown-style", "dealing"

    def __init__(self, deck: int) -> None:
        self._deck = deck
        self._rules = (
            _Rules(habits.against_players(deck), _APART),
            _Rules(habits.for_himself(deck), _APART),
            _Rules(habits.against_all(deck), _ALIKE),
        )
        self._bets = Mixture(np.outer((1 - _ALIKE_SHARE, _ALIKE_SHARE), [*_RATE_SHARES.values()]))
        self._hands = 0

    def feed(self, batch: Hands) -> Floats:
        logs, start = [], 0
        while start < len(batch):
            stop = min(len(batch), start + 2 + self._hands // _LAG)
            logs.append(self._play(Chain(batch, start, stop)))
            self._hands += stop - start
            start = stop
            for rules in self._rules:
                rules.keep_best(self._hands)
        return self._bets.feed(np.concatenate(logs))

    def _play(self, chain: Chain) -> Floats:
        holds = chain.no_glide(2 * len(_RATES))
        offers = [(rules, *rules.offer(chain)) for rules in self._rules]
        for rules, part, offered in offers:
            holds[part, rules.bets] = rules.mean(offered)
        ratios, beliefs = chain.forward(holds)
        aheads = chain.backward(holds)
        for rules, part, offered in offers:
            if len(part):
                ends = beliefs[part, rules.bets], aheads[part, rules.bets]
                rules.logs += np.log(chain.with_rules(part, offered, *ends) + HEDGE).sum(axis=0)
        return hedged(ratios * chain.worst_case(np.tile(_RATES, 2)), HEDGE)

    def method(self) -> Method:
        alike, rate = divmod(self._bets.best, len(_RATES))
        best = {
            role: (rules.known, rules.holds[:, :, rules.logs[rate].argmax()] > 0)
            for rules in self._rules
            if (rules.bets is _ALIKE) == alike
            for role in rules.known.roles
        }
        places = {value: place for place, value in enumerate(points_of(self._deck).tolist())}

        def style(spot: Spot, bottom: int) -> bool:
            known, holds = best[spot.role]
            return bool(holds[known.situation(*map(np.asarray, spot)), places[bottom]])

        totals = np.arange(TOTALS)
        roles = tuple(
            role
            for role, (known, holds) in best.items()
            if holds[known.situation(np.array(role), totals, totals)].any()
        )
        return Method("unknown", float(_RATES[rate]), roles=roles or tuple(Role), style=style)

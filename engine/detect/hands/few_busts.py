"""Hypotheses that the banker busts only some part as often as he should, whatever his total.

They fit a careful glide a little less well than its own likelihood does. But a bust is the worst
that can befall them, and a hand has at most one, so a missed hand costs them little.
"""

import numpy as np

from engine.detect.evidence import Method, row_sums
from engine.detect.hands.batch import NOT_KNOWN, OWN, HandBatch, Scope, Steps
from engine.detect.hands.detector import HandDetector
from engine.detect.hands.mixture import ScopedMixture
from engine.game.hand import TWENTY_ONE
from engine.odds.hands import Floats, Ints

_PARTS = np.array([0.5, 0.62, 0.7, 0.78])
_STANDS_AT_MOST_ON = 17


class FewBusts(HandDetector):
    """A bust has the factor of that part, and every other card shares what is left."""

    name, cause = "few-busts", "dealing"

    def __init__(self, deck: int) -> None:
        self._deck, self._highest_drawn_on = deck, 0
        self.mixture = ScopedMixture(np.ones(len(_PARTS)), Scope.BANKER)

    def feed(self, batch: HandBatch) -> Floats:
        # Only an ace can take a second card past 21, and two aces are no bust.
        steps = batch.steps.where(batch.steps.role == OWN)
        busts = (steps.made(self._deck) > TWENTY_ONE) & (steps.place[:, None] > 1)
        risk = row_sums(busts * steps.fair)[:, None]
        if_safe = (1 - risk * _PARTS) / np.maximum(1 - risk, 1e-9)
        # No draw is weighed after one that was not seen, so that one stands for a bust.
        is_bust = steps.of_rank(busts) | (steps.rank == NOT_KNOWN)
        factors = np.where(risk > 1 - 1e-9, 1, np.where(is_bust[:, None], _PARTS, if_safe))
        logs = batch.by_hand(steps, np.log(factors))
        logs[batch.hidden_bankers_draws > 0] = np.log(_PARTS)
        logs[self._cut_short(steps)] = np.log(_PARTS)
        return self.mixture.feed(batch, logs, least=np.log(_PARTS))

    def _cut_short(self, steps: Steps) -> Ints:
        """The hands that end on a total that he draws on: their bust card may be left out."""
        drawn_on = np.where(steps.risk_total < _STANDS_AT_MOST_ON, steps.risk_total, 0)
        highest = np.maximum.accumulate(np.append(self._highest_drawn_on, drawn_on))
        self._highest_drawn_on = int(highest[-1])
        is_last = np.diff(steps.hand, append=-1) != 0
        is_short = steps.of_rank(steps.made(self._deck)) <= highest[1:]
        hands: Ints = steps.hand[is_last & is_short]
        return hands

    def method(self, allowances: Floats) -> Method:
        return Method("few-busts", choice=self.mixture.choice(self.mixture.best(allowances)))

"""How much likelier the draws are if the deck is a little lower or higher than the count says.

Cards that left the deck unwritten do that: busts that were left out, or good first cards that were
kept through a shuffle. It is too slight to matter in an evening, but adds up over many.
"""

import math

import numpy as np

from engine.detect.hands.batch import OWN, HandBatch, Scope
from engine.odds.hands import Floats
from engine.odds.totals import points_of

_SLOPES = np.array([-0.025, -0.01, 0.01, 0.025])
"""A card's odds are exp(slope × its points). 0.01 changes the chance of a bust by about 0.012."""
_PRIOR = math.log(0.1)


class MiscountModel:
    """Gives the allowance for draws whose mean points are slightly off, for each Scope."""

    def __init__(self, deck: int) -> None:
        self._odds = np.exp(np.outer(points_of(deck), _SLOPES))
        self._scores = np.full((len(Scope), len(_SLOPES)), _PRIOR)

    def feed(self, batch: HandBatch) -> Floats:
        """By hand and scope: the log by which the evidence is divided."""
        steps = batch.seen_steps
        logs = np.log(self._odds[steps.rank] / (steps.fair @ self._odds))
        in_scope = np.zeros((len(steps), len(Scope), 1), dtype=bool)
        in_scope[steps.role <= OWN, Scope.BOTH_SIDES] = True
        in_scope[steps.role == OWN, Scope.BANKER] = True
        in_scope[steps.place > 1, Scope.FROM_THIRD_CARD] = True
        by_hand = batch.by_hand(steps, np.where(in_scope, logs[:, None], 0))
        scores = self._scores + np.cumsum(by_hand, axis=0)
        self._scores = scores[-1]
        allowances: Floats = scores.max(axis=2, initial=0)
        return allowances

"""Bets that cards which lay together in the discard come together again after the shuffle."""

import numpy as np

from engine.detect.evidence import Detector, Floats, Method, Mixture
from engine.detect.hands.batch import OWN, Hands

_SURVIVAL = np.array([0.08, 0.15, 0.3, 0.5, 0.75])
_REACHES = ((1,), (-1, 1, 2, 3))
"""How far from the last card drawn the next one lay in the discard."""
_EDGE = 3


class Order(Detector[Hands]):
    name, cause = "surviving-order", "shuffle"

    def __init__(self) -> None:
        self._bets = Mixture(np.ones((len(_REACHES), len(_SURVIVAL))))

    def feed(self, batch: Hands) -> Floats:
        steps = batch.exact_steps
        steps = steps.where((steps.role <= OWN) & (steps.last >= 0))
        old = np.pad(batch.discards, ((0, 0), (0, _EDGE)), constant_values=-1)[steps.discard]
        if batch.by_card:
            came, left = steps.card, 1 - (steps.gone[:, None] >> np.maximum(old, 0) & 1)
        else:
            came, left = steps.rank, np.take_along_axis(steps.left, old, axis=1)
        left = left * (old >= 0)
        was_last = old == steps.last[:, None]

        ratios = np.ones((len(old), len(_REACHES)))
        for place, reach in enumerate(_REACHES):
            near = np.sum([np.roll(was_last, step, axis=1) for step in reach], axis=0)
            mass = (near * left).sum(axis=1)
            hits = (near * (old == came[:, None])).sum(axis=1) * steps.left.sum(axis=1)
            np.divide(hits, mass, out=ratios[:, place], where=mass > 0)
        logs = batch.by_hand(steps, np.log1p(_SURVIVAL * (ratios[..., None] - 1)))
        return self._bets.feed(logs + batch.charged[:, None, None] * np.log1p(-_SURVIVAL))

    def method(self) -> Method:
        return Method("neighbours")

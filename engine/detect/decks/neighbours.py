"""Bets that a card lies as it lay before the shuffle: by its old neighbours, or near its place."""

from functools import cache

import numpy as np

from engine.detect.decks.batch import Decks, one_hot
from engine.detect.evidence import Detector, Floats, Method, Mixture

_SURVIVAL = np.array([0.02, 0.05, 0.1, 0.2, 0.35, 0.55, 0.75, 0.92])
_SHARES = {
    "next": 0.26, "either": 0.12, "near": 0.14, "interleaved": 0.2, "last": 0.08,
    "place": 0.1, "mirrored": 0.1,
}  # fmt: skip
_FADE = 0.7


@cache
def _kernels(width: int) -> dict[str, Floats]:
    """By one place and another: how likely the card at the second is to follow the first."""
    places = np.arange(width)
    apart = places - places[:, None]
    spread = max(2, width / 9)
    return {
        "next": (apart == 1) * 1.0,
        "last": (apart == -1) * 1.0,
        "either": (abs(apart) == 1) * 1.0,
        "near": (apart != 0) * _FADE ** abs(apart),
        "lags": (apart < 0) * _FADE ** abs(apart),
        "place": np.exp(-abs(apart) / spread),
        "mirrored": np.exp(-abs(apart[::-1]) / spread),
    }


class Neighbours(Detector[Decks]):
    name, cause = "neighbour", "shuffle"

    def __init__(self) -> None:
        self._bets = Mixture(np.outer(list(_SHARES.values()), np.ones(len(_SURVIVAL))))

    def feed(self, batch: Decks) -> Floats:
        logs = np.zeros((len(batch), len(_SHARES), len(_SURVIVAL)))
        if batch.shoe.longest > 2:
            for place, name in enumerate(_SHARES):
                ratios = batch.lean(hints(batch, name))
                logs[:, place] = np.log1p(_SURVIVAL * (ratios[..., None] - 1)).sum(axis=1)
        return self._bets.feed(logs)

    def method(self) -> Method:
        name = list(_SHARES)[self._bets.best // len(_SURVIVAL)]
        return Method("places" if name in ("place", "mirrored") else "neighbours")


def hints(batch: Decks, name: str) -> Floats:
    """By deck, place and symbol: how much the old order speaks for that symbol there."""
    symbols, kernels = len(batch.shoe.symbols), _kernels(batch.shoe.longest)
    old = one_hot(batch.before, symbols)
    if name in ("place", "mirrored"):
        return kernels[name] @ old
    follows = old.transpose(0, 2, 1) @ (kernels["next" if name == "interleaved" else name] @ old)
    # A riffle parts two neighbours by a few cards of the other half.
    recent = (
        kernels["lags"] @ batch.came if name == "interleaved" else one_hot(batch.previous, symbols)
    )
    return recent @ follows

"""Models of shuffling. Each gives the cards' old places, in their new order."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from engine.game.rules import RuleError

Order = NDArray[np.intp]
Shuffle = Callable[[int, np.random.Generator], Order]

FORMS = ("perfect", "riffle:1…99", "riffle:1…99+cut", "overhand:1…99")
OVERHAND_PACKET = 5
"""The mean number of cards that fall together in an overhand pass."""


def perfect(size: int, rng: np.random.Generator) -> Order:
    return rng.permutation(size)


def riffle(size: int, rng: np.random.Generator, *, times: int, cut: bool = False) -> Order:
    """The Gilbert-Shannon-Reeds model: each place is filled from a half chosen by a coin."""
    order = np.arange(size)
    for _ in range(times):
        places = np.argsort(rng.integers(2, size=size), kind="stable")
        order[places] = order.copy()
    return np.roll(order, rng.integers(size)) if cut else order


def overhand(size: int, rng: np.random.Generator, *, times: int) -> Order:
    """Pemantle's model: the deck breaks into packets, which fall in reverse order."""
    order = np.arange(size)
    for _ in range(times):
        packet = np.cumsum(rng.random(size) < 1 / OVERHAND_PACKET, dtype=np.intp)
        order = order[np.argsort(-packet, kind="stable")]
    return order


def named(name: str) -> Shuffle:
    """The shuffle written in one of FORMS."""
    if name == "perfect":
        return perfect
    if match := re.fullmatch(r"riffle:([1-9][0-9]?)(\+cut)?", name):
        return partial(riffle, times=int(match[1]), cut=bool(match[2]))
    if match := re.fullmatch(r"overhand:([1-9][0-9]?)", name):
        return partial(overhand, times=int(match[1]))
    raise RuleError("shuffle", name, FORMS)

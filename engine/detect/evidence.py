"""What every detector is: a weighted mean of bets that a fair table cannot beat."""

from dataclasses import dataclass
from typing import ClassVar, Generic, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.game.cards import Card
from engine.game.glide import Role, Style

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Cause = Literal["dealing", "shuffle", "deck"]
Batch = TypeVar("Batch")


@dataclass(frozen=True, slots=True)
class Method:
    """The bet of a detector that has done best, as a guess at what is going on."""

    name: str
    rate: float | None = None
    number: int | None = None
    """Riffles, a seat or a first hand, as the name calls for."""
    cards: tuple[Card, ...] = ()
    roles: tuple[Role, ...] = ()
    style: Style | None = None


class Detector(Generic[Batch]):
    name: ClassVar[str]
    cause: ClassVar[Cause]

    def feed(self, batch: Batch) -> Floats:
        """The log of the evidence after each hand or deck of the batch."""
        raise NotImplementedError

    def method(self) -> Method:
        raise NotImplementedError


def log_sum(logs: Floats) -> Floats:
    """log(sum(exp)) along the last axis."""
    top = logs.max(axis=-1)
    total: Floats = top + np.log(np.exp(logs - top[..., None]).sum(axis=-1))
    return total


def hedged(ratios: Floats, share: float) -> Floats:
    """The log of a bet that keeps `share` of its money back, so that one slip cannot ruin it."""
    return np.log((1 - share) * ratios + share)


class Mixture:
    """Bets that start with fixed shares of one unit."""

    def __init__(self, weights: ArrayLike) -> None:
        shares = np.asarray(weights, dtype=float).ravel()
        self.wealth: Floats = np.log(shares / shares.sum())

    def feed(self, log_ratios: Floats) -> Floats:
        """Take a row for each hand or deck, and give the log of the total after each."""
        wealth = self.wealth + np.cumsum(log_ratios.reshape(len(log_ratios), -1), axis=0)
        self.wealth = wealth[-1]
        return log_sum(wealth)

    @property
    def best(self) -> int:
        return int(self.wealth.argmax())

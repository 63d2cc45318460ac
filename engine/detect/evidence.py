"""What every detector is: a weighted mean of e-values, one for each of its hypotheses.

A hypothesis forecasts each card from the past alone. Its e-value is the product of its forecasts
over the fair ones, so on a fair deal each new factor has a mean of at most 1.
"""

from dataclasses import dataclass
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.game.cards import Card
from engine.game.glide import Role, Style
from engine.odds.hands import Floats

Singles = NDArray[np.float32]
Cause = Literal["dealing", "shuffle", "deck"]
CAUSES: tuple[Cause, ...] = ("dealing", "shuffle", "deck")
Batch = TypeVar("Batch")

NEVER = -1e9
"""Stands for the log of 0, and unlike infinity can be subtracted from itself."""


class Range(NamedTuple):
    low: float
    high: float


class Choice(NamedTuple):
    """Whom a cheat seems to pick, and when. None stands for no claim."""

    only_the_writer: bool | None
    stretches: tuple[int, ...] | None
    """The crooked ones, from 0, where some are not."""
    log10_by_stretch: tuple[float, ...]
    """The evidence of each by itself, for the likeliest hypothesis."""


@dataclass(frozen=True, slots=True)
class Method:
    """A detector's best hypothesis, as a guess at what is going on."""

    name: str
    rates: Range | None = None
    """The rates of a glide that fit the record."""
    number: int | None = None
    """By `name`: a number of riffles or repeats, a seat, or a place."""
    cards: tuple[Card, ...] = ()
    roles: tuple[Role, ...] = ()
    style: Style | None = None
    choice: Choice | None = None


class Detector(Generic[Batch]):
    """A test of one kind of unfairness. It follows one record from its start, a batch at a time."""

    name: ClassVar[str]
    cause: ClassVar[Cause]

    def feed(self, batch: Batch) -> Floats:
        """The log of the e-value after each hand or deck of the batch."""
        raise NotImplementedError

    def method(self) -> Method:
        """The hypothesis that fits the record best so far."""
        raise NotImplementedError


def log_sum(logs: NDArray[np.floating]) -> Floats:
    """log(sum(exp)) along the last axis."""
    top = logs.max(axis=-1)
    total: Floats = top + np.log(row_sums(np.exp(logs - top[..., None])))
    return total


def row_sums(values: NDArray[np.floating]) -> Floats:
    """The sums along the last axis. On short rows this is several times as quick as `sum`."""
    sums: Floats = np.einsum("...k->...", values)
    return sums


def smoothed_log(ratios: Floats, share: float) -> Floats:
    """The log factor of a forecast that is mixed with a `share` of the fair one.

    The mixing keeps one miswritten card from making the e-value 0.
    """
    return np.log((1 - share) * ratios + share)


class Mixture:
    """The weighted mean of the e-values of some hypotheses. The weights are scaled to sum to 1."""

    def __init__(self, weights: ArrayLike) -> None:
        priors = np.asarray(weights, dtype=float).ravel()
        self._logs: Floats = np.log(priors / priors.sum())

    def feed(self, log_ratios: Floats) -> Floats:
        """Take a row of log factors for each hand or deck. Give the log e-value after each."""
        logs = self._logs + np.cumsum(log_ratios.reshape(len(log_ratios), -1), axis=0)
        self._logs = logs[-1]
        return log_sum(logs)

    @property
    def best(self) -> int:
        return int(self._logs.argmax())

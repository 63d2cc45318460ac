"""Classical tests of the ranks in a deck log. They are shown, and are no part of the evidence."""

from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from engine.detect import chance
from engine.detect.decks.batch import DeckBatch
from engine.detect.decks.shoe import Shoe
from engine.detect.verdict import Classical
from engine.odds.hands import Floats, Ints

_Ranks = NDArray[np.int8]


class _Sample(NamedTuple):
    ranks: _Ranks
    """The seen cards of all decks, end to end. The seen part of a fair deck is itself fair."""
    lengths: Ints
    stock: _Ranks
    """The ranks of the whole shoe."""
    replays: _Ranks | None
    """Fair records with decks of the same lengths, if the record is short enough to simulate."""


class ClassicalTests:
    """Collects the ranks of a deck log, and gives p-values that are valid for one look."""

    def __init__(self, shoe: Shoe) -> None:
        self._stock = np.repeat(shoe.ranks, shoe.copies).astype(np.int8)
        self._ranks: list[_Ranks] = []
        self._lengths: list[Ints] = []

    def add(self, batch: DeckBatch) -> None:
        is_used = (batch.written >= 0) & batch.is_scored[:, None]
        if is_used.any():
            lengths = is_used.sum(axis=1)
            self._ranks.append(batch.shoe.ranks[batch.written[is_used]].astype(np.int8))
            self._lengths.append(lengths[lengths > 0])

    def results(self) -> list[Classical]:
        if not self._ranks:
            return []
        ranks, lengths = np.concatenate(self._ranks), np.concatenate(self._lengths)
        is_short = len(ranks) <= chance.SIMULATED_UP_TO
        replays = _replays(lengths, self._stock) if is_short else None
        sample = _Sample(ranks, lengths, self._stock, replays)
        kinds = np.arange(self._stock.max() + 1)
        p_values = {
            "rank-frequency": _rank_frequency(sample),
            "runs": _serial(sample, np.where(kinds > np.median(kinds), 1.0, -1.0)),
            "serial-correlation": _serial(sample, kinds - kinds.mean()),
        }
        return [Classical(name, p) for name, p in p_values.items() if p is not None]


def _replays(lengths: Ints, stock: _Ranks) -> _Ranks:
    rng, shoes = chance.replay_rng(), np.tile(stock, (chance.REPLAYS, 1))
    # The copy lets go of the part of each shoe that was not dealt.
    decks = [rng.permuted(shoes, axis=1)[:, :length].copy() for length in lengths]
    return np.concatenate(decks, axis=1)


def _rank_frequency(sample: _Sample) -> float | None:
    """None for whole decks, in which every rank must come equally often."""
    lengths, size, kinds = sample.lengths, len(sample.stock), int(sample.stock.max()) + 1
    spread = (lengths * (size - lengths)).sum() / (size - 1) / kinds
    if not spread:
        return None

    def statistic(ranks: _Ranks) -> Floats:
        counts = np.array([(ranks == rank).sum(axis=-1) for rank in range(kinds)])
        value: Floats = ((counts - lengths.sum() / kinds) ** 2).sum(axis=0) / spread
        return value

    if sample.replays is None:
        return float(scipy.special.chdtrc(kinds - 1, float(statistic(sample.ranks))))
    return chance.simulated_p(float(statistic(sample.ranks)), statistic(sample.replays))


def _serial(sample: _Sample, score: Floats) -> float | None:
    """Tests the sum of the products of neighbours' scores. Scores of ±1 make it the runs test."""
    pairs = sample.lengths - 1
    if not pairs.sum():
        return None
    mean, variance = _serial_moments(score[sample.stock], pairs)
    last_cards = sample.lengths.cumsum()[:-1] - 1

    def deviation(ranks: _Ranks) -> Floats:
        values = score.astype(np.float32)[ranks]
        products = values[..., :-1] * values[..., 1:]
        products[..., last_cards] = 0
        distance: Floats = abs(products.sum(axis=-1, dtype=float) - mean)
        return distance

    if sample.replays is None:
        return float(scipy.special.chdtrc(1, float(deviation(sample.ranks)) ** 2 / variance))
    return chance.simulated_p(float(deviation(sample.ranks)), deviation(sample.replays))


def _serial_moments(scores: Floats, pairs: Ints) -> tuple[float, float]:
    """The fair mean and variance of the sum, for decks with so many pairs of neighbours each."""
    n = len(scores)
    s1, s2, s3, s4 = (float((scores**power).sum()) for power in (1, 2, 3, 4))
    # The mean product of one pair; then of two pairs that share both cards, one card, or none.
    one_pair = (s1**2 - s2) / (n * (n - 1))
    same = (s2**2 - s4) / (n * (n - 1))
    linked = (s2 * s1**2 - 2 * s1 * s3 - s2**2 + 2 * s4) / (n * (n - 1) * (n - 2))
    apart = s1**4 - 6 * s2 * s1**2 + 3 * s2**2 + 8 * s1 * s3 - 6 * s4
    apart /= n * (n - 1) * (n - 2) * (n - 3)
    links = 2 * np.maximum(pairs - 1, 0)
    square = pairs * same + links * linked + (pairs**2 - pairs - links) * apart
    return float(pairs.sum() * one_pair), float((square - (pairs * one_pair) ** 2).sum())

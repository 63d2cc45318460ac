"""Plain counts and classical tests for a deck log. They are shown, and do not vote."""

import numpy as np
from numpy.typing import NDArray

from engine.detect import chance
from engine.detect.decks.batch import Decks, Shoe
from engine.detect.decks.neighbours import hints
from engine.detect.evidence import Bools, Floats
from engine.detect.verdict import Classical, Tally

_Ranks = NDArray[np.int8]


class Counts:
    def __init__(self, shoe: Shoe) -> None:
        self._shoe = shoe
        self._decks: list[_Ranks] = []
        self._events: dict[str, list[tuple[Floats, Bools]]] = {
            "neighbours-kept": [],
            "same-rank": [],
        }

    def add(self, batch: Decks) -> None:
        ranks = np.append(self._shoe.ranks, -1).astype(np.int8)
        self._decks.append(ranks[batch.cards])
        if self._shoe.longest > 2:
            self._count(batch, "neighbours-kept", hints(batch, "next") > 0)
            self._count(batch, "same-rank", ranks[batch.previous][..., None] == self._shoe.ranks)

    def _count(self, batch: Decks, name: str, happens: Bools) -> None:
        chances = (happens * batch.fair).sum(axis=2)
        happened = batch.of_card(happens.astype(float)) > 0
        self._events[name].append((chances[chances > 0], happened[chances > 0]))

    def tallies(self) -> list[Tally]:
        return [
            chance.tally(name, *map(np.concatenate, zip(*parts, strict=True)))
            for name, parts in self._events.items()
            if any(len(chances) for chances, _ in parts)
        ]

    def tests(self) -> list[Classical]:
        if not self._decks:
            return []
        decks = np.concatenate(self._decks)
        # Close up the unseen cards: what is left of a fair deck is as fair.
        decks = np.take_along_axis(decks, np.argsort(decks < 0, axis=1, kind="stable"), axis=1)
        decks = decks[decks[:, 0] >= 0]
        if not len(decks):
            return []
        stock = np.repeat(self._shoe.ranks, self._shoe.copies).astype(np.int8)
        replays = _replays(decks, stock) if (decks >= 0).sum() <= chance.SIMULATED_UP_TO else None
        ranks = np.arange(stock.max() + 1)
        found = {
            "rank-frequency": _rank_frequency(decks, stock, replays),
            "runs": _serial(decks, stock, np.where(ranks > np.median(ranks), 1.0, -1.0), replays),
            "serial-correlation": _serial(decks, stock, ranks - ranks.mean(), replays),
        }
        return [Classical(name, p) for name, p in found.items() if p is not None]


def _replays(decks: _Ranks, stock: _Ranks) -> _Ranks:
    """Fair records with decks of the same lengths."""
    rng = chance.replay_rng()
    replays = np.full((chance.REPLAYS, *decks.shape), -1, dtype=np.int8)
    for place, length in enumerate((decks >= 0).sum(axis=1)):
        replays[:, place, :length] = rng.permuted(np.tile(stock, (chance.REPLAYS, 1)), axis=1)[
            :, :length
        ]
    return replays


def _rank_frequency(decks: _Ranks, stock: _Ranks, replays: _Ranks | None) -> float | None:
    """None for whole decks, in which every rank must come equally often."""
    lengths, size, kinds = (decks >= 0).sum(axis=1), len(stock), int(stock.max()) + 1
    spread = (lengths * (size - lengths)).sum() / (size - 1) / kinds
    if not spread:
        return None

    def statistic(cards: _Ranks) -> Floats:
        counts = np.array([(cards == rank).sum(axis=(-1, -2)) for rank in range(kinds)])
        value: Floats = ((counts - lengths.sum() / kinds) ** 2).sum(axis=0) / spread
        return value

    if replays is None:
        return chance.chi_square_p(float(statistic(decks)), kinds - 1)
    return chance.simulated_p(float(statistic(decks)), statistic(replays))


def _serial(decks: _Ranks, stock: _Ranks, score: Floats, replays: _Ranks | None) -> float | None:
    """Tests the sum of the products of neighbours' scores. Scores of ±1 make it the runs test."""
    pairs = (decks >= 0).sum(axis=1) - 1
    if not pairs.sum():
        return None
    n = len(stock)
    s1, s2, s3, s4 = (float((score[stock] ** power).sum()) for power in (1, 2, 3, 4))
    # The moments of the products of two, three and four cards drawn without replacement.
    mean = (s1**2 - s2) / (n * (n - 1))
    same = (s2**2 - s4) / (n * (n - 1))
    linked = (s2 * s1**2 - 2 * s1 * s3 - s2**2 + 2 * s4) / (n * (n - 1) * (n - 2))
    apart = s1**4 - 6 * s2 * s1**2 + 3 * s2**2 + 8 * s1 * s3 - 6 * s4
    apart /= n * (n - 1) * (n - 2) * (n - 3)
    links = 2 * np.maximum(pairs - 1, 0)
    square = pairs * same + links * linked + (pairs**2 - pairs - links) * apart
    variance = float((square - (pairs * mean) ** 2).sum())

    def deviation(cards: _Ranks) -> Floats:
        values = np.append(score, 0).astype(np.float32)[cards]
        total = (values[..., 1:] * values[..., :-1]).sum(axis=(-1, -2), dtype=float)
        off: Floats = abs(total - pairs.sum() * mean)
        return off

    if replays is None:
        return chance.normal_p(float(deviation(decks)), variance)
    return chance.simulated_p(float(deviation(decks)), deviation(replays))

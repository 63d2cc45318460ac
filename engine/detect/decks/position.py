"""Learns which cards favour which places, as they do under a program's faulty shuffle."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.detect.decks.batch import DeckBatch, one_hot
from engine.detect.decks.shoe import Shoe
from engine.detect.evidence import Detector, Method, Mixture
from engine.odds.hands import Floats

_PSEUDOCOUNTS = (0.5, 3, 12, 40, 150)
"""Added to both the observed and the expected count of a cell."""
_BANDS = 4
_MOST_COPIES_TO_FOLLOW = 4
"""With more copies of each symbol, a card's old place is too uncertain to be of use."""


class _Grouping(NamedTuple):
    """Matrices that gather places into a table's rows and symbols into its columns.

    None gives each place its own row, or each symbol its own column.
    """

    rows: Floats | None = None
    columns: Floats | None = None

    def gather(self, values: Floats) -> Floats:
        """From an array by deck, place and symbol to a table for each deck."""
        if self.rows is not None:
            values = self.rows.swapaxes(-1, -2) @ values
        return values if self.columns is None else values @ self.columns

    def spread(self, tables: Floats) -> Floats:
        """From a table for each deck to an array by deck, place and symbol."""
        if self.columns is not None:
            tables = tables @ self.columns.swapaxes(-1, -2)
        return tables if self.rows is None else self.rows @ tables


def _card_by_place(batch: DeckBatch) -> _Grouping:
    return _Grouping()


def _old_place_by_new(batch: DeckBatch) -> _Grouping | None:
    if not batch.shows_order or batch.shoe.copies > _MOST_COPIES_TO_FOLLOW:
        return None
    return _Grouping(columns=batch.came_before.swapaxes(1, 2) / batch.shoe.copies)


def _rank_by_band(batch: DeckBatch) -> _Grouping:
    bands = np.minimum(np.arange(batch.width) * _BANDS // batch.horizons[:, None], _BANDS - 1)
    return _Grouping(rows=one_hot(bands, _BANDS), columns=_rank_columns(batch.shoe))


def _rank_anywhere(batch: DeckBatch) -> _Grouping:
    return _Grouping(rows=np.ones((batch.width, 1)), columns=_rank_columns(batch.shoe))


def _card_by_previous(batch: DeckBatch) -> _Grouping | None:
    if not batch.shows_order:
        return None
    return _Grouping(rows=one_hot(batch.previous, len(batch.shoe.symbols)))


def _rank_columns(shoe: Shoe) -> Floats:
    return one_hot(shoe.ranks, shoe.ranks.max() + 1)


class _Table(NamedTuple):
    grouping: Callable[[DeckBatch], _Grouping | None]
    prior_weight: float
    method: str


_TABLES = (
    _Table(_card_by_place, 0.4, "position"),
    _Table(_old_place_by_new, 0.25, "position"),
    _Table(_rank_by_band, 0.15, "position"),
    _Table(_rank_anywhere, 0.1, "uneven-ranks"),
    _Table(_card_by_previous, 0.1, "pairs"),
)


class _RunningTotal:
    """The sum of one table for each deck. A table for part-decks may be smaller than the sum."""

    def __init__(self, size: int) -> None:
        self._total = np.zeros((size, size))

    def add(self, tables: Floats) -> Floats:
        """Add the tables, and give the sum as it stood before each."""
        total = self._total[: tables.shape[1], : tables.shape[2]]
        totals = np.concatenate([total[None], tables])
        np.cumsum(totals, axis=0, out=totals)
        total[:] = totals[-1]
        return totals[:-1]


class _Counts(NamedTuple):
    observed: _RunningTotal
    expected: _RunningTotal


class PositionBias(Detector[DeckBatch]):
    """Forecasts each deck from tables of observed over expected counts in the earlier decks."""

    name, cause = "position", "shuffle"

    def __init__(self) -> None:
        self._counts: dict[Shoe, list[_Counts]] = {}
        weights = [table.prior_weight for table in _TABLES]
        self._mixture = Mixture(np.outer(weights, np.ones(len(_PSEUDOCOUNTS))))

    def feed(self, batch: DeckBatch) -> Floats:
        logs = np.zeros((len(batch), len(_TABLES), len(_PSEUDOCOUNTS)))
        fair = np.where(batch.has_card[..., None], batch.fair, 0)
        for index, counts in enumerate(self._counts_for(batch.shoe)):
            grouping = _TABLES[index].grouping(batch)
            if grouping is None:
                continue
            expected = counts.expected.add(grouping.gather(fair))
            excess = counts.observed.add(grouping.gather(batch.came)) - expected
            for step, pseudocount in enumerate(_PSEUDOCOUNTS):
                odds = grouping.spread(excess / (expected + pseudocount))
                odds += 1
                logs[:, index, step] = np.log(batch.likelihood_ratios(odds)).sum(axis=1)
        return self._mixture.feed(logs)

    def method(self) -> Method:
        return Method(_TABLES[self._mixture.best // len(_PSEUDOCOUNTS)].method)

    def _counts_for(self, shoe: Shoe) -> list[_Counts]:
        if shoe not in self._counts:
            size = max(shoe.size, _BANDS)
            self._counts[shoe] = [
                _Counts(_RunningTotal(size), _RunningTotal(size)) for _ in _TABLES
            ]
        return self._counts[shoe]

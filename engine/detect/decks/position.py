"""Learns which cards favour which places, as they do under a program's faulty shuffle."""

import numpy as np

from engine.detect.decks.batch import Decks, Shoe, one_hot
from engine.detect.evidence import Detector, Floats, Method, Mixture

_CAUTION = (0.5, 3, 12, 40, 150)
"""How many fair sightings a cell is credited with before the record begins."""
_BANDS = 4
_SHARES = {"place": 0.4, "move": 0.25, "band": 0.15, "rank": 0.1, "pair": 0.1}


class _Counts:
    """For each cell of a table: how often its card came, and how often it was due."""

    def __init__(self) -> None:
        self._sums: list[Floats | float] = [0.0, 0.0]

    def before_each(self, came: Floats, due: Floats) -> list[Floats]:
        """Take a table a deck. Give the two sums as they stood before each deck."""
        sums = [old + new.cumsum(axis=0) for old, new in zip(self._sums, (came, due), strict=True)]
        self._sums = [total[-1] for total in sums]
        return [sums[0] - came, sums[1] - due]


class Position(Detector[Decks]):
    """Its tables: card by place, old place by new, rank by part of the deck, card by card."""

    name, cause = "position", "shuffle"

    def __init__(self, shoe: Shoe) -> None:
        self._counts = {name: _Counts() for name in _SHARES}
        self._bets = Mixture(np.outer(list(_SHARES.values()), np.ones(len(_CAUTION))))
        self._by_rank = one_hot(shoe.ranks, shoe.ranks.max() + 1)
        self._bands = one_hot(np.arange(shoe.longest) * _BANDS // shoe.longest, _BANDS)

    def _tables(self, batch: Decks, name: str) -> tuple[Floats | None, Floats | None] | None:
        """Matrices that gather places into a table's rows, and symbols into its columns."""
        shoe = batch.shoe
        if name == "place":
            return None, None
        if name == "band":
            return self._bands, self._by_rank
        if name == "rank":
            return np.ones((shoe.longest, 1)), self._by_rank
        if shoe.longest <= 2 or (name == "move" and shoe.copies > 4):
            return None
        if name == "pair":
            return one_hot(batch.previous, len(shoe.symbols)), None
        return None, one_hot(batch.before, len(shoe.symbols)).transpose(0, 2, 1) / shoe.copies

    def feed(self, batch: Decks) -> Floats:
        logs = np.zeros((len(batch), len(_SHARES), len(_CAUTION)))
        for place, name in enumerate(_SHARES):
            if (tables := self._tables(batch, name)) is None:
                continue
            rows, columns = tables
            cells = [batch.came, batch.fair]
            if rows is not None:
                cells = [rows.swapaxes(-1, -2) @ table for table in cells]
            if columns is not None:
                cells = [table @ columns for table in cells]
            came, due = self._counts[name].before_each(*cells)
            for step, caution in enumerate(_CAUTION):
                excess = (came - due) / (due + caution)
                if columns is not None:
                    excess = excess @ columns.swapaxes(-1, -2)
                if rows is not None:
                    excess = rows @ excess
                logs[:, place, step] = np.log(batch.lean(1 + excess)).sum(axis=1)
        return self._bets.feed(logs)

    def method(self) -> Method:
        name = list(_SHARES)[self._bets.best // len(_CAUTION)]
        return Method({"rank": "uneven-ranks", "pair": "pairs"}.get(name, "position"))

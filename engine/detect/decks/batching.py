"""Gathers decks into batches, and settles from the earlier decks how much of each is forecast.

A writer may stop because of a card that he then leaves out, or put `?` for certain cards. What he
does write is then not uniform over the cards that are left. Three rules allow for that:

- A deck is forecast up to a horizon: the length of the longest recent deck. If it ends sooner, the
  next card counts too, as whichever card is worst for the hypothesis.
- The first `?` of a log ends its deck in the same way.
- After that, forecasts choose only among the symbols that earlier decks have shown.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from engine.detect.decks.batch import RECENT_DECKS, DeckBatch
from engine.detect.decks.rows import DeckRow
from engine.detect.decks.shoe import NO_CARD, Shoe
from engine.odds.hands import Bools, Ints

_MOST_CELLS = 100_000
"""The size of a batch's arrays by deck, place and symbol."""
_FEWEST_FOR_ORDER = 3


class _Plan(NamedTuple):
    row: DeckRow
    horizon: int
    length: int
    """How many of the written places are forecast."""
    follows_unseen: bool
    """Whether an earlier deck had an unseen card."""

    @property
    def shows_order(self) -> bool:
        return self.horizon >= _FEWEST_FOR_ORDER

    @property
    def width(self) -> int:
        """Room for the deck, the card after it, and the deck before."""
        row = self.row
        return min(row.shoe.size, max(len(row.symbols) + 1, len(row.before)))


def make_batches(rows: Iterable[DeckRow]) -> Iterator[DeckBatch]:
    """The evidence does not depend on where one batch ends and the next begins."""
    shown: dict[Shoe, Bools] = {}
    for (shoe, _), alike in groupby(_plans(rows), lambda plan: (plan.row.shoe, plan.shows_order)):
        for plans in _split(alike, len(shoe.symbols)):
            width = max(plan.width for plan in plans)
            before = _padded([plan.row.before for plan in plans], width)
            shown_before = _symbols_so_far(before, len(shoe.symbols)) | shown.get(shoe, False)
            shown[shoe] = shown_before[-1]
            follows_unseen = np.array([plan.follows_unseen for plan in plans])
            yield DeckBatch(
                shoe=shoe,
                shows_order=plans[0].shows_order,
                written=_padded([plan.row.symbols for plan in plans], width),
                before=before,
                is_scored=np.array([plan.row.is_scored for plan in plans]),
                is_pasted=np.array([plan.row.is_pasted for plan in plans]),
                horizons=np.array([plan.horizon for plan in plans]),
                lengths=np.array([plan.length for plan in plans]),
                is_candidate=shown_before | ~follows_unseen[:, None],
            )


def _plans(rows: Iterable[DeckRow]) -> Iterator[_Plan]:
    recent_lengths: deque[int] = deque(maxlen=RECENT_DECKS)
    follows_unseen = False
    for row in rows:
        horizon = max(recent_lengths, default=0) or row.shoe.size
        has_first_unseen = not follows_unseen and NO_CARD in row.symbols
        length = row.symbols.index(NO_CARD) if has_first_unseen else len(row.symbols)
        yield _Plan(row, horizon, min(length, horizon), follows_unseen)
        recent_lengths.append(len(row.symbols))
        follows_unseen = follows_unseen or has_first_unseen


def _split(plans: Iterable[_Plan], symbols: int) -> Iterator[list[_Plan]]:
    batch: list[_Plan] = []
    most_rows = 0
    for plan in plans:
        # The detectors of order also keep a table of symbol by symbol for each deck.
        rows = max(plan.width, symbols) if plan.shows_order else plan.width
        most_rows = max(most_rows, rows)
        if batch and (len(batch) + 1) * most_rows * symbols > _MOST_CELLS:
            yield batch
            batch, most_rows = [], rows
        batch.append(plan)
    yield batch


def _padded(decks: Sequence[list[int]], width: int) -> Ints:
    return np.array([deck + [NO_CARD] * (width - len(deck)) for deck in decks])


def _symbols_so_far(decks: Ints, symbols: int) -> Bools:
    """By deck and symbol: whether that deck or an earlier one holds the symbol."""
    # The spare last column takes NO_CARD.
    holds = np.zeros((len(decks), symbols + 1), dtype=bool)
    np.put_along_axis(holds, decks, True, axis=1)
    return np.logical_or.accumulate(holds[:, :symbols])

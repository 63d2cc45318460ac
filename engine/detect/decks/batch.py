"""A stretch of a deck log as arrays, which is all that its detectors see."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.detect.decks.shoe import NO_CARD, Shoe
from engine.odds.hands import Bools, Floats, Ints

RECENT_DECKS = 8
"""So many decks tell which places of the next one are likely to be written."""


def one_hot(values: Ints, kinds: int) -> Floats:
    """A new last axis, with a 1 at each value. NO_CARD gets none."""
    return np.eye(kinds + 1, kinds).take(values, axis=0)


@dataclass(frozen=True, eq=False)
class DeckBatch:
    """Consecutive decks as arrays by deck, then place, then symbol.

    The `batching` module explains which cards are forecast, and why.
    """

    shoe: Shoe
    shows_order: bool
    """False where the recent decks are too short to be worth comparing by order."""
    written: Ints
    before: Ints
    """The deck that went into the shuffle."""
    is_scored: Bools
    """False for a deck that was sorted or copied."""
    is_pasted: Bools
    """True for the first copy of the deck just before."""
    horizons: Ints
    """By deck: up to which place it is forecast, as settled from the earlier decks."""
    lengths: Ints
    """How many of the written places are forecast."""
    is_candidate: Bools
    """By deck and symbol: whether the symbol is among those that forecasts choose from."""

    def __len__(self) -> int:
        return len(self.written)

    @property
    def width(self) -> int:
        return int(self.written.shape[1])

    @cached_property
    def cards(self) -> Ints:
        """The written cards that are forecast, and NO_CARD elsewhere."""
        is_forecast = np.arange(self.width) < self.lengths[:, None]
        is_forecast &= np.take_along_axis(self.is_candidate, self.written, axis=1)
        return np.where(is_forecast & self.is_scored[:, None], self.written, NO_CARD)

    @cached_property
    def has_card(self) -> Bools:
        return self.cards >= 0

    @cached_property
    def ends_early(self) -> Bools:
        """By deck: whether it stops before its horizon. The next card then counts as the worst."""
        return self.is_scored & (self.lengths < self.horizons)

    @cached_property
    def previous(self) -> Ints:
        """The card just before each place."""
        return np.pad(self.cards[:, :-1], ((0, 0), (1, 0)), constant_values=NO_CARD)

    @cached_property
    def came(self) -> Floats:
        """1 for the symbol that came at each place."""
        return one_hot(self.cards, len(self.shoe.symbols))

    @cached_property
    def came_before(self) -> Floats:
        """1 for the symbol that lay at each place before the shuffle."""
        return one_hot(self.before, len(self.shoe.symbols))

    @cached_property
    def fair(self) -> Floats:
        """The fair chance of each symbol at each place that counts, and 0 elsewhere."""
        is_counted = self.has_card.copy()
        is_counted[self._early_ends] = True
        stock = np.where(self.is_candidate, self.shoe.copies, 0)
        left = stock[:, None] - (self.came.cumsum(axis=1) - self.came)
        scale = np.where(is_counted, 1 / np.maximum(left.sum(axis=2), 1), 0)
        chances: Floats = left * scale[..., None]
        return chances

    def fair_mean(self, values: Floats) -> Floats:
        """By deck and place: the mean of the symbols' values after a fair shuffle."""
        means: Floats = np.einsum("dps,dps->dp", values, self.fair)
        return means

    def least_value(self, values: Floats) -> Floats:
        """By deck and place: the value of the card that came, and 0 where none counts.

        After an early end it is the least value of any card that could have come.
        """
        decks, places = self._cells
        found = np.where(self.has_card, values[decks, places, self.cards], 0)
        ends = self._early_ends
        if len(ends[0]):
            least = values[ends].min(axis=1, where=self.fair[ends] > 0, initial=np.inf)
            found[ends] = np.where(np.isfinite(least), least, 0)
        return found

    def likelihood_ratios(self, odds: Floats) -> Floats:
        """By deck and place: the forecast in proportion to `odds * fair`, over the fair one."""
        mean = self.fair_mean(odds)
        ratios: Floats = np.divide(
            self.least_value(odds), mean, out=np.ones_like(mean), where=mean > 0
        )
        return ratios

    @cached_property
    def _cells(self) -> tuple[Ints, Ints]:
        return np.arange(len(self))[:, None], np.arange(self.width)

    @cached_property
    def _early_ends(self) -> tuple[Ints, Ints]:
        """The deck and place of each unwritten card that counts."""
        return np.flatnonzero(self.ends_early), self.lengths[self.ends_early]

"""The hypothesis that a card is not in the deck.

A card may also never appear because the writer stops before it, or puts `?` for it. So the detector
watches the places that all the recent decks showed, and a watched place that is not written counts
as holding the card. The exception is a `?` while they are rare, which is taken for a slip.
"""

import numpy as np

from engine.detect.decks.batch import RECENT_DECKS, DeckBatch, one_hot
from engine.detect.decks.shoe import NO_CARD, Shoe
from engine.detect.evidence import Detector, Method, Mixture, smoothed_log
from engine.odds.hands import Bools, Floats

_EXCEPTION_RATES = {0.01: 0.85, 0.25: 0.15}
"""The share of decks that may seem to hold the card after all, and its prior weight."""
_RARE = 0.05
"""A share of the cards so far."""


class _Shortages:
    """The hypotheses for one shoe: by exception rate, number of copies gone, and symbol."""

    def __init__(self, shoe: Shoe) -> None:
        self._shoe = shoe
        self._copies_gone = sorted({1, (shoe.copies + 1) // 2, shoe.copies})
        weights = np.outer(list(_EXCEPTION_RATES.values()), 1 / np.array(self._copies_gone))
        self._mixture = Mixture(np.outer(weights, np.ones(len(shoe.symbols))))
        self.log_evidence = 0.0

    def feed(self, batch: DeckBatch, is_watched: Bools) -> Floats:
        watched = np.where(is_watched, batch.written, NO_CARD)
        unwritten = (is_watched & (batch.written == NO_CARD)).sum(axis=1, keepdims=True)
        at_most = one_hot(watched, len(self._shoe.symbols)).sum(axis=1) + unwritten
        unwatched = self._shoe.size - is_watched.sum(axis=1)
        ratios = np.ones((len(batch), len(self._copies_gone), len(self._shoe.symbols)))
        for index, gone in enumerate(self._copies_gone):
            # The fair chance of the watched cards is divided by the chance that the copies in
            # question all lie elsewhere. With no room elsewhere, the deck is not used.
            used = unwatched >= gone
            for copy in range(gone):
                left = np.maximum(self._shoe.copies - at_most[used] - copy, 0)
                ratios[used, index] *= left / (self._shoe.copies - copy)
                ratios[used, index] *= (self._shoe.size - copy) / (unwatched[used, None] - copy)
        logs = self._mixture.feed(
            np.stack([smoothed_log(ratios, r) for r in _EXCEPTION_RATES], axis=1)
        )
        self.log_evidence = float(logs[-1])
        return logs

    def method(self) -> Method:
        row, symbol = divmod(self._mixture.best, len(self._shoe.symbols))
        gone = self._copies_gone[row % len(self._copies_gone)]
        return Method("missing", cards=(self._shoe.symbols[symbol],) * gone)


class MissingFromDecks(Detector[DeckBatch]):
    """Detects a card that a deck log never shows.

    The decks that are judged by card and those judged by rank have hypotheses of their own, whose
    e-values multiply.
    """

    name, cause = "missing-card", "deck"

    def __init__(self, shoe: Shoe) -> None:
        self._shortages: dict[Shoe, _Shortages] = {}
        self._was_written = np.ones((RECENT_DECKS, shoe.size), dtype=bool)
        self._cards = self._unseen = 0

    def feed(self, batch: DeckBatch) -> Floats:
        if batch.shoe not in self._shortages:
            self._shortages[batch.shoe] = _Shortages(batch.shoe)
        others = sum(s.log_evidence for shoe, s in self._shortages.items() if shoe != batch.shoe)
        return self._shortages[batch.shoe].feed(batch, self._watched_places(batch)) + others

    def method(self) -> Method:
        if not self._shortages:
            return Method("missing")
        return max(self._shortages.values(), key=lambda found: found.log_evidence).method()

    def _watched_places(self, batch: DeckBatch) -> Bools:
        """By deck and place. The first deck has no deck before it, so none of it is watched."""
        is_written = np.zeros((len(batch), self._was_written.shape[1]), dtype=bool)
        is_slip = self._slips(batch)
        is_written[:, : batch.width] = (batch.written >= 0) | is_slip
        history = np.concatenate([self._was_written, is_written])
        self._was_written = history[-RECENT_DECKS:]
        is_watched = (batch.before >= 0) & batch.is_scored[:, None]
        for start in range(RECENT_DECKS):
            is_watched &= history[start : start + len(batch), : batch.width]
        return is_watched & ~is_slip

    def _slips(self, batch: DeckBatch) -> Bools:
        """By deck and place: a `?` before the last written card, where earlier decks had few."""
        is_seen = batch.written >= 0
        is_unseen = ~is_seen & np.logical_or.accumulate(is_seen[:, ::-1], axis=1)[:, ::-1]
        cards = np.cumsum([self._cards, *is_seen.sum(axis=1)])
        unseen = np.cumsum([self._unseen, *is_unseen.sum(axis=1)])
        self._cards, self._unseen = int(cards[-1]), int(unseen[-1])
        slips: Bools = is_unseen & (unseen[:-1] <= _RARE * cards[:-1])[:, None]
        return slips

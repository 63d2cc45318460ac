"""The hypothesis that one card, or one rank, keeps to one place in the deck.

A place that is not written counts as a miss, which is valid whatever made the writer leave it out.
"""

import math
from functools import cache

import numpy as np

from engine.detect.decks.batch import DeckBatch
from engine.detect.decks.shoe import Shoe
from engine.detect.evidence import Detector, Method
from engine.game.cards import Card
from engine.odds.hands import Floats, Ints

_KEEP_RATES = np.array([0.99, 0.8, 0.35])
"""The share of decks in which the card is put in its place. In the rest it falls fairly."""
_KEEP_RATE_WEIGHTS = np.array([0.85, 0.1, 0.05])
_RANK_WEIGHT = 0.25
"""The prior weight of "any card of one rank", against one particular card."""
_LATE_START_WEIGHT = 0.1


def _weight_starting_after(decks: int) -> float:
    """The prior weight of the hypotheses that begin only after so many decks."""
    return _LATE_START_WEIGHT / decks if decks else 1.0


@cache
def _hit_ratios(shoe: Shoe, targets: tuple[Card, ...]) -> Floats:
    """By symbol and target: 1 over the fair chance of a match, or 0 if they do not match.

    The last row, of zeros, is NO_CARD's.
    """
    matches = np.array([[symbol.could_be(card) for card in targets] for symbol in shoe.symbols])
    return np.pad(matches / matches.mean(axis=0), ((0, 1), (0, 0)))


class FixedPlace(Detector[DeckBatch]):
    """A mixture over the keep rate, the place, the target and the deck at which it began."""

    name, cause = "fixed-place", "shuffle"

    def __init__(self, shoe: Shoe) -> None:
        """`shoe` has suits, even if the log has none."""
        ranks = tuple(dict.fromkeys(Card(card.rank) for card in shoe.symbols))
        self._targets = ranks + shoe.symbols
        by_target = np.concatenate(
            [
                np.full(len(ranks), _RANK_WEIGHT / len(ranks)),
                np.full(len(shoe.symbols), (1 - _RANK_WEIGHT) / len(shoe.symbols)),
            ]
        )
        self._prior = np.outer(_KEEP_RATE_WEIGHTS, by_target)[:, None] / shoe.size
        # By keep rate, place and target: the weighted e-values of the hypotheses that have begun,
        # as shares of the whole e-value. Shares neither overflow nor need a logarithm each.
        self._posterior = np.zeros((len(_KEEP_RATES), shoe.size, len(self._targets)))
        self._log_evidence = 0.0
        self._decks = 0
        self._places_reached = 0

    def feed(self, batch: DeckBatch) -> Floats:
        rates = _KEEP_RATES[:, None, None]
        factors = rates * _hit_ratios(batch.shoe, self._targets) + (1 - rates)
        ends = np.where(batch.written >= 0, np.arange(1, batch.width + 1), 0).max(axis=1)
        logs = np.zeros(len(batch))
        for deck, end in enumerate(ends.tolist()):
            if batch.is_scored[deck]:
                self._update(batch.written[deck, :end], factors)
            logs[deck] = self._log_evidence
        return logs

    def method(self) -> Method:
        place, target = divmod(int(self._posterior.sum(axis=0).argmax()), len(self._targets))
        return Method("fixed-place", number=place + 1, cards=(self._targets[target],))

    def _update(self, cards: Ints, factors: Floats) -> None:
        """Take one deck. `factors` is by keep rate, symbol and target."""
        waiting = _weight_starting_after(self._decks + 1)
        starting = _weight_starting_after(self._decks) - waiting
        self._decks += 1
        # Dropping the places that no deck has reached only lowers the e-value, and saves time.
        self._places_reached = max(self._places_reached, len(cards))
        posterior = self._posterior[:, : self._places_reached]

        scale = math.exp(-self._log_evidence)
        posterior += self._prior * (starting * scale)
        posterior[:, : len(cards)] *= factors.take(cards, axis=1)
        posterior[:, len(cards) :] *= factors[:, -1:]
        growth = float(posterior.sum()) + waiting * scale
        posterior *= 1 / growth
        self._log_evidence += math.log(growth)

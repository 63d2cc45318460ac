"""The exact likelihood of a few riffles, from the rising sequences that they leave.

k riffles equal one shuffle from a = 2**k packets. Of n cards, it leaves a given order with r rising
sequences with the chance C(a+n-r, n) / a**n; followed by a cut, C(a+n-r-1, n-1) / (n * a**(n-1)).

The likelihood ratio of a part-deck is the fair mean of that ratio over the ways to finish the deck.
It is a martingale from card to card, and so stays valid wherever the writer stops.
"""

import math
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from engine.detect.decks.batch import DeckBatch
from engine.detect.evidence import Detector, Method, Mixture, smoothed_log
from engine.odds.hands import Floats


class _Variant(NamedTuple):
    is_cut: bool
    is_reversed: bool
    """Whether one of the two decks was written back to front."""
    prior_weight: float


_VARIANTS = (
    _Variant(is_cut=False, is_reversed=False, prior_weight=0.45),
    _Variant(is_cut=True, is_reversed=False, prior_weight=0.35),
    _Variant(is_cut=False, is_reversed=True, prior_weight=0.1),
    _Variant(is_cut=True, is_reversed=True, prior_weight=0.1),
)
_PACKETS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256, 512)
_EXCEPTION_RATE = 0.02
"""The share of decks that may be shuffled well, or miswritten."""
_FEWEST_CARDS = 3
_NOT_YET = 1000
"""The new place of a card that has not come: after all those that have."""


def log_ratio(cards: int, packets: int, rising: int, *, cut: bool = False) -> float:
    """The log of the chance of one order over its fair chance.

    With a cut, `rising` counts the sequences round the circle, from the last card to the first.
    """
    free = cards - 1 if cut else cards
    if rising > packets:
        return -math.inf
    return (
        math.lgamma(packets - rising + free + 1)
        - math.lgamma(packets - rising + 1)
        - free * math.log(packets)
    )


@cache
def fair_rising(cards: int) -> Floats:
    """The chance of 1, 2, … rising sequences after a perfect shuffle: Eulerian numbers over n!."""
    chances = np.ones(1)
    for size in range(2, cards + 1):
        rising = np.arange(1, size + 1)
        same, more = np.append(chances, 0), np.append(0, chances)
        chances = (rising * same + (size + 1 - rising) * more) / size
    return chances


def evidence_per_deck(cards: int, riffles: int) -> tuple[float, float]:
    """The mean and the standard deviation of the log ratio of a deck so riffled."""
    logs = np.array([log_ratio(cards, 2**riffles, rising) for rising in range(1, cards + 1)])
    chances = fair_rising(cards) * np.exp(logs)
    chances, logs = chances[chances > 0], logs[chances > 0]
    mean = float(chances @ logs)
    return mean, math.sqrt(chances @ (logs - mean) ** 2)


@cache
def _ratios_by_rising(cards: int, is_cut: bool) -> Floats:
    """By the number of rising sequences, from 1, and by packets."""
    logs = [
        [log_ratio(cards, packets, rising, cut=is_cut) for packets in _PACKETS]
        for rising in range(1, cards + 1)
    ]
    ratios: Floats = np.exp(np.array(logs))
    return ratios


@lru_cache(maxsize=4096)
def _descents_within(gaps: tuple[int, ...]) -> Floats:
    """The fair chance of 0, 1, … descents in all, within runs of cards of these lengths."""
    if not gaps:
        return np.ones(1)
    return np.convolve(_descents_within(gaps[:-1]), fair_rising(gaps[-1]))


def _mean_ratios(ratios: Floats, rising: int, gaps: list[int]) -> Floats:
    """By packets: the mean ratio, when each descent within the gaps adds a rising sequence."""
    chances = _descents_within(tuple(sorted(gap for gap in gaps if gap > 1)))
    means: Floats = chances @ ratios[rising - 1 : rising - 1 + len(chances)]
    return means


def _deck_ratios(places: list[int], is_cut: bool, ends_early: bool) -> Floats:
    """By packets. `places` holds the new place of each card, in the old order.

    A gap is a run of old neighbours that have not come. Their orders are independent and fair.
    """
    ratios = _ratios_by_rising(len(places), is_cut)
    if is_cut:
        if min(places) == _NOT_YET:
            return np.ones(len(_PACKETS))
        top = places.index(min(places))
        places = places[top:] + places[:top]
    # Round the circle, the step back to the top card is a descent, and stands for the 1 here.
    rising = 1 + sum(after < place for place, after in pairwise(places))
    gaps = [len(list(run)) for place, run in groupby(places) if place == _NOT_YET]
    least = _mean_ratios(ratios, rising, gaps)
    if ends_early:
        # Of the cards in a gap, the last one adds the most descents by coming next.
        for gap in set(gaps) - {1}:
            shorter = [*gaps, gap - 1]
            shorter.remove(gap)
            least = np.minimum(least, _mean_ratios(ratios, rising + 1, shorter))
    return least


class Riffles(Detector[DeckBatch]):
    """A mixture over the number of riffles, with a cut or without.

    It needs a single deck with suits, and follows only the cards that the old deck showed.
    """

    name, cause = "riffle", "shuffle"

    def __init__(self) -> None:
        by_variant = [variant.prior_weight for variant in _VARIANTS]
        by_packets = [2 if packets.bit_count() == 1 else 1 for packets in _PACKETS]
        self._mixture = Mixture(np.outer(by_variant, by_packets))

    def feed(self, batch: DeckBatch) -> Floats:
        ratios = np.ones((len(batch), len(_VARIANTS), len(_PACKETS)))
        if batch.shoe.copies == 1 and batch.shows_order:
            # The spare last column takes NO_CARD.
            by_card = np.full((len(batch), batch.shoe.size + 1), _NOT_YET)
            np.put_along_axis(by_card, batch.cards, np.arange(batch.width), axis=1)
            for deck in np.flatnonzero(batch.is_scored):
                before = batch.before[deck]
                places = by_card[deck, before[before >= 0]].tolist()
                if len(places) < _FEWEST_CARDS:
                    continue
                for index, variant in enumerate(_VARIANTS):
                    order = places[::-1] if variant.is_reversed else places
                    ratios[deck, index] = _deck_ratios(
                        order, variant.is_cut, batch.ends_early[deck]
                    )
        return self._mixture.feed(smoothed_log(ratios, _EXCEPTION_RATE))

    def method(self) -> Method:
        variant, packets = divmod(self._mixture.best, len(_PACKETS))
        name = "riffles-cut" if _VARIANTS[variant].is_cut else "riffles"
        return Method(name, number=round(math.log2(_PACKETS[packets])))

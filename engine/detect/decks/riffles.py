"""The exact likelihood of a few riffles, from the rising sequences that they leave.

k riffles equal one shuffle from a = 2**k packets. Of n cards, it leaves a given order with r rising
sequences with the chance C(a+n-r, n) / a**n; followed by a cut, C(a+n-r-1, n-1) / (n * a**(n-1)).
"""

import math
from functools import cache, lru_cache

import numpy as np

from engine.detect.decks.batch import Decks
from engine.detect.evidence import Detector, Floats, Method, Mixture

_PACKETS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256, 512)
_VARIANTS = {(False, False): 0.45, (True, False): 0.35, (False, True): 0.1, (True, True): 0.1}
"""Whether he cut, and whether one of the two decks was written back to front."""
_HEDGE = 0.02


def log_ratio(cards: int, packets: int, rising: int, *, cut: bool = False) -> float:
    """The log of the chance of one order over its fair chance.

    With a cut, `rising` counts the sequences round the circle, from the last card to the first.
    """
    free = cards - cut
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


def _riffled(cards: int, riffles: int) -> tuple[Floats, Floats]:
    """For each number of rising sequences: its chance after the riffles, and its log ratio."""
    logs = np.array([log_ratio(cards, 2**riffles, rising) for rising in range(1, cards + 1)])
    return fair_rising(cards) * np.exp(logs), logs


def distance_from_uniform(cards: int, riffles: int) -> float:
    """The total variation distance."""
    return float(abs(_riffled(cards, riffles)[0] - fair_rising(cards)).sum() / 2)


def evidence_per_deck(cards: int, riffles: int) -> tuple[float, float]:
    """The mean and the standard deviation of the log ratio of a deck so riffled."""
    chances, logs = _riffled(cards, riffles)
    chances, logs = chances[chances > 0], logs[chances > 0]
    mean = float(chances @ logs)
    return mean, math.sqrt(chances @ (logs - mean) ** 2)


@lru_cache(maxsize=4096)
def _log_ratios(cards: int, rising: int, cut: bool) -> Floats:
    ratios = np.array([log_ratio(cards, packets, rising, cut=cut) for packets in _PACKETS])
    logs: Floats = np.logaddexp(ratios + math.log1p(-_HEDGE), math.log(_HEDGE))
    return logs


class Riffles(Detector[Decks]):
    """Needs every card to be told from the others. Part-decks are compared on the cards in both."""

    name, cause = "riffle", "shuffle"

    def __init__(self) -> None:
        whole = [2 if packets.bit_count() == 1 else 1 for packets in _PACKETS]
        self._bets = Mixture(np.outer(list(_VARIANTS.values()), whole))

    def feed(self, batch: Decks) -> Floats:
        logs = np.zeros((len(batch), len(_VARIANTS), len(_PACKETS)))
        if batch.shoe.copies == 1 and batch.shoe.longest > 2:
            places = np.full((len(batch), batch.shoe.size + 1), -1)
            np.put_along_axis(places, batch.cards, np.arange(batch.shoe.longest), axis=1)
            places[:, -1] = -1
            for deck, order in enumerate(np.take_along_axis(places, batch.before, axis=1)):
                order = order[order >= 0]
                if (cards := len(order)) > 2:
                    falls = int((order[1:] < order[:-1]).sum())
                    circular = falls + int(order[0] < order[-1])
                    for place, (cut, turned) in enumerate(_VARIANTS):
                        rising = circular if cut else falls + 1
                        rising = cards + (not cut) - rising if turned else rising
                        logs[deck, place] = _log_ratios(cards, rising, cut)
        return self._bets.feed(logs)

    def method(self) -> Method:
        variant, packets = divmod(self._bets.best, len(_PACKETS))
        name = "riffles-cut" if list(_VARIANTS)[variant][0] else "riffles"
        return Method(name, number=round(math.log2(_PACKETS[packets])))

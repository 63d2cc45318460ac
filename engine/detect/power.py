"""How many decks show a weak shuffle 4 times in 5."""

import math
from typing import NamedTuple

from engine.detect.decks.riffles import evidence_per_deck
from engine.detect.verdict import Contents

DECKS_NEEDED_WITHOUT_SUITS = 10
"""For two riffles, at _STATED_ALPHA. The benchmark checks this figure."""
_STATED_ALPHA = 0.01
_LOG_INVERSE_PRIOR = math.log(75)
"""Log of 1 over the smallest prior weight of a riffle."""
_FOUR_IN_FIVE = 0.84
"""The normal deviate that 4 results in 5 stay under."""
_RIFFLES = range(1, 10)


class DecksNeeded(NamedTuple):
    """So many decks expose a shuffle of so many riffles 4 times in 5."""

    riffles: int
    decks: int


def decks_needed(contents: Contents, alpha: float) -> list[DecksNeeded]:
    """For decks written like those of this log, from the fewest riffles to the most."""
    length = contents.cards / max(1, contents.shuffles)
    if contents.decks > 1:
        return []
    if not contents.has_suits:
        scale = _log_evidence_needed(alpha) / _log_evidence_needed(_STATED_ALPHA)
        is_whole = length >= 0.9 * contents.deck
        return [DecksNeeded(2, math.ceil(scale * DECKS_NEEDED_WITHOUT_SUITS))] if is_whole else []
    # Two part-decks are compared on the cards that both show.
    shared = min(contents.deck, round(length**2 / contents.deck))
    if shared <= 2:
        return []
    return [DecksNeeded(riffles, _decks_needed(shared, riffles, alpha)) for riffles in _RIFFLES]


def _log_evidence_needed(alpha: float) -> float:
    return _LOG_INVERSE_PRIOR - math.log(alpha)


def _decks_needed(cards: int, riffles: int, alpha: float) -> int:
    """Solves n × mean − √n × margin = the evidence needed. The first deck gives no evidence."""
    mean, spread = evidence_per_deck(cards, riffles)
    margin = _FOUR_IN_FIVE * spread
    root = (margin + math.sqrt(margin**2 + 4 * mean * _log_evidence_needed(alpha))) / (2 * mean)
    return 1 + math.ceil(root**2)

"""What a record of some length could have shown: each fault is caught 4 times in 5."""

import math
from typing import NamedTuple

from engine.detect.decks.riffles import evidence_per_deck
from engine.detect.verdict import Contents

STATED_ALPHA = 0.01
HANDS_NEEDED = {
    ("greedy", 1.0): 16,
    ("greedy", 0.5): 65,
    ("careful", 1.0): 140,
    ("greedy", 0.25): 280,
}
"""By style and rate, at STATED_ALPHA. The benchmark checks these and the two figures below."""
HANDS_NEEDED_IN_PART = 85
"""For `greedy`, where hands can be used only in part."""
DECKS_NEEDED_WITHOUT_SUITS = 10
"""For two riffles."""

_SHARING = math.log(75)
"""What the right bet must win back for having had only a share of the stake, at the most."""
_FOUR_IN_FIVE = 0.84
_RIFFLES = range(1, 10)


class Reach(NamedTuple):
    """A fault, and the hands or decks that show it. `size` is a rate, or a number of riffles."""

    name: str
    size: float
    needs: int
    has: int


def reach(contents: Contents, alpha: float) -> list[Reach]:
    """From the plainest fault to the faintest."""
    scale = (_SHARING - math.log(alpha)) / (_SHARING - math.log(STATED_ALPHA))
    has = contents.judged
    if contents.kind == "hands":
        in_part = has + contents.judged_in_part
        if in_part * HANDS_NEEDED["greedy", 1] > has * HANDS_NEEDED_IN_PART:
            return [Reach("greedy", 1, math.ceil(scale * HANDS_NEEDED_IN_PART), in_part)]
        return [Reach(*cheat, math.ceil(scale * n), has) for cheat, n in HANDS_NEEDED.items()]

    length = contents.cards / max(1, contents.shuffles)
    if contents.decks > 1:
        return []
    if not contents.has_suits:
        is_whole = length >= 0.9 * contents.deck
        needs = math.ceil(scale * DECKS_NEEDED_WITHOUT_SUITS)
        return [Reach("riffles", 2, needs, has)] if is_whole else []
    # Two part-decks are compared on the cards that both show.
    shared = min(contents.deck, round(length**2 / contents.deck))
    return [
        Reach("riffles", k, _decks_needed(shared, k, alpha), has) for k in _RIFFLES if shared > 2
    ]


def _decks_needed(cards: int, riffles: int, alpha: float) -> int:
    mean, spread = evidence_per_deck(cards, riffles)
    margin = _FOUR_IN_FIVE * spread
    root = (margin + math.sqrt(margin**2 + 4 * mean * (_SHARING - math.log(alpha)))) / (2 * mean)
    return 1 + math.ceil(root**2)

"""Notices hands that repeat an earlier passage, as when part of a log is pasted twice."""

from collections import deque
from collections.abc import Hashable

_PASSAGE = 3
_ENOUGH_CARDS = 10
"""So many seen cards in a passage hardly come again by chance."""


class CopyCheck:
    """Says whether the next hand may be a copy.

    It goes by the earlier hands alone, so passing over such a hand cannot bias the evidence.
    `records/overlap.py` finds copies better, but by later hands too, which a detector may not see.
    """

    def __init__(self) -> None:
        self.is_copying = False
        """The last few hands have stood in the record before, so the next may be a copy."""
        self._numbers: dict[Hashable, int] = {}
        self._recent: deque[int] = deque(maxlen=_PASSAGE)
        self._cards: deque[int] = deque(maxlen=_PASSAGE)
        self._passages: set[tuple[int, ...]] = set()

    def see(self, hand: Hashable, cards: int) -> bool:
        """Take a hand with so many seen cards. True if it is the last hand over again."""
        number = self._numbers.setdefault(hand, len(self._numbers))
        repeats = bool(self._recent) and self._recent[-1] == number
        self._recent.append(number)
        self._cards.append(cards)
        passage = tuple(self._recent)
        self.is_copying = passage in self._passages and sum(self._cards) >= _ENOUGH_CARDS
        self._passages.add(passage)
        return repeats

"""How much likelier one side's hands are from a writer who moves cards, or drops the bust card.

All orders of the same cards are equally likely to be dealt, so only the decisions tell them apart:
someone who stands on 17 does not draw to 10 9, but a writer may well put down 10 9 J.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.detect.evidence import Singles
from engine.detect.hands.writing.explanations import LATE_START, running_scores
from engine.detect.hands.writing.rewritings import BUST_CARD, FIRST_TWO, MOVED, WAYS
from engine.detect.hands.writing.strategies import DRAWS
from engine.odds.hands import Floats, Ints

_SHARES = np.array([0.2, 0.55, 0.97], dtype=np.float32)[:, None]
"""The share of the hands that the writer changes."""
_PRIOR = math.log(0.01)
LATE_SCORE = _PRIOR + LATE_START
_STRATEGIES = DRAWS.shape[1]
_NEW_STRATEGY = -8
"""The log of the chance that another strategy takes over at a given hand."""
_FOLLOWED = {40: 4, 1000: 2}
"""After so many hands, the explanations are followed for so many of the likeliest strategies."""


class Disorder(NamedTuple):
    """By hand: the log of the best explanation's likelihood ratio times its prior weight."""

    first_two: Floats
    """The first two cards are sorted."""
    moved: Floats
    """Any other change of order."""
    bust_card: Floats


class DisorderModel:
    """Scores each way of rewriting one side's hands against an exact record of them."""

    def __init__(self) -> None:
        self._as_written = np.zeros(_STRATEGIES)
        """By strategy: the log chance of the decisions so far, if the record is exact."""
        self._scores = np.full((_STRATEGIES, len(_SHARES), WAYS), _PRIOR, np.float32)
        """By strategy, share and way: the log ratio over an exact record with that strategy."""
        self._followed: Ints = np.arange(_STRATEGIES)
        self._lifts = np.zeros(_STRATEGIES)
        self._hands = 0

    def feed(self, hands: Sequence[Singles | None]) -> tuple[Disorder, Ints]:
        """Take each hand's `rewritings.ratios`, or None to pass it over.

        Also gives the likeliest strategy before each hand.
        """
        # Equal hands share one cached array, so each is worked out once.
        weighed = [hand for hand in hands if hand is not None]
        addresses = np.array(list(map(id, weighed)), dtype=int)
        _, firsts, rows = np.unique(addresses, return_index=True, return_inverse=True)
        tables = [weighed[first] for first in firsts.tolist()]
        table = np.array(tables, dtype=np.float32).reshape(-1, 1 + WAYS, _STRATEGIES)
        as_written = self._as_written + np.cumsum(table[rows, 0], axis=0, dtype=float)
        as_written = np.vstack([self._as_written, as_written])

        followed = self._followed
        ratios = table[:, 1:, followed].transpose(0, 2, 1).copy()
        logs = np.log(1 - _SHARES + _SHARES * ratios[:, :, None]).take(rows, axis=0)
        scores = running_scores(self._scores[followed], logs, LATE_SCORE)
        self._as_written, self._scores[followed] = as_written[-1], scores[-1]
        self._hands += len(rows)

        exact = self._allowing_a_change(as_written)
        behind = (as_written - exact.max(axis=1, keepdims=True))[:, followed]
        by_way = (scores.max(axis=2) + behind[..., None].astype(np.float32)).max(axis=1)
        so_far = np.cumsum([hand is not None for hand in hands])
        first_two, moved, bust_card = (
            by_way[:, ways].max(axis=1, initial=LATE_SCORE)[so_far]
            for ways in (FIRST_TWO, MOVED, BUST_CARD)
        )
        strategies = exact.argmax(axis=1)[np.append(0, so_far[:-1])]
        return Disorder(first_two, moved, bust_card), strategies

    def _allowing_a_change(self, as_written: Floats) -> Floats:
        """`as_written`, raised where a strategy may have taken over since the last renewal."""
        lifts = as_written.max(axis=1, keepdims=True) + _NEW_STRATEGY - as_written
        lifts = np.maximum(np.maximum.accumulate(lifts, axis=0), self._lifts)
        self._lifts = lifts[-1]
        lifted: Floats = as_written + lifts
        return lifted

    def renew(self) -> None:
        """From here on, follow the explanations only for the likeliest strategies."""
        best = self._as_written + np.maximum(self._scores.max(axis=(1, 2)), 0)
        counts = [count for hands, count in _FOLLOWED.items() if self._hands >= hands]
        self._followed = np.argsort(-best, kind="stable")[: min(counts, default=_STRATEGIES)]
        self._scores -= self._lifts[:, None, None].astype(np.float32)
        self._as_written, self._lifts = self._as_written + self._lifts, np.zeros(_STRATEGIES)

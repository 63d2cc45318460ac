"""Plain counts and classical tests for a hand log. They are no part of the evidence.

Each card is set against the cards that were unseen when it came, which is what makes them right
for drawing without replacement and for players who stop when they choose.
"""

from typing import NamedTuple

import numpy as np
import scipy  # It loads `special` only when that is used, which a short record never does.

from engine.detect import chance
from engine.detect.evidence import row_sums
from engine.detect.hands import batch as b
from engine.detect.hands.batch import HandBatch, Scope, Steps
from engine.detect.hands.tilts import EVENTS
from engine.detect.verdict import Classical, Frequency
from engine.odds.hands import Bools, Floats, Ints
from engine.odds.totals import points_of


class _Counted(NamedTuple):
    role: int
    event: str
    scopes: tuple[Scope, ...]
    """The count can be trusted as long as one of these scopes can."""


_BOTH, _BANKER, _FROM_THIRD = Scope
_FREQUENCIES = {
    "banker-busts": _Counted(b.OWN, "bust", (_BANKER, _FROM_THIRD)),
    "player-busts": _Counted(b.LATER, "bust", (_BOTH, _FROM_THIRD)),
    "banker-tops": _Counted(b.OWN, "top", (_BANKER,)),
    "second-high": _Counted(b.SECOND, "high", (_BOTH,)),
    "player-first-high": _Counted(b.PLAYERS_FIRST, "high", (_BOTH,)),
    "banker-first-high": _Counted(b.BANKERS_FIRST, "high", (_BANKER,)),
}
_SCORES = ("runs", "serial-correlation", "banker-busts", "player-busts")


class _Cards(NamedTuple):
    """By card: the chance of each rank, the rank that came, and each test's score less its mean."""

    fair: Floats
    rank: Ints
    scores: Floats


class HandCounts:
    """Gathers the frequencies and the classical tests of a hand log, a batch at a time.

    It keeps sums, and the cards themselves only while they are few enough to be simulated.
    """

    def __init__(self, deck: int) -> None:
        self._deck, self._points = deck, points_of(deck)
        ranks = len(self._points)
        self._events: dict[str, list[tuple[Floats, Bools, Ints]]] = {n: [] for n in _FREQUENCIES}
        """For each chance of the event: how likely it was, whether it came, and its hand."""
        self._cards = self._hands = 0
        self._early_cards: list[_Cards] = []
        self._last_points = 0
        self._deviations, self._variances = np.zeros(len(_SCORES)), np.zeros(len(_SCORES))
        self._seen, self._expected = np.zeros(ranks), np.zeros(ranks)
        self._covariance = np.zeros((ranks, ranks))

    def add(self, batch: HandBatch) -> None:
        steps = batch.seen_steps
        hands, self._hands = self._hands + steps.hand, self._hands + len(batch)
        if not len(steps):
            return
        made = steps.made(self._deck)
        happens = {
            name: self._happens(steps, made, counted) for name, counted in _FREQUENCIES.items()
        }
        for name, ranks in happens.items():
            chances = row_sums(ranks * steps.fair)
            at = chances > 0
            self._events[name].append((chances[at], steps.of_rank(ranks)[at], hands[at]))

        scores = self._serial_scores(steps) | happens
        centred = np.stack([scores[name] for name in _SCORES], axis=2, dtype=float)
        centred -= steps.fair[:, None] @ centred
        self._deviations += steps.of_rank(centred).sum(axis=0)
        self._variances += (steps.fair[:, None] @ centred**2).sum(axis=(0, 1))
        self._seen += np.bincount(steps.rank, minlength=len(self._points))
        expected = row_sums(steps.fair.T)
        self._expected += expected
        self._covariance += np.diag(expected) - steps.fair.T @ steps.fair
        self._cards += len(steps)
        if self._cards <= chance.SIMULATED_UP_TO:
            self._early_cards.append(_Cards(steps.fair, steps.rank, centred))

    def frequencies(self, scopes: set[Scope], is_counted: Bools | None = None) -> list[Frequency]:
        """The frequencies that rely only on these trusted scopes, in all hands or in some."""
        found = []
        for name, parts in self._events.items():
            if parts and scopes.intersection(_FREQUENCIES[name].scopes):
                chances, came, hands = map(np.concatenate, zip(*parts, strict=True))
                if is_counted is not None:
                    chances, came = chances[is_counted[hands]], came[is_counted[hands]]
                if len(chances):
                    found.append(chance.frequency(name, chances, came))
        return found

    def tests(self) -> list[Classical]:
        if self._cards < 2:
            return []
        weights = np.linalg.pinv(self._covariance, rtol=1e-9, hermitian=True)

        def rank_statistic(counts: Floats) -> Floats:
            off = counts - self._expected
            value: Floats = ((off @ weights) * off).sum(axis=-1)
            return value

        seen, tested = float(rank_statistic(self._seen)), np.flatnonzero(self._variances > 1e-9)
        if self._cards > chance.SIMULATED_UP_TO:
            ranks_p = float(scipy.special.chdtrc(len(self._points) - 1, max(seen, 0)))
            others = scipy.special.chdtrc(
                1, self._deviations[tested] ** 2 / self._variances[tested]
            ).tolist()
        else:
            cards = _Cards(*map(np.concatenate, zip(*self._early_cards, strict=True)))
            replays = _replays(cards.fair)
            counts = np.stack([(replays == r).sum(axis=1) for r in range(len(self._points))], 1)
            ranks_p = chance.simulated_p(seen, rank_statistic(counts))
            sums = (cards.scores[np.arange(self._cards), replays, n].sum(axis=1) for n in tested)
            others = [
                chance.simulated_p(abs(self._deviations[n]), abs(replayed))
                for n, replayed in zip(tested, sums, strict=True)
            ]
        named = (Classical(_SCORES[n], p) for n, p in zip(tested, others, strict=True))
        return [Classical("rank-frequency", ranks_p), *named]

    def _happens(self, steps: Steps, made: Ints, counted: _Counted) -> Bools:
        """By step and rank: whether that rank would be the event, for that role."""
        is_counted = steps.role == counted.role
        if counted.event == "bust":
            # Only an ace can take a second card past 21, and two aces are no bust.
            is_counted &= steps.place > 1
        rows = np.flatnonzero(is_counted)
        happens = np.zeros(steps.left.shape, dtype=bool)
        happens[rows] = EVENTS[counted.event](made[rows], self._points)
        return happens

    def _serial_scores(self, steps: Steps) -> dict[str, Floats]:
        points, middle = self._points, np.median(self._points)
        came = points[steps.rank]
        before = np.append(self._last_points, came[:-1])[:, None]
        self._last_points = came[-1]
        return {
            "runs": np.where(before > 0, (points > middle) != (before > middle), 0),
            "serial-correlation": np.where(before > 0, (before - points.mean()) * points, 0),
        }


def _replays(fair: Floats) -> np.ndarray:
    """Every card drawn again from the cards that were unseen at that moment."""
    dice = chance.replay_rng().random((chance.REPLAYS, len(fair)), dtype=np.float32)
    ranks = np.zeros(dice.shape, dtype=np.int8)
    for edge in fair.cumsum(axis=1).T[:-1]:
        ranks += (dice >= edge).astype(np.int8)
    return ranks

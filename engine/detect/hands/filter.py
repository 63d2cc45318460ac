"""The likelihood of a hand under a glide, over that under a fair deal.

The hidden state is the rank at the bottom. `holds[step, bet, rank]` is the chance that the rank is
held back at that step. A card that is not drawn from the bottom leaves the bottom card where it is,
which is a chance of 1.
"""

from collections.abc import Sequence

import numpy as np

from engine.detect.evidence import Floats, Ints, Singles
from engine.detect.hands.batch import OWN, Hands, Steps


class Chain:
    """The cards of some hands that follow the player's first, in the order that they are scored."""

    def __init__(self, hands: Hands, start: int = 0, stop: int | None = None) -> None:
        stop = len(hands) if stop is None else stop
        steps = hands.exact_steps
        self.steps: Steps = steps.where(
            (steps.slot >= 0) & (steps.hand >= start) & (steps.hand < stop)
        )
        self.hand = self.steps.hand - start
        self._start, self._charged = hands.start[start:stop], hands.charged[start:stop]

        # Over the fair chance of the card that came: each rank coming next, it being behind each.
        left = self.steps.left
        came = np.eye(left.shape[1])[self.steps.rank]
        scale = 1 / ((left.sum(axis=1) - 1) * self.steps.of_rank(self.steps.fair))[:, None]
        self._came = came[:, None]
        self._next = ((left - came) * scale)[:, None]
        self._behind = ((self.steps.of_rank(left)[:, None] - came) * scale)[:, None]

    def no_glide(self, bets: int) -> Floats:
        """`holds` for an honest banker, to be filled in."""
        holds = np.zeros((len(self.hand), bets, self._start.shape[1]))
        holds[self.steps.role > OWN] = 1
        return holds

    def holds(self, tables: Sequence[Floats]) -> Floats:
        """From a table for each role, by total, rival's total, bet and rank."""
        steps, holds = self.steps, self.no_glide(tables[0].shape[2])
        for role, table in enumerate(tables):
            at = steps.role == role
            holds[at] = table[steps.total[at], steps.rival[at]]
        return holds

    def ratios(self, holds: Floats) -> Floats:
        """By hand and bet."""
        return self.forward(holds)[0]

    def forward(self, holds: Floats) -> tuple[Floats, Floats]:
        """The ratios, and the belief about the bottom card before each step."""
        belief = np.repeat(self._start[:, None], holds.shape[1], axis=1)
        beliefs = np.empty_like(holds)
        for at in _by_place(self.hand):
            beliefs[at] = before = belief[self.hand[at]]
            held = before * holds[at]
            came = np.arange(len(at)), slice(None), self.steps.rank[at]
            dealt = before[came] - held[came]
            belief[self.hand[at]] = held * self._behind[at] + dealt[..., None] * self._next[at]
        return np.einsum("hbr->hb", belief), beliefs

    def backward(self, holds: Floats) -> Floats:
        """After each step: the ratio for the rest of the hand, given the bottom card."""
        ahead = np.ones((len(self._start), *holds.shape[1:]))
        aheads = np.empty_like(holds)
        for at in reversed(_by_place(self.hand)):
            aheads[at] = after = ahead[self.hand[at]]
            if_dealt = self._came[at] * (self._next[at] * after).sum(axis=2, keepdims=True)
            ahead[self.hand[at]] = if_dealt + holds[at] * (self._behind[at] * after - if_dealt)
        return aheads

    def with_rules(self, part: Ints, holds: Singles, beliefs: Floats, aheads: Floats) -> Singles:
        """By hand, bet and rule: the ratio if a run of steps in each hand followed that rule.

        The arrays are for the steps in `part` alone, and `holds` has a last axis of rules.
        """
        _, first, hand = np.unique(self.hand[part], return_index=True, return_inverse=True)
        behind, next_up = (
            odds[part, ..., None].astype(np.float32) for odds in (self._behind, self._next)
        )
        belief = np.repeat(beliefs[first, ..., None].astype(np.float32), holds.shape[3], axis=3)
        for at in _by_place(hand):
            before = belief[hand[at]]
            came = np.arange(len(at)), slice(None), self.steps.rank[part[at]]
            dealt = before[came]
            before *= holds[at]
            dealt -= before[came]
            before *= behind[at]
            before += dealt[:, :, None] * next_up[at]
            belief[hand[at]] = before
        last = np.append(first[1:], len(part)) - 1
        ratios: Singles = (aheads[last, :, None].astype(np.float32) @ belief)[:, :, 0]
        return ratios

    def worst_case(self, rates: Floats) -> Floats:
        """The least that a ratio with a `?` could be: he may have made no move, in a fair deal."""
        least: Floats = (1 - rates) ** np.maximum(self._charged - 1, 0)[:, None]
        return least


def _by_place(hand: Ints) -> list[Ints]:
    """The first step of every hand, then the second, and so on."""
    place = np.arange(len(hand)) - np.searchsorted(hand, hand)
    return [np.flatnonzero(place == number) for number in range(place.max(initial=-1) + 1)]

"""The likelihood of a hand under a glide, over that under a fair deal.

`holds[step, rank, hypothesis]` is the chance that this rank is held back at that step.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.detect.evidence import Singles
from engine.detect.hands.batch import BANKERS_FIRST, NOT_KNOWN, PLAYERS_FIRST, HandBatch, Steps
from engine.odds.bottom_card import Draws
from engine.odds.hands import Floats, Ints


class Forward(NamedTuple):
    """The result of the forward pass over some hands."""

    ratios: Floats
    """The likelihood ratios, by hand and hypothesis."""
    beliefs: Singles
    """Before each step, by rank at the bottom: the ratio for the hand so far."""


class StepRange(NamedTuple):
    """For each of some hands, a run of consecutive seen steps. The longest runs come first."""

    steps: Ints
    firsts: Ints
    lengths: Ints
    """By hand: where its run begins in `steps`, and how long it is."""
    beliefs: Singles
    aheads: Singles
    """By hand, rank and rate: what `forward` gives before the run, and `backward` after it."""


class _Term(NamedTuple):
    """The belief in a bottom card that has lain there since some step, as three factors."""

    by_rule: Singles
    by_rank: Singles
    still_held: NDArray[np.uint8]


class GlideFilter:
    """A hidden Markov filter over the bottom card, for hands `start` up to `stop` of a batch.

    Given the chances that cards are held back, it gives the exact likelihood ratio of each hand.
    """

    def __init__(self, batch: HandBatch, start: int = 0, stop: int | None = None) -> None:
        stop = len(batch) if stop is None else stop
        steps = batch.steps
        is_wanted = (steps.role != PLAYERS_FIRST) & (steps.hand >= start) & (steps.hand < stop)
        self.steps: Steps = steps.where(is_wanted)
        self.hand = self.steps.hand - start
        self._hands = stop - start
        self._missed = np.flatnonzero(self.steps.rank == NOT_KNOWN)
        self.hands_with_a_missed_draw = self.hand[self._missed]
        # Hands are sorted longest first, so those that reach a given place form a leading slice.
        firsts = np.flatnonzero(np.diff(self.hand, prepend=-1))
        seen = np.bincount(self.hand[self.steps.rank != NOT_KNOWN], minlength=self._hands)
        self._firsts = firsts[np.argsort(-seen[self.hand[firsts]], kind="stable")]
        lengths = seen[self.hand[self._firsts]]
        self._by_place = [
            self._firsts[lengths > place] + place for place in range(lengths.max(initial=0))
        ]

        self._draws = Draws(self.steps.left, self.steps.rank, self.steps.weights, np.float32)

    def forward(self, holds: Singles) -> Forward:
        beliefs = np.empty_like(holds)
        return Forward(self.ratios(holds, np.arange(len(holds)), beliefs), beliefs)

    def ratios(self, holds: Singles, rows: Ints, beliefs: Singles | None = None) -> Floats:
        """The likelihood ratios by hand and hypothesis. `rows` gives each step's row of `holds`.

        If `beliefs` is given, it is filled as in `Forward`.
        """
        fair = self.steps.fair[self._firsts, :, None].astype(np.float32)
        belief = fair.repeat(holds.shape[2], axis=2)
        for at in self._by_place:
            if beliefs is not None:
                beliefs[at] = belief[: len(at)]
            self._draws.advance(belief[: len(at)], holds.take(rows[at], axis=0), at)

        hands = self.hand[self._firsts]
        ratios = np.ones((self._hands, holds.shape[2]))
        ratios[hands] = np.einsum("hrk->hk", belief)
        missed = self._missed
        if len(missed):
            row_of_hand = np.zeros(self._hands, dtype=int)
            row_of_hand[hands] = np.arange(len(hands))
            before = belief[row_of_hand[self.hand[missed]]]
            ratios[self.hand[missed]] = self._least_ratio(before, holds[rows[missed]], missed)
        return ratios

    def backward(self, holds: Singles) -> Singles:
        """After each step, by rank at the bottom: the ratio for the rest of the hand."""
        ahead = np.ones((self._hands, *holds.shape[1:]), dtype=np.float32)
        aheads = np.ones_like(holds)
        for at in reversed(self._by_place):
            aheads[at] = after = ahead[self.hand[at]]
            came = np.arange(len(at)), self.steps.rank[at]
            if_dealt = np.einsum("hr,hrk->hk", self._draws.following[at, :, 0], after)
            before = holds[at] * self._draws.behind[at] * after
            before[came] += (1 - holds[at][came]) * if_dealt
            ahead[self.hand[at]] = before
        return aheads

    def under_rules(self, run: StepRange, holds: NDArray[np.uint8], rates: Singles) -> Singles:
        """By hand, rate and rule: the hand's ratio if the steps of a run went by that rule.

        `holds` has 1 where a rule holds the card, by step of the run, rank and rule. The belief is
        kept as a sum of terms, one for each step after which the bottom card may have been new,
        because each term has a part that is the same for all rules.
        """
        firsts, lengths = run.firsts, run.lengths
        came = self.steps.rank[run.steps]
        rates_at = np.where(self.steps.role[run.steps, None] == BANKERS_FIRST, np.float32(1), rates)
        start = np.ones((len(firsts), len(rates), holds.shape[2]), dtype=np.float32)
        terms = [_Term(start, run.beliefs.copy(), np.ones_like(holds[: len(firsts)]))]
        for place in range(lengths.max()):
            hands = int(np.count_nonzero(lengths > place))
            at = firsts[:hands] + place
            at_came, held = (np.arange(hands), came[at]), holds[at]
            dealt = np.zeros_like(start[:hands])
            if_held = self._draws.behind[run.steps[at]] * rates_at[at, None]
            for term in terms:
                arrived = term.by_rank[at_came][..., None] * term.still_held[at_came][:, None]
                arrived *= term.by_rule[:hands]
                dealt += arrived
                term.by_rank[:hands] *= if_held
                term.still_held[:hands] &= held
            dealt *= 1 - rates_at[at, :, None] * held[at_came][:, None]
            following = self._draws.following[run.steps[at]].repeat(len(rates), axis=2)
            terms.append(_Term(dealt, following, np.ones_like(held)))
        ratios = np.zeros_like(start)
        for term in terms:
            hands = len(term.by_rule)
            ahead = (term.by_rank * run.aheads[:hands]).transpose(0, 2, 1)
            ratios[:hands] += term.by_rule * (ahead @ term.still_held.astype(np.float32))
        return ratios

    def _least_ratio(self, before: Singles, holds: Singles, at: Ints) -> Floats:
        """For a draw that the writer missed: the ratio if it was the card that fits worst."""
        left, weights = self.steps.left[at, :, None], self.steps.weights[at, :, None]
        whole = (left * weights).sum(axis=1, keepdims=True)
        held = before * holds * whole / np.maximum(whole - weights, 1e-9)
        dealt = before * (1 - holds) * whole / weights
        by_card = held.sum(axis=1, keepdims=True) + (dealt - held) / np.maximum(left, 1)
        least: Floats = np.where(left > 0, np.maximum(by_card, 0), np.inf).min(axis=1)
        return least


@lru_cache(maxsize=1)
def shared_filter(batch: HandBatch) -> GlideFilter:
    """The filter for a whole batch, cached so that the detectors fed that batch share it."""
    return GlideFilter(batch)


def hidden_draws_charge(batch: HandBatch, players_rates: Floats, own_rates: Floats) -> Floats:
    """By hand and hypothesis: the least that the ratio of its hidden draws could be.

    The banker may have made no move in any of them, and then they were fair.
    """
    charge = np.ones((len(batch), len(own_rates)))
    hands = np.flatnonzero(batch.hidden_players_draws + batch.hidden_bankers_draws)
    charge[hands] = (1 - players_rates) ** batch.hidden_players_draws[hands, None]
    charge[hands] *= (1 - own_rates) ** batch.hidden_bankers_draws[hands, None]
    return charge

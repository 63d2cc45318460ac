"""The detectors of named glides: used always, from some hand on, or in some hands only."""

import numpy as np

from engine.detect.evidence import Bools, Floats, Ints, Method
from engine.detect.hands.batch import HandBatch
from engine.detect.hands.detector import (
    HandDetector,
    MixtureDetector,
    ScopedMixture,
    sum_by_scope,
)
from engine.detect.hands.glide_grid import KNOWN, SHREWD, GlideGrid
from engine.game.rules import MAX_SEATS


class KnownGlides(MixtureDetector):
    """Detects the greedy, careful and marked glides.

    It keeps the factors of the last batch for LateStart, GlideOnBigBets and OneSeat, which must be
    fed after it.
    """

    name, cause = "glide", "dealing"

    def __init__(self, deck: int) -> None:
        self.grid = GlideGrid(KNOWN, deck)
        self.mixture = ScopedMixture(self.grid.weights, self.grid.scopes)
        self.log_ratios: Floats = np.zeros((0, len(self.grid.weights)))

    def feed(self, batch: HandBatch) -> Floats:
        self.log_ratios = self.grid.log_ratios(batch, self.mixture.followed)
        return self.mixture.feed(batch, self.log_ratios)

    def method(self, allowances: Floats) -> Method:
        return self.grid.method(self.mixture.best(allowances))


class ShrewdGlides(MixtureDetector):
    """Detects a glide by the solver's values, at any of several margins and rates."""

    name, cause = "shrewd-glide", "dealing"

    def __init__(self, deck: int) -> None:
        self.grid = GlideGrid(SHREWD, deck)
        self.mixture = ScopedMixture(self.grid.weights, self.grid.scopes)

    def feed(self, batch: HandBatch) -> Floats:
        return self.mixture.feed(batch, self.grid.log_ratios(batch, self.mixture.followed))

    def renew(self) -> None:
        self.mixture.drop_failed()

    def method(self, allowances: Floats) -> Method:
        return self.grid.method(self.mixture.best(allowances))


class LateStart(HandDetector):
    """Detects a known glide that begins at some hand.

    The starts after hand n have a prior weight of 100/(100 + n) in all.
    """

    name, cause = "late-start", "dealing"
    _MEDIAN_START = 100

    def __init__(self, known: KnownGlides) -> None:
        self._known = known
        self._log_priors, self._scopes = known.mixture.log_priors, known.mixture.scopes
        self._hands = 0
        self._begun = np.full(len(self._scopes), -np.inf)
        """The log of the weighted sum of the e-values of the starts so far."""
        self._sums = np.zeros(len(self._scopes))
        """The log ratios of the record so far. The likeliest start is where they were lowest."""
        self._lowest_at = np.zeros(len(self._scopes), dtype=int)
        self._sums_at_lowest = np.zeros((len(self._scopes), len(self._scopes)))

    def priors(self) -> Floats:
        return self._known.priors()

    def feed(self, batch: HandBatch) -> Floats:
        logs = batch.without_gain_on_repeats(self._known.log_ratios)
        yet_to_begin = self._MEDIAN_START / (
            self._MEDIAN_START + self._hands + np.arange(len(batch) + 1)
        )
        beginning = np.log(-np.diff(yet_to_begin))[:, None] + self._log_priors
        sums = np.cumsum(logs, axis=0)
        begun = np.logaddexp.accumulate(beginning - (sums - logs), axis=0)
        begun = np.logaddexp(self._begun, begun) + sums
        self._note_lowest(self._sums + sums)
        self._begun, self._hands = begun[-1], self._hands + len(batch)
        waiting = np.log(yet_to_begin[1:, None]) + self.priors()
        total: Floats = np.logaddexp(sum_by_scope(begun, self._scopes), waiting)
        return total

    def _note_lowest(self, sums: Floats) -> None:
        lower = sums.min(axis=0) < self._sums_at_lowest.diagonal()
        hands = sums.argmin(axis=0)[lower]
        self._lowest_at[lower] = self._hands + 1 + hands
        self._sums_at_lowest[lower] = sums[hands]
        self._sums = sums[-1]

    def method(self, allowances: Floats) -> Method:
        best = int((self._begun - allowances[self._scopes]).argmax())
        since = self._sums - self._sums_at_lowest[best]
        return self._known.grid.method(best, since, int(self._lowest_at[best]) + 1)


class _MarkHistory:
    """Remembers whether any hand of one kind has had its mark written."""

    def __init__(self) -> None:
        self._was_marked = False

    def marked_before(self, is_marked: Bools) -> Bools:
        """Take the next hands. For each: whether an earlier hand had the mark."""
        so_far: Bools = np.logical_or.accumulate(np.append(self._was_marked, is_marked))
        self._was_marked = bool(so_far[-1])
        return so_far[:-1]


class _SomeHands(MixtureDetector):
    """Detects a known glide that is used only in some hands, chosen by a mark: the bet or seat.

    Whether the mark was written can depend on who won. So a hand that lacks it, after one of its
    kind that had it, gets the lesser of the two factors that it could have had. The writer's own
    hands are one kind, and all others another.
    """

    cause = "dealing"

    def __init__(self, known: KnownGlides, choices: int) -> None:
        self._known = known
        grid = known.grid
        self.mixture = ScopedMixture(np.tile(grid.weights, choices), np.tile(grid.scopes, choices))
        self._own_hands, self._other_hands = _MarkHistory(), _MarkHistory()

    def _marks(self, batch: HandBatch) -> Ints:
        raise NotImplementedError

    def _chosen(self, batch: HandBatch) -> Bools:
        """By hand and way of choosing hands: whether the glide would be used in that hand."""
        raise NotImplementedError

    def feed(self, batch: HandBatch) -> Floats:
        is_marked = self._marks(batch) > 0
        is_expected = self._expected(batch, is_marked)
        chosen = self._chosen(batch) & is_expected[:, None]
        if not is_expected.any():
            return self.mixture.pass_over(batch)
        choice, glide = np.divmod(self.mixture.followed, len(self._known.grid.weights))
        logs = self._known.log_ratios[:, glide]
        factors = np.where(chosen[:, choice], logs, 0)
        lacking = is_expected & ~is_marked
        factors[lacking] = np.minimum(logs[lacking], 0)
        return self.mixture.feed(batch, factors)

    def renew(self) -> None:
        self.mixture.drop_failed()

    def _expected(self, batch: HandBatch, is_marked: Bools) -> Bools:
        """Whether an earlier hand of the same kind had the mark."""
        is_expected = np.zeros(len(batch), dtype=bool)
        is_own = batch.mine > 0
        is_expected[is_own] = self._own_hands.marked_before(is_marked[is_own])
        is_expected[~is_own] = self._other_hands.marked_before(is_marked[~is_own])
        return is_expected

    def method(self, allowances: Floats) -> Method:
        size = len(self._known.grid.weights)
        choice, best = divmod(self.mixture.best(allowances), size)
        fits = (self.mixture.logs - self.mixture.log_priors).reshape(-1, size)[choice]
        return self._known.grid.method(best, fits, choice + 1)


class GlideOnBigBets(_SomeHands):
    """Detects a glide that is kept for big bets.

    Beside the bets so far, big may mean above the least, above the mean, or twice the mean.
    """

    name = "big-bets"

    def __init__(self, known: KnownGlides) -> None:
        super().__init__(known, 3)
        self._count, self._sum, self._least = 0, 0.0, np.inf

    def _marks(self, batch: HandBatch) -> Ints:
        return batch.cents

    def _chosen(self, batch: HandBatch) -> Bools:
        chosen = np.zeros((len(batch), 3), dtype=bool)
        bets = batch.cents[batch.cents > 0].astype(float)
        if len(bets):
            sums = self._sum + np.cumsum(bets)
            mean = sums / (self._count + np.arange(1, len(bets) + 1))
            least = np.minimum(self._least, np.minimum.accumulate(bets))
            chosen[batch.cents > 0] = np.stack([bets > least, bets > mean, bets >= 2 * mean], 1)
            self._count, self._sum, self._least = self._count + len(bets), sums[-1], least[-1]
        return chosen


class OneSeat(_SomeHands):
    """Detects a glide that is used against one seat only."""

    name = "one-seat"

    def __init__(self, known: KnownGlides) -> None:
        super().__init__(known, MAX_SEATS)

    def _marks(self, batch: HandBatch) -> Ints:
        return batch.seat

    def _chosen(self, batch: HandBatch) -> Bools:
        chosen: Bools = batch.seat[:, None] == np.arange(1, MAX_SEATS + 1)
        return chosen

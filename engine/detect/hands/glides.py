"""The detectors of named glides."""

from dataclasses import replace

import numpy as np

from engine.detect.evidence import Method
from engine.detect.hands.batch import HandBatch
from engine.detect.hands.detector import HandDetector
from engine.detect.hands.glide_grid import KNOWN, SHREWD, Family, GlideGrid
from engine.detect.hands.mixture import SELDOM_CHOOSY, ScopedMixture
from engine.detect.hands.rates import RULED_OUT
from engine.game.glide import careful, greedy
from engine.game.rules import MAX_SEATS
from engine.odds.hands import Bools, Floats, Ints

_WAYS_TO_BE_BIG = 3


class _NamedGlides(HandDetector):
    """`log_ratios` has the factors of the last batch."""

    cause = "dealing"

    def __init__(self, families: tuple[Family, ...], deck: int, choosy: float) -> None:
        self.grid = GlideGrid(families, deck)
        self.mixture = ScopedMixture(self.grid.weights, self.grid.scopes, choosy)
        self.log_ratios: Floats = np.zeros((0, len(self.grid.weights)))

    def feed(self, batch: HandBatch) -> Floats:
        self.log_ratios = self.grid.log_ratios(batch, self.mixture.followed)
        return self.mixture.feed(batch, self.log_ratios)

    def method(self, allowances: Floats) -> Method:
        best = self.mixture.best(allowances)
        choice = self.mixture.choice(best)
        is_choosy = choice.only_the_writer or choice.stretches
        return self.grid.method(best, choice, self.mixture.fits(choice) if is_choosy else None)


class KnownGlides(_NamedGlides):
    """Detects the greedy, careful and marked glides. It drops none, since a banker may yet turn."""

    name = "glide"

    def __init__(self, deck: int) -> None:
        super().__init__(KNOWN, deck, choosy=1)

    def rules_out_against_the_writer(self) -> bool:
        """Whether his own hands alone rule out a careful glide, and a greedy one at half."""
        plain = [self.grid.place_of(careful, 1), self.grid.place_of(greedy, 0.5)]
        logs = sum(own[plain] for _everyone, own in self.mixture.stretches)
        return bool(np.all(logs < -np.log(RULED_OUT)))


class ShrewdGlides(_NamedGlides):
    """Detects a glide by the solver's values, at any of several margins and rates."""

    name = "shrewd-glide"

    def __init__(self, deck: int) -> None:
        super().__init__(SHREWD, deck, SELDOM_CHOOSY)

    def renew(self) -> None:
        self.mixture.drop_failed()


class _SomeHands(HandDetector):
    """Detects a known glide that is used only in some hands, chosen by a mark: the bet or seat.

    It must be fed after KnownGlides. Whether the mark was written can depend on who won. So a hand
    that lacks it, after one of its kind that had it, gets the lesser of the two factors that it
    could have had. The writer's own hands are one kind, and all others another.
    """

    cause = "dealing"

    def __init__(self, known: KnownGlides, ways: int, choosy: float) -> None:
        self._known, grid = known, known.grid
        self.mixture = ScopedMixture(
            np.tile(grid.weights, ways), np.tile(grid.scopes, ways), choosy
        )
        self._was_marked = [False, False]
        """Another's hand, and an own hand."""

    def _marks(self, batch: HandBatch) -> Ints:
        raise NotImplementedError

    def _chosen(self, batch: HandBatch) -> Bools:
        """By hand and way of choosing hands: whether the glide would be used in that hand."""
        raise NotImplementedError

    def feed(self, batch: HandBatch) -> Floats:
        is_marked = self._marks(batch) > 0
        is_expected = self._expected(batch, is_marked)
        chosen = self._chosen(batch) & is_expected[:, None]
        way, glide = np.divmod(self.mixture.followed, len(self._known.grid.weights))
        logs = self._known.log_ratios[:, glide]
        factors = np.where(chosen[:, way], logs, 0)
        lacking = is_expected & ~is_marked
        factors[lacking] = np.minimum(logs[lacking], 0)
        return self.mixture.feed(batch, factors)

    def renew(self) -> None:
        self.mixture.drop_failed()

    def method(self, allowances: Floats) -> Method:
        likeliest, size = self.mixture.best(allowances), len(self._known.grid.weights)
        choice, (way, best) = self.mixture.choice(likeliest), divmod(likeliest, size)
        fits = self.mixture.fits(choice).reshape(-1, size)[way]
        return replace(self._known.grid.method(best, choice, fits), number=way + 1)

    def _expected(self, batch: HandBatch, is_marked: Bools) -> Bools:
        """Whether an earlier hand of the same kind had the mark."""
        is_expected = np.zeros(len(batch), dtype=bool)
        for kind, was_marked in enumerate(self._was_marked):
            of_kind = batch.mine == kind
            so_far = np.logical_or.accumulate(np.append(was_marked, is_marked[of_kind]))
            is_expected[of_kind], self._was_marked[kind] = so_far[:-1], bool(so_far[-1])
        return is_expected


class OneSeat(_SomeHands):
    """Detects a glide against one seat, in the log of an onlooker, who has no hands of his own."""

    name = "one-seat"

    def __init__(self, known: KnownGlides) -> None:
        super().__init__(known, MAX_SEATS, choosy=0)

    def _marks(self, batch: HandBatch) -> Ints:
        return batch.seat

    def _chosen(self, batch: HandBatch) -> Bools:
        chosen: Bools = batch.seat[:, None] == np.arange(1, MAX_SEATS + 1)
        return chosen


class GlideOnBigBets(_SomeHands):
    """Detects a glide that is kept for big bets.

    Beside the bets so far, big may mean above the least, above the mean, or twice the mean.
    """

    name = "big-bets"

    def __init__(self, known: KnownGlides) -> None:
        super().__init__(known, _WAYS_TO_BE_BIG, SELDOM_CHOOSY)
        self._count, self._sum, self._least = 0, 0.0, np.inf

    def _marks(self, batch: HandBatch) -> Ints:
        return batch.cents

    def _chosen(self, batch: HandBatch) -> Bools:
        is_big = np.zeros((len(batch), _WAYS_TO_BE_BIG), dtype=bool)
        bets = batch.cents[batch.cents > 0].astype(float)
        if len(bets):
            sums = self._sum + np.cumsum(bets)
            mean = sums / (self._count + np.arange(1, len(bets) + 1))
            least = np.minimum(self._least, np.minimum.accumulate(bets))
            is_big[batch.cents > 0] = np.stack([bets > least, bets > mean, bets >= 2 * mean], 1)
            self._count, self._sum, self._least = self._count + len(bets), sums[-1], least[-1]
        return is_big

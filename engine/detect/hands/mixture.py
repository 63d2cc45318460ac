"""The weighted mean of some hypotheses' e-values, each also as a choosy cheat would use it.

Such a cheat picks whom: everyone, or the writer alone. And he picks when: a two-state chain says
from one stretch of hands to the next whether he cheats. Elsewhere the factor is 1. All the weights
are fixed beforehand, so the mean is an e-value.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from engine.detect.evidence import NEVER, Choice, log_sum
from engine.detect.hands.batch import HandBatch, Scope
from engine.odds.hands import Bools, Floats, Ints

_EVERYONE, _WRITER = range(2)
_WHOM = np.array([0.93, 0.07])
_ALWAYS, _OFTEN, _SELDOM, _FOR_GOOD = range(4)
_WHEN = np.array([0.6, 0.07, 0.07, 0.26])
_CHANCES = 0.4, 0.08
"""That he cheats in a stretch, if he does so often, and if seldom."""
_MEDIAN_TURN = 8
"""If he turns for good, it is after stretch k with a prior weight of 8 / (8 + k)."""
SELDOM_CHOOSY = 0.35
"""Only the plain glides have those weights in full. A subtle and choosy cheat hardly shows."""
_FAILED = -25
"""A hypothesis may be dropped once the log of its weighted e-value, used always, is below this."""
_FOLLOWED_FOR = 2000
"""No hypothesis on dealing is dropped before so many hands."""
_SURE = np.log(0.9)


class ScopedMixture:
    """Its e-value is summed apart for each Scope. `choosy` scales the choosy ways' weights."""

    def __init__(
        self,
        weights: ArrayLike,
        scopes: ArrayLike = Scope.BOTH_SIDES,
        choosy: float = SELDOM_CHOOSY,
    ) -> None:
        priors = np.asarray(weights, dtype=float).ravel()
        self.log_priors: Floats = np.log(priors / priors.sum())
        self.scopes: Ints = np.broadcast_to(np.asarray(scopes, dtype=int).ravel(), priors.shape)
        self.followed: Ints = np.arange(len(priors))
        """The hypotheses that have not been dropped."""
        self._is_choosy, self._hands, self._has_others_hands = choosy > 0, 0, False
        when, whom = (choosy * w + (1 - choosy) * np.eye(len(w))[0] for w in (_WHEN, _WHOM))
        ways = np.outer(when, whom) if choosy else np.ones((1, 1))
        self._honest = np.log(ways)[..., None] + self.log_priors
        self._cheating = np.full_like(self._honest, NEVER)
        """By when, whom and hypothesis: the log of the weighted e-value in each state."""
        self.stretches: list[Floats] = []
        """By whom and hypothesis: the log factor of each stretch."""

    @property
    def logs(self) -> Floats:
        """The log of each hypothesis's e-value times its prior weight."""
        return _sum_to_last_axis(np.logaddexp(self._honest, self._cheating))

    def priors(self) -> Floats:
        priors: Floats = sum_by_scope(self.log_priors[None], self.scopes)[0]
        return priors

    def feed(self, batch: HandBatch, log_ratios: Floats, least: Floats | None = None) -> Floats:
        """Take log factors by hand and followed hypothesis. Returns as `HandDetector.feed`.

        `least` is what no hand's log factor can be below, where that is known.
        """
        by_whom = self._by_whom(batch, batch.as_charged(log_ratios, least))
        sums = np.cumsum(by_whom, axis=1)
        stretch = batch.stretch if self._is_choosy else np.zeros_like(batch.stretch)
        is_first = np.diff(stretch, prepend=-1) > 0
        starts = np.flatnonzero(is_first)
        before = sums[:, starts] - by_whom[:, starts]
        gains = sums[:, np.append(starts[1:], len(batch)) - 1] - before
        honest, cheating = self._follow(stretch[starts], gains)
        self._hands += len(batch)

        if len(by_whom) == 1:
            cheating = np.logaddexp.reduce(cheating, axis=0, keepdims=True)
        of_hand, scopes = np.cumsum(is_first) - 1, self.scopes[self.followed]
        sums += (cheating - before).take(of_hand, axis=1)
        parts = [sum_by_scope(honest, scopes)[of_hand], *(sum_by_scope(s, scopes) for s in sums)]
        total: Floats = np.logaddexp.reduce(parts)
        return total

    def drop_failed(self) -> Bools:
        """Stop following the failed hypotheses, except the best. Returns a mask of those kept."""
        logs = self._cheating[_ALWAYS, _EVERYONE, self.followed]
        is_kept: Bools = logs >= min(_FAILED, logs.max())
        if self._is_choosy:
            has_gained = (self.logs > self.log_priors)[self.followed]
            is_kept |= has_gained | (self._hands < _FOLLOWED_FOR)
        self._honest[..., self.followed[~is_kept]] = NEVER
        self.followed = self.followed[is_kept]
        return is_kept

    def best(self, allowances: Floats) -> int:
        return int((self.logs - allowances[self.scopes]).argmax())

    def choice(self, best: int) -> Choice:
        """Whom and when he seems to pick. A claim needs 9 parts in 10 of the e-value."""
        if not self._is_choosy:
            return Choice(None, None, ())
        ways = log_sum(np.logaddexp(self._honest, self._cheating))
        ways -= log_sum(ways.ravel())
        whom, when = log_sum(ways.T), log_sum(ways)
        logs = np.array([stretch[int(whom.argmax()), best] for stretch in self.stretches])
        crooked = None
        if when[_FOR_GOOD] >= _SURE:
            crooked = tuple(range(int(np.cumsum(logs[::-1])[::-1].argmax()), len(logs)))
        elif log_sum(when[_OFTEN:]) >= _SURE:
            chance = _CHANCES[int(when[_SELDOM] > when[_OFTEN])]
            crooked = tuple(np.flatnonzero(logs > np.log((1 - chance) / chance)).tolist())
        if crooked is not None and len(crooked) in (0, len(logs)):
            crooked = None
        is_clear = self._has_others_hands and whom.max() >= _SURE
        only_writer = bool(whom.argmax() == _WRITER) if is_clear else None
        return Choice(only_writer, crooked, tuple((logs / np.log(10)).tolist()))

    def fits(self, choice: Choice) -> Floats:
        """Each hypothesis's log ratio in the hands that he seems to pick."""
        whom = _WRITER if choice.only_the_writer else _EVERYONE
        picked = choice.stretches or range(len(self.stretches))
        return sum((self.stretches[number][whom] for number in picked), np.zeros(len(self.scopes)))

    def _by_whom(self, batch: HandBatch, logs: Floats) -> Floats:
        """One row serves for both, where all the hands may be the writer's."""
        if not self._is_choosy or batch.is_victims.all():
            return logs[None]
        self._has_others_hands = True
        own = np.where(batch.is_victims[:, None], logs, 0)
        # Whether the mark was written may depend on who won.
        in_doubt = batch.may_be_victims > 0
        own[in_doubt] = np.minimum(logs[in_doubt], 0)
        return np.stack([logs, own])

    def _follow(self, stretches: Ints, gains: Floats) -> tuple[Floats, Floats]:
        """Take each stretch's log factors. Gives the two states' logs at its first hand here.

        The honest one is by stretch and hypothesis, and the other by whom as well.
        """
        followed = self.followed
        honest, cheating = self._honest[..., followed], self._cheating[..., followed]
        states = np.empty((2, len(stretches), *honest.shape))
        for place, number in enumerate(stretches.tolist()):
            if number == len(self.stretches):
                stays, begins, stops, goes_on = _transitions(number)[:, : len(honest)]
                honest, cheating = (
                    np.logaddexp(honest + stays, cheating + stops),
                    np.logaddexp(honest + begins, cheating + goes_on),
                )
                self.stretches.append(np.zeros(self._honest.shape[1:]))
            states[0, place], states[1, place] = honest, cheating
            cheating = cheating + gains[:, place]
            self.stretches[-1][:, followed] += gains[:, place]
        self._honest[..., followed], self._cheating[..., followed] = honest, cheating
        honest_logs, cheating_logs = log_sum(np.moveaxis(states, 2, -1))
        return log_sum(honest_logs.transpose(0, 2, 1)), cheating_logs.transpose(1, 0, 2)


@lru_cache(maxsize=128)
def _transitions(stretch: int) -> Floats:
    """The log chances, by when, that he stays honest, begins, stops, and goes on cheating."""
    turns = 1 / (_MEDIAN_TURN + stretch) if stretch else 0
    begins, goes_on = np.array([[1, *_CHANCES, turns], [1, *_CHANCES, 1]])
    chances = np.array([1 - begins, begins, 1 - goes_on, goes_on])[..., None, None]
    logs: Floats = np.log(chances, out=np.full(chances.shape, NEVER), where=chances > 0)
    return logs


def _sum_to_last_axis(logs: Floats) -> Floats:
    return log_sum(logs.reshape(-1, logs.shape[-1]).T)


def sum_by_scope(logs: Floats, scopes: Ints) -> Floats:
    """From logs by hand and hypothesis: the log of their sum, by hand and scope."""
    sums = np.full((len(logs), len(Scope)), NEVER)
    for scope in set(scopes.tolist()):
        sums[:, scope] = log_sum(logs[:, scopes == scope])
    return sums

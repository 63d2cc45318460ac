"""How much likelier a record is from a writer who leaves out hands by their result."""

import math
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache

import numpy as np

from engine.detect.hands.writing.explanations import LATE_START, running_scores
from engine.detect.hands.writing.strategies import final_scores
from engine.game.hand import TWENTY_ONE, Softness, total_of
from engine.game.rules import Variants
from engine.odds.hands import BUST, Bools, Floats, Ints
from engine.records.legality import GOLDEN, Play, Ranks, ends_the_turn, fault_in
from engine.records.notes import Remark


class HandResult(IntEnum):
    """How an ordinary duel ended. The last two compare the player with the banker."""

    PLAYER_BUST = 0
    TWENTY_ONE = 1
    BANKER_BUST = 2
    HIGHER = 3
    NOT_HIGHER = 4


NO_RESULT = -1
WINS = (HandResult.TWENTY_ONE, HandResult.BANKER_BUST, HandResult.HIGHER)
LOSSES = (HandResult.PLAYER_BUST, HandResult.NOT_HIGHER)
KINDS = (
    (Remark.FEW_BUSTS, (HandResult.PLAYER_BUST,)),
    (Remark.FEW_TWENTY_ONES, (HandResult.TWENTY_ONE,)),
    (Remark.FEW_BUSTS, (HandResult.PLAYER_BUST, HandResult.TWENTY_ONE)),
    (Remark.FEW_WINS, WINS),
    (Remark.FEW_LOSSES, LOSSES),
    (Remark.FEW_SHOWDOWNS, (HandResult.HIGHER, HandResult.NOT_HIGHER)),
)
"""What the writer may leave out."""
BY_PLAYER, BY_BANKER = slice(3), slice(3, None)
"""The kinds that go by the player's cards alone, and those that go by the banker's too."""

_SHARES = np.array([0.3, 0.6, 0.85, 0.99])
_PRIOR = math.log(0.01)
LATE_SCORE = _PRIOR + LATE_START
_LEFT_OUT = np.array(
    [[result in results for _remark, results in KINDS] for result in HandResult], float
)


class SelectionModel:
    """Scores each kind and share of hands that may be left out, against a full record."""

    def __init__(self) -> None:
        self._scores = np.full((len(KINDS), len(_SHARES)), _PRIOR)

    def feed(self, results: Ints, chances: Floats, is_counted: Bools) -> Floats:
        """By hand, kind and share: the log of the likelihood ratio times the prior weight.

        `chances` gives each HandResult's chance on a fair deal, by hand.
        """
        kept = 1 - _LEFT_OUT[results, :, None] * _SHARES
        kept_in_all = 1 - (chances @ _LEFT_OUT)[..., None] * _SHARES
        logs = np.where(is_counted[:, None, None], np.log(kept / kept_in_all), 0)
        scores = running_scores(self._scores, logs, LATE_SCORE)
        self._scores = scores[-1]
        after_each: Floats = scores[1:].astype(float)
        return after_each


def results_of(plays: Sequence[Play]) -> tuple[Ints, Ints]:
    """By hand: the HandResult, or NO_RESULT where no ordinary one shows; and the player's score."""
    player = np.array([_score(play.player, play.variants) for play in plays])
    banker = np.array([_score(play.banker, play.variants) for play in plays])
    is_unusual = np.array(
        [bool(play.dark or play.marker or play.hidden_bust or fault_in(play)) for play in plays]
    )
    first_that_holds = (
        (is_unusual | (player == 0), NO_RESULT),
        (player == BUST, HandResult.PLAYER_BUST),
        (player == TWENTY_ONE, HandResult.TWENTY_ONE),
        (banker == 0, NO_RESULT),
        (banker == BUST, HandResult.BANKER_BUST),
        (player > banker, HandResult.HIGHER),
    )
    conditions, choices = zip(*first_that_holds, strict=True)
    results = np.select(conditions, choices, HandResult.NOT_HIGHER)
    return results, np.where(results == NO_RESULT, 0, player)


def bankers_scores(plays: Sequence[Play]) -> Ints:
    """0 where he did not play a hand out in full view."""
    return np.array([_score(p.banker, p.variants) if len(p.banker) > 1 else 0 for p in plays])


@lru_cache(maxsize=2**13)
def _score(ranks: Ranks, variants: Variants) -> int:
    """0 if a card was not seen, or there is none."""
    if None in ranks:
        return 0
    total = total_of(ranks, variants)
    is_special = ranks == GOLDEN or (total < TWENTY_ONE and ends_the_turn(ranks, variants))
    return TWENTY_ONE if is_special else min(total, BUST)


@cache
def chances_by_score(at_first: Softness) -> Floats:
    """By the player's score, the banker's strategy and HandResult."""
    bankers = final_scores(at_first)
    chances = np.zeros((*bankers.shape, len(HandResult)))
    lower = np.cumsum(bankers, axis=0) - bankers
    chances[:TWENTY_ONE, :, HandResult.BANKER_BUST] = bankers[BUST]
    chances[:TWENTY_ONE, :, HandResult.HIGHER] = lower[:TWENTY_ONE]
    chances[:TWENTY_ONE, :, HandResult.NOT_HIGHER] = 1 - bankers[BUST] - lower[:TWENTY_ONE]
    chances[TWENTY_ONE, :, HandResult.TWENTY_ONE] = chances[BUST, :, HandResult.PLAYER_BUST] = 1
    return chances


@cache
def chances_by_strategy(at_first: Softness) -> Floats:
    """By the player's strategy, the banker's and HandResult."""
    return np.tensordot(final_scores(at_first).T, chances_by_score(at_first), axes=1)

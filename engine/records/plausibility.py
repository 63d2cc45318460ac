"""How much sense some hands make as Ochko: the log of the chance that people play them so.

Only the decisions count, and not how lucky the cards were. So a cheat's hands make as much sense
as an honest banker's, and choosing between two readings of a file does not lean on the verdict.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.game.cards import OCHKO_DECK, Rank
from engine.game.hand import MOST_CARDS, TWENTY_ONE, total_of
from engine.game.rules import LOW_ACE, Variants
from engine.records.legality import GOLDEN, Play, Ranks, ends_the_turn, is_legal_with_either_ace

_ILLEGAL = math.log(1e-3)
_STRAY_FIVE = math.log(1e-3)
_DECK_OF_52 = math.log(1 / 400)
_LOWEST_RISK = 12
"""Below this total no card can bust a hand, so hardly anyone stands."""
_UNMARKED_DARK_SIX = math.log(1 / 5)


class _Custom(Enum):
    """Something that a hand shows about the house rules, or about how the log is written."""

    PLAYER_WRITTEN = auto()
    BANKER_ALONE = auto()
    BUST_UNANSWERED = auto()
    BUST_SHOWN_CARDS = auto()
    BUST_DRAWN_AGAINST = auto()
    WIN_UNANSWERED = auto()
    WIN_ANSWERED = auto()
    ACE_AS_ELEVEN = auto()
    ACE_AS_ONE = auto()


_CUSTOM_WEIGHTS: tuple[Mapping[_Custom, float], ...] = (
    {_Custom.PLAYER_WRITTEN: 1, _Custom.BANKER_ALONE: 0.03},
    {_Custom.BUST_UNANSWERED: 1, _Custom.BUST_SHOWN_CARDS: 0.15, _Custom.BUST_DRAWN_AGAINST: 0.05},
    {_Custom.WIN_UNANSWERED: 1, _Custom.WIN_ANSWERED: 0.3},
    {_Custom.ACE_AS_ELEVEN: 1, _Custom.ACE_AS_ONE: 0.1},
)
"""Dirichlet weights for each custom that varies by table. A rare one costs less as it recurs."""

_PLAYER_STANDS = {4: 0.0005, 12: 2, 13: 3, 14: 6, 15: 15, 16: 25, 17: 30, 18: 10, 19: 2, 21: 0.05}
_BANKER_STANDS = {4: 0.0005, 12: 1, 14: 2, 15: 6, 16: 14, 17: 70, 18: 5, 19: 1, 21: 0.05}
"""The prior weight of each total at which a player, or a banker, stops drawing."""
_DEVIATION_RATES = {0.001: 0.3, 0.02: 0.3, 0.12: 0.39, 0.5: 0.01}
"""The prior weight of each rate at which a person acts against his own stopping total."""


class _DrawingModel:
    """A mixture over people's ways of drawing, learned from all their decisions together."""

    def __init__(self, stands: Mapping[int, float]) -> None:
        weights, hit_chances = [], []
        for stand, weight in stands.items():
            for deviation_rate, share in _DEVIATION_RATES.items():
                weights.append(share * weight / sum(stands.values()))
                hit_chances.append(
                    [_hit_chance(t, stand, deviation_rate) for t in range(TWENTY_ONE)]
                )
        self._log_weights = np.log(weights)
        self._log_chances = np.log(np.hstack([hit_chances, 1 - np.array(hit_chances)]))

    def log_chance(self, decisions: list[int]) -> float:
        """A decision is the total that was hit, or 21 more than the total that was stood on."""
        counts: NDArray[np.intp] = np.bincount(decisions, minlength=2 * TWENTY_ONE)
        return float(np.logaddexp.reduce(self._log_weights + self._log_chances @ counts))


def _hit_chance(total: int, stand: int, deviation_rate: float) -> float:
    should_hit = total < stand
    is_absurd = total < _LOWEST_RISK if should_hit else total >= TWENTY_ONE - 2
    against = deviation_rate * min(1, 4 * deviation_rate**2 + 0.02) if is_absurd else deviation_rate
    return 1 - against if should_hit else against


_PLAYERS, _BANKERS = _DrawingModel(_PLAYER_STANDS), _DrawingModel(_BANKER_STANDS)


def plausibility(plays: Iterable[Play]) -> float:
    """The log chance of the plays. Ordinary play costs under 1 a hand, an illegal hand about 7."""
    customs: Counter[_Custom] = Counter()
    players: list[int] = []
    bankers: list[int] = []
    score, cards, fives = 0.0, 0, 0
    for play in plays:
        cards += len(play.player) + len(play.banker)
        fives += play.player.count(Rank.FIVE) + play.banker.count(Rank.FIVE)
        if not is_legal_with_either_ace(play):
            score += _ILLEGAL
            continue
        customs.update(_customs_in(play))
        if _may_be_dark(play):
            score += _UNMARKED_DARK_SIX
        elif not play.dark:
            players += _decisions(play.player, play.variants, stands=not play.marker)
        if len(play.banker) > 2 or not ends_the_turn(play.player, play.variants) or play.dark:
            bankers += _decisions(play.banker, play.variants, stands=not play.marker)
    score += max(fives * _STRAY_FIVE, _DECK_OF_52 + cards * math.log(OCHKO_DECK / 52))
    score += sum(_dirichlet(weights, customs) for weights in _CUSTOM_WEIGHTS)
    return score + _PLAYERS.log_chance(players) + _BANKERS.log_chance(bankers)


def _may_be_dark(play: Play) -> bool:
    is_six_and_one = len(play.player) == 2 and play.player[0] is Rank.SIX
    return is_six_and_one and not play.dark and total_of(play.player) < 15


def _customs_in(play: Play) -> Iterator[_Custom]:
    yield _Custom.PLAYER_WRITTEN if play.player else _Custom.BANKER_ALONE
    for side in (play.player, play.banker):
        shows_the_ace_rule = Rank.ACE in side and not play.variants.ace_may_be_one
        if shows_the_ace_rule and total_of(side) > TWENTY_ONE >= total_of(side[:-1], LOW_ACE):
            yield _Custom.ACE_AS_ONE if total_of(side[:-1]) > TWENTY_ONE else _Custom.ACE_AS_ELEVEN
    if play.dark or play.hidden_bust or not ends_the_turn(play.player, play.variants):
        return
    if total_of(play.player, play.variants) <= TWENTY_ONE or play.player == GOLDEN:
        yield _Custom.WIN_ANSWERED if play.banker else _Custom.WIN_UNANSWERED
    elif not play.banker:
        yield _Custom.BUST_UNANSWERED
    else:
        yield _Custom.BUST_DRAWN_AGAINST if len(play.banker) > 2 else _Custom.BUST_SHOWN_CARDS


@lru_cache(maxsize=2**14)
def _decisions(ranks: Ranks, variants: Variants, *, stands: bool) -> tuple[int, ...]:
    if not ranks or None in ranks:
        return ()
    hits = tuple(total_of(ranks[:held], LOW_ACE) for held in range(1, len(ranks)))
    is_full = variants.five_cards and len(ranks) >= MOST_CARDS
    if stands and not (is_full or ends_the_turn(ranks, variants)):
        return (*hits, TWENTY_ONE + total_of(ranks, variants))
    return hits


def _dirichlet(weights: Mapping[_Custom, float], counts: Counter[_Custom]) -> float:
    whole, seen = sum(weights.values()), sum(counts[custom] for custom in weights)
    each = sum(math.lgamma(w + counts[custom]) - math.lgamma(w) for custom, w in weights.items())
    return each + math.lgamma(whole) - math.lgamma(whole + seen)

"""Ways in which a writer changes one side of a hand, and how likely each makes what is written."""

import math
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import cast

import numpy as np

from engine.detect.evidence import Floats, Singles
from engine.detect.hands.writing.strategies import DRAWS
from engine.game.cards import BY_POINTS, POINTS, Rank
from engine.game.hand import TWENTY_ONE
from engine.odds.hands import BUST
from engine.records.legality import Play, Ranks, best_total, ends_the_turn, plain_total

_Cards = tuple[Rank, ...]
_LONGEST = 7
_HIGHEST_RISK = 16
"""A bust card is taken to be left out only after totals up to this, on which most people draw."""
_UNANSWERED = 0.01
"""The chance that a live hand is written without the banker's for some other reason."""
_CACHED = 2**13

_SORT_KEYS: tuple[Callable[[Rank], int], ...] = (
    POINTS.__getitem__,
    int,
    lambda rank: 1 if rank is Rank.ACE else rank,
)
_SORTINGS = 2 * len(_SORT_KEYS)
FIRST_TWO = slice(0, _SORTINGS)
MOVED = slice(FIRST_TWO.stop, FIRST_TWO.stop + _SORTINGS + 8)
BUST_CARD = slice(MOVED.stop, MOVED.stop + 1)
WAYS = BUST_CARD.stop

_NEVER, _ALWAYS = np.zeros(DRAWS.shape[1]), np.ones(DRAWS.shape[1])


class _Ending(Enum):
    DEALT = auto()
    """The banker's two first cards, shown against a duel that was over."""
    BANKER_PLAYED = auto()
    PLAYER_ANSWERED = auto()
    PLAYER_UNANSWERED = auto()


def players_ratios(play: Play) -> Singles | None:
    """See `_ratios`. None for a hand that tells nothing about the writer."""
    if play.dark or play.marker or play.hidden_bust:
        return None
    ending = _Ending.PLAYER_ANSWERED if play.banker else _Ending.PLAYER_UNANSWERED
    return _ratios(play.player, ending)


def bankers_ratios(play: Play) -> Singles | None:
    if play.marker:
        return None
    was_over = len(play.banker) <= 2 and ends_the_turn(play.player) and not play.dark
    return _ratios(play.banker, _Ending.DEALT if was_over else _Ending.BANKER_PLAYED)


@lru_cache(maxsize=_CACHED)
def _ratios(ranks: Ranks, ending: _Ending) -> Singles | None:
    """By strategy: the log chance of the decisions as written, then a row for each way.

    A way's row is the chance of this writing if it is always used, over that if it never is.
    """
    if None in ranks or not 1 < len(ranks) <= _LONGEST:
        return None
    cards = cast(_Cards, ranks)
    as_written = _chance(cards)
    stop = _stopping(cards, ending)
    table = np.array([as_written * stop, *_first_two_sorted(cards), *_moved(cards), _NEVER])
    table[1:] /= as_written
    table[0] = np.log(table[0])
    table[-1] = _bust_card_left_out(cards, ending, stop)
    return table.astype(np.float32)


@lru_cache(maxsize=4 * _CACHED)
def _chance(cards: _Cards) -> Floats:
    """By strategy: the chance that he takes every one of these cards, in this order."""
    if len(cards) == 1:
        return _ALWAYS
    chance: Floats = _chance(cards[:-1]) * _draws_to(cards[:-1])
    return chance


@lru_cache(maxsize=_CACHED)
def _in_any_order(cards: _Cards) -> Floats:
    """The sum of `_chance` over the different orders of these sorted cards."""
    if len(cards) == 1:
        return _ALWAYS
    rests = {cards[:place] + cards[place + 1 :] for place in range(len(cards))}
    return sum((_in_any_order(rest) * _draws_to(rest) for rest in sorted(rests)), _NEVER)


def _draws_to(cards: _Cards) -> Floats:
    chances: Floats = DRAWS[min(best_total(cards), BUST)]
    return chances


def _stopping(cards: _Cards, ending: _Ending) -> Floats:
    if ending is _Ending.DEALT or ends_the_turn(cards):
        return _ALWAYS
    return _UNANSWERED * _ALWAYS if ending is _Ending.PLAYER_UNANSWERED else 1 - _draws_to(cards)


def _first_two_sorted(cards: _Cards) -> Iterator[Floats]:
    first, second, *rest = cards
    either = _chance(cards)
    if first != second:
        either = either + _chance((second, first, *rest))
    return (either if is_sorted else _NEVER for is_sorted in _sortings(cards[:2]))


def _moved(cards: _Cards) -> Iterator[Floats]:
    every_order = _in_any_order(tuple(sorted(cards)))
    yield from (every_order if is_sorted else _NEVER for is_sorted in _sortings(cards))
    alike = math.prod(math.factorial(cards.count(rank)) for rank in set(cards))
    yield every_order * alike / math.factorial(len(cards))
    yield _chance(cards[::-1])
    yield _chance(cards[1:] + cards[:1])
    yield _chance(cards[-1:] + cards[:-1])
    highest = max(cards, key=POINTS.__getitem__)
    first = _from_anywhere(highest, cards[1:]) if cards[0] == highest else _NEVER
    last = _from_anywhere(highest, cards[:-1]) if cards[-1] == highest else _NEVER
    yield from (first, last)
    # An ace alone is moved to the front, or to the back.
    yield from (first, last) if highest is Rank.ACE else (_chance(cards), _chance(cards))


@lru_cache(maxsize=_CACHED)
def _sortings(cards: _Cards) -> tuple[bool, ...]:
    """For each key, upwards and then downwards: whether the cards are sorted so."""
    in_order = [tuple(sorted(cards, key=key)) for key in _SORT_KEYS]
    return tuple(cards == order for upwards in in_order for order in (upwards, upwards[::-1]))


def _from_anywhere(card: Rank, rest: _Cards) -> Floats:
    orders = {(*rest[:place], card, *rest[place:]) for place in range(len(rest) + 1)}
    return sum(map(_chance, sorted(orders)), _NEVER)


def _bust_card_left_out(cards: _Cards, ending: _Ending, stop: Floats) -> Floats:
    total = plain_total(cards)
    if ending is not _Ending.DEALT and total > TWENTY_ONE and len(cards) > 2:
        return _NEVER if plain_total(cards[:-1]) <= _HIGHEST_RISK else _ALWAYS
    if ending in (_Ending.DEALT, _Ending.PLAYER_ANSWERED) or total > _HIGHEST_RISK:
        return _ALWAYS
    busts = sum(total + POINTS[rank] > TWENTY_ONE for rank in BY_POINTS) / len(BY_POINTS)
    return 1 + _draws_to(cards) * busts / stop

"""Ways in which a writer changes one side of a hand, and how likely each makes what is written."""

import math
from collections.abc import Callable, Set
from enum import IntEnum, auto
from functools import lru_cache
from typing import cast

import numpy as np

from engine.detect.evidence import Singles
from engine.detect.hands.writing.strategies import DRAWS, WAVERS_FROM_17
from engine.game.cards import BY_POINTS, POINTS, Rank
from engine.game.hand import TWENTY_ONE, total_of
from engine.game.rules import LOW_ACE, Variants
from engine.odds.hands import BUST, Floats
from engine.records.legality import Play, Ranks, ends_the_turn

_Cards = tuple[Rank, ...]
_LONGEST = 4
"""Longer hands are rare, and have so many orders that they are passed over."""
_HIGHEST_RISK = 16
"""A bust card is taken to be left out only after totals up to this, on which most people draw."""
_UNANSWERED = 0.01
"""The chance that a live hand is written without the banker's for some other reason."""
_CACHED = 2**13
_PICTURES = frozenset(rank for rank in Rank if rank.is_picture)

_ACE_LOW = {rank: 1 if rank is Rank.ACE else int(rank) for rank in Rank}
_SORT_KEYS: tuple[Callable[[Rank], int], ...] = (
    POINTS.__getitem__,
    int,
    _ACE_LOW.__getitem__,
)
_SORTINGS = 2 * len(_SORT_KEYS)
FIRST_TWO = slice(0, _SORTINGS)
MOVED = slice(FIRST_TWO.stop, FIRST_TWO.stop + 2 * _SORTINGS + 10)
BUST_CARD = slice(MOVED.stop, MOVED.stop + 1)
"""The three groups of ways: the rows of `_first_two_sorted`, `_moved` and `_bust_card_left_out`."""
WAYS = BUST_CARD.stop

_NEVER, _ALWAYS = np.zeros(DRAWS.shape[1]), np.ones(DRAWS.shape[1])


class _Ending(IntEnum):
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
    return _ratios(play.player, ending, play.variants)


def bankers_ratios(play: Play) -> Singles | None:
    if play.marker:
        return None
    was_over = len(play.banker) <= 2 and ends_the_turn(play.player, play.variants) and not play.dark
    ending = _Ending.DEALT if was_over else _Ending.BANKER_PLAYED
    return _ratios(play.banker, ending, play.variants)


@lru_cache(maxsize=_CACHED)
def _ratios(ranks: Ranks, ending: _Ending, variants: Variants) -> Singles | None:
    """By strategy: the log chance of the decisions as written, then a row for each way.

    A way's row is the chance of this writing if it is always used, over that if it never is.
    """
    if None in ranks or not 1 < len(ranks) <= _LONGEST:
        return None
    cards = cast(_Cards, ranks)
    table, stop = _reorderings(cards).copy(), _stopping(cards, ending, variants)
    table[0] = np.log(_chance(cards) * stop)
    # A banker who wavers on 17 and never busts is what a peek looks like. No slip excuses that.
    table[-1] = np.where(
        WAVERS_FROM_17, _ALWAYS, _bust_card_left_out(cards, ending, stop, variants)
    )
    return table


@lru_cache(maxsize=_CACHED)
def _reorderings(cards: _Cards) -> Singles:
    """The rows of `_ratios` that do not depend on how the hand ended."""
    rows = [_NEVER, *_first_two_sorted(cards), *_moved(cards), _NEVER]
    table = np.concatenate(rows).reshape(len(rows), -1) / _chance(cards)
    ratios: Singles = table.astype(np.float32)
    return ratios


def _chance(cards: _Cards) -> Floats:
    """By strategy: the chance that someone takes every one of these cards, in this order."""
    return _chance_of_drawing_to(cards[:-1])


@lru_cache(maxsize=_CACHED)
def _chance_of_drawing_to(cards: _Cards) -> Floats:
    """By strategy: the chance that someone takes these cards in this order, and draws again."""
    if not cards:
        return _ALWAYS
    chance: Floats = _chance_of_drawing_to(cards[:-1]) * _draws_to(cards)
    return chance


@lru_cache(maxsize=_CACHED)
def _in_any_order(cards: _Cards, first: _Cards = ()) -> Floats:
    """The sum of `_chance` over the different orders of these sorted cards, after `first`."""
    if len(first + cards) == 1:
        return _ALWAYS
    rests = {cards[:place] + cards[place + 1 :] for place in range(len(cards))}
    return sum((_in_any_order(r, first) * _draws_to(first + r) for r in sorted(rests)), _NEVER)


@lru_cache(maxsize=_CACHED)
def _at_random(cards: _Cards) -> Floats:
    """The mean of `_chance` over the different orders of these sorted cards."""
    alike = math.prod(math.factorial(cards.count(rank)) for rank in set(cards))
    return _in_any_order(cards) * (alike / math.factorial(len(cards)))


@lru_cache(maxsize=_CACHED)
def _interleaved(some: _Cards, others: _Cards) -> Floats:
    """The sum of `_chance` over the orders in which both these lists keep their own."""
    if not (some and others):
        return _chance(some + others)
    ending_in_some = _interleaved(some[:-1], others) * _draws_to(some[:-1] + others)
    ending_in_others = _interleaved(some, others[:-1]) * _draws_to(some + others[:-1])
    chance: Floats = ending_in_some + ending_in_others
    return chance


@lru_cache(maxsize=_CACHED)
def _draws_to(cards: _Cards) -> Floats:
    """One table serves both rules for the ace, so an order is possible if either allows it."""
    chances: Floats = DRAWS[min(total_of(cards, LOW_ACE), BUST)]
    return chances


def _stopping(cards: _Cards, ending: _Ending, variants: Variants) -> Floats:
    if ending is _Ending.DEALT or ends_the_turn(cards, variants):
        return _ALWAYS
    return _UNANSWERED * _ALWAYS if ending is _Ending.PLAYER_UNANSWERED else 1 - _draws_to(cards)


def _first_two_sorted(cards: _Cards) -> list[Floats]:
    first, second, *rest = cards
    either = _chance(cards)
    if first != second:
        either = either + _chance((second, first, *rest))
    return _where_sorted(cards[:2], either)


def _moved(cards: _Cards) -> list[Floats]:
    """For each way of moving cards, by strategy: the chance of a hand that is then written so."""
    every_order = _in_any_order(tuple(sorted(cards)))
    at_random = _at_random(tuple(sorted(cards)))
    after_the_first = _in_any_order(tuple(sorted(cards[1:])), cards[:1])
    # These are the orders that were dealt, if the writer made that change.
    backwards = cards[::-1]
    first_put_last = cards[-1:] + cards[:-1]
    last_put_first = cards[1:] + cards[:1]
    highest = max(cards, key=POINTS.__getitem__)
    return [
        *_where_sorted(cards, every_order),
        *_where_sorted(cards[1:], after_the_first),
        at_random,
        *map(_chance, (backwards, first_put_last, last_put_first)),
        *_moved_to_an_end(cards, {highest}),
        *_moved_to_an_end(cards, {Rank.ACE}),
        *_moved_to_an_end(cards, _PICTURES),
    ]


def _where_sorted(cards: _Cards, chance: Floats) -> list[Floats]:
    """For each way of sorting: the chance if these cards are sorted so, and otherwise 0."""
    return [chance if is_sorted else _NEVER for is_sorted in _sortings(cards)]


def _moved_to_an_end(cards: _Cards, ranks: Set[Rank]) -> tuple[Floats, Floats]:
    """The chance of this writing if cards of these ranks are put first, and if put last."""
    some = tuple([rank for rank in cards if rank in ranks])
    if not some:
        return _chance(cards), _chance(cards)
    others = tuple([rank for rank in cards if rank not in ranks])
    first = _interleaved(some, others) if cards == some + others else _NEVER
    last = _interleaved(some, others) if cards == others + some else _NEVER
    return first, last


@lru_cache(maxsize=_CACHED)
def _sortings(cards: _Cards) -> tuple[bool, ...]:
    """For each key, upwards and then downwards: whether the cards are sorted so."""
    in_order = [tuple(sorted(cards, key=key)) for key in _SORT_KEYS]
    return tuple(cards == order for upwards in in_order for order in (upwards, upwards[::-1]))


def _bust_card_left_out(cards: _Cards, ending: _Ending, stop: Floats, variants: Variants) -> Floats:
    """By strategy: the chance of this writing if bust cards are left out, over that if not."""
    total = total_of(cards, variants)
    if ending is not _Ending.DEALT and total > TWENTY_ONE and len(cards) > 2:
        return _NEVER if total_of(cards[:-1], variants) <= _HIGHEST_RISK else _ALWAYS
    if ending in (_Ending.DEALT, _Ending.PLAYER_ANSWERED) or total > _HIGHEST_RISK:
        return _ALWAYS
    made = [total_of((*cards, rank), variants) for rank in BY_POINTS]
    busts = sum(after > TWENTY_ONE for after in made) / len(BY_POINTS)
    return 1 + _draws_to(cards) * busts / stop

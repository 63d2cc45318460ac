"""A signal that takes only sums to keep, for a page that has no statistics of its own.

Each face-up draw of the banker adds a number from a table to the sum of each hypothesis. The number
is the log of the draw's likelihood ratio, given the cards of that hand alone. So the shuffles need
not be known. Each hypothesis has its own share of the false alarms, and so its own threshold.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from engine.detect.analysis import ALPHA
from engine.detect.verdict import SUSPICIOUS
from engine.game.cards import BY_POINTS, Card, Rank, Suit
from engine.game.glide import Role, Spot, Style, careful, greedy
from engine.game.hand import Hand
from engine.game.rules import Ace, Variants
from engine.odds.values import BANKER_STANDS
from engine.records.record import Duel

UNSEEN = "?"
_UNITS = 1000
"""Logs are whole thousandths, so that any program gets the same sums."""
_MOST_HELD = 4

Logs = tuple[int, ...]
"""One for each hypothesis."""


class Signal(StrEnum):
    """What a banker's draws so far tell the player to do."""

    NOTHING = "nothing"
    WATCH = "watch"
    LOWER = "lower"


class _Hypothesis(NamedTuple):
    style: Style
    rate: float
    weight: float


_HYPOTHESES = (
    _Hypothesis(careful, 1, 0.4),
    _Hypothesis(careful, 0.5, 0.1),
    _Hypothesis(greedy, 1, 0.3),
    _Hypothesis(greedy, 0.5, 0.2),
)


def _thresholds(odds: float) -> Logs:
    return tuple(math.ceil(_UNITS * math.log(odds / one.weight)) for one in _HYPOTHESES)


WATCH_AT, LOWER_AT = _thresholds(SUSPICIOUS), _thresholds(1 / ALPHA)


def key_of(ranks: Iterable[Rank]) -> str:
    """A hand's row in the table: its ranks from the lowest points up."""
    return " ".join(rank.label for rank in sorted(ranks, key=BY_POINTS.index))


@cache
def log_factors(ace: Ace) -> Mapping[str, Mapping[str, Logs]]:
    """By the hand that draws and the rank that comes. A draw that has no row counts for nothing."""
    table = {}
    for size in range(1, _MOST_HELD + 1):
        for ranks in combinations_with_replacement(BY_POINTS, size):
            hand = Hand(tuple(map(Card, ranks)), variants=Variants(ace))
            # A draw on more is likelier to be the next hand's first card, typed too soon.
            if hand.score < BANKER_STANDS:
                table[key_of(ranks)] = _row(hand)
    return table


def _row(hand: Hand) -> dict[str, Logs]:
    held = [card.rank for card in hand.cards]
    unseen = {rank: len(Suit) - held.count(rank) for rank in BY_POINTS}
    spot = Spot(Role.OWN, hand.total, softness=hand.softness)
    row = {
        rank.label: tuple(_log_factor(one, spot, unseen, rank) for one in _HYPOTHESES)
        for rank in BY_POINTS
        if unseen[rank]
    }
    # A card that was missed counts as the one that tells least against the banker.
    return row | {UNSEEN: tuple(map(min, zip(*row.values(), strict=True)))}


def _log_factor(one: _Hypothesis, spot: Spot, unseen: Mapping[Rank, int], came: Rank) -> int:
    """The card either lay at the bottom and was dealt, or lay behind one that was held."""
    holds = {rank: one.rate if one.style(spot, rank.points) else 0 for rank in unseen}
    others_held = sum(unseen[rank] * holds[rank] for rank in unseen) - holds[came]
    ratio = 1 - holds[came] + others_held / (sum(unseen.values()) - 1)
    return math.floor(_UNITS * math.log(ratio))


class RunningSignal:
    """One banker's signal. Give each of his duels to `see`. Once it is LOWER, it stays so."""

    def __init__(self) -> None:
        self.sums: Logs = (0,) * len(_HYPOTHESES)
        self.signal = Signal.NOTHING

    def see(self, duel: Duel) -> None:
        self.sums = tuple(map(sum, zip(self.sums, *_logs_in(duel), strict=True)))
        if self.signal is Signal.LOWER or self._reaches(LOWER_AT):
            self.signal = Signal.LOWER
        else:
            self.signal = Signal.WATCH if self._reaches(WATCH_AT) else Signal.NOTHING

    def _reaches(self, thresholds: Logs) -> bool:
        return any(total >= least for total, least in zip(self.sums, thresholds, strict=True))


def _logs_in(duel: Duel) -> Iterator[Logs]:
    table, held = log_factors(duel.variants.ace), list[Rank]()
    for card in () if duel.banker_unordered else duel.banker:
        row = table.get(key_of(held), {})
        if logs := row.get(card.rank.label if card else UNSEEN):
            yield logs
        if card is None:
            return
        held.append(card.rank)

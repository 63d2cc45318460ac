"""The choices around a hand: whether to give up a card, and what tradition says."""

from dataclasses import replace
from typing import NamedTuple

from engine.game.cards import BY_POINTS, Rank
from engine.odds.position import FULL_DECK, Position, without
from engine.odds.solver import first_cards, mean_value


class Swap(NamedTuple):
    """The values, at a flat bet, of keeping the first card through a shuffle and of a new one."""

    keep: float
    swap: float


def swap_values(position: Position) -> Swap:
    """A shuffle brings back every card but the player's own and the banker's open one."""
    (card,) = position.hand
    deck = without(FULL_DECK, [position.up] if position.up else [])
    fresh = replace(position, hand=(), unseen=deck, stock=None, bet=None)
    if position.rules.shuffle_every_duel:
        return Swap(first_cards(fresh, dark=True)[card], mean_value(fresh, dark=True))
    # The cut after the shuffle shows one more card before the player acts.
    keep = swap = 0.0
    for marker, count in zip(BY_POINTS, deck, strict=True):
        cut = replace(fresh, unseen=without(deck, [marker]))
        not_in_hand = count - 1 if marker is card else count
        keep += not_in_hand / (sum(deck) - 1) * first_cards(cut, dark=True)[card]
        swap += count / sum(deck) * mean_value(cut, dark=True)
    return Swap(keep, swap)


def tradition(hand: tuple[Rank, ...]) -> str | None:
    """Never stand on one card; with an ace and one other, draw only if that is a jack."""
    if len(hand) == 1:
        return "hit"
    if len(hand) == 2 and hand.count(Rank.ACE) == 1 and Rank.TEN not in hand:
        return "hit" if Rank.JACK in hand else "stand"
    return None

"""Checks each hand of a record against the rules.

What any known house rule allows is legal, unless the variants that are stated for a hand forbid it.
"""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from engine.game.cards import POINTS, MaybeCard, Rank
from engine.game.hand import ACE_DROPS, MOST_CARDS, TWENTY_ONE
from engine.game.rules import BASE_GAME, Variants
from engine.records.record import Duel, Entry, NewFile, Record, Shuffle

Ranks = tuple[Rank | None, ...]
"""One side's cards without their suits. None stands for a card that was not seen."""

GOLDEN: Ranks = (Rank.ACE, Rank.ACE)
_DEALT_OUT = 2 / 3
"""The share of a deck that must have shown before an unmarked duel can have met the marker."""


class Fault(StrEnum):
    """The way in which a hand breaks the rules. The values are part of the JSON."""

    PLAYER_DRAWS_ON_21 = "player-draws-on-21"
    BANKER_DRAWS_ON_21 = "banker-draws-on-21"
    BANKER_DRAWS_AGAINST_BUST = "banker-draws-against-bust"
    BANKER_DOES_NOT_ANSWER = "banker-does-not-answer"
    SIXTH_CARD = "sixth-card"


class Illegal(NamedTuple):
    """A hand that the rules do not allow. `hand` counts from 1."""

    hand: int
    duel: Duel
    fault: Fault
    source: str = ""


class Play(NamedTuple):
    """A duel reduced to what the rules look at. It is hashable, so checks on it are cached."""

    player: Ranks
    banker: Ranks
    dark: bool = False
    marker: bool = False
    hidden_bust: bool = False
    variants: Variants = BASE_GAME

    @classmethod
    def of(cls, duel: Duel) -> "Play":
        player, banker = _ranks(duel.player), _ranks(duel.banker)
        if duel.player_unordered:
            player = playable_order(player)
        if duel.banker_unordered:
            banker = playable_order(banker)
        return cls(player, banker, duel.dark, duel.marker, duel.hidden_bust, duel.variants)

    def swapped(self) -> "Play":
        return self._replace(player=self.banker, banker=self.player)


def _ranks(cards: Iterable[MaybeCard]) -> Ranks:
    return tuple([card.rank if card else None for card in cards])


@lru_cache(maxsize=2**14)
def playable_order(ranks: Ranks) -> Ranks:
    """Cards of unknown order in an order that draws nothing on 21, if there is one."""
    lowest_first = tuple(sorted(ranks, key=lambda rank: POINTS[rank] if rank else 0))
    if not _draws_on_21(lowest_first):
        return lowest_first
    # With aces another order may serve: Q 7 A A draws on 21, and Q A A 7 does not.
    for place, last in enumerate(lowest_first):
        others = lowest_first[:place] + lowest_first[place + 1 :]
        if best_total(others) < TWENTY_ONE:
            order = (*playable_order(others), last)
            if not _draws_on_21(order):
                return order
    return lowest_first


@lru_cache(maxsize=2**14)
def plain_total(ranks: Ranks) -> int:
    """The sum of the cards that were seen, an ace being 11."""
    return sum([POINTS[rank] for rank in ranks if rank])


@lru_cache(maxsize=2**14)
def best_total(ranks: Ranks) -> int:
    """The sum of the cards that were seen, an ace being 1 where 11 would bust."""
    total, aces = plain_total(ranks), ranks.count(Rank.ACE)
    while total > TWENTY_ONE and aces:
        total, aces = total - ACE_DROPS, aces - 1
    return total


def total_under(variants: Variants, ranks: Ranks) -> int:
    return best_total(ranks) if variants.ace_may_be_one else plain_total(ranks)


@lru_cache(maxsize=2**14)
def ends_the_turn(ranks: Ranks, variants: Variants = BASE_GAME) -> bool:
    """Whether these cards are 21, a bust, two aces or five pictures."""
    five_pictures = len(ranks) == 5 and all(rank and rank.is_picture for rank in ranks)
    return five_pictures or ranks == GOLDEN or total_under(variants, ranks) >= TWENTY_ONE


@lru_cache(maxsize=2**14)
def _draws_on_21(ranks: Ranks) -> bool:
    for held in range(2, len(ranks)):
        hand = ranks[:held]
        # An unseen card may have turned an ace into 1, so only a sure bust counts then.
        reached = TWENTY_ONE + 1 if None in hand else TWENTY_ONE
        if best_total(hand) >= reached:
            return True
    return False


@lru_cache(maxsize=2**14)
def fault_in(play: Play) -> Fault | None:
    if _draws_on_21(play.player):
        return Fault.PLAYER_DRAWS_ON_21
    if _draws_on_21(play.banker):
        return Fault.BANKER_DRAWS_ON_21
    if play.variants.five_cards and max(len(play.player), len(play.banker)) > MOST_CARDS:
        return Fault.SIXTH_CARD
    is_known_bust = best_total(play.player) > TWENTY_ONE and not (play.dark or play.hidden_bust)
    # At some tables the banker is dealt two cards, and shows them whatever happens.
    if is_known_bust and len(play.banker) > 2:
        return Fault.BANKER_DRAWS_AGAINST_BUST
    is_live = None not in play.player and not ends_the_turn(play.player, play.variants)
    if is_live and play.player and not play.banker and not play.marker:
        return Fault.BANKER_DOES_NOT_ANSWER
    return None


class RuleCheck:
    """Takes a record's entries one by one, and lists the illegal hands among them.

    The marker ends a duel on the spot, and few writers mark it. So a hand that the banker does not
    answer, late in the deck, is taken off the list again if a shuffle comes next.
    """

    def __init__(self, deck: int) -> None:
        self.illegal: list[Illegal] = []
        self.may_be_marker = False
        """The last entry was an unanswered hand that the marker may have ended."""
        self._dealt_out = _DEALT_OUT * deck
        self._hands = self._shown = 0
        self._source = ""

    def see_mark(self, entry: Entry) -> None:
        """Take any entry but a duel."""
        if isinstance(entry, NewFile):
            self._source = entry.source
        elif self.may_be_marker and isinstance(entry, Shuffle):
            self.illegal.pop()
        self.may_be_marker = False
        self._shown = 0 if isinstance(entry, Shuffle) else self._shown + len(entry.dealt)

    def see_duel(self, duel: Duel, play: Play) -> Fault | None:
        self._hands += 1
        self._shown += len(duel.player) + len(duel.banker)
        fault = fault_in(play)
        if fault:
            self.illegal.append(Illegal(self._hands, duel, fault, self._source))
        is_unanswered = fault is Fault.BANKER_DOES_NOT_ANSWER
        self.may_be_marker = is_unanswered and self._shown >= self._dealt_out
        return fault


def illegal_hands(record: Record) -> list[Illegal]:
    check = RuleCheck(record.deck)
    for entry in record.entries:
        if isinstance(entry, Duel):
            check.see_duel(entry, Play.of(entry))
        else:
            check.see_mark(entry)
    return check.illegal

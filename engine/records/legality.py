"""Checks each hand of a record against the rules, under the variants that are stated for it."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from engine.game.cards import POINTS, MaybeCard, Rank
from engine.game.hand import MOST_CARDS, TWENTY_ONE, total_of
from engine.game.rules import BASE_GAME, LOW_ACE, Variants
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
            player = playable_order(player, duel.variants)
        if duel.banker_unordered:
            banker = playable_order(banker, duel.variants)
        return cls(player, banker, duel.dark, duel.marker, duel.hidden_bust, duel.variants)

    def swapped(self) -> "Play":
        return self._replace(player=self.banker, banker=self.player)


def _ranks(cards: Iterable[MaybeCard]) -> Ranks:
    return tuple([card.rank if card else None for card in cards])


@lru_cache(maxsize=2**14)
def playable_order(ranks: Ranks, variants: Variants) -> Ranks:
    """Cards of unknown order in an order that draws nothing on 21, if there is one."""
    lowest_first = tuple(sorted(ranks, key=lambda rank: POINTS[rank] if rank else 0))
    if not _draws_on_21(lowest_first, variants):
        return lowest_first
    # Where an ace may be 1 another order may serve: Q 7 A A draws on 21, and Q A A 7 does not.
    for place, last in enumerate(lowest_first):
        others = lowest_first[:place] + lowest_first[place + 1 :]
        if total_of(others, variants) < TWENTY_ONE:
            order = (*playable_order(others, variants), last)
            if not _draws_on_21(order, variants):
                return order
    return lowest_first


@lru_cache(maxsize=2**14)
def ends_the_turn(ranks: Ranks, variants: Variants = BASE_GAME) -> bool:
    """Whether these cards are 21, a bust, two aces or five pictures."""
    five_pictures = len(ranks) == 5 and all(rank and rank.is_picture for rank in ranks)
    return five_pictures or ranks == GOLDEN or total_of(ranks, variants) >= TWENTY_ONE


@lru_cache(maxsize=2**14)
def _draws_on_21(ranks: Ranks, variants: Variants) -> bool:
    for held in range(2, len(ranks)):
        hand = ranks[:held]
        # An unseen card may have turned an ace into 1, so only a sure bust counts then.
        reached = TWENTY_ONE + 1 if None in hand else TWENTY_ONE
        if total_of(hand, variants) >= reached:
            return True
    return False


@lru_cache(maxsize=2**14)
def fault_in(play: Play) -> Fault | None:
    if _draws_on_21(play.player, play.variants):
        return Fault.PLAYER_DRAWS_ON_21
    if _draws_on_21(play.banker, play.variants):
        return Fault.BANKER_DRAWS_ON_21
    if play.variants.five_cards and max(len(play.player), len(play.banker)) > MOST_CARDS:
        return Fault.SIXTH_CARD
    is_bust = total_of(play.player, play.variants) > TWENTY_ONE and play.player != GOLDEN
    # At some tables the banker is dealt two cards, and shows them whatever happens.
    if is_bust and len(play.banker) > 2 and not (play.dark or play.hidden_bust):
        return Fault.BANKER_DRAWS_AGAINST_BUST
    is_live = None not in play.player and not ends_the_turn(play.player, play.variants)
    if is_live and play.player and not play.banker and not play.marker:
        return Fault.BANKER_DOES_NOT_ANSWER
    return None


def needs_a_low_ace(play: Play) -> bool:
    """Whether it is illegal, and would not be if an ace could count 1."""
    if not fault_in(play):
        return False
    variants = play.variants._replace(ace=LOW_ACE.ace)
    return not fault_in(play._replace(variants=variants))


def is_legal_with_either_ace(play: Play) -> bool:
    """For a file that is read before its rule for the ace is known."""
    return not fault_in(play) or needs_a_low_ace(play)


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

"""Where a player's money went in a hand log: the game, his decisions, the banker's, the cards."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.game.cards import BY_POINTS, OCHKO_DECK, Card, Rank
from engine.game.hand import Hand
from engine.game.rules import Rules
from engine.odds.position import FULL_DECK, Counts, Position, without
from engine.odds.review import Decision, HandReview, PlayedHand, review_hand, wins_at_once
from engine.records.card_counter import CardCounter
from engine.records.errors import Problem, RecordError
from engine.records.legality import Play, fault_in
from engine.records.notes import Remark
from engine.records.record import Duel, Held, NewFile, Record, Shuffle
from engine.records.soundness import Doubt, doubt_about

PARTS = ("game", "decisions", "banker", "cards")


class ReviewedHand(NamedTuple):
    """One of the player's hands. `number` counts all the hands of its file, from 1."""

    number: int
    source: str
    duel: Duel
    review: HandReview

    @property
    def bet(self) -> float:
        return 1.0 if self.duel.bet is None else float(self.duel.bet)

    @property
    def result(self) -> float:
        # Every result is a whole number of bets, so rounding removes only the error of floats.
        return self.bet * round(self.review.value)

    def part(self, name: str) -> float:
        return self.bet * float(getattr(self.review, name))


class Mistake(NamedTuple):
    """A decision, and the money that it gave up on average."""

    hand: ReviewedHand
    decision: Decision
    cost: float


@dataclass(frozen=True, slots=True)
class Review:
    """The reviewed hands of a record. All sums are in the money of its bets."""

    hands: tuple[ReviewedHand, ...]
    are_marked: bool
    """They are the hands marked `me`, and not all that were seen in order."""
    left_out: int
    """The player's hands with a card unseen or out of order, or that break their rules."""
    copies: bool
    """Hands that another file also holds were left out when the files were joined."""
    doubt: Doubt | None
    """Why the record as a whole may have been misread."""

    @property
    def result(self) -> float:
        return math.fsum(hand.result for hand in self.hands)

    def total(self, part: str) -> float:
        return math.fsum(hand.part(part) for hand in self.hands)

    @property
    def usual_swing(self) -> float:
        """The standard deviation of the cards' part on a fair deal."""
        return math.sqrt(math.fsum(hand.bet**2 * hand.review.variance for hand in self.hands))

    @property
    def chance_of_such_cards(self) -> float:
        """About how often fair cards are as far from 0, on the same side."""
        if not self.usual_swing:
            return 0.5
        return math.erfc(abs(self.total("cards")) / self.usual_swing / math.sqrt(2)) / 2

    def mistakes(self, least_loss: float) -> list[Mistake]:
        """The decisions that gave up at least this share of a bet, the costliest first."""
        found = (
            Mistake(hand, decision, hand.bet * decision.loss)
            for hand in self.hands
            for decision in hand.review.choices
            if hand.bet and decision.loss >= least_loss
        )
        return sorted(found, key=lambda mistake: -mistake.cost)


def review_record(
    record: Record, rules: Rules, progress: Callable[[int, int], None] | None = None
) -> Review:
    """Each hand's own variants take the place of those in `rules`.

    Raises RecordError unless it is a hand log of one 36-card deck.
    """
    if not record.is_ochko:
        raise RecordError(Problem.NOT_ONE_OCHKO_DECK)
    duels = list(record.duels())
    are_marked = any(duel.mine for duel in duels)
    # Not every table allows the dark six, so it counts as a choice only where it was seen.
    may_go_dark = any(duel.dark for duel in duels)
    rules = replace(rules, fine=0)
    hands, left_out = [], 0
    for done, (number, source, duel, unseen, up) in enumerate(_with_unseen_cards(record), 1):
        if duel.mine if are_marked else duel.player:
            own_rules = rules.with_variants(duel.variants)
            played = _played(duel, own_rules)
            start = played and _start(played, unseen, up, own_rules)
            if played and start:
                review = review_hand(start, played, may_go_dark=may_go_dark)
                hands.append(ReviewedHand(number, source, duel, review))
            else:
                left_out += 1
        if progress:
            progress(done, len(duels))
    copies = any(n.remark in (Remark.HANDS_COPIED, Remark.RECORD_COPIED) for n in record.notes)
    return Review(tuple(hands), are_marked, left_out, copies, doubt_about(record))


def _with_unseen_cards(record: Record) -> Iterator[tuple[int, str, Duel, Counts, Card | None]]:
    """Each duel with its number and file, the unseen cards before it, and any open card."""
    counter, number, source = CardCounter(OCHKO_DECK, 1), 0, ""
    impossible_at_shuffle = 0
    for entry in record.entries:
        if isinstance(entry, Duel):
            number += 1
            is_counted = len(counter.impossible) == impossible_at_shuffle
            unseen = tuple(counter.stock.left[rank] for rank in BY_POINTS)
            if is_counted:
                yield number, source, entry, unseen, counter.open_card
            else:
                yield number, source, entry, FULL_DECK, None
        elif isinstance(entry, Shuffle):
            impossible_at_shuffle = len(counter.impossible)
            if isinstance(entry, NewFile):
                number, source = 0, entry.source
        # A player does not know the held cards, so they stay among the unseen.
        if not isinstance(entry, Held):
            counter.see(entry)


def _played(duel: Duel, rules: Rules) -> PlayedHand | None:
    """None unless the result is known, and every decision could be made under the rules."""
    player = Hand.known(duel.player, variants=duel.variants)
    banker = Hand.known(duel.banker, variants=duel.variants)
    is_unordered = duel.player_unordered or duel.banker_unordered
    if not player or is_unordered or fault_in(Play.of(duel)) or _draws_too_long(player):
        return None
    ranks = tuple(card.rank for card in player.cards)
    if duel.dark and (ranks[0] is not Rank.SIX or len(ranks) != 2):
        return None
    is_over = not duel.dark and (player.is_bust or wins_at_once(Position(hand=ranks, rules=rules)))
    if is_over or (duel.marker and not duel.banker):
        return PlayedHand(ranks, (), duel.dark, duel.marker, duel.hidden_bust)
    if not banker or _draws_too_long(banker):
        return None
    return PlayedHand(ranks, tuple(card.rank for card in banker.cards), duel.dark, duel.marker)


def _draws_too_long(hand: Hand) -> bool:
    """Stricter than the check against the rules, which lets five pictures draw on."""
    earlier = (replace(hand, cards=hand.cards[:held]) for held in range(1, len(hand.cards)))
    return not all(cards.may_draw for cards in earlier)


def _start(hand: PlayedHand, unseen: Counts, up: Card | None, rules: Rules) -> Position | None:
    """The position at the first card. None if even a full deck could not deal the hand."""
    shown = up.rank if up and hand.banker[:1] in ((), (up.rank,)) else None
    if rules.open_card and hand.banker and not shown and _can_deal(unseen, hand.banker[:1]):
        shown, unseen = hand.banker[0], without(unseen, hand.banker[:1])
    dealt = hand.player + (hand.banker[1:] if shown else hand.banker)
    if not _can_deal(unseen, dealt):
        # A shuffle was probably missed.
        unseen, shown, dealt = FULL_DECK, None, hand.player + hand.banker
    if not _can_deal(unseen, dealt):
        return None
    first = hand.player[:1]
    return Position(hand=first, unseen=without(unseen, first), up=shown, rules=rules)


def _can_deal(unseen: Counts, dealt: tuple[Rank, ...]) -> bool:
    """Whether these cards are there, and at least one more for the marker."""
    left = without(unseen, dealt)
    return min(left) >= 0 and sum(left) > 0

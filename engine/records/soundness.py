"""Whether a record as a whole can be judged, and if not, the likeliest reason."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

from engine.game.cards import OCHKO_DECK, Card, ranks_of
from engine.records.errors import FlagValue, Problem, RecordError
from engine.records.legality import Fault, Illegal, Play, fault_in, illegal_hands, needs_a_low_ace
from engine.records.options import Options
from engine.records.plausibility import plausibility
from engine.records.record import MAX_DECKS, Duel, Entry, Record, Shuffle
from engine.records.stock import Stock, surplus

MANY_ILLEGAL = 0.15
MANY_IMPOSSIBLE = 0.05
"""The largest shares of illegal hands and impossible cards in a record that can be judged.

Miswriting one card in 50 gives about a quarter of either share.
"""
MANY_LOW_ACES = 0.03
"""Likewise of hands in which the banker draws on after an ace has bust him. Where an ace may count
1 they are 7 in 100. Being illegal they are not weighed, so he would seem to bust too seldom."""
TOLERATED_FAULTS = 2
"""This many faults count as slips in any record, unless they are most of its hands."""
_WINDOW = 40
_CLEARLY_SWAPPED = math.log(1e8)
_CARDS_STUDIED = 3000
_ENTRIES_CHECKED = 5000
_SHUFFLE_CHANCES = (0.15, 0.4)
_SLIP = math.log(1e-3)

_Stretch = list[list[Card]]
"""The seen cards between two marked shuffles, hand by hand."""


class Reason(StrEnum):
    """The likeliest cause of a Doubt. The values are part of the JSON."""

    SIDES_SWAPPED = "sides-swapped"
    BANKER_LEFT_OUT = "banker-left-out"
    EXTRA_CARDS = "extra-cards"
    LOW_ACE = "low-ace"
    OTHER_GAME = "other-game"
    OTHER_DECK = "other-deck"
    SHOE = "shoe"
    SHUFFLED_EVERY_HAND = "shuffled-every-hand"
    SHUFFLES_LEFT_OUT = "shuffles-left-out"
    HANDS_REORDERED = "hands-reordered"
    CARDS_LEFT_OUT = "cards-left-out"
    HANDS_PICKED = "hands-picked"


FROM_THE_ANALYSIS = (Reason.HANDS_REORDERED, Reason.CARDS_LEFT_OUT, Reason.HANDS_PICKED)
"""The reasons that the detectors give, when the way of writing leaves no evidence to weigh."""


@dataclass(frozen=True, slots=True)
class Doubt:
    """Why a record cannot be judged."""

    reason: Reason
    decks: int = 0
    """For a shoe: the fewest decks that hold its cards."""
    source: str = ""


class RunningSoundness:
    """Whether the record could be judged if it ended here, as `find_doubt` would say.

    The sides of the last few hands may yet prove to be swapped: `may_be_in_doubt` allows for that.
    """

    def __init__(self) -> None:
        self._is_unsound = False
        self._is_one_of_several = False
        self._window: list[Play] = []
        self._hands = self._low_aces = self._faults = self._cards = self._impossible = 0

    def begin_file(self) -> None:
        self._is_unsound = self.may_be_in_doubt()
        self._is_one_of_several = True
        self._window = []
        self._hands = self._low_aces = self._faults = self._cards = self._impossible = 0

    def count_hand(self, play: Play) -> None:
        self._hands += 1
        self._low_aces += _draws_after_an_ace(play)
        self._window.append(play)
        if len(self._window) == _WINDOW:
            if _sides_are_swapped(self._window):
                self._is_unsound = True
            self._window = []

    def count_fault(self) -> None:
        self._faults += 1

    def count_cards(self, seen: int, impossible: int) -> None:
        self._cards += seen
        self._impossible += impossible

    def is_sound(self) -> bool:
        if not (self._faults or self._impossible):
            return not self._is_unsound
        return not (
            self._is_unsound
            or _too_many_faults(self._faults, self._hands, self._is_one_of_several)
            or _too_many_low_aces(self._low_aces, self._hands)
            or _too_many_impossible(self._impossible, self._cards)
        )

    def may_be_in_doubt(self) -> bool:
        return not self.is_sound() or _sides_are_swapped(self._window)


def find_doubt(
    record: Record, illegal: Sequence[Illegal], impossible: Counter[str]
) -> Doubt | None:
    """Why the record cannot be judged, or None. One unsound file makes the whole unsound.

    `impossible` counts the impossible cards of each file.
    """
    for source, entries in record.files():
        faults = [hand.fault for hand in illegal if hand.source == source]
        evening = replace(record, entries=tuple(entries))
        doubt = _doubt_about_play(evening, faults, is_one_of_several=bool(source))
        if doubt is None:
            doubt = _doubt_about_cards(evening, impossible[source])
        if doubt:
            return replace(doubt, source=source)
    return None


def doubt_about(record: Record) -> Doubt | None:
    """`find_doubt`, for a caller who has not followed the record himself."""
    impossible = {
        source: count_impossible(replace(record, entries=tuple(entries)))
        for source, entries in record.files()
    }
    return find_doubt(record, illegal_hands(record), Counter(impossible))


def refuse_if_a_flag_mends_it(record: Record, options: Options) -> None:
    """Raises RecordError, as a question, where a shoe or a shuffle every hand is the doubt."""
    start = replace(record, entries=record.entries[:_ENTRIES_CHECKED])
    impossible = 0 if options.decks else count_impossible(start)
    doubt = (
        find_doubt(start, illegal_hands(start), Counter({"": impossible})) if impossible else None
    )
    if doubt is None:
        return
    answers = (
        FlagValue("shuffle_every", "hand"),
        FlagValue("decks", 1),
        *(FlagValue("decks", count) for count in range(doubt.decks or 2, MAX_DECKS + 1)),
    )
    if doubt.reason is Reason.SHOE:
        raise RecordError(Problem.SHOE, hint=str(doubt.decks), answers=answers)
    if doubt.reason is Reason.SHUFFLED_EVERY_HAND and options.shuffle_every is None:
        raise RecordError(Problem.SHUFFLED_EVERY_HAND, answers=answers)


def count_impossible(record: Record) -> int:
    """How many cards the deck cannot hold, not counting `held` and `up` entries."""
    return _surplus(_stretches(record.entries, record.kind), record.deck, record.decks)


def _too_many_faults(faults: int, hands: int, is_one_of_several: bool) -> bool:
    slips = TOLERATED_FAULTS if is_one_of_several else min(TOLERATED_FAULTS, hands / 2)
    return faults > max(MANY_ILLEGAL * hands, slips)


def _draws_after_an_ace(play: Play) -> bool:
    return fault_in(play) is Fault.BANKER_DRAWS_ON_21 and needs_a_low_ace(play)


def _too_many_low_aces(low_aces: int, hands: int) -> bool:
    return low_aces > max(MANY_LOW_ACES * hands, TOLERATED_FAULTS)


def _too_many_impossible(impossible: int, cards: int) -> bool:
    return impossible > max(MANY_IMPOSSIBLE * cards, TOLERATED_FAULTS)


def _sides_are_swapped(window: Sequence[Play]) -> bool:
    # A duel that has no cards after the bar could not be read the other way round.
    if 10 * sum(not play.banker for play in window) >= len(window):
        return False
    as_written = plausibility(window)
    if as_written >= -_CLEARLY_SWAPPED:
        return False
    swapped = plausibility(play.swapped() for play in window)
    return swapped > -1.5 * len(window) and swapped - as_written > _CLEARLY_SWAPPED


def _doubt_about_play(
    record: Record, faults: Sequence[Fault], *, is_one_of_several: bool
) -> Doubt | None:
    plays = [Play.of(duel) for duel in record.duels()]
    if any(_sides_are_swapped(plays[n : n + _WINDOW]) for n in range(0, len(plays), _WINDOW)):
        return Doubt(Reason.SIDES_SWAPPED)
    low_aces = _too_many_low_aces(sum(map(_draws_after_an_ace, plays)), len(plays))
    if not (low_aces or _too_many_faults(len(faults), len(plays), is_one_of_several)):
        return None
    if record.deck > OCHKO_DECK:
        return Doubt(Reason.OTHER_GAME)
    if 4 * sum(map(needs_a_low_ace, plays)) > 3 * len(faults):
        return Doubt(Reason.LOW_ACE)
    if 2 * faults.count(Fault.BANKER_DOES_NOT_ANSWER) > len(faults):
        return Doubt(Reason.BANKER_LEFT_OUT)
    return Doubt(Reason.EXTRA_CARDS)


def _doubt_about_cards(record: Record, impossible: int) -> Doubt | None:
    if impossible <= TOLERATED_FAULTS:
        return None
    stretches = _stretches(record.entries, record.kind)
    cards = [card for stretch in stretches for hand in stretch for card in hand]
    if not _too_many_impossible(impossible, len(cards)):
        return None
    if 2 * sum(card.rank not in ranks_of(record.deck) for card in cards) > impossible:
        return Doubt(Reason.OTHER_DECK)
    return _likeliest_dealing(_from_first_impossible(stretches, record), record)


def _stretches(entries: Sequence[Entry], kind: str) -> list[_Stretch]:
    stretches: list[_Stretch] = [[]]
    for entry in entries:
        seen = [card for card in entry.dealt if card]
        if kind == "decks":
            stretches.append([seen])
        elif isinstance(entry, Shuffle):
            stretches.append([])
        elif isinstance(entry, Duel) or seen:
            stretches[-1].append(seen)
    return [stretch for stretch in stretches if stretch]


def _surplus(stretches: Sequence[_Stretch], deck: int, decks: int) -> int:
    return sum(
        surplus((card for hand in stretch for card in hand), deck, decks) for stretch in stretches
    )


def _from_first_impossible(stretches: Sequence[_Stretch], record: Record) -> list[_Stretch]:
    """The stretches from the first with an impossible card, up to about _CARDS_STUDIED cards."""
    chosen: list[_Stretch] = []
    cards = 0
    for stretch in stretches:
        if chosen or _surplus([stretch], record.deck, record.decks):
            chosen.append([])
            for hand in stretch:
                chosen[-1].append(hand)
                cards += len(hand)
                if cards > _CARDS_STUDIED:
                    return chosen
    return chosen


def _likeliest_dealing(stretches: Sequence[_Stretch], record: Record) -> Doubt:
    """What best explains the cards: a larger shoe, a shuffle every hand, or unwritten shuffles."""
    deck, decks = record.deck, record.decks
    chances: dict[Doubt, float] = {}
    shoes = [k for k in range(decks + 1, MAX_DECKS + 1) if not _surplus(stretches, deck, k)]
    if shoes:
        chances[Doubt(Reason.SHOE, shoes[0])] = max(
            sum(_running_chances(stretch, deck, k)[-1] for stretch in stretches) for k in shoes
        )
    if record.kind == "hands":
        hands = [hand for stretch in stretches for hand in stretch]
        chances[Doubt(Reason.SHUFFLED_EVERY_HAND)] = sum(
            _running_chances([hand], deck, decks)[-1] for hand in hands
        )
        chances[Doubt(Reason.SHUFFLES_LEFT_OUT)] = max(
            sum(_with_unwritten_shuffles(stretch, deck, decks, chance) for stretch in stretches)
            for chance in _SHUFFLE_CHANCES
        )
    return max(chances, key=chances.__getitem__, default=Doubt(Reason.SHUFFLES_LEFT_OUT))


def _running_chances(hands: _Stretch, deck: int, decks: int) -> list[float]:
    """The log of the chance of the first 0, 1, 2… of these hands after one shuffle."""
    stock, left, chances = Stock(deck, decks), deck * decks, [0.0]
    for hand in hands:
        chance = chances[-1]
        for card in hand:
            copies = stock.copies(card)
            chance += math.log(copies / left) if copies else _SLIP
            if stock.take(card):
                left -= 1
        chances.append(chance)
    return chances


def _with_unwritten_shuffles(hands: _Stretch, deck: int, decks: int, shuffles: float) -> float:
    """The log chance of the hands, if a shuffle follows each with the chance `shuffles`."""
    longest = deck * decks // 3
    up_to = [0.0] + [-math.inf] * len(hands)
    for start in range(len(hands)):
        running = _running_chances(hands[start : start + longest], deck, decks)
        for played, (_, chance) in enumerate(pairwise(running), 1):
            chance += up_to[start] + (played - 1) * math.log(1 - shuffles)
            if start + played < len(hands):
                chance += math.log(shuffles)
            high, low = sorted((up_to[start + played], chance), reverse=True)
            up_to[start + played] = high + math.log1p(math.exp(low - high))
    return up_to[-1]

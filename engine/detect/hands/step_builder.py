"""Keeps the unseen cards of a hand log, and turns the cards that are weighed into Steps."""

import numpy as np

from engine.detect.evidence import Floats, Ints
from engine.detect.hands.batch import (
    BANKERS_FIRST,
    LATER,
    NOT_KNOWN,
    OWN,
    PLAYERS_FIRST,
    SECOND,
    Step,
    Steps,
)
from engine.detect.hands.hidden_hands import HiddenHands
from engine.game.cards import POINTS, Card, MaybeCard, new_deck, ranks_of
from engine.game.hand import DARK_SIX_POINTS, TWENTY_ONE
from engine.odds.hands import BUST
from engine.odds.values import UNKNOWN_RIVAL
from engine.records.count import Count
from engine.records.record import Duel, Entry, Round, Shuffle

_LONGEST_DISCARD = 104
_Code = tuple[int, int]
"""A rank and a card, as a Step gives them."""
_NO_CARD: _Code = (NOT_KNOWN, NOT_KNOWN)


class StepBuilder:
    """The banker's first card is weighed after the player's draws: it shows only if he stands."""

    def __init__(self, deck: int, decks: int) -> None:
        self._deck = deck
        self.count = Count(deck, decks)
        self.all_have_suits = True
        self._ranks = {rank: place for place, rank in enumerate(ranks_of(deck))}
        self._codes = {Card(rank): (place, NOT_KNOWN) for rank, place in self._ranks.items()}
        for place, card in enumerate(new_deck(deck)):
            self._codes[card] = (self._ranks[card.rank], place if decks == 1 else NOT_KNOWN)

        self._hidden = HiddenHands(deck)
        self._by_card = True
        """Every card since the shuffle has had a suit."""
        self._is_fresh_deal = False
        """Since an opening deal there has been no shuffle, at which a first card may be swapped."""
        self._last = _NO_CARD
        self._discard: list[_Code] = []
        self._discards: list[list[_Code]] = [[]]
        self._rows: list[Step] = []
        self._left: list[int] = []
        self._weights: list[Floats] = []

    def see_mark(self, entry: Entry) -> None:
        if isinstance(entry, Shuffle):
            if self._discard:
                self._discards.append(self._discard[-_LONGEST_DISCARD:])
            self._discard, self._last = [], _NO_CARD
            self._hidden = HiddenHands(self._deck)
            self._by_card, self._is_fresh_deal = True, False
        elif isinstance(entry, Round):
            self._is_fresh_deal = True
        self.count.see(entry)

    def see_duel(self, duel: Duel, *, hand: int, weighs_player: bool, weighs_banker: bool) -> None:
        rival = self._see_player(duel, hand, is_weighed=weighs_player)
        if duel.banker:
            self._see_banker(duel, hand, rival, is_weighed=weighs_banker)

    def forget_hand(self, hand: int) -> None:
        """Weigh nothing of the last hand after all."""
        while self._rows and self._rows[-1].hand == hand:
            del self._rows[-1], self._weights[-1], self._left[-len(self._ranks) :]

    def take(self) -> tuple[Steps, Ints]:
        """The steps since the last call, and the discards that they point to."""
        shape = (len(self._rows), len(self._ranks))
        left = np.array(self._left, dtype=float).reshape(shape)
        weights = np.concatenate([np.zeros(0), *self._weights]).reshape(shape)
        steps = Steps.from_rows(self._rows, left, weights)
        discards = np.full((len(self._discards), max(map(len, self._discards)), 2), NOT_KNOWN)
        lengths = np.array([len(pile) for pile in self._discards])
        codes = [number for pile in self._discards for code in pile for number in code]
        discards[np.arange(discards.shape[1]) < lengths[:, None]] = np.reshape(codes, (-1, 2))
        self._rows, self._left, self._weights = [], [], []
        self._discards = self._discards[-1:]
        # The last card of a deck is no surprise to anyone.
        return steps.where(left.sum(axis=1) > 1), discards

    def _see_player(self, duel: Duel, hand: int, *, is_weighed: bool) -> int:
        """Returns his score, as a Step's `rival`."""
        claimed = self.count.claim(duel, bankers=False)
        total = 0
        for place, card in enumerate(duel.player):
            if card is None:
                continue
            if place != claimed:
                if is_weighed and place:
                    self._add_step(hand, SECOND if place == 1 else LATER, place, total, 0, card)
                elif is_weighed and self._is_fresh_deal:
                    self._add_step(hand, PLAYERS_FIRST, place, total, 0, card)
                self._take(card, duel.line)
            self._discard.append(self._codes.get(card, _NO_CARD))
            total += DARK_SIX_POINTS if duel.dark and not place else POINTS[card.rank]
        if not is_weighed:
            self._last = _NO_CARD
        if duel.player and all(duel.player):
            is_golden = len(duel.player) == 2 and total > TWENTY_ONE and not duel.dark
            return TWENTY_ONE if is_golden else min(total, BUST)
        if duel.player and not (any(duel.player) or duel.dark or duel.marker):
            left = list(self.count.stock.left.values())
            self._hidden.add(len(duel.player), left, is_bust=not any(duel.banker))
        return UNKNOWN_RIVAL

    def _see_banker(self, duel: Duel, hand: int, rival: int, *, is_weighed: bool) -> None:
        claimed = self.count.claim(duel, bankers=True)
        total = 0
        for place, card in enumerate(duel.banker):
            if is_weighed and place != claimed and (card or place):
                self._add_step(hand, OWN if place else BANKERS_FIRST, place, total, rival, card)
            if card is None:
                is_weighed = False
                continue
            if place != claimed:
                self._take(card, duel.line)
            self._discard.append(self._codes.get(card, _NO_CARD))
            total += POINTS[card.rank]

    def _take(self, card: Card, line: int | None) -> None:
        self.count.take(card, line)
        if not card.suit:
            self._by_card = self.all_have_suits = False

    def _add_step(
        self, hand: int, role: int, place: int, total: int, rival: int, card: MaybeCard
    ) -> None:
        stock = self.count.stock
        rank, number = self._codes.get(card, _NO_CARD) if card else _NO_CARD
        last_rank, last_card = self._last
        self._rows.append(
            Step(
                hand=hand,
                role=role,
                place=place,
                total=total if total < BUST else BUST,
                rival=rival,
                rank=rank,
                card=number if self._by_card else NOT_KNOWN,
                gone=stock.gone,
                last_rank=last_rank,
                last_card=last_card,
                discard=len(self._discards) - 1,
            )
        )
        self._left.extend(stock.left.values())
        self._weights.append(self._hidden.weights)
        if role <= OWN:
            self._last = (rank, number)

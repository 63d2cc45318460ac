"""Follows the unseen cards through a hand log, and says which cards may be bet on."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from engine.detect.hands import batch as b
from engine.detect.hands.order import Pile
from engine.detect.hands.writing import Writing
from engine.detect.verdict import Contents, Impossible
from engine.game.cards import POINTS, Card, MaybeCard, Rank, new_deck, ranks_of
from engine.game.hand import DARK_SIX_POINTS, TWENTY_ONE
from engine.records.notes import Note, Remark
from engine.records.record import Cut, Duel, Held, Record, Round, Shuffle, Up
from engine.records.stock import Stock

_FIRST_BATCH, _BATCH = 16, 512
_RARE = 25
"""A `?` is rare while it has stood in no more than one hand in so many, and one more."""
_A_BUST = 3
"""The cards allowed for a bust that was left out of the record."""
_NO_HINTS = (1.0,) * len(Pile.REACHES)


class Ledger:
    def __init__(self, record: Record, writing: Writing) -> None:
        self._record, self._writing = record, writing
        self._places = {rank: place for place, rank in enumerate(ranks_of(record.deck))}
        seen = [card for entry in record.entries for card in entry.dealt if card]
        self._has_suits = bool(seen) and all(card.suit for card in seen)
        single = self._has_suits and record.decks == 1
        self._bits = {card: bit for bit, card in enumerate(new_deck(record.deck)) if single}
        self._pile = Pile(by_card=single)
        self.impossible: list[Impossible] = []

        self._ranks: Counter[Rank] = Counter()
        self._unseen = self._hands = self._with_unseen = self._judged = self._in_part = 0
        self._shuffles = 0
        self._pool: list[Card] = []
        """Held and open cards: out of the stock already, and yet to be written in their duels."""
        self._counted: list[Card] = []
        """The pool of earlier shuffles, which has been counted."""
        self._up: Card | None = None
        self._stock = Stock(record.deck, record.decks)
        self._gone = 0
        self._lost = False
        """Since the shuffle a card has gone unseen or been impossible, so the odds are unknown."""
        self._fresh_deal = False
        self._rows: list[tuple[float, ...]] = []
        self._hand_rows: list[tuple[int, ...]] = []

    def batches(self) -> Iterator[b.Hands]:
        """Small at first, while the detectors still have many bets open."""
        size = _FIRST_BATCH
        for number, entry in enumerate(self._record.entries):
            if isinstance(entry, Duel):
                self._duel(entry)
                if len(self._hand_rows) == size:
                    yield self._batch()
                    size = min(_BATCH, max(size, self._hands // 2))
            elif isinstance(entry, Shuffle):
                self._shuffle()
            elif isinstance(entry, Round):
                self._pool, self._counted, self._up, self._fresh_deal = [], [], None, True
            elif isinstance(entry, Cut):
                self._take(entry.card, entry.line)
            elif isinstance(entry, Held):
                for card in filter(None, entry.cards):
                    self._set_aside(card, entry.line)
            elif isinstance(entry, Up):
                self._turn_up(entry, after_shuffle=self._follows_held(number))
        if self._hand_rows:
            yield self._batch()

    def contents(self) -> Contents:
        record = self._record
        ranks = dict.fromkeys(ranks_of(record.deck), 0) | self._ranks
        return Contents(
            "hands", record.deck, record.decks, self._shuffles, self._hands, ranks, self._unseen,
            self._has_suits, self._judged, self._in_part,
        )  # fmt: skip

    def notes(self) -> list[Note]:
        return [Note(Remark.CARDS_UNSEEN, number=self._with_unseen)] if self._with_unseen else []

    def _follows_held(self, number: int) -> bool:
        return number > 0 and isinstance(self._record.entries[number - 1], Held)

    def _shuffle(self) -> None:
        self._shuffles += 1
        self._stock = Stock(self._record.deck, self._record.decks)
        self._counted, self._pool = self._pool, []
        self._gone, self._lost, self._fresh_deal = 0, False, False
        self._pile.shuffle()

    def _turn_up(self, up: Up, *, after_shuffle: bool) -> None:
        """The same open card may be written before each duel that it waits through."""
        is_same = after_shuffle or (self._up is not None and self._up.could_be(up.card))
        if not (is_same and any(map(up.card.could_be, self._pool))):
            self._set_aside(up.card, up.line)
        self._up = up.card

    def _set_aside(self, card: Card, line: int | None) -> None:
        self._take(card, line)
        self._ranks[card.rank] -= _remove(self._counted, card)
        self._pool.append(card)

    def _take(self, card: Card, line: int | None) -> None:
        self._shuffles = self._shuffles or 1
        self._ranks[card.rank] += 1
        if not self._stock.take(card):
            self.impossible.append(Impossible(line, card))
            self._lost = True
        elif self._bits and card.suit:
            self._gone |= 1 << self._bits[card]

    def _duel(self, duel: Duel) -> None:
        writing = self._writing
        self._unseen += duel.dealt.count(None)
        # A banker's card that stays face down is no different from one still in the stock.
        banker = () if duel.banker == (None,) else duel.banker
        hidden = duel.player.count(None)
        hidden = max(hidden, 2) if hidden == len(duel.player) else hidden
        has_unseen = bool(hidden) or None in banker
        bets = not (self._lost or writing.picked or self._hands in writing.copies)
        bets_on_all = (
            bets and not writing.busts_left_out and self._with_unseen <= 1 + self._hands / _RARE
        )
        mark, slips = len(self._rows), len(self.impossible)

        start = self._player(duel, scored=bets_on_all and not has_unseen)
        hidden += _A_BUST * writing.busts_left_out
        self._banker(duel, banker, hidden, scored=bets)

        if len(self.impossible) > slips:
            del self._rows[mark:]
            bets = bets_on_all = False
        exact = bets_on_all and not has_unseen
        charged = max(len(duel.dealt), _A_BUST) if bets_on_all and has_unseen else 0
        self._hand_rows.append((exact, charged, duel.bet or 0, duel.seat or 0, *start))
        self._hands += 1
        self._with_unseen += has_unseen
        whole = max(writing.sorted_cards) <= 2
        self._judged += exact and whole
        self._in_part += bets and not (exact and whole) and writing.sorted_cards[1] <= 2
        self._lost |= has_unseen or writing.busts_left_out

    def _player(self, duel: Duel, *, scored: bool) -> tuple[int, ...]:
        """Score his cards. Returns the unseen cards as they stood before his first draw."""
        unordered = self._writing.sorted_cards[0]
        start, total, slot = None, 0, 0
        for place, card in enumerate(duel.player):
            if card is None:
                continue
            if not (place < max(1, unordered) and self._was_set_aside(card, place, unordered)):
                if place >= max(1, unordered):
                    start = start or tuple(self._stock.left.values())
                    if scored:
                        self._step(b.SECOND if place == 1 else b.LATER, slot, total, 0, card, 0)
                        slot += 1
                elif scored and self._fresh_deal and not unordered:
                    self._step(b.PLAYERS_FIRST, -1, 0, 0, card, 0)
                self._take(card, duel.line)
            self._pile.discard(card)
            total += DARK_SIX_POINTS if duel.dark and not place else POINTS[card.rank]
        self._rival = total
        return start or tuple(self._stock.left.values())

    def _banker(self, duel: Duel, cards: tuple[MaybeCard, ...], hidden: int, *, scored: bool) -> None:
        # His first card is scored after the player's draws: it shows only if the player stands.
        unordered = self._writing.sorted_cards[1]
        total, slot, known = 0, 0, True
        for place, card in enumerate(cards):
            if not (card and place < max(1, unordered) and self._was_set_aside(card, -1, unordered)):
                role = b.UNORDERED if place < unordered else b.OWN if place else b.BANKERS_FIRST
                if scored:
                    self._step(role, slot, total, self._rival, card if known else None, hidden)
                    slot += 1
                if card:
                    self._take(card, duel.line)
            if card:
                self._pile.discard(card)
                total += POINTS[card.rank]
            known &= card is not None
        if cards:
            self._up = None

    def _was_set_aside(self, card: Card, place: int, unordered: int) -> bool:
        """Whether this first card was written before. Place -1 is the banker's."""
        if place >= 0 and self._up and sum(map(card.could_be, self._pool)) == card.could_be(self._up):
            return False
        if _remove(self._pool, card):
            return True
        if place < 0 and self._up:
            self._ranks[card.rank] -= _remove(self._counted, card)
        return False

    def _step(
        self, role: int, slot: int, total: int, rival: int, card: MaybeCard, hidden: int
    ) -> None:
        left = self._stock.left
        size = sum(left.values())
        if size - hidden < 2 or (card and not self._stock.holds(card)):
            return
        rank = self._places[card.rank] if card else -1
        bit = self._bits.get(card, -1) if card else -1
        hints = self._pile.forecast(card, self._stock, size) if card and role <= b.OWN else _NO_HINTS
        cap = TWENTY_ONE + 1
        place = len(self._hand_rows), role, slot, min(total, cap), min(rival, cap)
        self._rows.append((*place, rank, hidden, bit, self._gone, *hints, *left.values()))

    def _batch(self) -> b.Hands:
        # A float holds the 52 bits of `gone` exactly.
        rows = np.array(self._rows, dtype=float).reshape(-1, 9 + len(_NO_HINTS) + len(self._places))
        hands = np.array(self._hand_rows, dtype=np.int64)
        self._rows, self._hand_rows = [], []
        split = 9 + len(_NO_HINTS)
        steps = b.Steps(*rows[:, :9].T.astype(np.int64), rows[:, split:], rows[:, 9:split])
        left = np.maximum(hands[:, 4:], 1e-300)
        start = left / left.sum(axis=1, keepdims=True)
        return b.Hands(steps, hands[:, 0] > 0, hands[:, 1], start, hands[:, 2], hands[:, 3])


def _remove(cards: list[Card], card: Card) -> bool:
    for place, other in enumerate(cards):
        if card.could_be(other):
            del cards[place]
            return True
    return False

"""Follows the unseen cards through a hand log, and says which cards may be bet on."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.detect.hands import batch as b
from engine.detect.hands.writing import Writing, copied_hands, survey
from engine.detect.verdict import Contents
from engine.game.cards import POINTS, Card, MaybeCard, new_deck, ranks_of
from engine.game.hand import DARK_SIX_POINTS
from engine.odds.holds import TOTALS
from engine.records.count import Count
from engine.records.errors import MAX_HAND
from engine.records.legality import illegal_hands
from engine.records.notes import Note, Remark
from engine.records.record import Duel, Entry, Record, Round, Shuffle

_FIRST_BATCH, _BATCH = 16, 512
_RARE = 25
"""A `?` is rare while it has stood in no more than one hand in so many, and one more."""
_A_BUST = 3
"""The cards allowed for a bust that was left out of the record."""
_LONGEST_DISCARD = 104


class Ledger:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._writing = Writing()
        self._copies = copied_hands(list(record.duels()))
        self.illegal = list(illegal_hands(record))
        self._illegal_hands = {hand.hand - 1 for hand in self.illegal}
        self._notes: list[Note] = []
        self._count = Count(record.deck, record.decks)
        self.impossible = self._count.impossible
        self._places = {rank: place for place, rank in enumerate(ranks_of(record.deck))}
        seen = {card for entry in record.entries for card in entry.dealt if card}
        self._has_suits = bool(seen) and all(card.suit for card in seen)
        by_card = self._has_suits and record.decks == 1
        self._bits = {card: bit for bit, card in enumerate(new_deck(record.deck)) if by_card}

        self._shuffles = self._hands = self._unseen = self._with_unseen = 0
        self._judged = self._in_part = 0
        self._slips = 0
        """The impossible cards before the last shuffle."""
        self._lost = False
        """A card has gone unseen since the shuffle, so the odds are not known."""
        self._fresh_deal = False
        self._last = -1
        self._discard: list[int] = []
        self._discards: list[list[int]] = [[]]
        self._rows: list[tuple[int, ...]] = []
        self._hand_rows: list[tuple[int, ...]] = []

    def batches(self) -> Iterator[b.Hands]:
        """Small at first, while the detectors still have many bets open."""
        size = _FIRST_BATCH
        for entry in self._entries():
            if isinstance(entry, Duel):
                self._duel(entry)
                if len(self._hand_rows) == size:
                    yield self._batch()
                    size = min(_BATCH, max(size, self._hands // 2))
                continue
            if isinstance(entry, Shuffle):
                self._shuffle()
            self._fresh_deal |= isinstance(entry, Round)
            self._count.see(entry)
        if self._hand_rows:
            yield self._batch()

    def contents(self) -> Contents:
        record = self._record
        ranks = dict.fromkeys(ranks_of(record.deck), 0) | self._count.ranks
        return Contents(
            "hands", record.deck, record.decks, self._shuffles, self._hands, ranks, self._unseen,
            self._has_suits, self._judged, self._in_part,
        )  # fmt: skip

    def notes(self) -> list[Note]:
        unseen = [Note(Remark.CARDS_UNSEEN, number=self._with_unseen)] if self._with_unseen else []
        return [*self._notes, *unseen]

    def _entries(self) -> Iterator[Entry]:
        """Each evening is surveyed by itself, since each may have had its own writer."""
        for source, entries in self._record.evenings():
            duels = [entry for entry in entries if isinstance(entry, Duel)]
            numbered = enumerate(duels, self._hands)
            self._writing = survey([duel for n, duel in numbered if n not in self._illegal_hands])
            notes = self._writing.notes
            if copies := [d for n, d in enumerate(duels, self._hands) if n in self._copies]:
                lines = tuple(duel.line for duel in copies if duel.line)
                notes = [Note(Remark.HANDS_COPIED, lines, len(copies)), *notes]
            self._notes += [replace(note, source=source) for note in notes]
            yield from entries

    def _shuffle(self) -> None:
        self._shuffles += 1
        self._slips, self._lost, self._fresh_deal = len(self.impossible), False, False
        if self._discard:
            self._discards.append(self._discard[-_LONGEST_DISCARD:])
        self._discard, self._last = [], -1

    def _duel(self, duel: Duel) -> None:
        writing = self._writing
        self._shuffles = self._shuffles or 1
        hidden = duel.player.count(None)
        self._unseen += hidden + duel.banker.count(None)
        # A banker's card that stays face down is no different from one still in the stock.
        banker = () if duel.banker == (None,) else duel.banker
        has_unseen = bool(hidden) or None in banker or not duel.player
        hidden = max(hidden, 2) if hidden == len(duel.player) else hidden
        # Whoever writes the banker's hands alone leaves out the duels that ended in a bust.
        busts_left_out = writing.busts_left_out or not duel.player
        # Some card of an illegal hand is wrong, so the count cannot be trusted after it either.
        self._lost |= self._hands in self._illegal_hands
        bets = not (self._lost or writing.picked or self._hands in self._copies)
        is_rare = self._with_unseen <= 1 + self._hands / _RARE
        bets_on_all = bets and is_rare and not busts_left_out

        mark = len(self._rows)
        players_unordered = MAX_HAND if duel.player_unordered else writing.sorted_cards[0]
        bankers_unordered = MAX_HAND if duel.banker_unordered else writing.sorted_cards[1]
        start, rival = self._player(duel, players_unordered, scored=bets_on_all and not has_unseen)
        hidden += _A_BUST if busts_left_out else 0
        self._banker(duel.line, banker, bankers_unordered, rival, hidden, scored=bets)
        if len(self.impossible) > self._slips:
            del self._rows[mark:]
            bets = bets_on_all = False

        exact = bets_on_all and not has_unseen
        charged = max(len(duel.dealt), _A_BUST) if bets_on_all and has_unseen else 0
        cents = int(100 * (duel.bet or 0))
        self._hand_rows.append((exact, charged, cents, duel.seat or 0, *start))
        self._hands += 1
        self._with_unseen += has_unseen
        self._lost |= has_unseen or busts_left_out
        whole = exact and not (players_unordered or bankers_unordered)
        self._judged += whole
        self._in_part += bets and not whole and bankers_unordered <= 2

    def _player(self, duel: Duel, unordered: int, *, scored: bool) -> tuple[tuple[int, ...], int]:
        """Score his cards, of which the first `unordered` are in no known order.

        Returns the unseen cards before his first draw, and his total.
        """
        count = self._count
        start: tuple[int, ...] = ()
        total = 0
        for place, card in enumerate(duel.player):
            if card is None:
                continue
            if place and place >= unordered:
                start = start or tuple(count.stock.left.values())
                if scored:
                    self._step(b.SECOND if place == 1 else b.LATER, place, total, 0, card, 0)
                count.take(card, duel.line)
            elif not count.claim(card, bankers=False):
                if scored and self._fresh_deal and not unordered:
                    self._step(b.PLAYERS_FIRST, -1, 0, 0, card, 0)
                count.take(card, duel.line)
            self._discard.append(self._symbol(card))
            total += DARK_SIX_POINTS if duel.dark and not place else POINTS[card.rank]
        return start or tuple(count.stock.left.values()), total

    def _banker(
        self,
        line: int | None,
        cards: tuple[MaybeCard, ...],
        unordered: int,
        rival: int,
        hidden: int,
        *,
        scored: bool,
    ) -> None:
        # His first card is scored after the player's draws: it shows only if the player stands.
        count = self._count
        total, known = 0, True
        for place, card in enumerate(cards):
            if not (card and place < max(1, unordered) and count.claim(card, bankers=True)):
                role = b.UNORDERED if place < unordered else b.OWN if place else b.BANKERS_FIRST
                if scored:
                    self._step(role, place, total, rival, card if known else None, hidden)
                if card:
                    count.take(card, line)
            if card:
                self._discard.append(self._symbol(card))
                total += POINTS[card.rank]
            else:
                known = False

    def _symbol(self, card: Card) -> int:
        return self._bits.get(card, -1) if self._bits else self._places.get(card.rank, -1)

    def _step(
        self, role: int, slot: int, total: int, rival: int, card: MaybeCard, hidden: int
    ) -> None:
        stock = self._count.stock
        rank = self._places.get(card.rank, -1) if card else -1
        bit = self._bits.get(card, -1) if card and self._bits else -1
        self._rows.append((
            len(self._hand_rows), role, slot, total, rival, rank, hidden, bit, stock.gone,
            self._last, len(self._discards) - 1, *stock.left.values(),
        ))  # fmt: skip
        if role <= b.OWN:
            self._last = bit if self._bits else rank

    def _batch(self) -> b.Hands:
        ranks = len(self._places)
        rows = np.array(self._rows, dtype=np.int64).reshape(-1, 11 + ranks)
        rows[:, 3:5] = np.minimum(rows[:, 3:5], TOTALS - 1)
        steps = b.Steps(rows[:, -ranks:].astype(float), *rows[:, :-ranks].T)
        # The last card of a deck is no surprise to anyone.
        steps = steps.where(steps.left.sum(axis=1) - steps.hidden > 1)

        hands = np.array(self._hand_rows, dtype=np.int64)
        left = np.maximum(hands[:, 4:], 1e-300)
        width = max(map(len, self._discards))
        discards = np.array([pile + [-1] * (width - len(pile)) for pile in self._discards], int)
        self._rows, self._hand_rows, self._discards = [], [], self._discards[-1:]
        return b.Hands(
            steps, hands[:, 0] > 0, hands[:, 1], left / left.sum(axis=1, keepdims=True),
            hands[:, 2], hands[:, 3], discards, bool(self._bits),
        )  # fmt: skip

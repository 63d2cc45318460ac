"""Makes a deck log ready for its detectors, and notices what the writer did to it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np

from engine.detect.decks.batch import NO_CARD, Decks, Shoe
from engine.detect.verdict import Contents
from engine.game.cards import Card, Suit, new_deck, ranks_of
from engine.records.count import Impossible
from engine.records.notes import Note, Remark
from engine.records.record import Deck, Record
from engine.records.stock import Stock

_CELLS = 200_000
"""The size of a batch's largest array."""
_NO_CHANCE = 12
"""So many cards do not fall in order, or as they did just before, by chance."""
_NEARLY_WHOLE = 4
_FEW_WITHOUT_SUITS = 0.02


class Ledger:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._named = [
            (source, entry)
            for source, entries in record.evenings()
            for entry in entries
            if isinstance(entry, Deck)
        ]
        self.decks = [deck for _, deck in self._named]
        self.notes: list[Note] = []
        self.impossible: list[Impossible] = []
        self._cards = Counter(card for deck in self.decks for card in deck.cards)
        self._unseen = self._cards.pop(None, 0)
        self._judged = 0

        bare = sum(count for card, count in self._cards.items() if card and not card.suit)
        self._has_suits = bare <= _FEW_WITHOUT_SUITS * self._cards.total()
        if 0 < bare < self._cards.total() and not self._has_suits:
            self.notes.append(Note(Remark.SUITS_PARTIAL))
        suited = new_deck(record.deck)
        symbols = suited if self._has_suits else tuple(map(Card, ranks_of(record.deck)))
        copies = record.decks * (1 if self._has_suits else len(Suit))
        longest = max((len(deck.cards) for deck in self.decks), default=1)
        self.shoe = Shoe(symbols, copies, min(longest, len(symbols) * copies))
        self._codes = {card: code for code, card in enumerate(symbols)}
        if not self._has_suits:
            self._codes |= {card: self._codes[Card(card.rank)] for card in suited}

    def batches(self) -> Iterator[Decks]:
        width, symbols = self.shoe.longest, len(self.shoe.symbols)
        size = max(1, _CELLS // (max(width, symbols * (width > 2)) * symbols))
        before, run = [NO_CARD] * width, 1
        noticed: dict[tuple[str, Remark], list[Deck]] = defaultdict(list)
        for start in range(0, len(self.decks), size):
            rows, scored, pasted = [before], [], []
            for number, (source, deck) in enumerate(self._named[start : start + size], start + 1):
                row = self._row(deck, number, source)
                is_copy = row == before and width - row.count(NO_CARD) >= _NO_CHANCE
                run = run + 1 if is_copy else 1
                is_sorted = _is_sorted([self.shoe.symbols[code] for code in row if code >= 0])
                if run == 2 or (is_sorted and not is_copy):
                    remark = Remark.DECK_COPIED if is_copy else Remark.DECK_SORTED
                    noticed[source, remark].append(deck)
                rows.append(before := row)
                scored.append(not is_copy and not is_sorted)
                pasted.append(run == 2)
            self._judged += sum(scored)
            cards = np.array(rows)
            yield Decks(self.shoe, cards[1:], np.array(scored), np.array(pasted), cards[:-1])
        self.notes += [
            Note(remark, tuple(deck.line for deck in decks if deck.line), len(decks), source=source)
            for (source, remark), decks in noticed.items()
        ]

    def contents(self) -> Contents:
        record = self._record
        ranks = dict.fromkeys(ranks_of(record.deck), 0)
        for card, count in self._cards.items():
            if card:
                ranks[card.rank] = ranks.get(card.rank, 0) + count
        return Contents(
            "decks", record.deck, record.decks, len(self.decks), 0, ranks, self._unseen,
            self._has_suits, self._judged,
        )  # fmt: skip

    def _row(self, deck: Deck, number: int, source: str) -> list[int]:
        """The deck's symbols up to its first impossible card."""
        stock = Stock(self._record.deck, self._record.decks)
        slips = {p: card for p, card in enumerate(deck.cards) if card and not stock.take(card)}
        for place, slip in slips.items():
            line = deck.lines[place] if deck.lines else deck.line
            self.impossible.append(Impossible(line or None, slip, source))
        cards = deck.cards[: min([self.shoe.longest, *slips])]
        row = [self._codes.get(card, NO_CARD) if card else NO_CARD for card in cards]
        if not slips and NO_CARD not in row and 0 < self.shoe.size - len(row) <= _NEARLY_WHOLE:
            lacking = Counter(dict.fromkeys(range(len(self.shoe.symbols)), self.shoe.copies))
            names = tuple(self.shoe.symbols[code] for code in (lacking - Counter(row)).elements())
            lines = (deck.line,) if deck.line else ()
            self.notes.append(Note(Remark.DECK_LACKS, lines, number, names, source=source))
        return row + [NO_CARD] * (self.shoe.longest - len(row))


def _is_sorted(cards: Sequence[Card]) -> bool:
    """Whether the cards are in order of rank, or suit by suit."""
    if len(cards) < _NO_CHANCE:
        return False
    steps = [after.rank - card.rank for card, after in pairwise(cards)]
    # One step against the run for each ace at the wrong end, each new suit, or the pictures.
    if min(sum(step > 0 for step in steps), sum(step < 0 for step in steps)) <= 1:
        return len(cards) >= 16 or all(s >= 0 for s in steps) or all(s <= 0 for s in steps)
    if cards[0].suit:
        return len(cards) >= 16 and len(list(groupby(card.suit for card in cards))) <= len(Suit)
    return sum(abs(step) == 1 for step in steps) >= max(16, 0.75 * len(steps))

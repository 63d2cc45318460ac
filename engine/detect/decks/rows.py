"""Reads a deck log deck by deck, and notes what the writer did to it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from engine.detect.decks.shoe import NO_CARD, Shoe, shoe_by_card, shoe_by_rank
from engine.detect.verdict import Contents
from engine.game.cards import Card, MaybeCard, Suit, ranks_of
from engine.records.card_counter import Impossible
from engine.records.notes import Note, Remark
from engine.records.record import LoggedDeck, Record
from engine.records.stock import Stock

_TOO_MANY_FOR_CHANCE = 12
"""So many cards do not fall in order, or as in the deck before, by chance."""
_TOO_MANY_FOR_NEAR_ORDER = 16
_MOST_LACKING = 4
"""A deck that lacks more cards than this is a part-deck, and gets no note."""
_MOST_WITHOUT_SUITS = 0.1
"""Up to this share of a deck, cards without a suit count as unseen. Past it only ranks are used."""
_CARDS_TO_RESUME_SUITS = 24
"""Fewer could all have suits by chance, from a writer who notes the suits of some ranks only."""


class DeckRow(NamedTuple):
    """One deck, as numbers of the symbols of its shoe."""

    shoe: Shoe
    symbols: list[int]
    before: list[int]
    """The deck that went into the shuffle."""
    is_scored: bool
    """False for a deck that was sorted or copied."""
    is_pasted: bool
    """True for the first copy of the deck just before."""


class DeckRowReader:
    """Turns a log's decks into rows, and collects notes and impossible cards on the way.

    A row depends on its own deck and the earlier ones, and never on a later one.
    """

    def __init__(self, record: Record) -> None:
        self._record = record
        self.sources: list[str] = []
        self.decks: list[LoggedDeck] = []
        for source, entries in record.files():
            decks = [entry for entry in entries if isinstance(entry, LoggedDeck)]
            self.decks += decks
            self.sources += [source] * len(decks)
        self.by_card = shoe_by_card(record.deck, record.decks)
        self.by_rank = shoe_by_rank(record.deck, record.decks)
        self.notes: list[Note] = []
        self.impossible: list[Impossible] = []
        self._scored_decks = 0
        self._decks_with_suits = 0

    def first_shoe(self) -> Shoe:
        return next(self._shoes(), self.by_card)

    def rows(self) -> Iterator[DeckRow]:
        noticed: dict[tuple[str, Remark], list[LoggedDeck]] = defaultdict(list)
        previous: Sequence[MaybeCard] = ()
        copies_in_a_row = 0
        suits_were_ignored = False
        decks = zip(self.decks, self.sources, self._shoes(), strict=True)
        for number, (deck, source, shoe) in enumerate(decks, 1):
            cards = self._possible_cards(deck, source)
            symbols, before = shoe.encode(cards), shoe.encode(previous)
            seen = [shoe.symbols[symbol] for symbol in symbols if symbol != NO_CARD]
            if len(seen) == len(deck.cards):
                self._note_lacking(shoe, seen, deck, number, source)

            is_copy = symbols == before and len(seen) >= _TOO_MANY_FOR_CHANCE
            copies_in_a_row = copies_in_a_row + 1 if is_copy else 0
            is_pasted = copies_in_a_row == 1
            is_sorted = not is_copy and _is_sorted(seen)
            if is_pasted:
                noticed[source, Remark.DECK_COPIED].append(deck)
            if is_sorted:
                noticed[source, Remark.DECK_SORTED].append(deck)

            is_scored = not is_copy and not is_sorted
            if is_scored:
                self._scored_decks += 1
            if shoe.has_suits:
                self._decks_with_suits += 1
            elif any(card and card.suit for card in cards):
                suits_were_ignored = True
            yield DeckRow(shoe, symbols, before, is_scored, is_pasted)
            previous = cards

        if suits_were_ignored or 0 < self._decks_with_suits < len(self.decks):
            self.notes.append(Note(Remark.SUITS_PARTIAL))
        for (source, remark), found in noticed.items():
            lines = tuple(deck.line for deck in found if deck.line)
            self.notes.append(Note(remark, lines, len(found), source=source))

    def contents(self) -> Contents:
        record = self._record
        counts = Counter(card for deck in self.decks for card in deck.cards)
        ranks = dict.fromkeys(ranks_of(record.deck), 0)
        for card, count in counts.items():
            if card:
                ranks[card.rank] = ranks.get(card.rank, 0) + count
        return Contents(
            kind="decks",
            deck=record.deck,
            decks=record.decks,
            shuffles=len(self.decks),
            hands=0,
            ranks=ranks,
            unseen=counts[None],
            has_suits=2 * self._decks_with_suits >= len(self.decks),
            judged=self._scored_decks,
        )

    def _shoes(self) -> Iterator[Shoe]:
        """For each deck: the shoe of cards or of ranks by which it is judged."""
        cards_to_wait = 0
        for deck in self.decks:
            suits = [card.suit for card in deck.cards if card]
            if suits.count(None) > _MOST_WITHOUT_SUITS * len(suits):
                cards_to_wait = _CARDS_TO_RESUME_SUITS
            else:
                cards_to_wait -= len(suits)
            yield self.by_rank if cards_to_wait > 0 else self.by_card

    def _possible_cards(self, deck: LoggedDeck, source: str) -> Sequence[MaybeCard]:
        """The cards up to the first impossible one. Adds every impossible one to the list."""
        stock = Stock(self._record.deck, self._record.decks)
        end = self.by_card.size
        for place, card in enumerate(deck.cards):
            if card and not stock.take(card):
                line = deck.lines[place] if deck.lines else deck.line
                self.impossible.append(Impossible(line or None, card, source))
                end = min(end, place)
        return deck.cards[:end]

    def _note_lacking(
        self, shoe: Shoe, seen: Sequence[Card], deck: LoggedDeck, number: int, source: str
    ) -> None:
        if 0 < shoe.size - len(seen) <= _MOST_LACKING:
            lacking = tuple((Counter(shoe.symbols * shoe.copies) - Counter(seen)).elements())
            lines = (deck.line,) if deck.line else ()
            self.notes.append(Note(Remark.DECK_LACKS, lines, number, lacking, source=source))


def _is_sorted(cards: Sequence[Card]) -> bool:
    """Whether the cards are in order of rank, or suit by suit."""
    if len(cards) < _TOO_MANY_FOR_CHANCE:
        return False
    steps = [after.rank - card.rank for card, after in pairwise(cards)]
    out_of_order = min(sum(step > 0 for step in steps), sum(step < 0 for step in steps))
    if len(cards) < _TOO_MANY_FOR_NEAR_ORDER:
        return out_of_order == 0
    # One step is allowed for aces, or pictures, that were put at the other end.
    if out_of_order <= 1:
        return True
    if cards[0].suit:
        return len(list(groupby(card.suit for card in cards))) <= len(Suit)
    return sum(abs(step) == 1 for step in steps) >= max(_TOO_MANY_FOR_NEAR_ORDER, 0.75 * len(steps))

"""Keeps the count of a hand log: which cards are out since the shuffle, each taken once."""

from collections import Counter
from typing import NamedTuple

from engine.game.cards import Card, Rank
from engine.records.record import Cut, Duel, Entry, Evening, Held, Round, Shuffle, Up
from engine.records.stock import Stock


class Impossible(NamedTuple):
    """A card that the deck cannot hold."""

    line: int | None
    card: Card
    source: str = ""


class Count:
    """Takes whole entries through `see`, or a duel's cards one by one."""

    def __init__(self, deck: int, decks: int) -> None:
        self._deck, self._decks = deck, decks
        self.stock = Stock(deck, decks)
        self.ranks: Counter[Rank] = Counter()
        self.impossible: list[Impossible] = []
        self._source = ""
        self._held: list[Card] = []
        self._up: Card | None = None
        """This and `_held` are out of the stock, and yet to be written in their duels."""
        self._counted: list[Card] = []
        """What was held or up before the last shuffle."""
        self._was_up = False
        """The banker's open card has waited through a shuffle, so it may be among the held."""

    def see(self, entry: Entry) -> None:
        if isinstance(entry, Evening):
            self._source = entry.source
            self.see(Round())
        if isinstance(entry, Shuffle):
            self.stock = Stock(self._deck, self._decks)
            self._counted = [*self._held, self._up] if self._up else self._held
            self._was_up |= self._up is not None
            self._held, self._up = [], None
        elif isinstance(entry, Round):
            self._held, self._counted, self._up, self._was_up = [], [], None, False
        elif isinstance(entry, Duel):
            for bankers, cards in enumerate((entry.player, entry.banker)):
                for place, card in enumerate(cards):
                    if card and (place or not self.claim(card, bankers=bool(bankers))):
                        self.take(card, entry.line)
        elif isinstance(entry, Cut):
            self.take(entry.card, entry.line)
        elif isinstance(entry, Held):
            for card in filter(None, entry.cards):
                self._set_aside(card, entry.line)
                self._held.append(card)
        # The same open card may be written before each duel that it waits through.
        elif isinstance(entry, Up) and not (self._up and self._up.could_be(entry.card)):
            if not (self._up is None and self._was_up and _remove(self._held, entry.card)):
                self._set_aside(entry.card, entry.line)
            self._up = entry.card

    def take(self, card: Card, line: int | None) -> None:
        self.ranks[card.rank] += 1
        if not self.stock.take(card):
            self.impossible.append(Impossible(line, card, self._source))

    def claim(self, card: Card, *, bankers: bool) -> bool:
        """Whether this first card was held or up, and so has been taken already."""
        if bankers:
            up, self._up, self._was_up = self._up, None, False
            if up and up.could_be(card):
                return True
        return bool(self._held) and _remove(self._held, card)

    def _set_aside(self, card: Card, line: int | None) -> None:
        self.take(card, line)
        self.ranks[card.rank] -= _remove(self._counted, card)


def _remove(cards: list[Card], card: Card) -> bool:
    for place, other in enumerate(cards):
        if card.could_be(other):
            del cards[place]
            return True
    return False

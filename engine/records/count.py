"""Keeps the count of a hand log: which cards are out since the shuffle, each taken once."""

from collections import Counter
from typing import NamedTuple

from engine.game.cards import Card, MaybeCard, Rank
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
            self._take_hand(entry, bankers=False)
            self._take_hand(entry, bankers=True)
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

    def claim(self, duel: Duel, *, bankers: bool) -> int | None:
        """The place in one side's hand of the card that was held or up, and so has been taken."""
        if not (self._held or self._up or self._was_up):
            return None
        cards = duel.banker if bankers else duel.player
        if bankers and any(cards):
            up, self._up, self._was_up = self._up, None, False
            for place, card in enumerate(cards):
                if up and card and up.could_be(card):
                    return place
        is_unordered = duel.banker_unordered if bankers else duel.player_unordered
        for place, card in enumerate(cards):
            # With a suit it is the same card for certain, wherever the writer has put it.
            may_be_first = not place or is_unordered or self._is_surely_held(card)
            if card and may_be_first and _remove(self._held, card):
                return place
        return None

    def _is_surely_held(self, card: MaybeCard) -> bool:
        return bool(card and card.suit and self._decks == 1 and card in self._held)

    def _take_hand(self, duel: Duel, *, bankers: bool) -> None:
        claimed = self.claim(duel, bankers=bankers)
        for place, card in enumerate(duel.banker if bankers else duel.player):
            if card and place != claimed:
                self.take(card, duel.line)

    def _set_aside(self, card: Card, line: int | None) -> None:
        self.take(card, line)
        self.ranks[card.rank] -= _remove(self._counted, card)


def _remove(cards: list[Card], card: Card) -> bool:
    for place, other in enumerate(cards):
        if card.could_be(other):
            del cards[place]
            return True
    return False

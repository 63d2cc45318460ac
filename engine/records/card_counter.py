"""Counts the cards of a hand log: which are out of the deck since the last shuffle."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from engine.game.cards import Card, MaybeCard, Rank
from engine.records.record import Cut, Duel, Entry, Held, NewFile, Round, Shuffle, Up
from engine.records.stock import Stock


class Impossible(NamedTuple):
    """A card that the deck cannot hold."""

    line: int | None
    card: Card
    source: str = ""


class CardCounter:
    """Follows a hand log, and takes each seen card out of `stock` exactly once.

    A held or open card is taken when it is set aside, and not again in its duel. A card that the
    stock cannot hold is listed in `impossible`. Give each entry to `see`, or give a duel to
    `take_hand`, one side at a time.
    """

    def __init__(self, deck: int, decks: int) -> None:
        self._deck, self._decks = deck, decks
        self.stock = Stock(deck, decks)
        self.ranks: defaultdict[Rank, int] = defaultdict(int)
        """How many cards of each rank the whole log has shown."""
        self.impossible: list[Impossible] = []
        self.has_only_suits = True
        self._source = ""
        self._held: list[Card] = []
        self._up: Card | None = None
        """The open card and the held ones are out of the stock, but not yet written in a duel."""
        self._counted: list[Card] = []
        """The cards that were held or up before the last shuffle, and are already in `ranks`."""
        self._was_up = False
        """The banker's open card has waited through a shuffle, so it may be a held card now."""

    @property
    def open_card(self) -> Card | None:
        """The banker's first card, while it lies face up."""
        return self._up

    def see(self, entry: Entry) -> None:
        if isinstance(entry, Shuffle):
            if isinstance(entry, NewFile):
                self._source = entry.source
                self.see(Round())
            self.stock = Stock(self._deck, self._decks)
            self._counted = [*self._held, self._up] if self._up else self._held
            if self._up is not None:
                self._was_up = True
            self._held, self._up = [], None
        elif isinstance(entry, Round):
            self._held, self._counted, self._up, self._was_up = [], [], None, False
        elif isinstance(entry, Duel):
            self.take_hand(entry, bankers=False)
            self.take_hand(entry, bankers=True)
        elif isinstance(entry, Cut):
            self.take(entry.card, entry.line)
        elif isinstance(entry, Held):
            for card in filter(None, entry.cards):
                self._set_aside(card, entry.line)
                self._held.append(card)
        # The same open card may be written before each duel that it waits through.
        elif isinstance(entry, Up) and not (self._up and self._up.could_be(entry.card)):
            may_be_held = self._up is None and self._was_up
            if not (may_be_held and _remove(self._held, entry.card)):
                self._set_aside(entry.card, entry.line)
            self._up = entry.card

    def take(self, card: Card, line: int | None) -> None:
        self._take_all((card,), line)

    def take_hand(self, duel: Duel, *, bankers: bool) -> int | None:
        """Take one side's cards, skipping one that was held or up. Returns the skipped place."""
        cards = duel.banker if bankers else duel.player
        if not cards:
            return None
        is_any_set_aside = self._held or self._up or self._was_up
        claimed = self._claim(duel, bankers=bankers) if is_any_set_aside else None
        if claimed is not None:
            cards = cards[:claimed] + cards[claimed + 1 :]
        self._take_all(cards, duel.line)
        return claimed

    def _take_all(self, cards: Sequence[MaybeCard], line: int | None) -> None:
        ranks, stock = self.ranks, self.stock
        for card in cards:
            if card:
                ranks[card.rank] += 1
                if not stock.take(card):
                    self.impossible.append(Impossible(line, card, self._source))
        if not stock.has_only_suits:
            self.has_only_suits = False

    def _claim(self, duel: Duel, *, bankers: bool) -> int | None:
        """The place of this side's held or open card, which then stops being set aside."""
        cards = duel.banker if bankers else duel.player
        if bankers and any(cards):
            up, self._up, self._was_up = self._up, None, False
            for place, card in enumerate(cards):
                if up and card and up.could_be(card):
                    return place
        is_unordered = duel.banker_unordered if bankers else duel.player_unordered
        for place, card in enumerate(cards):
            # A card with a suit is the held one for certain, wherever the writer has put it.
            may_be_first = place == 0 or is_unordered or self._is_surely_held(card)
            if card and may_be_first and _remove(self._held, card):
                return place
        return None

    def _is_surely_held(self, card: MaybeCard) -> bool:
        return bool(card and card.suit and self._decks == 1 and card in self._held)

    def _set_aside(self, card: Card, line: int | None) -> None:
        self.take(card, line)
        if _remove(self._counted, card):
            self.ranks[card.rank] -= 1


def _remove(cards: list[Card], card: Card) -> bool:
    """Remove the first of `cards` that could be `card`. False if there is none."""
    for place, other in enumerate(cards):
        if card.could_be(other):
            del cards[place]
            return True
    return False

"""The deck in the banker's hand."""

from collections import deque
from collections.abc import Iterable, Sequence

from engine.game.cards import Card


def _same_cards(given: Sequence[Card], returned: Sequence[Card]) -> Sequence[Card]:
    if len(given) != len(returned) or set(given) != set(returned):
        raise ValueError("a banker must return the cards that he was given")
    return returned


class Deck:
    """One pile. From the bottom up: the stock, the marker if he cut, the discard."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._stock = deque(cards)
        self._marker: list[Card] = []
        self._discard: list[Card] = []

    @property
    def cards(self) -> list[Card]:
        """All of the pile, bottom first."""
        return [*self._stock, *self._marker, *self._discard]

    @property
    def discard(self) -> tuple[Card, ...]:
        return tuple(self._discard)

    @property
    def stock(self) -> int:
        """How many cards lie below the marker."""
        return len(self._stock)

    @property
    def can_hold(self) -> bool:
        """Whether a card can be held back: a glide never takes the marker."""
        return self.stock > 1

    def reorder(self, cards: Sequence[Card]) -> None:
        self._stock = deque(_same_cards(self.cards, cards))
        self._marker, self._discard = [], []

    def reorder_discard(self, cards: Sequence[Card]) -> None:
        self._discard = list(_same_cards(self._discard, cards))

    def remove(self, cards: Iterable[Card]) -> None:
        self._stock, self._marker, self._discard = deque(self.cards), [], []
        for card in cards:
            self._stock.remove(card)

    def cut(self) -> Card:
        self._marker = [self._stock.popleft()]
        return self._marker[0]

    def peek(self, *, top: bool = False) -> Card:
        """The bottom card. The top one is dealt only straight after a shuffle, before the cut."""
        return self._stock[-1 if top else 0]

    def take(self, *, top: bool = False, second: bool = False) -> Card:
        """Take the card that `peek` shows, or hold that one back and take the one behind it."""
        depth = 1 if second else 0
        place = -1 - depth if top else depth
        card = self._stock[place]
        del self._stock[place]
        return card

    def put_on_top(self, cards: Iterable[Card]) -> None:
        self._discard.extend(cards)

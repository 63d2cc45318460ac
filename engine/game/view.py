"""The table as one seat knows it."""

from collections import Counter

from engine.game import events as ev
from engine.game.cards import BY_POINTS, OCHKO_DECK, Card, MaybeCard, Rank, Suit
from engine.game.hand import Hand, Outcome
from engine.game.rules import Rules


class View:
    """The table as one seat knows it, built only from the events that the seat saw.

    An onlooker's seat is None.
    """

    def __init__(self, rules: Rules, seats: int, seat: int | None) -> None:
        self.rules = rules
        self.seat = seat
        self.purses = [rules.purse] * seats
        self.hands: list[list[MaybeCard]] = [[] for _ in range(seats)]
        self.gone: set[int] = set()
        self.bank = 0
        self.banker: int | None = None
        self.round = 0
        self.knocked = False
        self.over = False

        self.player: int | None = None
        self.named: int | None = None
        self.bets: dict[int, int] = {}
        self.dark = False
        self.outcome: Outcome | None = None
        self.duels = 0

        self.stock = OCHKO_DECK
        """How many cards can be dealt before the marker."""
        self.marker: Card | None = None
        self.discards: list[MaybeCard] = []
        self.top_discard: Card | None = None
        self.seen: list[Card] = []
        """The cards known to be out of the stock, in the order they became known."""
        self.bottom: Card | None = None
        """The bottom card, if this seat has glimpsed it as the banker."""
        self.held: Card | None = None
        """The card that the banker has just held back, if this seat knows of it."""

    def hand(self, seat: int) -> Hand | None:
        """That seat's hand, if it has cards and all of them are known."""
        is_dark = self.dark and seat == self.player
        return Hand.known(self.hands[seat], dark=is_dark, variants=self.rules.variants)

    def unseen(self) -> dict[Rank, int]:
        """How many of each rank have not shown since the shuffle."""
        seen = Counter(card.rank for card in self.seen)
        return {rank: len(Suit) - seen[rank] for rank in BY_POINTS}

    def see(self, event: ev.Event) -> None:
        match event:
            case ev.Dealt():
                self._see_dealt(event)
            case ev.Discarded():
                for known, thrown in zip(self.hands[event.seat], event.cards, strict=True):
                    self.discards.append(known or thrown)
                    self._learn(thrown)
                self.top_discard = event.cards[-1] if event.exposed else None
                self.hands[event.seat] = []
            case ev.Shown():
                self.hands[event.seat] = list(event.cards)
                for card in event.cards:
                    self._learn(card)
            case ev.Looked():
                if event.card:
                    self.hands[event.seat][0] = event.card
                    self._learn(event.card)
            case ev.Paid():
                self._credit(event.payer, -event.amount)
                self._credit(event.payee, event.amount)
            case ev.DuelBegan():
                self._set_player(event.seat)
            case ev.BankNamed():
                self.named = event.amount
            case ev.BetPlaced():
                self.bets[event.seat] = event.amount
                if event.dark:
                    self.dark = True
            case ev.DuelEnded():
                self.outcome = event.outcome
                self.duels += 1
            case ev.RoundBegan():
                self.round = event.number
            case ev.RoundEnded():
                self._set_player(None)
            case ev.Shuffled():
                self.stock = event.size
                self.marker = self.top_discard = self.bottom = None
                self.discards = []
                self.seen = [card for hand in self.hands for card in hand if card]
            case ev.DeckCut():
                self.stock -= 1
                self.marker = event.marker
                self._learn(event.marker)
            case ev.Swapped():
                self.hands[event.seat] = []
            case ev.BankOpened():
                self.banker, self.round = event.banker, 0
            case ev.Knocked():
                self.knocked = True
            case ev.BankClosed():
                self.knocked, self.bottom = False, None
            case ev.Left():
                self.gone.add(event.seat)
            case ev.GameEnded():
                self.over = True
            case ev.Glimpsed():
                self.bottom = event.card
            case ev.Glided():
                self.held = event.held

    def _see_dealt(self, event: ev.Dealt) -> None:
        card = event.card
        if self.held:
            self.held = None
        elif self.bottom:
            # A banker knows the card that he has glimpsed, though he deals it face down.
            card, self.bottom = self.bottom, None
        self.stock -= 1
        self.hands[event.seat].append(card)
        self._learn(card)

    def _learn(self, card: MaybeCard) -> None:
        if card and card not in self.seen:
            self.seen.append(card)

    def _credit(self, seat: int | None, amount: int) -> None:
        if seat is None:
            self.bank += amount
        else:
            self.purses[seat] += amount

    def _set_player(self, seat: int | None) -> None:
        self.player, self.bets, self.dark = seat, {}, False
        self.named = self.outcome = None

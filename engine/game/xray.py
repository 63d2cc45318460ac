"""The table with every card open, for a reveal or a replay."""

from engine.game import events as ev
from engine.game.cards import Card
from engine.game.rules import Rules
from engine.game.view import View


class XRay(View):
    """A view that is given the events of a transcript, and so knows the deck too."""

    def __init__(self, rules: Rules, seats: int, seat: int | None) -> None:
        super().__init__(rules, seats, seat)
        self.order: list[Card] = []
        """The stock, bottom first."""

    def see(self, event: ev.Event) -> None:
        super().see(event)
        match event:
            case ev.Ordered():
                self.order = list(event.cards)
            case ev.DeckCut():
                self.order.remove(event.marker)
            case ev.Dealt() if event.card:
                self.order = [card for card in self.order if card != event.card]

"""The exact chance of all that a player sees, for one kind of banker.

It holds for the drills' table: two people, an open discard, a shuffle every duel, and no dark six.
The hidden state is the card at the bottom.
"""

import math
from copy import copy
from dataclasses import dataclass

import numpy as np

from engine.game import events as ev
from engine.game.cards import Card, new_deck
from engine.game.glide import STYLES, Role, Spot
from engine.game.hand import TWENTY_ONE
from engine.game.view import View
from engine.odds.bottom_card import after_a_draw
from engine.odds.values import BANKER_STANDS
from engine.people.cheats import HONEST
from engine.people.cheats.seconds import is_worth_keeping
from engine.people.cheats.short_deck import POCKETED
from engine.people.cheats.stacker import stack
from engine.people.tells import Handled, TellRates

_DECK = new_deck()
_PLACES = {card: place for place, card in enumerate(_DECK)}


@dataclass(frozen=True, slots=True)
class Suspect:
    """A kind of banker that the observer considers: his name in BANKERS, and his rate."""

    banker: str = HONEST
    rate: float = 1.0


class DuelLikelihood:
    """The likelihood of one duel under one suspect, followed from the duel's shuffle.

    `chance` is exact once all the duel's cards are seen. `discard` is what went into the shuffle,
    or nothing if the banker did not do the shuffling.
    """

    def __init__(self, suspect: Suspect, tell_rates: TellRates | None, discard: list[Card]) -> None:
        self._name, self._rate = suspect.banker, suspect.rate
        self._tell_rates, self._discard = tell_rates, discard
        pocketed = POCKETED if self._name == "short-deck" else ()
        self._pool = np.array([card not in pocketed for card in _DECK], dtype=float)
        self._belief = self._pool / self._pool.sum()
        self._handled: Handled | None = None
        self._players_first: Card | None = None
        self._bankers_first: Card | None = None
        self.glided = 0.0
        """The chance that the last draw was glided."""

    @property
    def chance(self) -> float:
        return float(self._belief.sum()) * self._opening_ratio()

    def chance_after(self, event: ev.Event, view: View, *, with_signs: bool) -> float:
        """What `chance` would be after the event, with or without the look of its draw."""
        trial = copy(self)
        if not with_signs:
            trial._handled = None
        trial.see(event, view)
        return trial.chance

    def see(self, event: ev.Event, view: View) -> None:
        """Take an event. `view` must be the table as it was just before the event."""
        match event:
            case Handled():
                self._handled = event
            case (
                ev.Looked(card=Card() as card)
                | ev.Shown(cards=(card, *_))
                | ev.Discarded(cards=(Card() as card, *_))
            ):
                self._see_first_card(card, is_bankers=event.seat == view.banker)
            case ev.Dealt(purpose=ev.Purpose.DRAW, card=Card() as card):
                if event.seat == view.banker:
                    self._belief = self._belief * self._chance_of_drawing(view)
                self._see_draw(card, _spot(view, event.seat))
            case ev.Stood() if event.seat == view.banker:
                self._belief = self._belief * (1 - self._chance_of_drawing(view))

    def _see_first_card(self, card: Card, *, is_bankers: bool) -> None:
        """A first card may show several times, and counts once."""
        if is_bankers and self._bankers_first is None:
            self._bankers_first = card
        elif not is_bankers and self._players_first is None:
            self._players_first = card
        else:
            return
        self._take(card, np.ones(len(_DECK)))

    def _take(self, card: Card, holds: np.ndarray) -> None:
        """Take a card from the pool. `holds` has the chance that each bottom card stayed."""
        came, pool = _PLACES[card], self._pool
        if pool[came]:
            self._belief = after_a_draw(self._belief, holds, pool, came) / pool.sum()
        else:
            self._belief = np.zeros(len(_DECK))
        self._pool = np.where(np.arange(len(_DECK)) == came, 0, pool)

    def _see_draw(self, card: Card, spot: Spot) -> None:
        handled, style = self._handled, STYLES.get(self._name)
        holds = np.array([self._rate if style and style(spot, c.rank.points) else 0 for c in _DECK])
        if handled and self._tell_rates:
            signs, glimpses = handled.signs, style is not None or self._name == "peek"
            held = holds * self._tell_rates.likelihood(signs, glimpses=glimpses, glides=True)
            dealt = (1 - holds) * self._tell_rates.likelihood(
                signs, glimpses=glimpses, glides=False
            )
            self._belief, holds = self._belief * (held + dealt), held / (held + dealt)
            if handled.flash:
                self._belief = self._belief * [bottom == handled.flash for bottom in _DECK]
        straight = self._belief[_PLACES[card]] * (1 - holds[_PLACES[card]])
        self._take(card, holds)
        total = self._belief.sum()
        self.glided = max(float(1 - straight / total), 0) if total else 0.0

    def _chance_of_drawing(self, view: View) -> np.ndarray:
        """For each bottom card: the chance that the banker draws."""
        spot, hand = _spot(view, view.banker or 0), view.hand(view.banker or 0)
        assert hand is not None
        usual = np.full(len(_DECK), 1.0 if hand.score < BANKER_STANDS else 0.0)
        if self._name == "peek":
            wish = np.array([not hand.with_card(card).is_bust for card in _DECK])
        elif self._name == "marked" and hand.score < spot.rival <= TWENTY_ONE:
            wish = np.ones(len(_DECK))
        else:
            return usual
        chances: np.ndarray = usual + self._rate * (wish - usual)
        return chances

    def _opening_ratio(self) -> float:
        """The chance of the two first cards over their fair chance, or 1 until both have shown."""
        players, bankers = self._players_first, self._bankers_first
        if players is None or bankers is None:
            return 1
        if self._name == "seconds" and is_worth_keeping(bankers) != is_worth_keeping(players):
            return 1 + self._rate if is_worth_keeping(bankers) else 1 - self._rate
        if self._name == "stacker" and self._discard:
            is_stacked = list(stack(self._discard, 2)[-2:]) == [bankers, players]
            ratio_when_stacking = math.perm(len(_DECK), 2) if is_stacked else 0
            return 1 + self._rate * (ratio_when_stacking - 1)
        return 1


def _spot(view: View, seat: int) -> Spot:
    hand, player = view.hand(seat), view.hand(view.player or 0)
    assert hand is not None
    assert player is not None
    if seat == view.banker:
        return Spot(Role.OWN, hand.total, player.score)
    return Spot(Role.SECOND if len(hand.cards) == 1 else Role.LATER, hand.total)

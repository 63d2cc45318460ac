"""The exact chance of all that a player sees, for one kind of banker.

It holds for the drills' table: two people, an open discard, a shuffle every duel, and no dark six.
The hidden state is the card at the bottom.
"""

import math
from dataclasses import dataclass

import numpy as np

from engine.game import events as ev
from engine.game.cards import Card, new_deck
from engine.game.glide import STYLES, Role, Spot
from engine.game.hand import TWENTY_ONE, Hand
from engine.game.view import View
from engine.people.cheats import HONEST
from engine.people.cheats.seconds import is_worth_keeping
from engine.people.cheats.short_deck import POCKETED
from engine.people.cheats.stacker import stack
from engine.people.tells import Handled, TellRates

_DECK = new_deck()
_PLACES = {card: place for place, card in enumerate(_DECK)}
_STANDS = 17


@dataclass(frozen=True, slots=True)
class Suspect:
    banker: str = HONEST
    rate: float = 1.0


class Account:
    """Follows one duel from its shuffle. `chance` is the likelihood once its cards are all seen.

    `discard` is what went into the shuffle, or nothing if the banker did not do the shuffling.
    """

    def __init__(self, suspect: Suspect, tell_rates: TellRates | None, discard: list[Card]) -> None:
        self._name, self._rate = suspect.banker, suspect.rate
        self._tell_rates, self._discard = tell_rates, discard
        self._pool = np.array(
            [card not in POCKETED or self._name != "short-deck" for card in _DECK]
        )
        self._belief = self._pool / self._pool.sum()
        self._handled: Handled | None = None
        self._firsts: dict[bool, Card] = {}
        self.glided = 0.0
        """The chance that the last draw was glided."""

    @property
    def chance(self) -> float:
        opening = self._opening_ratio() if len(self._firsts) == 2 else 1
        return float(self._belief.sum()) * opening

    def see(self, event: ev.Event, view: View) -> None:
        """The view has not seen the event yet."""
        match event:
            case Handled():
                self._handled = event
            case (
                ev.Looked(card=Card() as card)
                | ev.Shown(cards=(card, *_))
                | ev.Discarded(cards=(Card() as card, *_))
            ):
                is_bankers = event.seat == view.banker
                if is_bankers not in self._firsts:
                    self._firsts[is_bankers] = card
                    self._belief = self._belief * self._take(card)
            case ev.Dealt(purpose=ev.Purpose.DRAW, card=Card() as card):
                if event.seat == view.banker:
                    self._belief = self._belief * self._draws(view)
                self._draw(card, _spot(view, event.seat))
            case ev.Stood() if event.seat == view.banker:
                self._belief = self._belief * (1 - self._draws(view))

    def _take(self, card: Card) -> np.ndarray:
        """For each bottom card: the chance that some other place holds this one."""
        was_there = self._pool[_PLACES[card]]
        self._pool[_PLACES[card]] = False
        chances: np.ndarray = self._pool * was_there / self._pool.sum()
        return chances

    def _draw(self, card: Card, spot: Spot) -> None:
        belief, handled, came = self._belief, self._handled, _PLACES[card]
        style = STYLES.get(self._name)
        held = belief * [self._rate * bool(style and style(spot, c.rank.points)) for c in _DECK]
        dealt = belief - held
        if handled and self._tell_rates:
            flashed = handled.flash is None or np.arange(len(_DECK)) == _PLACES[handled.flash]
            glimpses = style is not None or self._name == "peek"
            held = (
                held
                * flashed
                * self._tell_rates.likelihood(handled.signs, glimpses=glimpses, glides=True)
            )
            dealt = (
                dealt
                * flashed
                * self._tell_rates.likelihood(handled.signs, glimpses=glimpses, glides=False)
            )
        others = self._take(card)
        self._belief = (held + dealt[came]) * others
        self.glided = float(held @ others / total) if (total := self._belief.sum()) else 0.0

    def _draws(self, view: View) -> np.ndarray:
        """For each bottom card: the chance that the banker draws."""
        spot, hand = _spot(view, view.banker or 0), view.hand(view.banker or 0)
        assert hand is not None
        usual = np.full(len(_DECK), float(hand.score < _STANDS))
        if self._name == "peek":
            wish = np.array([not Hand((*hand.cards, card)).is_bust for card in _DECK])
        elif self._name == "marked":
            wish = np.maximum(usual, hand.score < spot.rival <= TWENTY_ONE)
        else:
            return usual
        chances: np.ndarray = usual + self._rate * (wish - usual)
        return chances

    def _opening_ratio(self) -> float:
        players, bankers = self._firsts[False], self._firsts[True]
        if self._name == "seconds":
            return 1 + self._rate * (is_worth_keeping(bankers) - is_worth_keeping(players))
        if self._name == "stacker" and self._discard:
            is_stacked = list(stack(self._discard, 2)[-2:]) == [bankers, players]
            return 1 + self._rate * (is_stacked * math.perm(len(_DECK), 2) - 1)
        return 1


def _spot(view: View, seat: int) -> Spot:
    hand, player = view.hand(seat), view.hand(view.player or 0)
    assert hand is not None
    assert player is not None
    if seat == view.banker:
        return Spot(Role.OWN, hand.total, player.score)
    return Spot(Role.SECOND if len(hand.cards) == 1 else Role.LATER, hand.total)

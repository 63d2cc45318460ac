"""The ideal observer: the best judgement of a banker that the user's view allows."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from engine.game import events as ev
from engine.game.view import View
from engine.observer.suspects import DuelLikelihood, Suspect
from engine.people.cheats import HONEST
from engine.people.tells import TellRates
from engine.play.table_runner import TableConfig


class Weight(NamedTuple):
    """The factors by which one event multiplies the odds of a cheat. Infinity is proof."""

    cards: float = 1.0
    signs: float = 1.0

    @property
    def both(self) -> float:
        return self.cards * self.signs


class Observer:
    """Sees what the user sees, and keeps the exact probability of each suspect by Bayes's rule.

    `mix` is the prior share of each suspect. With `turning`, the banker starts honest, and has that
    chance before each later hand of becoming a cheat of the mix for good.
    """

    def __init__(
        self,
        table_config: TableConfig,
        mix: Mapping[Suspect, float],
        tell_rates: TellRates | None,
        turning: float = 0,
    ) -> None:
        self._view = View(table_config.rules, table_config.seats, table_config.user)
        self._suspects = list(dict.fromkeys([Suspect(), *mix]))
        self._shares = np.array([mix.get(suspect, 0) for suspect in self._suspects])
        self._weights = np.eye(len(self._shares))[0] if turning else self._shares
        self._tell_rates, self._turning = tell_rates, turning
        self._likelihoods: list[DuelLikelihood] = []
        self.player_shuffles = False

    @property
    def beliefs(self) -> dict[Suspect, float]:
        """The probability of each suspect, in the round in play or else in the next."""
        weights = self._weights_now()
        return dict(zip(self._suspects, (weights / weights.sum()).tolist(), strict=True))

    @property
    def cheating(self) -> float:
        """The probability that the banker is any of the cheats."""
        return sum(chance for suspect, chance in self.beliefs.items() if suspect.banker != HONEST)

    @property
    def glided(self) -> float:
        """The chance that the last draw was glided."""
        weights = self._weights_now()
        return float(
            weights @ [likelihood.glided for likelihood in self._likelihoods] / weights.sum()
        )

    def weigh(self, event: ev.Event) -> Weight:
        """What an event that he has not seen yet says for the cheats, against an honest banker."""
        if not self._likelihoods:
            return Weight()
        before = self._ratio([likelihood.chance for likelihood in self._likelihoods])
        if not 0 < before < math.inf:
            return Weight()
        cards = self._ratio_after(event, with_signs=False)
        if not 0 < cards < math.inf:
            return Weight(cards)
        return Weight(cards / before, self._ratio_after(event, with_signs=True) / cards)

    def see(self, event: ev.Event) -> None:
        """Takes an event as the user's seat saw it."""
        if isinstance(event, ev.Shuffled):
            discard = [] if self.player_shuffles else [card for card in self._view.discards if card]
            self._likelihoods = [
                DuelLikelihood(suspect, self._tell_rates, discard) for suspect in self._suspects
            ]
        elif isinstance(event, ev.RoundEnded):
            weights = self._weights_now()
            weights = weights / weights.sum()
            self._likelihoods = []
            turned = self._turning * weights[0]
            weights[0] -= turned
            self._weights = weights + turned * self._shares / self._shares.sum()
        for likelihood in self._likelihoods:
            likelihood.see(event, self._view)
        self._view.see(event)

    def _weights_now(self) -> np.ndarray:
        if not self._likelihoods:
            return self._weights
        weights: np.ndarray = self._weights * [one.chance for one in self._likelihoods]
        return weights

    def _ratio_after(self, event: ev.Event, *, with_signs: bool) -> float:
        view = self._view
        return self._ratio(
            [one.chance_after(event, view, with_signs=with_signs) for one in self._likelihoods]
        )

    def _ratio(self, chances: list[float]) -> float:
        """The cheats' weighted chance of this duel so far, over an honest banker's."""
        honest, *cheats = chances
        return float(self._weights[1:] @ cheats) / honest if honest else math.inf

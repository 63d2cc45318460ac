"""Knows the mix of bankers in a drill, sees what the user sees, and applies Bayes's rule."""

from collections.abc import Mapping

import numpy as np

from engine.game import events as ev
from engine.game.view import View
from engine.observer.suspects import Account, Suspect
from engine.people.cheats import HONEST
from engine.people.tells import TellRates
from engine.play.table_runner import TableConfig


class Observer:
    """`mix` is the share of each suspect. With `turning`, the banker starts honest, and has that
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
        self._accounts: list[Account] = []
        self.player_shuffles = False

    @property
    def beliefs(self) -> dict[Suspect, float]:
        """After the last whole round, about the next."""
        return dict(
            zip(self._suspects, (self._weights / self._weights.sum()).tolist(), strict=True)
        )

    @property
    def cheating(self) -> float:
        return sum(chance for suspect, chance in self.beliefs.items() if suspect.banker != HONEST)

    @property
    def glided(self) -> float:
        """The chance that the last draw was glided."""
        weights = self._weights * [account.chance for account in self._accounts]
        return float(weights @ [account.glided for account in self._accounts] / weights.sum())

    def see(self, event: ev.Event) -> None:
        """Takes an event as the user's seat saw it."""
        if isinstance(event, ev.Shuffled):
            discard = [card for card in self._view.discards if card and not self.player_shuffles]
            self._accounts = [
                Account(suspect, self._tell_rates, discard) for suspect in self._suspects
            ]
        elif isinstance(event, ev.RoundEnded):
            weights = self._weights * [account.chance for account in self._accounts]
            weights /= weights.sum()
            turned = self._turning * weights[0]
            weights[0] -= turned
            self._weights = weights + turned * self._shares / self._shares.sum()
        for account in self._accounts:
            account.see(event, self._view)
        self._view.see(event)

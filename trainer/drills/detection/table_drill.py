"""Drills in which the user watches a banker deal, and an ideal observer sees the same."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from engine.game import events as ev
from engine.game.actions import Action, Move, Turn
from engine.game.rules import Rules
from engine.observer.observer import Observer
from engine.observer.suspects import Suspect
from engine.people.banker import BankerConfig
from engine.people.player import PlayerConfig
from engine.people.tells import TellRates
from engine.play.game import Game
from engine.play.table_runner import TableConfig
from trainer.drills.drill import Drill, Setup
from trainer.presenter.table_presenter import TablePresenter, round_ends
from trainer.script.beats import Command, Panel, Script
from trainer.text import bankers, words
from trainer.text.i18n import _

TABLE = TableConfig(
    rules=Rules(shuffle_every_duel=True, purse=9000, stake=3000, min_bet=10, max_rounds=1000),
    seats=2,
    user=0,
    first_banker=1,
    fixed_banker=True,
    player_config=PlayerConfig(plain=True),
)
_HASTE = 1.6


@dataclass(frozen=True)
class TableLevel:
    """The bankers that may come at one level, and how much their hands give away."""

    title: str
    d_prime: float | None
    """The ideal observer's, as the benchmark measures it. None where nothing is left to chance."""
    cheats: tuple[Suspect, ...] = (Suspect("greedy"),)
    hands: int = 5
    tell_rates: TellRates = field(default_factory=TellRates)
    share: float = 0.5
    """Of cheats among the bankers."""
    tally: bool = False

    @property
    def mix(self) -> dict[Suspect, float]:
        cheats = dict.fromkeys(self.cheats, self.share / len(self.cheats))
        return {Suspect(): 1 - self.share} | cheats

    def pick(self, rng: np.random.Generator) -> Suspect:
        mix = self.mix
        return list(mix)[rng.choice(len(mix), p=list(mix.values()))]


@dataclass
class _BustTally:
    seen: int = 0
    expected: float = 0.0


class ObservedTable(TablePresenter):
    """One banker's table. It shows each event to the observer, and counts the busts."""

    def __init__(
        self,
        suspect: Suspect,
        observer: Observer,
        tell_rates: TellRates,
        rng: np.random.Generator,
        *,
        still: bool = False,
        from_hand: int | None = None,
    ) -> None:
        banker_config = BankerConfig(rate=suspect.rate, from_hand=from_hand)
        table_config = replace(TABLE, banker=suspect.banker, banker_config=banker_config)
        self.table = Game(table_config, int(rng.integers(2**63)), tell_rates=tell_rates)
        super().__init__(self.table, haste=_HASTE, hands=True, still=still)
        self.suspect, self.observer = suspect, observer
        self.tally: Callable[[], bool] = lambda: False
        """Whether the busts are being shown."""
        self._bankers_busts, self._players_busts = _BustTally(), _BustTally()
        self._panel = Panel()
        self.bet = TABLE.rules.min_bet

    def move(self, game: Game, turn: Turn) -> Script[Action]:
        if Move.BET in turn.offers:
            return Action(Move.BET, self.bet)
        return (yield from super().move(game, turn))

    def hands(self, count: int) -> Script[None]:
        for _hand in range(count):
            yield from self.until(round_ends)

    def step(self) -> Script[ev.Event | None]:
        event = self.game.peek()
        if isinstance(event, ev.Dealt) and event.card and (hand := self.view.hand(event.seat)):
            is_bankers = event.seat == self.view.banker
            busts = self._bankers_busts if is_bankers else self._players_busts
            unseen = self.view.unseen().values()
            busts.expected += hand.busting(unseen) / sum(unseen)
            if replace(hand, cards=(*hand.cards, event.card)).is_bust:
                busts.seen += 1
        event = yield from super().step()
        if (panel := Panel(self.busts_line() if self.tally() else "")) != self._panel:
            self._panel = panel
            yield panel
        return event

    def saw(self, event: ev.Event) -> None:
        self.observer.see(event)

    def busts_line(self) -> str:
        return _(
            "Busts, seen against expected. His: {his} against {his_due}. Yours: {yours} against "
            "{yours_due}."
        ).format(
            his=self._bankers_busts.seen,
            his_due=words.number(self._bankers_busts.expected, 1),
            yours=self._players_busts.seen,
            yours_due=words.number(self._players_busts.expected, 1),
        )

    def truth(self) -> str:
        text = bankers.reveal(self.suspect.banker)
        if glides := self.game.transcript().glides:
            text += " " + _("Cards held back: {glides}.").format(glides=glides)
        return text


W = TypeVar("W", bound=TableLevel)


class TableDrill(Drill[W]):
    """A drill whose questions are about an ObservedTable."""

    command = "drill"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._tallying = self.level.tally

    def commands(self) -> Mapping[Command, Callable[[], Script[None]]]:
        return {"tally": self._switch_tally} if self.level.tally else {}

    def watch(
        self,
        suspect: Suspect,
        rng: np.random.Generator,
        observer: Observer | None = None,
        from_hand: int | None = None,
    ) -> ObservedTable:
        level = self.level
        observer = observer or Observer(TABLE, level.mix, level.tell_rates)
        still = self.setup.settings.reduced_motion
        watch = ObservedTable(
            suspect, observer, level.tell_rates, rng, still=still, from_hand=from_hand
        )
        watch.tally = lambda: self._tallying
        self.games.append(watch.game)
        return watch

    def _switch_tally(self) -> Script[None]:
        self._tallying = not self._tallying
        if not self._tallying:
            yield Panel()

"""Drills in which the user watches a banker deal, and an ideal observer sees the same."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

import numpy as np

from engine.game import events as ev
from engine.game.actions import Action, Move, Turn
from engine.game.rules import Rules
from engine.observer.observer import Observer
from engine.observer.suspects import Suspect
from engine.people.banker import BankerConfig
from engine.people.player import PlayerConfig
from engine.people.tells import Handled, TellRates
from engine.play.game import Game
from engine.play.table_runner import TableConfig
from trainer.drills.detection.moments import Moment, describe, listed, moments_page
from trainer.drills.drill import Drill, Setup
from trainer.presenter import tells
from trainer.presenter.narration import brisk_dwell
from trainer.presenter.slow_motion import watch_again
from trainer.presenter.table_presenter import TablePresenter, round_ends
from trainer.presenter.tells import OpenDraw
from trainer.report import pocket
from trainer.script.beats import Choose, Command, Option, Panel, Say, Script, Show
from trainer.script.scenes import Sheet
from trainer.text import bankers, words
from trainer.text.document import Block, Gap, Heading, Paragraph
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
_FEWEST_BY_CARDS = 6
"""Hands. In fewer, the cards alone say too little."""


@dataclass(frozen=True)
class TableLevel:
    """The bankers that may come at one level, and how much their hands give away."""

    title: str
    d_prime: float | None
    """The ideal observer's, as the benchmark measures it. None where nothing is left to chance."""
    cheats: tuple[Suspect, ...] = (Suspect("greedy"),)
    hands: int = 5
    tell_rates: TellRates | None = field(default_factory=TellRates)
    """None where his hands are not shown."""
    share: float = 0.5
    """Of cheats among the bankers."""
    tally: bool = False
    draws: int | None = None
    """So many draws are watched in place of `hands`, so that the question comes soon."""

    def as_at_a_table(self) -> Self:
        """For a test: the cards, and no help."""
        hands = max(self.hands, _FEWEST_BY_CARDS)
        return replace(self, d_prime=None, hands=hands, tell_rates=None, tally=False, draws=None)

    def length(self) -> str:
        return words.draws(self.draws) if self.draws else words.hands(self.hands)

    @property
    def mix(self) -> dict[Suspect, float]:
        cheats = dict.fromkeys(self.cheats, self.share / len(self.cheats))
        return {Suspect(): 1 - self.share} | cheats

    def pick(self, rng: np.random.Generator) -> Suspect:
        mix = self.mix
        return list(mix)[rng.choice(len(mix), p=list(mix.values()))]


@dataclass
class _BustCount:
    seen: int = 0
    expected: float = 0.0


class ObservedTable(TablePresenter):
    """One banker's table. It has the observer weigh each event, and counts the busts."""

    def __init__(
        self,
        suspect: Suspect,
        observer: Observer,
        tell_rates: TellRates | None,
        rng: np.random.Generator,
        *,
        still: bool = False,
        from_hand: int | None = None,
    ) -> None:
        banker_config = BankerConfig(rate=suspect.rate, from_hand=from_hand)
        table_config = replace(TABLE, banker=suspect.banker, banker_config=banker_config)
        self.table = Game(table_config, int(rng.integers(2**63)), tell_rates=tell_rates)
        has_hands = tell_rates is not None
        super().__init__(self.table, haste=_HASTE, hands=has_hands, close_up=has_hands, still=still)
        self.suspect, self.observer = suspect, observer
        self.tally: Callable[[], bool] = lambda: False
        """Whether the busts are being shown."""
        self._bankers_busts, self._players_busts = _BustCount(), _BustCount()
        self._panel = Panel()
        self.bet = TABLE.rules.min_bet
        self.moments: list[Moment] = []
        self._handled = tells.STRAIGHT

    def move(self, game: Game, turn: Turn) -> Script[Action]:
        if Move.BET in turn.offers:
            return Action(Move.BET, self.bet)
        return (yield from super().move(game, turn))

    def hands(self, count: int) -> Script[None]:
        for _hand in range(count):
            yield from self.until(round_ends)

    def as_long_as(self, level: TableLevel) -> Script[None]:
        if not level.draws:
            yield from self.hands(level.hands)
            return
        for _draw in range(level.draws):
            yield from self.until(is_draw)

    def skip_until(self, stop: Callable[[ev.Event], bool]) -> ev.Event:
        """Play on through an event that `stop` accepts, and show nothing."""
        while True:
            if event := self.table.advance():
                self.saw(event)
                if stop(event):
                    return event
            elif turn := self.table.turn:
                self.table.act(self.table.usual_action(turn))

    def skip_to_a_draw(self) -> OpenDraw:
        draw = self._open_draw(self.skip_until(is_draw))
        assert draw is not None
        return draw

    def skip_as_long_as(self, level: TableLevel) -> None:
        for _part in range(level.draws or level.hands):
            self.skip_until(is_draw if level.draws else round_ends)

    def dwell(self, event: ev.Event) -> float:
        return brisk_dwell(event)

    def step(self) -> Script[ev.Event | None]:
        event = self.game.peek()
        if isinstance(event, ev.Dealt) and event.card and (hand := self.view.hand(event.seat)):
            is_bankers = event.seat == self.view.banker
            busts = self._bankers_busts if is_bankers else self._players_busts
            unseen = self.view.unseen().values()
            busts.expected += hand.busting(unseen) / sum(unseen)
            if hand.with_card(event.card).is_bust:
                busts.seen += 1
        moment = event and self._moment(event)
        event = yield from super().step()
        if moment:
            self.moments.append(moment._replace(draw=self._open_draw(event)))
        if (panel := Panel(self.busts_line() if self.tally() else "")) != self._panel:
            self._panel = panel
            yield panel
        return event

    def saw(self, event: ev.Event) -> None:
        self.observer.see(event)
        if isinstance(event, Handled):
            self._handled = event

    def _moment(self, event: ev.Event) -> Moment | None:
        """Before the event is seen."""
        if not (what := describe(event, self.view)):
            return None
        hand = self.view.duels if self.view.outcome else self.view.duels + 1
        return Moment(hand, what, self.observer.weigh(event))

    def _open_draw(self, event: ev.Event | None) -> OpenDraw | None:
        """Just after the event is seen."""
        if not (isinstance(event, ev.Dealt) and event.card):
            return None
        # A glide comes before the look of its draw, and that before the card.
        before = self.game.transcript().events[-3]
        bottom = before.held if isinstance(before, ev.Glided) else event.card
        return OpenDraw(self._handled, bottom, event.card)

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
        return bankers.reveal(self.suspect.banker, self.game.transcript().glides)


def is_draw(event: ev.Event) -> bool:
    return isinstance(event, ev.Dealt) and event.purpose is ev.Purpose.DRAW


W = TypeVar("W", bound=TableLevel)


class TableDrill(Drill[W]):
    """A drill whose questions are about an ObservedTable."""

    command = "drill"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        if not self.explains:
            self.level = self.level.as_at_a_table()
        self._tallying = self.level.tally

    def what_to_watch(self) -> str:
        if self.level.tell_rates:
            return _(tells.ABOUT)
        return _("As at a real table, only the cards can tell. The tally helps. {rule}").format(
            rule=pocket.landing_rule()
        )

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
        watch.finish_within(self.longest_watch)
        watch.tally = lambda: self._tallying
        self.games.append(watch.game)
        return watch

    def say_why(self, verdict: Say, truth: str, moments: Sequence[Moment]) -> Script[None]:
        """Show the moments that told, and let the user watch any of them again."""
        page: list[Block] = [Heading(verdict.text, verdict.tone), Paragraph(truth), Gap()]
        sheet = Sheet([*page, *moments_page(moments)])
        draws = {str(key): one for key, one in enumerate(listed(moments), 1) if one.draw}
        options = [Option("next", _("Next"), "enter"), *self.replay_options()]
        options += [Option(key, "", key) for key in draws]
        while True:
            yield from (Panel(), Show(sheet))
            hint = _("A draw's number shows it again, slowly.") if draws else ""
            choice = (yield Choose(hint, options)).choice
            if choice == "replay":
                yield from self.replay(self.games[-1])
            elif choice in draws and (draw := draws[choice].draw):
                yield from watch_again(draw, draws[choice].what)
            else:
                return

    def _switch_tally(self) -> Script[None]:
        self._tallying = not self._tallying
        if not self._tallying:
            yield Panel()

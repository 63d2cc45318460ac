"""Shows a game, event by event."""

import math
from collections.abc import Callable
from dataclasses import replace

from engine.game import events as ev
from engine.game.actions import Action, Turn
from engine.people.tells import Handled
from engine.play.game import Game, Playback
from trainer.presenter import tells
from trainer.presenter.narration import dwell, narrate
from trainer.presenter.table_scene import table_scene, thrown_scene
from trainer.script.beats import Say, Script, Show
from trainer.script.scenes import DeckView, TableScene
from trainer.text.document import Tone

_OF_TIME_LEFT = 0.15
"""The most that one pause may take of the time before a deadline."""
_THROWN = 0.45
"""Seconds for each card that shows only as it is thrown in."""


class TablePresenter:
    """Turns a game's events into beats. The user's seat is played for him, unless a subclass asks.

    `haste` divides every pause, and with `exact` the user can neither hurry nor skip one. With
    `hands` the banker's hands are drawn in a duel, and with `still` they are described instead.
    With `close_up` they fill the stage. Without `totals` the user has to add up the cards himself.
    """

    def __init__(
        self,
        game: Playback,
        *,
        haste: float = 1.0,
        hands: bool = False,
        close_up: bool = False,
        still: bool = False,
        totals: bool = True,
        exact: bool = False,
    ) -> None:
        self.game, self.view = game, game.view
        self._exact, self._close_up = exact, close_up
        self.haste, self._hands, self._still, self._totals = haste, hands, still, totals
        self.watched = 0.0
        """Seconds of pauses so far."""
        self._deadline = math.inf

    def finish_within(self, seconds: float) -> None:
        """From now on, shorten the pauses as far as is needed to stay within so much time."""
        self._deadline = self.watched + seconds

    def scene(self) -> TableScene:
        view, scene = self.view, table_scene(self.view)
        is_drawing = len(view.purses) == 2 or (bool(view.bets) and not view.outcome)
        if self._hands and not self._still and is_drawing and view.banker != view.seat:
            scene = replace(scene, deck_view=DeckView(), close_up=self._close_up)
        return scene if self._totals else scene.untotalled()

    def until(self, stop: Callable[[ev.Event], bool]) -> Script[bool]:
        """Play on to an event that `stop` accepts. False if the game ended first."""
        game = self.game
        while True:
            if event := (yield from self.step()):
                if stop(event):
                    return True
            elif isinstance(game, Game) and (turn := game.turn):
                game.act((yield from self.move(game, turn)))
            else:
                return False

    def step(self) -> Script[ev.Event | None]:
        """Show one event. None if it is the user's turn, or nothing is left."""
        event = self.game.peek()
        if isinstance(event, ev.Discarded):
            yield from self._throw(event)
        elif isinstance(event, Handled):
            yield from self._handle(event)
        if event:
            self.game.advance()
            self.saw(event)
            if line := narrate(event, self.view, totals=self._totals):
                yield line
            yield from self.linger(self.scene(), self.dwell(event))
        return event

    def move(self, game: Game, turn: Turn) -> Script[Action]:
        yield from ()
        return game.usual_action(turn)

    def dwell(self, event: ev.Event) -> float:
        return dwell(event)

    def saw(self, event: ev.Event) -> None:
        """Called after each event, for a subclass that follows them."""

    def linger(self, scene: TableScene, seconds: float) -> Script[None]:
        seconds = min(seconds / self.haste, _OF_TIME_LEFT * (self._deadline - self.watched))
        self.watched += seconds
        yield Show(scene, seconds, self._exact)

    def _throw(self, event: ev.Discarded) -> Script[None]:
        known = self.view.hands[event.seat]
        cards = tuple(old or new for old, new in zip(known, event.cards, strict=True))
        if new := known.count(None) - cards.count(None):
            thrown = thrown_scene(self.view, event.seat, cards)
            scene = replace(self.scene(), banker=thrown.banker, player=thrown.player)
            yield from self.linger(
                scene if self._totals else scene.untotalled(), _THROWN * (1 + new)
            )

    def _handle(self, handled: Handled) -> Script[None]:
        if words := tells.in_words(handled, signs=self._still):
            yield Say(words, Tone.STRONG)
        for pose in tells.poses(handled):
            scene = self.scene()
            if not self._still:
                scene = replace(scene, deck_view=DeckView(pose, handled.flash))
            # The hands keep their own time however the rest is hurried.
            yield from self.linger(scene, tells.FRAME * self.haste)


def round_ends(event: ev.Event) -> bool:
    return isinstance(event, ev.RoundEnded)

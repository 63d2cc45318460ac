"""A sitting as one seat follows it, an event at a time."""

from collections import deque

from engine.game import events as ev
from engine.game.actions import Action, IllegalActionError, Turn
from engine.game.view import View
from engine.game.xray import XRay
from engine.people.sitting import Seating, Sitting
from engine.records.record import Record
from engine.records.scribe import Scribe
from engine.table.table import Transcript


class Game:
    """The table runs ahead to the next decision; the view moves only through `advance`.

    With `laid_open` the view is an XRay, and the hidden events come too.
    """

    def __init__(self, seating: Seating, seed: int, *, laid_open: bool = False) -> None:
        self.seating, self.seed = seating, seed
        self.view = (XRay if laid_open else View)(seating.rules, seating.seats, seating.user)
        self._sitting = Sitting.begin(seating, seed)
        self._scribe = Scribe(without=() if seating.user is None else (seating.user,))
        self._coming: deque[ev.Event] = deque()
        self._past: list[ev.Event] = []

    def peek(self) -> ev.Event | None:
        """What `advance` will return."""
        table = self._sitting.table
        while True:
            while not self._coming:
                self._coming += table.transcript(len(self._past)).events
                if not self._coming and not self._sitting.step():
                    return None
            event = self._coming[0]
            if shown := event if isinstance(self.view, XRay) else event.seen_by(self.view.seat):
                return shown
            self._past.append(self._coming.popleft())

    def advance(self) -> ev.Event | None:
        """The next event, now in the view. None if it is the user's turn or the game is over."""
        if shown := self.peek():
            self._past.append(self._coming.popleft())
            self.view.see(shown)
            if seen := self._past[-1].seen_by(self.view.seat):
                self._scribe.see(seen)
        return shown

    @property
    def turn(self) -> Turn | None:
        """What the user may do, once he has seen all that has happened."""
        return None if self.peek() else self._sitting.table.turn(self.view.seat)

    def act(self, action: Action) -> None:
        if (turn := self.turn) is None:
            raise IllegalActionError(self.view.seat, action)
        self._sitting.table.act(turn.seat, action)

    def record(self) -> Record:
        """A hand log of what the seat has seen, without the banks that it held itself."""
        return Record(self._scribe.entries())

    def transcript(self) -> Transcript:
        """The truth about all that the view has passed."""
        return Transcript(tuple(self._past))

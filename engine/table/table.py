"""The table: it takes legal actions, and tells each seat what that seat could see."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.game import events as ev
from engine.game.actions import Action, IllegalActionError, Turn
from engine.game.cards import Card
from engine.game.rules import MAX_SEATS, MIN_SEATS, Rules, require
from engine.table.bank import Bank
from engine.table.banker import Handling
from engine.table.random_streams import RandomStreams
from engine.table.state import Play, State


@dataclass(frozen=True, slots=True)
class Transcript:
    """All that happened, hidden cards and glides included: for a reveal or an answer key."""

    events: tuple[ev.Event, ...]

    @property
    def glides(self) -> int:
        """How many cards the computers held back."""
        return sum(isinstance(event, ev.Glided) and event.by is None for event in self.events)


class Table:
    """A game of Ochko, with one seat for each of `handlings`.

    `first_banker` is drawn by lot unless given. With `fixed_banker` he opens a new bank whenever
    one closes, as long as anyone can play. `stacked` is the order, bottom first, that the first
    shuffle leaves. A long simulation saves memory with `keep_transcript=False`.
    """

    def __init__(
        self,
        rules: Rules,
        handlings: Sequence[Handling],
        streams: RandomStreams,
        *,
        first_banker: int | None = None,
        fixed_banker: bool = False,
        stacked: Sequence[Card] | None = None,
        keep_transcript: bool = True,
    ) -> None:
        seats = len(handlings)
        require("seats", seats, range(MIN_SEATS, MAX_SEATS + 1))
        if first_banker is None:
            first_banker = int(streams.lots.integers(seats))
        require("first_banker", first_banker, range(seats))

        self._inboxes: dict[int | None, list[ev.Event]] = {v: [] for v in (*range(seats), None)}
        self._log: list[ev.Event] | None = [] if keep_transcript else None
        self._state = State(rules, handlings, streams.deck, self._emit)
        self._state.stacked = stacked
        self._game = self._play(first_banker, fixed_banker)
        self._turn: Turn | None = next(self._game)

    @property
    def to_act(self) -> int | None:
        """The seat that the game waits for, or None when it is over."""
        return self._turn.seat if self._turn else None

    def turn(self, seat: int | None) -> Turn | None:
        """What that seat may do now, if anything."""
        return self._turn if self.to_act == seat else None

    def act(self, seat: int, action: Action) -> None:
        """Play on to the next decision, or raise IllegalActionError and change nothing."""
        turn = self.turn(seat)
        if turn is None or not turn.allows(action):
            raise IllegalActionError(seat, action)
        try:
            self._turn = self._game.send(action)
        except StopIteration:
            self._turn = None

    def news(self, viewer: int | None) -> list[ev.Event]:
        """What that seat, or an onlooker, has seen since it last asked."""
        news, self._inboxes[viewer] = self._inboxes[viewer], []
        return news

    def transcript(self, start: int = 0) -> Transcript:
        if self._log is None:
            raise ValueError("this table keeps no transcript")
        return Transcript(tuple(self._log[start:]))

    def _emit(self, event: ev.Event) -> None:
        if self._log is not None:
            self._log.append(event)
        for viewer, inbox in self._inboxes.items():
            if seen := event.seen_by(viewer):
                inbox.append(seen)

    def _play(self, banker: int, fixed_banker: bool) -> Play[None]:
        state = self._state
        banked: set[int] = set()
        while banker in state.present and len(state.present) > 1 and banker not in banked:
            yield from Bank(state, banker).play()
            if not fixed_banker:
                banked.add(banker)
                banker = next(iter(state.players), banker)
        self._emit(ev.GameEnded())

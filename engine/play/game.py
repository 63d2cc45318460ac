"""Play as one seat follows it, an event at a time."""

from collections import deque
from collections.abc import Iterable

from engine.game import events as ev
from engine.game.actions import Action, IllegalActionError, Turn
from engine.game.view import View
from engine.game.xray import XRay
from engine.people.banker import Banker
from engine.people.defences import Defence
from engine.people.player import Computer
from engine.people.tells import TellRates
from engine.play.table_runner import TableConfig, TableRunner
from engine.records.log_builder import HandLogBuilder
from engine.records.record import Record
from engine.records.views import with_own_hands_marked
from engine.table.random_streams import RandomStreams
from engine.table.table import Transcript


class Playback:
    """Shows past events to one seat, one at a time. The view changes only through `advance`.

    With `laid_open` the view is an XRay, and the hidden events come too.
    """

    def __init__(
        self, table_config: TableConfig, events: Iterable[ev.Event] = (), *, laid_open: bool = False
    ) -> None:
        self.table_config = table_config
        self.view = (XRay if laid_open else View)(
            table_config.rules, table_config.seats, table_config.user
        )
        self._log_builder = HandLogBuilder(
            table_config.rules.variants,
            without=() if table_config.user is None else (table_config.user,),
        )
        self._coming = deque(events)
        self._past: list[ev.Event] = []

    def peek(self) -> ev.Event | None:
        """What `advance` will return."""
        while self._coming or self._fetch():
            event = self._coming[0]
            shown = event if isinstance(self.view, XRay) else event.seen_by(self.view.seat)
            if shown:
                return shown
            self._past.append(self._coming.popleft())
        return None

    def advance(self) -> ev.Event | None:
        """The next event, now in the view. None if it is the user's turn, or nothing is left."""
        if shown := self.peek():
            self._past.append(self._coming.popleft())
            self.view.see(shown)
            if seen := self._past[-1].seen_by(self.view.seat):
                self._log_builder.see(seen)
        return shown

    def record(self) -> Record:
        """A hand log of what the seat has seen, without the banks that it held itself."""
        entries, user = self._log_builder.entries(), self.table_config.user
        return Record(entries if user is None else tuple(with_own_hands_marked(entries, user + 1)))

    def transcript(self) -> Transcript:
        """Every event up to where the view stands, hidden ones included."""
        return Transcript(tuple(self._past))

    def _fetch(self) -> bool:
        """Add to the coming events. False if there are none to add."""
        return False


class Game(Playback):
    """A game in play. The table runs ahead to its next decision, and `advance` catches up.

    With `tell_rates`, each draw by a computer banker comes after a Handled event.
    """

    def __init__(
        self,
        table_config: TableConfig,
        seed: int,
        *,
        laid_open: bool = False,
        tell_rates: TellRates | None = None,
    ) -> None:
        super().__init__(table_config, laid_open=laid_open)
        self._runner = TableRunner.begin(table_config, seed)
        self._fetched = 0
        self._tell_rates = tell_rates
        streams = RandomStreams.from_seed(seed, fixed=table_config.fixed_streams)
        self._tells = streams.tells
        self._stand_in = Computer(
            table_config.player_config,
            Banker(table_config.banker_config, streams.banker),
            streams.players,
        )
        self._truth = XRay(table_config.rules, table_config.seats, None)

    @property
    def defences(self) -> set[Defence]:
        """The defences in force. A change holds from the table's next move."""
        return self._runner.defences

    @property
    def turn(self) -> Turn | None:
        """What the user may do, once he has seen all that has happened."""
        return None if self.peek() else self._runner.table.turn(self.view.seat)

    def act(self, action: Action) -> None:
        if (turn := self.turn) is None:
            raise IllegalActionError(self.view.seat, action)
        self._runner.table.act(turn.seat, action)

    def usual_action(self, turn: Turn) -> Action:
        """What a computer would do in the user's seat."""
        return self._stand_in.decide(self.view, turn)

    def _fetch(self) -> bool:
        while not (events := self._runner.table.transcript(self._fetched).events):
            if not self._runner.step():
                return False
        self._fetched += len(events)
        for event in events:
            if isinstance(event, ev.Dealt) and event.purpose is not ev.Purpose.FIRST:
                self._add_tells()
            self._truth.see(event)
            self._coming.append(event)
        return True

    def _add_tells(self) -> None:
        truth = self._truth
        if self._tell_rates and truth.banker != self.table_config.user:
            glimpses = self._runner.bankers[truth.banker or 0].glimpses()
            glides = truth.held is not None
            handled = self._tell_rates.sample(
                self._tells, truth.order[0], glimpses=glimpses, glides=glides
            )
            self._coming.append(handled)

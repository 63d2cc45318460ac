"""Following the discard through real rounds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.game import events as ev
from engine.game.rules import Discard, Rules
from engine.play.game import Game
from engine.play.table_runner import TableConfig
from trainer.drills.counting import trackers
from trainer.drills.counting.base import CountingDrill, CountLevel
from trainer.drills.counting.explaining import Said
from trainer.presenter.table_presenter import TablePresenter
from trainer.script.beats import Say, Script, Show
from trainer.text.i18n import N_, _

_BETWEEN = 6, 14
"""The least and the most cards that come into view between two questions."""
_LAST_EVENT = 4.5
"""Seconds that are left for the event before a question."""


@dataclass(frozen=True)
class DiscardLevel(CountLevel):
    seats: int = 3
    discard: Discard = "open"
    kept: Callable[[], list[trackers.Tracker]] = trackers.aces


def _running() -> list[trackers.Tracker]:
    return [trackers.running()]


class AtTheTable(CountingDrill[DiscardLevel]):
    name = "table"
    heading = N_("At the table")
    summary = N_("Follow the discard through real rounds")
    instructions = N_(
        "Your hand is played for you. Count every card that you see, once: the marker, your own "
        "cards, the showdowns, and what shows as it is thrown in. A shuffle starts the count "
        "again, but for cards that you know to be lying on the table. A question may come at any "
        "moment, and is only about cards that you could have seen."
    )
    rounds = 6
    levels = (
        DiscardLevel(N_("aces, open discard"), 4, 1.2, 3, "open", trackers.aces),
        DiscardLevel(N_("running count, open discard"), 5, 1.1, 4, "open", _running),
        DiscardLevel(N_("running count, top card only"), 5, 1.0, 5, "top", _running),
        DiscardLevel(N_("thirds, closed discard"), 12, 1.2, 6, "closed", trackers.thirds),
        DiscardLevel(N_("nine ranks, six seats"), 20, 1.4, 6, "open", trackers.nine_ranks),
    )

    _known: Sequence[Said] = ()
    """The last point since the shuffle at which the user was told the truth."""

    def _sit_down(self, rng: np.random.Generator) -> Game:
        level = self.level
        rules = replace(Rules(), discard=level.discard, purse=20_000)
        user = level.seats - 1
        table_config = TableConfig(
            rules=rules, seats=level.seats, user=user, first_banker=0, fixed_banker=True
        )
        return Game(table_config, int(rng.integers(2**63)))

    def ask(self, rng: np.random.Generator) -> Script[None]:
        game = self.games[0] if self.games else self._sit_down(rng)
        self.games = [game]
        view, kept = game.view, self.level.kept()
        presenter = TablePresenter(game, haste=1.3 / (self.pace() or self.level.pace), exact=True)
        if view.banker is not None:
            yield Show(presenter.scene(), 1, exact=True)

        seen, due = len(view.seen), int(rng.integers(*_BETWEEN, endpoint=True))

        def is_time(event: ev.Event) -> bool:
            nonlocal seen, due
            if isinstance(event, ev.Shuffled):
                self._known, due = [], max(due, 4)
            else:
                due -= len(view.seen) - seen
            seen = len(view.seen)
            is_late = presenter.watched + _LAST_EVENT / presenter.haste > self.longest_watch
            return due <= 0 or is_late

        yield from presenter.until(is_time)
        yield from (Say("", fresh=True), Show(presenter.scene().covered()))
        yield from self.quiz(view.seen, kept, self._known)
        self._known = [(len(view.seen), tuple(tracker.after(view.seen) for tracker in kept))]
        if self.explains:
            yield Say(_("The round goes on: count on from here."), fresh=True)

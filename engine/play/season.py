"""A season: the same four bankers over several evenings, of whom one may glide."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.detect.analysis import ALPHA
from engine.detect.pocket import landing_alarm_score
from engine.game.rules import Rules
from engine.people.banker import BankerConfig
from engine.people.cheats import HONEST
from engine.play.game import Game
from engine.play.table_runner import TableConfig
from engine.table.random_streams import RandomStreams

SEATS, USER, EVENINGS, ROUNDS = 5, 0, 3, 4
BANKERS = range(1, SEATS)
ALARM = landing_alarm_score(ALPHA)
NEEDED = 0.8
"""The share of rounds in which the tally must be kept rightly."""
_FAR_PAST = ALARM + 4
"""A true tally so high calls for action, whatever the user's own says."""
_CHEATED, _STEADY = 3 / 4, 1 / 2
_RULES = Rules(discard="closed", purse=9000, stake=3000, min_bet=10, max_rounds=1000)
_FORMAT = 1


class Cheat(NamedTuple):
    """Who glides greedily, against whom, and when."""

    seat: int
    only_the_user: bool
    evenings: tuple[int, ...]


class RoundNote(NamedTuple):
    """One round, and what the user made of it."""

    evening: int
    seat: int
    kept: int
    """The tally that he goes on from: his own, or in practice the true one."""
    is_right: bool
    """Whether he counted this round rightly, whatever slips came before it."""
    true: int
    peak: int
    """The highest that the true tally has been."""
    glides: int
    hands: str
    """The round as a hand log, from his seat."""
    has_asked: bool = False
    """Whether he then asked this banker to deal from the top, which ends the banker's part."""


class SeasonGrade(NamedTuple):
    right: int
    rounds: int
    too_early: list[int]
    too_late: list[int]
    """The seats of the bankers whom he asked with no alarm, and did not ask in time."""

    @property
    def needed(self) -> int:
        return int(np.ceil(round(NEEDED * self.rounds, 6)))

    @property
    def passed(self) -> bool:
        return self.right >= self.needed and not (self.too_early or self.too_late)


@dataclass(frozen=True)
class Season:
    """All that has to be saved between runs."""

    seed: int
    is_test: bool
    cheat: Cheat | None
    notes: tuple[RoundNote, ...] = ()

    @classmethod
    def begin(cls, seed: int, *, is_test: bool) -> "Season":
        rng = RandomStreams.from_seed(seed).secret
        if rng.random() >= _CHEATED:
            return cls(seed, is_test, None)
        cheat = Cheat(int(rng.choice(BANKERS)), False, tuple(range(1, EVENINGS + 1)))
        if rng.random() >= _STEADY:
            honest_evening = rng.choice(cheat.evenings)
            some = tuple(evening for evening in cheat.evenings if evening != honest_evening)
            is_personal = rng.random() < 0.5
            cheat = (
                cheat._replace(only_the_user=True) if is_personal else cheat._replace(evenings=some)
            )
        return cls(seed, is_test, cheat)

    def as_text(self) -> str:
        return json.dumps([_FORMAT, self.seed, self.is_test, self.cheat, self.notes])

    @classmethod
    def from_text(cls, text: str) -> "Season | None":
        """None if the text holds no season."""
        try:
            version, seed, is_test, cheat, notes = json.loads(text)
            cheat = cheat and Cheat(cheat[0], cheat[1], tuple(cheat[2]))
            season = cls(seed, is_test, cheat, tuple(RoundNote(*note) for note in notes))
        except (ValueError, TypeError, LookupError):
            return None
        return season if version == _FORMAT else None

    def of(self, seat: int) -> list[RoundNote]:
        return [note for note in self.notes if note.seat == seat]

    def with_note(self, note: RoundNote) -> "Season":
        return replace(self, notes=(*self.notes, note))

    def with_asking(self) -> "Season":
        """After the last round he asked its banker to deal from the top."""
        return replace(self, notes=(*self.notes[:-1], self.notes[-1]._replace(has_asked=True)))

    def rounds_left(self) -> Iterator[tuple[int, int]]:
        """The evening and the banker of each."""
        for evening in range(1, EVENINGS + 1):
            for seat in BANKERS:
                notes = self.of(seat)
                if not any(note.has_asked for note in notes):
                    played = sum(note.evening == evening for note in notes)
                    yield from [(evening, seat)] * (ROUNDS - played)

    def deal(self, evening: int, seat: int) -> Game:
        """That bank, from the next round on."""
        cheat = self.cheat
        is_crooked = cheat is not None and seat == cheat.seat and evening in cheat.evenings
        victim = USER if cheat and cheat.only_the_user else None
        table_config = TableConfig(
            rules=_RULES,
            seats=SEATS,
            user=USER,
            first_banker=seat,
            fixed_banker=True,
            banker="greedy" if is_crooked else HONEST,
            banker_config=BankerConfig(victim=victim),
        )
        seed = np.random.default_rng([self.seed, len(self.notes)]).integers(2**63)
        return Game(table_config, int(seed))

    def grade(self) -> SeasonGrade:
        early = [seat for seat in BANKERS if _asked_too_early(self.of(seat))]
        late = [seat for seat in BANKERS if _asked_too_late(self.of(seat))]
        return SeasonGrade(sum(note.is_right for note in self.notes), len(self.notes), early, late)


def _asked_too_early(notes: list[RoundNote]) -> bool:
    has_had_alarm = any(max(note.kept, note.peak) >= ALARM for note in notes)
    return any(note.has_asked for note in notes) and not has_had_alarm


def _asked_too_late(notes: list[RoundNote]) -> bool:
    """He has until the end of the round after the alarm."""
    for place, note in enumerate(notes):
        if note.kept >= ALARM or note.true >= _FAR_PAST:
            return not any(one.has_asked for one in notes[place : place + 2])
    return False

"""The result of an analysis."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.detect.evidence import Cause, Floats, Method
from engine.game.cards import Rank
from engine.records.count import Impossible
from engine.records.legality import Illegal
from engine.records.notes import Note
from engine.records.record import Entry, Kind, Record
from engine.records.soundness import Doubt


@dataclass(frozen=True, slots=True)
class Contents:
    """What a record holds."""

    kind: Kind
    deck: int
    decks: int
    shuffles: int
    hands: int
    ranks: dict[Rank, int]
    unseen: int
    has_suits: bool
    judged: int
    """The hands or decks that every detector could use."""
    judged_in_part: int = 0
    """Further hands that could be used in part: for the banker's draws, or the later cards."""

    @property
    def cards(self) -> int:
        return sum(self.ranks.values())


@dataclass(frozen=True, slots=True)
class Finding:
    detector: str
    cause: Cause
    log10_evidence: float
    method: Method


@dataclass(frozen=True, slots=True)
class Tally:
    """How often something happened, beside what fair shuffles give in the same spots."""

    name: str
    chances: int
    seen: int
    expected: float
    fair: dict[int, float]
    """The chance of each count on a fair table."""

    @property
    def as_extreme(self) -> float:
        """The chance that a fair table is as far out on this side."""
        side = 1 if self.seen >= self.expected else -1
        return min(1, sum(p for count, p in self.fair.items() if side * (count - self.seen) >= 0))


class Classical(NamedTuple):
    test: str
    p_value: float


class Weighty(NamedTuple):
    """A hand or deck, counted from 1, and the factor by which it raised the evidence."""

    number: int
    entry: Entry
    log10_factor: float


@dataclass(frozen=True, slots=True, eq=False)
class Verdict:
    """`biased`, `cause`, `alarm_at` and `log10_evidence` are public, and mean as in the JSON."""

    record: Record
    alpha: float
    alarm_at: int | None
    curve: Floats
    """The log10 of the evidence after each hand or deck."""
    findings: tuple[Finding, ...]
    """Strongest first."""
    contents: Contents
    notes: tuple[Note, ...]
    impossible: tuple[Impossible, ...]
    illegal: tuple[Illegal, ...]
    doubt: Doubt | None
    """Why the record cannot be judged. There is then no evidence, and no finding."""
    tallies: tuple[Tally, ...]
    classical: tuple[Classical, ...]
    weightiest: tuple[Weighty, ...]

    @property
    def biased(self) -> bool:
        return self.alarm_at is not None

    @property
    def cause(self) -> Cause | None:
        return self.findings[0].cause if self.biased else None

    @property
    def log10_evidence(self) -> float:
        return float(self.curve[-1]) if len(self.curve) else 0.0

    @property
    def log10_peak(self) -> float:
        return float(self.curve.max(initial=0))

"""The result of an analysis."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from engine.detect.conclusion import Conclusion
from engine.detect.evidence import Cause, Method
from engine.game.cards import Rank
from engine.game.glide import Style
from engine.odds.hands import Floats
from engine.records.card_counter import Impossible
from engine.records.legality import Illegal
from engine.records.notes import Note
from engine.records.record import Entry, Kind, Record
from engine.records.soundness import Doubt

SUSPICIOUS = 10
"""Evidence of so many to 1 is worth following up."""
_WEIGHTIEST = 3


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
    mine: int = 0
    missed: int = 0

    @property
    def cards(self) -> int:
        return sum(self.ranks.values())


@dataclass(frozen=True, slots=True)
class Finding:
    """One detector's own e-value, before its prior weight, and its best hypothesis."""

    detector: str
    cause: Cause
    log10_evidence: float
    method: Method


@dataclass(frozen=True, slots=True)
class Frequency:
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
    """The result of a classical test. It is shown, and is no part of the evidence."""

    test: str
    p_value: float


class Weighty(NamedTuple):
    """A hand or deck, counted from 1, and the factor by which it raised the evidence."""

    number: int
    entry: Entry
    log10_factor: float
    source: str
    """Its file, where several are judged as one."""


class Stretch(NamedTuple):
    """Hands in a row, in all of which a choosy banker is taken to cheat, or in none."""

    first_hand: int
    name: str
    """Its date, or else its file, or else nothing."""
    goes_on: bool
    """It is a later part of a long evening."""


class RateLeft(NamedTuple):
    """The highest rate of one style of glide that the record does not rule out."""

    name: str
    style: Style
    rate: float
    log_ratios: dict[float, float]
    """By each rate that was followed: the log of its likelihood over a fair deal's."""


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Verdict:
    """All that the analysis of one record found.

    docs/public.md lists the public attributes, which mean the same as in the JSON.
    """

    record: Record
    alpha: float
    alarm_at: int | None
    causes: tuple[Cause, ...]
    """The causes whose own share of the evidence has reached 1/alpha, `dealing` first."""
    log10_shares: dict[Cause, float]
    """Each cause's share at the end of the record."""
    firm: bool = False
    """The alarm on dealing holds with 2 hands in 100 wrong or left out, and there is no doubt."""
    rests_on_results: bool = False
    """The alarm on dealing rests on how hands ended, and the log may have left some out."""
    hangs_on_missed: bool = False
    """There is no alarm on dealing, but only because of the charge for the missed hands."""
    curve: Floats
    """The log10 of the evidence after each hand or deck."""
    dealing_curve: Floats = field(default_factory=lambda: np.zeros(0))
    stretches: tuple[Stretch, ...] = ()
    findings: tuple[Finding, ...]
    """Strongest first."""
    contents: Contents
    notes: tuple[Note, ...]
    troubles: tuple[Note, ...] = ()
    """What the writer seems to have done to the hands."""
    impossible: tuple[Impossible, ...]
    illegal: tuple[Illegal, ...] = ()
    doubt: Doubt | None
    """Why the record as a whole is unsound. Unless an alarm came first, it is not judged."""
    rates_left: tuple[RateLeft, ...] = ()
    rules_out_against_the_writer: bool = False
    frequencies: tuple[Frequency, ...]
    frequencies_where_he_picks: tuple[Frequency, ...] = ()
    """The same in those hands alone, if the alarm is on a cheat who picks his hands."""
    classical: tuple[Classical, ...]
    weightiest: tuple[Weighty, ...]

    @property
    def biased(self) -> bool:
        return self.alarm_at is not None

    @property
    def cause(self) -> Cause | None:
        return self.causes[0] if self.causes else None

    @property
    def conclusion(self) -> Conclusion:
        if self.biased:
            return Conclusion.FIRM if self.firm else Conclusion.NOT_FAIR
        if self.doubt:
            return Conclusion.CANNOT_JUDGE
        return self._short_of_the_alarm(self.log10_evidence)

    @property
    def on_dealing(self) -> Conclusion:
        """The conclusion about the banker himself. A weak shuffle or a short deck is no part."""
        if self.cause == "dealing":
            return self.conclusion
        if self.doubt:
            return Conclusion.CANNOT_JUDGE
        return self._short_of_the_alarm(self.log10_shares.get("dealing", 0))

    def _short_of_the_alarm(self, log10_evidence: float) -> Conclusion:
        is_suspicious = self.hangs_on_missed or log10_evidence >= math.log10(SUSPICIOUS)
        return Conclusion.SUSPICIOUS if is_suspicious else Conclusion.NOTHING_FOUND

    @property
    def log10_evidence(self) -> float:
        return float(self.curve[-1]) if len(self.curve) else 0.0

    @property
    def log10_peak(self) -> float:
        return float(self.curve.max(initial=0))

    @property
    def was_suspicious(self) -> bool:
        """Whether the evidence has ever been worth following up."""
        return self.log10_peak >= math.log10(SUSPICIOUS)

    def strongest(self, cause: Cause) -> Finding:
        return next(finding for finding in self.findings if finding.cause == cause)


def weightiest(
    curve: Floats, entries: Sequence[Entry], sources: Sequence[str]
) -> tuple[Weighty, ...]:
    """The few hands or decks that raised the evidence most, in the order of the record."""
    gains = np.diff(curve, prepend=0)
    heaviest = sorted(np.argsort(-gains)[:_WEIGHTIEST].tolist())
    return tuple(
        Weighty(n + 1, entries[n], float(gains[n]), sources[n]) for n in heaviest if gains[n] > 1e-9
    )

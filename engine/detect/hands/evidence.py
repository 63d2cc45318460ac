"""Runs the detectors over a hand log, less the allowances for what the writer may have done."""

import math

import numpy as np

from engine.detect.evidence import Method, log_sum
from engine.detect.firmness import FirmEvidence
from engine.detect.hands.batch import HandBatch, Scope
from engine.detect.hands.detector import HandDetector
from engine.detect.hands.few_busts import FewBusts
from engine.detect.hands.first_cards import FirstCards
from engine.detect.hands.glides import GlideOnBigBets, KnownGlides, OneSeat, ShrewdGlides
from engine.detect.hands.missing import MissingCard, from_a_short_deck
from engine.detect.hands.order import SurvivingOrder
from engine.detect.hands.tilts import BankerDraws, PlayerDraws, ValueDrift
from engine.detect.hands.unknown_style import UnknownStyle
from engine.detect.hands.writing.check import WritingCheck
from engine.detect.track import EvidenceTrack, WeightedDetector
from engine.detect.verdict import Finding, RateLeft
from engine.odds.hands import Floats, Ints

_FLOOR = -10
"""No allowance takes the log evidence lower, so one spoilt evening does not bury the rest."""
_SHORT_DECK = math.log(1000)
"""The deck is taken to be short once the log evidence for that leads by this much."""


class HandEvidence:
    """Feeds a hand log to all its detectors, and keeps their joint evidence in `track`.

    `detectors` gives each one's prior weight. They are fed in that order, since some use the
    factors of KnownGlides.
    """

    def __init__(self, deck: int, alpha: float) -> None:
        known, shrewd = KnownGlides(deck), ShrewdGlides(deck)
        self.known = known
        self._grids, self._missing = (known.grid, shrewd.grid), MissingCard(deck)
        self._safety_net = ValueDrift(deck)
        self.detectors: dict[HandDetector, float] = {
            known: 0.325,
            shrewd: 0.245,
            UnknownStyle(deck): 0.32,
            FewBusts(deck): 0.047,
            BankerDraws(deck): 0.018,
            PlayerDraws(deck): 0.003,
            self._safety_net: 0.005,
            GlideOnBigBets(known): 0.012,
            OneSeat(known): 0.003,
            FirstCards(deck): 0.01,
            self._missing: 0.007,
            SurvivingOrder(): 0.005,
        }
        self.writing = WritingCheck(deck)
        weighted = [
            WeightedDetector(d.name, d.cause, weight) for d, weight in self.detectors.items()
        ]
        self.track = EvidenceTrack(weighted, alpha)
        self._is_dealing = np.array([detector.cause == "dealing" for detector in self.detectors])
        self._log_weights = np.log(list(self.detectors.values()))

        priors = self._dealing(
            np.array([[detector.mixture.priors() for detector in self.detectors]])
        )[0]
        self._firm = FirmEvidence(priors)
        self.was_firm = self.was_beyond_results = False
        """The latter: the alarm on dealing has held, whatever was left out by its result."""
        self.peaks: Floats = priors
        """By scope: the highest log evidence of crooked dealing, before any allowance."""
        self._allowances = np.zeros(len(Scope))
        self._waived = np.zeros(len(Scope))
        self._missing_lead = 0.0
        self._shortage: Ints | None = None

    def feed(self, batch: HandBatch) -> HandBatch:
        """Weigh a batch. Returns it without the cards known to be missing from the deck."""
        dealt = batch if self._shortage is None else from_a_short_deck(batch, self._shortage)
        logs = np.stack(
            [d.feed(batch if d is self._missing else dealt) for d in self.detectors], axis=1
        )
        dealing = self._dealing(logs)
        self.peaks = np.maximum(self.peaks, dealing.max(axis=0))
        in_full, for_the_alarm, for_the_safety_net, for_results = self.writing.feed(dealt)
        allowances = self._limited_by_the_floor(for_the_alarm, dealing)
        self._allowances = allowances[-1]

        by_detector = np.where(self._is_dealing[:, None], allowances[:, None], in_full[:, None])
        by_detector[:, self._column(self._safety_net)] = np.minimum(allowances, for_the_safety_net)
        log_e_values, is_sound = log_sum(logs - by_detector), batch.is_sound > 0
        self.track.add(log_e_values, is_sound, self._method)
        for_firmness = allowances + np.maximum(in_full - for_the_alarm, 0)
        firm = log_sum(np.minimum(self._firm.feed(dealing), dealing) - for_firmness)
        beyond_results = log_sum(self._dealing(logs - by_detector) - for_results)
        holds = is_sound & (beyond_results >= self.track.threshold)
        self.was_beyond_results |= bool(holds.any())
        self.was_firm |= bool((firm[holds] >= self.track.threshold).any())
        missing = log_e_values[-1, self._column(self._missing)]
        self._missing_lead = missing - max(float(log_sum(dealing[-1])), 0)
        return dealt

    def renew(self) -> None:
        """Drop failed hypotheses, and settle whether the deck is short.

        Call this after the same hands of every record.
        """
        for detector in self.detectors:
            detector.renew()
        self.writing.renew()
        # A deck that lacks its aces also spares the banker busts, which must not count as dealing.
        is_short = self._missing_lead >= _SHORT_DECK
        self._shortage = self._missing.likeliest_shortage() if is_short else None

    def findings(self) -> tuple[Finding, ...]:
        return self.track.findings(self._method)

    def rates_left(self, scopes: set[Scope]) -> tuple[RateLeft, ...]:
        return tuple(rate for grid in self._grids for rate in grid.rates_left(scopes))

    def _column(self, detector: HandDetector) -> int:
        return list(self.detectors).index(detector)

    def _method(self, column: int) -> Method:
        return list(self.detectors)[column].method(self._allowances)

    def _dealing(self, logs: Floats) -> Floats:
        """From logs by hand, detector and scope: the share of dealing, by hand and scope."""
        weighted = (logs + self._log_weights[:, None])[:, self._is_dealing]
        return log_sum(weighted.transpose(0, 2, 1))

    def _limited_by_the_floor(self, allowances: Floats, dealing: Floats) -> Floats:
        """The allowances, less whatever has ever taken the log evidence below _FLOOR."""
        too_much = np.minimum(allowances, allowances + _FLOOR - dealing)
        waived = np.maximum(self._waived, np.maximum.accumulate(too_much, axis=0))
        self._waived = waived[-1]
        return np.maximum(allowances - waived, 0)

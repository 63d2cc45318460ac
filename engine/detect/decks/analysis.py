"""The analysis of a deck log."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from engine.detect.decks.batching import make_batches
from engine.detect.decks.classical import ClassicalTests
from engine.detect.decks.clumping import Clumping
from engine.detect.decks.fixed_place import FixedPlace
from engine.detect.decks.frequencies import DeckFrequencies
from engine.detect.decks.missing import MissingFromDecks
from engine.detect.decks.neighbours import Neighbours
from engine.detect.decks.position import PositionBias
from engine.detect.decks.repeats import Repeats
from engine.detect.decks.riffles import Riffles
from engine.detect.decks.rows import DeckRowReader
from engine.detect.track import EvidenceTrack, WeightedDetector
from engine.detect.verdict import Verdict, weightiest
from engine.records.record import LoggedDeck, NewFile, Record
from engine.records.soundness import RunningSoundness, find_doubt
from engine.records.stock import surplus

WEIGHTS_WITH_DISTINCT_CARDS = {
    "riffle": 0.3,
    "neighbour": 0.22,
    "position": 0.12,
    "missing-card": 0.12,
    "fixed-place": 0.1,
    "clumping": 0.08,
    "repeat": 0.06,
}
# Riffles can show only if later decks have suits. Most of their weight goes to `fixed-place`,
# because a rank in a fixed place is weaker evidence than a card.
WEIGHTS_WITH_COPIES = {
    "riffle": 0.02,
    "neighbour": 0.2,
    "position": 0.1,
    "missing-card": 0.1,
    "fixed-place": 0.45,
    "clumping": 0.08,
    "repeat": 0.05,
}


class DeckAnalysis:
    """Judges one deck log. Run `run` to its end, and then ask for the `verdict`."""

    def __init__(self, record: Record, alpha: float) -> None:
        self._record, self._alpha = record, alpha
        self._reader = reader = DeckRowReader(record)
        self._frequencies, self._classical = DeckFrequencies(), ClassicalTests(reader.by_rank)
        self._detectors = (
            Riffles(),
            Neighbours(),
            PositionBias(),
            MissingFromDecks(reader.by_card),
            FixedPlace(reader.by_card),
            Clumping(),
            Repeats(),
        )
        has_copies = reader.first_shoe().copies > 1
        weights = WEIGHTS_WITH_COPIES if has_copies else WEIGHTS_WITH_DISTINCT_CARDS
        self._track = EvidenceTrack(
            [WeightedDetector(d.name, d.cause, weights[d.name]) for d in self._detectors], alpha
        )

    def run(self) -> Iterator[int]:
        """Weigh the decks. After each batch, yield how many are done."""
        soundness = _soundness(self._record)
        for batch in make_batches(self._reader.rows()):
            self._frequencies.add(batch)
            self._classical.add(batch)
            logs = np.stack([detector.feed(batch) for detector in self._detectors], axis=1)
            is_sound = np.array(list(islice(soundness, len(logs))))
            self._track.add(logs, is_sound, lambda n: self._detectors[n].method())
            yield len(self._track.curve)

    def verdict(self, *, explain: bool) -> Verdict:
        record, log, track = self._record, self._reader, self._track
        return Verdict(
            record=record,
            alpha=self._alpha,
            alarm_at=track.alarm_at,
            causes=track.causes(),
            log10_shares=track.log10_shares(),
            curve=track.curve,
            findings=track.findings(lambda n: self._detectors[n].method()),
            contents=log.contents(),
            notes=(*record.notes, *log.notes),
            impossible=tuple(log.impossible),
            doubt=find_doubt(record, (), Counter(card.source for card in log.impossible)),
            frequencies=tuple(self._frequencies.results()) if explain else (),
            classical=tuple(self._classical.results()) if explain else (),
            weightiest=weightiest(track.curve, log.decks, log.sources),
        )


def _soundness(record: Record) -> Iterator[bool]:
    """After each deck: whether the record so far could be judged."""
    soundness = RunningSoundness()
    for entry in record.entries:
        if isinstance(entry, NewFile):
            soundness.begin_file()
        elif isinstance(entry, LoggedDeck):
            seen = len(entry.cards) - entry.cards.count(None)
            soundness.count_cards(seen, surplus(entry.cards, record.deck, record.decks))
            yield soundness.is_sound()

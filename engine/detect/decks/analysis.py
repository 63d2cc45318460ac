"""The analysis of a deck log."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from engine.detect.decks import DeckLog
from engine.detect.track import EvidenceTrack, WeightedDetector
from engine.detect.verdict import Verdict, weightiest
from engine.records.record import LoggedDeck, NewFile, Record
from engine.records.soundness import RunningSoundness, find_doubt
from engine.records.stock import surplus


class DeckAnalysis:
    """Judges one deck log. Run `run` to its end, and then ask for the `verdict`."""

    def __init__(self, record: Record, alpha: float) -> None:
        self._record, self._alpha = record, alpha
        self._log = DeckLog(record)
        weights = self._log.detectors()
        self._detectors = list(weights)
        self._track = EvidenceTrack(
            [WeightedDetector(d.name, d.cause, w) for d, w in weights.items()], alpha
        )

    def run(self) -> Iterator[int]:
        """Weigh the decks. After each batch, yield how many are done."""
        soundness = _soundness(self._record)
        for batch in self._log.batches():
            logs = np.stack([detector.feed(batch) for detector in self._detectors], axis=1)
            is_sound = np.array(list(islice(soundness, len(logs))))
            self._track.add(logs, is_sound, lambda n: self._detectors[n].method())
            yield len(self._track.curve)

    def verdict(self, *, explain: bool) -> Verdict:
        record, log, track = self._record, self._log, self._track
        sources = [
            name for name, entries in record.files() for e in entries if isinstance(e, LoggedDeck)
        ]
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
            tallies=tuple(log.tallies()) if explain else (),
            classical=tuple(log.classical()) if explain else (),
            weightiest=weightiest(track.curve, log.units, sources),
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

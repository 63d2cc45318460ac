"""The analysis of a hand log, which can go on as the log grows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from engine.detect.evidence import Choice
from engine.detect.hands.batch import Scope
from engine.detect.hands.counts import HandCounts
from engine.detect.hands.evidence import HandEvidence
from engine.detect.hands.ledger import HandLedger
from engine.detect.hands.writing.check import Trouble
from engine.detect.verdict import Verdict, weightiest
from engine.odds.hands import Bools
from engine.records.notes import Note, Remark
from engine.records.record import Entry, Record
from engine.records.soundness import Doubt, Reason, find_doubt

_FIRST_RENEWAL, _LONGEST_BATCH = 32, 2048
_REASONS = {
    Remark.HANDS_SORTED: Reason.HANDS_REORDERED,
    Remark.BANKERS_BUST_CARD: Reason.CARDS_LEFT_OUT,
}


class HandAnalysis:
    """Judges one hand log. However its entries are split among calls, the evidence is the same."""

    def __init__(self, deck: int, decks: int, alpha: float) -> None:
        self._alpha = alpha
        self._ledger = HandLedger(deck, decks)
        self._evidence = HandEvidence(deck, alpha)
        self._counts = HandCounts(deck)
        self._weighed = 0
        self._next_renewal = _FIRST_RENEWAL
        """The hand after which failed hypotheses are next dropped."""

    def add(self, entries: Iterable[Entry]) -> Iterator[int]:
        """Weigh further entries, yielding how many hands are done. It must be run to its end."""
        ledger = self._ledger
        for entry in entries:
            ledger.see(entry)
            if len(ledger.duels) == self._next_renewal:
                self._weigh()
                self._evidence.renew()
                self._next_renewal += min(self._next_renewal, _LONGEST_BATCH)
                yield self._weighed
        if len(ledger.duels) > self._weighed:
            self._weigh()
            yield self._weighed

    def verdict(self, record: Record, *, explain: bool) -> Verdict:
        """`record` must hold just the entries that were added."""
        ledger, evidence, track = self._ledger, self._evidence, self._evidence.track
        troubles = evidence.writing.troubles(evidence.peaks, ledger.files)
        first_two = Note(Remark.FIRST_TWO_SORTED)
        is_noted = any(trouble.note == first_two for trouble in troubles)
        if ledger.suit_order.is_sorted() and not is_noted:
            troubles.append(Trouble(first_two, frozenset()))
        trusted_scopes = set(Scope).difference(*(trouble.scopes for trouble in troubles))
        doubt = self._doubt(record)
        verdict = Verdict(
            record=record,
            alpha=self._alpha,
            alarm_at=track.alarm_at,
            causes=track.causes(),
            log10_shares=track.log10_shares(),
            firm=evidence.was_firm and not (doubt or troubles),
            rests_on_results="dealing" in track.causes() and not evidence.was_beyond_results,
            curve=track.curve,
            dealing_curve=track.dealing_curve,
            stretches=tuple(ledger.stretches),
            rules_out_against_the_writer=evidence.known.rules_out_against_the_writer(),
            findings=evidence.findings(),
            contents=ledger.contents(),
            notes=(*record.notes, *ledger.notes()),
            troubles=tuple(trouble.note for trouble in troubles),
            impossible=tuple(ledger.impossible),
            illegal=tuple(ledger.illegal),
            doubt=doubt or _doubt_about_the_writing(troubles),
            rates_left=evidence.rates_left(trusted_scopes),
            frequencies=tuple(self._counts.frequencies(trusted_scopes)) if explain else (),
            classical=tuple(self._counts.tests()) if explain else (),
            weightiest=weightiest(track.curve, ledger.duels, ledger.sources),
        )
        is_named = explain and verdict.cause == "dealing"
        choice = verdict.strongest("dealing").method.choice if is_named else None
        if choice and (choice.only_the_writer or choice.stretches):
            frequencies = self._counts.frequencies(trusted_scopes, self._picked(choice))
            return replace(verdict, frequencies_where_he_picks=tuple(frequencies))
        return verdict

    def _picked(self, choice: Choice) -> Bools:
        """By hand: whether it is one of those in which he seems to cheat."""
        duels, firsts = self._ledger.duels, [s.first_hand for s in self._ledger.stretches]
        is_picked = np.array([duel.mine or not choice.only_the_writer for duel in duels])
        if choice.stretches:
            stretch = np.searchsorted(firsts, np.arange(len(duels)) + 1, side="right") - 1
            is_picked &= np.isin(stretch, choice.stretches)
        return is_picked

    def _weigh(self) -> None:
        self._counts.add(self._evidence.feed(self._ledger.take_batch()))
        self._weighed = len(self._ledger.duels)

    def _doubt(self, record: Record) -> Doubt | None:
        ledger = self._ledger
        if not ledger.may_be_in_doubt():
            return None
        return find_doubt(record, ledger.illegal, Counter(c.source for c in ledger.impossible))


def _doubt_about_the_writing(troubles: Sequence[Trouble]) -> Doubt | None:
    """A doubt if some trouble spoils every scope, and is not confined to one file of several."""
    for note, scopes in troubles:
        if scopes == set(Scope) and not note.source:
            return Doubt(_REASONS.get(note.remark, Reason.HANDS_PICKED))
    return None

"""Joins the innocent explanations into an allowance for each Scope, and names those that hold."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.detect.evidence import Floats, Ints
from engine.detect.hands.batch import HandBatch, Scope
from engine.detect.hands.writing import disorder, selection
from engine.detect.hands.writing.disorder import Disorder, DisorderModel
from engine.detect.hands.writing.explanations import Allowance
from engine.detect.hands.writing.miscount import MiscountModel
from engine.detect.hands.writing.rewritings import bankers_ratios, players_ratios
from engine.detect.hands.writing.selection import NO_RESULT, Result, SelectionModel
from engine.records.notes import Note, Remark

_CLEAR = math.log(1000)
_MOST_OF_IT = 0.75
"""An explanation is named once it is clear, and accounts for this share of the log evidence."""
_ONE_SIDED = 20
"""So many results with no win, or no loss, cast doubt whatever the evidence."""

_ALL = frozenset(Scope)
_PLAYERS_SIDE = _ALL - {Scope.BANKER}


class Trouble(NamedTuple):
    """Something that the writer seems to have done, and the scopes that it spoils."""

    note: Note
    scopes: frozenset[Scope]


class Allowances(NamedTuple):
    """By hand and scope: the log by which the evidence is divided."""

    in_full: Floats
    for_the_safety_net: Floats
    """It sees only that the banker gains, so to allow for every choice of hands would blind it."""


class _Picked(NamedTuple):
    """Allowances for a writer who chooses hands by their result."""

    in_any_way: Floats
    by_banker: Floats
    """By a result that depends on the banker's cards."""
    grossly: Floats
    """By such a result, and leaving out nearly all of those hands."""


class _Suspicion:
    """An Allowance for the best of some explanations, with what it takes to name that one."""

    def __init__(self, remarks: Sequence[Remark], late_score: float) -> None:
        self._remarks = remarks
        self._allowance = Allowance(late_score)
        self._peaks = np.full(len(remarks), -np.inf)
        self._by_evening: dict[int, float] = {}
        self.size = 0.0

    def feed(self, scores: Floats, evenings: Ints) -> Floats:
        """Take the scores by hand and remark."""
        allowances = self._allowance.feed(scores.max(axis=1))
        self._peaks = np.maximum(self._peaks, scores.max(axis=0))
        rises = np.bincount(evenings, np.diff(allowances, prepend=self.size))
        for evening in np.flatnonzero(rises).tolist():
            self._by_evening[evening] = self._by_evening.get(evening, 0) + rises[evening]
        self.size = float(allowances[-1])
        return allowances

    def notes(self, names: Sequence[str]) -> list[Note]:
        """One for each file in which it is clear by itself, or else one for the whole record."""
        remark = self._remarks[int(self._peaks.argmax())]
        sources = [names[evening] for evening, rise in self._by_evening.items() if rise >= _CLEAR]
        is_everywhere = len(sources) >= len(names) - 1
        return [Note(remark, source=s) for s in ([""] if is_everywhere or not sources else sources)]


class _Side:
    """The order of one side's cards."""

    def __init__(self, moved: Remark, bust_card: Remark) -> None:
        self.model = DisorderModel()
        self.any = _Suspicion((Remark.FIRST_TWO_SORTED, moved, bust_card), disorder.LATE_SCORE)
        self.past_first_two = _Suspicion((moved, bust_card), disorder.LATE_SCORE)

    def allowances(self, scores: Disorder, evenings: Ints) -> tuple[Floats, Floats]:
        """For any disorder, and for what a sorting of the first two cards does not explain."""
        further = np.stack([scores.moved, scores.bust_card], axis=1, dtype=float)
        further -= np.maximum(scores.first_two, 0)[:, None]
        return (
            self.any.feed(np.stack(scores, axis=1, dtype=float), evenings),
            self.past_first_two.feed(further, evenings),
        )


class WritingCheck:
    def __init__(self, deck: int) -> None:
        self._players = _Side(Remark.PLAYERS_REORDERED, Remark.PLAYERS_BUST_CARD)
        self._bankers = _Side(Remark.HANDS_SORTED, Remark.BANKERS_BUST_CARD)
        remarks = [remark for remark, _results in selection.KINDS]
        self._whole_hands, self._bankers_hands = SelectionModel(), SelectionModel()
        self._picked = _Suspicion(remarks, selection.LATE_SCORE)
        self._picked_by_banker = _Suspicion(remarks[selection.BY_BANKER], selection.LATE_SCORE)
        self._picked_grossly = Allowance(selection.LATE_SCORE)
        self._miscount = MiscountModel(deck)
        self._results: Counter[int] = Counter()

    def feed(self, batch: HandBatch) -> Allowances:
        players_hands = zip(batch.plays, batch.weighs_player.tolist(), strict=True)
        players, players_strategy = self._players.model.feed(
            [players_ratios(play) if is_weighed else None for play, is_weighed in players_hands]
        )
        bankers_hands = zip(batch.plays, batch.weighs_banker.tolist(), strict=True)
        bankers, bankers_strategy = self._bankers.model.feed(
            [bankers_ratios(play) if is_weighed else None for play, is_weighed in bankers_hands]
        )
        players_any, players_further = self._players.allowances(players, batch.evening)
        bankers_any, bankers_further = self._bankers.allowances(bankers, batch.evening)
        picked = self._selection(batch, players_strategy, bankers_strategy)

        for_order = self._miscount.feed(batch)
        for_order[:, Scope.BOTH_SIDES] += players_any + bankers_any
        for_order[:, Scope.BANKER] += bankers_any
        for_order[:, Scope.FROM_THIRD_CARD] += players_further + bankers_further
        for_choice = np.stack(
            [picked.by_banker if scope is Scope.BANKER else picked.in_any_way for scope in Scope],
            axis=1,
        )
        for_gross_choice = np.minimum(for_choice, picked.grossly[:, None])
        return Allowances(for_order + for_choice, for_order + for_gross_choice)

    def renew(self) -> None:
        self._players.model.renew()
        self._bankers.model.renew()

    def troubles(self, peaks: Floats, evenings: Sequence[str]) -> list[Trouble]:
        """`peaks` has each scope's highest log evidence of a cheat, before any allowance."""
        in_all = float(peaks.max())
        from_players = in_all - max(peaks[Scope.BANKER], 0)
        suspicions = (
            (self._bankers.past_first_two, in_all, _ALL),
            (self._picked_by_banker, in_all, _ALL),
            (self._players.past_first_two, from_players, _PLAYERS_SIDE),
            (self._picked, from_players, _PLAYERS_SIDE),
            (self._bankers.any, in_all, _ALL - {Scope.FROM_THIRD_CARD}),
            (self._players.any, from_players, frozenset({Scope.BOTH_SIDES})),
        )
        found: dict[Note, frozenset[Scope]] = {}
        for suspicion, evidence, scopes in suspicions:
            if suspicion.size >= max(_CLEAR, _MOST_OF_IT * evidence):
                for note in suspicion.notes(evenings):
                    found[note] = found.get(note, frozenset()) | scopes
        for none, few in self._never_seen():
            found.pop(Note(few), None)
            scopes = _PLAYERS_SIDE if none is Remark.NO_BUSTS else _ALL
            found[Note(none, number=self._results.total())] = scopes
        return [Trouble(note, scopes) for note, scopes in found.items()]

    def _never_seen(self) -> Iterator[tuple[Remark, Remark]]:
        """The remarks for results that never came, each with the milder one that it replaces."""
        results = self._results
        if results.total() < _ONE_SIDED:
            return
        if not any(results[result] for result in selection.WINS):
            yield Remark.NO_WINS, Remark.FEW_WINS
        elif not any(results[result] for result in selection.LOSSES):
            yield Remark.NO_LOSSES, Remark.FEW_LOSSES
        elif not results[Result.PLAYER_BUST] and self._picked.size >= _CLEAR:
            yield Remark.NO_BUSTS, Remark.FEW_BUSTS

    def _selection(
        self, batch: HandBatch, players_strategy: Ints, bankers_strategy: Ints
    ) -> _Picked:
        results, scores = np.array([selection.result_of(play) for play in batch.plays]).T
        has_result, is_whole = results != NO_RESULT, batch.weighs_player > 0
        self._results.update(results[has_result].tolist())
        # Another player's hand is seen only if he did not bust, so his score is taken as given.
        chances = np.where(
            is_whole[:, None],
            selection.chances_by_strategy()[players_strategy, bankers_strategy],
            selection.chances_by_score()[scores, bankers_strategy],
        )
        whole = self._whole_hands.feed(results, chances, has_result & is_whole)
        every = self._bankers_hands.feed(results, chances, has_result & (batch.weighs_banker > 0))
        harmless = every[:, selection.BY_PLAYER].max(axis=(1, 2), initial=0)
        harmful = every[:, selection.BY_BANKER].max(axis=2) - harmless[:, None]
        by_banker = self._picked_by_banker.feed(harmful, batch.evening)
        in_any_way = np.maximum(self._picked.feed(whole.max(axis=2), batch.evening), by_banker)
        gross = np.maximum(whole, every)[:, selection.BY_BANKER, selection.NEARLY_ALL]
        return _Picked(in_any_way, by_banker, self._picked_grossly.feed(gross.max(axis=(1, 2))))

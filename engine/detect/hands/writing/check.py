"""Joins the innocent explanations into an allowance for each Scope, and names those that hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.detect.hands.batch import HandBatch, Scope
from engine.detect.hands.writing import disorder
from engine.detect.hands.writing.disorder import Disorder, DisorderModel
from engine.detect.hands.writing.miscount import MiscountModel
from engine.detect.hands.writing.picking import Allowances, PickingCheck
from engine.detect.hands.writing.rewritings import bankers_ratios, players_ratios
from engine.detect.hands.writing.suspicion import Suspicion
from engine.odds.hands import Floats, Ints
from engine.records.notes import Note, Remark

_SHARE_TO_BE_NAMED = 0.75
"""An explanation is named once it is clear, and accounts for this share of the log evidence."""

_ALL = frozenset(Scope)
_PLAYERS_SIDE = _ALL - {Scope.BANKER}


class Trouble(NamedTuple):
    """Something that the writer seems to have done, and the scopes that it spoils."""

    note: Note
    scopes: frozenset[Scope]


class _SideOrder:
    """The suspicions that the writer has changed the order of one side's cards."""

    def __init__(self, moved: Remark, bust_card: Remark) -> None:
        self.model = DisorderModel()
        self.any = Suspicion((Remark.FIRST_TWO_SORTED, moved, bust_card), disorder.LATE_SCORE)
        self.past_first_two = Suspicion((moved, bust_card), disorder.LATE_SCORE)

    def allowances(self, scores: Disorder, files: Ints) -> tuple[Floats, Floats]:
        """The allowances for any disorder, and for what sorted first two cards do not explain."""
        further = np.stack([scores.moved, scores.bust_card], axis=1, dtype=float)
        further -= np.maximum(scores.first_two, 0)[:, None]
        return (
            self.any.feed(np.stack(scores, axis=1, dtype=float), files),
            self.past_first_two.feed(further, files),
        )


class WritingCheck:
    """Follows every innocent explanation through a hand log.

    `feed` gives the allowances by which the evidence is divided, and `troubles` names the
    explanations that are clear.
    """

    def __init__(self, deck: int) -> None:
        self._players = _SideOrder(Remark.PLAYERS_REORDERED, Remark.PLAYERS_BUST_CARD)
        self._bankers = _SideOrder(Remark.HANDS_SORTED, Remark.BANKERS_BUST_CARD)
        self._picking, self._miscount = PickingCheck(), MiscountModel(deck)

    def feed(self, batch: HandBatch) -> Allowances:
        players_hands = zip(batch.plays, batch.weighs_player.tolist(), strict=True)
        players, players_strategy = self._players.model.feed(
            [players_ratios(play) if is_weighed else None for play, is_weighed in players_hands]
        )
        bankers_hands = zip(batch.plays, batch.weighs_banker.tolist(), strict=True)
        bankers, bankers_strategy = self._bankers.model.feed(
            [bankers_ratios(play) if is_weighed else None for play, is_weighed in bankers_hands]
        )
        players_any, players_further = self._players.allowances(players, batch.file)
        bankers_any, bankers_further = self._bankers.allowances(bankers, batch.file)
        picked = self._picking.feed(batch, players_strategy, bankers_strategy)

        for_order = self._miscount.feed(batch)
        for_order[:, Scope.BOTH_SIDES] += players_any + bankers_any
        for_order[:, Scope.BANKER] += bankers_any
        for_order[:, Scope.FROM_THIRD_CARD] += players_further + bankers_further
        return Allowances(
            for_firmness=for_order + picked.for_firmness,
            for_the_alarm=for_order + picked.for_the_alarm,
            for_the_safety_net=for_order + picked.for_the_safety_net,
            for_results=picked.for_results,
        )

    def renew(self) -> None:
        self._players.model.renew()
        self._bankers.model.renew()

    def troubles(self, peaks: Floats, files: Sequence[str]) -> list[Trouble]:
        """`peaks` has each scope's highest log evidence of a cheat, before any allowance."""
        in_all = float(peaks.max())
        from_players = in_all - max(peaks[Scope.BANKER], 0)
        suspicions = (
            (self._bankers.past_first_two, in_all, _ALL),
            (self._picking.by_banker, in_all, _ALL),
            (self._players.past_first_two, from_players, _PLAYERS_SIDE),
            (self._picking.in_any_way, from_players, _PLAYERS_SIDE),
            (self._bankers.any, in_all, _ALL - {Scope.FROM_THIRD_CARD}),
            (self._players.any, from_players, frozenset({Scope.BOTH_SIDES})),
        )
        found: dict[Note, frozenset[Scope]] = {}
        for suspicion, evidence, scopes in suspicions:
            if suspicion.is_clear and suspicion.size >= _SHARE_TO_BE_NAMED * evidence:
                for note in suspicion.notes(files):
                    found[note] = found.get(note, frozenset()) | scopes
        for note, milder in self._picking.never_seen():
            found.pop(Note(milder), None)
            found[note] = _PLAYERS_SIDE if note.remark is Remark.NO_BUSTS else _ALL
        return [Trouble(note, scopes) for note, scopes in found.items()]

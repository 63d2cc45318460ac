"""Hypotheses that the first cards favour the banker, as under seconds or a stacked deal."""

import numpy as np

from engine.detect.evidence import row_sums
from engine.detect.hands import batch as b
from engine.detect.hands.batch import NOT_KNOWN, HandBatch, Steps
from engine.detect.hands.tilts import LESS, MORE, Tilt, TiltDetector, event_tilts
from engine.game.hand import Softness
from engine.odds.hands import Floats

_TOP_DISCARDS = 3


class FirstCards(TiltDetector):
    """Detects first cards that are too good for the banker, or too poor for the players.

    A player's first card is weighed only after `round`: later he may have swapped a bad one.
    """

    name, roles = "first-cards", (b.PLAYERS_FIRST, b.BANKERS_FIRST)

    @staticmethod
    def tilts(deck: int, softness: Softness) -> list[Tilt]:
        players, bankers = b.PLAYERS_FIRST, b.BANKERS_FIRST
        kinds = [
            (0.3, {players: ("high", LESS), bankers: ("high", MORE)}),
            (0.15, {players: ("poor", MORE), bankers: ("high", MORE)}),
            (0.1, {players: ("ace", LESS), bankers: ("ace", MORE)}),
            (0.15, {players: ("high", LESS)}),
            (0.05, {players: ("poor", MORE)}),
            (0.15, {bankers: ("high", MORE)}),
            (0.1, {bankers: ("ace", MORE)}),
        ]
        return [t for kind in kinds for t in event_tilts(deck, softness, "first-cards", *kind)]

    def _log_ratios(self, batch: HandBatch, steps: Steps) -> Floats:
        """The log factors, with the last discards left out in the first duel after a shuffle.

        A weak shuffle leaves those cards on top, where the opening deal begins, and they are no
        fair sample: many of them bust a hand. So they get a factor of 1, and the tilt is among the
        other cards.
        """
        piles, rows = batch.discards[steps.discard], np.arange(len(steps))
        piles = np.pad(piles, ((0, 0), (_TOP_DISCARDS, 0), (0, 0)), constant_values=NOT_KNOWN)
        written = piles[..., 0] != NOT_KNOWN
        top = piles.shape[1] - 1 - written[:, ::-1].argmax(axis=1)
        others, is_last_discard = steps.left.copy(), np.zeros(len(steps), dtype=bool)
        for depth in range(_TOP_DISCARDS):
            rank, card = piles[rows, top - depth].T
            by_card = (card != NOT_KNOWN) & (steps.card != NOT_KNOWN)
            is_gone = by_card & ((steps.gone >> np.maximum(card, 0)) & 1 == 1)
            is_set_aside = (steps.duels_dealt == 0) & (rank != NOT_KNOWN) & ~is_gone
            rest = np.where(by_card, np.maximum(others[rows, rank] - 1, 0), 0)
            others[rows, rank] = np.where(is_set_aside, rest, others[rows, rank])
            is_last_discard |= is_set_aside & np.where(
                by_card, card == steps.card, rank == steps.rank
            )
        mass = np.where(is_last_discard[:, None], 1, others * steps.weights)
        logs = self._tilted(steps, mass / row_sums(mass)[:, None])
        logs[is_last_discard] = 0
        return logs

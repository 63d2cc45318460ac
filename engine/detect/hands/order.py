"""Hypotheses that cards which lay together in the discard come together again after a shuffle."""

import numpy as np

from engine.detect.evidence import Method, smoothed_log
from engine.detect.hands.batch import FAIR_SHARE, NOT_KNOWN, OWN, HandBatch, Steps
from engine.detect.hands.detector import HandDetector
from engine.detect.hands.mixture import ScopedMixture
from engine.odds.hands import Floats

_SURVIVAL = np.array([0.08, 0.15, 0.3, 0.5, 0.75])
"""The chance that the next card is an old neighbour of the last. Otherwise it falls fairly."""
_REACHES = ((1,), (-1, 1, 2, 3))
"""How far from the last card drawn the next one lay in the discard."""
_EDGE = 3


class SurvivingOrder(HandDetector):
    """Detects a weak shuffle in a hand log, from draws that follow the order of the discard."""

    name, cause = "surviving-order", "shuffle"

    def __init__(self) -> None:
        self.mixture = ScopedMixture(np.ones((len(_REACHES), len(_SURVIVAL))), choosy=0)

    def feed(self, batch: HandBatch) -> Floats:
        steps = batch.steps
        steps = steps.where((steps.role <= OWN) & (steps.last_rank != NOT_KNOWN))
        ratios = _neighbour_ratios(batch, steps)
        logs = batch.by_hand(steps, np.log1p(_SURVIVAL * (ratios[..., None] - 1)))
        hidden = batch.hidden_players_draws + batch.hidden_bankers_draws
        logs += hidden[:, None, None] * np.log1p(-_SURVIVAL)
        return self.mixture.feed(
            batch, smoothed_log(np.exp(logs.reshape(len(batch), -1)), FAIR_SHARE)
        )

    def method(self, allowances: Floats) -> Method:
        return Method("neighbours")


def _neighbour_ratios(batch: HandBatch, steps: Steps) -> Floats:
    """By step and reach: the forecast that an old neighbour comes, over the fair one."""
    piles = np.pad(batch.discards, ((0, 0), (_EDGE, _EDGE), (0, 0)), constant_values=NOT_KNOWN)
    ranks, cards = piles[..., 0].astype(np.int8), piles[..., 1].astype(np.int8)
    has_suits = ((ranks == NOT_KNOWN) | (cards != NOT_KNOWN)).all(axis=1)
    by_card = has_suits[steps.discard] & (steps.card != NOT_KNOWN) & (steps.last_card != NOT_KNOWN)
    is_last = np.where(
        by_card[:, None],
        cards[steps.discard] == steps.last_card[:, None].astype(np.int8),
        ranks[steps.discard] == steps.last_rank[:, None].astype(np.int8),
    )
    step, place = np.nonzero(is_last)
    pile, is_by_card = steps.discard[step], by_card[step]
    gone, came_card, came_rank = steps.gone[step], steps.card[step], steps.rank[step]
    chances, hits = np.zeros((2, len(steps), len(_REACHES)))
    for offset in set().union(*_REACHES):
        rank, card = ranks[pile, place + offset], cards[pile, place + offset]
        is_gone = (gone >> np.maximum(card, 0)) & 1 == 1
        chance = steps.fair[step, rank]
        chance /= np.where(is_by_card, np.maximum(steps.left[step, rank], 1), 1)
        came = np.where(is_by_card, card == came_card, rank == came_rank)
        is_due = (rank != NOT_KNOWN) & ~(is_by_card & is_gone)
        due_chance = np.bincount(step, np.where(is_due, chance, 0), len(steps))
        due_hits = np.bincount(step, came & is_due, len(steps))
        for column, reach in enumerate(_REACHES):
            if offset in reach:
                chances[:, column] += due_chance
                hits[:, column] += due_hits
    ratios = np.ones_like(chances)
    np.divide(hits, chances, out=ratios, where=chances > 0)
    # A draw that the writer missed counts as the worst case, which is no neighbour.
    ratios[steps.rank == NOT_KNOWN] = 0
    return ratios

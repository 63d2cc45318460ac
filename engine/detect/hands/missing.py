"""Hypotheses that the deck is short: of one card that never comes, or of some cards of a rank."""

import math
from dataclasses import replace

import numpy as np

from engine.detect.evidence import Method, smoothed_log
from engine.detect.hands.batch import FAIR_SHARE, NOT_KNOWN, HandBatch, Steps
from engine.detect.hands.detector import HandDetector
from engine.detect.hands.mixture import ScopedMixture
from engine.game.cards import Card, Rank, new_deck, ranks_of
from engine.odds.hands import Floats, Ints

_HELPFUL = (Rank.TEN, Rank.ACE)
_COUNTS = (1, 2, 4)
_CLEAR = math.log(100)
_LEAST = 1e-9


class MissingCard(HandDetector):
    """Detects a short deck in a hand log. Each hypothesis names the cards that are missing."""

    name, cause = "missing-card", "deck"

    def __init__(self, deck: int) -> None:
        ranks = ranks_of(deck)
        groups = [(rank,) * count for rank in ranks for count in _COUNTS]
        groups += [_HELPFUL, _HELPFUL * 2]
        self._groups = len(groups)
        self._hypotheses = [tuple(map(Card, group)) for group in groups]
        self._hypotheses += [(card,) for card in new_deck(deck)]
        self._short = np.array(
            [[sum(c.rank is rank for c in cards) for rank in ranks] for cards in self._hypotheses]
        )
        self.mixture = ScopedMixture(
            [3 if g[0].rank in _HELPFUL else 1 for g in self._hypotheses], choosy=0
        )

    def feed(self, batch: HandBatch) -> Floats:
        steps, followed = batch.seen_steps, self.mixture.followed
        logs = np.zeros((len(batch), len(followed)))
        is_group = followed < self._groups
        logs[:, is_group] = batch.by_hand(steps, np.log(self._by_rank(steps, followed[is_group])))
        suited = steps.where(steps.card != NOT_KNOWN)
        by_card = self._by_card(suited, followed[~is_group])
        logs[:, ~is_group] = batch.by_hand(suited, np.log(by_card))
        ratios = np.exp(logs)
        # A card that was not seen may have been the very one that is thought to be missing.
        ratios[batch.hidden_players_draws + batch.hidden_bankers_draws > 0] = 0
        ratios[batch.steps.hand[batch.steps.rank == NOT_KNOWN]] = 0
        return self.mixture.feed(batch, smoothed_log(ratios, FAIR_SHARE))

    def _by_rank(self, steps: Steps, hypotheses: Ints) -> Floats:
        left = np.maximum(steps.left[:, :, None] - self._short[hypotheses].T, _LEAST)
        whole = (steps.weights[:, None] @ left)[:, 0]
        forecast = steps.of_rank(left) * steps.of_rank(steps.weights)[:, None] / whole
        ratios: Floats = forecast / steps.of_rank(steps.fair)[:, None]
        return ratios

    def _by_card(self, suited: Steps, hypotheses: Ints) -> Floats:
        cards = hypotheses - self._groups
        is_due = (suited.gone[:, None] >> cards) & 1 == 0
        chance = (suited.fair / np.maximum(suited.left, 1)) @ self._short[hypotheses].T
        if_absent = 1 / np.maximum(1 - np.where(is_due, chance, 0), _LEAST)
        return np.where(suited.card[:, None] == cards, _LEAST, if_absent)

    def renew(self) -> None:
        self.mixture.drop_failed()

    def method(self, allowances: Floats) -> Method:
        return Method("missing", cards=self._hypotheses[self.mixture.best(allowances)])

    def likeliest_shortage(self) -> Ints:
        """How many cards of each rank are missing, going by all the clear hypotheses."""
        log_e_values = self.mixture.logs - self.mixture.log_priors
        is_clear = log_e_values >= _CLEAR
        cards = self._short[self._groups :][is_clear[self._groups :]].sum(axis=0)
        by_rank = log_e_values[: cards.size * len(_COUNTS)].reshape(cards.size, len(_COUNTS))
        ranks = np.where(by_rank.max(axis=1) >= _CLEAR, np.take(_COUNTS, by_rank.argmax(axis=1)), 0)
        shortage: Ints = np.max([cards, ranks, self._short[self.mixture.logs.argmax()]], axis=0)
        return shortage


def from_a_short_deck(batch: HandBatch, shortage: Ints) -> HandBatch:
    """The batch with `shortage` taken out of the unseen cards, except a card that did come."""
    steps = batch.steps
    came = np.eye(len(shortage))[steps.rank]
    left = np.maximum(steps.left - shortage, came)
    return replace(batch, steps=replace(steps, left=left).where(left.sum(axis=1) > 1))

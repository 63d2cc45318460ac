"""Bets that the deck is short: of one card that never comes, or of some cards of a rank."""

import numpy as np

from engine.detect.evidence import Detector, Floats, Method, Mixture, hedged
from engine.detect.hands.batch import HEDGE, UNORDERED, Hands
from engine.game.cards import Card, Rank, new_deck, ranks_of

_HELPFUL = (Rank.TEN, Rank.ACE)


class Missing(Detector[Hands]):
    name, cause = "missing-card", "deck"

    def __init__(self, deck: int) -> None:
        ranks = ranks_of(deck)
        groups = [(rank,) * count for rank in ranks for count in (1, 2, 4)]
        groups += [_HELPFUL, _HELPFUL * 2]
        self._short = np.array([[group.count(rank) for rank in ranks] for group in groups])
        self._guesses = [tuple(map(Card, group)) for group in groups]
        self._guesses += [(card,) for card in new_deck(deck)]
        self._bets = Mixture([3 if cards[0].rank in _HELPFUL else 1 for cards in self._guesses])
        self._bits = np.arange(deck)

    def feed(self, batch: Hands) -> Floats:
        steps = batch.exact_steps.where(batch.exact_steps.role != UNORDERED)
        left = np.maximum(steps.left[:, None] - self._short, 1e-9)
        by_rank = steps.of_rank(left) / np.einsum("sgr->sg", left)
        logs = np.zeros((len(by_rank), len(self._guesses)))
        logs[:, : len(self._short)] = np.log(by_rank / steps.of_rank(steps.fair)[:, None])
        if batch.by_card:
            size = steps.left.sum(axis=1)[:, None]
            is_due = steps.gone[:, None] >> self._bits & 1 == 0
            came = steps.card[:, None] == self._bits
            logs[:, len(self._short) :] = np.where(
                came, -np.inf, is_due * np.log(size / (size - 1))
            )

        ratios = np.exp(batch.by_hand(steps, logs))
        ratios[batch.charged > 0] = 0
        return self._bets.feed(hedged(ratios, HEDGE))

    def method(self) -> Method:
        return Method("missing", cards=self._guesses[self._bets.best])

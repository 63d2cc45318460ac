"""The likelihood of a hand under a glide, over that under a fair deal.

The hidden state is the rank at the bottom. `players` runs the filter forward through the player's
draws and `bankers` runs it backward through the banker's cards, so that the dot product of the two
is the ratio for any pairing of a style against players with a style for his own hand.

A table `holds[total, (rival,) style, rank]` is the chance that the rank is held back.
"""

import numpy as np

from engine.detect.evidence import Floats
from engine.detect.hands.batch import LATER, OWN, SECOND, Hands, Steps


def _odds(steps: Steps) -> tuple[Floats, Floats]:
    """Over the fair chance of the card that came: each rank coming next, it being behind each."""
    came = np.eye(steps.left.shape[1])[steps.rank]
    scale = 1 / ((steps.left.sum(axis=1) - 1) * steps.of_rank(steps.fair))[:, None]
    next_up = (steps.left - came) * scale
    behind = (steps.of_rank(steps.left)[:, None] - came) * scale
    return next_up[:, None], behind[:, None]


def players(hands: Hands, second: Floats, later: Floats) -> Floats:
    belief = np.repeat(hands.start[:, None], second.shape[1], axis=1)
    draws = hands.exact_steps.where(hands.exact_steps.role <= LATER)
    for slot in range(draws.slot.max(initial=-1) + 1):
        for role, holds in ((SECOND, second), (LATER, later)):
            steps = draws.where((draws.slot == slot) & (draws.role == role))
            if len(steps.hand):
                next_up, behind = _odds(steps)
                before = belief[steps.hand]
                held = before * holds[steps.total]
                dealt = steps.of_rank(before) - steps.of_rank(held)
                held *= behind
                held += dealt[..., None] * next_up
                belief[steps.hand] = held
    return belief


def bankers(hands: Hands, own: Floats) -> Floats:
    ahead = np.ones((len(hands), *own.shape[2:]))
    cards = hands.exact_steps.where(
        (hands.exact_steps.role > LATER) & (hands.exact_steps.slot >= 0)
    )
    for slot in reversed(range(cards.slot.max(initial=-1) + 1)):
        steps = cards.where(cards.slot == slot)
        next_up, behind = _odds(steps)
        # A card that was not drawn from the bottom leaves the bottom card where it is.
        holds = np.where((steps.role == OWN)[:, None, None], own[steps.total, steps.rival], 1)
        after = ahead[steps.hand]
        before = holds * behind * after
        dealt = (1 - steps.of_rank(holds)) * (next_up * after).sum(axis=2)
        before[np.arange(len(dealt)), :, steps.rank] += dealt
        ahead[steps.hand] = before
    return ahead


def worst_case(hands: Hands, rates: Floats) -> Floats:
    """The least that the ratio could be: he may have made no move, and then the deal was fair."""
    least: Floats = (1 - rates) ** np.maximum(hands.charged - 1, 0)[:, None]
    return least

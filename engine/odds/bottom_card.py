"""The likelihood of a draw under a glide, over that under a fair deal.

The hidden state is the card at the bottom of the deck. The card that comes either lay there and was
dealt, or lay behind one that was held back. A card that is not drawn from the bottom, such as a
first card, leaves the bottom one where it is: that is a hold with a chance of 1.
"""

import numpy as np
from numpy.typing import NDArray

from engine.odds.hands import Floats, Ints

Reals = NDArray[np.floating]


class Draws:
    """Some draws, a row for each. A kind of card may be a rank, or a single card.

    `left` counts the unseen cards of each kind, the one that `came` among them. `weights` says how
    likely each is to be in the deck, and not in a hidden hand.
    """

    def __init__(
        self, left: Floats, came: Ints, weights: Floats | None = None, dtype: type = float
    ) -> None:
        weights = np.ones_like(left) if weights is None else weights
        self.came, cell = came, (np.arange(len(came))[:, None], came[:, None])
        is_it, mass = np.arange(left.shape[1]) == came[:, None], left * weights
        whole = np.einsum("dk->d", mass)[:, None]
        fair = np.maximum(mass[cell] / whole, 1e-12)
        without_each = np.maximum(whole - weights, 1e-9)
        behind = weights[cell] * (left[cell] - is_it) / without_each / fair
        following = (mass - weights[cell] * is_it) / without_each[cell] / fair
        self.behind: Reals = behind.astype(dtype)[..., None]
        self.following: Reals = following.astype(dtype)[..., None]
        """By draw and kind: the chance that the card lay behind that kind, and that the kind lay
        behind the card. Both are divided by the card's fair chance."""

    def advance(self, belief: Reals, holds: Reals, at: Ints) -> None:
        """Turn the belief before the draws `at` into the belief after them.

        `belief` and `holds` are by draw, kind and hypothesis: the likelihood ratio so far with that
        kind at the bottom, and the chance that it is then held back.
        """
        came = np.arange(len(at)), self.came[at]
        dealt = belief[came]
        belief *= holds
        dealt -= belief[came]
        belief *= self.behind[at]
        belief += np.einsum("dh,dk->dkh", dealt, self.following[at, :, 0])


def after_a_draw(belief: Floats, holds: Floats, left: Floats, came: int) -> Floats:
    """`Draws.advance` for one draw under one hypothesis. The sum is the likelihood ratio."""
    after = belief[None, :, None].copy()
    Draws(left[None], np.array([came])).advance(after, holds[None, :, None], np.zeros(1, int))
    return after.ravel()

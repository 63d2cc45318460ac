"""The random streams of one game."""

import secrets
from dataclasses import dataclass, fields

import numpy as np

from engine.game.rules import require

SEEDS = range(2**64)


@dataclass(frozen=True, slots=True)
class RandomStreams:
    """Separate streams, so that a cheat's dice never change the cards that a seed deals.

    A stream is known by its place: add new ones at the end, or old seeds deal new games.
    """

    deck: np.random.Generator
    banker: np.random.Generator
    players: np.random.Generator
    lots: np.random.Generator
    tells: np.random.Generator
    secret: np.random.Generator
    """Chooses a banker who is not named."""

    @classmethod
    def from_seed(cls, seed: int) -> "RandomStreams":
        require("seed", seed, SEEDS)
        return cls(*np.random.default_rng(seed).spawn(len(fields(cls))))


def fresh_seed() -> int:
    """A seed short enough to note down."""
    return secrets.randbelow(10**9)

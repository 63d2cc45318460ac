"""The random streams of one game."""

import secrets
from dataclasses import dataclass, fields

import numpy as np

from engine.game.rules import require
from engine.table.fixed_generator import FixedGenerator

SEEDS = range(2**64)


@dataclass(frozen=True, slots=True)
class RandomStreams:
    """Separate streams, so that a cheat's random choices never change the cards that a seed deals.

    The order of the fields decides their seeds: add new ones at the end, or old seeds
    will deal different games.
    """

    deck: np.random.Generator
    banker: np.random.Generator
    players: np.random.Generator
    lots: np.random.Generator
    """Chooses the first banker."""
    tells: np.random.Generator
    secret: np.random.Generator
    """Chooses how the banker cheats, if at all, when the user is not to know."""

    @classmethod
    def from_seed(cls, seed: int, *, fixed: bool = False) -> "RandomStreams":
        """`fixed` streams are slower, and draw the same under any release of NumPy."""
        require("seed", seed, SEEDS)
        generator = FixedGenerator if fixed else np.random.Generator
        children = np.random.SeedSequence(seed).spawn(len(fields(cls)))
        return cls(*(generator(np.random.PCG64(child)) for child in children))


def fresh_seed() -> int:
    """A seed short enough to note down."""
    return secrets.randbelow(10**9)

"""A glide by the solver's values."""

import numpy as np

from engine.odds.shrewd import Shrewd
from engine.people.banker import Manner
from engine.people.cheats.glider import Glider


class ShrewdGlider(Glider):
    def __init__(self, manner: Manner, rng: np.random.Generator) -> None:
        super().__init__(manner, rng, Shrewd(manner.margin, manner.blind))

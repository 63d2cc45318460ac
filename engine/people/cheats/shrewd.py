"""The cheat who glides by the solver's values."""

import numpy as np

from engine.odds.shrewd import Shrewd
from engine.people.banker import BankerConfig
from engine.people.cheats.glider import Glider


class ShrewdGlider(Glider):
    """Holds back any card that would help the player by more than the configured margin."""

    def __init__(self, config: BankerConfig, rng: np.random.Generator) -> None:
        super().__init__(config, rng, Shrewd(config.margin, config.blind))

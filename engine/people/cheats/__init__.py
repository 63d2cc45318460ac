"""Every banker that can be asked for by name."""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.game import glide
from engine.game.rules import require
from engine.people.banker import Banker, Manner
from engine.people.cheats.big_bets import BigBets
from engine.people.cheats.glider import Glider
from engine.people.cheats.late import Late
from engine.people.cheats.marked import Marked
from engine.people.cheats.peek import Peeker
from engine.people.cheats.seconds import Seconds
from engine.people.cheats.short_deck import ShortDeck
from engine.people.cheats.stacker import Stacker

HONEST = "honest"
BANKERS: dict[str, Callable[[Manner, np.random.Generator], Banker]] = {
    HONEST: Banker,
    "greedy": partial(Glider, style=glide.greedy),
    "careful": partial(Glider, style=glide.careful),
    "marked": Marked,
    "peek": Peeker,
    "seconds": Seconds,
    "stacker": Stacker,
    "short-deck": ShortDeck,
    "big-bets": BigBets,
    "late": Late,
}
COSTS = {"peek": 0.2, "seconds": 0.05}
"""The share of each bet that these take, for a report. The benchmark checks both figures."""


def make_banker(name: str, manner: Manner, rng: np.random.Generator) -> Banker:
    require("banker", name, tuple(BANKERS))
    return BANKERS[name](manner, rng)

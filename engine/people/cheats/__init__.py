"""Every banker that can be asked for by name."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

import numpy as np

from engine.game import glide
from engine.game.rules import require
from engine.people.banker import Banker, BankerConfig
from engine.people.cheats.big_bets import BigBets
from engine.people.cheats.glider import Glider
from engine.people.cheats.marked import Marked
from engine.people.cheats.peek import Peeker
from engine.people.cheats.seconds import Seconds
from engine.people.cheats.short_deck import ShortDeck
from engine.people.cheats.shrewd import ShrewdGlider
from engine.people.cheats.stacker import Stacker
from engine.people.defences import BLINDING, Defence, DefendedBanker

HONEST = "honest"
LATE = 10
"""The hand from which the `late` cheat glides greedily, unless he is given another."""
BANKERS: dict[str, Callable[[BankerConfig, np.random.Generator], Banker]] = {
    HONEST: Banker,
    "greedy": partial(Glider, style=glide.greedy),
    "careful": partial(Glider, style=glide.careful),
    "marked": Marked,
    "shrewd": ShrewdGlider,
    "peek": Peeker,
    "seconds": Seconds,
    "stacker": Stacker,
    "short-deck": ShortDeck,
    "big-bets": BigBets,
    "late": lambda config, rng: Glider(replace(config, from_hand=config.from_hand or LATE), rng),
}
DEFEATED_BY = {
    "greedy": BLINDING,
    "careful": BLINDING,
    "marked": BLINDING,
    "shrewd": BLINDING,
    "peek": (*BLINDING, Defence.FIXED_TOTALS),
    "seconds": (Defence.TABLED,),
    "stacker": (Defence.OWN_SHUFFLE,),
    "short-deck": (Defence.FRESH_DECK,),
}
"""The defences that stop each cheat.

Marked cards still tell the banker when to draw on, unless totals are fixed.
"""


def make_banker(
    name: str, config: BankerConfig, rng: np.random.Generator, defences: Collection[Defence] = ()
) -> Banker:
    """The named banker, bound by the defences. An unknown name raises RuleError."""
    require("banker", name, tuple(BANKERS))
    return DefendedBanker(BANKERS[name](config, rng), rng, defences)

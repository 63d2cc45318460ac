"""What each cheat takes. No formula gives these figures, so the benchmark measures and checks them.

They are shares of each bet beyond an honest banker's, at the default table of four.
"""

from collections.abc import Collection

from engine.people.cheats import DEFEATED_BY
from engine.people.defences import BLINDING, Defence

EDGES = {
    "greedy": 0.39,
    "careful": 0.15,
    "marked": 0.55,
    "shrewd": 0.68,
    "peek": 0.11,
    "seconds": 0.1,
    "stacker": 0.04,
    "short-deck": 0.04,
    "big-bets": 0.28,
}
_MARKED_WITHOUT_GLIDING, _MARKED_WITH_FIXED_TOTALS = 0.06, 0.51


def edge_under(name: str, defences: Collection[Defence]) -> float:
    """What the defences leave of the cheat's edge."""
    if name == "marked":
        is_blinded = any(defence in defences for defence in BLINDING)
        if Defence.FIXED_TOTALS in defences:
            return 0 if is_blinded else _MARKED_WITH_FIXED_TOTALS
        return _MARKED_WITHOUT_GLIDING if is_blinded else EDGES[name]
    stopping = DEFEATED_BY["greedy" if name == "big-bets" else name]
    return 0 if any(defence in defences for defence in stopping) else EDGES[name]

"""Plain counts and classical tests for a hand log. They are shown, and do not vote.

Each card is set against the cards that were unseen when it came, which is what makes them right
for drawing without replacement and for players who stop when they choose.
"""

import numpy as np

from engine.detect import chance
from engine.detect.evidence import Floats
from engine.detect.hands import batch as b
from engine.detect.hands.tilts import EVENTS
from engine.detect.verdict import Classical, Tally
from engine.odds.holds import points_of

_TALLIES = (
    ("banker-busts", b.OWN, "bust"),
    ("player-busts", b.LATER, "bust"),
    ("banker-tops", b.OWN, "top"),
    ("second-high", b.SECOND, "high"),
    ("player-first-high", b.PLAYERS_FIRST, "high"),
    ("banker-first-high", b.BANKERS_FIRST, "high"),
)


def _happens(steps: b.Steps, deck: int, role: int, event: str) -> Floats:
    """By step and rank: whether that rank would be the event, for that role."""
    happens = EVENTS[event](steps.total[:, None], points_of(deck))
    if event == "bust":
        # Only an ace can take a second card past 21, and two aces are no bust.
        happens = happens & (steps.slot > 1)[:, None]
    return np.asarray(happens & (steps.role == role)[:, None], dtype=float)


def tallies(steps: b.Steps, deck: int) -> list[Tally]:
    found = []
    for name, role, event in _TALLIES:
        happens = _happens(steps, deck, role, event)
        chances = (happens * steps.fair).sum(axis=1)
        if (possible := chances > 0).any():
            found.append(
                chance.tally(name, chances[possible], steps.of_rank(happens)[possible] > 0)
            )
    return found


def tests(steps: b.Steps, deck: int) -> list[Classical]:
    if len(steps.rank) < 2:
        return []
    points = points_of(deck)
    before = np.roll(points[steps.rank], 1)[:, None]
    has_before = (np.arange(len(before)) > 0)[:, None]
    middle = np.median(points)
    scores = {
        "runs": has_before * ((points > middle) != (before > middle)).astype(float),
        "serial-correlation": has_before * (before - points.mean()) * points,
        "banker-busts": _happens(steps, deck, b.OWN, "bust"),
        "player-busts": _happens(steps, deck, b.LATER, "bust"),
    }
    replays = _replays(steps) if len(steps.rank) <= chance.SIMULATED_UP_TO else None
    found = [Classical("rank-frequency", _rank_frequency(steps, replays))]
    for name, score in scores.items():
        centred = score - (score * steps.fair).sum(axis=1, keepdims=True)
        seen, variance = steps.of_rank(centred).sum(), (centred**2 * steps.fair).sum()
        if variance < 1e-9:
            continue
        if replays is None:
            found.append(Classical(name, chance.normal_p(seen, variance)))
        else:
            others = centred[np.arange(len(centred)), replays].sum(axis=1)
            found.append(Classical(name, chance.simulated_p(abs(seen), abs(others))))
    return found


def _replays(steps: b.Steps) -> np.ndarray:
    """Every card drawn again from the cards that were unseen at that moment."""
    dice = chance.replay_rng().random((chance.REPLAYS, len(steps.rank)), dtype=np.float32)
    ranks = np.zeros(dice.shape, dtype=np.int8)
    for edge in steps.fair.cumsum(axis=1).T[:-1]:
        ranks += dice >= edge
    return ranks


def _rank_frequency(steps: b.Steps, replays: np.ndarray | None) -> float:
    expected = steps.fair.sum(axis=0)
    spread = np.diag(expected) - steps.fair.T @ steps.fair
    weights = np.linalg.pinv(spread, rtol=1e-9, hermitian=True)

    def statistic(ranks: np.ndarray) -> Floats:
        off = np.stack([(ranks == rank).sum(axis=-1) for rank in range(len(expected))], axis=-1)
        off = off - expected
        value: Floats = ((off @ weights) * off).sum(axis=-1)
        return value

    seen = float(statistic(steps.rank))
    if replays is None:
        return chance.chi_square_p(seen, len(expected) - 1)
    return chance.simulated_p(seen, statistic(replays))

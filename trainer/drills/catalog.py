"""Every drill, by the command that opens it."""

from typing import Any

from engine.game.rules import require
from engine.table.random_streams import SEEDS, fresh_seed
from trainer.drills import counting, detection
from trainer.drills.drill import Drill, Setup
from trainer.progress.entries import Mode
from trainer.progress.levels import next_level
from trainer.progress.store import Store

AnyDrill = Drill[Any]
DRILLS: dict[str, type[AnyDrill]] = {d.name: d for d in (*counting.DRILLS, *detection.DRILLS)}


def under(command: str) -> list[type[AnyDrill]]:
    return [drill for drill in DRILLS.values() if drill.command == command]


def open_drill(
    name: str,
    store: Store,
    level: int | None = None,
    mode: Mode = "practice",
    seed: int | None = None,
) -> AnyDrill:
    """At the user's next level, unless one is given."""
    drill = DRILLS[name]
    if level is None:
        level = next_level(name, len(drill.levels), store.passed())
    seed = fresh_seed() if seed is None else seed
    require("level", level, range(1, len(drill.levels) + 1))
    require("seed", seed, SEEDS)
    history = store.runs(name)
    return drill(
        Setup(level=level, mode=mode, seed=seed, settings=store.settings(), history=history)
    )

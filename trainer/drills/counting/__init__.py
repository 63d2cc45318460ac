"""The counting drills, from first to last."""

from typing import Any

from trainer.drills.counting.bust import BustOdds
from trainer.drills.counting.countdown import Countdown
from trainer.drills.counting.decisions import Decisions
from trainer.drills.counting.left import WhatIsLeft
from trainer.drills.counting.running import RunningCount
from trainer.drills.counting.table import AtTheTable
from trainer.drills.counting.values import Values
from trainer.drills.drill import Drill

DRILLS: tuple[type[Drill[Any]], ...] = (
    Values,
    RunningCount,
    Countdown,
    WhatIsLeft,
    BustOdds,
    AtTheTable,
    Decisions,
)

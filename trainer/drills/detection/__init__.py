"""The detection drills, from first to last."""

from typing import Any

from trainer.drills.detection.foul import CatchTheFoul
from trainer.drills.detection.glide import DealItYourself
from trainer.drills.detection.honest import HonestOrNot
from trainer.drills.detection.method import NameTheMethod
from trainer.drills.detection.shuffle import FairShuffle
from trainer.drills.detection.spot import SpotTheMove
from trainer.drills.detection.tables import TwoTables
from trainer.drills.detection.tally import KeepTheTally
from trainer.drills.detection.walk import WalkAway
from trainer.drills.drill import Drill

DRILLS: tuple[type[Drill[Any]], ...] = (
    SpotTheMove,
    DealItYourself,
    KeepTheTally,
    HonestOrNot,
    TwoTables,
    WalkAway,
    NameTheMethod,
    CatchTheFoul,
    FairShuffle,
)

"""Honest or not?"""

import numpy as np

from engine.observer.suspects import Suspect
from engine.people.cheats import HONEST
from engine.people.tells import TellRates
from trainer.drills.detection.probability_drill import ProbabilityDrill
from trainer.drills.detection.table_drill import TableDrill, TableLevel
from trainer.script.beats import Script
from trainer.text import words
from trainer.text.i18n import N_, _

GREEDY, CAREFUL, HALF = Suspect("greedy"), Suspect("careful"), Suspect("greedy", 0.5)


class HonestOrNot(TableDrill[TableLevel], ProbabilityDrill[TableLevel]):
    name = "honest"
    heading = N_("Honest or not")
    summary = N_("Watch some hands, and give a probability")
    instructions = N_(
        "Your hand is played for you. Watch {hands}, then say how likely it is that the banker "
        "glides. {share} of the bankers here do. You are graded only on what showed, so a cheat "
        "who left no trace costs you nothing."
    )
    minutes = 4
    levels = (
        TableLevel(
            N_("blatant"), 4.5, (GREEDY,), tell_rates=TellRates(0.7, 0.12), tally=True, draws=5
        ),
        TableLevel(N_("clumsy"), 3.4, (GREEDY, HALF), 5, TellRates(0.3, 0.06), tally=True),
        TableLevel(N_("practised"), 2.3, (GREEDY, HALF, CAREFUL), 7, TellRates(0.15, 0.04), 0.33),
        TableLevel(
            N_("skilled and rare"), 1.7, (GREEDY, HALF, CAREFUL), 10, TellRates(0.03, 0.02), 0.2
        ),
    )

    @property
    def share(self) -> float:
        return self.level.share

    def briefing(self) -> str:
        facts = {"hands": self.level.length(), "share": words.percent(self.share)}
        return f"{_(self.instructions).format(**facts)}\n\n{self.what_to_watch()}"

    def ask(self, rng: np.random.Generator) -> Script[None]:
        watch = self.watch(self.level.pick(rng), rng)
        yield from watch.as_long_as(self.level)
        verdict = yield from self.judge(
            _("How likely is it that he cheats?"),
            watch.observer.cheating,
            cheat=watch.suspect.banker != HONEST,
        )
        if self.explains:
            yield from self.say_why(verdict, watch.truth(), watch.moments)

"""Honest or not?"""

import numpy as np

from engine.observer.suspects import Suspect
from engine.people.cheats import HONEST
from engine.people.tells import Showing
from trainer.drills import tells
from trainer.drills.beats import Panel, Say, Script
from trainer.drills.detection.judging import Judging
from trainer.drills.detection.watching import WatchingDrill, WatchLevel
from trainer.i18n import N_, _
from trainer.report import words

GREEDY, CAREFUL, HALF = Suspect("greedy"), Suspect("careful"), Suspect("greedy", 0.5)


class HonestOrNot(WatchingDrill[WatchLevel], Judging[WatchLevel]):
    name = "honest"
    heading = N_("Honest or not")
    summary = N_("Watch some hands, and give a probability")
    instructions = N_(
        "Your hand is played for you. Watch {hands}, then say how likely it is that the banker "
        "glides. {share} of the bankers here do. You are measured against an ideal observer who "
        "saw just what you saw, so a cheat who left no trace costs you nothing."
    )
    minutes = 6
    levels = (
        WatchLevel(N_("blatant"), 4.5, (GREEDY,), 3, Showing(0.6, 0.12), tally=True),
        WatchLevel(N_("clumsy"), 3.4, (GREEDY, HALF), 5, Showing(0.3, 0.06), tally=True),
        WatchLevel(N_("practised"), 2.3, (GREEDY, HALF, CAREFUL), 7, Showing(0.15, 0.04), 0.33),
        WatchLevel(
            N_("skilled and rare"), 1.7, (GREEDY, HALF, CAREFUL), 10, Showing(0.03, 0.02), 0.2
        ),
    )

    @property
    def share(self) -> float:
        return self.level.share

    def briefing(self) -> str:
        facts = {"hands": words.hands(self.level.hands), "share": words.percent(self.share)}
        return f"{_(self.instructions).format(**facts)}\n\n{_(tells.ABOUT)}"

    def ask(self, rng: np.random.Generator) -> Script[None]:
        watch = self.watch(self.level.pick(rng), rng)
        yield from watch.hands(self.level.hands)
        question = _("How likely is it that he cheats?")
        yield from self.judge(
            question, watch.observer.cheating, cheat=watch.suspect.banker != HONEST
        )
        if self.explains:
            yield from (Say(watch.truth()), Say(watch.busts_line()), Panel())
            yield from self.next_or_replay()

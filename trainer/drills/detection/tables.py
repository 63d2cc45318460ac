"""Two tables: which one is crooked?"""

import numpy as np

from engine.observer.scoring import Call
from engine.observer.suspects import Suspect
from engine.people.tells import TellRates
from trainer.drills.detection.honest import CAREFUL, GREEDY, HALF
from trainer.drills.detection.probability_drill import ProbabilityDrill
from trainer.drills.detection.table_drill import ObservedTable, TableDrill, TableLevel
from trainer.script.beats import Panel, Say, Script, Show
from trainer.script.scenes import CardsScene
from trainer.text.i18n import N_, _


class TwoTables(TableDrill[TableLevel], ProbabilityDrill[TableLevel]):
    name = "tables"
    heading = N_("Two tables")
    summary = N_("Which one is crooked?")
    instructions = N_(
        "You watch {hands} at each of two tables. Exactly one of the bankers glides, and it is as "
        "likely to be either. Say how likely it is to be the first."
    )
    rounds = 6
    share = 0.5
    minutes = 6
    levels = (
        TableLevel(
            N_("blatant"), 3.7, (GREEDY,), tell_rates=TellRates(0.7, 0.12), tally=True, draws=2
        ),
        TableLevel(N_("clumsy"), 3.6, (GREEDY, HALF), 3, TellRates(0.25, 0.06), tally=True),
        TableLevel(N_("skilled"), 2.4, (GREEDY, HALF, CAREFUL), 6, TellRates(0.06, 0.03)),
    )

    def briefing(self) -> str:
        task = _(self.instructions).format(hands=self.level.length())
        return f"{task}\n\n{self.what_to_watch()}"

    def two_tables(self, rng: np.random.Generator) -> tuple[bool, list[ObservedTable]]:
        """Whether the first is the crooked one, and both."""
        cheat = self.level.cheats[rng.integers(len(self.level.cheats))]
        is_first = rng.random() < 0.5
        suspects = (cheat, Suspect()) if is_first else (Suspect(), cheat)
        return is_first, [self.watch(suspect, rng) for suspect in suspects]

    def chance_of_the_first(self, watches: list[ObservedTable]) -> float:
        first, second = (watch.observer.cheating for watch in watches)
        return first * (1 - second) / (first * (1 - second) + second * (1 - first))

    def ask(self, rng: np.random.Generator) -> Script[None]:
        is_first, watches = self.two_tables(rng)
        crooked, honest = (0, 1) if is_first else (1, 0)
        self.games.remove(watches[honest].game)
        names = _("The first table"), _("The second table")
        for name, watch in zip(names, watches, strict=True):
            yield from (Say("", fresh=True), Panel(), Show(CardsScene((), name), 0.7))
            yield from watch.as_long_as(self.level)
        ideal = self.chance_of_the_first(watches)
        verdict = yield from self.judge(
            _("How likely is it that the first was the crooked one?"), ideal, cheat=is_first
        )
        if self.explains:
            truth = f"{names[crooked]}. {watches[crooked].truth()}"
            moments = [
                moment._replace(table=number)
                for number, watch in enumerate(watches, 1)
                for moment in watch.moments
            ]
            yield from self.say_why(verdict, truth, moments)

    def advise(self, calls: list[Call]) -> str:
        """Leaning to the first table is no readiness to accuse."""
        return _(self.advice)

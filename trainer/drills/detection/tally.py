"""Keep the pocket tally in your head."""

import numpy as np

from engine.detect.pocket import PocketTally
from engine.people.tells import TellRates
from trainer.drills.detection.honest import CAREFUL
from trainer.drills.detection.table_drill import TableDrill, TableLevel
from trainer.report.pocket import tally_rule
from trainer.script.beats import Enter, Say, Script, Show, feedback
from trainer.text import words
from trainer.text.i18n import N_, _

_SCORES = range(-200, 201)


class KeepTheTally(TableDrill[TableLevel]):
    name = "tally"
    heading = N_("The pocket tally")
    summary = N_("One number that works at a real table")
    instructions = N_("Watch {hands} from a score of 0, and then give the score.")
    rounds = 5
    levels = (
        TableLevel(N_("three hands"), None, (CAREFUL,), 3, TellRates(0.05, 0)),
        TableLevel(N_("eight hands"), None, (CAREFUL,), 8, TellRates(0.05, 0)),
        TableLevel(N_("fifteen hands"), None, (CAREFUL,), 15, TellRates(0.05, 0)),
    )

    def briefing(self) -> str:
        return (
            f"{tally_rule()}\n\n{_(self.instructions).format(hands=words.hands(self.level.hands))}"
        )

    def pass_mark(self) -> str:
        return _("To pass: every score right but one.")

    def ask(self, rng: np.random.Generator) -> Script[None]:
        watch = self.watch(self.level.pick(rng), rng)
        yield from watch.hands(self.level.hands)
        yield from (Say("", fresh=True), Show(watch.scene().covered()))
        reply = yield Enter(_("What is the score?"), _SCORES)
        tally, steps = PocketTally(), []
        for duel in watch.game.record().duels():
            if (after := tally.after(duel)) != tally:
                change = words.number(after.score - tally.score, signed=True)
                steps.append(f"{words.card_names(duel.banker)}: {change}")
            tally = after
        correct = reply.numbers == (tally.score,)
        yield self.keep(correct, reply.seconds)
        if self.explains:
            yield feedback(
                correct, _("The score is {score}.").format(score=words.number(tally.score))
            )
            yield Say("; ".join(steps) or _("He never drew on 12 to 16."))
            yield from self.next_or_replay()

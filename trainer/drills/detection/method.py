"""Name the method, and the procedure that defeats it."""

import numpy as np

from engine.observer.suspects import Suspect
from engine.people.cheats import DEFEATED_BY
from engine.people.defences import Defence
from engine.people.tells import TellRates
from trainer.drills.detection.table_drill import TableDrill, TableLevel
from trainer.script.beats import Script, feedback, pick
from trainer.text import bankers, words
from trainer.text.i18n import N_, _

_PLAIN = tuple(map(Suspect, ("greedy", "peek", "stacker")))
_MORE = tuple(map(Suspect, ("greedy", "careful", "peek", "seconds", "stacker")))
_ALL = (*_MORE, Suspect("marked"), Suspect("short-deck"))
_NEARLY = 0.5
"""A method at least this likely, beside the observer's favourite, is a right answer."""


class NameTheMethod(TableDrill[TableLevel]):
    name = "method"
    heading = N_("Name the method")
    summary = N_("How does he cheat, and what stops him?")
    instructions = N_("Every banker here cheats, in one of these ways, each as likely as the next.")
    advice = N_("Work on the mark of each method: the list before the run names them.")
    rounds = 5
    minutes = 6
    levels = (
        TableLevel(
            N_("three methods"),
            4.1,
            _PLAIN,
            tell_rates=TellRates(0.8, 0.1),
            share=1,
            tally=True,
            draws=6,
        ),
        TableLevel(N_("five methods"), 4.5, _MORE, 8, TellRates(0.5, 0.1), 1, tally=True),
        TableLevel(N_("seven methods"), 4.5, _ALL, 12, TellRates(0.25, 0.06), 1),
    )

    def briefing(self) -> str:
        known = (bankers.BANKERS[suspect.banker] for suspect in self.level.cheats)
        return "\n".join(
            [_(self.instructions), *(f"• {_(t).capitalize()}. {_(s)}" for t, s in known)]
        )

    def pass_mark(self) -> str:
        return _("To pass: both answers right for all bankers but one.")

    def topic(self, rng: np.random.Generator) -> str:
        return self.level.pick(rng).banker

    def ask(self, rng: np.random.Generator) -> Script[None]:
        cheats, watch = self.level.cheats, self.watch(self.level.pick(rng), rng)
        yield from watch.as_long_as(self.level)
        titles = {suspect: _(bankers.BANKERS[suspect.banker].title) for suspect in cheats}
        first = yield from pick(_("How does he cheat?"), [*titles.values()])
        second = yield from pick(_("What defeats that?"), [_(bankers.DEFENCES[d]) for d in Defence])
        named, defence = cheats[first.numbers[0]], list(Defence)[second.numbers[0]]

        beliefs = watch.observer.beliefs
        favourite = max(cheats, key=beliefs.__getitem__)
        is_fair = named == watch.suspect or beliefs[named] >= _NEARLY * beliefs[favourite]
        defeats = defence in DEFEATED_BY[named.banker]
        yield self.keep(is_fair and defeats, first.seconds + second.seconds)
        if self.explains:
            defences = (_(bankers.DEFENCES[d]).lower() for d in DEFEATED_BY[watch.suspect.banker])
            pointed = _("What showed points to “{method}”: {chance}.").format(
                method=titles[favourite], chance=words.percent(beliefs[favourite])
            )
            stopped = _("What stops him: {defences}.").format(defences="; ".join(defences))
            yield from self.say_why(
                feedback(is_fair and defeats, pointed), f"{watch.truth()} {stopped}", watch.moments
            )

"""Catch a breach of the rules."""

from dataclasses import dataclass

import numpy as np

from engine.play.fouls import TABLE_CONFIG, Foul, stage
from engine.play.game import Playback
from trainer.drills.drill import Drill
from trainer.presenter.table_presenter import TablePresenter
from trainer.script.beats import Say, Script, Show, feedback, pick
from trainer.text.i18n import N_, _

FOULS = {
    Foul.SHORT_PAYMENT: (N_("Short payment"), N_("The winner got less than his bet.")),
    Foul.MISSTATED_BANK: (N_("Misstated bank"), N_("The figure that he named was not the bank's.")),
    Foul.HIDDEN_BUST: (N_("Hidden bust"), N_("He went over 21, and took the bet all the same.")),
    Foul.FIFTH_ACE: (
        N_("Fifth ace"),
        N_("Four aces had shown since the shuffle before his last card."),
    ),
    Foul.MARKER_PASSED: (
        N_("Marker passed"),
        N_("The marker came out, and he played it as his card."),
    ),
}


@dataclass(frozen=True)
class FoulLevel:
    title: str
    fouls: tuple[Foul, ...]
    share: float
    haste: float
    lingers: bool = False
    """Whether the table stays in view for the question."""


class CatchTheFoul(Drill[FoulLevel]):
    command = "drill"
    name = "foul"
    heading = N_("Foul")
    summary = N_("Catch a breach of the rules")
    instructions = N_(
        "Watch until the play stops, and say whether the last duel had a foul. {share} of them do. "
        "Nobody adds up the cards for you. Check what is paid against the bet, the bank that he "
        "names against the bank, his total, the aces since the shuffle, and the marker."
    )
    advice = N_("Work on one habit: add up his cards, and follow the bank yourself.")
    rounds = 8
    levels = (
        FoulLevel(N_("money and totals"), tuple(Foul)[:3], 0.6, 1.0, lingers=True),
        FoulLevel(N_("all five fouls"), tuple(Foul), 0.5, 1.3, lingers=True),
        FoulLevel(N_("quick and rare"), tuple(Foul), 0.3, 1.8),
    )

    def briefing(self) -> str:
        return _(self.instructions).format(share=f"{self.level.share:.0%}")

    def pass_mark(self) -> str:
        return _("To pass: every call right but one.")

    def topic(self, rng: np.random.Generator) -> str:
        return str(self.level.fouls[rng.integers(len(self.level.fouls))])

    def ask(self, rng: np.random.Generator) -> Script[None]:
        level, foul = self.level, Foul(self.topic(rng))
        scenes, is_fouled = stage(foul, rng), rng.random() < level.share
        clip = Playback(TABLE_CONFIG, scenes.fouled if is_fouled else scenes.clean)
        self.games.append(clip)
        while len(clip.transcript().events) < scenes.start:
            clip.advance()
        presenter = TablePresenter(clip, haste=level.haste, totals=False)
        presenter.finish_within(self.longest_watch)
        yield from presenter.until(lambda _event: False)
        if not level.lingers:
            yield from (Show(seconds=1), Say("", fresh=True), Show(presenter.scene().covered()))
        labels = [_("No foul"), *(_(FOULS[known][0]) for known in level.fouls)]
        reply = yield from pick(_("Was there a foul?"), labels)
        correct = (None, *level.fouls)[reply.numbers[0]] == (foul if is_fouled else None)
        yield self.keep(correct, reply.seconds)
        if self.explains:
            truth = (
                "{}. {}".format(*map(_, FOULS[foul]))
                if is_fouled
                else _("It was all by the rules.")
            )
            yield from (Show(TablePresenter(clip).scene()), feedback(correct, truth, fresh=False))
            yield from self.next_or_replay()

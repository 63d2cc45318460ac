"""Keep the pocket tallies in your head."""

from dataclasses import dataclass, replace

import numpy as np

from engine.detect.pocket import PocketTally, bust_tally_holds
from engine.game import events as ev
from engine.play.game import Game
from engine.play.table_runner import TableConfig
from trainer.drills.detection.table_drill import TABLE
from trainer.drills.drill import Drill
from trainer.presenter.table_presenter import TablePresenter
from trainer.report import pocket
from trainer.script.beats import Enter, Say, Script, Show, feedback
from trainer.text import words
from trainer.text.i18n import N_, _

SCORES = range(-999, 1000)
CARD_SECONDS, _LAST_LOOK = 1.0, 0.8


@dataclass(frozen=True)
class TallyLevel:
    title: str
    hands: int
    """Those in which the banker plays."""
    haste: float = 1.0
    both: bool = False
    """Whether the bust tally is kept too."""


class _BankersTurns(TablePresenter):
    """Passes over all but the banker's own play."""

    def next_turn(self, game: Game) -> Script[None]:
        while True:
            event = game.advance()
            if isinstance(event, ev.Shown) and event.seat == self.view.banker:
                break
            if turn := game.turn:
                game.act(game.usual_action(turn))
        yield from self.linger(self.scene(), CARD_SECONDS)
        yield from self.until(lambda event: isinstance(event, ev.DuelEnded))

    def dwell(self, event: ev.Event) -> float:
        if isinstance(event, ev.Dealt):
            return CARD_SECONDS
        return _LAST_LOOK if isinstance(event, ev.DuelEnded) else 0


class KeepTheTally(Drill[TallyLevel]):
    command = "drill"
    name = "tally"
    heading = N_("The tally")
    summary = N_("One number that works at a real table")
    instructions = N_(
        "Watch the banker play {hands}, keep his tally from 0, and then give it. Only his own "
        "draws are shown."
    )
    advice = N_("Work on one question at each draw: did it leave him on 12 to 16, or bust him?")
    rounds = 5
    levels = (
        TallyLevel(N_("two hands"), 2, haste=0.8),
        TallyLevel(N_("five hands"), 5, haste=0.8),
        TallyLevel(N_("ten hands"), 10),
        TallyLevel(N_("the bust tally too"), 5, haste=0.8, both=True),
    )

    def briefing(self) -> str:
        parts = [_(self.instructions).format(hands=words.hands(self.level.hands))]
        parts.append(pocket.landing_rule())
        if self.level.both:
            parts.append(pocket.bust_rule())
            if not bust_tally_holds(self.setup.settings.rules.variants):
                parts.append(pocket.no_bust_tally())
        return "\n\n".join(parts)

    def pass_mark(self) -> str:
        return _("To pass: right at all tables but one.")

    def table(self, rng: np.random.Generator) -> TableConfig:
        return replace(TABLE, banker=str(rng.choice(["honest", "greedy", "careful"])))

    def ask(self, rng: np.random.Generator) -> Script[None]:
        game = Game(self.table(rng), int(rng.integers(2**63)))
        self.games.append(game)
        table = _BankersTurns(game, haste=self.level.haste)
        table.finish_within(self.longest_watch)
        for _hand in range(self.level.hands):
            yield Say("", fresh=True)
            yield from table.next_turn(game)
        yield from (Say("", fresh=True), Show(table.scene().covered()))

        duels = [duel for duel in game.record().duels() if duel.banker]
        tally = PocketTally.of(duels)
        reply = yield Enter(_("The landing tally?"), SCORES)
        correct, seconds = reply.numbers == (tally.landing,), reply.seconds
        truth = _("The landing tally is {score}.").format(score=words.number(tally.landing))
        if self.level.both:
            reply = yield Enter(_("The bust tally?"), SCORES)
            correct, seconds = correct and reply.numbers == (tally.score,), seconds + reply.seconds
            truth += " " + _("The bust tally is {score}.").format(score=words.number(tally.score))
        yield self.keep(correct, seconds)
        if self.explains:
            yield from (Show(table.scene()), feedback(correct, truth))
            for duel in duels:
                steps = [pocket.landing_steps(duel.banker)]
                if self.level.both and (busts := pocket.bust_steps(duel.banker)):
                    steps.append(f"({busts})")
                yield Say(f"{words.card_names(duel.banker)}   {' '.join(steps)}", stays=True)
            yield from self.next_or_replay()

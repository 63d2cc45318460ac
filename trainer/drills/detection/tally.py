"""Keep the pocket tallies in your head."""

from dataclasses import dataclass, replace

import numpy as np

from engine.detect.pocket import PocketTally, bankers_draws, bust_tally_holds
from engine.game import events as ev
from engine.play.game import Game
from trainer.drills.detection.table_drill import TABLE
from trainer.drills.drill import Drill
from trainer.presenter.table_presenter import TablePresenter
from trainer.report import pocket
from trainer.script.beats import Enter, Say, Script, Show, feedback
from trainer.text import words
from trainer.text.i18n import N_, _

SCORES = range(-999, 1000)
_CARD, _LAST_LOOK = 1.0, 0.8
"""Seconds."""


@dataclass(frozen=True)
class TallyLevel:
    title: str
    hands: int
    """Those in which the banker plays."""
    haste: float = 1.0


class _BankersTurns(TablePresenter):
    """Passes over all but the banker's own play."""

    def next_turn(self, game: Game) -> Script[None]:
        while True:
            event = game.advance()
            if isinstance(event, ev.Shown) and event.seat == self.view.banker:
                break
            if turn := game.turn:
                game.act(game.usual_action(turn))
        yield from self.linger(self.scene(), _CARD)
        yield from self.until(lambda event: isinstance(event, ev.DuelEnded))

    def dwell(self, event: ev.Event) -> float:
        if isinstance(event, ev.Dealt):
            return _CARD
        return _LAST_LOOK if isinstance(event, ev.DuelEnded) else 0


class KeepTheTally(Drill[TallyLevel]):
    command = "drill"
    name = "tally"
    heading = N_("The pocket tallies")
    summary = N_("Two numbers that work at a real table")
    instructions = N_(
        "Watch the banker play {hands}, with both tallies at 0, and then give them. Only his own "
        "draws are shown."
    )
    advice = N_("Work on one question at each draw: was his total 4 to 10, or 12 to 16?")
    rounds = 5
    levels = (
        TallyLevel(N_("two hands"), 2, haste=0.8),
        TallyLevel(N_("five hands"), 5, haste=0.8),
        TallyLevel(N_("ten hands"), 10),
    )

    def briefing(self) -> str:
        task = _(self.instructions).format(hands=words.hands(self.level.hands))
        parts = [task, pocket.landing_rule(), pocket.bust_rule()]
        if not bust_tally_holds(self.setup.settings.rules.variants):
            parts.append(pocket.no_bust_tally())
        return "\n\n".join(parts)

    def pass_mark(self) -> str:
        return _("To pass: both tallies right, at all tables but one.")

    def ask(self, rng: np.random.Generator) -> Script[None]:
        banker = str(rng.choice(["honest", "greedy", "careful"]))
        game = Game(replace(TABLE, banker=banker), int(rng.integers(2**63)))
        self.games.append(game)
        table = _BankersTurns(game, haste=self.level.haste)
        table.finish_within(self.longest_watch)
        for _hand in range(self.level.hands):
            yield Say("", fresh=True)
            yield from table.next_turn(game)
        yield from (Say("", fresh=True), Show(table.scene().covered()))
        landing = yield Enter(_("The landing tally?"), SCORES)
        bust = yield Enter(_("The bust tally?"), SCORES)

        duels = [duel for duel in game.record().duels() if duel.banker]
        tally = PocketTally.of(duels)
        correct = (*landing.numbers, *bust.numbers) == (tally.landing, tally.score)
        yield self.keep(correct, landing.seconds + bust.seconds)
        if self.explains:
            yield from (Show(table.scene()), feedback(correct, pocket.scores_line(tally)))
            for duel in duels:
                changes = "; ".join(filter(None, map(pocket.draw_line, bankers_draws(duel))))
                cards = words.card_names(duel.banker)
                yield Say(f"{cards}: {changes or _('no change')}", stays=True)
            yield from self.next_or_replay()

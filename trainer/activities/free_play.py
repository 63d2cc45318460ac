"""A whole game, with the user in one seat."""

from collections.abc import Callable, Mapping

import numpy as np

from engine.game import events as ev
from engine.game.actions import Action, Turn
from engine.people.banker import BankerConfig
from engine.people.cheats import BANKERS, HONEST
from engine.people.player import PlayerConfig
from engine.people.tells import TellRates
from engine.play.game import Game
from engine.play.table_runner import TableConfig
from engine.records.writer import write_record
from engine.table.random_streams import RandomStreams, fresh_seed
from trainer.activities.defences import EdgeSimulation, demand
from trainer.activities.play_command import play_command
from trainer.presenter import coach, tells
from trainer.presenter.moves import ask_move
from trainer.presenter.replay import replay
from trainer.presenter.table_presenter import TablePresenter
from trainer.progress.settings import SECRET, Settings
from trainer.script import beats
from trainer.script.beats import Activity, Choose, Command, Option, Panel, Say, Script
from trainer.text import bankers, words
from trainer.text.document import Tone
from trainer.text.i18n import _

USER = 0


def secret_banker(rng: np.random.Generator) -> tuple[str, float]:
    """Honest half the time, and otherwise any cheat, at a rate of 1 or 0.5."""
    cheat = str(rng.choice([name for name in BANKERS if name != HONEST]))
    return HONEST if rng.random() < 0.5 else cheat, float(rng.choice([1, 0.5]))


class FreePlay(Activity, TablePresenter):
    """A game at the table that `settings` describe.

    `saved` are the stored settings, where flags have changed them for this game alone.
    """

    def __init__(
        self, settings: Settings, seed: int | None = None, saved: Settings | None = None
    ) -> None:
        self._saved = saved or settings
        self._settings, self._seed = settings, fresh_seed() if seed is None else seed
        name, rate = settings.banker, settings.rate
        if name == SECRET:
            name, rate = secret_banker(RandomStreams.from_seed(self._seed).secret)
        table_config = TableConfig(
            rules=settings.rules,
            seats=settings.seats,
            user=USER,
            banker=name,
            banker_config=BankerConfig(rate=rate),
            player_config=PlayerConfig(expert=settings.solver_players),
        )
        self._game = Game(table_config, self._seed, tell_rates=TellRates())
        super().__init__(self._game, haste=1.3, hands=True, still=settings.reduced_motion)
        self._coaching, self._edges = settings.coach, EdgeSimulation()
        self._ended = False

    @property
    def title(self) -> str:
        name = self._settings.banker
        banker = _("a secret") if name == SECRET else _(bankers.BANKERS[name].title)
        return _("Ochko · banker: {banker}").format(banker=banker)

    @property
    def help(self) -> str:
        return _(
            "Beat the banker without passing 21. Jack 2, queen 3, king 4, ace 11. A tie is his. "
            "21, two aces or five pictures win at once. Everyone holds the bank in turn, you too."
            "\n\nc switches the coach, f demands a defence, a analyses what you have seen so far, "
            "and w saves it as a hand log.\n\n"
        ) + _(tells.ABOUT)

    def commands(self) -> Mapping[Command, Callable[[], Script[None]]]:
        if self._ended:
            return {"analyse": self._analyse, "save": self._save}
        return {
            "coach": self._switch_coach,
            "defend": lambda: demand(self._game.defences, self._edges),
            "analyse": self._analyse,
            "save": self._save,
            "leave": self._leave,
        }

    def script(self) -> Script[None]:
        yield beats.Status(_("seed {seed}").format(seed=self._seed))
        yield from self.until(lambda event: event == ev.Left(USER))
        yield from self._end()

    def move(self, game: Game, turn: Turn) -> Script[Action]:
        yield self._advice()
        action = yield from ask_move(self.view, turn)
        yield Panel()
        return action

    def _advice(self) -> Panel:
        turn = self._game.turn
        return Panel(coach.advice(self.view, turn) if turn and self._coaching else "")

    def _switch_coach(self) -> Script[None]:
        self._coaching = not self._coaching
        yield Say(_("The coach is on.") if self._coaching else _("The coach is off."), Tone.QUIET)
        yield self._advice()

    def _has_record(self) -> Script[bool]:
        if not (has := any(self._game.record().duels())):
            yield Say(_("There is no record yet: no other banker has finished a hand."), Tone.QUIET)
        return has

    def _analyse(self) -> Script[None]:
        if (yield from self._has_record()):
            yield beats.Analyse(self._game.record(), _("This game"))

    def _review(self) -> Script[None]:
        from trainer.activities.review import MoneyReview

        yield from MoneyReview(_("This game"), self._game.record, self.view.rules).script()

    def _save(self) -> Script[None]:
        if (yield from self._has_record()):
            heading = _("What you saw, without the banks that you held. Seed {seed}.")
            text = f"# {heading.format(seed=self._seed)}\n{write_record(self._game.record())}"
            yield beats.Save(f"game-{self._seed}.txt", text)

    def _leave(self) -> Script[None]:
        options = [Option("leave", _("Leave"), "y"), Option("stay", _("Stay"), "n")]
        if (yield Choose(_("Leave the table?"), options)).choice == "leave":
            yield from self._end()
            yield beats.Leave()

    def _end(self) -> Script[None]:
        self._ended = True
        yield beats.Status(_("seed {seed}").format(seed=self._seed))
        yield Panel()
        options = [
            Option("replay", _("Replay"), "r"),
            Option("analyse", _("Analyse"), "a"),
            Option("review", _("Where the money went"), "m"),
            Option("save", _("Save"), "w"),
            Option("done", _("Done"), "enter"),
        ]
        yield from self._reveal()
        while True:
            match (yield Choose(_("The game is over."), options)).choice:
                case "replay":
                    again = play_command(self._settings, self._saved, self._seed)
                    yield from replay(self._game, again)
                    yield from self._reveal()
                case "analyse":
                    yield from self._analyse()
                case "review":
                    yield from self._review()
                    yield from self._reveal()
                case "save":
                    yield from self._save()
                case "done":
                    return

    def _reveal(self) -> Script[None]:
        yield beats.Show(self.scene())
        yield Say("", fresh=True)
        view, table_config = self.view, self._game.table_config
        own_bank = view.bank if view.banker == USER else 0
        net = view.purses[USER] + own_bank - view.rules.purse
        result = _("You leave with {purse} ({net}).").format(
            purse=words.number(view.rules.purse + net), net=words.number(net, signed=True)
        )
        yield Say(result, Tone.GOOD if net >= 0 else Tone.BAD)
        yield Say(bankers.reveal(table_config.banker), Tone.STRONG)
        if table_config.banker != HONEST:
            yield Say(
                _(
                    "He made his move in {rate} of his chances. Cards that he held back: {glides}."
                ).format(
                    rate=words.percent(table_config.banker_config.rate),
                    glides=self._game.transcript().glides,
                )
            )

"""A whole game, with the user in one seat."""

from collections.abc import Callable, Iterator, Mapping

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
from trainer.presenter import coach, tells
from trainer.presenter.moves import ask_move
from trainer.presenter.replay import replay
from trainer.presenter.table_presenter import TablePresenter
from trainer.progress.settings import SECRET, Settings
from trainer.script import beats
from trainer.script.beats import Activity, Choose, Command, Option, Panel, Say, Script, Tone
from trainer.text import bankers, words
from trainer.text.i18n import _

USER = 0


def secret_banker(rng: np.random.Generator) -> tuple[str, float]:
    """Honest half the time, and otherwise any cheat, at full or half nerve."""
    cheat = str(rng.choice([name for name in BANKERS if name != HONEST]))
    return HONEST if rng.random() < 0.5 else cheat, float(rng.choice([1, 0.5]))


class FreePlay(Activity, TablePresenter):
    def __init__(self, settings: Settings, seed: int | None = None) -> None:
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

    def _save(self) -> Script[None]:
        if (yield from self._has_record()):
            heading = _("What you saw, without the banks that you held. Seed {seed}.")
            text = f"# {heading.format(seed=self._seed)}\n{write_record(self._game.record())}"
            yield beats.Save(f"game-{self._seed}.txt", text)

    def _leave(self) -> Script[None]:
        options = [Option("y", _("Leave")), Option("n", _("Stay"))]
        if (yield Choose(_("Leave the table?"), options)).key == "y":
            yield from self._end()
            yield beats.Leave()

    def _end(self) -> Script[None]:
        self._ended = True
        yield beats.Status(_("seed {seed}").format(seed=self._seed))
        yield Panel()
        options = [Option("r", _("Replay")), Option("a", _("Analyse")), Option("w", _("Save"))]
        actions = {
            "r": lambda: replay(self._game, self._again()),
            "a": self._analyse,
            "w": self._save,
        }
        key = "r"
        while key != "enter":
            if key == "r":
                yield beats.Show(self.scene())
                yield Say("", fresh=True)
                yield from self._reveal()
            key = (yield Choose(_("The game is over."), [*options, Option("enter", _("Done"))])).key
            if key in actions:
                yield from actions[key]()

    def _reveal(self) -> Iterator[Say]:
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
                _("His nerve: {rate}. Cards that he held back: {glides}.").format(
                    rate=words.percent(table_config.banker_config.rate),
                    glides=self._game.transcript().glides,
                )
            )

    def _again(self) -> str:
        settings = self._settings
        flags = f"--seed {self._seed} --seats {settings.seats} --banker {settings.banker}"
        rate = (
            "" if settings.banker == SECRET or settings.rate == 1 else f" --rate {settings.rate:g}"
        )
        return f"sdvig play {flags}{rate}"

"""A whole game, with the user in one seat."""

from collections.abc import Callable, Mapping

from engine.game import events as ev
from engine.game.actions import Action, Move, Turn
from engine.people.banker import BankerConfig
from engine.people.cheats import HONEST
from engine.people.player import PlayerConfig
from engine.people.tells import TellRates
from engine.play.game import Game
from engine.play.table_runner import TableConfig
from engine.records.log.writer import write_record
from engine.table.random_streams import RandomStreams, fresh_seed
from trainer.activities.defences import demand
from trainer.activities.play_command import play_command
from trainer.activities.secret_banker import judge_secret, secret_banker
from trainer.presenter import coach, tells
from trainer.presenter.moves import ask_move
from trainer.presenter.own_glides import OwnGlides
from trainer.presenter.replay import replay
from trainer.presenter.table_presenter import TablePresenter
from trainer.progress.settings import SECRET, Settings
from trainer.script import beats
from trainer.script.beats import Activity, Choose, Command, Option, Panel, Say, Script
from trainer.script.scenes import Sheet
from trainer.text import bankers, words
from trainer.text.document import Tone
from trainer.text.house_rules import variants_line
from trainer.text.i18n import _

USER = 0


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
            user_glides=settings.own_glides,
            banker=name,
            banker_config=BankerConfig(rate=rate),
            player_config=PlayerConfig(expert=settings.solver_players),
        )
        self._game = Game(table_config, self._seed, tell_rates=TellRates())
        super().__init__(self._game, haste=1.3, hands=True, still=settings.reduced_motion)
        self._coaching, self._glides = settings.coach, OwnGlides(self._game)
        self._ended = False
        self._judgement: Say | None = None

    @property
    def title(self) -> str:
        name = self._settings.banker
        banker = _("a secret") if name == SECRET else _(bankers.BANKERS[name].title)
        return _("Ochko · banker: {banker}").format(banker=banker)

    @property
    def help(self) -> str:
        about = _(
            "Beat the banker without passing 21. Jack 2, queen 3, king 4, ace 11. A tie is his. "
            "21, two aces or five pictures win at once. Everyone holds the bank in turn, you too."
            "\n\nc switches the coach, f demands a defence, a analyses what you have seen so far, "
            "and w saves it as a hand log.\n\n"
        )
        rules = variants_line(self._settings.rules.variants)
        return f"{rules}\n\n{about}{_(tells.ABOUT)}".strip()

    def commands(self) -> Mapping[Command, Callable[[], Script[None]]]:
        if self._ended:
            return {"analyse": self._analyse, "save": self._save}
        return {
            "coach": self._switch_coach,
            "defend": lambda: demand(self._game.defences),
            "analyse": self._analyse,
            "save": self._save,
            "leave": self._leave,
        }

    def script(self) -> Script[None]:
        yield beats.Status(_("seed {seed}").format(seed=self._seed))
        if rules := variants_line(self.view.rules.variants):
            yield Say(rules, Tone.STRONG)
        yield from self.until(lambda event: event == ev.Left(USER))
        yield from self._end()

    def move(self, game: Game, turn: Turn) -> Script[Action]:
        yield self._advice()
        if Move.HOLD in turn.offers:
            action, _seconds = yield from self._glides.ask()
        else:
            action = yield from ask_move(self.view, turn)
        yield Panel(self._evidence())
        return action

    def step(self) -> Script[ev.Event | None]:
        event = yield from super().step()
        if self._settings.own_glides and isinstance(event, ev.DuelEnded | ev.BankOpened):
            yield Panel(self._evidence())
        return event

    def saw(self, event: ev.Event) -> None:
        if self._settings.own_glides:
            self._glides.see(event)

    def _evidence(self) -> str:
        is_gliding = self._settings.own_glides and self.view.banker == USER
        return self._glides.evidence_line() if is_gliding else ""

    def _advice(self) -> Panel:
        turn = self._game.turn
        advice = coach.advice(self.view, turn) if turn and self._coaching else ""
        return Panel("\n".join(filter(None, [self._evidence(), advice])))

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
        if self._glides.verdict:
            options.insert(1, Option("glides", _("Your own glides"), "g"))
        if self._settings.banker == SECRET and any(self._game.record().duels()):
            self._judgement = yield from judge_secret(self._game)
        yield from self._reveal()
        while True:
            match (yield Choose(_("The game is over."), options)).choice:
                case "replay":
                    again = play_command(self._settings, self._saved, self._seed)
                    yield from replay(self._game, again)
                    yield from self._reveal()
                case "glides":
                    yield beats.Show(Sheet(list(self._glides.accounts())))
                    yield from beats.go_on(_("Back"))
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

    def _has_a_computer_dealt(self) -> bool:
        events = self._game.transcript().events
        return any(isinstance(event, ev.BankOpened) and event.banker != USER for event in events)

    def _reveal(self) -> Script[None]:
        yield beats.Show(self.scene())
        yield Say("", fresh=True)
        view, table_config = self.view, self._game.table_config
        own_bank = view.bank if view.banker == USER else 0
        net = view.purses[USER] + own_bank - view.rules.purse
        result = _("You leave with {purse} ({net}).").format(
            purse=words.number(view.rules.purse + net), net=words.number(net, signed=True)
        )
        yield Say(result, Tone.GOOD if net >= 0 else Tone.BAD, stays=True)
        glides, rate = self._game.transcript().glides, table_config.banker_config.rate
        truth = bankers.reveal(table_config.banker, glides)
        if rate < 1 and table_config.banker != HONEST:
            truth += " " + _("He took {rate} of his chances.").format(rate=words.percent(rate))
        if not self._has_a_computer_dealt():
            truth = _("Nobody but you has held the bank, so there is nothing to reveal.")
        yield Say(truth, Tone.STRONG, stays=True)
        if self._judgement:
            yield self._judgement

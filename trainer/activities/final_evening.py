"""“An evening”, in which the course ends: a full table, and one cheat or none."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from engine.detect.pocket import Scores
from engine.game import events as ev
from engine.game.actions import Action, Turn
from engine.people.defences import BLINDING
from engine.people.tells import TellRates
from engine.play import evening
from engine.play.game import Game
from engine.table.random_streams import fresh_seed
from scenarios.course import Listing
from trainer.activities.defences import demand
from trainer.activities.final_result import EveningResult, seat_label
from trainer.drills.detection.tally import SCORES
from trainer.presenter.moves import ask_move
from trainer.presenter.narration import brisk_dwell
from trainer.presenter.replay import replay
from trainer.presenter.table_presenter import TablePresenter
from trainer.progress.entries import LESSON, Run
from trainer.progress.settings import Settings
from trainer.report import pocket
from trainer.script import beats
from trainer.script.beats import Activity, Choose, Command, Enter, Option, Panel, Say, Script, Show
from trainer.script.scenes import Sheet
from trainer.text import words
from trainer.text.document import Block, Gap, Heading, Paragraph
from trainer.text.i18n import N_, _

FINAL_EVENING = "an-evening"
LISTING = Listing(
    FINAL_EVENING,
    N_("An evening"),
    N_("Five seats, a bank that goes round, and one cheat or none. About 20 minutes."),
)
_TELLS = TellRates(0.15, 0.02)


class FinalEvening(Activity, TablePresenter):
    """The user plays his own hands, and notes his tallies after each round."""

    def __init__(self, settings: Settings, seed: int | None = None) -> None:
        self._seed = fresh_seed() if seed is None else seed
        self._game = Game(evening.table_config(self._seed), self._seed, tell_rates=_TELLS)
        super().__init__(self._game, haste=1.5, hands=True, still=settings.reduced_motion)
        self._tallies: dict[int, Scores] = {}
        self._unprotected = 0
        """The hands in which a glide was possible."""
        self._is_playing = False

    @property
    def title(self) -> str:
        return _(LISTING.title)

    @property
    def help(self) -> str:
        rules = pocket.landing_rule(), pocket.bust_rule()
        keys = _("f asks the table for a house rule, and esc ends the evening early.")
        return "\n\n".join([self._task(), *rules, keys])

    def commands(self) -> Mapping[Command, Callable[[], Script[None]]]:
        if not self._is_playing:
            return {}
        return {"defend": lambda: demand(self._game.defences), "leave": self._leave}

    def script(self) -> Script[None]:
        page: list[Block] = [Heading(self.title)]
        for text in self.help.split("\n\n"):
            page += [Gap(), Paragraph(text)]
        yield Show(Sheet(page))
        yield from beats.go_on(_("Sit down"))
        self._is_playing = True
        with suppress(beats.PartLeftError):
            yield from self._play()
        self._is_playing = False
        yield from self._conclude()

    def move(self, game: Game, turn: Turn) -> Script[Action]:
        return ask_move(self.view, turn)

    def dwell(self, event: ev.Event) -> float:
        return brisk_dwell(event)

    def saw(self, event: ev.Event) -> None:
        if isinstance(event, ev.DuelEnded) and self._game.defences.isdisjoint(BLINDING):
            self._unprotected += 1

    def _task(self) -> str:
        return _(
            "Five seats, closed discards and hand shuffles. The four others hold the bank in turn, "
            "and at most one of them glides. Keep both tallies for each, and note them after every "
            "round. At the end name someone, or nobody. You are graded against what the analyser "
            "makes of the cards that you saw."
        )

    def _play(self) -> Script[None]:
        """Until the bank comes to the user, or he has no money left."""
        while (yield from self.until(_is_a_break)):
            banker = self.view.banker
            if banker is None or banker == evening.USER or evening.USER in self.view.gone:
                return
            if self.view.round:
                yield from self._note_tallies(banker)
            else:
                self._tallies[banker] = Scores(0, 0)
                has_the_bank = _("{seat} has the bank").format(seat=seat_label(banker))
                yield beats.Status(has_the_bank)
                yield Say(f"{has_the_bank}. {_('His tallies start from 0.')}", fresh=True)
                yield self._notes()
                yield from beats.go_on()
            yield self._notes()

    def _note_tallies(self, banker: int) -> Script[None]:
        old = self._tallies[banker]
        landing = yield Enter(_("The round is over. His landing tally:"), SCORES, old.landing)
        bust = yield Enter(_("And his bust tally:"), SCORES, old.bust)
        self._tallies[banker] = Scores(bust=bust.numbers[0], landing=landing.numbers[0])

    def _notes(self) -> Panel:
        scores = self._tallies[self.view.banker or 0]
        notes = _(
            "Landing tally: {landing}. On 4–10: −2 if he lands on 12–16, else +1.\n"
            "Bust tally: {bust}. On 12–16: add the last digit, and −13 if he busts."
        )
        landing, bust = words.number(scores.landing or 0), words.number(scores.bust or 0)
        return Panel(notes.format(landing=landing, bust=bust))

    def _leave(self) -> Script[None]:
        options = [Option("leave", _("Leave"), "y"), Option("stay", _("Stay"), "n")]
        if (yield Choose(_("Leave the table?"), options)).choice == "leave":
            yield beats.LeavePart()

    def _conclude(self) -> Script[None]:
        yield from (Panel(), beats.Status(_("seed {seed}").format(seed=self._seed)))
        result = EveningResult(self._game, self._tallies, self._unprotected)
        if not result.bankers:
            return
        yield Show(Sheet(result.notes_page()))
        options = [Option(str(seat), seat_label(seat), str(seat + 1)) for seat in result.bankers]
        options.append(Option("nobody", _("Nobody"), "n"))
        reply = yield Choose(_("Which of them glides?"), options)
        named = None if reply.choice == "nobody" else int(reply.choice)
        passed, headline = result.grade(named)
        run = Run(time.time(), LESSON + FINAL_EVENING, asked=1, correct=int(passed), passed=passed)
        yield beats.Keep(run)

        page = Show(Sheet([headline, *result.page()]))
        options = [
            Option("done", _("Done"), "enter"),
            Option("analyse", _("Analyse"), "a"),
            Option("replay", _("Replay"), "r"),
        ]
        while True:
            yield page
            match (yield Choose("", options)).choice:
                case "analyse":
                    yield beats.Analyse(result.record, self.title)
                case "replay":
                    yield from replay(self._game, f"sdvig play {FINAL_EVENING} --seed {self._seed}")
                case "done":
                    return


def _is_a_break(event: ev.Event) -> bool:
    return isinstance(event, ev.BankOpened | ev.RoundEnded)

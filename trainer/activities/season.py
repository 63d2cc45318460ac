"""The season, in which the course ends: the tally, kept at a full table over several evenings."""

import time
from collections.abc import Sequence
from itertools import accumulate

from engine.detect.pocket import bankers_draws
from engine.game import events as ev
from engine.game.actions import Action, Move, Turn
from engine.play import season as rules
from engine.play.game import Game
from engine.play.season import RoundNote, Season
from engine.records.log.writer import write_lines
from engine.records.record import Duel
from engine.records.views import from_one_seat
from engine.table.random_streams import fresh_seed
from scenarios.course import Listing
from trainer.activities import season_result
from trainer.activities.season_result import seat_label
from trainer.drills.detection.table_drill import is_draw
from trainer.drills.detection.tally import CARD_SECONDS, SCORES
from trainer.presenter.moves import ask_move
from trainer.presenter.narration import brisk_dwell
from trainer.presenter.table_presenter import TablePresenter, round_ends
from trainer.progress.entries import LESSON, Run, SavedSeason
from trainer.progress.store import Store
from trainer.report import pocket
from trainer.script import beats
from trainer.script.beats import Activity, Choose, Enter, Keep, Option, Panel, Say, Script, Show
from trainer.script.scenes import Sheet
from trainer.text import words
from trainer.text.document import Block, Gap, Grid, Heading, Paragraph, Tone
from trainer.text.i18n import N_, _

SEASON = Listing(
    "an-evening",
    N_("A season"),
    N_("The same four people over three evenings. Keep the tally, and act on it in time."),
)


class _Bank(TablePresenter):
    """The user draws or stands. His bets are made for him."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._entries = self._glides = 0

    def move(self, game: Game, turn: Turn) -> Script[Action]:
        if Move.HIT in turn.offers and Move.STAND in turn.offers:
            return (yield from ask_move(self.view, turn))
        return game.usual_action(turn)

    def dwell(self, event: ev.Event) -> float:
        """Only the banker's own play takes its full time."""
        if getattr(event, "seat", self.view.banker) != self.view.banker:
            return brisk_dwell(event) / 3
        return CARD_SECONDS if is_draw(event) else brisk_dwell(event)

    def step(self) -> Script[ev.Event | None]:
        if isinstance(self.game.peek(), ev.DuelBegan):
            yield Say("", fresh=True)
        return (yield from super().step())

    def round(self) -> Script[tuple[list[Duel], str, int]]:
        """Play one. Returns its duels, its log from the user's seat, and how many glides it had."""
        yield from self.until(round_ends)
        entries = list(from_one_seat(self.game.record().entries, rules.USER + 1))
        new, self._entries = entries[self._entries :], len(entries)
        before, self._glides = self._glides, self.game.transcript().glides
        duels = [entry for entry in new if isinstance(entry, Duel)]
        return duels, "".join(write_lines(new)), self._glides - before


class SeasonActivity(Activity):
    """Each round is saved as it ends, so the user may leave at any time and come back."""

    def __init__(self, store: Store, seed: int | None = None) -> None:
        self._saved = Season.from_text(store.saved_season())
        self._seed = fresh_seed() if seed is None else seed
        self.season = Season.begin(self._seed, is_test=False)

    @property
    def has_fixed_pace(self) -> bool:
        return self.season.is_test

    @property
    def title(self) -> str:
        return _(SEASON.title)

    @property
    def help(self) -> str:
        task = _(
            "Four people hold the bank in turn, over three evenings of about seven minutes. One "
            "may glide: always, on some evenings, or only against you. Play your own hands, keep "
            "each banker's tally, and note it after every round. You may leave, and go on later."
        )
        grading = _(
            "They have turned down a house rule, so insist on a deal from the top only when a "
            "tally reaches {alarm}. The star needs a test with 4 rounds in 5 counted rightly, and "
            "no banker asked too early or too late. Practice corrects you on the spot."
        )
        return "\n\n".join([task, pocket.landing_rule(), grading.format(alarm=rules.ALARM)])

    def script(self) -> Script[None]:
        self.season = yield from self._begin()
        while left := list(self.season.rounds_left()):
            evening, seat = left[0]
            if self.season.notes and evening > self.season.notes[-1].evening:
                yield from (Panel(), Show(Sheet(season_result.notes_page(self.season))))
                options = [
                    Option("on", _("Next evening"), "enter"),
                    Option("stop", _("Later"), "l"),
                ]
                if (yield Choose("", options)).choice == "stop":
                    return
            yield from self._bank(evening, seat)
        yield from self._conclude()

    def _begin(self) -> Script[Season]:
        page: list[Block] = [Heading(self.title)]
        for text in self.help.split("\n\n"):
            page += [Gap(), Paragraph(text)]
        options = [Option("practice", _("Practice"), "enter"), Option("test", _("The test"), "t")]
        if self._saved:
            options = [
                Option("saved", _("Go on with your season"), "enter"),
                Option("practice", _("Begin again: practice"), "n"),
                Option("test", _("Begin again: the test"), "t"),
            ]
        yield Show(Sheet(page))
        choice = (yield Choose("", options)).choice
        if self._saved and choice == "saved":
            return self._saved
        return Season.begin(self._seed, is_test=choice == "test")

    def _kept(self, seat: int) -> int:
        notes = self.season.of(seat)
        return notes[-1].kept if notes else 0

    def _panel(self, seat: int) -> Panel:
        noted = _("{seat} has the bank. His tally in your notes: {tally}.").format(
            seat=seat_label(seat), tally=words.number(self._kept(seat))
        )
        rule = _("Each draw of his: −2 for 12 to 16 or a bust, else +1. The alarm is at {alarm}.")
        return Panel(noted if self.season.is_test else f"{noted}\n{rule.format(alarm=rules.ALARM)}")

    def _bank(self, evening: int, seat: int) -> Script[None]:
        bank = _Bank(self.season.deal(evening, seat))
        bank.game.advance()
        mode = _("test") if self.season.is_test else _("practice")
        where = _("evening {number} of {evenings}").format(number=evening, evenings=rules.EVENINGS)
        yield from (beats.Status(f"{mode} · {where}"), Say("", fresh=True), Show(bank.scene()))
        yield self._panel(seat)
        yield from beats.go_on(_("Deal"))
        while (evening, seat) in self.season.rounds_left():
            yield self._panel(seat)
            duels, log, glides = yield from bank.round()
            yield Say("", fresh=True)
            reply = yield Enter(_("The round is over. His tally now:"), SCORES, self._kept(seat))
            note = self._note(evening, seat, duels, reply.numbers[0])
            before = self._kept(seat)
            self.season = self.season.with_note(note._replace(glides=glides, hands=log))
            yield from (Keep(SavedSeason(self.season.as_text())), self._panel(seat))
            if not self.season.is_test:
                yield from _correction(note, before, reply.numbers[0], duels)
            yield from self._offer_to_ask()

    def _note(self, evening: int, seat: int, duels: Sequence[Duel], said: int) -> RoundNote:
        notes = self.season.of(seat)
        true, peak = (notes[-1].true, notes[-1].peak) if notes else (0, 0)
        steps = [draw.landing for duel in duels for draw in bankers_draws(duel.banker)]
        tallies = list(accumulate(steps, initial=true))
        is_right = said in (self._kept(seat) + sum(steps), tallies[-1])
        kept = said if self.season.is_test else tallies[-1]
        return RoundNote(evening, seat, kept, is_right, tallies[-1], max(peak, *tallies), 0, "")

    def _offer_to_ask(self) -> Script[None]:
        options = [
            Option("on", _("Play on"), "enter"),
            Option("ask", _("Insist that he deal from the top"), "f"),
        ]
        if (yield Choose("", options)).choice == "on":
            return
        self.season = self.season.with_asking()
        yield Keep(SavedSeason(self.season.as_text()))
        agreed = _(
            "“Humour me: let's deal from the top, with the deck on the table.” He agrees, so his "
            "banks need no more watching."
        )
        yield Say(agreed, Tone.STRONG, fresh=True)
        yield from beats.go_on()

    def _conclude(self) -> Script[None]:
        season, grade = self.season, self.season.grade()
        yield Keep(
            Run(
                time.time(),
                LESSON + SEASON.name,
                mode="test" if season.is_test else "practice",
                asked=grade.rounds,
                correct=grade.right,
                passed=season.is_test and grade.passed,
            )
        )
        yield from (Keep(SavedSeason("")), Panel())
        yield beats.Status(_("seed {seed}").format(seed=season.seed))
        page = Show(Sheet(season_result.result_page(season)))
        options = [Option("done", _("Done"), "enter"), Option("analyse", _("Analyse"), "a")]
        while True:
            yield page
            if (yield Choose("", options)).choice == "done":
                return
            yield beats.Analyse(season_result.record_of(season), self.title)


def _correction(note: RoundNote, before: int, said: int, duels: Sequence[Duel]) -> Script[None]:
    if note.is_right:
        yield beats.feedback(True, "")
        return
    wrong = _("From {before} it went to {true}, and you said {said}.").format(
        before=words.number(before), true=words.number(note.true), said=words.number(said)
    )
    verdict, error = beats.feedback(False, wrong), said - note.true
    rows, tones = [], []
    for duel in duels:
        for place, draw in enumerate(bankers_draws(duel.banker), 2):
            # Left out, or counted the other way.
            is_suspect = error in (-draw.landing, -1 - 2 * draw.landing)
            cards = words.card_names(duel.banker[:place])
            rows.append(["▲" if is_suspect else "", cards, pocket.landing_step(draw)])
            tones.append(Tone.STRONG if is_suspect else Tone.PLAIN)
    hint = _("Most likely you missed one draw marked ▲, or counted it the wrong way.")
    if not rows:
        hint = _("He drew no card for himself in this round.")
    elif Tone.STRONG not in tones:
        hint = _("These were his draws.")
    page: list[Block] = [Heading(verdict.text, verdict.tone), Paragraph(hint)]
    if rows:
        page += [Gap(), Grid(rows, tones=tones)]
    yield Show(Sheet(page))

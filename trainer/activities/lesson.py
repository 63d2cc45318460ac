"""Performs a scenario."""

import re
import time
from collections import deque

import numpy as np

from engine.game.actions import Action, Turn
from engine.play.game import Game
from engine.table.random_streams import fresh_seed
from scenarios import course, loading, staging
from scenarios.facts import FACTS, Facts
from scenarios.script import ANSWERS, Scenario, Step
from trainer.activities.study_room import study
from trainer.checks import catalog as checks
from trainer.checks.exercise import put
from trainer.drills.counting import trackers
from trainer.drills.grade import Grade
from trainer.presenter.moves import ask_move, only_option
from trainer.presenter.replay import replay
from trainer.presenter.table_presenter import TablePresenter
from trainer.progress.entries import LESSON, Run
from trainer.progress.settings import Settings
from trainer.script import beats
from trainer.script.beats import Activity, Choose, Enter, Option, Say, Script, Show, Status
from trainer.script.scenes import CardsScene
from trainer.text import words
from trainer.text.document import Tone
from trainer.text.i18n import _

_LAST_LOOK = 1.0
"""Seconds in which the end of the play can be read, before a question about it."""


class _Guided(TablePresenter):
    """Offers the user only the scripted move, while there is one."""

    def start(self, step: Step) -> None:
        self._step, self._moves = step, deque(map(staging.action, step.moves))

    def move(self, game: Game, turn: Turn) -> Script[Action]:
        # After free play the script's move may no longer be open.
        if self._moves and turn.allows(action := self._moves.popleft()):
            if not self._step.fast:
                yield Choose(_("Your move:"), [only_option(action)])
            return action
        if self._step.free:
            return (yield from ask_move(self.view, turn))
        return game.usual_action(turn)


class Lesson(Activity):
    """Plays a scenario. Only a built-in one has a `name`: it is translated, and has a check."""

    def __init__(
        self, scenario: Scenario, settings: Settings, name: str = "", source: str = ""
    ) -> None:
        self._scenario, self._name, self._source = scenario, name, source or name
        self._still = settings.reduced_motion
        self._results: list[bool] = []

    @classmethod
    def built_in(cls, name: str, settings: Settings) -> "Lesson":
        return cls(loading.built_in(course.files()[name]), settings, name)

    @property
    def title(self) -> str:
        return words.plain(self._translated(self._scenario.title))

    @property
    def help(self) -> str:
        general = _("A scripted lesson: read, answer, and make the moves that it offers.")
        return f"{words.plain(self._translated(self._scenario.summary), 1000)}\n\n{general}".strip()

    def script(self) -> Script[None]:
        steps = self._scenario.steps
        for number, (step, setting) in enumerate(
            zip(steps, staging.settings(self._scenario), strict=True), 1
        ):
            yield Status(f"{number}/{len(steps)}")
            if setting:
                has_tells, game = setting[0].tells is not None, staging.begin(*setting)
                is_close_up = has_tells and setting[0].seats == 2 and not setting[0].open
                table = _Guided(game, hands=has_tells, close_up=is_close_up, still=self._still)
                # Until the bank is opened, nobody is the banker.
                table.game.advance()
                yield Show(table.scene())
            yield from self._perform(step, table)
        if self._name:
            yield from self._practise()
        yield from self._end(table)

    def _translated(self, text: str) -> str:
        return _(text) if self._name else text

    def _text(self, text: str, game: Game) -> str:
        facts = Facts(game)

        def quote(match: re.Match[str]) -> str:
            if match[1] not in FACTS:
                return match[0]
            fact = facts[match[1]]
            if isinstance(fact, tuple):
                return words.card_names(fact)
            if isinstance(fact, float):
                return words.roughly(fact) if 0 < fact < 1 else words.number(fact, 1)
            return fact if isinstance(fact, str) else words.number(fact)

        return words.printable(re.sub(r"\{(\w+)\}", quote, self._translated(text)))

    def _perform(self, step: Step, table: _Guided) -> Script[None]:
        game = table.game
        assert isinstance(game, Game)
        if step.say:
            yield Say(self._text(step.say, game), fresh=True)
            if step.study or step.play or not step.ask:
                yield from beats.go_on()
        if step.study:
            yield from study()
            yield from (Say("", fresh=True), Show(table.scene()))
        if step.play:
            yield Say("", fresh=True)
            yield from self._play(step, table, game)
        if step.ask:
            yield from self._ask(step, table, game)
        if step.analyse and any(game.record().duels()):
            yield beats.Analyse(game.record(), self.title)

    def _play(self, step: Step, table: _Guided, game: Game) -> Script[None]:
        table.start(step)
        playing = table.until(staging.stop_for(step, game))
        if step.fast and not step.free:
            # Only the settled duels flicker past.
            shown = game.view.duels
            for _beat in playing:
                if game.view.duels > shown:
                    shown = game.view.duels
                    yield Show(table.scene(), 2 / max(step.times, 10))
        else:
            yield from playing
        yield Show(table.scene(), _LAST_LOOK if step.ask else 0)

    def _ask(self, step: Step, table: _Guided, game: Game) -> Script[None]:
        question = self._text(step.ask, game)
        # Neither the table's talk nor its totals may give the answer away.
        if step.play or not step.say:
            yield Say("", fresh=True)
        yield Show(table.scene().untotalled())
        if step.unseen.strip():
            ranks = {card.rank for card in staging.cards_in(step.unseen, "unseen")}
            tracker = trackers.of_ranks(sorted(ranks))._replace(question=question)
            yield from (Say("", fresh=True), Show(table.scene().covered()))
            reply, answer = (yield from trackers.ask_for([tracker])), tracker.after(game.view.seen)
            truth = str(answer)
        elif step.choices:
            choices = [words.plain(self._text(choice, game)) for choice in step.choices]
            reply, answer = (yield from beats.pick(question, choices)), (step.answer or 1) - 1
            truth = choices[answer]
        else:
            reply, answer = (yield Enter(question, ANSWERS)), step.answer or 0
            truth = words.number(answer)
        self._results.append(reply.numbers == (answer,))
        yield Show(table.scene())
        yield beats.feedback(self._results[-1], _("The answer: {answer}").format(answer=truth))
        yield Say(self._text(step.explain, game), stays=True)
        yield from beats.go_on()

    def _practise(self) -> Script[None]:
        yield from (Status(_("your turn")), Show(CardsScene((None,) * 3, _("Your turn"))))
        yield Say(_("Now try it on fresh cards. This does not count yet."), fresh=True)
        yield from beats.go_on()
        for exercise in checks.practice(self._name, np.random.default_rng(fresh_seed())):
            yield from put(exercise)

    def _check(self) -> Script[Say]:
        """Returns the result's line."""
        facts = {"asked": checks.ASKED, "needed": checks.NEEDED}
        yield from (Status(_("the check")), Show(CardsScene((None,) * 3, _("The check"))))
        about = _("Questions: {asked}, on fresh cards. Get {needed} right, and the star is yours.")
        yield Say(about.format(**facts), fresh=True)
        yield from beats.go_on(_("Start"))
        exercises, right = checks.check(self._name, np.random.default_rng(fresh_seed())), 0
        for number, exercise in enumerate(exercises, 1):
            yield Status(f"{_('the check')} · {number}/{checks.ASKED}")
            if (yield from put(exercise)):
                right += 1
        advice = _("Work on what the explanations said, and take the check again.")
        grade = Grade.by_count(right, checks.ASKED, checks.NEEDED, advice)
        name = LESSON + self._name
        yield beats.Keep(
            Run(time.time(), name, asked=checks.ASKED, correct=right, passed=grade.passed)
        )
        headline = grade.headline()
        return Say(headline.text, headline.tone, fresh=True)

    def _closing(self) -> Script[Say]:
        if self._name:
            return (yield from self._check())
        closing = _("The lesson is over.")
        if self._results:
            closing += " " + _("Right answers: {right} of {asked}.").format(
                right=sum(self._results), asked=len(self._results)
            )
        return Say(closing, Tone.GOOD, fresh=True)

    def _end(self, table: _Guided) -> Script[None]:
        options = [Option("done", _("Done"), "enter"), Option("replay", _("Replay"), "r")]
        if self._name:
            options.append(Option("again", _("The check again"), "n"))
        closing = yield from self._closing()
        while True:
            yield from (Show(table.scene()), closing)
            match (yield Choose("", options)).choice:
                case "again":
                    closing = yield from self._check()
                case "replay":
                    yield from replay(table.game, f"sdvig play {words.plain(self._source, 40)}")
                case "done":
                    return

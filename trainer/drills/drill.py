"""What all drills share: levels, runs of questions, and keeping the answers."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from statistics import fmean
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

import numpy as np

from engine.observer.scoring import Call
from engine.play.game import Playback
from engine.table.random_streams import fresh_seed
from trainer.drills.grade import Grade
from trainer.presenter.replay import replay
from trainer.progress.entries import Answer, Mode, Run
from trainer.progress.settings import Settings
from trainer.script.beats import (
    Activity,
    Choose,
    Keep,
    Option,
    Panel,
    Say,
    Script,
    Show,
    Status,
    go_on,
    pick,
)
from trainer.script.scenes import CardsScene, Sheet
from trainer.text import words
from trainer.text.document import (
    Block,
    Gap,
    Heading,
    Paragraph,
    Tone,
)
from trainer.text.i18n import N_, _

MODES = {"practice": N_("practice"), "test": N_("test"), "review": N_("review"), "exam": N_("exam")}
LONGEST_WATCH = 15
"""Seconds. In practice, no first level makes the user wait longer for a question."""
_SEARCH = 400
"""So many deals are tried, at most, to find a question on a given topic."""


class Level(Protocol):
    """One level of a drill. Each drill has its own class of them."""

    @property
    def title(self) -> str: ...


L = TypeVar("L", bound=Level)


@dataclass(frozen=True, kw_only=True)
class Setup:
    """How one drill is to be run."""

    level: int = 1
    mode: Mode = "practice"
    seed: int = field(default_factory=fresh_seed)
    settings: Settings = field(default_factory=Settings)
    history: Sequence[Run] = ()
    """The user's earlier runs of this drill, newest first."""
    own_level: Level | None = None
    """In place of the drill's, for a puzzle."""


class Drill(Activity, Generic[L]):
    """A run of questions at one level, each answer stored as it is given.

    A subclass puts one question in `ask`, and yields `keep` as soon as it has the answer.
    """

    command: ClassVar[str]
    name: ClassVar[str]
    heading: ClassVar[str]
    summary: ClassVar[str]
    instructions: ClassVar[str]
    advice: ClassVar[str]
    """What to work on after a run with too many misses."""
    levels: ClassVar[Sequence[Any]]
    rounds: ClassVar[int] = 10
    may_miss: ClassVar[int] = 1
    minutes: ClassVar[float] = 4
    """About how long a run takes."""
    has_test: ClassVar[bool] = True
    """False where the question itself needs what a table does not show."""

    def __init__(self, setup: Setup) -> None:
        if setup.mode == "test" and not self.has_test:
            setup = replace(setup, mode="practice")
        self.setup = setup
        self.level: L = cast(L, setup.own_level or self.levels[setup.level - 1])
        self.answers: list[Answer] = []
        self.games: list[Playback] = []
        """What was played in this run, at most one for each question."""
        self.history = [run for run in setup.history if run.level == setup.level]
        self._seed, self._topic = setup.seed, ""

    @property
    def title(self) -> str:
        return f"{_(self.heading)} · {_(self.level.title)}"

    @property
    def explains(self) -> bool:
        return self.setup.mode not in ("test", "exam")

    @property
    def is_practice(self) -> bool:
        """Whether the pace may give way to the user. In a test or a puzzle it is the level's."""
        return self.setup.mode in ("practice", "review")

    @property
    def has_fixed_pace(self) -> bool:
        return not self.is_practice

    @property
    def help(self) -> str:
        return f"{self.briefing()}\n\n{self.pass_mark()}"

    @property
    def longest_watch(self) -> float:
        return LONGEST_WATCH if self.setup.level == 1 and self.is_practice else math.inf

    def briefing(self) -> str:
        return _(self.instructions)

    def pass_mark(self) -> str:
        raise NotImplementedError

    def grade(self) -> Grade:
        return self.grade_by_count(len(self.answers) - self.may_miss)

    def grade_by_share(self, share: float) -> Grade:
        return self.grade_by_count(math.ceil(round(share * len(self.answers), 6)))

    def grade_by_count(self, needed: int) -> Grade:
        right = sum(answer.correct for answer in self.answers)
        return Grade.by_count(right, len(self.answers), needed, _(self.advice))

    def can_pass(self) -> bool:
        """Whether a run in this mode can earn the level."""
        return self.setup.mode != "review"

    def calls(self) -> list[Call]:
        """The answers as chances given to a cheat, in the drills that ask for those."""
        return [Call(a.said or 0, a.ideal or 0, bool(a.cheat)) for a in self.answers]

    def ask(self, rng: np.random.Generator) -> Script[None]:
        raise NotImplementedError

    def topic(self, rng: np.random.Generator) -> str:
        """The kind of question that `ask` would deal from this stream."""
        return ""

    def margin(self, rng: np.random.Generator) -> float:
        """How plain the right answer to that question is to the ideal observer, as log odds."""
        return math.inf

    def pace(self) -> float | None:
        return None

    def standing(self) -> list[str]:
        """How the run is going, for the title bar."""
        marks = "".join("✓" if answer.correct else "✗" for answer in self.answers[-self.rounds :])
        return [marks] if marks and self.explains else []

    def results(self, run: Run) -> Iterator[Block]:
        yield from ()

    def statistics(self) -> list[Block]:
        """Figures for those who want them, which lie behind a key."""
        return []

    def keep(self, correct: bool, seconds: float, call: Call | None = None) -> Keep:
        setup = self.setup
        answer = Answer(
            time.time(),
            self.name,
            setup.level,
            setup.mode,
            self._topic,
            correct,
            seconds,
            *call or (),
        )
        self.answers.append(answer)
        return Keep(answer)

    def next_or_replay(self) -> Script[None]:
        """Wait after an explanation, and offer to replay the last table."""
        options = [Option("next", _("Next"), "enter"), *self.replay_options()]
        while (yield Choose("", options)).choice == "replay":
            yield from self.replay(self.games[-1])

    def script(self) -> Script[None]:
        yield from self.introduce()
        while True:
            run = yield from self.run(self.rounds)
            wants_another = yield from self._conclude(run)
            if not wants_another:
                return
            self._seed = fresh_seed()

    def _conclude(self, run: Run) -> Script[bool]:
        """Show the results. True if the user wants another run."""
        results = Show(Sheet([*self._headline(run), *self.results(run)]))
        self.history.insert(0, run)
        options = [Option("done", _("Done"), "enter"), Option("again", _("Another run"), "n")]
        if not self.can_pass():
            options.append(Option("test", _("Take the test"), "t"))
        if statistics := self.statistics():
            options.append(Option("statistics", _("Statistics"), "s"))
        while True:
            yield results
            match (yield Choose("", [*options, *self.replay_options()])).choice:
                case "replay":
                    yield from self.replay((yield from self._which_game()))
                case "statistics":
                    yield Show(Sheet(statistics))
                    yield from go_on(_("Back"))
                case "test":
                    self.setup = replace(self.setup, mode="test")
                    return True
                case choice:
                    return choice == "again"

    def _which_game(self) -> Script[Playback]:
        if len(self.games) == 1:
            return self.games[0]
        which = yield from pick(_("Which table?"), [""] * len(self.games))
        return self.games[which.numbers[0]]

    def replay_options(self) -> list[Option]:
        # A puzzle has no command that deals it again.
        is_offered = self.games and not self.setup.own_level
        return [Option("replay", _("Replay"), "r")] if is_offered else []

    def replay(self, game: Playback) -> Script[None]:
        flags = f"--level {self.setup.level} --seed {self._seed}"
        yield from replay(game, f"sdvig {self.command} {self.name} {flags}")

    def introduce(self) -> Script[None]:
        yield Status(self._mode())
        page: list[Block] = [Heading(self.title), Gap(), Paragraph(self.briefing())]
        if self.setup.mode in ("practice", "test"):
            page += [Gap(), Paragraph(self.pass_mark(), Tone.ASIDE)]
        yield Show(Sheet(page))
        yield from go_on(_("Start"))

    def run(self, rounds: int, topics: Sequence[str] = ()) -> Script[Run]:
        """With `topics`, the questions are on those, in that order."""
        self.answers, self.games = [], []
        for number in range(rounds):
            yield Status(" · ".join([self._mode(), f"{number + 1}/{rounds}", *self.standing()]))
            yield from (Say("", fresh=True), Panel(), Show(CardsScene()))
            yield from self.ask(self._deal(number, topics[number] if topics else None))
        yield Panel()
        answers, setup = self.answers, self.setup
        run = Run(
            time.time(), self.name, setup.level, setup.mode,
            asked=len(answers),
            correct=sum(answer.correct for answer in answers),
            seconds=fmean(answer.seconds for answer in answers) if answers else 0,
            passed=rounds == self.rounds and self.can_pass() and self.grade().passed,
            pace=self.pace(),
        )  # fmt: skip
        yield Keep(run)
        return run

    def _deal(self, number: int, topic: str | None) -> np.random.Generator:
        for attempt in count():
            seed = self._seed, number, attempt
            self._topic = self.topic(np.random.default_rng(seed))
            if topic in (None, self._topic) or attempt == _SEARCH:
                break
        return np.random.default_rng(seed)

    def _mode(self) -> str:
        return _(MODES[self.setup.mode])

    def _headline(self, run: Run) -> Iterator[Block]:
        yield self.grade().headline(counts=run.passed)
        pace = _("An answer took {seconds} s on average. Seed {seed}.")
        pace = pace.format(seconds=words.number(run.seconds, 1), seed=self._seed)
        yield from (Gap(), Paragraph(pace, Tone.ASIDE))

"""Activities made of others: the first steps, today's quarter of an hour, and the exam."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import replace

from rich.text import Text

from engine.records.read.reader import read_record
from scenarios import course
from trainer.activities.lesson import Lesson
from trainer.activities.progress_report import exam_line
from trainer.drills.catalog import DRILLS, open_drill
from trainer.drills.drill import MODES
from trainer.files import SAMPLE
from trainer.progress import plan
from trainer.progress.entries import EXAM, LESSON, Run
from trainer.progress.store import Store
from trainer.report.layout import columns
from trainer.script import beats
from trainer.script.beats import Activity, Choose, Command, Keep, Option, Script, Show, Status
from trainer.script.scenes import Sheet
from trainer.text.i18n import N_, _

FIRST_LESSONS = ("first-hand", "counting", "glide")
EXAM_PAPER = (
    ("values", 3, 4), ("running", 1, 3), ("bust", 2, 3), ("decisions", 1, 5), ("honest", 2, 4),
    ("shuffle", 2, 3), ("foul", 1, 3),
)  # fmt: skip
"""Drill, level and questions. Changing it would make old scores incomparable."""


class _Programme(Activity):
    heading: str

    def __init__(self, store: Store) -> None:
        self.store = store
        self._current: Activity | None = None

    @property
    def title(self) -> str:
        return f"{_(self.heading)} · {self._current.title}" if self._current else _(self.heading)

    @property
    def help(self) -> str:
        return (
            self._current.help
            if self._current
            else _("Leave whenever you like: every answer is kept.")
        )

    def commands(self) -> Mapping[Command, Callable[[], Script[None]]]:
        return self._current.commands() if self._current else {}

    def during(self, activity: Activity, script: Script[beats.T]) -> Script[beats.T]:
        self._current = activity
        result = yield from script
        self._current = None
        yield Status("")
        return result

    def lesson(self, name: str) -> Script[None]:
        lesson = Lesson.built_in(name, self.store.settings())
        yield from self.during(lesson, lesson.script())

    def page(self, *paragraphs: str, options: Mapping[str, str]) -> Script[str]:
        yield Show(
            Sheet([Text(_(self.heading), "bold"), *(Text(f"\n{text}") for text in paragraphs)])
        )
        return (yield Choose("", [Option(*option) for option in options.items()])).key


class FirstSteps(_Programme):
    heading = N_("First steps")

    def script(self) -> Script[None]:
        key = yield from self.page(
            _(
                "Ochko is Russian 21. Its banker deals from the bottom, so he can glimpse that "
                "card and hold it back. That move is the сдвиг, or glide, and sdvig teaches you to "
                "catch it."
            ),
            _("In a quarter of an hour: a hand, a count, a glide laid open, and an analysis."),
            options={"enter": _("Start"), "s": _("Skip for good")},
        )
        if key == "enter":
            passed = self.store.passed()
            for name in FIRST_LESSONS:
                if (LESSON + name, 0) not in passed:
                    yield from self.lesson(name)
            yield from self.page(
                _(
                    "At a real table the cards are not open. But write the hands down, and the "
                    "analyser weighs them against fair shuffles. Here is a sample evening; esc "
                    "brings you back."
                ),
                options={"enter": _("Analyse")},
            )
            yield beats.Analyse(read_record(SAMPLE), SAMPLE.name)
        yield Keep(replace(self.store.settings(), welcomed=True))
        if key == "enter":
            offer = _(
                "From now on, t on the home screen starts your day. Take the exam now, and a later "
                "one will show what you have gained."
            )
            if (yield from self.page(offer, options={"e": _("Exam"), "enter": _("Later")})) == "e":
                yield from self.during(exam := Exam(self.store), exam.script())


class Today(_Programme):
    heading = N_("Today")

    def script(self) -> Script[None]:
        skills = {
            name: plan.Skill(drill.command, len(drill.levels), drill.rounds, drill.minutes)
            for name, drill in DRILLS.items()
        }
        tasks = plan.today(self.store, list(course.files()), skills, time.time())
        for done in range(len(tasks) + 1):
            rows = [
                ("✓" if place < done else "▸" if place == done else "", *self._describe(task))
                for place, task in enumerate(tasks)
            ]
            is_over = done == len(tasks)
            head = (
                _("That is today's done. Come back tomorrow!")
                if is_over
                else _("Today's quarter of an hour")
            )
            yield Show(Sheet([Text(head, "bold"), Text(), columns(rows)]))
            options = [Option("enter", _("Done") if is_over else _("Start"))]
            options += [Option("s", _("Skip this one"))] * (not is_over)
            options += [Option("e", _("The exam is due"))] * plan.exam_is_due(
                self.store, time.time()
            )
            key = (yield Choose("", options)).key
            if key == "e":
                yield from self.during(exam := Exam(self.store), exam.script())
                return
            if key == "enter" and not is_over:
                yield from self._do(tasks[done])

    def _describe(self, task: plan.Task) -> tuple[str, str, str]:
        minutes = _("{minutes} min").format(minutes=math.ceil(task.minutes))
        if task.name.startswith(LESSON):
            titles = {LESSON + listing.name: listing.title for listing in course.listings()}
            return _("lesson"), _(titles[task.name]), minutes
        drill = DRILLS[task.name]
        return (
            _(MODES[task.mode]),
            f"{_(drill.heading)} · {_(drill.levels[task.level - 1].title)}",
            minutes,
        )

    def _do(self, task: plan.Task) -> Script[None]:
        if task.name.startswith(LESSON):
            yield from self.lesson(task.name.removeprefix(LESSON))
            return
        drill = open_drill(task.name, self.store, task.level, task.mode)
        if task.topics:
            yield from self.during(drill, drill.introduce())
            yield from self.during(drill, drill.run(len(task.topics), task.topics))
        else:
            yield from self.during(drill, drill.script())


class Exam(_Programme):
    heading = N_("Exam")

    def script(self) -> Script[None]:
        questions = sum(count for *_drill, count in EXAM_PAPER)
        about = _(
            "Questions: {count}, on fresh cards and with no explanations. It takes about ten "
            "minutes."
        )
        yield from self.page(
            about.format(count=questions), exam_line(self.store), options={"enter": _("Start")}
        )
        runs = []
        for name, level, count in EXAM_PAPER:
            drill = open_drill(name, self.store, level, "exam")
            yield from self.during(drill, drill.introduce())
            runs.append((yield from self.during(drill, drill.run(count))))
        yield Keep(Run(time.time(), EXAM, 0, "exam", questions, sum(run.correct for run in runs)))
        parts = "\n".join(
            f"{_(DRILLS[run.drill].heading)}: {run.correct}/{run.asked}" for run in runs
        )
        yield from self.page(parts, exam_line(self.store), options={"enter": _("Done")})

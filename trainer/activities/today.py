"""Today's quarter of an hour, as the plan has it."""

import math
import time

from scenarios import course
from trainer.activities.exam import Exam
from trainer.activities.programme import Programme
from trainer.drills.catalog import DRILLS, open_drill
from trainer.drills.drill import MODES
from trainer.progress import plan
from trainer.progress.entries import LESSON
from trainer.script.beats import Choose, Option, Script, Show
from trainer.script.scenes import Sheet
from trainer.text.document import (
    Gap,
    Grid,
    Heading,
)
from trainer.text.i18n import N_, _


class Today(Programme):
    """The daily quarter of an hour: it runs the tasks of today's plan in turn."""

    heading = N_("Today")

    def script(self) -> Script[None]:
        skills = {
            name: plan.Skill(drill.command, len(drill.levels), drill.rounds, drill.minutes)
            for name, drill in DRILLS.items()
        }
        tasks = plan.today(self.store, list(course.files()), skills, time.time())
        for done in range(len(tasks) + 1):
            marks = ["✓"] * done + ["▸"] + [""] * len(tasks)
            rows = [(mark, *self._describe(task)) for mark, task in zip(marks, tasks, strict=False)]
            is_over = done == len(tasks)
            head = (
                _("That is today's done. Come back tomorrow!")
                if is_over
                else _("Today's quarter of an hour")
            )
            yield Show(Sheet([Heading(head), Gap(), Grid(rows)]))
            reply = yield Choose("", self._options(is_over=is_over))
            if reply.choice == "exam":
                exam = Exam(self.store)
                yield from self.during(exam, exam.script())
                return
            if reply.choice == "start":
                yield from self._do(tasks[done])

    def _options(self, *, is_over: bool) -> list[Option]:
        if is_over:
            options = [Option("done", _("Done"), "enter")]
        else:
            options = [
                Option("start", _("Start"), "enter"),
                Option("skip", _("Skip this one"), "s"),
            ]
        if plan.exam_is_due(self.store, time.time()):
            options.append(Option("exam", _("The exam is due"), "e"))
        return options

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

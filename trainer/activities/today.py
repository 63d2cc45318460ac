"""Today's quarter of an hour, as the plan has it."""

import math
import time
from collections.abc import Sequence

from trainer.activities.course import lessons, lessons_left
from trainer.activities.exam import Exam
from trainer.activities.programme import Checklist
from trainer.drills.catalog import DRILLS, open_drill
from trainer.drills.drill import MODES
from trainer.progress import plan
from trainer.progress.entries import LESSON
from trainer.script.beats import (
    Choose,
    Option,
    Script,
    Show,
    Status,
)
from trainer.script.scenes import Sheet
from trainer.text.document import (
    Gap,
    Grid,
    Heading,
)
from trainer.text.i18n import N_, _


class Today(Checklist):
    """The daily quarter of an hour: it runs the tasks of today's plan in turn."""

    heading = N_("Today")

    def script(self) -> Script[None]:
        skills = {
            name: plan.Skill(drill.command, len(drill.levels), drill.rounds, drill.minutes)
            for name, drill in DRILLS.items()
        }
        tasks = plan.today(self.store, lessons_left(self.store), skills, time.time())
        marks: list[str] = []
        yield Status("")
        while True:
            is_over = len(marks) == len(tasks)
            yield Show(self._sheet(tasks, marks))
            match (yield Choose("", self._options(is_over=is_over))).choice:
                case "done":
                    return
                case "skip":
                    marks.append("–")
                case "exam":
                    exam = Exam(self.store)
                    yield from self.until_left(self.during(exam, exam.script()))
                case "start":
                    task = tasks[len(marks)]
                    runs = len(self.store.runs(task.name))
                    has_ended = yield from self.until_left(self._do(task))
                    if has_ended or len(self.store.runs(task.name)) > runs:
                        marks.append("✓")

    def _sheet(self, tasks: Sequence[plan.Task], marks: Sequence[str]) -> Sheet:
        signs = [*marks, "▸", *[""] * len(tasks)]
        rows = [(sign, *self._describe(task)) for sign, task in zip(signs, tasks, strict=False)]
        head = _("Today's quarter of an hour")
        if len(marks) == len(tasks):
            head = _("That is all for today. Come back tomorrow!")
        return Sheet([Heading(head), Gap(), Grid(rows)])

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
            return _("lesson"), _(lessons()[task.name.removeprefix(LESSON)].title), minutes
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

"""The exam: a fixed paper of questions, on fresh cards."""

import time

from trainer.activities.programme import Programme
from trainer.activities.progress_report import exam_line
from trainer.activities.progress_summary import next_step
from trainer.drills.catalog import DRILLS, open_drill
from trainer.progress.entries import EXAM, Run
from trainer.script.beats import Keep, Option, Script
from trainer.text.i18n import N_, _

EXAM_PAPER = (
    ("values", 3, 2), ("running", 1, 3), ("bust", 2, 2), ("decisions", 1, 2), ("tally", 1, 5),
    ("honest", 2, 4), ("tables", 1, 3), ("shuffle", 2, 2), ("foul", 1, 2),
)  # fmt: skip
"""Drill, level and questions."""
EXAM_KIND = 2
"""Stored as the exam's level. Raise it with any change of the paper: old scores do not compare."""


class Exam(Programme):
    heading = N_("Exam")

    @property
    def has_fixed_pace(self) -> bool:
        return True

    def script(self) -> Script[None]:
        questions = sum(count for *_drill, count in EXAM_PAPER)
        about = _(
            "Questions: {count}, on fresh cards, at a fixed pace and with no explanations. Half of "
            "them are about the glide. It takes about ten minutes."
        )
        yield from self.page(
            about.format(count=questions),
            exam_line(self.store),
            options=[Option("start", _("Start"), "enter")],
        )
        runs = []
        for name, level, count in EXAM_PAPER:
            drill = open_drill(name, self.store, level, "exam")
            yield from self.during(drill, drill.introduce())
            runs.append((yield from self.during(drill, drill.run(count))))
        right = sum(run.correct for run in runs)
        yield Keep(Run(time.time(), EXAM, EXAM_KIND, "exam", questions, right))
        parts = "\n".join(
            f"{_(DRILLS[run.drill].heading)}: {run.correct}/{run.asked}" for run in runs
        )
        result = _("{right} right of {asked}.").format(right=right, asked=questions)
        result += " " + next_step(self.store)
        done = [Option("done", _("Done"), "enter")]
        yield from self.page(result, parts, exam_line(self.store), options=done)

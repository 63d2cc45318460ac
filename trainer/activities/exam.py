"""The exam: a fixed paper of questions, on fresh cards."""

import time

from trainer.activities.programme import Programme
from trainer.activities.progress_report import exam_line
from trainer.drills.catalog import DRILLS, open_drill
from trainer.progress.entries import EXAM, Run
from trainer.script.beats import Keep, Option, Script
from trainer.text.i18n import N_, _

EXAM_PAPER = (
    ("values", 3, 4), ("running", 1, 3), ("bust", 2, 3), ("decisions", 1, 5), ("honest", 2, 4),
    ("shuffle", 2, 3), ("foul", 1, 3),
)  # fmt: skip
"""Drill, level and questions. Changing it would make old scores incomparable."""


class Exam(Programme):
    heading = N_("Exam")

    def script(self) -> Script[None]:
        questions = sum(count for *_drill, count in EXAM_PAPER)
        about = _(
            "Questions: {count}, on fresh cards and with no explanations. It takes about ten "
            "minutes."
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
        yield Keep(Run(time.time(), EXAM, 0, "exam", questions, sum(run.correct for run in runs)))
        parts = "\n".join(
            f"{_(DRILLS[run.drill].heading)}: {run.correct}/{run.asked}" for run in runs
        )
        yield from self.page(
            parts, exam_line(self.store), options=[Option("done", _("Done"), "enter")]
        )

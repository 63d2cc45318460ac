"""The test that ends the short path."""

import time

import numpy as np

from engine.table.random_streams import fresh_seed
from scenarios.course import Listing
from trainer.checks import catalog as checks
from trainer.checks.exercise import reply_to
from trainer.drills.catalog import open_drill
from trainer.drills.grade import Grade
from trainer.progress.entries import LESSON, Run
from trainer.progress.store import Store
from trainer.script.beats import Activity, Keep, Say, Script, Show, Status, go_on
from trainer.script.scenes import Sheet
from trainer.text.document import Block, Gap, Heading, Paragraph, Tone
from trainer.text.i18n import N_, _

SATURDAY_TEST = Listing(
    "saturday-test", N_("The test"), N_("Ten questions, with no more help than at a table.")
)
TABLES, NEEDED = 3, 8
"""So many of the questions are the tally at a table, and without it nobody passes."""
ASKED = TABLES + len(checks.SATURDAY)
_FIVE_HANDS = 2


class SaturdayTest(Activity):
    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def title(self) -> str:
        return _(SATURDAY_TEST.title)

    @property
    def has_fixed_pace(self) -> bool:
        return True

    @property
    def help(self) -> str:
        return _(
            "First keep the landing tally at {tables} tables, each from 0, for five hands. Short "
            "questions follow. Get {needed} of {asked} right. The explanations come at the end."
        ).format(tables=TABLES, needed=NEEDED, asked=ASKED)

    def script(self) -> Script[None]:
        yield Show(Sheet([Heading(self.title), Gap(), Paragraph(self.help)]))
        yield from go_on(_("Start"))
        tallies = yield from open_drill("tally", self._store, _FIVE_HANDS, "exam").run(TABLES)
        right, missed = tallies.correct, list[Block]()
        if right < TABLES:
            wrong = _("Wrong tallies: {wrong} of {tables}. The drill “The tally” trains that.")
            missed += [Gap(), Paragraph(wrong.format(wrong=TABLES - right, tables=TABLES))]
        exercises = checks.different(checks.SATURDAY, np.random.default_rng(fresh_seed()))
        for number, exercise in enumerate(exercises, TABLES + 1):
            yield Status(f"{number}/{ASKED}")
            is_right, _seconds = yield from reply_to(exercise)
            if is_right:
                right += 1
            else:
                answer = Paragraph(f"{exercise.answer_line} {exercise.explanation}")
                missed += [Gap(), Paragraph(exercise.question, Tone.STRONG), answer]
        grade = Grade.by_count(right, ASKED, NEEDED, _("Read what you missed, and take it again."))
        name = LESSON + SATURDAY_TEST.name
        yield Keep(Run(time.time(), name, 0, "test", ASKED, right, passed=grade.passed))
        yield from (Status(""), Say("", fresh=True), Show(Sheet([grade.headline(), *missed])))
        yield from go_on(_("Done"))

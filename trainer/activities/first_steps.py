"""What a new user does first: three lessons and a sample analysis."""

from dataclasses import replace

from engine import read_record
from trainer.activities.exam import Exam
from trainer.activities.programme import Programme
from trainer.files import SAMPLE
from trainer.progress.entries import LESSON
from trainer.script import beats
from trainer.script.beats import Keep, Option, Script
from trainer.text.i18n import N_, _

FIRST_LESSONS = ("first-hand", "counting", "glide")


class FirstSteps(Programme):
    heading = N_("First steps")

    def script(self) -> Script[None]:
        choice = yield from self.page(
            _(
                "Ochko is Russian 21. Its banker deals from the bottom, so he can glimpse that "
                "card and hold it back. That move is the сдвиг, or glide, and sdvig teaches you to "
                "catch it."
            ),
            _("In a quarter of an hour: a hand, a count, a glide laid open, and an analysis."),
            options=[Option("start", _("Start"), "enter"), Option("skip", _("Skip for good"), "s")],
        )
        if choice == "start":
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
                options=[Option("analyse", _("Analyse"), "enter")],
            )
            yield beats.Analyse(read_record(SAMPLE), SAMPLE.name)
        yield Keep(replace(self.store.settings(), welcomed=True))
        if choice == "start":
            offer = _(
                "From now on, t on the home screen starts your day. Take the exam now, and a later "
                "one will show what you have gained."
            )
            options = [Option("exam", _("Exam"), "e"), Option("later", _("Later"), "enter")]
            if (yield from self.page(offer, options=options)) == "exam":
                exam = Exam(self.store)
                yield from self.during(exam, exam.script())

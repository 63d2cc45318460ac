"""Asks for a probability, and grades it against the ideal observer's."""

from statistics import fmean

from engine.observer.scoring import Call, marks_lost
from trainer.drills.drill import Drill, L
from trainer.drills.grade import Grade
from trainer.presenter.chances import ask_chance
from trainer.report.judgement import calibration_chart, difficulty_line, score_lines
from trainer.script.beats import Say, Script, feedback
from trainer.text import words
from trainer.text.document import Block, Paragraph
from trainer.text.i18n import N_, _

CLOSE = 0.25
"""An answer this near the observer's is right."""
_SMALL_LOSS = 0.02
_LEANING = 0.1


class ProbabilityDrill(Drill[L]):
    """A drill whose answers are probabilities."""

    command = "drill"
    rounds = 8
    advice = N_("Work on weighing what you see: be sure only when much points one way.")

    @property
    def share(self) -> float:
        """The chance of a cheat before any card is seen."""
        raise NotImplementedError

    def pass_mark(self) -> str:
        return _(
            "To pass: 50 points. Reading all that showed earns 100, and giving the same answer "
            "every time earns about 0."
        )

    def grade(self) -> Grade:
        """Points are the share of a blind answer's loss that the user's answers avoid."""
        calls = self.calls()
        lost = marks_lost(calls)
        blind = marks_lost([call._replace(said=self.share) for call in calls])
        allowed = max(blind / 2, min(_SMALL_LOSS, 0.9 * blind))
        # Where the cards said little, the scale is eased so that the pass mark is still 50.
        points = max(0, int(100 - 50 * lost / allowed)) if allowed else 0
        score = _("{points} of 100 points, and you need 50").format(points=points)
        return Grade(points >= 50, score, self.advise(calls))

    def advise(self, calls: list[Call]) -> str:
        leaning = fmean(call.said - call.ideal for call in calls)
        if leaning > _LEANING:
            return _("You suspect too readily. Work on letting honest deals pass.")
        if leaning < -_LEANING:
            return _("You trust too readily. Work on noticing what gives a cheat away.")
        return _(self.advice)

    def judge(self, question: str, ideal: float, *, cheat: bool) -> Script[Say]:
        """Returns the feedback, for the drill to show if it explains."""
        said, seconds = yield from ask_chance(question)
        is_close = abs(said - ideal) <= CLOSE
        yield self.keep(is_close, seconds, Call(said, ideal, cheat))
        both = _("You said {said}, and what showed makes it {ideal}.")
        return feedback(is_close, both.format(said=words.percent(said), ideal=words.percent(ideal)))

    def statistics(self) -> list[Block]:
        lines = list(score_lines(self.calls()))
        if d_prime := getattr(self.level, "d_prime", None):
            lines.append(difficulty_line(d_prime))
        return [*map(Paragraph, lines), calibration_chart(self.calls())]

"""How a drill, a check or a season went."""

from typing import NamedTuple

from trainer.text.document import Heading, Tone
from trainer.text.i18n import _


class Grade(NamedTuple):
    """In words for someone who knows no statistics."""

    passed: bool
    score: str
    """What was reached, beside what a pass needs."""
    advice: str
    """What to work on, if it was not passed."""

    @classmethod
    def by_count(cls, right: int, asked: int, needed: int, advice: str) -> "Grade":
        score = _("{right} right of {asked}, and you need {needed}")
        return cls(right >= needed, score.format(right=right, asked=asked, needed=needed), advice)

    def headline(self, *, counts: bool = True) -> Heading:
        """A run that only a test could pass does not count."""
        if not self.passed:
            failed = _("Not passed: {score}. {advice}")
            return Heading(failed.format(score=self.score, advice=self.advice))
        if counts:
            return Heading(_("★ Passed: {score}.").format(score=self.score), Tone.GOOD)
        practice = _("Not passed yet: only a test counts. But this run would do: {score}.")
        return Heading(practice.format(score=self.score))

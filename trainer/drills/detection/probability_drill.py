"""Asks for a probability, and grades it against the ideal observer's."""

from collections.abc import Iterator

from engine.observer.scoring import Call, marks_lost
from trainer.drills.drill import Drill, L
from trainer.progress.entries import Run
from trainer.report.judgement import calibration_chart, score_lines
from trainer.script.beats import Choose, Option, Script, feedback
from trainer.text import words
from trainer.text.document import (
    Block,
    Paragraph,
)
from trainer.text.i18n import _

CHANCES = {"0": 0.02, **{str(tenth): tenth / 10 for tenth in range(1, 10)}, "x": 0.98}
CLOSE = 0.25
"""An answer this near the observer's is right."""
_SMALL_LOSS = 0.02


class ProbabilityDrill(Drill[L]):
    """A drill whose answers are probabilities."""

    command = "drill"
    rounds = 8

    @property
    def share(self) -> float:
        """The chance of a cheat before any card is seen."""
        raise NotImplementedError

    def pass_mark(self) -> str:
        return _("To pass: stay close to the answers of the ideal observer, who misses nothing.")

    def passes(self) -> bool:
        calls = self.calls()
        blind = marks_lost([call._replace(said=self.share) for call in calls])
        return marks_lost(calls) <= max(blind / 2, min(_SMALL_LOSS, 0.9 * blind))

    def judge(self, question: str, ideal: float, *, cheat: bool) -> Script[None]:
        options = [
            Option(str(chance), words.percent(chance), key) for key, chance in CHANCES.items()
        ]
        reply = yield Choose(question, options)
        said = float(reply.choice)
        is_close = abs(said - ideal) <= CLOSE
        yield self.keep(is_close, reply.seconds, Call(said, ideal, cheat))
        if self.explains:
            both = _("You said {said}; on what you saw, the ideal observer says {ideal}.")
            yield feedback(
                is_close, both.format(said=words.percent(said), ideal=words.percent(ideal))
            )

    def results(self, run: Run) -> Iterator[Block]:
        yield from map(Paragraph, score_lines(self.calls()))
        yield calibration_chart(self.calls())

"""A user's judgement beside the ideal observer's."""

from collections.abc import Iterator, Sequence

from engine.observer import scoring
from engine.observer.scoring import Call, Estimate
from trainer.text import words
from trainer.text.document import Chart
from trainer.text.i18n import _


def _estimate(estimate: Estimate, *, signed: bool = False) -> str:
    return f"{words.number(estimate.value, 1, signed=signed)} ± {words.number(estimate.error, 1)}"


def score_lines(calls: Sequence[Call]) -> Iterator[str]:
    yield _("Brier score, lower is better: {yours}; the ideal observer's: {ideal}.").format(
        yours=words.number(scoring.brier(calls), 3),
        ideal=words.number(scoring.brier(scoring.as_ideal(calls)), 3),
    )
    yield from detection_lines(calls)


def detection_lines(calls: Sequence[Call]) -> Iterator[str]:
    yours, ideal = scoring.detection(calls), scoring.detection(scoring.as_ideal(calls))
    if not (yours and ideal):
        yield _("Sensitivity can be measured once both kinds have come.")
        return
    yield _("Sensitivity, d′: {yours}; his: {ideal}. 0 is a coin toss.").format(
        yours=_estimate(yours.sensitivity), ideal=_estimate(ideal.sensitivity)
    )
    yield _("Readiness to accuse: {yours}; his: {ideal}. Above 0 is eager.").format(
        yours=_estimate(yours.readiness, signed=True), ideal=_estimate(ideal.readiness, signed=True)
    )


def difficulty_line(d_prime: float) -> str:
    return _(
        "The ideal observer misses nothing that shows. Over many runs his d′ here is {value}."
    ).format(value=words.number(d_prime, 1))


def calibration_chart(calls: Sequence[Call]) -> Chart:
    ticks = {share: words.percent(share) for share in (0, 0.25, 0.5, 0.75, 1)}
    points = [(said, happened) for said, happened, _count in scoring.calibration(calls)]
    title = _("How often it was so (up), by what you said (across); dots: perfect")
    return Chart(title, points, ticks, ticks, guide=((0, 0), (1, 1)), joined=False)

"""The evidence after each hand or deck, as a chart."""

import math

from engine.detect.verdict import Verdict
from trainer.text import words
from trainer.text.document import Chart
from trainer.text.i18n import _
from trainer.text.ticks import counting_ticks, round_ticks

_MOST_POINTS = 400


def evidence_chart(verdict: Verdict, height: int = 13) -> Chart:
    curve, alarm = [0.0, *verdict.curve.tolist()], -math.log10(verdict.alpha)
    # Thinning must not lose the peak, or the chart could contradict the verdict.
    kept = {*range(0, len(curve), 1 + len(curve) // _MOST_POINTS), curve.index(max(curve))}
    x_ticks = counting_ticks(len(curve) - 1)
    y_ticks = round_ticks(min(curve), max(alarm, *curve), most=4)
    return Chart(
        (
            _("Evidence against a fair deal, by hand (dots: the alarm)")
            if verdict.contents.kind == "hands"
            else _("Evidence against a fair shuffle, by deck (dots: the alarm)")
        ),
        [(x, curve[x]) for x in sorted({*kept, len(curve) - 1})],
        x_ticks,
        {tick: words.power_of_ten(tick) for tick in y_ticks},
        guide=((0, alarm), (max(x_ticks), alarm)),
        height=height,
    )

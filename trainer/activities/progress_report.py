"""The statistics of the user's progress, as tables and charts."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

from engine.observer import scoring
from trainer.activities.progress_summary import summary
from trainer.drills.catalog import DRILLS
from trainer.drills.detection.probability_drill import ProbabilityDrill
from trainer.progress import plan
from trainer.progress.entries import EXAM
from trainer.progress.levels import level_stars, record_of
from trainer.progress.store import Store
from trainer.report.judgement import calibration_chart, score_lines
from trainer.text import words
from trainer.text.document import Block, Chart, Document, Gap, Grid, Heading, Paragraph
from trainer.text.i18n import _
from trainer.text.ticks import counting_ticks, round_ticks

_RUNS_PLOTTED = 60
_CALLS_KEPT = 2000
_CALLS_A_POINT = 24


def exam_line(store: Store) -> str:
    exams = store.runs(EXAM)
    if not exams:
        return _("No exam has been taken yet.")
    exams = [run for run in exams if run.level == exams[0].level]
    last, first = (run.correct / run.asked for run in (exams[0], exams[-1]))
    if len(exams) == 1:
        return _("First exam of this kind: {score}.").format(score=words.percent(first))
    error = math.sqrt((first * (1 - first) + last * (1 - last)) / exams[0].asked)
    return _(
        "Exams: first {first}, latest {last}; a gain of {gain} points, give or take {error}."
    ).format(
        first=words.percent(first),
        last=words.percent(last),
        gain=words.number(100 * (last - first), signed=True),
        error=words.number(100 * error),
    )


def drills_page(store: Store) -> Iterator[Block]:
    passed, weak = store.passed(), plan.weakest(store, list(DRILLS))
    rows = [[_("Drill"), _("Levels"), _("Lately"), ""]]
    for name, drill in DRILLS.items():
        right, asked = store.recent(name)
        stars = level_stars(name, len(drill.levels), passed)
        bar = "━" * round(10 * right / asked) if asked else ""
        lately = f"{words.percent(right / asked):>4} {bar}" if asked else "–"
        remark = _("← your weakest skill") if name == weak else ""
        rows.append([_(drill.heading), stars, lately, remark])
    yield from (Paragraph(exam_line(store)), Grid(rows, has_header=True))


def played_levels(store: Store) -> list[tuple[str, int]]:
    played = store.played()
    return [(name, level) for name in DRILLS for level in range(1, 10) if (name, level) in played]


def _over_time(title: str, values: Sequence[float], ticks: dict[float, str]) -> Chart:
    points = list(enumerate(values, 1))
    return Chart(
        title, points, counting_ticks(len(values)), ticks, joined=len(values) > 1, height=9
    )


def level_page(store: Store, name: str, level: int) -> Iterator[Block]:
    drill = DRILLS[name]
    every = [run for run in store.runs(name) if run.level == level and run.asked]
    runs = every[:_RUNS_PLOTTED][::-1]
    title = f"{_(drill.heading)} · {_(drill.levels[level - 1].title)}"
    if (best := record_of(every)) is not None:
        title += ". " + _("Your record: {seconds} s.").format(seconds=words.number(best, 1))
    yield Heading(title)
    shares: dict[float, str] = {share: words.percent(share) for share in (0, 0.5, 1)}
    yield _over_time(_("Accuracy, by run"), [run.correct / run.asked for run in runs], shares)
    seconds = [run.seconds for run in runs]
    ticks = {tick: f"{tick:g}" for tick in round_ticks(0, max(seconds, default=1), 2)}
    yield _over_time(_("Seconds an answer, by run"), seconds, ticks)


def _calls(store: Store) -> list[scoring.Call]:
    names = [name for name, drill in DRILLS.items() if issubclass(drill, ProbabilityDrill)]
    return [
        scoring.Call(said, ideal, bool(cheat))
        for said, ideal, cheat in store.calls(names, _CALLS_KEPT)
    ]


def calibration_page(store: Store) -> Iterator[Block]:
    if not (calls := _calls(store)):
        yield Paragraph(_("Calibration and d′ appear once you have judged some bankers."))
        return
    yield from map(Paragraph, score_lines(calls))
    yield calibration_chart(calls)


def judgement_page(store: Store) -> Iterator[Block]:
    calls = _calls(store)
    blocks = [
        calls[start : start + _CALLS_A_POINT] for start in range(0, len(calls), _CALLS_A_POINT)
    ]
    if not (found := [d.sensitivity.value for d in map(scoring.detection, blocks) if d]):
        return
    ticks = {tick: words.number(tick) for tick in round_ticks(min(0, *found), max(found), 3)}
    yield _over_time(_("Sensitivity, d′, by block of 24 calls"), found, ticks)
    gaps = [100 * fmean(abs(call.said - call.ideal) for call in block) for block in blocks]
    ticks = {tick: f"{tick:g}%" for tick in round_ticks(0, max(gaps), 2)}
    yield _over_time(_("How far your probabilities are from the ideal, by block"), gaps, ticks)


def stats_document(store: Store, drill: str | None) -> Document:
    """Every page in a row, with the levels of one drill, or else the level last played."""
    levels = played_levels(store)
    if drill:
        shown = [(name, level) for name, level in levels if name == drill]
    else:
        latest = ((run.drill, run.level) for run in store.runs(limit=50))
        shown = [level for level in latest if level in levels][:1]
    pages = [summary(store), drills_page(store), *(level_page(store, *level) for level in shown)]
    pages += [calibration_page(store), judgement_page(store)]
    blocks: list[Block] = []
    for page in map(list, pages):
        if page:
            blocks += [*page, Gap()]
    return blocks

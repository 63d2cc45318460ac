"""The user's progress as tables, charts and exports."""

import csv
import io
import math
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from statistics import fmean

from rich.console import RenderableType
from rich.text import Text

from engine.observer import scoring
from scenarios import course
from trainer.drills.catalog import DRILLS
from trainer.drills.detection.probability_drill import ProbabilityDrill
from trainer.progress import plan
from trainer.progress.entries import EXAM, LESSON, Answer, Run
from trainer.progress.levels import record_of, streak
from trainer.progress.store import Store
from trainer.report.chart import Chart, counting_ticks, round_ticks
from trainer.report.judgement import calibration_chart, score_lines
from trainer.report.layout import headed
from trainer.text import words
from trainer.text.i18n import _

FORMAT = 1
_RUNS_PLOTTED = 60
_CALLS_KEPT = 2000
_CALLS_A_POINT = 24


def exam_line(store: Store) -> str:
    exams = store.runs(EXAM)
    if not exams:
        return _("No exam has been taken yet.")
    last, first = (run.correct / run.asked for run in (exams[0], exams[-1]))
    if len(exams) == 1:
        return _("First exam: {score}.").format(score=words.percent(first))
    error = math.sqrt((first * (1 - first) + last * (1 - last)) / exams[0].asked)
    return _(
        "Exams: first {first}, latest {last}; a gain of {gain} points, give or take {error}."
    ).format(
        first=words.percent(first),
        last=words.percent(last),
        gain=words.number(100 * (last - first), signed=True),
        error=words.number(100 * error),
    )


def overview(store: Store) -> Iterator[RenderableType]:
    passed, weak = store.passed(), plan.weakest(store, list(DRILLS))
    rows = [[_("Drill"), _("Levels"), _("Lately"), ""]]
    for name, drill in DRILLS.items():
        right, asked = store.recent(name)
        stars = "".join("★" if (name, n + 1) in passed else "☆" for n in range(len(drill.levels)))
        bar = "━" * round(10 * right / asked) if asked else ""
        lately = f"{words.percent(right / asked):>4} {bar}" if asked else "–"
        rows.append([_(drill.heading), stars, lately, _("← your weakest skill") * (name == weak)])
    lessons = sum((LESSON + name, 0) in passed for name in course.files())
    summary = _("Days in a row: {days}. Lessons: {read} of {lessons}.").format(
        days=streak(store.days(), date.today()), read=lessons, lessons=len(course.files())
    )
    yield from (Text(summary, "bold"), Text(exam_line(store)), headed(rows))


def played_levels(store: Store) -> list[tuple[str, int]]:
    played = store.played()
    return [(name, level) for name in DRILLS for level in range(1, 10) if (name, level) in played]


def _over_time(title: str, values: Sequence[float], ticks: dict[float, str]) -> Chart:
    points = list(enumerate(values, 1))
    return Chart(
        title, points, counting_ticks(len(values)), ticks, joined=len(values) > 1, height=9
    )


def level_page(store: Store, name: str, level: int) -> Iterator[RenderableType]:
    drill = DRILLS[name]
    every = [run for run in store.runs(name) if run.level == level and run.asked]
    runs = every[:_RUNS_PLOTTED][::-1]
    title = f"{_(drill.heading)} · {_(drill.levels[level - 1].title)}"
    if (best := record_of(every)) is not None:
        title += ". " + _("Your record: {seconds} s.").format(seconds=words.number(best, 1))
    yield Text(title, "bold")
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


def calibration_page(store: Store) -> Iterator[RenderableType]:
    if not (calls := _calls(store)):
        yield Text(_("Calibration and d′ appear once you have judged some bankers."))
        return
    yield from map(Text, score_lines(calls))
    yield calibration_chart(calls)


def judgement_page(store: Store) -> Iterator[RenderableType]:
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


def _stamped(entry: Answer | Run) -> dict[str, object]:
    return entry._asdict() | {
        "at": datetime.fromtimestamp(entry.at, UTC).isoformat(timespec="seconds")
    }


def progress_json(store: Store) -> dict[str, object]:
    passed = store.passed()
    drills = [
        {
            "drill": name,
            "level": level,
            "passed": (name, level) in passed,
            "record": record_of(run for run in store.runs(name) if run.level == level),
        }
        for name, level in played_levels(store)
    ]
    return {
        "format": FORMAT,
        "streak": streak(store.days(), date.today()),
        "weakest": plan.weakest(store, list(DRILLS)),
        "lessons": [name for name in course.files() if (LESSON + name, 0) in passed],
        "levels": drills,
        "runs": [_stamped(run) for run in reversed(store.runs())],
        "answers": [_stamped(answer) for answer in store.answers()],
    }


def answers_csv(store: Store) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, Answer._fields, lineterminator="\n")
    writer.writeheader()
    writer.writerows(map(_stamped, store.answers()))
    return text.getvalue()

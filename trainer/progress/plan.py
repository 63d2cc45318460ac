"""What to do today."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from trainer.progress.entries import EXAM, LESSON, Mode
from trainer.progress.levels import next_level
from trainer.progress.store import Store

MINUTES = 15
_LESSON_MINUTES = 4
_REVIEW_MINUTES = 4
_EXAM_EVERY = 14 * 86400
_READY = 0.85
"""A practice run this good is followed by a test."""
_FEWEST = 5


class Skill(NamedTuple):
    """What the plan needs to know of a drill."""

    command: str
    levels: int
    rounds: int
    minutes: float


class Task(NamedTuple):
    """One part of the plan for a day."""

    name: str
    """A drill, or LESSON and a scenario."""
    minutes: float
    level: int = 0
    mode: Mode = "practice"
    topics: tuple[str, ...] = ()


def weakest(store: Store, drills: Sequence[str]) -> str | None:
    """By its latest answers, shrunk toward a half so that one bad run does not decide."""
    recent = {name: store.recent(name) for name in drills}
    tried = {
        name: (right + 1) / (asked + 2)
        for name, (right, asked) in recent.items()
        if asked >= _FEWEST
    }
    return min(tried, key=tried.__getitem__, default=None)


def exam_is_due(store: Store, now: float) -> bool:
    return all(now - run.at > _EXAM_EVERY for run in store.runs(EXAM, 1))


def today(
    store: Store, lessons_left: Sequence[str], skills: Mapping[str, Skill], now: float
) -> list[Task]:
    """The next lesson, the weakest skill, the cases that are due, and new ground for the rest."""
    passed = store.passed()
    tasks = [Task(LESSON + name, _LESSON_MINUTES) for name in lessons_left[:1]]

    def practise(name: str) -> Task:
        skill = skills[name]
        level = next_level(name, skill.levels, passed)
        is_ready = any(
            run.level == level and run.mode == "practice" and run.correct >= _READY * run.asked
            for run in store.runs(name, 1)
        )
        return Task(
            name,
            skill.minutes,
            level,
            "test" if is_ready and skill.command == "count" else "practice",
        )

    weak = weakest(store, list(skills))
    tasks += [practise(weak)] if weak else []
    tasks += _reviews(store, skills, now)

    def ground(name: str) -> tuple[int, int]:
        kin = [other for other, skill in skills.items() if skill.command == skills[name].command]
        return sum(drill == name for drill, _level in passed), kin.index(name)

    for name in sorted(skills, key=ground):
        if (
            name != weak
            and sum(task.minutes for task in tasks) + skills[name].minutes <= MINUTES + 1
        ):
            tasks.append(practise(name))
    return tasks


def _reviews(store: Store, skills: Mapping[str, Skill], now: float) -> list[Task]:
    taken, minutes = [], 0.0
    for case in store.due(now):
        skill = skills.get(case.drill)
        if skill and 1 <= case.level <= skill.levels and minutes < _REVIEW_MINUTES:
            taken.append(case)
            minutes += skill.minutes / skill.rounds
    tasks = []
    for (name, level), cases in groupby(sorted(taken), key=lambda case: case[:2]):
        topics, skill = tuple(case.topic for case in cases), skills[name]
        tasks.append(
            Task(name, len(topics) * skill.minutes / skill.rounds, level, "review", topics)
        )
    return tasks

"""The screens that the home screen leads to. Each is imported late, for a quick first frame."""

from functools import partial
from typing import TYPE_CHECKING

from textual.screen import Screen

from trainer.progress.store import Store
from trainer.tui.base_app import Route

if TYPE_CHECKING:
    from trainer.script.beats import Activity


def stage(activity: "Activity") -> Screen[None]:
    from trainer.tui.screens.stage import Stage

    return Stage(activity)


def first_steps(store: Store) -> Screen[None]:
    from trainer.activities.first_steps import FirstSteps

    return stage(FirstSteps(store))


def today(store: Store) -> Screen[None]:
    from trainer.activities.today import Today

    return stage(Today(store))


def exam(store: Store) -> Screen[None]:
    from trainer.activities.exam import Exam

    return stage(Exam(store))


def progress(store: Store) -> Screen[None]:
    from trainer.activities.progress_pages import ProgressPages

    return stage(ProgressPages(store))


def play(store: Store) -> Screen[None]:
    from trainer.tui.screens.form import TableForm

    return TableForm()


def settings(store: Store) -> Screen[None]:
    from trainer.tui.screens.form import SettingsForm

    return SettingsForm()


def lessons(store: Store) -> Screen[None]:
    from trainer.tui.screens.course_menus import LessonMenu

    return LessonMenu()


def drills(command: str, store: Store) -> Screen[None]:
    from trainer.tui.screens.course_menus import DrillMenu

    return DrillMenu(command)


def bankers(store: Store) -> Screen[None]:
    from trainer.evenings.store import EveningStore
    from trainer.tui.screens.bankers import BankersScreen

    return BankersScreen(EveningStore())


FROM_HOME: dict[str, Route] = {
    "first-steps": first_steps,
    "today": today,
    "play": play,
    "lessons": lessons,
    "count": partial(drills, "count"),
    "drill": partial(drills, "drill"),
    "bankers": bankers,
    "progress": progress,
    "exam": exam,
    "settings": settings,
}
"""By the id of a line on the home screen."""

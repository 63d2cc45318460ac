"""The screens that the home screen leads to. Each is imported late, for a quick first frame."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.screen import Screen

from trainer.progress.store import Store

if TYPE_CHECKING:
    from trainer.drills.beats import Activity

Door = Callable[[Store], Screen[None]]


def stage(activity: "Activity") -> Screen[None]:
    from trainer.screens.stage import Stage

    return Stage(activity)


def first_steps(store: Store) -> Screen[None]:
    from trainer.drills.programmes import FirstSteps

    return stage(FirstSteps(store))


def today(store: Store) -> Screen[None]:
    from trainer.drills.programmes import Today

    return stage(Today(store))


def exam(store: Store) -> Screen[None]:
    from trainer.drills.programmes import Exam

    return stage(Exam(store))


def progress(store: Store) -> Screen[None]:
    from trainer.drills.looking_back import LookingBack

    return stage(LookingBack(store))


def play(store: Store) -> Screen[None]:
    from trainer.screens.form import TableForm

    return TableForm()


def settings(store: Store) -> Screen[None]:
    from trainer.screens.form import SettingsForm

    return SettingsForm()


def lessons(store: Store) -> Screen[None]:
    from trainer.screens.choosing import LessonMenu

    return LessonMenu()


def drills(command: str, store: Store) -> Screen[None]:
    from trainer.screens.choosing import DrillMenu

    return DrillMenu(command)


def analyse(store: Store) -> Screen[None]:
    from trainer.screens.picking import RecordMenu

    return RecordMenu()


def record(store: Store) -> Screen[None]:
    from trainer.journal import Journal, todays_path
    from trainer.screens.recording import Recording

    return Recording(Journal(todays_path()))

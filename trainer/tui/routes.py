"""The screens that the home screen leads to. Each is imported late, for a quick first frame."""

from typing import TYPE_CHECKING

from textual.screen import Screen

from trainer.progress.store import Store
from trainer.tui.base_app import Route

if TYPE_CHECKING:
    from trainer.script.beats import Activity


def stage(activity: "Activity") -> Screen[None]:
    from trainer.tui.screens.stage import Stage

    return Stage(activity)


def saturday(store: Store) -> Screen[None]:
    from trainer.activities.saturday import Saturday

    return stage(Saturday(store))


def today(store: Store) -> Screen[None]:
    from trainer.activities.today import Today

    return stage(Today(store))


def puzzles(store: Store) -> Screen[None]:
    from trainer.activities.puzzles import Puzzles

    return stage(Puzzles(store))


def progress(store: Store) -> Screen[None]:
    from trainer.activities.progress_pages import ProgressPages

    return stage(ProgressPages(store))


def play(store: Store) -> Screen[None]:
    from trainer.tui.screens.form import TableForm

    return TableForm()


def settings(store: Store) -> Screen[None]:
    from trainer.tui.screens.form import SettingsForm

    return SettingsForm()


def learn(store: Store) -> Screen[None]:
    from trainer.tui.screens.course_menus import learning_menu

    return learning_menu()


def drills(command: str, store: Store) -> Screen[None]:
    from trainer.tui.screens.course_menus import drill_menu

    return drill_menu(command)


def bankers(store: Store) -> Screen[None]:
    from trainer.evenings.store import EveningStore
    from trainer.tui.screens.bankers import BankersScreen

    return BankersScreen(EveningStore())


FROM_HOME: dict[str, Route] = {
    "saturday": saturday,
    "today": today,
    "play": play,
    "puzzles": puzzles,
    "learn": learn,
    "bankers": bankers,
    "progress": progress,
    "settings": settings,
}
"""By the id of a line on the home screen."""

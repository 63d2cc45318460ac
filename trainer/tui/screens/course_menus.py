"""The menus of lessons, drills and levels."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.screen import Screen

from trainer.activities.course import CHAPTERS, open_lesson
from trainer.activities.course_menus import (
    STUDY_ROOM,
    drill_items,
    learning_items,
    lesson_items,
    level_items,
)
from trainer.activities.exam import Exam
from trainer.activities.study_room import StudyRoom
from trainer.drills import catalog
from trainer.drills.drill import MODES
from trainer.progress.entries import Mode
from trainer.progress.store import Store
from trainer.script.menus import MenuItem
from trainer.text.i18n import N_, _
from trainer.tui.keys import bind
from trainer.tui.screens.menu import Menu
from trainer.tui.screens.stage import Stage


def learning_menu() -> Menu:
    about = _(
        "The first chapter is all that you need for a game. The others, and the drills, go "
        "deeper. Nothing is locked."
    )
    return Menu(_("Learn"), about, learning_items, _from_learning)


def _from_learning(line: str, store: Store) -> Screen[None]:
    if line.isdecimal():
        about = _(
            "Each lesson takes a few minutes, and ends in a check on fresh cards. ★ marks a check "
            "passed. Take the lessons in order, or open any."
        )
        chapter = CHAPTERS[int(line) - 1]
        return Menu(_(chapter.title), about, partial(lesson_items, chapter), _from_learning)
    if line in ("count", "drill"):
        return drill_menu(line)
    return Stage(Exam(store) if line == "exam" else open_lesson(line, store))


def drill_menu(command: str) -> Menu:
    return Menu(
        _("Counting drills") if command == "count" else _("Detection drills"),
        _("The drills run from easiest to hardest, and all are open. ★ marks a level passed."),
        partial(drill_items, command),
        lambda line, _store: Stage(StudyRoom()) if line == STUDY_ROOM else LevelMenu(line),
    )


class LevelMenu(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [bind("t", "mode", N_("Practice or test"))]

    def __init__(self, name: str) -> None:
        self._drill = catalog.DRILLS[name]
        self._mode: Mode = "practice"
        about = _(
            "Practice explains every answer; a test gives no help, like a table. t switches "
            "between them. A record needs a test with every answer right. All levels are open."
        )
        super().__init__(_(self._drill.heading), about, self._levels, self._stage)

    def _levels(self, store: Store) -> Sequence[MenuItem]:
        self.bar.status.update(_("mode: {mode}").format(mode=_(MODES[self._mode])))
        return level_items(self._drill.name, store)

    def _stage(self, level: str, store: Store) -> Stage:
        return Stage(catalog.open_drill(self._drill.name, store, int(level), self._mode))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "mode" or self._drill.has_test

    def action_mode(self) -> None:
        self._mode = "test" if self._mode == "practice" else "practice"
        self.fill()

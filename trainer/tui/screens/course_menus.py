"""The menus of lessons, drills and levels."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from trainer.activities.course import CHAPTERS, Chapter, open_lesson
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
from trainer.script.menus import MenuItem
from trainer.text.i18n import N_, _
from trainer.tui.keys import bind
from trainer.tui.screens.menu import Menu
from trainer.tui.screens.stage import Stage


class LearningMenu(Menu):
    def __init__(self) -> None:
        super().__init__(_("Learn"))

    @property
    def help_text(self) -> str:
        return _(
            "The first chapter is all that you need for a game. The others, and the drills, go "
            "deeper. Nothing is locked."
        )

    def items(self) -> Sequence[MenuItem]:
        return learning_items(self.sdvig.store)

    def open(self, item_id: str) -> None:
        if item_id.isdecimal():
            self.app.push_screen(LessonMenu(CHAPTERS[int(item_id) - 1]))
        elif item_id in ("count", "drill"):
            self.app.push_screen(DrillMenu(item_id))
        elif item_id == "exam":
            self.app.push_screen(Stage(Exam(self.sdvig.store)))
        else:
            self.app.push_screen(Stage(open_lesson(item_id, self.sdvig.store)))


class LessonMenu(Menu):
    def __init__(self, chapter: Chapter) -> None:
        super().__init__(_(chapter.title))
        self._chapter = chapter

    @property
    def help_text(self) -> str:
        return _(
            "Each lesson takes a few minutes, and ends in a check on fresh cards. ★ marks a check "
            "passed. Take the lessons in order, or open any."
        )

    def items(self) -> Sequence[MenuItem]:
        return lesson_items(self._chapter, self.sdvig.store)

    def open(self, item_id: str) -> None:
        self.app.push_screen(Stage(open_lesson(item_id, self.sdvig.store)))


class DrillMenu(Menu):
    def __init__(self, command: str) -> None:
        super().__init__(_("Counting drills") if command == "count" else _("Detection drills"))
        self._command = command

    @property
    def help_text(self) -> str:
        return _(
            "The drills run from easiest to hardest, and all are open. ★ marks a level passed."
        )

    def items(self) -> Sequence[MenuItem]:
        return drill_items(self._command, self.sdvig.store)

    def open(self, item_id: str) -> None:
        self.app.push_screen(Stage(StudyRoom()) if item_id == STUDY_ROOM else LevelMenu(item_id))


class LevelMenu(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [bind("t", "mode", N_("Practice or test"))]

    def __init__(self, name: str) -> None:
        self._drill = catalog.DRILLS[name]
        super().__init__(_(self._drill.heading))
        self._mode: Mode = "practice"

    @property
    def help_text(self) -> str:
        return _(
            "Practice explains every answer; a test gives no help, like a table. t switches "
            "between them. A record needs a test with every answer right. All levels are open."
        )

    def items(self) -> Sequence[MenuItem]:
        self.bar.status.update(_("mode: {mode}").format(mode=_(MODES[self._mode])))
        return level_items(self._drill.name, self.sdvig.store)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "mode" or self._drill.has_test

    def action_mode(self) -> None:
        self._mode = "test" if self._mode == "practice" else "practice"
        self.fill()

    def open(self, item_id: str) -> None:
        drill = catalog.open_drill(self._drill.name, self.sdvig.store, int(item_id), self._mode)
        self.app.push_screen(Stage(drill))

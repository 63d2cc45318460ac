"""The menus of lessons, drills and levels."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from scenarios import course
from trainer.drills import catalog
from trainer.drills.drill import MODES, Setup
from trainer.progress.entries import LESSON, Mode
from trainer.progress.levels import next_level, record_of
from trainer.text import words
from trainer.text.i18n import N_, _
from trainer.tui.keys import bind
from trainer.tui.screens.menu import Menu, MenuItem
from trainer.tui.screens.stage import Stage

_LESSON_KEYS = "123456789abcdefghijklmnop"


class LessonMenu(Menu):
    def __init__(self) -> None:
        super().__init__(_("Lessons"))

    @property
    def help_text(self) -> str:
        return _(
            "Each lesson takes a few minutes. Take them in order, or open any. ★ marks those done."
        )

    def entries(self) -> Sequence[MenuItem]:
        passed = self.sdvig.store.passed()
        return [
            MenuItem(
                key,
                _(title),
                "★" * ((LESSON + name, 0) in passed),
                partial(self._open, name),
                _(summary),
            )
            for key, (name, title, summary) in zip(_LESSON_KEYS, course.listings(), strict=False)
        ]

    def first_lit(self) -> int:
        return next((place for place, entry in enumerate(self.entries()) if not entry.hint), 0)

    def _open(self, name: str) -> None:
        from trainer.activities.lesson import Lesson

        self.app.push_screen(Stage(Lesson.built_in(name, self.sdvig.settings)))


class DrillMenu(Menu):
    def __init__(self, command: str) -> None:
        super().__init__(_("Counting drills") if command == "count" else _("Detection drills"))
        self._drills = catalog.under(command)

    @property
    def help_text(self) -> str:
        return _(
            "The drills run from easiest to hardest, and all are open. ★ marks a level passed."
        )

    def entries(self) -> Sequence[MenuItem]:
        passed, entries = self.sdvig.store.passed(), []
        for key, drill in enumerate(self._drills, 1):
            levels = range(1, len(drill.levels) + 1)
            stars = "".join("★" if (drill.name, level) in passed else "☆" for level in levels)
            action = partial(self._open, drill.name)
            about = drill(Setup()).briefing().partition("\n")[0]
            entries.append(
                MenuItem(str(key), _(drill.heading), f"{stars:<6}{_(drill.summary)}", action, about)
            )
        return entries

    def _open(self, name: str) -> None:
        self.app.push_screen(LevelMenu(name))


class LevelMenu(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [bind("t", "mode", N_("Practice or test"))]

    def __init__(self, name: str) -> None:
        self._drill = catalog.DRILLS[name]
        super().__init__(_(self._drill.heading))
        self._mode: Mode = "practice"

    @property
    def help_text(self) -> str:
        return _(
            "Practice explains every answer; a test explains nothing. t switches between them. A "
            "record needs a test with every answer right. Every level is open."
        )

    def entries(self) -> Sequence[MenuItem]:
        store, drill, entries = self.sdvig.store, self._drill, []
        passed, runs = store.passed(), store.runs(drill.name)
        self.bar.status.update(_("mode: {mode}").format(mode=_(MODES[self._mode])))
        for number, level in enumerate(drill.levels, 1):
            hint = "★" if (drill.name, number) in passed else "☆"
            if (best := record_of(run for run in runs if run.level == number)) is not None:
                hint += "  " + _("Your record: {seconds} s.").format(seconds=words.number(best, 1))
            about = drill(Setup(level=number)).help
            entries.append(
                MenuItem(
                    str(number),
                    _(level.title).capitalize(),
                    hint,
                    partial(self._open, number),
                    about,
                )
            )
        return entries

    def first_lit(self) -> int:
        return next_level(self._drill.name, len(self._drill.levels), self.sdvig.store.passed()) - 1

    def action_mode(self) -> None:
        self._mode = "test" if self._mode == "practice" else "practice"
        self.fill()

    def _open(self, level: int) -> None:
        drill = catalog.open_drill(self._drill.name, self.sdvig.store, level, self._mode)
        self.app.push_screen(Stage(drill))

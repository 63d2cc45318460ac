"""The lines of the menus of lessons, drills and levels."""

from trainer.activities.course import lessons
from trainer.drills import catalog
from trainer.drills.drill import Setup
from trainer.progress.entries import LESSON
from trainer.progress.levels import level_stars, next_level, record_of
from trainer.progress.store import Store
from trainer.script.menus import MenuItem
from trainer.text import words
from trainer.text.i18n import _

_LESSON_KEYS = "123456789abcdefghijklmnopqrstuvwxyz"
STUDY_ROOM = "study-room"


def lesson_items(store: Store) -> list[MenuItem]:
    passed, items = store.passed(), []
    for key, (name, title, summary) in zip(_LESSON_KEYS, lessons(), strict=False):
        is_done = (LESSON + name, 0) in passed
        star = "★" if is_done else ""
        items.append(MenuItem(name, _(title), key, star, _(summary), is_next=not is_done))
    return items


def drill_items(command: str, store: Store) -> list[MenuItem]:
    passed, items = store.passed(), []
    if command == "drill":
        about = _("An honest draw beside a glide, frame by frame, with each sign pointed at.")
        hint = f"{'':<6}{_('See the glide in slow motion')}"
        items.append(MenuItem(STUDY_ROOM, _("The study room"), "0", hint, about))
    for key, drill in enumerate(catalog.under(command), 1):
        hint = f"{level_stars(drill.name, len(drill.levels), passed):<6}{_(drill.summary)}"
        about = drill(Setup()).briefing().partition("\n")[0]
        items.append(MenuItem(drill.name, _(drill.heading), str(key), hint, about))
    return items


def level_items(name: str, store: Store) -> list[MenuItem]:
    """Each one's id is the number of its level."""
    drill, passed, runs, items = catalog.DRILLS[name], store.passed(), store.runs(name), []
    suggested = next_level(name, len(drill.levels), passed)
    for number, level in enumerate(drill.levels, 1):
        hint = "★" if (name, number) in passed else "☆"
        if (best := record_of(run for run in runs if run.level == number)) is not None:
            hint += "  " + _("Your record: {seconds} s.").format(seconds=words.number(best, 1))
        label, about = _(level.title).capitalize(), drill(Setup(level=number)).help
        items.append(MenuItem(str(number), label, str(number), hint, about, number == suggested))
    return items

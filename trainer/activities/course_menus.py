"""The lines of the menus of lessons, drills and levels."""

from trainer.activities.course import CHAPTERS, Chapter, lessons, marks
from trainer.activities.season import SEASON
from trainer.drills import catalog
from trainer.drills.drill import Setup
from trainer.progress.levels import level_stars, next_level, record_of
from trainer.progress.store import Store
from trainer.script.menus import MenuItem
from trainer.text import words
from trainer.text.i18n import _

STUDY_ROOM = "study-room"


def learning_items(store: Store) -> list[MenuItem]:
    """A chapter's id is its number."""
    done, items = marks(store), []
    for number, chapter in enumerate(CHAPTERS, 1):
        stars = "".join(done.get(name, "☆") for name in chapter.lessons)
        hint, is_next = f"{stars:<10}{_(chapter.summary)}", "☆" in stars
        items.append(MenuItem(str(number), _(chapter.title), str(number), hint, "", is_next))
    others = [
        ("count", _("Counting drills"), "c", _("Know the unseen cards")),
        ("drill", _("Detection drills"), "d", _("Tell a cheat from bad luck")),
        (SEASON.name, _(SEASON.title), "n", _("The tally at a full table")),
        ("exam", _("Exam"), "e", _("See how much you have gained")),
    ]
    for name, label, key, hint in others:
        star = done.get(name, "☆") if name == SEASON.name else ""
        items.append(MenuItem(name, label, key, f"{star:<10}{hint}"))
    return items


def lesson_items(chapter: Chapter, store: Store) -> list[MenuItem]:
    done, listings, items = marks(store), lessons(), []
    for key, name in enumerate(chapter.lessons, 1):
        _name, title, summary = listings[name]
        mark = done.get(name, "")
        items.append(MenuItem(name, _(title), str(key), mark, _(summary), is_next=not mark))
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

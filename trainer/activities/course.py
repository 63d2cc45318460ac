"""The course: its chapters, its lessons, and which of them the user has behind him."""

from typing import NamedTuple

from scenarios import course
from trainer.activities.lesson import Lesson
from trainer.activities.saturday_test import SATURDAY_TEST, SaturdayTest
from trainer.activities.season import SEASON, SeasonActivity
from trainer.progress.entries import KNOWN, LESSON
from trainer.progress.store import Store
from trainer.script.beats import Activity
from trainer.text.i18n import N_


class Chapter(NamedTuple):
    title: str
    summary: str
    lessons: tuple[str, ...]


PATH = Chapter(
    N_("I play on Saturday"),
    N_("All that you need, in about 40 minutes"),
    (*course.CHAPTERS["saturday"], SATURDAY_TEST.name),
)
CHAPTERS = (
    PATH,
    Chapter(N_("More glides"), N_("His hands, and subtler cheats"), course.CHAPTERS["glides"]),
    Chapter(N_("Other tricks"), N_("Peeks, seconds and stacked decks"), course.CHAPTERS["tricks"]),
    Chapter(N_("Evidence"), N_("What a verdict says"), course.CHAPTERS["evidence"]),
    Chapter(N_("The finer rules"), N_("The knock, the dark six, fines"), course.CHAPTERS["rules"]),
)


def lessons() -> dict[str, course.Listing]:
    """By name, in the order of the course."""
    listings = {one.name: one for one in (*course.listings(), SATURDAY_TEST)}
    found = {name: listings[name] for chapter in CHAPTERS for name in chapter.lessons}
    return found | {SEASON.name: SEASON}


def open_lesson(name: str, store: Store) -> Activity:
    if name == SEASON.name:
        return SeasonActivity(store)
    if name == SATURDAY_TEST.name:
        return SaturdayTest(store)
    return Lesson.built_in(course.OTHER_NAMES.get(name, name), store.settings())


def marks(store: Store) -> dict[str, str]:
    """A star for each lesson that is passed, and a tick for each that he knew beforehand."""
    passed, found = [name for name, _level in store.passed()], {}
    for prefix, mark in ((KNOWN, "✓"), (LESSON, "★")):
        for stored in passed:
            if stored.startswith(prefix):
                name = stored.removeprefix(prefix)
                found[course.OTHER_NAMES.get(name, name)] = mark
    return found


def lessons_left(store: Store) -> list[str]:
    done = marks(store)
    return [name for name in lessons() if name not in done]

"""The course: the built-in lessons, and the evening in which it ends."""

from scenarios import course
from trainer.activities.final_evening import LISTING, FinalEvening
from trainer.activities.lesson import Lesson
from trainer.progress.settings import Settings
from trainer.script.beats import Activity


def lessons() -> list[course.Listing]:
    return [*course.listings(), LISTING]


def open_lesson(name: str, settings: Settings) -> Activity:
    return FinalEvening(settings) if name == LISTING.name else Lesson.built_in(name, settings)

"""An activity that is made of others."""

from collections.abc import Callable, Mapping, Sequence

from trainer.activities.course import open_lesson
from trainer.progress.store import Store
from trainer.script import beats
from trainer.script.beats import Activity, Choose, Command, Option, Script, Show, Status
from trainer.script.scenes import Sheet
from trainer.text.document import Block, Gap, Heading, Paragraph
from trainer.text.i18n import _


class Programme(Activity):
    """While one of its parts runs, the title, the help and the commands are that part's."""

    heading: str

    def __init__(self, store: Store) -> None:
        self.store = store
        self._current: Activity | None = None

    @property
    def title(self) -> str:
        return f"{_(self.heading)} · {self._current.title}" if self._current else _(self.heading)

    @property
    def help(self) -> str:
        return (
            self._current.help
            if self._current
            else _("Leave whenever you like: every answer is kept.")
        )

    @property
    def is_in_a_part(self) -> bool:
        return self._current is not None

    @property
    def has_fixed_pace(self) -> bool:
        return self._current is not None and self._current.has_fixed_pace

    def commands(self) -> Mapping[Command, Callable[[], Script[None]]]:
        return self._current.commands() if self._current else {}

    def during(self, activity: Activity, script: Script[beats.T]) -> Script[beats.T]:
        self._current = activity
        yield Status("")
        try:
            result = yield from script
        finally:
            self._current = None
        yield Status("")
        return result

    def lesson(self, name: str) -> Script[None]:
        lesson = open_lesson(name, self.store)
        yield from self.during(lesson, lesson.script())

    def page(self, *paragraphs: str, options: Sequence[Option]) -> Script[str]:
        """Show some text under the heading. Returns the id of the option taken."""
        blocks: list[Block] = [Heading(_(self.heading))]
        for text in paragraphs:
            blocks += [Gap(), Paragraph(text)]
        yield Show(Sheet(blocks))
        return (yield Choose("", options)).choice


class Checklist(Programme):
    """A programme with a page of its own, to which esc leads back from any part."""

    def commands(self) -> Mapping[Command, Callable[[], Script[None]]]:
        return {"leave": _back_to_the_list, **super().commands()} if self.is_in_a_part else {}

    def until_left(self, script: Script[None]) -> Script[bool]:
        """False if the user left before its end."""
        try:
            yield from script
        except beats.PartLeftError:
            yield from (Status(""), beats.Panel(), beats.Say("", fresh=True))
            return False
        return True


def _back_to_the_list() -> Script[None]:
    yield beats.LeavePart()

"""Adding an evening from a file or from pasted text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from engine.records.errors import RecordError
from engine.records.record import Record
from trainer.evenings.adding import Added, IfSaved, OtherVersionError, add_record
from trainer.evenings.names import checked_name, opens_unnamed
from trainer.evenings.offer import offer
from trainer.evenings.store import EveningStore
from trainer.script.menus import MenuItem
from trainer.text.document import Document
from trainer.text.i18n import N_, _
from trainer.tui.background import in_background
from trainer.tui.keys import bind
from trainer.tui.screens.dialogs import Ask, AskText
from trainer.tui.screens.menu import Menu
from trainer.tui.screens.reading import ReadingScreen, RecordSource
from trainer.tui.screens.record_sources import FORMS, FilePicker, Paste


class AddMenu(Menu):
    def __init__(self, store: EveningStore, when_added: Callable[[], object]) -> None:
        super().__init__(_("Add an evening"))
        self._store, self._when_added = store, when_added

    @property
    def help_text(self) -> str:
        return _(FORMS)

    def items(self) -> Sequence[MenuItem]:
        about = _("A line such as “banker North” says who deals the hands after it.")
        return [
            MenuItem("file", _("A file"), "f", _("Pick one, or type its path"), about),
            MenuItem("paste", _("Paste"), "p", _("Paste or type the hands"), about),
        ]

    def open(self, item_id: str) -> None:
        source = FilePicker if item_id == "file" else Paste
        self.app.push_screen(source(partial(AddingScreen, self._store, self._when_added)))


class AddingScreen(ReadingScreen):
    """Shows how a record was read, and adds it.

    It shows no verdict, which would invite the user to add evenings by their result.
    """

    BINDINGS: ClassVar[list[BindingType]] = [bind("enter", "add", N_("Add"), priority=True)]

    def __init__(
        self,
        store: EveningStore,
        when_added: Callable[[], object],
        title: str,
        source: RecordSource,
    ) -> None:
        super().__init__(title, source)
        self._store, self._when_added = store, when_added
        self._can_be_added = False
        self.options = replace(self.options, needs_dates=True)

    @property
    def heading(self) -> str:
        return f"{_('Add an evening')} · {self.source_name}"

    @property
    def help_text(self) -> str:
        return _(
            "Check that the first hands are as they were played. r shows your file beside its "
            "reading. Enter saves a copy among your evenings; your file is not changed."
        )

    async def page_for(self, record: Record) -> Document:
        page, self._can_be_added = await in_background(offer, record)
        return page

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "add":
            return self._can_be_added and self.record is not None
        return super().check_action(action, parameters)

    def action_add(self) -> None:
        if self.record:
            self._can_be_added = False
            self.run_worker(self._add(self.record))

    async def _add(self, record: Record) -> None:
        try:
            added = await self._add_with_questions(record)
        except (RecordError, OSError) as error:
            self.sdvig.show_error(error)
            added = None
        self._can_be_added = True
        if added:
            self.app.notify(added.text(), markup=False, timeout=10)
            self._when_added()

    async def _add_with_questions(self, record: Record) -> Added | None:
        banker: str | None = None
        if opens_unnamed(record.entries):
            asked = AskText(_("Who banked?"), "", checked_name)
            banker = await self.app.push_screen_wait(asked)
            if not banker:
                return None
        answers: list[IfSaved] = []
        add = partial(add_record, self._store, record, banker=banker, answers=answers)
        while True:
            try:
                return await in_background(add)
            except OtherVersionError as question:
                labels = [choice.label for choice in question.choices]
                place = await self.app.push_screen_wait(Ask(str(question), labels))
                if place is None:
                    return None
                answers.append(question.choices[place])

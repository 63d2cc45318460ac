"""Adding an evening from a file or from pasted text."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from textual.binding import BindingType

from engine.records.record import Record
from trainer.evenings import dialogues
from trainer.evenings.offer import offer
from trainer.evenings.store import EveningStore
from trainer.text.document import Document
from trainer.text.i18n import N_, _
from trainer.tui.background import in_background
from trainer.tui.keys import bind
from trainer.tui.screens.reading import ReadingScreen, RecordSource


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
            self.begin(dialogues.add(self._store, self.record))

    def after_dialogue(self, result: object) -> None:
        if result:
            self._when_added()

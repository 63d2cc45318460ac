"""Menus and forms as data."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.game.rules import RuleError
from trainer.progress.settings import Settings


class MenuItem(NamedTuple):
    """One line of a menu. The screen is told the `id` of the line that is taken."""

    id: str
    label: str
    key: str
    hint: str
    about: str = ""
    """Shown under the list while the line is lit."""
    is_next: bool = False
    """It is the one to be lit at first."""


class FormRow(NamedTuple):
    """One setting, by its name in `Settings.flat`, with a label for each value on offer."""

    name: str
    label: str
    choices: Mapping[object, str]
    about: str

    def value_in(self, settings: Settings) -> str:
        value = settings.flat()[self.name]
        return self.choices.get(value, str(value))

    def stepped(self, settings: Settings, step: int) -> Settings:
        """With the next value or the one before, passing over any that the other rules forbid."""
        values, now = list(self.choices), settings.flat()[self.name]
        place = values.index(now) if now in values else 0
        for turn in range(1, len(values) + 1):
            try:
                return settings.changed({self.name: values[(place + turn * step) % len(values)]})
            except RuleError:
                continue
        return settings

"""The solver's choices as answers to a question."""

from collections.abc import Iterable

from trainer.report import odds
from trainer.script.beats import Option
from trainer.text.i18n import _

_KEYS = {"hit": "h", "stand": "s", "least": "l", "more": "m", "dark": "d"}


def choice_options(names: Iterable[str]) -> list[Option]:
    return [Option(name, _(odds.CHOICES[name]).capitalize(), _KEYS[name]) for name in names]

"""The page holds every language."""

from collections.abc import Callable
from typing import TypeVar

from trainer.text.i18n import LANGUAGES, language, use_language

T = TypeVar("T")


def in_each_language(make: Callable[[], T]) -> dict[str, T]:
    before, made = language(), {}
    try:
        for code in LANGUAGES:
            use_language(code)
            made[code] = make()
    finally:
        use_language(before)
    return made

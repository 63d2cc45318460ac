"""How a command ends."""

import sys
from collections.abc import Iterable
from pathlib import Path

from trainer.files import write_whole
from trainer.text.errors import describe

BAD_INPUT = 2


class RefusalError(Exception):
    """Bad input. The message is already in the user's words."""


def save(path: Path, parts: Iterable[str]) -> None:
    try:
        write_whole(path, parts)
    except OSError as error:
        raise RefusalError(describe(error, path)) from None


def complain(message: str) -> None:
    for line in message.splitlines():
        print(f"sdvig: {line}", file=sys.stderr)

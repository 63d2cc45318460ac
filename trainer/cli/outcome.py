"""How a command refuses bad input, and how it saves a file."""

import sys
from collections.abc import Iterable
from pathlib import Path

from engine.records.errors import Problem, RecordError
from trainer.files import start_of, write_whole
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.text.words import plain

BAD_INPUT = 2


class RefusalError(Exception):
    """Bad input. The message is already in the user's words."""


def save(path: Path, parts: Iterable[str]) -> None:
    try:
        write_whole(path, parts)
    except OSError as error:
        raise RefusalError(describe(error, path)) from None


def check_page_path(path: Path) -> None:
    """An HTML page may replace an older page, and never what may be the user's record."""
    try:
        start = start_of(path)
        is_page = not start or start.lstrip().lower().startswith((b"<!doctype html", b"<html"))
        if is_page or (path.suffix.lower() in (".html", ".htm") and not _is_record(path)):
            return
    except OSError as error:
        raise RefusalError(describe(error, path)) from None
    refusal = _("The page would write over {name}, which may be a record. Give it another name.")
    raise RefusalError(refusal.format(name=plain(path)))


def _is_record(path: Path) -> bool:
    from engine import read_record

    try:
        read_record(path)
    except RecordError as error:
        return error.problem not in (Problem.EMPTY, Problem.NO_CARDS, Problem.WEB_PAGE)
    return True


def complain(message: str) -> None:
    for line in message.splitlines():
        print(f"sdvig: {line}", file=sys.stderr)

"""Tells what kind of file some bytes are, and hands them to the source that reads it."""

import io
import re
import zipfile
from collections.abc import Generator
from dataclasses import replace
from functools import partial

from engine.records.errors import MAX_BYTES, Problem, RecordError
from engine.records.importing.sources import workbook
from engine.records.importing.sources.chat import as_chat, telegram_page
from engine.records.importing.sources.grid import FieldGrid, Row
from engine.records.importing.sources.json_values import json_grid
from engine.records.importing.sources.size_limits import HEAD_ROWS, refuse_too_many_cards
from engine.records.options import Options
from engine.records.text import lines_of

_DOCUMENT_PARTS = ("word/document.xml", "ppt/presentation.xml", "Index/Document.iwa")
_IN_AN_ARCHIVE = re.compile(r"(?!__MACOSX).*\.(?:txt|csv|tsv|json|html)", re.IGNORECASE)
_PAGE = re.compile(r"\s*<(?:!doctype html|html|\?xml)", re.IGNORECASE)


def is_workbook(data: bytes) -> bool:
    return data.startswith((workbook.ZIP, workbook.OLD_OFFICE))


def unpacked(data: bytes) -> bytes:
    """The one record in an archive, such as WhatsApp's export. A workbook is itself."""
    if len(data) > MAX_BYTES:
        raise RecordError(Problem.TOO_LARGE)
    if not is_workbook(data):
        raise RecordError(Problem.DOCUMENT)
    if not data.startswith(workbook.ZIP):
        return data
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            if any(part in names for part in _DOCUMENT_PARTS) or b"opendocument.text" in data[:99]:
                raise RecordError(Problem.DOCUMENT)
            if not workbook.PARTS.isdisjoint(names):
                return data
            texts = list(filter(_IN_AN_ARCHIVE.fullmatch, names))
            texts = [name for name in texts if re.search("_chat.txt|WhatsApp", name)] or texts
            if len(texts) != 1:
                raise RecordError(Problem.BAD_ARCHIVE)
            with archive.open(texts[0]) as file:
                return file.read(MAX_BYTES + 1)
    except RecordError:
        raise
    except workbook.ARCHIVE_ERRORS:
        raise RecordError(Problem.BAD_WORKBOOK) from None


def grids(content: bytes | str, options: Options) -> Generator[FieldGrid, None, None]:
    """One for each visible sheet of a workbook's bytes, or one for a text."""
    if isinstance(content, bytes):
        yield from workbook.read_sheets(content, options.sheet, HEAD_ROWS)
    elif not content or content.isspace():
        raise RecordError(Problem.EMPTY)
    elif _PAGE.match(content):
        yield telegram_page(content)
    elif grid := json_grid(content):
        yield grid
    else:
        lines = lines_of(content)
        start = _text_grid(lines[:HEAD_ROWS])
        whole = partial(_whole_text_grid, content, lines) if len(lines) > HEAD_ROWS else None
        yield replace(start, whole=whole)


def _whole_text_grid(text: str, lines: list[str]) -> FieldGrid:
    refuse_too_many_cards(text)
    return _text_grid(lines)


def _text_grid(lines: list[str]) -> FieldGrid:
    return as_chat(lines) or FieldGrid(
        [Row(number, (line,)) for number, line in enumerate(lines, 1)]
    )

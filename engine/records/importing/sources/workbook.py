"""The sheets of an xlsx, ods or xls workbook, as rows of cells.

calamine runs in a process of its own. On a damaged workbook it can abort, print a backtrace or
ask for gigabytes, and none of that may reach the user's screen or stop the other files.
"""

import contextlib
import io
import json
import re
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from engine.records.errors import MAX_CELLS, MAX_UNPACKED, Problem, RecordError
from engine.records.importing.sources.grid import FieldGrid, Row
from engine.records.notes import Note, Remark

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
PARTS = frozenset(("xl/workbook.xml", "xl/workbook.bin", "content.xml"))
"""An archive is a workbook if it has one of these."""
ARCHIVE_ERRORS = (
    zipfile.BadZipFile, zlib.error, ElementTree.ParseError,
    EOFError, LookupError, OSError, RuntimeError, ValueError,
)  # fmt: skip
_LOADER = Path(__file__).with_name("sheet_loader.py")
_TROUBLES = {
    "size": Problem.WORKBOOK_TOO_LARGE,
    "date": Problem.DATE_OUT_OF_RANGE,
    "damage": Problem.BAD_WORKBOOK,
}
_OUT_OF_MEMORY = re.compile(rb"memory allocation|MemoryError|capacity overflow|exceed")
_PLACE = rb"""\br\s*=\s*["']([A-Za-z]{1,3})([0-9]{1,9})["']"""
_FILLED_CELL = re.compile(_PLACE + rb"[^<>]*(?<!/)><(?!/)")
_DIMENSION = re.compile(rb"""dimension ref=["'](?:\w+:)?([A-Za-z]{1,3})([0-9]{1,9})["']""")
_ERROR_CELL = re.compile(rb"""<(?:\w+:)?c\s([^<>]*\bt=["']e["'][^<>]*)>""")
_UNCOMPUTED_CELL = re.compile(rb"<c\s([^<>]*)><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>")


def read_sheets(data: bytes, wanted: str | None, first_lines: int) -> Iterator[FieldGrid]:
    """The sheet that is wanted, or else each visible one. A long sheet gives its first lines."""
    errors = _survey(data) if data.startswith(ZIP) else {}
    with (
        tempfile.TemporaryFile() as stderr,
        _loader(data, wanted, first_lines, stderr.fileno()) as loader,
    ):
        answers = (json.loads(line) for line in loader.stdout or () if line.endswith(b"\n"))
        names, to_come = next(answers, None) or (list[str](), list[str]())
        if names and wanted is not None and wanted not in names:
            raise RecordError(Problem.NO_SUCH_SHEET, text=wanted, hint=", ".join(names))

        def grid(sheet: dict[str, Any]) -> FieldGrid:
            if "trouble" in sheet:
                raise RecordError(_TROUBLES[sheet["trouble"]], text=sheet["name"])
            cells = _with_errors(sheet["rows"], errors.get(sheet["name"], []))
            rows = [Row(number, tuple(row)) for number, row in enumerate(cells, 1)]
            others = [name for name in names if name != sheet["name"] and wanted is None]
            notes = [Note(Remark.SHEET, names=(sheet["name"], *others))] if others else []
            # If no more comes, the loader has run out of memory.
            cut_short = {"trouble": "size", "name": sheet["name"]}
            whole = None if sheet["is_whole"] else cache(lambda: grid(next(answers, cut_short)))
            return FieldGrid(rows, has_cells=True, notes=notes, whole=whole)

        for sheet in answers:
            start = grid(sheet)
            yield start
            if sheet["name"] == to_come[-1]:
                return
            # The next sheet comes only after the rest of this one.
            if start.whole:
                start.whole()
        if loader.wait():
            stderr.seek(0)
            if _OUT_OF_MEMORY.search(stderr.read(10_000)):
                raise RecordError(Problem.WORKBOOK_TOO_LARGE)
            raise RecordError(
                Problem.BAD_WORKBOOK if data.startswith(ZIP) else Problem.LOCKED_WORKBOOK
            )


@contextlib.contextmanager
def _loader(
    data: bytes, wanted: str | None, first_lines: int, stderr: int
) -> Iterator[subprocess.Popen[bytes]]:
    settings = json.dumps({"sheet": wanted, "first_lines": first_lines, "most_cells": MAX_CELLS})
    command, pipe = [sys.executable, "-P", str(_LOADER)], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=stderr) as loader:
        try:
            if loader.stdin:
                # If the loader has died, its exit status tells why. The error varies by system.
                with contextlib.suppress(OSError), loader.stdin as stdin:
                    stdin.write(settings.encode() + b"\n" + data)
            yield loader
        finally:
            loader.kill()


def _survey(data: bytes) -> dict[str, list[tuple[int, int]]]:
    """Check the size, and find each sheet's error cells, which calamine shows as empty."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise RecordError(Problem.WORKBOOK_TOO_LARGE)
            errors = {}
            # Unpacking every part also proves that it is no larger than it says.
            for member in archive.infolist():
                with archive.open(member) as file:
                    part = file.read(member.file_size + 1)
                if b"sheetData" in part:
                    _check_span(part)
                    errors[Path(member.filename).name] = _error_cells(part)
            if not any(errors.values()):
                return {}
            return {name: errors.get(part, []) for name, part in _parts_of_sheets(archive).items()}
    except RecordError:
        raise
    except ARCHIVE_ERRORS:
        raise RecordError(Problem.BAD_WORKBOOK) from None


def _parts_of_sheets(archive: zipfile.ZipFile) -> dict[str, str]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): Path(link.get("Target", "")).name for link in links}
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    return {
        sheet.get("name", ""): parts[link]
        for sheet in sheets
        for key, link in sheet.attrib.items()
        if key.endswith("}id")
    }


def _check_span(sheet: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one far cell would cost gigabytes."""
    stated = _DIMENSION.search(sheet, 0, 5000)
    if stated and _column_number(stated[1]) * int(stated[2]) <= MAX_CELLS:
        return
    # The stated size counts cells that are only coloured, too.
    letters, rows = set[bytes](), 0
    for cell in _FILLED_CELL.finditer(sheet):
        letters.add(cell[1])
        rows = max(rows, int(cell[2]))
    if rows * max(map(_column_number, letters), default=0) > MAX_CELLS:
        raise RecordError(Problem.WORKBOOK_TOO_LARGE)


def _error_cells(sheet: bytes) -> list[tuple[int, int]]:
    """The row and column, from 0, of each error and each formula that was never computed."""
    cells = _ERROR_CELL.findall(sheet) if b'"e"' in sheet or b"'e'" in sheet else []
    if b"</f>" in sheet:
        cells += [cell for cell in _UNCOMPUTED_CELL.findall(sheet) if b'"str"' not in cell]
    places = filter(None, (re.search(_PLACE, cell) for cell in cells))
    return [(int(place[2]) - 1, _column_number(place[1]) - 1) for place in places]


def _with_errors(rows: list[list[str]], errors: list[tuple[int, int]]) -> list[list[str]]:
    for row, column in errors:
        if 0 <= row < len(rows):
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = "#N/A"
    return rows


def _column_number(letters: bytes) -> int:
    return sum((byte - 64) * 26**power for power, byte in enumerate(letters.upper()[::-1]))

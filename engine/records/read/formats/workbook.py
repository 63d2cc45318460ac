"""The sheets of an xlsx workbook, as rows of text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from engine.records.errors import MAX_CELLS, MAX_UNPACKED, Problem, RecordError

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_CELL = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]+)([0-9]+)["']""")


class Workbook:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineError, CalamineWorkbook

        _check_size(data)
        try:
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        except CalamineError:
            raise RecordError(Problem.BAD_WORKBOOK) from None
        self.names: list[str] = self._book.sheet_names

    def rows(self, name: str) -> list[list[str]]:
        from python_calamine import CalamineError

        try:
            rows = self._book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        except CalamineError:
            raise RecordError(Problem.BAD_WORKBOOK) from None
        return [list(map(_text, row)) for row in rows]


def _text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _sheets(data: bytes) -> Iterator[bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise RecordError(Problem.BAD_WORKBOOK)
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise RecordError(Problem.WORKBOOK_TOO_LARGE)
            # Unpacking every part also proves that it is no larger than it says.
            for member in archive.infolist():
                with archive.open(member) as file:
                    part = file.read(member.file_size + 1)
                if b"sheetData" in part:
                    yield part
    except RecordError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise RecordError(Problem.BAD_WORKBOOK) from None


def _check_size(data: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one far cell would cost gigabytes."""
    for sheet in _sheets(data):
        if sheet.count(b"<c ") + sheet.count(b"<c>") > MAX_CELLS:
            raise RecordError(Problem.WORKBOOK_TOO_LARGE)
        letters, rows = set(), 0
        for cell in _CELL.finditer(sheet):
            letters.add(cell[1])
            rows = max(rows, int(cell[2][:12]))
        if rows * max(map(_column_number, letters), default=0) > MAX_CELLS:
            raise RecordError(Problem.WORKBOOK_TOO_LARGE)


def _column_number(letters: bytes) -> int:
    return sum((byte - 64) * 26**power for power, byte in enumerate(letters.upper()[:6][::-1]))

"""A program that prints a workbook's sheets as JSON. `workbook.py` runs it as a subprocess.

It reads a line of JSON with its settings, and then the workbook, from standard input.
"""

import contextlib
import datetime
import io
import json
import sys
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_MEMORY = 512 * 2**20

_Answer = dict[str, object]


def _limit_memory() -> None:
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value if value.isprintable() else " ".join(value.split())
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime | datetime.time):
        return value.isoformat(timespec="minutes").replace("T", " ")
    return str(value)


def _answers(book: CalamineWorkbook, name: str, settings: dict[str, Any]) -> Iterator[_Answer]:
    """The first lines of a long sheet, and then all of them."""
    try:
        sheet = book.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (0, 0)
        if (last_row + 1) * (last_column + 1) > settings["most_cells"]:
            yield {"trouble": "size"}
            return
        is_long = last_row > settings["first_lines"]
        row_limits = (settings["first_lines"], None) if is_long else (None,)
        for count in row_limits:
            rows = sheet.to_python(skip_empty_area=False, nrows=count)
            yield {"rows": [list(map(_text, row)) for row in rows], "is_whole": count is None}
    except MemoryError:
        yield {"trouble": "size"}
    # A date that is out of range makes calamine panic, and a panic is no Exception.
    except BaseException as error:
        is_a_date = isinstance(error, OverflowError) or "out of bounds" in str(error)
        yield {"trouble": "date" if is_a_date else "damage"}


def main() -> None:
    _limit_memory()
    settings = json.loads(sys.stdin.buffer.readline())
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    names = [sheet.name for sheet in sheets]
    wanted = visible if settings["sheet"] is None else [n for n in names if n == settings["sheet"]]
    print(json.dumps([names, wanted]), flush=True)
    for name in wanted:
        for answer in _answers(book, name, settings):
            print(json.dumps({"name": name, **answer}), flush=True)


if __name__ == "__main__":
    main()

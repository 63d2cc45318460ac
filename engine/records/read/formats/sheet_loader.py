"""A program that prints a workbook's sheets as JSON. `workbook` runs it, and says why.

It reads a line of JSON with its orders, and then the workbook, from standard input.
"""

import contextlib
import datetime
import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_MEMORY = 512 * 2**20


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


def _sheet(book: CalamineWorkbook, name: str, most_cells: int, cell_end: str) -> dict[str, object]:
    try:
        sheet = book.get_sheet_by_name(name)
        last_row, last_column = sheet.end or (0, 0)
        if (last_row + 1) * (last_column + 1) > most_cells:
            return {"trouble": "size"}
        rows = sheet.to_python(skip_empty_area=False)
    # A date that is out of range makes calamine panic, and a panic is no Exception.
    except BaseException as error:
        is_date = isinstance(error, OverflowError) or "out of bounds" in str(error)
        return {
            "trouble": "size" if isinstance(error, MemoryError) else "date" if is_date else "damage"
        }
    return {"lines": [cell_end.join(map(_text, row)) for row in rows]}


def main() -> None:
    _limit_memory()
    orders = json.loads(sys.stdin.buffer.readline())
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    names = [sheet.name for sheet in sheets]
    print(json.dumps(names), flush=True)
    for name in visible if orders["sheet"] is None else set(names) & {orders["sheet"]}:
        sheet = _sheet(book, name, orders["most_cells"], orders["cell_end"])
        print(json.dumps({"name": name, **sheet}), flush=True)


if __name__ == "__main__":
    main()

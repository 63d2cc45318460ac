"""Spreadsheets: which sheet is read, and what the spreadsheet did to the cells."""

import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt

from engine.records.errors import Problem
from engine.records.importing.sources.size_limits import HEAD_ROWS
from engine.records.log.writer import write_record
from engine.records.notes import Remark
from tests.support.reading import hands, read, refusal, saved, workbook

ROWS = [["Игрок", "Банкир"], ["7 К 9", "10 8"], ["10 6 9", ""]]
HANDS = ["7 K 9 | 10 8", "10 6 9 |"]


def xls(cells):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Лист1")
    for (row, column), value in cells.items():
        sheet.write(row, column, value)
    return saved(book)


def ods(old, new):
    source, file = (
        zipfile.ZipFile(Path(__file__).with_name("cases") / "libreoffice.ods"),
        io.BytesIO(),
    )
    with source, zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(old.encode(), new.encode()))
    return file.getvalue()


def test_an_xls_workbook():
    cells = {(r, c): value for r, row in enumerate(ROWS) for c, value in enumerate(row)}
    assert hands(read(xls(cells))) == HANDS


def test_a_far_cell_or_a_repeated_row_is_too_large_in_every_kind_of_workbook():
    repeated = ods("<table:table-row>", '<table:table-row table:number-rows-repeated="900000">')
    for data in (xls({(0, 0): "7 K", (65_535, 255): "9 9"}), repeated):
        assert refusal(data).problem is Problem.WORKBOOK_TOO_LARGE


def test_the_first_visible_sheet_that_holds_a_record_is_read():
    book = openpyxl.Workbook()
    book.active.append(["Notes about the club"])
    for name, rows in (
        ("old", [ROWS[0], ["6 6 6", "7 7 7"]]),
        ("totals", [ROWS[0], [17, 20]]),
        ("game", ROWS),
    ):
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book["old"].sheet_state = "hidden"
    record = read(saved(book))
    assert hands(record) == HANDS
    assert [note.names[0] for note in record.notes if note.remark is Remark.SHEET] == ["game"]
    assert hands(read(saved(book), sheet="old")) == ["6 6 6 | 7 7 7"]


@pytest.mark.parametrize(
    "data",
    [
        workbook([ROWS[0], ["7 К 9", "#REF!"], ROWS[2]]),
        workbook([ROWS[0], ["7 К 9", "=C2"], ROWS[2]]),
        "Игрок;Банкир\n7 К 9;#Н/Д\n10 6 9;",
    ],
    ids=["an error", "a formula never computed", "in CSV"],
)
def test_an_error_cell_is_noted(data):
    record = read(data)
    assert hands(record) == ["7 K 9 |", "10 6 9 |"]
    assert [note.lines for note in record.notes if note.remark is Remark.ERROR_CELLS] == [(2,)]


def test_an_error_among_a_card_a_cell_is_a_card_that_was_not_seen():
    rows = [["Player", None, None, "Banker", None], [7, "#N/A", 9, 10, 8], ["A", 8, None, 9, 9]]
    assert hands(read(workbook(rows))) == ["7 ? 9 | 10 8", "A 8 | 9 9"]


@pytest.mark.parametrize("spoilt", [datetime.date(2026, 8, 10), datetime.time(10, 8)])
@pytest.mark.parametrize("header", [ROWS[:1], []], ids=["with a header", "without"])
def test_a_hand_that_became_a_date_or_a_time_is_refused(spoilt, header):
    error = refusal(workbook([*header, ["A-8", "Q-10-6"], ["7-K-9", spoilt], ["J-7-8", "K-6-A"]]))
    assert (error.problem, error.line) == (Problem.HAND_TURNED_DATE, len(header) + 2)


def test_a_column_of_real_dates_is_read_as_dates():
    rows = [["Day", *ROWS[0]], [datetime.datetime(2026, 3, 6, 21, 5), *ROWS[1]]]
    assert write_record(read(workbook(rows))) == "date 2026-03-06\n7 K 9 | 10 8\n"


def test_a_long_sheet_is_read_whole_after_a_long_one_of_totals():
    book = openpyxl.Workbook()
    for sheet, row in ((book.active, [17, 20]), (book.create_sheet(), ROWS[1])):
        for cells in (ROWS[0], *[row] * 2 * HEAD_ROWS):
            sheet.append(cells)
    assert hands(read(saved(book))) == HANDS[:1] * 2 * HEAD_ROWS

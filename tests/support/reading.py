"""Shorthands for the tests of the reader."""

import io

import openpyxl
import pytest

from engine.records.errors import RecordError
from engine.records.log.writer import write_cards, write_entry
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.record import Duel, LoggedDeck


def read(text, **options):
    return read_bytes(text.encode() if isinstance(text, str) else text, Options(**options))


def hands(record):
    return [write_entry(Duel(duel.player, duel.banker)) for duel in record.duels()]


def decks(record):
    return [write_cards(entry.cards) for entry in record.entries if isinstance(entry, LoggedDeck)]


def remarks(record):
    return {note.remark for note in record.notes}


def skipped(record):
    return [(text.line, text.text) for text in record.skipped]


def refusal(text, **options):
    with pytest.raises(RecordError) as caught:
        read(text, **options)
    return caught.value


def workbook(rows, title="Sheet"):
    book = openpyxl.Workbook()
    book.active.title = title
    for row in rows:
        book.active.append(row)
    return saved(book)


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()

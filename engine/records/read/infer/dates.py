"""Dates as people write them. The order of day and month is chosen for the whole file."""

import re
from collections.abc import Collection
from datetime import date, timedelta

from engine.records.read.vocabulary import MONTHS

_NUMERIC = re.compile(r"(\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d)")
_SERIAL = re.compile(r"[45]\d{4}(?:[.,]\d+)?")
_DAY_ZERO = date(1899, 12, 30)
"""A spreadsheet keeps a date as the days since this one."""


def read_dates(texts: Collection[str]) -> dict[str, date | None]:
    """The date of each text. None if it has no year, is no date, or stays ambiguous: 01/02/2024."""
    numeric = [match for text in texts if (match := _NUMERIC.fullmatch(text))]
    day_first = any(int(match[1]) > 12 or match[2] == "." for match in numeric)
    month_first = any(int(match[3]) > 12 for match in numeric)
    order = None
    if day_first != month_first:
        order = "day" if day_first else "month"
    return {text: _read_date(text, order) for text in texts}


def _read_date(text: str, first: str | None) -> date | None:
    if _SERIAL.fullmatch(text):
        return _DAY_ZERO + timedelta(days=int(text[:5]))
    numbers = [int(number) for number in re.findall(r"\d{1,4}", text)]
    words = re.findall(r"[^\W\d]{3,}", text)
    months = [n for n, name in enumerate(MONTHS, 1) for word in words if re.fullmatch(name, word)]
    if months and len(numbers) == 2:
        (day, year), month = numbers, months[0]
    elif months or len(numbers) != 3:
        return None
    elif not _NUMERIC.fullmatch(text):
        year, month, day = numbers
    elif first == "day" or numbers[0] == numbers[1]:
        day, month, year = numbers
    elif first == "month":
        month, day, year = numbers
    else:
        return None
    try:
        return date(year + 2000 if year < 100 else year, month, day)
    except ValueError:
        return None


def minute_of(time: str) -> int:
    hour, minute = (int(number) for number in re.findall(r"\d+", time)[:2])
    if time.endswith("m"):
        hour = hour % 12 + (12 if time.endswith("pm") else 0)
    return 60 * hour + minute

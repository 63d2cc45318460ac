"""Dates as people write them. The order of day and month is one for the whole file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from engine.records.errors import FlagValue, Problem, RecordError
from engine.records.importing.notation.phrase import phrase
from engine.records.importing.notation.tokens import Kind
from engine.records.importing.vocabulary import MONTHS
from engine.records.options import DateOrder, Options
from engine.records.record import Entry, NewDate, NewEvening, Shuffle

_NUMERIC = re.compile(r"(\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d)")
_SERIAL = re.compile(r"[45]\d{4}(?:[.,]\d+)?")
_DAY_ZERO = date(1899, 12, 30)
"""A spreadsheet keeps a date as the days since this one."""
_LONGEST_PAUSE = timedelta(hours=4)
"""An evening that runs past midnight with no longer pause keeps its date."""
_ORDERS: tuple[DateOrder, ...] = ("day-first", "month-first")


@dataclass(frozen=True, slots=True)
class Stamp(Entry):
    """A date as it was written. It becomes a NewDate once all the file's dates are known."""

    day: str
    minute: int | None = None
    is_stated: bool = False
    """It has a `date` line to itself. One beside a hand counts only when it changes."""


def stamp_in(text: str, line: int | None) -> Stamp | None:
    if _SERIAL.fullmatch(text):
        return Stamp(str(_DAY_ZERO + timedelta(days=int(text[:5]))), line=line)
    found = {token.kind: token.text for token in reversed(phrase(text))}
    if Kind.DATE not in found:
        return None
    minute = None
    if time := found.get(Kind.TIME):
        hour, minutes = map(int, re.findall(r"\d+", time)[:2])
        if half := re.search(r"(?i)\d ?([ap])\.? ?m\b", text):
            hour = hour % 12 + (12 if half[1] in "pP" else 0)
        minute = 60 * hour + minutes
    return Stamp(found[Kind.DATE], minute, line=line)


class Calendar:
    """Reads the stamps of one file. `in_order` says that they are in the order of time."""

    def __init__(self, days: Sequence[str], options: Options, *, in_order: bool) -> None:
        numeric = [day for day in days if _NUMERIC.fullmatch(day)]
        orders = [options.dates] if options.dates else list(_ORDERS)
        readings = {order: [_date(day, order) for day in numeric] for order in orders}
        orders = [order for order in orders if all(readings[order])] or orders
        # Only the day is written first with stops.
        if any("." in day for day in numeric):
            orders = orders[:1]
        if in_order:
            orders = [o for o in orders if readings[o] == sorted(readings[o], key=str)] or orders
        self._orders, self._options = orders, options
        self.is_unclear = False
        """A date was left out, since it could be either of two days."""

    def with_dates(self, entries: Sequence[Entry]) -> Iterator[Entry]:
        evening: date | str | None = None
        last: datetime | None = None
        for entry in entries:
            if isinstance(entry, NewEvening):
                evening = last = None
            if not isinstance(entry, Stamp):
                yield entry
                continue
            days = [_date(entry.day, order) for order in self._orders]
            now = None
            if days[0] and entry.minute is not None:
                now = datetime(*days[0].timetuple()[:3]) + timedelta(minutes=entry.minute)
            goes_on = now and last and timedelta(0) <= now - last <= _LONGEST_PAUSE
            day = days[0] if len(set(days)) == 1 else None
            is_new, last = (day or entry.day) != evening and not goes_on, now or last
            if day and (is_new or entry.is_stated):
                yield NewDate(day, line=entry.line)
            elif is_new:
                self._leave_out(entry, is_unclear=any(days))
                yield from [Shuffle()] if evening else []
            if is_new:
                evening = day or entry.day

    def _leave_out(self, stamp: Stamp, *, is_unclear: bool) -> None:
        if stamp.is_stated and re.match(r"\d{4}-", stamp.day):
            raise RecordError(Problem.BAD_DATE, stamp.line, stamp.day)
        if is_unclear and self._options.needs_dates:
            answers = tuple(FlagValue("dates", order) for order in _ORDERS)
            raise RecordError(Problem.AMBIGUOUS_DATES, stamp.line, stamp.day, answers=answers)
        self.is_unclear |= is_unclear


def _date(text: str, order: DateOrder) -> date | None:
    numbers = [int(number) for number in re.findall(r"\d{1,4}", text)]
    words = re.findall(r"[^\W\d]{3,}", text)
    months = [n for n, name in enumerate(MONTHS, 1) for word in words if re.fullmatch(name, word)]
    if months and len(numbers) == 2:
        (day, year), month = numbers, months[0]
    elif months or len(numbers) != 3:
        return None
    elif not _NUMERIC.fullmatch(text):
        year, month, day = numbers
    elif order == "day-first":
        day, month, year = numbers
    else:
        month, day, year = numbers
    try:
        return date(year + 2000 if year < 100 else year, month, day)
    except ValueError:
        return None

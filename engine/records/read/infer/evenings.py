"""Where the date or the banker changes. Each change begins with a shuffle."""

import re
from datetime import date, timedelta
from itertools import groupby

from engine.records.errors import Problem, RecordError
from engine.records.read.draft import Draft, DraftItem, ItemKind
from engine.records.read.infer.dates import read_dates
from engine.records.record import NewBanker, NewDate

HEADERS = frozenset({ItemKind.DATE, ItemKind.STAMP, ItemKind.BANKER, ItemKind.BANKER_OF_THE_HAND})

_DAY = 24 * 60
_LONGEST_PAUSE = 4 * 60
"""In minutes. An evening that runs past midnight with no longer pause keeps its date."""


class EveningTracker:
    """Follows the dates and bankers' names of a draft, in order, and tells when one changes."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        headers = [item for item in draft.items if item.kind in HEADERS]
        days = {item.text for item in headers if item.kind in (ItemKind.DATE, ItemKind.STAMP)}
        self._dates = read_dates(days)
        self._day: date | str | None = None
        self._last_stamp: tuple[date | None, int | None] = None, None
        self._banker = ""
        names = [
            item.text.casefold() for item in headers if item.kind is ItemKind.BANKER_OF_THE_HAND
        ]
        changes = len(list(groupby(names)))
        hands = [item.kind for item in draft.items].count(ItemKind.HAND)
        self._are_bankers_names = changes <= max(4, hands / 2)
        """A bank lasts some hands, so names that change with every hand are not the bankers'."""

    def take(self, line: int, item: DraftItem) -> tuple[NewDate | NewBanker | None, bool]:
        """The entry that the item calls for, if any, and whether its date or banker is new."""
        if item.kind in (ItemKind.DATE, ItemKind.STAMP):
            return self._take_date(line, item)
        if item.kind is ItemKind.BANKER_OF_THE_HAND and not self._are_bankers_names:
            self._draft.skip(line, item.text)
            return None, False
        name = item.text.casefold()
        is_new = name != self._banker
        self._banker = name
        is_due = is_new or item.kind is ItemKind.BANKER
        entry = NewBanker(item.text, line=line or None) if is_due else None
        return entry, is_new

    def _take_date(self, line: int, item: DraftItem) -> tuple[NewDate | None, bool]:
        day = self._dates[item.text]
        if day is None and item.kind is ItemKind.DATE and re.match(r"\d{4}-", item.text):
            raise RecordError(Problem.BAD_DATE, line or None, item.text)
        is_new = (day or item.text) != self._day and not self._is_same_evening(day, item.minute)
        self._last_stamp = day, item.minute
        if is_new:
            self._day = day or item.text
        if day is None:
            if is_new and not any(text.line == line for text in self._draft.skipped):
                self._draft.skip(line, item.text)
            return None, is_new
        is_due = is_new or item.kind is ItemKind.DATE
        entry = NewDate(day, line=line or None) if is_due else None
        return entry, is_new

    def _is_same_evening(self, day: date | None, minute: int | None) -> bool:
        """Whether this time follows the last one so soon that it is the same evening."""
        last_day, last_minute = self._last_stamp
        if minute is None or last_minute is None:
            return False
        if day and last_day and day - last_day not in (timedelta(0), timedelta(days=1)):
            return False
        is_next_day = day != last_day if day and last_day else minute < last_minute
        return minute - last_minute + (_DAY if is_next_day else 0) <= _LONGEST_PAUSE

"""Which level comes next, the record at a level, and the streak of days."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta

from trainer.progress.entries import Run


def next_level(drill: str, levels: int, passed: Collection[tuple[str, int]]) -> int:
    """The one after the highest passed. Any level may be opened: this is only a suggestion."""
    return min(levels, 1 + max((level for name, level in passed if name == drill), default=0))


def level_stars(drill: str, levels: int, passed: Collection[tuple[str, int]]) -> str:
    return "".join("★" if (drill, level) in passed else "☆" for level in range(1, levels + 1))


def streak(days: Collection[date], today: date) -> int:
    """Days in a row with something done. Today does not break it until it is over."""
    last, length = today if today in days else today - timedelta(1), 0
    while last - timedelta(length) in days:
        length += 1
    return length


def record_of(runs: Iterable[Run]) -> float | None:
    """The best time in a test with every answer right. The runs are of one drill and level."""
    clean = (run for run in runs if run.mode == "test" and run.correct == run.asked > 0)
    return min((run.seconds for run in clean), default=None)

"""A clock that can be paused."""

import time
from collections.abc import Callable


class Clock:
    """Counts seconds. It never runs backwards, and stands still while it is paused."""

    def __init__(self, source: Callable[[], float] = time.monotonic) -> None:
        self._source = source
        self._lost = 0.0
        self._stopped_at: float | None = None

    @property
    def paused(self) -> bool:
        return self._stopped_at is not None

    def now(self) -> float:
        return (self._source() if self._stopped_at is None else self._stopped_at) - self._lost

    def pause(self) -> None:
        if self._stopped_at is None:
            self._stopped_at = self._source()

    def resume(self) -> None:
        if self._stopped_at is not None:
            self._lost += self._source() - self._stopped_at
            self._stopped_at = None

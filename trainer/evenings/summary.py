"""What is remembered of an evening, and how two evenings compare."""

from typing import NamedTuple

from engine.records import likeness
from engine.records.bankers import by_banker, name_key
from engine.records.record import Duel, NewBanker, Record

_FEWEST = 3
"""Evenings of fewer hands are the same only on the same day."""


class Summary(NamedTuple):
    """In plain values, which can be stored as JSON."""

    day: str
    """As YYYY-MM-DD, or empty."""
    names: list[str | None]
    cards: list[int]
    bankers_cards: list[int]
    """The two fingerprints of `likeness`."""
    new_banks: list[int]
    """The hands, from 0, before which the bank passes to someone else."""

    @classmethod
    def of(cls, record: Record) -> "Summary":
        day = str(record.first_day or "")
        names = [banker.name for banker in by_banker(record)]
        duels, banker, bankers = list(record.duels()), "", []
        for entry in record.entries:
            if isinstance(entry, NewBanker):
                banker = name_key(entry.name)
            elif isinstance(entry, Duel):
                bankers.append(banker)
        changes = [n for n in range(1, len(bankers)) if bankers[n] != bankers[n - 1]]
        return cls(day, names, likeness.of_all_cards(duels), likeness.of_the_banker(duels), changes)

    @property
    def hands(self) -> int:
        return len(self.cards)

    def holds(self, new: "Summary") -> bool:
        """Whether this has all the hands of `new` in a row, and gives them to the same people.

        The names themselves may differ, since a banker may have been renamed.
        """
        if new.hands < likeness.BEYOND_CHANCE and not self._may_hold_so_few(new):
            return False
        for start in range(self.hands - new.hands + 1):
            if (
                self.cards[start] == new.cards[0]
                and self.cards[start : start + new.hands] == new.cards
            ):
                own = [n - start for n in self.new_banks if start < n < start + new.hands]
                return own == new.new_banks or new.names == [None]
        return False

    def _may_hold_so_few(self, new: "Summary") -> bool:
        """A few hands can match by chance, so the day or the length has to match too."""
        is_same_day, is_as_long = self.day == new.day, self.hands == new.hands
        if new.hands < _FEWEST:
            return is_same_day and is_as_long
        return is_same_day or is_as_long

    def is_version_of(self, other: "Summary") -> bool:
        """Whether they are one evening: corrected, cut short, or noted by two people."""
        if likeness.alike(self.bankers_cards, [other.bankers_cards])[0]:
            return True
        same = [one == another for one, another in zip(self.cards, other.cards, strict=False)]
        slips_allowed = 1 if len(same) >= _FEWEST else 0
        return self.day == other.day and same.count(False) <= slips_allowed

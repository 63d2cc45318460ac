"""Where in the log the recorder is working: at its end, or at an earlier line."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from engine.game.cards import OCHKO_DECK
from engine.game.rules import Variants
from engine.records.card_counter import CardCounter
from engine.records.record import Duel, Entry, NewBanker, NewEvening, Shuffle
from trainer.evenings.log_file import HandLogFile

Mode = Literal["add", "pick", "correct", "insert"]


class Cursor:
    """Writes entries where the mode says: at the end, over the picked one, or before it."""

    def __init__(self, log_file: HandLogFile, variants: Variants) -> None:
        self.log_file = log_file
        self.variants = variants
        """Those of the hands that are added at the end."""
        self.mode: Mode = "add"
        self._picked = 0

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.log_file.entries

    @property
    def place(self) -> int:
        """The place of the picked entry, or else the one after the last."""
        return len(self.entries) if self.mode == "add" else min(self._picked, len(self.entries))

    @property
    def picked(self) -> Entry | None:
        return self.entries[self.place] if self.place < len(self.entries) else None

    @property
    def first_place(self) -> int:
        """The id that opens the file is not shown, and cannot be picked."""
        return 1 if self.entries and isinstance(self.entries[0], NewEvening) else 0

    def move(self, steps: int) -> None:
        """Going past the last entry ends the picking."""
        self._picked = max(self.place + steps, self.first_place)
        self.mode = "pick" if self._picked < len(self.entries) else "add"

    def write(self, *entries: Entry) -> None:
        """Afterwards the first of them is picked, unless they went to the end."""
        if self.mode == "add":
            self.log_file.add(*entries)
        elif self.mode == "correct":
            (entry,) = entries
            self.log_file.replace(self.place, entry)
            self.mode = "pick"
        else:
            self.log_file.insert(self.place, *entries)
            self.mode = "pick"

    def write_before(self, *entries: Entry) -> None:
        """Write these before the hand that is being typed, which stays where it is."""
        if self.mode == "add":
            self.log_file.add(*entries)
        else:
            count = len(self.entries)
            self.log_file.insert(self.place, *entries)
            self._picked += len(self.entries) - count

    def remove(self) -> None:
        self.log_file.remove(self.place)
        self.move(0)

    def blank_duel(self) -> Duel:
        """One with no cards, under the variants that hold here."""
        here = self.variants if self.mode == "add" else self.log_file.variants_at(self.place)
        return Duel((), variants=here)

    def banker(self) -> str | None:
        """Who banks at this place."""
        before = reversed(self.entries[: self.place + 1 if self.mode == "pick" else self.place])
        last = next((entry for entry in before if type(entry) in (NewBanker, NewEvening)), None)
        return last.name if isinstance(last, NewBanker) else None

    def state(self) -> tuple[Path, tuple[Entry, ...], str | None]:
        """All that the running verdict depends on."""
        return self.log_file.path, self.entries, self.banker()

    def since_shuffle(self) -> Sequence[Entry]:
        entries, start = self.entries, self.place
        while start and not isinstance(entries[start - 1], Shuffle):
            start -= 1
        return entries[start : self.place]

    def count(self, *more: Entry) -> CardCounter:
        """The cards that are out at this place, and after these further entries."""
        counter = CardCounter(OCHKO_DECK, 1)
        for entry in (*self.since_shuffle(), *more):
            counter.see(entry)
        return counter

    def impossible_cards(self, entry: Entry) -> int:
        """How many there are between the two nearest shuffles, if this entry is written here."""
        entries = self.entries
        start = stop = self.place + 1 if self.mode == "correct" else self.place
        while stop < len(entries) and not isinstance(entries[stop], Shuffle):
            stop += 1
        return len(self.count(entry, *entries[start:stop]).impossible)

    def hands_before(self, place: int) -> int:
        return list(map(type, self.entries[:place])).count(Duel)

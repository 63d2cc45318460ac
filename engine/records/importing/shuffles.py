"""Where the shuffles fall: as marked, as the user says, or as the cards alone allow."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from typing import Literal

from engine.game.cards import MaybeCard
from engine.records import record as r
from engine.records.errors import Assumption, FlagValue, Problem, RecordError
from engine.records.notes import Note, Remark
from engine.records.options import Options, ShuffleEvery
from engine.records.record import Duel, Entry, LoggedDeck, Record, Shuffle
from engine.records.stock import surplus

LONGEST_DUEL = 14
_SLIPS = 2
"""Up to this many impossible cards between shuffles are typing errors; more mean a lost shuffle."""
_NOTES: dict[ShuffleEvery, Remark] = {
    "heading": Remark.SHUFFLE_AT_HEADINGS,
    "blank": Remark.SHUFFLE_AT_BLANKS,
    "line": Remark.SHUFFLE_EACH_LINE,
    "hand": Remark.SHUFFLE_EACH_HAND,
}


@dataclass(frozen=True, slots=True)
class Break(Entry):
    """A place where an unmarked shuffle may have been."""

    kind: Literal["heading", "blank"]


class Shuffles:
    """Takes a record whose entries may hold gaps, and in a deck log are the rows as written.

    A place is a count of the cards before it.
    """

    def __init__(self, record: Record, options: Options) -> None:
        self._record, self._options, self._decks = record, options, options.decks or 1
        self._size, self._of_hands = record.deck * self._decks, record.kind == "hands"
        self._cards: list[MaybeCard] = []
        self._lines = array("I")
        self._places: dict[ShuffleEvery, list[int]] = {"mark": [], "heading": [], "blank": []}
        self._places["line"] = self._places["hand"] = []
        for entry in record.entries:
            if isinstance(entry, Break):
                self._places[entry.kind].append(len(self._cards))
            elif isinstance(entry, Shuffle | Duel | LoggedDeck):
                self._places["mark" if isinstance(entry, Shuffle) else "line"].append(
                    len(self._cards)
                )
            self._cards += entry.dealt
            self._lines.extend([entry.line or 0] * len(entry.dealt))
        self._marks = set(self._places["mark"])

    def placed(self, has_marks: bool, is_a_deck_a_row: bool = False) -> Record:
        if told := self._options.shuffle_every:
            self._decks = r.ENDLESS_SHOE if told == "card" and self._of_hands else self._decks
            return self._with_shuffles(self._starts(told))
        if has_marks and (self._of_hands or self._is_of_decks("mark")):
            every: ShuffleEvery = "mark"
        elif is_a_deck_a_row:
            every = "line"
        else:
            every = self._likeliest_for_hands() if self._of_hands else self._likeliest_for_decks()
        starts, notes = self._starts(every), []
        if shoe := self._whole_shoe(every):
            self._decks, notes = shoe, [Note(Remark.SHOE, number=shoe)]
        elif every != "mark":
            notes = [Note(_NOTES.get(every, Remark.SHUFFLE_EACH_DECK), number=self._size)]
        elif needed := self._needed_headings():
            starts, notes = starts | needed, [Note(Remark.SHUFFLE_AT_HEADINGS)]
        record = self._with_shuffles(starts)
        assumed = (*record.assumed, *self._assumptions(every))
        return replace(record, notes=(*record.notes, *notes), assumed=assumed)

    def _starts(self, every: ShuffleEvery) -> set[int]:
        if every in self._places:
            return self._marks.union(self._places[every])
        step = every if isinstance(every, int) else 1
        if self._of_hands:
            return self._marks.union(self._places["hand"][::step])
        edges = sorted({0, *self._marks, len(self._cards)})
        return {place for start, end in pairwise(edges) for place in range(start, end, step)}

    def _likeliest_for_hands(self) -> ShuffleEvery:
        """The fewest shuffles that the cards allow."""
        ways: tuple[ShuffleEvery, ...] = ("mark", "heading", "blank")
        return next(filter(self._fits, ways), "mark" if self._has_only_slips("mark") else "hand")

    def _likeliest_for_decks(self) -> ShuffleEvery:
        """Raises RecordError if nothing shows where they were."""
        # Headings may be only remarks, inside decks that are complete without them.
        are_whole = not (len(self._cards) % self._size or self._impossible_share(self._size))
        are_remarks = are_whole and not self._starts("heading") <= self._starts(self._size)
        if self._is_of_decks("heading") and not are_remarks:
            return "heading"
        if self._has_only_slips("mark"):
            return "mark"
        rows = self._pieces("line")
        # Short lines fit any deck, so they are tried last; a line that is most of a deck is not.
        ways: list[ShuffleEvery] = (
            ["line"] if 4 * len(self._cards) >= 3 * self._size * len(rows) else []
        )
        if fitting := list(filter(self._fits, [*ways, self._size, "blank"])):
            return min(fitting, key=self._impossible_share)
        ways = ["mark", "heading", "line"]
        if shoe := next(filter(self._whole_shoe, ways), None):
            return shoe
        # If most neighbouring lines hold the same cards, no two of them are one deal.
        clashes = [self._surplus(one + other) > 0 for one, other in pairwise(rows[:200])]
        if 3 * sum(clashes) > 2 * len(clashes) and self._fits("line"):
            return "line"
        answers = tuple(FlagValue("shuffle_every", way) for way in ("line", self._size, "card"))
        raise RecordError(Problem.AMBIGUOUS_SHUFFLES, hint=str(self._size), answers=answers)

    def _assumptions(self, taken: ShuffleEvery) -> Iterator[Assumption]:
        pieces = self._pieces(taken)
        usual_length = median(map(len, pieces))
        if not self._of_hands and usual_length >= 0.75 * self._size:
            return
        each_row: ShuffleEvery = "hand" if self._of_hands else "line"
        ways: list[ShuffleEvery] = [] if taken == "mark" else [each_row, "blank", "heading", "mark"]
        others = {frozenset({0, *self._starts(w)}): w for w in ways if self._pieces(w) != pieces}
        rivals = [FlagValue("shuffle_every", way) for way in others.values() if self._fits(way)]
        marked = self._pieces("mark")
        if not self._options.decks and sum(map(self._surplus, marked)) > _SLIPS:
            shoes = (k for k in range(2, r.MAX_DECKS + 1) if self._fit_a_shoe(marked, k))
            rivals += [FlagValue("decks", count) for count in shoes][:1]
        answer = FlagValue("decks", 1) if taken == "mark" else FlagValue("shuffle_every", taken)
        if rivals:
            yield Assumption(Problem.ALARM_RESTS_ON_SHUFFLES, answer, tuple(rivals))
        if not self._of_hands and usual_length <= LONGEST_DUEL and taken != "mark":
            yield Assumption(Problem.ALARM_RESTS_ON_DECK_LOG, answer)

    def _whole_shoe(self, every: ShuffleEvery) -> int | None:
        """The decks in the shoe, if the longest stretch of a deck log is all of one."""
        pieces = [[]] if self._of_hands or self._options.decks else self._pieces(every)
        decks, rest = divmod(max(map(len, pieces)), self._record.deck)
        is_whole = not rest and 1 < decks <= r.MAX_DECKS
        return decks if is_whole and self._fit_a_shoe(pieces, decks) else None

    def _needed_headings(self) -> set[int]:
        """Beside shuffle marks, a heading is a shuffle only where the cards need one."""
        headings, needed = set(self._places["heading"]), set[int]()
        for start, end in pairwise(sorted({0, *self._marks, len(self._cards)})) if headings else ():
            inside = headings.intersection(range(start + 1, end))
            if inside and self._surplus(self._cards[start:end]) > _SLIPS:
                needed |= inside
        return needed

    def _with_shuffles(self, starts: set[int]) -> Record:
        entries: list[Entry] = []
        if not self._of_hands:
            for start, end in pairwise(sorted({0, *starts, len(self._cards)})):
                cards, lines = tuple(self._cards[start:end]), self._lines[start:end]
                entries.append(LoggedDeck(cards, lines, line=lines[0] or None))
        unwritten, place = starts - self._marks, 0
        for entry in self._record.entries if self._of_hands else ():
            if place in unwritten and not isinstance(entry, r.Header | Break):
                unwritten.remove(place)
                entries.append(Shuffle())
            entries += [] if isinstance(entry, Break) else [entry]
            place += len(entry.dealt)
        return replace(self._record, entries=tuple(entries), decks=self._decks)

    def _pieces(self, every: ShuffleEvery) -> list[list[MaybeCard]]:
        edges = sorted({0, *self._starts(every), len(self._cards)})
        return [self._cards[start:end] for start, end in pairwise(edges)]

    def _surplus(self, cards: list[MaybeCard]) -> int:
        return surplus(cards, self._record.deck, self._decks)

    def _fit_a_shoe(self, pieces: Iterable[list[MaybeCard]], decks: int) -> bool:
        return not any(surplus(piece, self._record.deck, decks) for piece in pieces)

    def _is_of_decks(self, every: ShuffleEvery) -> bool:
        """Whether it makes several stretches, and most are no longer than a deck."""
        fit = [len(piece) <= self._size + _SLIPS for piece in self._pieces(every)]
        return len(fit) > 1 and 2 * sum(fit) >= len(fit)

    def _has_only_slips(self, every: ShuffleEvery) -> bool:
        pieces = self._pieces(every)
        return all(len(p) <= self._size + _SLIPS and self._surplus(p) <= _SLIPS for p in pieces)

    def _impossible_share(self, every: ShuffleEvery) -> float:
        """The share of the cards that lie in stretches with an impossible card."""
        impossible = (piece for piece in self._pieces(every) if self._surplus(piece))
        return sum(map(len, impossible)) / max(1, len(self._cards))

    def _fits(self, every: ShuffleEvery) -> bool:
        impossible = self._impossible_share(every)
        return impossible <= 0.25 or (impossible <= 0.5 and self._has_only_slips(every))

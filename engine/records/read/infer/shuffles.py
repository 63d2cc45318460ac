"""Where the shuffles fall: as marked, as the user says, or as the cards alone allow."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from engine.game.cards import MaybeCard
from engine.records.errors import Problem, RecordError
from engine.records.notes import Note, Remark
from engine.records.options import Options
from engine.records.read.cards.notation import Notation
from engine.records.read.draft import SHUFFLE_BESIDE, SHUFFLE_IN_WORDS, Draft, DraftItem, ItemKind
from engine.records.record import ENDLESS_SHOE, MAX_DECKS
from engine.records.stock import surplus

_SLIPS = 2
"""Up to this many impossible cards between shuffles are typing errors; more mean a lost shuffle."""


@dataclass(slots=True)
class CardSequence:
    """All the cards of a file, in order. The other fields are places among those cards."""

    cards: list[MaybeCard] = field(default_factory=list)
    marks: set[int] = field(default_factory=set)
    implied: set[int] = field(default_factory=set)
    """Shuffles that a new banker or a remark shows. The file may leave others unmarked."""
    headings: set[int] = field(default_factory=set)
    remarks: set[int] = field(default_factory=set)
    blanks: set[int] = field(default_factory=set)
    rows: list[int] = field(default_factory=list)
    """Where each hand begins, or each line of a deck log."""


class ShuffleFinder:
    """Works out `starts`, the places that follow a shuffle, and `decks`, the decks in the shoe."""

    def __init__(self, sequence: CardSequence, deck: int, options: Options) -> None:
        self._sequence, self.deck, self._options = sequence, deck, options
        self.decks = options.decks or 1
        self.starts = sequence.marks | sequence.implied
        self.notes: list[Note] = []

    def divide_hands(self, *, is_feed: bool) -> None:
        sequence, every = self._sequence, self._options.shuffle_every
        if every is not None:
            step = every if isinstance(every, int) else 1
            self.starts |= set(sequence.rows[::step])
            if every == "card":
                self.decks = ENDLESS_SHOE
        elif sequence.marks:
            self._add_needed_headings()
        elif self._inner(sequence.implied) and self._fits(sequence.implied):
            return
        elif is_feed:
            self._use(sequence.rows, Remark.SHUFFLE_EACH_HAND)
        elif self._inner(sequence.headings - sequence.implied) and self._fits(
            sequence.headings | sequence.implied
        ):
            self._use(sequence.headings, Remark.SHUFFLE_AT_HEADINGS)
        elif self._is_one_shuffle(sequence.implied):
            return
        elif self._fits(sequence.blanks | sequence.implied):
            self._use(sequence.blanks, Remark.SHUFFLE_AT_BLANKS)
        elif self._fits(sequence.headings | sequence.remarks | sequence.implied):
            self._use(sequence.headings | sequence.remarks, Remark.SHUFFLE_AT_HEADINGS)
        else:
            self._use(sequence.rows, Remark.SHUFFLE_EACH_HAND)

    def divide_decks(self) -> None:
        sequence, every = self._sequence, self._options.shuffle_every
        if every in ("hand", "line"):
            self.starts |= set(sequence.rows)
            return
        if every is not None:
            self.starts |= self._every(every if isinstance(every, int) else 1)
            return
        if self._inner(sequence.marks):
            self._add_needed_headings()
        elif self._inner(sequence.headings) and not self._headings_cut_whole_decks():
            self._use(sequence.headings, Remark.SHUFFLE_AT_HEADINGS)
        pieces = self._pieces(self.starts)
        if self._is_one_shuffle(self.starts):
            return
        if len(pieces) > 1 and 2 * sum(len(p) > self._size + _SLIPS for p in pieces) <= len(pieces):
            return
        self._divide_unmarked()

    @property
    def _size(self) -> int:
        return self.deck * self.decks

    def _divide_unmarked(self) -> None:
        sequence = self._sequence
        ways = [
            (self._every(self._size), Remark.SHUFFLE_EACH_DECK),
            (self.starts | sequence.blanks, Remark.SHUFFLE_AT_BLANKS),
        ]
        by_line = (self.starts | set(sequence.rows), Remark.SHUFFLE_EACH_LINE)
        # Short lines fit any deck, so they are tried last; a line that is most of a deck is not.
        if 4 * len(sequence.cards) >= 3 * self._size * len(sequence.rows):
            ways.insert(0, by_line)
        if fitting := [way for way in ways if self._fits(way[0])]:
            self._use(*min(fitting, key=lambda way: self._impossible_share(way[0])))
        elif self._is_shoe(self.starts):
            return
        elif self._is_shoe(by_line[0]) or (self._lines_are_decks() and self._fits(by_line[0])):
            self._use(*by_line)
        elif not sequence.marks or len(sequence.cards) > 2 * self._size:
            raise RecordError(Problem.AMBIGUOUS_SHUFFLES, hint=str(self._size))

    def _lines_are_decks(self) -> bool:
        """Whether most neighbouring lines hold the same cards, so that no two are one deal."""
        pairs = list(pairwise(self._pieces(self._sequence.rows[:200])[:199]))
        clashes = sum(self._surplus([*one, *other]) > 0 for one, other in pairs)
        return 3 * clashes > 2 * len(pairs)

    def _is_shoe(self, starts: Collection[int]) -> bool:
        pieces = self._pieces(starts)
        decks, rest = divmod(max(map(len, pieces)), self.deck)
        if self._options.decks or rest or not 1 < decks <= MAX_DECKS:
            return False
        if any(surplus(piece, self.deck, decks) for piece in pieces):
            return False
        self.decks = decks
        self.notes.append(Note(Remark.SHOE, number=decks))
        return True

    def _headings_cut_whole_decks(self) -> bool:
        """Whether the headings are only remarks, inside decks that are complete without them."""
        sequence = self._sequence
        whole = self._every(self._size)
        return not (
            len(sequence.cards) % self._size
            or self._inner(sequence.headings) <= whole
            or self._impossible_share(whole)
        )

    def _add_needed_headings(self) -> None:
        """Beside shuffle marks, a heading is a shuffle only where the cards need one."""
        sequence = self._sequence
        headings = sequence.headings | sequence.remarks
        if not self._inner(headings - sequence.marks):
            return
        edges = sorted({0, *self.starts, len(sequence.cards)})
        needed: set[int] = set()
        for start, end in pairwise(edges):
            inside = headings.intersection(range(start + 1, end))
            if inside and self._surplus(sequence.cards[start:end]) > _SLIPS:
                needed |= inside
        if needed:
            self._use(needed, Remark.SHUFFLE_AT_HEADINGS)

    def _use(self, places: Iterable[int], remark: Remark) -> None:
        self.starts.update(places)
        self.notes.append(Note(remark, number=self._size))

    def _every(self, cards: int) -> set[int]:
        edges = sorted({0, *self.starts, len(self._sequence.cards)})
        return {place for start, end in pairwise(edges) for place in range(start, end, cards)}

    def _inner(self, places: set[int]) -> set[int]:
        return places - {0, len(self._sequence.cards)}

    def _pieces(self, starts: Iterable[int]) -> list[list[MaybeCard]]:
        cards = self._sequence.cards
        return [cards[start:end] for start, end in pairwise(sorted({0, *starts, len(cards)}))]

    def _surplus(self, cards: Sequence[MaybeCard]) -> int:
        return surplus(cards, self.deck, self.decks)

    def _is_one_shuffle(self, starts: Iterable[int]) -> bool:
        """Whether each stretch could be one shuffle, but for a slip or two."""
        return all(
            len(piece) <= self._size + _SLIPS and self._surplus(piece) <= _SLIPS
            for piece in self._pieces(starts)
        )

    def _impossible_share(self, starts: Iterable[int]) -> float:
        """The share of the cards that lie in stretches with an impossible card."""
        impossible = (piece for piece in self._pieces(starts) if self._surplus(piece))
        return sum(map(len, impossible)) / max(1, len(self._sequence.cards))

    def _fits(self, starts: Collection[int]) -> bool:
        impossible = self._impossible_share(starts)
        return impossible <= 0.25 or (impossible <= 0.5 and self._is_one_shuffle(starts))


def place_shuffles_beside_hands(draft: Draft, notation: Notation, options: Options) -> None:
    """`7 K 9 | 10 8 (shuffled)` is a shuffle after the hand, unless the cards show otherwise."""
    beside = [place for place, item in enumerate(draft.items) if item is SHUFFLE_BESIDE]
    if not beside:
        return
    after = [SHUFFLE_IN_WORDS if item is SHUFFLE_BESIDE else item for item in draft.items]
    before = list(after)
    for place in beside:
        before[place - 1], before[place] = before[place], before[place - 1]

    def impossible(items: Sequence[DraftItem]) -> int:
        stretches: list[list[MaybeCard]] = [[]]
        for item in items:
            if item.kind in (ItemKind.SHUFFLE, ItemKind.SHUFFLE_IN_WORDS):
                stretches.append([])
            elif item.kind is ItemKind.HAND:
                stretches[-1] += notation.cards(item.sides[0]) + notation.cards(item.sides[1])
        return sum(surplus(cards, options.deck or 52, options.decks or 1) for cards in stretches)

    draft.items = before if 2 * impossible(before) + 1 < impossible(after) else after

"""Reads a duel that has been split in two, under a layout: its cards, its marks and the rest."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.legality import Play, ends_the_turn, lowest_first, plain_total
from engine.records.read import vocabulary as v
from engine.records.read.draft import NO_MARKS, Marks
from engine.records.read.infer.conventions import EVEN, UNLIKELY, Conventions
from engine.records.read.infer.phrases import read_mark
from engine.records.read.infer.sides import TOTALS, Edge, Part, Side, looks_mistyped, not_a_card
from engine.records.read.infer.spans import Kind, Span, Spans, without_signs

BANKER_STOPS = 17
_WORDY = (Kind.WORD, Kind.RESULT, Kind.BANK, Kind.BANKER, Kind.PLAYER, Kind.ME)
_FLAGS = {name: re.compile(pattern) for name, pattern in v.FLAGS.items()}


class Split(NamedTuple):
    """A duel as its two sides, in the order in which they are written."""

    first: Spans
    second: Spans
    before: Spans = ()
    after: Spans = ()
    """Spans of the line that belong to neither side."""
    banker_first: bool | None = None
    """What labels or a header say."""
    marks: Marks = NO_MARKS
    """What columns or labels say."""
    is_undivided: bool = False


class Layout(NamedTuple):
    """What holds for every duel of a file."""

    banker_first: bool = False
    edges: tuple[Edge, ...] = (Edge.NOTHING,) * 4
    """Before and after the first side's cards, and before and after the second's."""


class Reading(NamedTuple):
    first: Side
    second: Side
    banker_first: bool
    marks: Marks
    log_prior: float

    @property
    def player(self) -> Side:
        return self.second if self.banker_first else self.first

    @property
    def banker(self) -> Side:
        return self.first if self.banker_first else self.second

    @property
    def play(self) -> Play:
        player, banker = (
            lowest_first(side.ranks) if side.unordered else side.ranks
            for side in (self.player, self.banker)
        )
        return Play(player, banker, self.marks.dark, self.marks.marker, self.marks.hidden_bust)

    @property
    def dropped(self) -> tuple[Spans, ...]:
        """At each of the four edges."""
        first, second = self.first, self.second
        return first.first_dropped, first.last_dropped, second.first_dropped, second.last_dropped


class DuelReader:
    """`sample` shows what is usual beside the cards in this file, such as names or letters."""

    def __init__(self, conventions: Conventions, sample: Sequence[Split]) -> None:
        self.conventions = conventions
        self.part = lru_cache(maxsize=2**13)(self._part)
        self._sides = lru_cache(maxsize=2**13)(self._read_side)
        self._size = len(sample)
        self._beside: Counter[tuple[int, str]] = Counter()
        """How often each word, or any word or number, touches the cards at each edge."""
        for split in sample:
            self._beside.update(self._touching(split.first, is_second=False))
            self._beside.update(self._touching(split.second, is_second=True))
        leading = sum(bool(without_signs(self.lead(split.second))) for split in sample)
        with_cards = sum(any(self.part(split.second).sizes) for split in sample)
        self.labels_second_side = 2 * leading > with_cards
        """A name or a label usually stands before the second side's cards."""

    def _part(self, spans: Spans) -> Part:
        return Part(spans, self.conventions)

    def lead(self, spans: Spans) -> Spans:
        """The words before the first run of cards."""
        part = self.part(spans)
        starts = [run[0] for run, size in zip(part.runs, part.sizes, strict=True) if size]
        return tuple(span for span in spans[: starts[0]] if span.kind in _WORDY) if starts else ()

    def _touching(self, spans: Spans, *, is_second: bool) -> Iterator[tuple[int, str]]:
        part = self.part(spans)
        main = part.main_run(is_second=is_second)
        if main is None:
            return
        run, edge = part.runs[main], 2 if is_second else 0
        for place, end, neighbours in (
            (edge, spans[run[0]], spans[: run[0]][-1:]),
            (edge + 1, spans[run[-1]], spans[run[-1] + 1 :][:1]),
        ):
            outer = next(iter(neighbours), end) if self.conventions.chance(end) >= EVEN else end
            if self.conventions.chance(outer) < EVEN and outer.kind is not Kind.SIGN:
                yield place, outer.text
                yield place, outer.kind.name

    def _is_usual(self, edge: int, span: Span) -> bool:
        """Whether such a word or number stands there too often to be a slip."""
        of_its_kind = self._beside[edge, span.kind.name]
        if span.kind is Kind.NUMBER:
            return of_its_kind >= max(2, self._size / 25) or of_its_kind == self._size
        is_habit = self._beside[edge, span.text] >= max(3, self._size / 25)
        return is_habit or (edge in (0, 2) and of_its_kind >= max(2, self._size / 2))

    def _read_side(self, spans: Spans, first: Edge, last: Edge, is_second: bool) -> list[Side]:
        sides = self.part(spans).readings(first, last, is_second=is_second)
        lead = self.lead(spans) if is_second and not self.labels_second_side else ()
        if not lead or lead[-1].kind in (Kind.PLAYER, Kind.BANKER):
            return sides
        # In `10 6 9 | lost with a 10` the words begin a remark, and the ten is part of it.
        cards = max(sides, key=lambda side: side.log_prior)
        chance = EVEN if len(cards.ranks) > 1 else UNLIKELY
        word = next(span for span in spans[len(cards.before) :] if span.words)
        remark = Side((), (), (), spans, math.log(1 - chance), doubtful=word)
        return [
            remark,
            *(s._replace(log_prior=s.log_prior + math.log(chance)) for s in sides if s.ranks),
        ]

    def readings(self, split: Split, layout: Layout) -> list[Reading]:
        """At least one. Raises RecordError, with no line, if the duel cannot be read."""
        edges = layout.edges
        is_reversed = layout.banker_first if split.banker_first is None else split.banker_first
        if split.is_undivided:
            # The line is one side, so its end is where other lines have the end of their second.
            edges, is_reversed = (
                (edges[0], edges[1] if edges[3] is Edge.NOTHING else edges[3], *edges[2:]),
                bool(split.banker_first),
            )
        firsts = self._sides(split.first, edges[0], edges[1], False)
        seconds = self._sides(split.second, edges[2], edges[3], True)
        found, errors = [], []
        for first, second in product(firsts, seconds):
            rest = (*split.before, *first.before, *first.after, *second.before, *second.after)
            marks = read_marks((*rest, *split.after), split.marks)
            reading = Reading(first, second, is_reversed, marks, first.log_prior + second.log_prior)
            if error := self._fault(reading, split, edges):
                errors.append((reading.log_prior, error))
            else:
                found.append(reading)
        likeliest = max(errors, key=lambda error: error[0], default=None)
        if likeliest and all(reading.log_prior < likeliest[0] - 1 for reading in found):
            if not found or likeliest[1].problem is not Problem.NO_BAR:
                raise likeliest[1]
        return found

    def _fault(self, reading: Reading, split: Split, edges: Sequence[Edge]) -> RecordError | None:
        first, second = reading.first, reading.second
        if not first.ranks and not second.ranks:
            return RecordError(Problem.NO_CARDS)
        if split.is_undivided and split.banker_first is None and not _ends_the_duel(first):
            return RecordError(Problem.NO_BAR)
        is_over = ends_the_turn(first.ranks) and not reading.banker_first
        is_finished = plain_total(second.ranks) >= BANKER_STOPS if second.ranks else is_over
        for edge, dropped in enumerate(reading.dropped):
            side = first if edge < 2 else second
            for span in (*dropped, *self._mistyped_beside(side, is_end=edge in (1, 3))):
                is_last = edge == 3 or (edge == 1 and split.is_undivided)
                if not self._may_pass(span, side, edge, is_finished=is_last and is_finished):
                    if edges[edge] is Edge.NOTHING or span.kind is Kind.WORD:
                        return not_a_card(span)
                if self._is_total_for_cards(span, side, reading):
                    return not_a_card(span)
        return None

    def _mistyped_beside(self, side: Side, *, is_end: bool) -> Spans:
        if not side.ranks and not is_end:
            return ()
        beside = side.after[:2] if is_end else side.before[-1:]
        is_sentence = (
            is_end and len(beside) > 1 and beside[1].kind in _WORDY and beside[0].text.isalpha()
        )
        return beside[:1] if beside and looks_mistyped(beside[0]) and not is_sentence else ()

    def _may_pass(self, span: Span, side: Side, edge: int, *, is_finished: bool) -> bool:
        """Whether a number or word that touches the cards is surely not a mistyped one of them."""
        if span.kind not in (Kind.NUMBER, Kind.LETTER, Kind.WORD) and (
            len(span.text) > 1 or self.conventions.chance(span)
        ):
            return True
        if span.kind is Kind.WORD and not span.text.isalpha():
            return edge in (0, 2) and self._beside[edge, span.text] > 2
        if side.has_total(span.text) or self._is_usual(edge, span) or is_finished:
            return True
        return span.kind is Kind.NUMBER and edge == 0 and len(span.text) > 1 and not span.words

    def _is_total_for_cards(self, span: Span, side: Side, reading: Reading) -> bool:
        """As in `7 K 9 | 18`, where the banker must have played."""
        if side.ranks or span.kind is not Kind.NUMBER or int(span.text[:9]) not in TOTALS:
            return False
        return side is reading.player or not ends_the_turn(reading.player.ranks)


def _ends_the_duel(side: Side) -> bool:
    """Whether the last card, and no earlier one, left the banker nothing to play for."""
    ranks = side.ranks
    return None not in ranks and ends_the_turn(ranks) and not ends_the_turn(ranks[:-1])


@lru_cache(maxsize=4096)
def read_marks(spans: Spans, marks: Marks) -> Marks:
    """The marks that are given, with those among the spans."""
    for place, span in enumerate(spans):
        if span.kind is Kind.BET:
            marks = marks._replace(bet=read_mark(span.text))
        elif span.kind is Kind.SEAT:
            marks = marks._replace(seat=int(read_mark(span.text)))
        elif is_flag(spans, place):
            name = next(
                (n for n, pattern in _FLAGS.items() if pattern.fullmatch(span.text)), "mine"
            )
            marks = Marks(
                *(True if field == name else value for field, value in marks._asdict().items())
            )
    return marks


def is_flag(spans: Spans, place: int) -> bool:
    """Whether `dark` or `me` stands there as a mark, and not as a word of a sentence."""
    span = spans[place]
    if span.kind not in (Kind.FLAG, Kind.ME):
        return False
    before, after = spans[:place][-1:], spans[place + 1 :][:1]
    if span.kind is Kind.FLAG:
        return not any(
            other.kind is Kind.WORD and other.raw.islower() and other.text != "six"
            for other in before + after
        )
    return not any(
        other.kind is Kind.WORD and other.raw.islower() for other in before + after
    ) and not any(other.kind is Kind.RESULT and span.text in ("i", "я") for other in after)

"""Reads a duel that has been split in two, under a layout."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.legality import Play, ends_the_turn, lowest_first, plain_total
from engine.records.read.cards.words import readings
from engine.records.read.draft import NO_MARKS, Marks
from engine.records.read.infer.conventions import EVEN, UNLIKELY, Conventions
from engine.records.read.infer.marks import is_flag, read_marks
from engine.records.read.infer.runs import Part, part_of
from engine.records.read.infer.sides import (
    BANKER_STOPS,
    TOTALS,
    Edge,
    Side,
    is_total,
    looks_mistyped,
    not_a_card,
    read_side,
)
from engine.records.read.infer.spans import WORDS, Kind, Span, Spans

BEFORE_FIRST, AFTER_FIRST, BEFORE_SECOND, AFTER_SECOND = EDGES = range(4)
"""The four edges of a duel's two sides, in the order in which they are written."""
_WON_OR_LOST = frozenset("wlpп")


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
    """The line has no divider, and all of it is taken for the player's side."""


class Layout(NamedTuple):
    """What holds for every duel of a file."""

    banker_first: bool = False
    edges: tuple[Edge, ...] = (Edge.NOTHING,) * len(EDGES)

    def with_edge(self, place: int, edge: Edge) -> "Layout":
        return self._replace(edges=(*self.edges[:place], edge, *self.edges[place + 1 :]))


class Reading(NamedTuple):
    """One way to read one duel."""

    first: Side
    second: Side
    banker_first: bool
    marks: Marks

    @property
    def player(self) -> Side:
        return self.second if self.banker_first else self.first

    @property
    def banker(self) -> Side:
        return self.first if self.banker_first else self.second

    @property
    def log_prior(self) -> float:
        return self.first.log_prior + self.second.log_prior

    @property
    def play(self) -> Play:
        player, banker = self.player, self.banker
        return Play(
            lowest_first(player.ranks) if player.unordered else player.ranks,
            lowest_first(banker.ranks) if banker.unordered else banker.ranks,
            self.marks.dark,
            self.marks.marker,
            self.marks.hidden_bust,
        )

    def side_at(self, edge: int) -> Side:
        return self.first if edge < BEFORE_SECOND else self.second

    def dropped_at(self, edge: int) -> Spans:
        side = self.side_at(edge)
        return side.dropped_before if edge in (BEFORE_FIRST, BEFORE_SECOND) else side.dropped_after


class DuelReader:
    """`sample` shows what is usual beside the cards in this file, such as names or letters."""

    def __init__(self, conventions: Conventions, sample: Sequence[Split]) -> None:
        self.conventions = conventions
        self._sides = lru_cache(maxsize=2**13)(self._read_side)
        self._size = len(sample)
        self._beside: Counter[tuple[int, str | Kind]] = Counter()
        """How often each word, and each kind of word, touches the cards at each edge."""
        for split in sample:
            self._beside.update(self._touching(split.first, BEFORE_FIRST))
            self._beside.update(self._touching(split.second, BEFORE_SECOND))
        with_cards = [split.second for split in sample if self.part(split.second).size]
        self._labels_second_side = 2 * sum(map(bool, map(self._lead, with_cards))) > len(with_cards)

        hands = [spans for spans in with_cards if self.part(spans).size > 1]
        self._numbers_follow = 10 * sum(map(self._is_followed_by_a_number, hands)) > len(hands)

    def _is_followed_by_a_number(self, spans: Spans) -> bool:
        """Whether a bare number, which is not its total, stands somewhere after the hand."""
        part = self.part(spans)
        run = part.main_run(is_second=True)
        if run is None:
            return False
        last_card = max(p for p in run.places if p == run.places[0] or spans[p].kind is Kind.CARD)
        return any(
            spans[place].text.isdecimal() and not is_total(spans[place], run.ranks)
            for place in part.chances
            if place > last_card
            or any(spans[p].kind is Kind.NUMBER for p in range(run.places[0] + 1, place))
        )

    def part(self, spans: Spans) -> Part:
        return part_of(spans, self.conventions)

    def readings(self, split: Split, layout: Layout) -> list[Reading]:
        """At least one. Raises RecordError, with no line, if the duel cannot be read."""
        edges, banker_first = layout.edges, layout.banker_first
        if split.is_undivided and edges[AFTER_SECOND] is not Edge.NOTHING:
            edges = layout.with_edge(AFTER_FIRST, edges[AFTER_SECOND]).edges
        if split.is_undivided or split.banker_first is not None:
            banker_first = bool(split.banker_first)
        firsts = self._sides(split.first, edges[BEFORE_FIRST], edges[AFTER_FIRST], False)
        seconds = self._sides(split.second, edges[BEFORE_SECOND], edges[AFTER_SECOND], True)
        found: list[Reading] = []
        errors: list[tuple[float, RecordError]] = []
        for first, second in product(firsts, seconds):
            rest = split.before + first.before + first.after + second.before + second.after
            reading = Reading(
                first, second, banker_first, read_marks(rest + split.after, split.marks)
            )
            if error := self._error_in(reading, split, edges):
                errors.append((reading.log_prior, error))
            else:
                found.append(reading)
        if not errors:
            return found
        log_prior, error = max(errors, key=lambda pair: pair[0])
        # A mistyped card is not explained away by a much less likely reading.
        is_mistyped = error.problem in (Problem.NOT_A_CARD, Problem.TOTAL_FOR_CARDS)
        if not found or (is_mistyped and all(one.log_prior < log_prior - 1 for one in found)):
            raise error
        return found

    def _lead(self, spans: Spans) -> Spans:
        """The words before the first cards."""
        start = next((run.places[0] for run in self.part(spans).runs if run.size), 0)
        return tuple(span for span in spans[:start] if span.kind in (*WORDS, Kind.RESULT))

    def _touching(self, spans: Spans, before: int) -> Iterator[tuple[int, str | Kind]]:
        part = self.part(spans)
        run = part.main_run(is_second=before == BEFORE_SECOND)
        if run is None:
            return
        for edge, end, step in ((before, run.places[0], -1), (before + 1, run.places[-1], 1)):
            place = end if part.chances[end] < EVEN else end + step
            if 0 <= place < len(spans) and spans[place].kind is not Kind.SIGN:
                yield edge, spans[place].text
                yield edge, spans[place].kind

    def _read_side(self, spans: Spans, first: Edge, last: Edge, is_second: bool) -> list[Side]:
        sides = read_side(self.part(spans), first, last, is_second=is_second)
        hands = [side for side in sides if side.ranks]
        chance = self._chance_of_second_side(spans, last) if is_second and hands else 1
        if chance == 1:
            return sides
        doubtful = next(span for span in spans[len(hands[0].before) :] if span.words)
        no_hand = Side(after=spans, log_prior=math.log(1 - chance), doubtful=doubtful)
        return [no_hand, *(s._replace(log_prior=s.log_prior + math.log(chance)) for s in hands)]

    def _chance_of_second_side(self, spans: Spans, last: Edge) -> float:
        """How likely its cards are a hand at all, since after a bust there need be none."""
        part, lead = self.part(spans), self._lead(spans)
        if (
            lead
            and not self._labels_second_side
            and lead[-1].kind not in (Kind.PLAYER, Kind.BANKER)
        ):
            # In `10 6 9 | lost with a 10` the words begin a remark, and the ten is part of it.
            return EVEN if part.size > 1 else UNLIKELY
        run = part.main_run(is_second=True)
        is_one_number = (
            run
            and run.size == 1
            and all(span.text.isdecimal() for span in part.at(run.places) if span.words)
        )
        has_a_sign = any(span.text in ("+", "-") for span in spans[:2])
        may_be_an_amount = self._numbers_follow or has_a_sign or last is Edge.NUMBER_AT_TIMES
        return UNLIKELY if is_one_number and may_be_an_amount else 1

    def _error_in(
        self, reading: Reading, split: Split, edges: Sequence[Edge]
    ) -> RecordError | None:
        first, second = reading.first, reading.second
        last_edges = EDGES[
            AFTER_SECOND if second.ranks else AFTER_FIRST if split.is_undivided else BEFORE_SECOND :
        ]
        is_finished = (
            plain_total(second.ranks) >= BANKER_STOPS
            if second.ranks
            else ends_the_turn(first.ranks)
        )
        for edge in EDGES:
            side = reading.side_at(edge)
            for span in _suspects(reading, edge):
                is_foreseen = edges[edge] is not Edge.NOTHING and span.kind not in (
                    *WORDS,
                    Kind.SIGN,
                )
                if _is_total_for_cards(span, side, reading) and not (
                    is_foreseen and edge == BEFORE_FIRST
                ):
                    return not_a_card(span)
                # Nothing is missing from a hand that is finished, so a word after it is a remark.
                is_remark = (
                    edge in last_edges
                    and is_finished
                    and (span.kind is not Kind.WORD or span.text.isalpha())
                )
                if not (
                    is_foreseen
                    or is_remark
                    or is_total(span, side.ranks)
                    or self._is_usual(edge, span)
                ):
                    return not_a_card(span)
        if not first.ranks and not second.ranks:
            return RecordError(Problem.NO_CARDS)
        if reading.banker_first and split.banker_first is None and not second.ranks:
            # Hands that lack the banker's cards must not pass for his hands alone.
            return RecordError(Problem.AMBIGUOUS_LAYOUT)
        if split.is_undivided and split.banker_first is None and not _ends_the_duel(first):
            return RecordError(Problem.NO_BAR)
        return None

    def _is_usual(self, edge: int, span: Span) -> bool:
        """Whether such a word or number stands there too often to be a slip."""
        of_its_kind = self._beside[edge, span.kind]
        if span.text in _WON_OR_LOST and edge >= BEFORE_SECOND:
            return True
        if span.kind is Kind.NUMBER:
            is_line_number = edge == BEFORE_FIRST and len(span.text) > 1 and not span.words
            return is_line_number or (
                of_its_kind >= min(self._size, max(2, self._size / 25))
                and (self._size > 1 or edge == BEFORE_FIRST)
            )
        if self._beside[edge, span.text] >= max(3, self._size / 25):
            return True
        is_name = edge in (BEFORE_FIRST, BEFORE_SECOND) and span.text.isalpha()
        return is_name and of_its_kind >= max(2, self._size / 3)


def _suspects(reading: Reading, edge: int) -> Iterator[Span]:
    """What touches the cards at this edge and may be a mistyped one of them."""
    side = reading.side_at(edge)
    for span in reading.dropped_at(edge):
        if span.kind in (Kind.NUMBER, Kind.LETTER) or (
            len(span.text) == 1 and not readings(span.text)
        ):
            yield span
    following = side.after[:1] if edge in (AFTER_FIRST, AFTER_SECOND) else ()
    if (
        following
        and following[0].kind in WORDS
        and 0 < plain_total(side.ranks) < TOTALS[0]
        and None not in side.ranks
    ):
        # Nobody stands on so little, so the word is probably his next card.
        if not is_flag(side.after, 0) and following[0].kind is not Kind.BANKER:
            yield following[0]
    if not side.ranks and edge == AFTER_FIRST and sum(span.text == "*" for span in side.after) > 1:
        yield side.after[0]
    beside = side.before[-1:] if edge in (BEFORE_FIRST, BEFORE_SECOND) else side.after[:2]
    if beside and looks_mistyped(beside[0]):
        opens_a_sentence = len(beside) > 1 and beside[1].kind in WORDS and beside[0].text.isalpha()
        is_a_name = not side.ranks and edge == AFTER_FIRST and beside[0].text.isalpha()
        if not opens_a_sentence and not is_a_name:
            yield beside[0]


def _is_total_for_cards(span: Span, side: Side, reading: Reading) -> bool:
    """As in `7 K 9 | 18`, where the banker must have played."""
    if side.ranks or span.kind is not Kind.NUMBER or int(span.text[:9]) not in TOTALS:
        return False
    return not ends_the_turn(reading.player.ranks) and None not in reading.player.ranks


def _ends_the_duel(side: Side) -> bool:
    """Whether the last card, and no earlier one, left the banker nothing to play for."""
    ranks = side.ranks
    return None not in ranks and ends_the_turn(ranks) and not ends_the_turn(ranks[:-1])

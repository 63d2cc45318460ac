"""Reads a duel that has been split in two, under a layout."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from engine.records.errors import Problem, RecordError
from engine.records.legality import Ranks, ends_the_turn
from engine.records.read.infer.conventions import EVEN, UNLIKELY, Conventions
from engine.records.read.infer.duel_parts import (
    AFTER_FIRST,
    AFTER_SECOND,
    BEFORE_FIRST,
    BEFORE_SECOND,
    Layout,
    Reading,
    Split,
)
from engine.records.read.infer.marks import read_marks
from engine.records.read.infer.runs import LinePart, part_of
from engine.records.read.infer.sides import Edge, Side, is_total, not_a_card, read_side
from engine.records.read.infer.slips import SlipFinder
from engine.records.read.infer.spans import WORDS, SpanKind, Spans


class DuelReader:
    """Lists the possible readings of a split duel, and leaves the choice to its caller.

    `sample` shows what is usual beside the cards in this file, such as names or amounts.
    """

    def __init__(self, conventions: Conventions, sample: Sequence[Split]) -> None:
        self._conventions = conventions
        self._sides = lru_cache(maxsize=2**13)(self._read_side)
        parts = [(self.part(split.first), self.part(split.second)) for split in sample]
        self._slips = SlipFinder(parts)
        seconds = [second for _first, second in parts if second.size]
        self._words_precede = 2 * sum(bool(_leading_words(part)) for part in seconds) > len(seconds)
        """A name or a label usually stands before the second side's cards."""
        hands = [part for part in seconds if part.size > 1]
        self._numbers_follow = 10 * sum(map(_is_followed_by_a_number, hands)) > len(hands)

    def part(self, spans: Spans) -> LinePart:
        return part_of(spans, self._conventions)

    def readings(self, split: Split, layout: Layout) -> list[Reading]:
        """Every reading under the layout. Raises RecordError, with no line, if there is none."""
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
            marks = read_marks(rest + split.after, split.marks)
            reading = Reading(first, second, banker_first, marks)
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

    def _read_side(self, spans: Spans, first: Edge, last: Edge, is_second: bool) -> list[Side]:
        part = self.part(spans)
        sides = read_side(part, first, last, is_second=is_second)
        hands = [side for side in sides if side.ranks]
        chance = self._chance_of_second_side(part, last) if is_second and hands else 1
        if chance == 1:
            return sides
        doubtful = next(span for span in spans[len(hands[0].before) :] if span.words)
        no_hand = Side(after=spans, log_prior=math.log(1 - chance), doubtful=doubtful)
        return [no_hand, *(s._replace(log_prior=s.log_prior + math.log(chance)) for s in hands)]

    def _chance_of_second_side(self, part: LinePart, last: Edge) -> float:
        """How likely the second side is to hold a hand at all: after a bust it need not."""
        lead = () if self._words_precede else _leading_words(part)
        if lead and lead[-1].kind not in (SpanKind.PLAYER, SpanKind.BANKER):
            # In `10 6 9 | lost with a 10` the words begin a remark, and the ten is part of it.
            return EVEN if part.size > 1 else UNLIKELY
        run = part.main_run(is_second=True)
        if run is None or run.size != 1:
            return 1
        is_a_number = all(span.text.isdecimal() for span in part.at(run.places) if span.words)
        has_a_sign = any(span.text in ("+", "-") for span in part.spans[:2])
        may_be_an_amount = self._numbers_follow or has_a_sign or last is Edge.NUMBER_AT_TIMES
        return UNLIKELY if is_a_number and may_be_an_amount else 1

    def _error_in(
        self, reading: Reading, split: Split, edges: Sequence[Edge]
    ) -> RecordError | None:
        first, second = reading.first.ranks, reading.second.ranks
        if slip := self._slips.slip_in(reading, edges, is_undivided=split.is_undivided):
            return not_a_card(slip)
        if not first and not second:
            return RecordError(Problem.NO_CARDS)
        if split.banker_first is not None:
            return None
        if reading.banker_first and not second:
            # Hands that lack the banker's cards must not be read as the banker's own hands.
            return RecordError(Problem.AMBIGUOUS_LAYOUT)
        if split.is_undivided and not _ends_the_duel(first):
            return RecordError(Problem.NO_BAR)
        return None


def _leading_words(part: LinePart) -> Spans:
    """The words before the first cards."""
    start = next((run.places[0] for run in part.runs if run.size), 0)
    return tuple(span for span in part.spans[:start] if span.kind in (*WORDS, SpanKind.RESULT))


def _is_followed_by_a_number(part: LinePart) -> bool:
    """Whether a bare number, which is not its total, stands somewhere after the hand."""
    run = part.main_run(is_second=True)
    if run is None:
        return False
    start = next(
        (place for place in run.places if part.spans[place].kind is not SpanKind.NUMBER), 0
    )
    numbers = (p for p in run.places if p > start and part.spans[p].kind is SpanKind.NUMBER)
    end = next(numbers, run.places[-1] + 1)
    later = [part.spans[place] for place in part.chances if place >= end]
    return any(span.text.isdecimal() and not is_total(span, run.ranks) for span in later)


def _ends_the_duel(ranks: Ranks) -> bool:
    """Whether the last card, and no earlier one, left the banker nothing to play for."""
    return None not in ranks and ends_the_turn(ranks) and not ends_the_turn(ranks[:-1])

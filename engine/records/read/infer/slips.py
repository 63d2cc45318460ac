"""Tells a mistyped card from a name, a number or a remark that stands beside a hand."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.records.legality import ends_the_turn, plain_total
from engine.records.read.cards.words import readings
from engine.records.read.infer.conventions import EVEN
from engine.records.read.infer.duel_parts import (
    AFTER_FIRST,
    AFTER_SECOND,
    BEFORE_FIRST,
    BEFORE_SECOND,
    EDGES,
    Reading,
)
from engine.records.read.infer.marks import is_flag
from engine.records.read.infer.runs import LinePart
from engine.records.read.infer.sides import BANKER_STOPS, TOTALS, Edge, is_total, looks_mistyped
from engine.records.read.infer.spans import WORDS, Span, SpanKind

_WON_OR_LOST = frozenset("wlpп")
_WORDS_AND_SIGNS = (*WORDS, SpanKind.SIGN)
_BEFORE = (BEFORE_FIRST, BEFORE_SECOND)


class SlipFinder:
    """Finds a mistyped card that a reading would pass over as a name, a number or a remark.

    It learns from a sample of duels what usually stands beside the cards in this file.
    """

    def __init__(self, sample: Sequence[tuple[LinePart, LinePart]]) -> None:
        self._duels = len(sample)
        self._beside: Counter[tuple[int, str | SpanKind]] = Counter()
        """How often each word, and each kind of word, touches the cards at each edge."""
        for first, second in sample:
            self._beside.update(_touching(first, BEFORE_FIRST))
            self._beside.update(_touching(second, BEFORE_SECOND))

    def slip_in(
        self, reading: Reading, edges: Sequence[Edge], *, is_undivided: bool
    ) -> Span | None:
        """The first word that may be a card of the duel, and that the reading would pass over."""
        for edge in EDGES:
            for span in _suspects(reading, edge):
                has_a_place = edges[edge] is not Edge.NOTHING and span.kind not in _WORDS_AND_SIGNS
                if _is_a_total_for_cards(span, reading, edge):
                    if not (has_a_place and edge == BEFORE_FIRST):
                        return span
                    continue
                is_explained = (
                    has_a_place
                    or is_total(span, reading.side_at(edge).ranks)
                    or self._is_usual(edge, span)
                    or _follows_a_finished_duel(span, reading, edge, is_undivided=is_undivided)
                )
                if not is_explained:
                    return span
        return None

    def _is_usual(self, edge: int, span: Span) -> bool:
        """Whether such a word or number stands there too often to be a slip."""
        of_its_kind, several = self._beside[edge, span.kind], max(2, self._duels / 25)
        if span.kind is SpanKind.NUMBER:
            could_number_the_line = self._duels == 1 or (len(span.text) > 1 and not span.words)
            return of_its_kind >= several or (edge == BEFORE_FIRST and could_number_the_line)
        if span.text in _WON_OR_LOST and edge >= BEFORE_SECOND:
            return True
        is_a_name = (
            edge in _BEFORE and span.text.isalpha() and of_its_kind >= max(2, self._duels / 3)
        )
        return is_a_name or self._beside[edge, span.text] > several


def _touching(part: LinePart, before: int) -> Iterator[tuple[int, str | SpanKind]]:
    run = part.main_run(is_second=before == BEFORE_SECOND)
    if run is None:
        return
    for edge, end, outwards in ((before, run.places[0], -1), (before + 1, run.places[-1], 1)):
        place = end if part.chances[end] < EVEN else end + outwards
        if 0 <= place < len(part.spans) and part.spans[place].kind is not SpanKind.SIGN:
            yield edge, part.spans[place].text
            yield edge, part.spans[place].kind


def _suspects(reading: Reading, edge: int) -> Iterator[Span]:
    """What touches the cards at this edge and may be a mistyped one of them."""
    side = reading.side_at(edge)
    for span in reading.dropped_at(edge):
        if span.kind is SpanKind.NUMBER or (len(span.text) == 1 and not readings(span.text)):
            yield span
    if edge in _BEFORE:
        yield from filter(looks_mistyped, side.before[-1:])
        return
    if not side.after:
        return
    word = side.after[0]
    if not side.ranks and edge == AFTER_FIRST and sum(s.text == "*" for s in side.after) > 1:
        yield word
    elif None not in side.ranks and 0 < plain_total(side.ranks) < TOTALS[0]:
        # Nobody stands on so little, so whatever follows is probably the next card.
        if word.kind in WORDS and word.kind is not SpanKind.BANKER and not is_flag(side.after, 0):
            yield word
    elif looks_mistyped(word):
        opens_a_sentence = len(side.after) > 1 and side.after[1].kind in WORDS
        is_a_name = not side.ranks and edge == AFTER_FIRST
        if not (word.text.isalpha() and (opens_a_sentence or is_a_name)):
            yield word


def _follows_a_finished_duel(
    span: Span, reading: Reading, edge: int, *, is_undivided: bool
) -> bool:
    """No card is missing from a duel that is finished, so a word after it is a remark."""
    if span.kind is SpanKind.WORD and not span.text.isalpha():
        return False
    if reading.second.ranks:
        return edge == AFTER_SECOND and plain_total(reading.second.ranks) >= BANKER_STOPS
    is_after_the_cards = edge >= (AFTER_FIRST if is_undivided else BEFORE_SECOND)
    return is_after_the_cards and ends_the_turn(reading.first.ranks)


def _is_a_total_for_cards(span: Span, reading: Reading, edge: int) -> bool:
    """Whether a total stands in place of cards that must have been played: `7 K 9 | 18`."""
    is_alone = span.kind is SpanKind.NUMBER and not reading.side_at(edge).ranks
    if not is_alone or int(span.text[:9]) not in TOTALS:
        return False
    return not ends_the_turn(reading.player.ranks) and None not in reading.player.ranks

"""The ways to read one side of a duel: which of its spans are the cards, and which are not."""

import math
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from engine.game.hand import TWENTY_ONE
from engine.records.errors import Problem, RecordError
from engine.records.legality import Ranks, best_total, ends_the_turn, plain_total
from engine.records.read.cards.words import UNSEEN, suggestion
from engine.records.read.draft import Words
from engine.records.read.infer.conventions import EVEN, RARE, SURE
from engine.records.read.infer.runs import CardRun, LinePart
from engine.records.read.infer.spans import Span, SpanKind, Spans, has_suit, without_signs

TOTALS = range(12, 32)
"""Numbers that can be a hand's total and no card."""
BANKER_STOPS = 17
"""The total at which a banker usually stands."""
EXPLAINED_NUMBER = math.log(20)
"""The log odds gained by a number that is its hand's total, or that counts the lines."""
_EDGE_MISSING = math.log(0.002)
_EDGE_IS_A_CARD = math.log(0.01)
"""The log chance that a line lacks the number that the others have, and has a card there."""
_MAY_BE_TOTALS = (SpanKind.NUMBER, SpanKind.CARD, SpanKind.TOTAL, SpanKind.INDEX)
_ROUND_SUMS = ("10", "5", "0")
RESULT_LETTERS = frozenset("wlpbdвпбди")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th|й|я|е|го|x|х)")


class Edge(Enum):
    """What stands before the cards of a side, or after them, throughout a file."""

    NOTHING = auto()
    NUMBER = auto()
    TWO_NUMBERS = auto()
    INITIAL = auto()
    """The first letter of a name, before the cards."""
    RESULT_LETTER = auto()
    """Such as W or «в» for a win, after the cards and before any amount."""
    NUMBER_SET_APART = auto()
    """A number in brackets or after a wider gap is no card. The other numbers are cards."""
    NUMBER_AT_TIMES = auto()
    """A number that only some lines have, such as an amount."""


LETTER_EDGES = (Edge.INITIAL, Edge.RESULT_LETTER)


class Side(NamedTuple):
    """One way to read one side of a duel: its cards, and the spans that are left around them."""

    words: Words = ()
    ranks: Ranks = ()
    before: Spans = ()
    after: Spans = ()
    """The spans on either side of the cards. Remarks from among the cards come last."""
    dropped_before: Spans = ()
    dropped_after: Spans = ()
    """The numbers and letters that touch the cards, and that this reading takes for no cards."""
    unordered: bool = False
    log_prior: float = 0
    doubtful: Span | None = None
    """The word on which this reading differs from the others."""


class _Trim(NamedTuple):
    """One way to trim an end of a run: `spans` is how many are taken for no cards."""

    spans: int
    log_prior: float
    doubtful: Span | None = None


def is_total(span: Span, ranks: Ranks) -> bool:
    if not ranks or span.kind not in _MAY_BE_TOTALS:
        return False
    totals = {plain_total(ranks), best_total(ranks)}
    if ends_the_turn(ranks) and (len(ranks) == 2 or max(totals) < TWENTY_ONE):
        totals.add(TWENTY_ONE)
    number = re.sub(r"\D", "", span.text) if span.kind is not SpanKind.CARD else span.text
    return number in map(str, totals)


def read_side(part: LinePart, first: Edge, last: Edge, *, is_second: bool) -> list[Side]:
    """Every reading of a side, and at least one. Raises RecordError, with no line, for a slip.

    `first` and `last` are what the layout puts before the cards and after them.
    """
    run = part.main_run(is_second=is_second)
    if run is None:
        return [Side(after=part.spans)]
    for other in part.runs:
        if other is not run and other.size:
            _check_stray_cards(part, run, other, is_second=is_second)
    sides, errors = [], []
    for start, end in _pairs_of_trims(part, run, first, last, is_second=is_second):
        try:
            side = _side(part, run, start.spans, len(run.places) - end.spans)
        except RecordError as error:
            errors.append(error)
            continue
        log_prior = side.log_prior + start.log_prior + end.log_prior
        sides.append(side._replace(log_prior=log_prior, doubtful=start.doubtful or end.doubtful))
    if not sides:
        raise errors[0]
    return sides


def outer_spans(part: LinePart, places: tuple[int, ...], edge: Edge) -> int:
    """How many spans at the start are no cards whatever the layout, and stand outside that edge."""
    for count, place in enumerate(places):
        span = part.spans[place]
        if edge is Edge.RESULT_LETTER and span.text.isdecimal():
            continue
        is_own = _is_letter(span) if edge in LETTER_EDGES else span.kind is SpanKind.NUMBER
        if is_own or part.chances[place] >= 0.3:
            return count
    return len(places)


def _is_letter(span: Span) -> bool:
    return len(span.text) == 1 and span.text.isalpha()


def edge_width(part: LinePart, places: tuple[int, ...], edge: Edge) -> int | None:
    """How many spans the edge takes from the start of these places. None if it is not there."""
    texts = [span.text for span in part.at(places[:2])]
    if not places and edge is Edge.RESULT_LETTER:
        return None
    if not texts or edge in (Edge.NOTHING, Edge.NUMBER_AT_TIMES):
        return 0
    if edge is Edge.INITIAL:
        return 1 if _is_letter(part.spans[places[0]]) else None
    if edge is Edge.RESULT_LETTER:
        return 1 if texts[0] in RESULT_LETTERS else None
    if edge is Edge.NUMBER_SET_APART:
        return 1 if texts[0].isdecimal() and part.is_set_apart(places) else 0
    width = len(texts) if edge is Edge.TWO_NUMBERS else 1
    return width if all(text.isdecimal() for text in texts[:width]) else None


def _pairs_of_trims(
    part: LinePart, run: CardRun, first: Edge, last: Edge, *, is_second: bool
) -> Iterator[tuple[_Trim, _Trim]]:
    """The ways to trim both ends of the run.

    The line's outer edge is trimmed first, since it is there even where the side has no cards.
    """
    places = run.places
    if part.is_closed_by_a_total(run):
        last = Edge.NOTHING
    if is_second:
        for end in _trims(part, places[::-1], last):
            rest = places[: len(places) - end.spans]
            yield from ((start, end) for start in _trims(part, rest, first))
    else:
        for start in _trims(part, places, first):
            yield from ((start, end) for end in _trims(part, places[start.spans :][::-1], last))


def _trims(part: LinePart, places: tuple[int, ...], edge: Edge) -> Iterator[_Trim]:
    """The ways to trim the start of these places, which may be a run backwards."""
    outer = outer_spans(part, places, edge)
    width = edge_width(part, places[outer:], edge)
    log_prior = _EDGE_MISSING if width is None else 0.0
    doubtful = None
    start = outer + width if width else 0
    if width and not part.is_set_apart(places[start - 1 :]):
        inner = places[start - 1]
        if part.chances[inner] >= EVEN:
            yield _Trim(
                start - 1, _EDGE_IS_A_CARD + math.log(part.chances[inner]), part.spans[inner]
            )
    for count, place in enumerate(places[start:], start):
        span, chance = part.spans[place], part.chances[place]
        if edge is Edge.NUMBER_AT_TIMES and count == outer and span.text.isdecimal():
            chance = min(chance, 0.7 if span.text in _ROUND_SUMS else 0.97)
        if chance == SURE:
            yield _Trim(count, log_prior, doubtful)
            return
        if chance:
            yield _Trim(count, log_prior + math.log(chance), span)
            log_prior, doubtful = log_prior + math.log(1 - chance), span
    yield _Trim(len(places), log_prior, doubtful)


def _side(part: LinePart, run: CardRun, start: int, end: int) -> Side:
    places, spans = run.places[start:end], part.spans
    words: Words = ()
    for count, place in enumerate(places):
        span = spans[place]
        is_minus = span.text.startswith("-") and len(places) > 1
        is_a_word = part.chances[place] <= RARE and 0 < count < len(places) - 1
        if is_minus or is_a_word or not part.chances[place]:
            # In `7 K 9 20 10` the total ends the hand.
            if not is_total(span, part.conventions.ranks(words)):
                raise not_a_card(span)
            return _side(part, run, start, start + count)
        words += span.words
    ranks = part.conventions.ranks(words)
    if not ranks:
        return Side(
            after=spans,
            dropped_before=part.at(run.places[:start]),
            dropped_after=part.at(run.places[start:]),
        )
    among = tuple(place for place in range(places[0], places[-1]) if place in part.asides)
    before, after = spans[: places[0]], spans[places[-1] + 1 :]
    beside = (*without_signs(before)[-1:], *without_signs(after)[:1])
    has_total = any(is_total(span, ranks) for span in beside)
    return Side(
        words,
        ranks,
        before,
        after + part.at(among),
        dropped_before=part.at(run.places[:start]),
        dropped_after=part.at(run.places[end:]),
        unordered=any(span.text == "{" for span in spans[: places[-1]]),
        log_prior=EXPLAINED_NUMBER if has_total else 0,
    )


def _check_stray_cards(part: LinePart, hand: CardRun, stray: CardRun, *, is_second: bool) -> None:
    """Raise RecordError if cards that a word separates from the hand may belong to the hand."""
    is_before = stray.places < hand.places
    earlier, later = (stray, hand) if is_before else (hand, stray)
    between = part.spans[earlier.places[-1] + 1 : later.places[0]]
    words = without_signs(between)
    if len(stray.places) == 1 and is_total(part.spans[stray.places[0]], hand.ranks):
        return
    if is_before and _is_part_of_a_label(part, stray, between):
        return
    if is_second and not is_before:
        is_deep_in_a_remark = len(words) > 1
        is_finished = plain_total(hand.ranks) >= BANKER_STOPS and not any(
            map(looks_mistyped, words)
        )
        is_named_number = bool(words) and words[0].kind is not SpanKind.WORD
        if is_deep_in_a_remark or (stray.size == 1 and (is_finished or is_named_number)):
            return
    raise not_a_card(next(iter(words), between[0]))


def _is_part_of_a_label(part: LinePart, run: CardRun, following: Spans) -> bool:
    """Whether the run belongs to a label, as in `Table 7, Anna:`, `K: 7 8` or `7 Anna`."""
    spans, words = part.at(run.places), without_signs(following)
    if any(span.text == ":" for span in following):
        return len(spans) < 3 and not any(map(has_suit, spans))
    if not all(span.text[0].isdecimal() for span in spans) or run.size > 1:
        return False
    follows_a_word = run.places[0] > 0 and part.spans[run.places[0] - 1].kind is not SpanKind.SIGN
    may_join_cards = len(words) == 1 and words[0].kind is SpanKind.WORD and words[0].raw.islower()
    return follows_a_word or not may_join_cards


def looks_mistyped(span: Span) -> bool:
    text = span.text
    if span.kind is not SpanKind.WORD or _ORDINAL.fullmatch(text):
        return False
    if has_suit(span) or (text[0].isdecimal() and len(text) <= 4):
        return True
    is_small_word = len(text) < 3 and text.isalpha() and span.raw.islower()
    return bool(suggestion(text)) and not is_small_word


def not_a_card(span: Span) -> RecordError:
    if span.kind is SpanKind.NUMBER and len(span.text) == 2 and int(span.text) in TOTALS:
        return RecordError(Problem.TOTAL_FOR_CARDS, text=span.text)
    may_be_mistyped = span.kind in (SpanKind.WORD, SpanKind.LETTER, SpanKind.NUMBER, SpanKind.CARD)
    if span.text in ("x", "х", "*"):
        hint = UNSEEN
    elif may_be_mistyped:
        hint = suggestion(span.text)
    else:
        hint = ""
    return RecordError(Problem.NOT_A_CARD, text=span.raw.strip() or span.text, hint=hint)

"""Chooses one layout for a whole file, by how much sense its hands then make as Ochko."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.game.cards import BY_POINTS
from engine.records.errors import RecordError
from engine.records.fields import SIDES, Meaning
from engine.records.legality import fault_in
from engine.records.notes import Note, Remark
from engine.records.plausibility import plausibility, plausibility_of
from engine.records.read.cards import words
from engine.records.read.infer.duel_parts import (
    AFTER_FIRST,
    AFTER_SECOND,
    BEFORE_FIRST,
    BEFORE_SECOND,
    EDGES,
    Layout,
    Reading,
    Split,
)
from engine.records.read.infer.duels import DuelReader
from engine.records.read.infer.runs import LinePart
from engine.records.read.infer.sides import (
    EXPLAINED_NUMBER,
    LETTER_EDGES,
    Edge,
    edge_width,
    is_total,
    outer_spans,
)
from engine.records.read.infer.spans import Span, SpanKind

CLEAR_MARGIN = math.log(20)
"""The log odds by which one reading must beat another. With less, the user is asked."""
UNUSUAL = math.log(1e-3)
"""The log prior of a layout that the file does not announce, relative to the plain one."""

_IN_BRACKETS, _AFTER_A_GAP = math.log(1 / 3), math.log(1 / 30)
"""The log priors that a number in brackets, or after a gap, is not a card."""
_ERROR = math.log(1e-4)
_STRAY = math.log(1 / 150)
"""The log chance of a number or letter beside the cards, where the layout has no place for one."""
_ROUND_SUM, _ODD_SUM = 0.07, 0.02
"""How likely a new amount is to be 5 or 10, and to be some other number that could be a card."""
_PRIOR_AMOUNTS = 6
"""How many amounts those chances are worth, against the amounts that the file has had so far."""
_RANK_COUNT = len(BY_POINTS)
_NEARLY_ALL = 0.8


class ScoredLayout(NamedTuple):
    """A sample of duels read under one layout. A duel that the layout cannot read is None."""

    layout: Layout
    score: float
    sample: Sequence[Split]
    readings: tuple[Reading | None, ...]

    @property
    def fits(self) -> bool:
        """Whether most of the hands are read, are legal, and are played as people play."""
        plays = [reading.play for reading in self.readings if reading]
        legal = sum(not fault_in(play) for play in plays)
        return legal >= 0.75 * len(self.readings) and plausibility(plays) > -4 - 2.5 * len(plays)

    @property
    def has_errors(self) -> bool:
        return None in self.readings

    def differs_from(self, other: "ScoredLayout") -> bool:
        pairs = zip(self.readings, other.readings, strict=False)
        return any(one and another and one.play != another.play for one, another in pairs)

    def dropped_at(self, edge: int) -> list[Span]:
        return [span for reading in self.readings if reading for span in reading.dropped_at(edge)]


class LayoutChoice(NamedTuple):
    """The result of a LayoutSearch. The choice is clear only if there is no rival."""

    best: ScoredLayout
    rival: ScoredLayout | None
    """A layout that gives other cards, and is not clearly less likely."""
    score: float
    """The score of the best layout, with its log prior added."""


class LayoutSearch:
    """Finds the layout under which a sample of duels makes the most sense.

    The search starts from the plain layout, in each order of the sides, and changes an edge at a
    time while the score rises.
    """

    def __init__(self, reader: DuelReader, sample: Sequence[Split]) -> None:
        self._reader, self._sample = reader, sample
        self._scored: dict[Layout, ScoredLayout] = {}

    def choose(self, banker_first: float = UNUSUAL, not_plain: float = 0) -> LayoutChoice:
        """The best layout, and any close rival.

        `banker_first` is the log prior of that order of the sides, and `not_plain` is a further log
        prior for every layout but the plain one.
        """
        priors = [self._edges_worth_trying(edge) for edge in EDGES]
        totals: dict[Layout, float] = {}

        def total(layout: Layout) -> float:
            prior = sum(priors[place][edge] for place, edge in enumerate(layout.edges))
            if layout.banker_first:
                prior += banker_first
            if layout != Layout():
                prior += not_plain
            return totals.setdefault(layout, self.score(layout).score + prior)

        is_stated = all(split.banker_first is not None for split in self._sample)
        for layout in [Layout()] if is_stated else [Layout(), Layout(banker_first=True)]:
            while (better := max(_neighbours(layout, priors), key=total)) != layout:
                layout = better

        plain = self.score(Layout())
        # A layout that makes nonsense too is no reason to doubt the plain one.
        ranked = [
            self.score(layout)
            for layout in sorted(totals, key=totals.__getitem__, reverse=True)
            if layout == plain.layout
            or (totals[layout] > totals[plain.layout] - CLEAR_MARGIN and self.score(layout).fits)
        ]
        best = ranked[0]
        close = [
            other for other in ranked if totals[other.layout] > totals[best.layout] - CLEAR_MARGIN
        ]
        if _rests_on_odd_play_alone(best):
            close.append(plain)
        rival = next((other for other in close if other.differs_from(best)), None)
        return LayoutChoice(best, rival, totals[best.layout])

    def as_told(self, meanings: Sequence[Meaning]) -> ScoredLayout:
        """The layout with the sides in the given order, and a field wherever one is named."""
        sides = [place for place, meaning in enumerate(meanings) if meaning in SIDES]
        between = len(meanings[sides[0] : sides[-1] + 1]) - len(sides)
        layout = Layout(meanings[sides[0]] is Meaning.BANKER and Meaning.PLAYER in meanings)
        wanted = [
            ((BEFORE_FIRST,), sides[0]),
            ((AFTER_FIRST,) if between > 1 else (AFTER_FIRST, BEFORE_SECOND), min(between, 1)),
            ((BEFORE_SECOND,), between - 1),
            ((AFTER_SECOND,), len(meanings) - 1 - sides[-1]),
        ]
        for places, count in wanted:
            edges = [edge for edge in Edge if edge is not Edge.NOTHING]
            if count == 1:
                edges.remove(Edge.TWO_NUMBERS)
            if count > 0:
                tried = [layout.with_edge(place, edge) for place in places for edge in edges]
                layout = max(tried, key=lambda other: self.score(other).score)
        return self.score(layout)

    def score(self, layout: Layout) -> ScoredLayout:
        if layout not in self._scored:
            readings = tuple(self._likeliest(split, layout) for split in self._sample)
            # A line that is written many times over is evidence once.
            distinct = dict(zip(self._sample, readings, strict=True)).values()
            read = [reading for reading in distinct if reading]
            score = plausibility(reading.play for reading in read)
            score += sum(reading.log_prior for reading in read)
            score += sum(_edge_score(read, place, edge) for place, edge in enumerate(layout.edges))
            score += _ERROR * (len(distinct) - len(read))
            self._scored[layout] = ScoredLayout(layout, score, self._sample, readings)
        return self._scored[layout]

    def _likeliest(self, split: Split, layout: Layout) -> Reading | None:
        try:
            readings = self._reader.readings(split, layout)
        except RecordError:
            return None
        if len(readings) == 1:
            return readings[0]
        return max(readings, key=lambda reading: reading.log_prior + plausibility_of(reading.play))

    def _edges_worth_trying(self, place: int) -> dict[Edge, float]:
        """The edges that the sample allows at this place, with their log priors."""
        ends = list(self._run_ends(place))
        priors = {Edge.NOTHING: 0.0}

        def having(edge: Edge) -> list[tuple[LinePart, tuple[int, ...]]]:
            inner = [(part, places[outer_spans(part, places, edge) :]) for part, places in ends]
            return [(part, places) for part, places in inner if edge_width(part, places, edge)]

        numbers = having(Edge.NUMBER)
        letter = Edge.INITIAL if place in (BEFORE_FIRST, BEFORE_SECOND) else Edge.RESULT_LETTER
        if numbers and len(numbers) >= _NEARLY_ALL * len(ends):
            totals = sum(_is_a_sure_total(part, places) for part, places in numbers)
            priors[Edge.NUMBER] = CLEAR_MARGIN if totals >= max(2, 0.6 * len(ends)) else UNUSUAL
            if len(having(Edge.TWO_NUMBERS)) >= _NEARLY_ALL * len(ends):
                priors[Edge.TWO_NUMBERS] = 2 * UNUSUAL
        if numbers and place in (BEFORE_FIRST, AFTER_SECOND):
            priors[Edge.NUMBER_AT_TIMES] = UNUSUAL
        if len(having(letter)) >= max(3, _NEARLY_ALL * len(ends)):
            priors[letter] = UNUSUAL
        if apart := having(Edge.NUMBER_SET_APART):
            is_bracketed = any(_is_bracketed(part, places[0]) for part, places in apart)
            sets_cards_apart = any(
                part.is_set_apart(places) and part.chances[places[0]] == 1
                for part, places in having(Edge.INITIAL)
            )
            prior = _IN_BRACKETS if is_bracketed else _AFTER_A_GAP
            priors[Edge.NUMBER_SET_APART] = UNUSUAL if sets_cards_apart else prior
        return priors

    def _run_ends(self, edge: int) -> Iterator[tuple[LinePart, tuple[int, ...]]]:
        """Each side that has this edge, with the places of its hand from that edge inwards."""
        for split in self._sample:
            part = self._reader.part(split.first if edge < BEFORE_SECOND else split.second)
            run = part.main_run(is_second=edge >= BEFORE_SECOND)
            if run is None or (split.is_undivided and edge != BEFORE_FIRST):
                continue
            if edge in (BEFORE_FIRST, BEFORE_SECOND):
                yield part, run.places
            elif not part.is_closed_by_a_total(run):
                yield part, run.places[::-1]


def _is_a_sure_total(part: LinePart, places: tuple[int, ...]) -> bool:
    """Whether the first span is the total of the others, and too large to be a card."""
    number, *cards = part.at(places)
    ranks = part.conventions.ranks(tuple(word for card in cards for word in card.words))
    return number.kind is SpanKind.NUMBER and is_total(number, ranks)


def _is_bracketed(part: LinePart, place: int) -> bool:
    return any(span.text in ("(", "[") for span in part.spans[max(0, place - 1) : place + 2])


def _neighbours(layout: Layout, priors: Sequence[dict[Edge, float]]) -> Iterator[Layout]:
    """The layout itself comes first, so that it wins a tie."""
    yield layout
    for place, edges in enumerate(priors):
        yield from (layout.with_edge(place, edge) for edge in edges)
    # With a number at both places, to drop just one of them may gain nothing.
    for one, other in (
        (BEFORE_FIRST, BEFORE_SECOND),
        (AFTER_FIRST, AFTER_SECOND),
        (BEFORE_FIRST, AFTER_SECOND),
    ):
        if Edge.NUMBER in priors[one] and Edge.NUMBER in priors[other]:
            yield layout.with_edge(one, Edge.NUMBER).with_edge(other, Edge.NUMBER)


def _edge_score(readings: Sequence[Reading], place: int, edge: Edge) -> float:
    """The log odds that the spans dropped at this edge are numbers and letters, and not cards."""
    score, previous, seen = 0.0, set[str](), Counter[str]()
    for reading in readings:
        dropped = reading.dropped_at(place)
        for span in dropped:
            counts_on = span.text.isdecimal() and str(int(span.text[:9]) - 1) in previous
            if is_total(span, reading.side_at(place).ranks):
                continue
            if span.kind is not SpanKind.CARD or not words.readings(span.text):
                if _is_stray(span, edge):
                    score += _STRAY
            elif counts_on and place == BEFORE_FIRST:
                score += EXPLAINED_NUMBER
            elif edge not in (Edge.NOTHING, Edge.NUMBER_AT_TIMES):
                # Amounts repeat, but so may a cheat's cards, so repeats never raise the score.
                fresh = _ROUND_SUM if span.text in ("10", "5") else _ODD_SUM
                chance = (seen[span.text] + _PRIOR_AMOUNTS * fresh) / (
                    seen.total() + _PRIOR_AMOUNTS
                )
                score += min(0, math.log(chance * _RANK_COUNT))
                seen[span.text] += 1
        previous = {span.text for span in dropped} or previous
    return score


def _is_stray(span: Span, edge: Edge) -> bool:
    if span.kind is SpanKind.NUMBER:
        return edge in (Edge.NOTHING, Edge.INITIAL)
    return len(span.text) == 1 and edge not in LETTER_EDGES


def _rests_on_odd_play_alone(scored: ScoredLayout) -> bool:
    """Whether the layout drops an amount from only some lines, and each could be a card."""
    return any(
        all(span.kind is SpanKind.CARD and span.text != "5" for span in scored.dropped_at(place))
        for place, edge in enumerate(scored.layout.edges)
        if edge is Edge.NUMBER_AT_TIMES
    )


def layout_notes(scored: ScoredLayout) -> list[Note]:
    notes = [Note(Remark.BANKER_FIRST)] if scored.layout.banker_first else []
    edges = [edge is not Edge.NOTHING for edge in scored.layout.edges]
    if any(edges[AFTER_FIRST:]):
        notes.append(Note(Remark.NUMBERS_BESIDE))
    elif edges[BEFORE_FIRST]:
        notes.append(Note(Remark.NUMBERED))
    return notes

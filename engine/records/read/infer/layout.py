"""Chooses one layout for a whole file, by how much sense its hands then make as Ochko."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.fields import SIDES, Meaning
from engine.records.legality import Play, fault_in
from engine.records.plausibility import plausibility, plausibility_of
from engine.records.read.infer.duels import DuelReader, Layout, Reading, Split
from engine.records.read.infer.sides import Edge, Part
from engine.records.read.infer.spans import Kind, Span

CLEAR = math.log(20)
"""One reading is taken over another only if it is so much likelier. Otherwise the user is asked."""
UNUSUAL = math.log(1e-3)
"""The prior of a layout that the file does not announce, beside the plain one."""

_ERROR = math.log(1e-4)
_STRAY = math.log(1 / 150)
"""A number or letter beside the cards, where the layout has no place for one."""
_FORESEEN = math.log(20)
"""A number that counts the lines, or is its hand's total: as a card it would be a coincidence."""
_UNFORESEEN = {"10": math.log(0.6), "5": math.log(0.6)}
_ODD_AMOUNT = math.log(0.2)
_CONTEXT = 80
_SAMPLE_HEAD, _STRETCH, _STRETCHES = 120, 20, 6


class Scored(NamedTuple):
    layout: Layout
    score: float
    readings: tuple[Reading | None, ...]

    @property
    def plays(self) -> list[Play]:
        return [reading.play for reading in self.readings if reading]

    @property
    def fits(self) -> bool:
        """Whether nearly all the hands are read, legal and played as people play."""
        plays = self.plays
        legal = sum(not fault_in(play) for play in plays)
        return legal >= 0.75 * len(self.readings) and plausibility(plays) > -4 - 2.5 * len(plays)

    def differs_from(self, other: "Scored") -> bool:
        return any(
            one and another and one.play[:2] != another.play[:2]
            for one, another in zip(self.readings, other.readings, strict=True)
        )


class Choice(NamedTuple):
    best: Scored
    rival: Scored | None
    """A layout that gives other cards, and is not clearly less likely."""
    score: float
    """The best one's, with its prior."""


def sample_places(lines: int) -> list[int]:
    """The lines that a layout is chosen from: the first ones, and stretches from all over."""
    if lines <= _SAMPLE_HEAD + _STRETCH * _STRETCHES:
        return list(range(lines))
    step = (lines - _SAMPLE_HEAD) // _STRETCHES
    ends = range(_SAMPLE_HEAD + step, lines + 1, step)[:_STRETCHES]
    return [*range(_SAMPLE_HEAD), *(place for end in ends for place in range(end - _STRETCH, end))]


class LayoutSearch:
    """Starts from the plain layout, in each order of the sides, and changes an edge at a time."""

    def __init__(self, reader: DuelReader, sample: Sequence[Split]) -> None:
        self._reader, self._sample = reader, sample
        self._scored: dict[Layout, Scored] = {}

    def choose(self, swapped: float = UNUSUAL, unplain: float = 0) -> Choice:
        """The log priors are for the banker's cards standing first, and for any other layout."""
        options = [self.edges_worth_trying(edge) for edge in range(4)]
        is_stated = all(split.banker_first is not None for split in self._sample)
        totals: dict[Layout, float] = {}

        def total(layout: Layout) -> float:
            priors = [options[place][edge] for place, edge in enumerate(layout.edges)]
            priors += [swapped] if layout.banker_first else []
            priors += [unplain] if layout != Layout() else []
            return totals.setdefault(layout, self.score(layout).score + sum(priors))

        for banker_first in (False,) if is_stated else (False, True):
            layout = Layout(banker_first)
            while (better := max(_neighbours(layout, options), key=total)) != layout:
                layout = better
        plain = self.score(Layout())
        # A layout that makes nonsense too is no reason to doubt the plain one.
        ranked = [
            self.score(layout)
            for layout in sorted(totals, key=totals.__getitem__, reverse=True)
            if totals[layout] > totals[plain.layout] - CLEAR
            and (layout == plain.layout or self.score(layout).fits)
        ]
        best = ranked[0]
        close = [other for other in ranked if totals[other.layout] > totals[best.layout] - CLEAR]
        if self._rests_on_odd_play_alone(best):
            close.append(plain)
        rival = next((other for other in close if other.differs_from(best)), None)
        return Choice(best, rival, totals[best.layout])

    def as_told(self, meanings: Sequence[Meaning]) -> Scored:
        """The layout with the sides in the given order, and a field wherever one is named."""
        sides = [place for place, meaning in enumerate(meanings) if meaning in SIDES]
        between = [place for place in range(sides[0], sides[-1]) if place not in sides]
        counts = (sides[0], len(between), 0, len(meanings) - 1 - sides[-1])
        layout = Layout(meanings[sides[0]] is Meaning.BANKER and Meaning.PLAYER in meanings)
        for place, count in enumerate(counts):
            if count:
                edges = (Edge.TWO_NUMBERS, Edge.NUMBER) if count > 1 else tuple(Edge)[1:]
                places = (1, 2) if place == 1 else (place,)
                tried = [_with(layout, where, edge) for where in places for edge in edges]
                layout = max(tried, key=lambda other: self.score(other).score)
        return self.score(layout)

    def _rests_on_odd_play_alone(self, scored: Scored) -> bool:
        """Some lines are said to hold an amount, yet every such amount could be a card."""
        for place, edge in enumerate(scored.layout.edges):
            dropped = [span for r in scored.readings if r for span in r.dropped[place]]
            if edge is Edge.NUMBER_AT_TIMES and all(
                span.kind is Kind.CARD and span.text != "5" for span in dropped
            ):
                return True
        return False

    def score(self, layout: Layout) -> Scored:
        if layout not in self._scored:
            readings = tuple(self._likeliest(split, layout) for split in self._sample)
            # A line that is written many times over is evidence once.
            distinct = dict(zip(self._sample, readings, strict=True)).values()
            read = [reading for reading in distinct if reading]
            score = plausibility(reading.play for reading in read) + _ERROR * (
                len(distinct) - len(read)
            )
            score += sum(reading.log_prior for reading in read)
            score += sum(
                self._edge_score(read, place, edge) for place, edge in enumerate(layout.edges)
            )
            self._scored[layout] = Scored(layout, score, readings)
        return self._scored[layout]

    def _likeliest(self, split: Split, layout: Layout) -> Reading | None:
        try:
            readings = self._reader.readings(split, layout)
        except RecordError:
            return None
        if len(readings) == 1:
            return readings[0]
        return max(readings, key=lambda reading: reading.log_prior + plausibility_of(reading.play))

    def _edge_score(self, readings: Sequence[Reading], place: int, edge: Edge) -> float:
        score, previous = 0.0, set[str]()
        for reading in readings:
            side, dropped = reading.first if place < 2 else reading.second, reading.dropped[place]
            for span in dropped:
                is_next = span.text.isdecimal() and str(int(span.text[:9]) - 1) in previous
                is_foreseen = side.has_total(span.text) or (is_next and place == 0)
                score += self._dropped_score(
                    span, edge, is_foreseen=is_foreseen, is_total=side.has_total(span.text)
                )
            previous = {span.text for span in dropped} if dropped else previous
        return score

    def _dropped_score(self, span: Span, edge: Edge, *, is_foreseen: bool, is_total: bool) -> float:
        if self._reader.conventions.chance(span) < 1:
            is_stray = span.kind in (Kind.NUMBER, Kind.LETTER) and not is_total
            has_place = edge is not Edge.NOTHING and (edge is Edge.LETTER) == (
                span.kind is Kind.LETTER
            )
            return _STRAY if is_stray and not has_place else 0
        if is_foreseen:
            return _FORESEEN
        return 0 if edge is Edge.NUMBER_AT_TIMES else _UNFORESEEN.get(span.text, _ODD_AMOUNT)

    def edges_worth_trying(self, place: int) -> dict[Edge, float]:
        """Those that the sample allows at this edge, with their log priors."""
        ends = list(self.ends(place))
        options = {Edge.NOTHING: 0.0}
        if not ends:
            return options
        numbers = [
            end for end in ends if end.spans[0].text.isdecimal() or end.spans[0].kind is Kind.AMOUNT
        ]
        letters = [
            end.spans[0]
            for end in ends
            if len(end.spans[0].text) == 1 and end.spans[0].text.isalpha()
        ]
        if len(numbers) >= 0.8 * len(ends):
            options[Edge.NUMBER] = UNUSUAL
            if sum(all(s.text.isdecimal() for s in end.spans) for end in numbers) >= 0.8 * len(
                ends
            ):
                options[Edge.TWO_NUMBERS] = 2 * UNUSUAL
        is_no_card = any(not self._reader.conventions.ranks(span.words) for span in letters)
        if len(letters) >= 0.8 * len(ends) and (is_no_card or len({s.text for s in letters}) < 3):
            options[Edge.LETTER] = UNUSUAL
        if apart := [end for end in numbers if end.is_set_apart]:
            is_bracketed = any(end.is_bracketed for end in apart)
            is_card = any(end.is_set_apart and end not in numbers for end in ends)
            options[Edge.NUMBER_SET_APART] = UNUSUAL if is_card else -1 if is_bracketed else -3.5
        if numbers and place in (0, 3):
            options[Edge.NUMBER_AT_TIMES] = UNUSUAL
        return options

    def ends(self, place: int) -> Iterator["RunEnd"]:
        for split in self._sample:
            part = self._reader.part(split.first if place < 2 else split.second)
            main = part.main_run(is_second=place >= 2)
            if main is not None and not (split.is_undivided and place):
                run = part.runs[main][::-1] if place in (1, 3) else part.runs[main]
                yield _run_end(part, run)


class RunEnd(NamedTuple):
    """The outer two spans of a side's cards."""

    spans: tuple[Span, ...]
    is_set_apart: bool
    is_bracketed: bool


def _run_end(part: Part, run: list[int]) -> RunEnd:
    is_set_apart = part.is_set_apart(run[0], run[1] if len(run) > 1 else None)
    beside = part.spans[max(0, run[0] - 1) : run[0] + 2]
    is_bracketed = any(span.text in ("(", "[") for span in beside)
    return RunEnd(part.at(run[:2]), is_set_apart, is_bracketed)


def _with(layout: Layout, place: int, edge: Edge) -> Layout:
    return layout._replace(edges=(*layout.edges[:place], edge, *layout.edges[place + 1 :]))


def _neighbours(layout: Layout, options: Sequence[dict[Edge, float]]) -> Iterator[Layout]:
    """The layout itself comes first, so that it wins a tie."""
    yield layout
    for place, edges in enumerate(options):
        yield from (_with(layout, place, edge) for edge in edges)
    # Totals stand on both sides or on neither, and one side alone may gain nothing.
    for one, other in ((0, 2), (1, 3), (0, 3)):
        for edge in options[one].keys() & options[other].keys() & {Edge.NUMBER}:
            yield _with(_with(layout, one, edge), other, edge)


class Settler:
    """Takes the one clear reading of each duel, going by how the rest of the file is played."""

    def __init__(self, reader: DuelReader, chosen: Scored) -> None:
        self._reader, self._layout = reader, chosen.layout
        self._context = [
            reading.play for reading in chosen.readings if reading and reading.log_prior > -0.5
        ][:_CONTEXT]
        if len(self._context) < 8:
            self._context = []
        self._chance = lru_cache(maxsize=2**13)(lambda play: plausibility([*self._context, play]))

    def reading(self, split: Split) -> Reading:
        readings = self._reader.readings(split, self._layout)
        if len(readings) == 1:
            return readings[0]
        scores = [reading.log_prior + self._chance(reading.play) for reading in readings]
        best = readings[scores.index(max(scores))]
        for other, score in zip(readings, scores, strict=True):
            if score > max(scores) - CLEAR and other.play != best.play:
                longer = max(best, other, key=lambda one: len(one.first.words + one.second.words))
                sides = (
                    longer.first,
                    longer.second,
                    best.first,
                    best.second,
                    other.first,
                    other.second,
                )
                word = next((side.doubtful.raw.strip() for side in sides if side.doubtful), "")
                raise RecordError(Problem.AMBIGUOUS_WORD, text=word)
        return best

"""Lays out a text: finds one layout from a sample of its lines, then reads every line under it."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from engine.records.errors import Problem, RecordError
from engine.records.fields import SIDES, Field, Meaning
from engine.records.notes import Note, Remark
from engine.records.options import Options
from engine.records.read.draft import BLANK, HEADING, Draft, DraftItem
from engine.records.read.formats.source import Source
from engine.records.read.infer import deck_lines, phrases
from engine.records.read.infer.conventions import Conventions
from engine.records.read.infer.divider_choice import choose_divider
from engine.records.read.infer.dividers import BAR, USUAL_DIVIDERS, Splitter
from engine.records.read.infer.duel_items import add_duel
from engine.records.read.infer.duel_parts import (
    AFTER_FIRST,
    AFTER_SECOND,
    BEFORE_FIRST,
    Layout,
    Split,
)
from engine.records.read.infer.duels import DuelReader
from engine.records.read.infer.layout import (
    LayoutChoice,
    LayoutSearch,
    ScoredLayout,
    layout_notes,
)
from engine.records.read.infer.line_pairs import LinePairs, PairedDuel
from engine.records.read.infer.other_files import refuse_hands_as_decks, refuse_totals
from engine.records.read.infer.other_lines import (
    MarkedLine,
    ProseReader,
    is_legend,
    is_summary,
    mark_in,
    stamp_in,
)
from engine.records.read.infer.reading_choice import ReadingChooser
from engine.records.read.infer.sides import Edge
from engine.records.read.infer.spans import SpanKind, joined, lowered, without_signs
from engine.records.read.infer.text_lines import Line, LineCutter

_OWN_FORM = math.log(1e-3)
"""A further log prior against any other layout, in a text that the product may have written."""
_FEED = re.compile(r"\d ?\([^()]*[♠♥♦♣][^()]*\)[^()]{0,20}\d ?\(")

_ReadLine = tuple[Line, DraftItem | list[Split] | RecordError]
"""A line as a mark, as its duels (none if it is prose), or as what is wrong with it."""


class TextLog:
    """A text that is not a table, to be read as a hand log or a deck log.

    The constructor studies a sample of the lines. `lay_out` then reads every line into a Draft, or
    raises RecordError.
    """

    def __init__(self, source: Source, options: Options) -> None:
        self._source, self._told = source, options.fields or ()
        sample = source.sample()
        self._cutter = LineCutter(sample.lines)
        self._sample = list(self._marked_lines(sample))
        bodies = [line.body[:400] for line, mark in self._sample if not mark]
        self._conventions = Conventions(bodies, options)
        self._splitter = Splitter(self._conventions)
        plain = [line.body for line, mark in self._sample if not mark]
        self._divider = choose_divider(self._splitter, plain)
        self._pairs = LinePairs(self._splitter, self._sample, self._told, self._divider)
        if self._divider is None and not self._pairs.is_used and Meaning.PLAYER in self._told:
            sides = [meaning for meaning in self._told if meaning in SIDES]
            self._pairs.take_turns(banker_opens=sides[0] is Meaning.BANKER)

    def _marked_lines(self, source: Source) -> Iterator[MarkedLine]:
        for line in self._cutter.lines(source):
            if line.body:
                yield line, mark_in(line.body)
            elif line.prefix or line.comment:
                yield line, None
            else:
                yield line, BLANK

    def _is_deck_log(self) -> bool:
        if self._told:
            return Meaning.CARDS in self._told
        return not (self._divider or self._pairs.is_used) or not self._splits

    def _read(self, lines: Iterable[MarkedLine]) -> Iterator[_ReadLine]:
        banker_first: bool | None = None
        for joined_line in self._pairs.join(lines):
            if isinstance(joined_line, PairedDuel):
                yield joined_line.line, [joined_line.split]
                continue
            line, mark = joined_line
            if mark:
                yield line, mark
                continue
            try:
                splits = self._duels_in(line)
            except RecordError as error:
                yield line, error
                continue
            if not splits and not self._told:
                header = phrases.banker_stands_first(lowered(joined(line.body) or line.comment))
                if header is not None:
                    banker_first = header
            yield line, [self._completed(split, line, banker_first) for split in splits]

    def _duels_in(self, line: Line) -> list[Split]:
        body = line.body
        if len(body) > 1 and not (body[0].kind is SpanKind.CARD and body[1].kind is SpanKind.CARD):
            text = lowered(joined(line.body))
            is_header = phrases.banker_stands_first(text) is not None or is_legend(text)
            if is_header or (is_summary(text) and self._splitter.size(line.body) < 3):
                return []
        return self._splitter.split(line.body, self._divider or BAR)

    def _completed(self, split: Split, line: Line, banker_first: bool | None) -> Split:
        """The split with the line's prefix, and the order of sides from a header or the user."""
        if split.is_undivided and self._told and Meaning.PLAYER not in self._told:
            split = Split((), split.first, banker_first=False)
        elif self._told and split.first and not split.is_undivided:
            split = split._replace(banker_first=None)
        elif split.banker_first is None and banker_first is not None and not split.is_undivided:
            split = split._replace(banker_first=banker_first)
        return split._replace(before=line.prefix + split.before) if line.prefix else split

    @cached_property
    def _splits(self) -> list[Split]:
        return [s for _, read in self._read(self._sample) if isinstance(read, list) for s in read]

    @cached_property
    def _reader(self) -> DuelReader:
        return DuelReader(self._conventions, self._splits)

    @cached_property
    def _search(self) -> LayoutSearch:
        return LayoutSearch(self._reader, self._splits)

    def is_plain(self, *, opens_as_written: bool) -> bool:
        """For a text in the product's own grammar: whether it also means what the grammar says."""
        if self._cutter.counts_the_lines:
            return False
        choice = self._search.choose(not_plain=_OWN_FORM if opens_as_written else 0)
        if choice.rival:
            return opens_as_written
        return not choice.best.differs_from(self._search.score(Layout()))

    def plain_fields(self) -> tuple[Field, ...]:
        return self._fields(self._search.score(Layout()))

    def lay_out(self) -> Draft:
        draft = Draft(self._source.text_of)
        if self._cutter.counts_the_lines:
            draft.notes.append(Note(Remark.NUMBERED))
        if not self._told:
            refuse_totals([line.body for line, mark in self._sample if not mark])
        if self._is_deck_log():
            return self._deck_log(draft)
        self._pairs.check()
        chosen = self._choose_layout()
        draft.fields = self._pairs.fields() or self._fields(chosen)
        draft.is_feed = any(
            _FEED.search(line.text) for line, _ in self._sample if len(line.body) < 100
        )
        draft.notes += layout_notes(chosen)
        self._add_lines(draft, ReadingChooser(self._reader, chosen))
        return draft

    def _deck_log(self, draft: Draft) -> Draft:
        lines = self._marked_lines(self._source)
        without_comments = (
            (line, mark) for line, mark in lines if mark or line.body or line.prefix
        )
        deck_lines.add_deck_lines(draft, without_comments)
        if not self._told:
            refuse_hands_as_decks(draft, self._conventions)
        return draft

    def _choose_layout(self) -> ScoredLayout:
        if self._told and self._pairs.is_used:
            return self._search.score(Layout())
        if self._told:
            return self._search.as_told(self._told)
        choice: LayoutChoice = self._search.choose()
        is_announced = self._divider in USUAL_DIVIDERS or self._pairs.is_used
        if choice.rival or not (is_announced or choice.best.fits or choice.best.has_errors):
            fields = self._fields(choice.best, choice.rival)
            raise RecordError(Problem.AMBIGUOUS_LAYOUT, fields=fields)
        return choice.best

    def _fields(self, chosen: ScoredLayout, rival: ScoredLayout | None = None) -> tuple[Field, ...]:
        """The two sides, and each number beside them that might be no card."""
        layout, readings = chosen.layout, [reading for reading in chosen.readings if reading]
        if not readings or self._pairs.is_used:
            return ()
        example = next((r for r in readings if r.first.ranks and r.second.ranks), readings[0])
        sides = SIDES[::-1] if example.banker_first else SIDES
        fields: list[Field] = []
        for place, edge in enumerate(layout.edges):
            meaning = sides[0] if place <= AFTER_FIRST else sides[1]
            if place in (AFTER_FIRST, AFTER_SECOND):
                fields.append(Field("", " ".join(example.side_at(place).words).upper(), meaning))
            scored = chosen if edge is not Edge.NOTHING else rival
            if scored and scored.layout.edges[place] is not Edge.NOTHING:
                numbers = ", ".join(span.raw.strip() for span in scored.dropped_at(place)[:3])
                fields.append(
                    Field("", f"{numbers}…", Meaning.SKIP if scored is chosen else meaning)
                )
        if self._told and len(self._told) == len(fields):
            return tuple(f._replace(meaning=m) for f, m in zip(fields, self._told, strict=True))
        return tuple(fields)

    def _add_lines(self, draft: Draft, chooser: ReadingChooser) -> None:
        prose, bet_edge = ProseReader(draft), _bet_edge(self._told)
        for line, read in self._read(self._marked_lines(self._source)):
            try:
                if isinstance(read, RecordError):
                    raise read
                if isinstance(read, DraftItem):
                    _add_mark(draft, prose, line, read)
                elif not read and (line.body or line.prefix):
                    prose.add(line.number, line.prefix + line.body)
                elif read:
                    prose.end()
                    for split in read:
                        add_duel(draft, line.number, split, chooser.reading(split), bet_edge)
            except RecordError as error:
                error.fields = draft.fields
                raise draft.placed(error, line.number) from None


def _add_mark(draft: Draft, prose: ProseReader, line: Line, mark: DraftItem) -> None:
    if mark is HEADING:
        if without_signs(line.prefix):
            prose.add(line.number, line.prefix + line.body)
        return
    if stamp := stamp_in(line.prefix):
        draft.add(line.number, stamp)
    draft.add(line.number, mark)


def _bet_edge(told: Sequence[Meaning]) -> int | None:
    if Meaning.BET not in told:
        return None
    place = told.index(Meaning.BET)
    if not any(meaning in SIDES for meaning in told[place:]):
        return AFTER_SECOND
    return AFTER_FIRST if any(meaning in SIDES for meaning in told[:place]) else BEFORE_FIRST

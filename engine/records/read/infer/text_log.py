"""Lays out a text: finds one layout from a sample of its lines, then reads every line under it."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from engine.records.errors import Problem, RecordError
from engine.records.fields import SIDES, Field, Meaning
from engine.records.notes import Note, Remark
from engine.records.options import Options
from engine.records.read.draft import BLANK, HEADING, Draft, Holds, Item
from engine.records.read.formats.source import Source
from engine.records.read.infer import deck_lines, phrases
from engine.records.read.infer.conventions import Conventions
from engine.records.read.infer.dividers import BAR, DASH, PLAIN, Splitter
from engine.records.read.infer.duel_items import add_duel
from engine.records.read.infer.duels import DuelReader, Layout, Split
from engine.records.read.infer.layout import Choice, LayoutSearch, Scored, Settler, sample_places
from engine.records.read.infer.line_pairs import Event, LinePairs, Paired
from engine.records.read.infer.sides import Edge
from engine.records.read.infer.spans import Kind, joined, lowered, without_signs
from engine.records.read.infer.text_lines import (
    Line,
    LineCutter,
    Prose,
    is_summary,
    mark_in,
    stamp_in,
)

_OWN_FORM = math.log(1e-3)
"""How much further it counts against another layout that the text could be the product's own."""
_FEED = re.compile(r"\d ?\([^()]*[♠♥♦♣][^()]*\)[^()]{0,20}\d ?\(")

_Read = tuple[Line, Item | list[Split] | RecordError]
"""A line as a mark, as its duels (none if it is prose), or as what is wrong with it."""


class TextLog:
    def __init__(self, source: Source, options: Options) -> None:
        self._source, self._told = source, options.fields
        sample = source.only(sample_places(len(source.lines)))
        self._cutter = LineCutter(sample.lines)
        self._sample = list(self._events(sample))
        bodies = [
            line.body[:400] for line, mark in self._sample if not mark or mark.holds is Holds.BANKER
        ]
        self._conventions = Conventions(bodies, options)
        self._splitter = Splitter(self._conventions)
        self._pairs = LinePairs(self._splitter, self._sample, self._told)
        self._divider = self._choose_divider()

    def _events(self, source: Source) -> Iterator[Event]:
        for line in self._cutter.lines(source):
            if line.body:
                yield line, mark_in(line.body)
            elif line.prefix or line.comment:
                yield line, None
            else:
                yield line, BLANK

    def _choose_divider(self) -> str | None:
        told = self._told or ()
        if Meaning.CARDS in told:
            return None
        if self._pairs.is_used:
            return BAR
        divider = self._splitter.choose_divider(
            [line.body for line, mark in self._sample if not mark]
        )
        if divider or not told:
            return divider
        sides = [meaning for meaning in told if meaning in SIDES]
        if Meaning.PLAYER in told:
            self._pairs.take_turns(banker_opens=sides[0] is Meaning.BANKER)
        return BAR

    def _read(self, events: Iterable[Event]) -> Iterator[_Read]:
        banker_first: bool | None = None
        is_banker_alone = bool(self._told) and Meaning.PLAYER not in (self._told or ())
        for event in self._pairs.join(events):
            if isinstance(event, Paired):
                yield event.line, [event.split._replace(before=event.line.prefix)]
                continue
            line, mark = event
            if mark:
                yield line, mark
                continue
            try:
                splits = self._splitter.split(line.body, self._divider or BAR)
            except RecordError as error:
                yield line, error
                continue
            if (
                splits
                and line.body[0].kind in (Kind.WORD, Kind.TOTAL)
                and is_summary(line.text)
                and self._splitter.size(line.body) < 3
            ):
                splits = []
            if not splits and not self._told:
                header = phrases.banker_stands_first(lowered(joined(line.body) or line.comment))
                banker_first = banker_first if header is None else header
            for place, split in enumerate(splits):
                if split.is_undivided and is_banker_alone:
                    split = Split((), split.first, banker_first=False)
                elif split.banker_first is None and not split.is_undivided:
                    split = split._replace(banker_first=banker_first)
                splits[place] = (
                    split._replace(before=line.prefix + split.before) if line.prefix else split
                )
            yield line, splits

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
        choice = self._search.choose(unplain=_OWN_FORM if opens_as_written else 0)
        if choice.rival:
            return opens_as_written
        return not choice.best.differs_from(self._search.score(Layout()))

    def plain_fields(self) -> tuple[Field, ...]:
        return self._fields(self._search.score(Layout()))

    def lay_out(self) -> Draft:
        draft = Draft(self._source.text_of)
        if not self._told:
            deck_lines.refuse_totals([line for line, mark in self._sample if not mark])
        if self._divider is None or not self._splits:
            return self._deck_log(draft)
        self._pairs.check()
        chosen = self._choose_layout()
        draft.fields = self._pairs.fields() or self._fields(chosen)
        draft.is_feed = any(
            _FEED.search(line.text) for line, _ in self._sample if len(line.body) < 100
        )
        draft.notes += layout_notes(chosen.layout)
        self._add_lines(draft, Settler(self._reader, chosen))
        return draft

    def _deck_log(self, draft: Draft) -> Draft:
        events = self._events(self._source)
        deck_lines.add_deck_lines(draft, (e for e in events if e[1] or e[0].body or e[0].prefix))
        if not self._told:
            deck_lines.refuse_hands_as_decks(draft, self._conventions)
        return draft

    def _choose_layout(self) -> Scored:
        if self._told and self._pairs.is_used:
            return self._search.score(Layout())
        if self._told:
            return self._search.as_told(self._told)
        choice: Choice = self._search.choose()
        is_announced = self._divider in (*PLAIN, "/", DASH) or self._pairs.is_used
        if choice.rival or not (is_announced or choice.best.fits or not all(choice.best.readings)):
            fields = self._fields(choice.best, choice.rival)
            raise RecordError(Problem.AMBIGUOUS_LAYOUT, fields=fields)
        return choice.best

    def _fields(self, chosen: Scored, rival: Scored | None = None) -> tuple[Field, ...]:
        """The two sides, and each number beside them that might be no card."""
        layout, readings = chosen.layout, [reading for reading in chosen.readings if reading]
        if not readings or self._pairs.is_used:
            return ()
        example = next((r for r in readings if r.first.ranks and r.second.ranks), readings[0])
        sides = SIDES[::-1] if example.banker_first else SIDES
        fields: list[Field] = []
        for place, edge in enumerate(layout.edges):
            side, meaning = (example.first, sides[0]) if place < 2 else (example.second, sides[1])
            if place in (1, 3):
                fields.append(Field("", " ".join(side.words).upper(), meaning))
            layouts = [
                scored
                for scored in (chosen, rival)
                if scored and scored.layout.edges[place] is not Edge.NOTHING
            ]
            dropped = [
                span.raw.strip()
                for s in layouts
                for r in s.readings
                if r
                for span in r.dropped[place]
            ]
            if layouts:
                fields.append(
                    Field(
                        "", " ".join(dropped[:1]), meaning if edge is Edge.NOTHING else Meaning.SKIP
                    )
                )
        if self._told and len(self._told) == len(fields):
            return tuple(f._replace(meaning=m) for f, m in zip(fields, self._told, strict=True))
        return tuple(fields)

    def _add_lines(self, draft: Draft, settler: Settler) -> None:
        prose, bet_edge = Prose(draft), _bet_edge(self._told or ())
        for line, read in self._read(self._events(self._source)):
            try:
                if isinstance(read, RecordError):
                    raise read
                if isinstance(read, Item):
                    _add_mark(draft, prose, line, read)
                elif not read and (line.body or line.prefix):
                    prose.add(line.number, line.prefix + line.body)
                elif read:
                    prose.end()
                    for split in read:
                        add_duel(draft, line.number, split, settler.reading(split), bet_edge)
            except RecordError as error:
                error.fields = draft.fields
                raise draft.placed(error, line.number) from None


def _add_mark(draft: Draft, prose: Prose, line: Line, mark: Item) -> None:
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
    sides_before = {meaning for meaning in told[: told.index(Meaning.BET)] if meaning in SIDES}
    is_last = all(meaning not in SIDES for meaning in told[told.index(Meaning.BET) :])
    return 3 if is_last else len(sides_before)


def layout_notes(layout: Layout) -> list[Note]:
    notes = [Note(Remark.BANKER_FIRST)] if layout.banker_first else []
    if layout.edges[0] is not Edge.NOTHING:
        notes.append(Note(Remark.NUMBERED))
    if any(edge is not Edge.NOTHING for edge in layout.edges[1:]):
        notes.append(Note(Remark.NUMBERS_BESIDE))
    return notes

"""Hand logs that give each side a line of its own, under a label, a name or nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.fields import SIDES, Field, Meaning
from engine.records.read.draft import BLANK, NO_MARKS, DraftItem, ItemKind
from engine.records.read.infer.dividers import USUAL_DIVIDERS, Splitter
from engine.records.read.infer.duel_parts import Split
from engine.records.read.infer.labels import label_of
from engine.records.read.infer.other_lines import MarkedLine
from engine.records.read.infer.spans import BANKERS, SpanKind, Spans, cut, joined, without_signs
from engine.records.read.infer.text_lines import Line

_LONGEST_HAND = 9
_MOST_NAMES = 12
_MOST_WORDS_IN_A_NAME = 3


class _HalfDuel(NamedTuple):
    """A line that holds one side."""

    line: Line
    is_banker: bool


class PairedDuel(NamedTuple):
    """A duel put together from lines that hold one side each, and the first of those lines."""

    line: Line
    split: Split


class LinePairs:
    """Finds the lines that hold one side, and joins each with its other half.

    Where most lines have a `divider` of their own, only labels can make a line one side.
    """

    def __init__(
        self,
        splitter: Splitter,
        sample: Sequence[MarkedLine],
        told: Sequence[Meaning],
        divider: str | None,
    ) -> None:
        self._splitter, self._told = splitter, told
        self._dividers = (*USUAL_DIVIDERS, divider) if divider else USUAL_DIVIDERS
        bodies = [line.body for line, mark in sample if not mark]
        hands = [body for body in bodies if splitter.size(body) > 1]
        labels = Counter(map(self._label, hands))
        labelled = len(hands) - labels[None]
        is_mostly_labelled = 2 * labelled > len(hands)
        self._has_labels = labels[SpanKind.PLAYER] + labels[SpanKind.ME] > 0 or is_mostly_labelled
        is_all_labelled = labelled > 0.9 * len(hands)
        self._names = {} if divider or is_all_labelled else self._find_names(hands)
        """Each name that opens lines, with the first such line."""
        self._banker = ""
        """Who banks at this point of the file, if a line has said so."""
        self._is_announced = any(mark and mark.text in self._names for _line, mark in sample)
        self._takes_turns = False
        self.is_used = is_mostly_labelled or bool(self._names)
        """Whether the file is mostly such lines."""
        self._banker_opens = False
        if self._has_labels or self._names:
            strays_if_banker_opens = self._strays(sample, banker_opens=True)
            strays_if_player_opens = self._strays(sample, banker_opens=False)
            self._banker_opens = strays_if_banker_opens < strays_if_player_opens

    def take_turns(self, *, banker_opens: bool) -> None:
        """Read unlabelled lines as the two sides in turn, because the user has said so."""
        self._takes_turns, self._banker_opens, self.is_used = True, banker_opens, True

    def fields(self) -> tuple[Field, ...]:
        guesses = [Meaning.PLAYER, Meaning.BANKER, *[Meaning.PLAYER] * _MOST_NAMES]
        return tuple(
            Field(name, example, self._meaning(name) or guess)
            for (name, example), guess in zip(self._names.items(), guesses, strict=False)
        )

    def check(self) -> None:
        """Raises RecordError unless it is known whose lines are the banker's."""
        names = list(self._names)
        if names and self._told and len(self._told) != len(names):
            raise RecordError(Problem.FIELDS_DO_NOT_FIT, hint=str(len(names)), fields=self.fields())
        if names and not self._is_announced and Meaning.BANKER not in map(self._meaning, names):
            raise RecordError(Problem.WHO_BANKS, hint=", ".join(names), fields=self.fields())

    def join(self, lines: Iterable[MarkedLine]) -> Iterator[MarkedLine | PairedDuel]:
        """The lines, with each pair of halves replaced by its duel.

        Prose between two halves is yielded before their duel. A half that is followed by a mark or
        by another hand becomes a duel by itself.
        """
        if not (self._has_labels or self.is_used):
            yield from lines
            return
        waiting: _HalfDuel | None = None
        self._banker = ""
        for line, mark in lines:
            half = self._half(line, mark, waiting)
            if waiting and half and half.is_banker != waiting.is_banker:
                yield self._paired(waiting, half)
                waiting = None
                continue
            if waiting and (half or self._ends_the_wait(line, mark)):
                yield self._paired(waiting)
                waiting = None
            if half and self._waits(half):
                waiting = half
            elif half:
                yield self._paired(half)
            elif not (waiting and mark is BLANK):
                yield line, mark
        if waiting:
            yield self._paired(waiting)

    def _ends_the_wait(self, line: Line, mark: DraftItem | None) -> bool:
        if mark is BLANK:
            return self._takes_turns
        return mark is not None or self._splitter.size(line.body) > 1

    def _waits(self, half: _HalfDuel) -> bool:
        needs_no_answer = not half.is_banker and self._splitter.is_over(half.line.body)
        return half.is_banker == self._banker_opens and not (self._takes_turns and needs_no_answer)

    def _paired(self, *halves: _HalfDuel) -> PairedDuel:
        player = next((half.line.body for half in halves if not half.is_banker), ())
        banker = next((half.line.body for half in halves if half.is_banker), ())
        marks = NO_MARKS._replace(mine=label_of(self._splitter.part(player)) is SpanKind.ME)
        line = halves[0].line
        return PairedDuel(line, Split(player, banker, line.prefix, banker_first=False, marks=marks))

    def _strays(self, sample: Sequence[MarkedLine], *, banker_opens: bool) -> int:
        """How many lines are left without the other half that they need, in that order."""
        self._banker_opens, splitter = banker_opens, self._splitter
        splits = [
            joined_line.split
            for joined_line in self.join(sample)
            if isinstance(joined_line, PairedDuel)
        ]
        return sum(
            not split.first or bool(splitter.size(split.second)) == splitter.is_over(split.first)
            for split in splits
        )

    def _half(
        self, line: Line, mark: DraftItem | None, waiting: _HalfDuel | None
    ) -> _HalfDuel | None:
        body = line.body
        if mark and mark.kind is ItemKind.BANKER:
            # `banker 10` reads as a name too.
            if not (waiting and self._splitter.size(body) and len(without_signs(body)) == 2):
                self._banker = mark.text
                return None
        elif mark:
            return None
        if self._names and (name := self._name(body)) in self._names:
            meaning = self._meaning(name)
            if meaning is None:
                meaning = Meaning.BANKER if name == self._banker else Meaning.PLAYER
            return _HalfDuel(line, meaning is Meaning.BANKER) if meaning in SIDES else None
        if self._takes_turns and self._splitter.size(body):
            return _HalfDuel(line, not waiting.is_banker if waiting else self._banker_opens)
        label = self._label(body)
        return _HalfDuel(line, label in BANKERS) if label else None

    def _find_names(self, hands: Sequence[Spans]) -> dict[str, str]:
        named = [(name, body) for body in hands if (name := self._name(body))]
        counts = Counter(name for name, _body in named)
        is_recurring = len(named) > len(counts) or len(named) == 2
        if len(named) < 0.7 * len(hands) or not 1 < len(counts) <= _MOST_NAMES or not is_recurring:
            return {}
        first_lines = dict(reversed(named))
        return {name: joined(first_lines[name]) for name in counts}

    def _meaning(self, name: str) -> Meaning | None:
        if len(self._told) == len(self._names):
            return self._told[list(self._names).index(name)]
        return Meaning.BANKER if label_of(self._splitter.part(cut(f"{name}:"))) in BANKERS else None

    def _is_one_side(self, body: Spans) -> bool:
        part = self._splitter.part(body)
        if sum(run.size > 1 for run in part.runs) > 1 or part.size > _LONGEST_HAND:
            return False
        return not self._splitter.is_divided(body, self._dividers)

    def _label(self, body: Spans) -> SpanKind | None:
        if not body or body[0].kind is SpanKind.CARD:
            return None
        part, words = self._splitter.part(body), without_signs(body)
        if len(words) == 1 and words[0].kind is SpanKind.BANKER:
            return SpanKind.BANKER
        label = label_of(part)
        if not label or not self._is_one_side(body):
            return None
        if part.size > 1 or any(span.text == ":" for span in body):
            return label
        # `Player 2` alone is a heading, and `he took 10` is prose.
        return label if label is SpanKind.BANKER and len(words) == 2 else None

    def _name(self, body: Spans) -> str:
        if len(body) > 1 and body[1].text == ":":
            end = 1
        else:
            ends = (
                p
                for p, span in enumerate(body)
                if span.words or span.text in (":", "-") or span.kind is SpanKind.NUMBER
            )
            end = next(ends, len(body))
        is_short = 0 < len(without_signs(body[:end])) <= _MOST_WORDS_IN_A_NAME
        is_name = is_short and not joined(body[:end]).isdecimal()
        return joined(body[:end]) if is_name and self._is_one_side(body) else ""

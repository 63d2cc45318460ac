"""Hand logs that give each side a line of its own, under a label, a name or nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.records.errors import Problem, RecordError
from engine.records.fields import SIDES, Field, Meaning
from engine.records.read.draft import BLANK, NO_MARKS, Holds, Item
from engine.records.read.infer.dividers import PLAIN, Splitter
from engine.records.read.infer.duels import Split
from engine.records.read.infer.spans import Kind, Spans, joined, without_signs
from engine.records.read.infer.text_lines import Line

_LONGEST_HAND = 9
_MOST_NAMES = 12


class Half(NamedTuple):
    """A line that holds one side."""

    line: Line
    is_banker: bool


class Paired(NamedTuple):
    line: Line
    split: Split


Event = tuple[Line, Item | None]
"""A line, and the mark that it is, if it is one."""


class LinePairs:
    """Finds the lines that hold one side, and joins each with its other half."""

    def __init__(
        self, splitter: Splitter, sample: Sequence[Event], told: Sequence[Meaning] | None
    ) -> None:
        self._splitter, self._told = splitter, told
        lines = [line for line, mark in sample if not mark or mark.holds is Holds.BANKER]
        hands = [line for line in lines if splitter.size(line.body) > 1]
        labels = Counter(self._label(line.body) for line in hands)
        is_mostly = 2 * (labels.total() - labels[None]) > len(hands)
        self._has_labels = bool(labels[Kind.PLAYER] or labels[Kind.ME]) or is_mostly
        self._banker = ""
        self._names = self._find_names(hands, labels)
        self._is_announced = any(
            mark and mark.holds is Holds.BANKER and mark.text in self._names for _, mark in sample
        )
        self.is_used = is_mostly or bool(self._names)
        """Whether the file is mostly such lines."""
        self.alternate = False
        """Lines with no label take turns, as the user has said."""
        self._banker_opens = False
        if self._has_labels or self._names:
            self._banker_opens = self._does_the_banker_open(sample)

    def _find_names(self, hands: Sequence[Line], labels: Counter[Kind | None]) -> dict[str, str]:
        """Each name that opens lines, with its first cards. None where labels say enough."""
        named = [(name, line) for line in hands if (name := self._name(line.body))]
        names: dict[str, str] = {}
        for name, line in named:
            names.setdefault(name, joined(line.body))
        is_labelled = [self._label(line.body) is not None for _, line in named]
        if len(named) < 0.7 * len(hands) or not 1 < len(names) <= _MOST_NAMES or all(is_labelled):
            return {}
        is_recurring = len(named) > len(names) or len(named) == 2
        return (
            names if is_recurring and not any(char.isdecimal() for char in "".join(names)) else {}
        )

    def fields(self) -> tuple[Field, ...]:
        return tuple(
            Field(
                name,
                example,
                self._meaning(name) or (Meaning.BANKER if place == 1 else Meaning.PLAYER),
            )
            for place, (name, example) in enumerate(self._names.items())
        )

    def check(self) -> None:
        """Raises RecordError unless it is known whose lines are the banker's."""
        names = list(self._names)
        if self._told and names and len(self._told) != len(names):
            raise RecordError(Problem.FIELDS_DO_NOT_FIT, hint=str(len(names)), fields=self.fields())
        if names and not self._is_announced and Meaning.BANKER not in map(self._meaning, names):
            raise RecordError(Problem.WHO_BANKS, hint=", ".join(names), fields=self.fields())

    def _meaning(self, name: str) -> Meaning | None:
        if self._told and len(self._told) == len(self._names):
            return self._told[list(self._names).index(name)]
        label = self._splitter.label_of_text(name)
        return Meaning.BANKER if label in (Kind.BANKER, Kind.BANK) else None

    def _is_one_side(self, body: Spans) -> bool:
        sizes = self._splitter.part(body).sizes
        if sum(size > 1 for size in sizes) > 1 or max(sizes, default=0) > _LONGEST_HAND:
            return False
        return not self._splitter.is_divided(body, (*PLAIN, "/", " - "))

    def _label(self, body: Spans) -> Kind | None:
        if not body or (body[0].kind is Kind.CARD and len(body) > 1 and body[1].text != ":"):
            return None
        words = without_signs(body)
        label = self._splitter.label(body) or (
            words[0].kind if len(words) == 1 and words[0].kind is Kind.BANKER else None
        )
        if not label or not self._is_one_side(body):
            return None
        # `Player 2` alone is a heading, and `he took 10 minutes` is prose.
        is_short = self._splitter.size(body) < 2 and not any(span.text == ":" for span in body)
        is_wordy = sum(span.kind is Kind.WORD for span in body) > 1
        return None if is_short and (label is not Kind.BANKER or is_wordy) else label

    def _name(self, body: Spans) -> str:
        end = next(
            (p for p, span in enumerate(body) if span.words or span.text in (":", "-")), len(body)
        )
        if end == 0 and len(body) > 1 and body[1].text == ":":
            end = 1
        is_short = 0 < len(without_signs(body[:end])) <= 3
        return joined(body[:end]) if is_short and self._is_one_side(body) else ""

    def _half(self, line: Line, mark: Item | None, waiting: Half | None) -> Half | None:
        body = line.body
        if mark and mark.holds is Holds.BANKER:
            words = without_signs(body)[1:]
            is_cards = (
                self._has_labels
                and bool(words[0].words)
                and (waiting or self._splitter.size(body) > 1)
            )
            if not is_cards:
                self._banker = mark.text
                return None
        elif mark:
            return None
        if (name := self._name(body) if self._names else "") in self._names:
            meaning = self._meaning(name)
            if meaning is None or meaning in SIDES:
                return Half(
                    line, meaning is Meaning.BANKER or (meaning is None and name == self._banker)
                )
            return None
        if self.alternate and self._splitter.size(body):
            return Half(line, not waiting.is_banker if waiting else self._banker_opens)
        label = self._label(body) if self._has_labels or self._names else None
        return Half(line, label in (Kind.BANKER, Kind.BANK)) if label else None

    def take_turns(self, *, banker_opens: bool) -> None:
        self.alternate, self._banker_opens, self.is_used = True, banker_opens, True

    def _does_the_banker_open(self, sample: Sequence[Event]) -> bool:
        """The order that leaves fewer lines without the other half that they need."""

        def strays(banker_opens: bool) -> int:
            self._banker_opens = banker_opens
            splits = [event.split for event in self.join(sample) if isinstance(event, Paired)]
            return sum(
                not split.first
                or (
                    not self._splitter.size(split.second)
                    and not self._splitter.is_over(split.first)
                )
                for split in splits
            )

        return strays(banker_opens=True) < strays(banker_opens=False)

    def join(self, events: Iterable[Event]) -> Iterator[Event | Paired]:
        """Prose between two halves comes before their duel. A mark or a hand ends the wait."""
        waiting: Half | None = None
        self._banker = ""
        for line, mark in events:
            half = self._half(line, mark, waiting) if self._has_labels or self.is_used else None
            if waiting and half and half.is_banker != waiting.is_banker:
                yield self._paired(waiting, half)
                waiting = None
                continue
            ends_the_wait = (
                half
                or (mark and (mark is not BLANK or self.alternate))
                or (not mark and waiting and self._splitter.size(line.body) > 1)
            )
            if waiting and ends_the_wait:
                yield self._paired(waiting)
                waiting = None
            if not half:
                if not (waiting and mark is BLANK):
                    yield line, mark
            elif half.is_banker == self._banker_opens and not self._is_whole(half):
                waiting = half
            else:
                yield self._paired(half)
        if waiting:
            yield self._paired(waiting)

    def _is_whole(self, half: Half) -> bool:
        return self.alternate and not half.is_banker and self._splitter.is_over(half.line.body)

    def _paired(self, *halves: Half) -> Paired:
        bodies = {half.is_banker: half.line.body for half in halves}
        player, banker = bodies.get(False, ()), bodies.get(True, ())
        marks = NO_MARKS._replace(mine=self._splitter.label(player) is Kind.ME)
        return Paired(halves[0].line, Split(player, banker, banker_first=False, marks=marks))

"""The dividers that may stand between the two sides of a duel, and splitting a line at one."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from engine.records.errors import Problem, RecordError
from engine.records.legality import ends_the_turn
from engine.records.read import vocabulary as v
from engine.records.read.infer.conventions import EVEN, SMALL_WORDS, Conventions
from engine.records.read.infer.duel_parts import Split
from engine.records.read.infer.labels import label_of, with_labels
from engine.records.read.infer.runs import LinePart, part_of
from engine.records.read.infer.sides import looks_mistyped
from engine.records.read.infer.spans import (
    BANKERS,
    LABELS,
    PLAYERS,
    WIDE_GAP,
    SpanKind,
    Spans,
    aside_places,
    joined,
    opened,
    without_signs,
)

BAR, AGAINST, DASH = "|", "vs", " - "
LABEL, BRACKETS, ANY_WORDS, SPACE = "<label>", "<brackets>", "<words>", "<space>"
"""Dividers that are not a sign: `me … dealer …`, `[…] […]`, any words, the gap in `7K9 T8`."""
SIGNLESS_DIVIDERS = (LABEL, BRACKETS, ANY_WORDS, SPACE)
SURE_DIVIDERS = (BAR, LABEL, AGAINST)
"""Any one of these between cards is enough to show that the text is a hand log."""
USUAL_DIVIDERS = (*SURE_DIVIDERS, "/", "//", DASH, "v", "V")
_BETWEEN_DUELS = (";", "||", "//", "/", ",", "\t", WIDE_GAP, ".", DASH)
_AGAINST = re.compile(v.AGAINST)
_SCORE = re.compile(r"\d+ ?[-/] ?\d+")
_DIGITS = re.compile(r"(?:10|[6-9]){2,}[-/](?:10|[6-9]){2,}")
LONGEST_HAND = 12


class Splitter:
    """Splits lines into the two sides of a duel, going by one file's conventions.

    It keeps nothing from one line to the next, so lines may be given in any order.
    """

    def __init__(self, conventions: Conventions) -> None:
        self.conventions = conventions

    def part(self, spans: Spans) -> LinePart:
        return part_of(spans, self.conventions)

    def size(self, spans: Spans) -> int:
        """How many cards the longest run has."""
        return self.part(spans).size

    def is_over(self, spans: Spans) -> bool:
        """Whether the cards are a bust or 21, which need no answer from the banker."""
        run = self.part(spans).main_run()
        return run is not None and ends_the_turn(run.ranks)

    def is_mostly_cards(self, spans: Spans) -> bool:
        size, words = self.size(spans), sum(span.kind is SpanKind.WORD for span in spans)
        if size == 1:
            return not words and any(span.words and not span.text.isdecimal() for span in spans)
        if size > 2 or self.is_over(spans):
            return True
        # «Ушёл в 10» is no jack and ten.
        has_small_word = any(span.text in SMALL_WORDS and span.raw.islower() for span in spans)
        return size == 2 and words < (1 if has_small_word else 2)

    def is_divided(self, body: Spans, dividers: Iterable[str]) -> bool:
        """Whether one of these dividers splits the line into a duel."""
        return any(self.fit(body, key) > (0 if key in SURE_DIVIDERS else 0.5) for key in dividers)

    def fit(self, body: Spans, key: str) -> float:
        """1 if the divider gives two hands, and a half if it gives one that may stand alone."""
        try:
            splits = self._split_at(body, key)
        except RecordError:
            return 0
        if not splits:
            return 0
        first, second = splits[0].first, splits[0].second
        sizes = self.size(first), self.size(second)
        if max(sizes) > LONGEST_HAND:
            return 0
        if min(sizes) > 1:
            # A sign that stands just once in the line is the likelier divider.
            return 0.9 if splits[0].before or splits[0].after else 1
        stands_alone = self.is_over(first) or self.is_over(second) or key in SURE_DIVIDERS
        return 0.5 if stands_alone and sum(sizes) > 1 else 0

    def split(self, body: Spans, divider: str) -> list[Split]:
        """The duels of a line, and none if it is prose. Raises RecordError, with no line."""
        if splits := self._split_at(body, divider):
            return [] if self.is_prose(splits[0], divider) else splits
        for key in (*SURE_DIVIDERS, "/", DASH):
            if key != divider and self.is_divided(body, [key]):
                return self.split(body, key)
        if self.conventions.runs_together and _DIGITS.fullmatch(joined(body)):
            raise RecordError(Problem.NO_BAR)
        if not self.is_mostly_cards(body) or _SCORE.fullmatch(joined(body)):
            return []
        label = label_of(self.part(body))
        if label in BANKERS:
            return [Split((), body, banker_first=False)]
        return [Split(body, (), banker_first=False if label else None, is_undivided=True)]

    def is_prose(self, split: Split, key: str) -> bool:
        """Whether the split is of a remark: `Score: 7 - 9`, or `Tomorrow at 7 | bring a deck`."""
        parts = self.part(split.first), self.part(split.second)
        spans = split.first + split.second
        if any(part.size > 1 for part in parts):
            return False
        cards = [
            part.spans[p] for part in parts for p, chance in part.chances.items() if chance >= EVEN
        ]
        words = sum(span.kind is SpanKind.WORD and not looks_mistyped(span) for span in spans)
        if key == BAR and not words and any(span.text in ("x", "х", "*") for span in spans):
            return False
        are_numbers = all(span.text.isdecimal() for span in cards)
        return (
            not cards
            or (are_numbers and (words > 0 or key != BAR))
            or (len(cards) < 2 and words > 1)
        )

    def _split_at(self, body: Spans, key: str) -> list[Split]:
        places = self.divider_places(body, key)
        if not places and key in ("/", ":", "-"):
            body = _with_pair_opened(body, key)
            places = self.divider_places(body, key)
        if not places:
            return []
        if key in SIGNLESS_DIVIDERS:
            return [self._labelled(Split(body[: places[0]], body[places[0] :]))]
        may_be_several = len(places) > 1 or any(span.text == ";" for span in body)
        if may_be_several and (several := self._several_duels(body, key)):
            return several
        remark = next(
            (place for place in range(places[0] + 1, len(body)) if body[place].text == "//"),
            len(body),
        )
        ends = [-1, *(place for place in places if place < remark), len(body)]
        parts = [body[start + 1 : end] for start, end in pairwise(ends)]
        first = 0 if len(parts) == 2 else self._first_side(parts, key)
        split = Split(
            parts[first], parts[first + 1], body[: ends[first] + 1], body[ends[first + 2] :]
        )
        # In `Anna - 10 6 9` and `Anna: 10 6 9` the sign only follows a name.
        is_name = not self.size(split.first) and any(
            s.kind in (SpanKind.WORD, *LABELS) for s in split.first
        )
        if key in (DASH, ":", ",") and is_name and not label_of(self.part(split.second)):
            return []
        return [self._labelled(split)]

    def _labelled(self, split: Split) -> Split:
        return with_labels(split, self.part(split.first), self.part(split.second))

    def _first_side(self, parts: Sequence[Spans], key: str) -> int:
        """Which of several parts is the first side. The others may hold no more than a number."""
        sizes = [self.size(part) for part in parts]
        labelled = [place for place, part in enumerate(parts) if label_of(self.part(part))]
        if (
            len(labelled) == 2
            and labelled[1] == labelled[0] + 1
            and sum(sizes) - sum(sizes[p] for p in labelled) < 2
        ):
            return labelled[0]
        hands = [place for place, size in enumerate(sizes) if size > 1]
        filled = [place for place, size in enumerate(sizes) if size]
        others = [
            span for place in filled if place not in hands for span in parts[place] if span.words
        ]
        if all(span.text.isdecimal() for span in others):
            is_clear = len(hands) == 2 or (
                len(hands) == 1 and hands[0] + 1 not in filled and hands[0] - 1 not in filled
            )
            if is_clear:
                filled = hands
        if len(filled) == 2 and filled[1] == filled[0] + 1:
            return filled[0]
        if len(filled) > 1:
            raise RecordError(Problem.MANY_BARS)
        if not filled:
            return 0
        (place,) = filled
        if place == 0 or place == len(parts) - 1:
            return max(0, place - 1)
        # A bar at the very start of a line may be the border of a table.
        is_border = key == BAR and place == 1 and self.is_over(parts[place])
        return place if is_border or without_signs(parts[place - 1]) else place - 1

    def _several_duels(self, body: Spans, key: str) -> list[Split]:
        """The duels of a line, if some sign parts it into whole ones."""

        def is_whole(piece: Spans) -> bool:
            dividers = len(self.divider_places(piece, key))
            if not dividers:
                return self.is_over(piece)
            return dividers == 1 and self.size(piece) > 1

        for between in _BETWEEN_DUELS:
            if between == key:
                continue
            ends = [-1, *self.divider_places(body, between), len(body)]
            pieces = [body[start + 1 : end] for start, end in pairwise(ends)]
            pieces = [piece for piece in pieces if without_signs(piece)]
            if len(pieces) > 1 and all(map(is_whole, pieces)):
                return [split for piece in pieces for split in self.split(piece, key)]
        return []

    def divider_places(self, body: Spans, key: str) -> list[int]:
        """The places in the line where this divider stands."""
        if key == BAR:
            return [place for place, span in enumerate(body) if span.text == BAR]
        if key == LABEL:
            return self._second_label(body)
        if key == BRACKETS:
            return _second_bracket(body)
        if key == SPACE:
            return _only_space(body)
        if key == ANY_WORDS:
            return self._words_between_hands(body)
        places = [place for place in range(len(body)) if divider_at(body, place) == key]
        if key == ":" and len(places) > 1:
            # A colon that touches its word ends a label, where others stand free.
            places = [place for place in places if not body[place].is_tight] or places
        asides = aside_places(body) if places else set()
        return [place for place in places if place not in asides]

    def _second_label(self, body: Spans) -> list[int]:
        labels = [place for place, span in enumerate(body) if span.kind in LABELS]
        for first, second in pairwise(labels):
            are_opposed = (body[first].kind in PLAYERS) != (body[second].kind in PLAYERS)
            if are_opposed and (self.size(body[first:second]) or self.size(body[second:]) > 1):
                return [second]
        labels = [place for place in labels if body[place].text != "i"]
        return [p for p in labels if self.size(body[:p]) > 1 and self.size(body[p:]) > 1][:1]

    def _words_between_hands(self, body: Spans) -> list[int]:
        hands = [run.places for run in self.part(body).runs if run.size > 1]
        if len(hands) != 2:
            return []
        between = range(hands[0][-1] + 1, hands[1][0])
        after_totals = [p + 1 for p in between if body[p].kind in (SpanKind.TOTAL, SpanKind.RESULT)]
        return after_totals[-1:] or [p for p in between if body[p].kind is not SpanKind.SIGN][:1]


def divider_at(spans: Spans, place: int) -> str:
    """The divider that the span at this place would be."""
    span = spans[place]
    if span.text == "v":
        return span.raw.strip()
    if span.kind is SpanKind.SIGN and span.text.startswith("-"):
        is_tight = span.is_tight and place > 0 and spans[place - 1].kind is not SpanKind.SIGN
        return "-" if is_tight and span.text == "-" else DASH
    return AGAINST if span.kind is SpanKind.WORD and _AGAINST.fullmatch(span.text) else span.text


def _second_bracket(body: Spans) -> list[int]:
    asides = aside_places(body)
    openings = [
        p for p, span in enumerate(body) if span.text in ("(", "[", "{") and p not in asides
    ]
    if len(openings) == 1 and sum(span.kind is SpanKind.CARD for span in body[: openings[0]]) > 1:
        return openings
    if len(openings) != 2:
        return []
    has_total = body[openings[1] - 1].text.isdecimal()
    return [openings[1] - 1 if has_total else openings[1]]


def _only_space(body: Spans) -> list[int]:
    """Where cards are joined without spaces, the one space between two of them."""
    spaces = [
        place
        for place in range(1, len(body))
        if body[place].words and body[place - 1].words and not body[place].is_tight
    ]
    return spaces if len(spaces) == 1 else []


def _with_pair_opened(body: Spans, sign: str) -> Spans:
    """The line with a pair split at the sign: in `7 K 9/10 8` the slash divides the sides."""
    for place, span in enumerate(body):
        is_pair = span.kind in (SpanKind.PAIR, SpanKind.TIME) and span.text.count(sign) == 1
        may_divide = is_pair and (sign == "/" or bool(span.words))
        if may_divide and any(other.words for other in without_signs(body[:place])[-1:]):
            return (*body[:place], *opened(span), *body[place + 1 :])
    return body

"""The runs in a part of a line: stretches of cards, with the numbers and letters among them."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.records.legality import Ranks
from engine.records.read import vocabulary as v
from engine.records.read.infer.conventions import EVEN, RARE, SMALL_WORDS, SURE, Conventions
from engine.records.read.infer.spans import (
    CLOSING,
    OPENING,
    WIDE_GAP,
    WORDS,
    SpanKind,
    Spans,
    aside_places,
    without_signs,
)

_JOINING = frozenset((*",;+-/._&\"'«»“”‘’`\t", *OPENING, *CLOSING, WIDE_GAP, "of"))
_SETTING_APART = (WIDE_GAP, "\t", ",", ";", "-", "+", "(", "[")
_DRAWS = re.compile(v.DRAWS)
_QUOTES = re.compile("[\"'{}]")


class CardRun(NamedTuple):
    """An unbroken stretch of spans that may be cards, given by their places in a part of a line."""

    places: tuple[int, ...]
    ranks: Ranks
    """The ranks of those spans that are more likely cards than not."""

    @property
    def size(self) -> int:
        return len(self.ranks)


class LinePart:
    """The spans of one side, or of a line not yet split, with the runs of cards among them.

    `size` is the number of cards in the longest run. `part_of` shares its results, so do not change
    one.
    """

    def __init__(self, spans: Spans, conventions: Conventions) -> None:
        self.spans, self.conventions = spans, conventions
        self.asides = aside_places(spans)
        self.chances: dict[int, float] = {}
        """For each place in a run, how likely its span is to be cards."""
        self.runs = [self._run(places) for places in self._find_runs()]
        self.size = max((run.size for run in self.runs), default=0)

    def at(self, places: tuple[int, ...]) -> Spans:
        return tuple([self.spans[place] for place in places])

    def main_run(self, *, is_second: bool = False) -> CardRun | None:
        """The run that is the hand. Of two, it is the one nearer to the other side."""
        runs = self.runs if is_second else self.runs[::-1]
        runs = [run for run in runs if any(self.chances[place] for place in run.places)] or runs
        if not runs:
            return None
        nearest = runs[0]
        if is_second and nearest.size and not self.is_followed_by(nearest.places[-1], ":"):
            return nearest
        return max(runs, key=lambda run: min(run.size, 2))

    def is_followed_by(self, place: int, text: str) -> bool:
        return place + 1 < len(self.spans) and self.spans[place + 1].text == text

    def is_closed_by_a_total(self, run: CardRun) -> bool:
        """Whether a total follows the run, as in `10 8 = 18`, so that nothing later is a card."""
        following = without_signs(self.spans[run.places[-1] + 1 :])
        return bool(following) and following[0].kind is SpanKind.TOTAL

    def is_set_apart(self, places: tuple[int, ...]) -> bool:
        """Whether brackets or an unusual gap part the first of these from the others."""
        if len(places) == 1:
            return places[0] > 0 and self.spans[places[0] - 1].text in _SETTING_APART
        gap = self._gap(places[0], places[1])
        others = [self._gap(places[1], places[2])] if len(places) > 2 else []
        return gap not in ("", self.conventions.usual_gap, *others) and not _DRAWS.fullmatch(gap)

    def _gap(self, one: int, other: int) -> str:
        between = self.spans[min(one, other) + 1 : max(one, other)]
        return _QUOTES.sub("", "".join([span.text for span in between]))

    def _find_runs(self) -> list[list[int]]:
        runs: list[list[int]] = []
        is_open = False
        for place, span in enumerate(self.spans):
            if span.kind is SpanKind.SIGN:
                if span.text in ("#", "//"):
                    break
                is_open = is_open and (span.text in _JOINING or place in self.asides)
            elif span.kind is SpanKind.INDEX and span.text[0] == "#" and runs:
                break
            elif place in self.asides or (not span.words and _DRAWS.fullmatch(span.text)):
                continue
            elif self._may_touch_cards(place):
                if not is_open:
                    runs.append([])
                runs[-1].append(place)
                is_open = True
            else:
                is_open = False
        return runs

    def _may_touch_cards(self, place: int) -> bool:
        span = self.spans[place]
        if span.kind is SpanKind.NUMBER or self.conventions.chance(span):
            return True
        # In `10 8 у него дрожат руки` the remark begins with its preposition.
        is_letter = span.kind in (SpanKind.LETTER, SpanKind.CARD) and len(span.text) == 1
        return is_letter and not self._is_before_a_word(place)

    def _is_before_a_word(self, place: int) -> bool:
        return place + 1 < len(self.spans) and self.spans[place + 1].kind in WORDS

    def _run(self, places: list[int]) -> CardRun:
        for place in places:
            self.chances[place] = self.conventions.chance(self.spans[place])
        if len(places) == 1:
            self._weigh_alone(places[0])
        self._weigh_last(places)
        if len(places) > 1 and self._opens_a_remark(places[-1]):
            del self.chances[places.pop()]
        self._weigh_first(places)
        likely = [self.spans[place] for place in places if self.chances[place] >= EVEN]
        words = tuple([word for span in likely for word in span.words])
        return CardRun(tuple(places), self.conventions.ranks(words))

    def _opens_a_remark(self, place: int) -> bool:
        is_a_word = self.spans[place].text.isalpha() and self.chances[place] <= RARE
        return is_a_word and self._is_before_a_word(place)

    def _weigh_alone(self, place: int) -> None:
        span = self.spans[place]
        following = self.spans[place + 1 : place + 2]
        is_all = len(without_signs(self.spans)) == 1
        if (
            is_all
            and span.kind is SpanKind.PAIR
            and "-" in span.text
            and self.conventions.joins_by_hyphens
        ):
            self.chances[place] = SURE
        elif span.text.isdecimal() and not place and following and following[0].kind in WORDS:
            # `7 Anna` and `7 dealer:` open with the number of their line.
            is_a_name = following[0].raw.istitle() or self.is_followed_by(place + 1, ":")
            if is_a_name:
                self.chances[place] *= RARE

    def _weigh_last(self, places: list[int]) -> None:
        """A card just before a word may be the first word of a remark: `a close one`."""
        last = places[-1]
        if not self._is_before_a_word(last):
            return
        chance = self.conventions.chance_in_a_sentence(self.spans[last])
        if chance < SURE and self.spans[last].text.isalpha():
            if len(places) == 1:
                chance = min(chance, 0.1)
            elif self.is_set_apart(tuple(places[::-1])):
                chance = min(chance, RARE)
        self.chances[last] = min(chance, self.chances[last])

    def _weigh_first(self, places: list[int]) -> None:
        """The first card may be the last word of a remark, or a man called Jack."""
        first, span = places[0], self.spans[places[0]]
        if not span.text.isalpha():
            return
        previous = self.spans[first - 1] if first else span
        follows_a_word = previous.kind is SpanKind.WORD and previous.raw.islower()
        is_an_initial = (
            previous.raw.istitle()
            and previous.kind is SpanKind.WORD
            and self.is_followed_by(first, ".")
        )
        if is_an_initial and self.conventions.usual_gap != ".":
            self.chances[first] = RARE
        elif (
            previous.kind is SpanKind.WORD
            and span.raw.islower()
            and span.text in SMALL_WORDS
            and len(places) < 3
        ):
            self.chances[first] = min(EVEN, self.conventions.chance_in_a_sentence(span))
        elif follows_a_word and span.raw.islower():
            self.chances[first] = self.conventions.chance_in_a_sentence(span)
        elif (
            len(places) > 1
            and span.raw.istitle()
            and len(span.text) > 2
            and self.chances[first] < SURE
        ):
            self.chances[first] = RARE


@lru_cache(maxsize=2**13)
def part_of(spans: Spans, conventions: Conventions) -> LinePart:
    return LinePart(spans, conventions)

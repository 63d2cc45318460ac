"""The ways to read one side of a duel: which of its spans are the cards, and which are not."""

import math
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from engine.game.hand import TWENTY_ONE
from engine.records.errors import Problem, RecordError
from engine.records.legality import Ranks, best_total, ends_the_turn, plain_total
from engine.records.read import vocabulary as v
from engine.records.read.cards.words import suggestion
from engine.records.read.draft import Words
from engine.records.read.infer.conventions import EVEN, RARE, SURE, Conventions
from engine.records.read.infer.spans import (
    CLOSING,
    OPENING,
    WIDE_GAP,
    Kind,
    Span,
    Spans,
    aside_places,
    has_suit,
    without_signs,
)

TOTALS = range(12, 32)
"""Numbers that can be a hand's total and no card."""
_JOINING = frozenset((*",;+-/._&\"'«»“”‘’`\t", *OPENING, *CLOSING, WIDE_GAP))
_DRAWS = re.compile(v.DRAWS)
_NUMBER_KEPT = math.log(0.01)
"""The chance that one line lacks the number that all the others have."""
_NOT_THERE = math.log(0.002)


class Edge(Enum):
    """What stands before the cards of a side, or after them, throughout a file."""

    NOTHING = auto()
    NUMBER = auto()
    TWO_NUMBERS = auto()
    LETTER = auto()
    NUMBER_SET_APART = auto()
    """A number in brackets or after a wider gap is no card. The other numbers are cards."""
    NUMBER_AT_TIMES = auto()


class Side(NamedTuple):
    words: Words
    ranks: Ranks
    before: Spans
    after: Spans
    """The spans on either side of the cards, and after them any remarks from among the cards."""
    log_prior: float = 0
    unordered: bool = False
    first_dropped: Spans = ()
    last_dropped: Spans = ()
    """Numbers and letters that touch the cards, and were not taken for cards."""
    doubtful: Span | None = None
    """The word on which this reading differs from the others."""

    def has_total(self, number: str) -> bool:
        totals = {plain_total(self.ranks), best_total(self.ranks)}
        if ends_the_turn(self.ranks) and (len(self.ranks) == 2 or max(totals) < TWENTY_ONE):
            totals.add(TWENTY_ONE)
        return bool(self.ranks) and number in map(str, totals)


class Part:
    """The spans of one side, and its runs: stretches of cards, numbers and single letters."""

    def __init__(self, spans: Spans, conventions: Conventions) -> None:
        self.spans, self._conventions = spans, conventions
        self._asides = aside_places(spans)
        self.runs = self._find_runs()
        self.sizes = [conventions.count(self.at(run)) for run in self.runs]

    def at(self, places: list[int]) -> Spans:
        return tuple([self.spans[place] for place in places])

    def _find_runs(self) -> list[list[int]]:
        runs: list[list[int]] = []
        is_open = False
        for place, span in enumerate(self.spans):
            if place in self._asides:
                continue
            if span.text in ("#", "//"):
                break
            is_sign = span.kind is Kind.SIGN
            if not is_sign and _DRAWS.fullmatch(span.text):
                continue
            if span.kind is Kind.LETTER and not is_open and self._is_before_word(place):
                continue
            if self._may_be_in_a_run(span):
                runs += [] if is_open else [[]]
                runs[-1].append(place)
                is_open = True
            elif not (is_sign and span.text in _JOINING):
                is_open = False
        return [self._without_small_word(run) for run in runs]

    def _may_be_in_a_run(self, span: Span) -> bool:
        if span.kind in (Kind.NUMBER, Kind.LETTER) or self._conventions.chance(span):
            return True
        return span.kind is Kind.CARD and len(span.text) == 1

    def _without_small_word(self, run: list[int]) -> list[int]:
        """In `10 8 у него дрожат руки` the remark begins with its preposition."""
        is_letter = (
            not self._conventions.chance(self.spans[run[-1]]) and self.spans[run[-1]].text.isalpha()
        )
        return run[:-1] if len(run) > 1 and is_letter and self._is_before_word(run[-1]) else run

    def _is_before_word(self, place: int) -> bool:
        following = self.spans[place + 1 : place + 2]
        return bool(following) and following[0].kind in (
            Kind.WORD,
            Kind.BANK,
            Kind.ME,
            Kind.BANKER,
            Kind.PLAYER,
        )

    def main_run(self, *, is_second: bool) -> int | None:
        """Which run is the hand: one of several cards if there is one, and nearest the divider."""
        wanted = [
            n for n, run in enumerate(self.runs) if any(map(self._conventions.chance, self.at(run)))
        ]
        toward_divider = -1 if is_second else 1
        best = max(wanted, key=lambda n: (min(self.sizes[n], 2), toward_divider * n), default=None)
        if is_second and wanted and best != wanted[0] and self.sizes[wanted[0]]:
            closer = self.spans[self.runs[wanted[0]][-1] + 1]
            return best if closer.text == ":" else wanted[0]
        return best if best is not None or not self.runs else 0 if is_second else len(self.runs) - 1

    def is_set_apart(self, outer: int, inner: int | None) -> bool:
        """Whether brackets or an unusual gap part a number from the card beside it."""
        if inner is None:
            lead = [span.text for span in self.spans[:outer]]
            return bool(lead) and lead[-1] in (WIDE_GAP, "\t", ",", ";", "-", "(", "[")
        between = "".join(
            span.text for span in self.spans[min(outer, inner) + 1 : max(outer, inner)]
        )
        gap = re.sub("[\"'{}]", "", between)
        return gap not in (self._conventions.usual_gap, "") and not _DRAWS.fullmatch(gap)

    def readings(self, first: Edge, last: Edge, *, is_second: bool) -> list[Side]:
        """At least one. Raises RecordError, with no line, if a card is mistyped."""
        main = self.main_run(is_second=is_second)
        if main is None:
            return [Side((), (), (), self.spans)]
        self._check_other_runs(main, is_second=is_second)
        run = self.runs[main]
        sides = [
            self._side(run, start, len(run) - cut, first_prior + last_prior, opener or closer)
            for start, first_prior, opener in self._cuts(run, first, is_end=False)
            for cut, last_prior, closer in self._cuts(run[start:][::-1], last, is_end=True)
        ]
        found = [side for side in sides if isinstance(side, Side)]
        if not found:
            raise next(error for error in sides if isinstance(error, RecordError))
        return found

    def _cuts(
        self, run: list[int], edge: Edge, *, is_end: bool
    ) -> Iterator[tuple[int, float, Span | None]]:
        """How many spans to cut from this end of the run, the log prior, and the doubtful span."""
        spans = self.at(run)
        wanted = self._edge_width(run, edge)
        log_prior = 0.0
        if wanted is None:
            wanted, log_prior = 0, _NOT_THERE
        elif wanted and edge is not Edge.NUMBER_SET_APART:
            inner = spans[wanted - 1]
            if self._conventions.chance(inner) == SURE:
                yield wanted - 1, _NUMBER_KEPT, inner
        doubtful = None
        for cut in range(wanted, len(run)):
            chance = self._chance(run, cut, edge, is_end=is_end)
            if chance == SURE:
                yield cut, log_prior, doubtful
                return
            if chance:
                yield cut, log_prior + math.log(chance), spans[cut]
                log_prior, doubtful = log_prior + math.log(1 - chance), spans[cut]
        yield len(run), log_prior, doubtful

    def _chance(self, run: list[int], cut: int, edge: Edge, *, is_end: bool) -> float:
        place, span = run[cut], self.spans[run[cut]]
        if is_end:
            beside_word = self._is_before_word(place)
        else:
            previous = self.spans[place - 1] if place else span
            beside_word = (
                previous.kind is Kind.WORD and previous.raw.islower() and span.text.isalpha()
            )
        if (
            not is_end
            and span.kind is Kind.CARD
            and span.raw.strip().istitle()
            and len(span.text) > 2
        ):
            # Jack may be a card or a man. A name is never the only card.
            beside_word = len(run) > cut + 1 and self._conventions.chance(span) < SURE
        chance = self._conventions.chance(span, beside_word=beside_word)
        if edge is Edge.NUMBER_AT_TIMES and not cut and span.text.isdecimal():
            return min(chance, 0.7 if span.text in ("10", "5", "0") else 0.97)
        if is_end and chance and cut + 1 < len(run):
            # In `10 8 a 7 again` the remark begins at the article.
            inner = self.spans[run[cut + 1]]
            if beside_word and self._conventions.chance(inner, beside_word=True) <= RARE:
                return min(chance, EVEN) if inner.words else chance
        return chance

    def _edge_width(self, run: list[int], edge: Edge) -> int | None:
        """How many spans that edge takes from the start of the run. None if it is not there."""
        spans = self.at(run)
        if not run or edge in (Edge.NOTHING, Edge.NUMBER_AT_TIMES):
            return 0
        if edge is Edge.LETTER:
            return 1 if len(spans[0].text) == 1 and spans[0].text.isalpha() else None
        is_number = [span.text.isdecimal() or span.kind is Kind.AMOUNT for span in spans[:2]]
        if edge is Edge.NUMBER_SET_APART:
            inner = run[1] if len(run) > 1 else None
            return 1 if is_number[0] and self.is_set_apart(run[0], inner) else 0
        if edge is Edge.TWO_NUMBERS and len(run) > 1:
            return 2 if all(is_number) else None
        return 1 if is_number[0] else None

    def _side(
        self, run: list[int], start: int, end: int, log_prior: float, doubtful: Span | None
    ) -> Side | RecordError:
        cards = run[start:end]
        for count, place in enumerate(cards):
            span = self.spans[place]
            if not self._conventions.chance(span) or span.text.startswith("-"):
                # In `7 K 9 20 10` the total ends the hand.
                if self._side_of(run, start, start + count).has_total(span.text):
                    return self._side_of(run, start, start + count, log_prior, doubtful)
                return not_a_card(span)
        return self._side_of(run, start, end, log_prior, doubtful)

    def _side_of(
        self,
        run: list[int],
        start: int,
        end: int,
        log_prior: float = 0,
        doubtful: Span | None = None,
    ) -> Side:
        cards = run[start:end]
        words = tuple([word for span in self.at(cards) for word in span.words])
        ranks = self._conventions.ranks(words)
        if not ranks:
            return Side((), (), (), self.spans, log_prior, False, (), self.at(run), doubtful)
        among = [place for place in range(cards[0], cards[-1]) if place in self._asides]
        before, after = self.spans[: cards[0]], self.spans[cards[-1] + 1 :] + self.at(among)
        unordered = any(span.text == "{" for span in self.spans[: cards[-1]])
        dropped = self.at(run[:start]), self.at(run[end:])
        return Side(words, ranks, before, after, log_prior, unordered, *dropped, doubtful)

    def _check_other_runs(self, main: int, *, is_second: bool) -> None:
        """Cards that a word parts from the hand may belong to it, so none is passed over unasked."""
        run = self.runs[main]
        for number, other in enumerate(self.runs):
            if number == main or not self.sizes[number]:
                continue
            is_before = number < main
            between = (
                self.spans[other[-1] + 1 : run[0]]
                if is_before
                else self.spans[run[-1] + 1 : other[0]]
            )
            words = without_signs(between)
            if is_before and self._is_part_of_a_label(other, between):
                continue
            is_remark = is_second and not is_before
            if is_remark and (len(words) > 1 or any(span.text == "#" for span in between)):
                continue
            ranks = self._conventions.ranks(tuple(w for s in self.at(run) for w in s.words))
            total = Side((), ranks, (), ())
            if len(other) == 1 and total.has_total(self.spans[other[0]].text):
                continue
            is_finished = plain_total(ranks) >= 17 and not any(map(looks_mistyped, words))
            if not (is_remark and is_finished and self.sizes[number] == 1):
                raise not_a_card(next(iter(words), between[0]))

    def _is_part_of_a_label(self, run: list[int], following: Spans) -> bool:
        """As in `Table 7, Anna:`, `K: 7 8` or `7 Anna`."""
        words = without_signs(following)
        if any(span.text == ":" for span in following):
            return len(run) < 3 and not any(map(has_suit, self.at(run)))
        if (
            len(run) > 1
            or not self.spans[run[0]].text.isdecimal()
            or any(map(looks_mistyped, words))
        ):
            return False
        is_named = run[0] > 0 and self.spans[run[0] - 1].kind is not Kind.SIGN
        return is_named or not words or not (words[0].kind is Kind.WORD and words[0].raw.islower())


def looks_mistyped(span: Span) -> bool:
    if span.kind is not Kind.WORD:
        return False
    text = span.text
    if has_suit(span):
        return True
    if len(text) <= 4 and not text.isalpha():
        return text[0].isdecimal() or bool(suggestion(text))
    return bool(suggestion(text)) and (len(text) > 2 or span.raw.strip()[0].isupper())


def not_a_card(span: Span) -> RecordError:
    if span.kind is Kind.NUMBER and len(span.text) == 2 and int(span.text) in TOTALS:
        return RecordError(Problem.TOTAL_FOR_CARDS, text=span.text)
    may_be_mistyped = span.kind in (Kind.WORD, Kind.LETTER, Kind.NUMBER, Kind.CARD)
    hint = suggestion(span.text) if may_be_mistyped else ""
    return RecordError(Problem.NOT_A_CARD, text=span.raw.strip() or span.text, hint=hint)

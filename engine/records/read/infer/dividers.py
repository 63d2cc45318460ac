"""What divides the two sides of a duel in a text, and splitting a line there."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

from engine.records.errors import Problem, RecordError
from engine.records.legality import ends_the_turn
from engine.records.read import vocabulary as v
from engine.records.read.draft import NO_MARKS
from engine.records.read.infer.conventions import EVEN, Conventions
from engine.records.read.infer.duels import Split
from engine.records.read.infer.sides import Part
from engine.records.read.infer.spans import (
    CLOSING,
    OPENING,
    WIDE_GAP,
    Kind,
    Span,
    Spans,
    aside_places,
    cut,
    opened,
    without_signs,
)

BAR, AGAINST, DASH = "|", "vs", " - "
LABEL, BRACKETS, WORDS = "<label>", "<brackets>", "<words>"
"""Dividers that are no one sign: `player: … banker: …`, `[…] […]`, and any words between cards."""
PLAIN = (BAR, LABEL, AGAINST)
"""One of these shows a hand log by itself, and may stand in a file that mostly uses another."""
_PREFERRED = (
    *PLAIN,
    "/",
    "//",
    DASH,
    "v",
    "V",
    BRACKETS,
    WORDS,
    ";",
    "\t",
    ":",
    ",",
    "-",
    WIDE_GAP,
)
_BETWEEN_DUELS = (";", "||", "//", "/", ",", "\t", WIDE_GAP, ".", DASH)
_AGAINST = re.compile(v.AGAINST)
_PLAYERS, _BANKERS = (Kind.PLAYER, Kind.ME), (Kind.BANKER, Kind.BANK)


def _key(spans: Spans, place: int) -> str:
    span = spans[place]
    if span.text == "v":
        return span.raw.strip()
    if span.kind is Kind.SIGN and span.text.startswith("-"):
        is_tight = span.is_tight and place > 0 and spans[place - 1].kind is not Kind.SIGN
        return "-" if is_tight and span.text == "-" else DASH
    return AGAINST if span.kind is Kind.WORD and _AGAINST.fullmatch(span.text) else span.text


class Splitter:
    def __init__(self, conventions: Conventions) -> None:
        self._conventions = conventions
        self.part: Callable[[Spans], Part] = lru_cache(maxsize=2**13)(
            lambda spans: Part(spans, conventions)
        )

    def size(self, spans: Spans) -> int:
        """The cards in the longest run."""
        return max(self.part(spans).sizes, default=0)

    def choose_divider(self, bodies: Sequence[Spans]) -> str | None:
        """The one that splits most of these lines into two hands. None if it is no hand log."""
        lines = [body for body in bodies if len(body) < 400]
        barred = sum(self._is_barred(body) for body in lines)
        if barred and 2 * barred >= sum(self.size(body) > 1 for body in lines):
            return BAR
        others = Counter(key for body in lines for key in self._keys_between_cards(body))
        keys = dict.fromkeys([*_PREFERRED, *(key for key, _ in others.most_common(3))])
        covered = {
            key: sum(self._coverage(body, key) for body in lines)
            for key in keys
            if key in others or key in (*PLAIN, BRACKETS, WORDS)
        }
        best = max(covered, key=covered.__getitem__)
        with_cards = sum(self._conventions.count(body) > 1 for body in bodies)
        if covered[best] >= max(0.5, 0.3 * with_cards):
            return best
        return next((key for key in PLAIN if covered[key] >= 1), None)

    def is_divided(self, body: Spans, keys: Sequence[str]) -> bool:
        """Whether one of these dividers splits it into a duel."""
        has_bar = BAR in keys and any(span.text == BAR for span in body)
        return (has_bar and self.size(body) > 0) or any(
            self._coverage(body, key) > (0 if key == LABEL else 0.5) for key in keys if key != BAR
        )

    def is_two_hands(self, body: Spans, signs: str) -> bool:
        return any(self._coverage(body, sign) == 1 for sign in signs)

    def label_of_text(self, text: str) -> Kind | None:
        return self.label(cut(f"{text}:"))

    def _is_barred(self, body: Spans) -> bool:
        """Whether a bar follows cards, or opens a line of cards."""
        places = self._places(body, BAR)
        if not places:
            return False
        if not without_signs(body[: places[0]]):
            return self.size(body[places[0] :]) > 0
        return self.size(body[: places[-1]]) > 1 or (
            self.size(body[: places[0]]) == 1
            and not any(s.kind in (Kind.WORD, Kind.NUMBER) for s in body)
            and self._conventions.count(body) < 25
            and not any(
                self._coverage(body[places[0] + 1 :], key) == 1
                for key in (DASH, "/", "v", AGAINST, LABEL)
            )
        )

    def _keys_between_cards(self, body: Spans) -> set[str]:
        cards = [place for place, span in enumerate(body) if span.words]
        inside = range(cards[0] + 1, cards[-1]) if cards else ()
        keys = {
            _key(body, p) for p in inside if body[p].kind is not Kind.CARD or body[p].text == "v"
        }
        pairs = [span for span in body if span.kind in (Kind.PAIR, Kind.TIME) and span.words]
        return (keys - {"{", "}", '"', "'", *OPENING, *CLOSING}) | {
            opened(pair)[1].text for pair in pairs
        }

    def _coverage(self, body: Spans, key: str) -> float:
        try:
            splits = self._split_at(body, key)
        except RecordError:
            return 0
        if not splits:
            return 0
        sizes = [self.size(side) for side in splits[0][:2]]
        if min(sizes) > 1 and max(sizes) < 12:
            return 1
        return 0.5 if self.is_over(splits[0].first) or (key in PLAIN and sum(sizes) > 1) else 0

    def split(self, body: Spans, divider: str) -> list[Split]:
        """The duels of a line, and none if it is prose. Raises RecordError, with no line."""
        for key in (divider, *PLAIN, "/", DASH):
            splits = self._split_at(body, key)
            if splits and (key == divider or key in PLAIN or self._coverage(body, key) == 1):
                return [] if self._is_prose(splits[0], key) else splits
        if not self.is_mostly_cards(body):
            return []
        label = self.label(body)
        if label in _BANKERS:
            return [Split((), body, banker_first=False)]
        return [Split(body, (), banker_first=False if label else None, is_undivided=True)]

    def _is_prose(self, split: Split, key: str) -> bool:
        """Such as `Score: 7 - 9`, or `Tomorrow at 7 | bring a deck`."""
        spans = split.first + split.second
        cards = [span for span in spans if self._conventions.chance(span) >= EVEN]
        words = sum(span.kind is Kind.WORD for span in spans)
        if self.size(split.first) > 1 or self.size(split.second) > 1:
            return False
        if any(span.kind is Kind.NUMBER for span in spans) and not words and key == BAR and cards:
            return False
        are_numbers = all(span.text.isdecimal() or span.text in "aвк" for span in cards)
        return (
            not cards
            or (are_numbers and (words > 0 or key != BAR))
            or (len(cards) < 2 and words > 1)
        )

    def is_mostly_cards(self, body: Spans) -> bool:
        size, words = self.size(body), sum(span.kind is Kind.WORD for span in body)
        if size == 1:
            return not words and any(span.words and not span.text[0].isdecimal() for span in body)
        return size > 2 or (size == 2 and (words < 2 or self.is_over(body)))

    def is_over(self, spans: Spans) -> bool:
        part = self.part(spans)
        main = part.main_run(is_second=False)
        if main is None:
            return False
        cards = [s for s in part.at(part.runs[main]) if self._conventions.chance(s) >= EVEN]
        return ends_the_turn(self._conventions.ranks(tuple(w for s in cards for w in s.words)))

    def _places(self, body: Spans, key: str) -> list[int]:
        if key == LABEL:
            return self._second_label(body)
        if key == BRACKETS:
            return self._second_bracket(body)
        if key == WORDS:
            return self._words_between_hands(body)
        if key == BAR:
            return [place for place, span in enumerate(body) if span.text == BAR]
        asides = aside_places(body)
        return [p for p in range(len(body)) if _key(body, p) == key and p not in asides]

    def _second_label(self, body: Spans) -> list[int]:
        labels = [place for place in range(len(body)) if _label_at(body, place)]
        for first, second in pairwise(labels):
            is_player = [_label_at(body, place) in _PLAYERS for place in (first, second)]
            has_cards = self.size(body[first + 1 : second]) or self.size(body[second + 1 :]) > 1
            if is_player[0] != is_player[1] and has_cards:
                return [second]
        return [p for p in labels if self.size(body[:p]) > 1 and self.size(body[p + 1 :]) > 1][:1]

    def _second_bracket(self, body: Spans) -> list[int]:
        asides = aside_places(body)
        openings = [
            p
            for p, span in enumerate(body)
            if span.kind is Kind.SIGN and span.text in OPENING and p not in asides
        ]
        if len(openings) != 2:
            return []
        has_total = body[openings[1] - 1].text.isdecimal()
        return [openings[1] - 1 if has_total else openings[1]]

    def _words_between_hands(self, body: Spans) -> list[int]:
        part = self.part(body)
        hands = [run for run, size in zip(part.runs, part.sizes, strict=True) if size > 1]
        if len(hands) != 2:
            return []
        between = range(hands[0][-1] + 1, hands[1][0])
        after_totals = [p + 1 for p in between if body[p].kind in (Kind.TOTAL, Kind.RESULT)]
        return (after_totals[-1:] or [p for p in between if body[p].kind is not Kind.SIGN])[:1]

    def _split_at(self, body: Spans, key: str) -> list[Split]:
        places = self._places(body, key)
        if not places and key in ("/", ":", "-"):
            body = _with_pair_opened(body, key)
            places = self._places(body, key)
        if not places:
            return []
        if key in (LABEL, BRACKETS, WORDS):
            return [self._labelled(Split(body[: places[0]], body[places[0] :]))]
        if (len(places) > 1 or any(span.text == ";" for span in body)) and (
            several := self._duels(body, key)
        ):
            return several
        if len(places) > 1 and key == BAR:
            remark = next((p for p, span in enumerate(body) if span.text == "//"), len(body))
            places = [place for place in places if place < remark] or places
        edges = [-1, *places, len(body)]
        parts = [body[start + 1 : end] for start, end in pairwise(edges)]
        first = 0 if len(parts) == 2 else self._first_side(parts)
        if key != BAR and not self.size(parts[first]) and without_signs(parts[first]):
            # In `Anna - 10 6 9` the dash follows a name.
            if self.label(parts[first] + parts[first + 1]) or not self.label(parts[first + 1]):
                return []
        before, after = body[: edges[first] + 1], body[edges[first + 2] :]
        return [self._labelled(Split(parts[first], parts[first + 1], before, after))]

    def _first_side(self, parts: Sequence[Spans]) -> int:
        """Which of several parts is the first side. The others may hold no more than a number."""
        sizes = [self.size(part) for part in parts]
        filled = [place for place, size in enumerate(sizes) if size]
        if len(filled) > 2:
            numbers = [
                p
                for p in filled
                if sizes[p] == 1 and all(s.text.isdecimal() for s in parts[p] if s.words)
            ]
            filled = (
                [p for p in filled if p not in numbers]
                if len(filled) - len(numbers) == 2
                else filled
            )
        if (
            len(filled) == 2
            and filled[1] - filled[0] == 2
            and sizes[filled[1]] == 1 < sizes[filled[0]]
        ):
            filled = filled[:1]
        if len(filled) == 2 and filled[1] - filled[0] == 1:
            return filled[0]
        if len(filled) > 1:
            raise RecordError(Problem.MANY_BARS)
        if not filled:
            return 0
        (place,) = filled
        is_last = place == len(parts) - 1
        follows_a_gap = (
            place > 0 and not without_signs(parts[place - 1]) and not self.is_over(parts[place])
        )
        return (
            place - 1 if is_last or follows_a_gap or (place > 1 and not parts[place - 1]) else place
        )

    def _duels(self, body: Spans, key: str) -> list[Split]:
        """Several duels on one line, if some sign parts it into whole ones."""
        for between in _BETWEEN_DUELS:
            places = self._places(body, between) if between != key else []
            pieces = [body[start + 1 : end] for start, end in pairwise([-1, *places, len(body)])]
            pieces = [piece for piece in pieces if without_signs(piece)]
            dividers = [len(self._places(piece, key)) for piece in pieces]
            is_whole = [
                count == 1 and self.size(piece) > 1 if count else self.is_over(piece)
                for piece, count in zip(pieces, dividers, strict=True)
            ]
            if len(pieces) > 1 and all(is_whole):
                return [split for piece in pieces for split in self.split(piece, key)]
        return []

    def _labelled(self, split: Split) -> Split:
        first, second = self.label(split.first), self.label(split.second)
        if first is Kind.BANKER and not second and _is_named(split.first):
            # `Dealer Bob: 7 K 9 | 10 8` says who deals, and not whose these cards are.
            return split
        marks = NO_MARKS._replace(mine=Kind.ME in (first, second))
        if second is Kind.BANK and not first and self.size(split.second) < 2:
            return split
        if first in _BANKERS or (second in _PLAYERS and first not in _PLAYERS):
            return split._replace(banker_first=True, marks=marks)
        is_stated = first is Kind.PLAYER or second in _BANKERS
        return split._replace(banker_first=False if is_stated else None, marks=marks)

    def label(self, spans: Spans) -> Kind | None:
        """Whose cards these are said to be."""
        if not any(span.kind is not Kind.CARD or span.text in v.BANKER_INITIALS for span in spans):
            return None
        part = self.part(spans)
        main = part.main_run(is_second=False)
        has_cards = main is not None and part.sizes[main] > 0
        start = part.runs[main][0] if main is not None and has_cards else len(spans)
        for place in reversed(range(len(spans))):
            is_bracketed = (
                spans[place - 1].text == "("
                and spans[place + 1 :][:1]
                and spans[place + 1].text == ")"
            )
            has_colon = any(span.text == ":" for span in spans[place + 1 : place + 3])
            is_placed = (place <= start and (has_cards or has_colon)) or (
                is_bracketed and spans[place].kind is not Kind.ME
            )
            if is_placed and (label := _label_at(spans, place)):
                is_remark = any(
                    span.kind in (Kind.RESULT, Kind.AMOUNT) for span in spans[place + 1 : start][:1]
                )
                if not is_remark:
                    return label
        return None


def _label_at(spans: Spans, place: int) -> Kind | None:
    span = spans[place]
    if span.kind in (*_PLAYERS, *_BANKERS):
        return span.kind
    has_colon = (
        place + 1 < len(spans) and spans[place + 1].text in (":", "=") and spans[place + 1].is_tight
    )
    if has_colon and len(span.text) == 1:
        if span.text in v.PLAYER_INITIALS:
            return Kind.PLAYER
        return Kind.BANKER if span.text in v.BANKER_INITIALS else None
    return None


def _is_named(spans: Spans) -> bool:
    def is_name(span: Span) -> bool:
        return span.kind is Kind.WORD and span.raw.strip().istitle()

    words = without_signs(spans)
    return any(one.kind is Kind.BANKER and is_name(other) for one, other in pairwise(words))


def _with_pair_opened(body: Spans, sign: str) -> Spans:
    """In `7 K 9/10 8` the slash is the divider, and no date."""
    for place, span in enumerate(body):
        is_pair = span.kind in (Kind.PAIR, Kind.TIME) and span.words and sign in span.text
        if is_pair and any(other.words for other in body[place - 1 : place]):
            return (*body[:place], *opened(span), *body[place + 1 :])
    return body

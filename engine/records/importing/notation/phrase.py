"""The tokens of a line, a cell or a part of one, and where the cards stand among them."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache

from engine.records.importing import vocabulary as v
from engine.records.importing.notation import words as w
from engine.records.importing.notation.tokens import STAMPS, WIDE_GAP, Kind, Token, tokens_in
from engine.records.legality import Ranks, ends_the_turn

OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")
LONGEST_HAND = 12
_JOINING = frozenset((*",;+-/._&\"'«»“”‘`\t", *OPENING, *CLOSING, WIDE_GAP, "of", *v.DRAWS))
_NOTHING = Token(Kind.SIGN, " ", "")


class Phrase(tuple[Token, ...]):
    """Tokens in a row. What it says of cards is rough, since it knows no file's notation."""

    def at(self, place: int) -> Token:
        """Beyond either end stands an empty sign."""
        return self[place] if 0 <= place < len(self) else _NOTHING

    def part(self, start: int, end: int | None = None) -> "Phrase":
        return _shared(self[start:end])

    def pick(self, places: Iterable[int]) -> "Phrase":
        return _shared(tuple([self[place] for place in places]))

    def without(self, *kinds: Kind) -> "Phrase":
        return _shared(tuple([token for token in self if token.kind not in kinds]))

    def has(self, *kinds: Kind) -> int:
        """How many of its tokens are of these kinds."""
        return sum([token.kind in kinds for token in self])

    @cached_property
    def text(self) -> str:
        return "".join([token.raw for token in self]).strip()

    @cached_property
    def bare(self) -> "Phrase":
        return self.without(Kind.SIGN)

    @property
    def first(self) -> Token:
        """The first token that is no sign."""
        return self.bare.at(0)

    @cached_property
    def start(self) -> int:
        """How many tokens the line's own number, its date and its time take."""
        end = 0
        for place, token in enumerate(self):
            is_day_and_month = token.kind is Kind.PAIR and not token.words and "." in token.text
            closes = end == place > 0 and token.text in CLOSING
            if token.kind in STAMPS or is_day_and_month or closes:
                end = place + 1
            elif token.text not in ("[", "(", ",", "-", "\t", WIDE_GAP):
                break
        # After a time the line's number may still come: `21:05 7. A 8`.
        is_numbered = end and re.match(r"\d+[.)]( |$)", self.part(end, end + 3).text)
        return end + 2 if is_numbered else end

    @property
    def body(self) -> "Phrase":
        return self.part(self.start)

    @cached_property
    def asides(self) -> set[int]:
        """The places of remarks in brackets, such as `(so close)`, but not `(10)` or `(7 K 9)`."""
        places: set[int] = set()
        start = None
        for place, token in enumerate(self):
            if token.text in OPENING:
                start = place
            elif token.text in CLOSING and start is not None:
                inside = self.part(start, place).bare
                is_card = [bool(other.words) or other.is_number for other in inside]
                is_prose = not all(is_card[:2]) or is_card.count(False) > is_card.count(True)
                if is_prose and not w.has_suit(inside.text):
                    places.update(range(start, place + 1))
                start = None
        return places

    def runs(self, is_card: Callable[[Token], object] = lambda t: t.words) -> list[list[int]]:
        """The places of each unbroken stretch of cards. A remark in brackets does not break one."""
        found: list[list[int]] = [[]]
        asides = self.asides
        for place, token in enumerate(self):
            if token.text == "//" and place:
                break
            if token.text in _JOINING or place in asides:
                continue
            if is_card(token):
                found[-1].append(place)
            elif found[-1]:
                found.append([])
        return [run for run in found if run]

    @cached_property
    def hand(self) -> list[int]:
        """The places of the run with the most plain cards."""
        return max(self.runs(), key=lambda run: sum([self[p].size for p in run]), default=[])

    @cached_property
    def size(self) -> int:
        return sum([self[place].size for place in self.hand])

    @cached_property
    def ranks(self) -> Ranks:
        words = (word for place in self.hand if self[place].size for word in self[place].words)
        return tuple([rank for word in words for rank in w.likely_ranks(word)])

    @property
    def is_over(self) -> bool:
        """Whether the cards are a bust or 21, which need no answer from the banker."""
        return ends_the_turn(self.ranks)


_shared = lru_cache(maxsize=2**14)(Phrase)
"""The same tokens come again and again, and what is known of them is worked out once."""


@lru_cache(maxsize=2**13)
def phrase(text: str) -> Phrase:
    return _shared(tuple(tokens_in(text)))

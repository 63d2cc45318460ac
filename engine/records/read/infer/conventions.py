"""How one file writes its cards, which tells a card from a word that only looks like one."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from engine.game.cards import Rank
from engine.records.options import Options
from engine.records.read.cards import words as w
from engine.records.read.draft import Words
from engine.records.read.infer.spans import WIDE_GAP, Span, SpanKind, Spans, has_suit, without_signs

SURE, LIKELY, EVEN, UNLIKELY, RARE = 1.0, 0.97, 0.5, 0.05, 0.002
"""Chances that a word at the edge of a hand is a card. The play or the user settles the rest."""
SMALL_WORDS = frozenset("aавкv")
"""Articles and prepositions that are ranks too."""
_RESULT_LETTERS = frozenset("вbdд")
_ALPHABETS = {letter: group for group in ("jqa", "вдкт", "а", "bvd") for letter in group}
_POINTS = ("2", "3", "4", "5", "11")
_PICTURES = {Rank.TWO: Rank.JACK, Rank.THREE: Rank.QUEEN, Rank.FOUR: Rank.KING}
_BETWEEN_CARDS = frozenset((",", ";", "+", "-", "/", ".", "\t", WIDE_GAP))


class Conventions:
    """One file's habits of writing cards, which give the chance that a span is a card.

    They are learned from a sample of lines or cells, from the cards that stand beside other cards.
    """

    def __init__(self, sample: Iterable[Spans], options: Options) -> None:
        cards: list[Span] = []
        inner: list[Span] = []
        numbers: list[Span] = []
        gaps: Counter[str] = Counter()
        for spans in sample:
            shown = without_signs(spans)
            for place, span in enumerate(shown):
                before, after = shown[:place][-1:], shown[place + 1 : place + 2]
                beside = [bool(other.words) for other in before + after]
                if span.kind is SpanKind.CARD and (any(beside) or not beside):
                    cards.append(span)
                    if after and all(beside):
                        inner.append(span)
                elif span.kind is SpanKind.NUMBER and span.words:
                    numbers.append(span)
            gaps.update(_gaps(spans))
        self._words = Counter(span.text for span in cards)
        self._letters = Counter(
            s.raw.strip() for s in inner if len(s.text) == 1 and s.text.isalpha()
        )
        """The rank letters that stand between other cards, as they are written."""
        self.usual_gap = max(gaps, key=lambda gap: (gaps[gap], not gap), default="")
        """The signs between two cards of a hand. Empty for a space."""
        self.joins_by_hyphens = "-" in gaps or not gaps
        """In this file `10-8` by itself is two cards, and not a score."""

        ranks = [span.text for span in cards if w.readings(span.text)]
        suits = [span.text for span in inner if not w.readings(span.text)]
        self._has_spaced_suits = 6 * len(suits) > len(ranks)
        self._spaced_suits = w.spaced_suits(suits) if self._has_spaced_suits else set()
        suited = [word for word in ranks if _is_suited(word)]
        self._has_suits = self._has_spaced_suits or 2 * len(suited) > len(ranks)
        self._is_all_suited = len(suited) >= max(4, 0.7 * len(ranks))
        self._has_letter_suits = self._has_suits and 2 * sum(map(str.isalnum, suited)) > len(suited)
        letters = [word for word in ranks if not word.isdecimal()]
        self._spells_out = 4 * sum(map(_is_spelt_out, letters)) > len(letters)
        self._has_pictures = bool(letters)
        runs = sum(map(_is_run, letters)) or sum(len(span.text) > 2 for span in numbers)
        self.runs_together = 3 * runs > len(ranks)

        signs = {sign.rank for word in ranks for sign in self._signs(word)}
        self._v_is_a_jack = signs.isdisjoint("jqaвдт")
        self._t_is_ace = options.t_means == "ace" if options.t_means else "10" in signs
        fives = sum(count for word, count in self._words.items() if word[0] == "5")
        self._has_52 = options.deck == 52 or (not options.deck and 30 * fives > len(ranks) > 30)
        self._chances: dict[Span, float] = {}
        self._ranks: dict[Words, tuple[Rank | None, ...]] = {}

    def chance(self, span: Span) -> float:
        """How likely the span is to be cards, where it stands at the edge of a hand."""
        if span not in self._chances:
            self._chances[span] = self._chance_alone(span) if span.words else 0
        return self._chances[span]

    def chance_in_a_sentence(self, span: Span) -> float:
        """How likely the span is to be cards, where a word stands beside it."""
        chance = self.chance(span)
        if not chance or has_suit(span):
            return chance
        if span.text in SMALL_WORDS:
            return RARE if self._is_foreign(span) or self._is_all_suited else 0.85
        if span.text in _POINTS and self._has_pictures and not self._has_52:
            return UNLIKELY
        if span.text.isdecimal() or (span.text.isalpha() and len(span.text) > 1):
            return LIKELY if chance == SURE else chance / 10
        return chance

    def ranks(self, words: Words) -> tuple[Rank | None, ...]:
        """The probable ranks, good enough to follow the play. Notation reads the final cards."""
        if words not in self._ranks:
            signs = [sign for word in words for sign in self._signs(word)]
            self._ranks[words] = tuple(self._rank(sign.rank) for sign in signs)
        return self._ranks[words]

    def count(self, spans: Spans) -> int:
        """How many cards the spans probably hold."""
        return sum(len(self.ranks(span.words)) for span in spans if self.chance(span) >= EVEN)

    def _signs(self, word: str) -> tuple[w.CardSpelling, ...]:
        if word in self._spaced_suits:
            return ()
        readings = list(w.readings(word).values())
        if self._has_suits:
            return min(readings, key=len, default=())
        return max(readings, key=len, default=())

    def _rank(self, sign: str) -> Rank | None:
        if sign == w.LATIN_T:
            return Rank.ACE if self._t_is_ace else Rank.TEN
        rank = w.RANKS.get(sign.removeprefix("="))
        return _PICTURES.get(rank, rank) if rank and not self._has_52 else rank

    def _chance_alone(self, span: Span) -> float:
        text = span.text
        if span.kind is SpanKind.AMOUNT:
            return {"+": 0.02, "-": RARE}.get(text[0], EVEN)
        if span.kind in (SpanKind.PAIR, SpanKind.TIME):
            sign = text[len(span.words[0])]
            if sign == self.usual_gap:
                return SURE
            return UNLIKELY if sign == "-" else 0
        if span.kind is SpanKind.NUMBER:
            if self._has_pictures and re.search("[1-5]", text.replace("10", "")):
                return 0
            if self.runs_together:
                return SURE
            return UNLIKELY if int(text[:9]) > 31 else 0
        return self._chance_of_a_word(span)

    def _chance_of_a_word(self, span: Span) -> float:
        text = span.text
        if has_suit(span) or w.UNSEEN in text:
            return SURE
        if not w.readings(text):
            return SURE if self._has_spaced_suits else 0
        if text == "v" and not self._v_is_a_jack:
            return 0 if self._words["v"] > 1 else EVEN
        if text.isdecimal() or len(text) == 1:
            is_odd_ten = text == "0" and self._words["10"] > self._words["0"]
            is_result = text in _RESULT_LETTERS and self._is_foreign(span)
            if is_result and self._letters.total() > 5:
                return UNLIKELY
            return EVEN if is_odd_ten or is_result or self._is_all_suited else SURE
        if _is_spelt_out(text):
            if self._spells_out:
                return SURE
            is_a_name = text == "jack" and span.raw.istitle() and self._letters.total() > 5
            return 0 if is_a_name else 0.4
        if (self._has_letter_suits and _is_suited(text)) or (self.runs_together and _is_run(text)):
            return SURE
        # `так` and `bad` read as three cards each, and `as` as the ace of spades.
        is_word = text.isalpha() and not span.raw.isupper()
        if is_word:
            return 0 if span.raw.istitle() and len(text) > 2 else RARE
        return EVEN if text in ("10k", "10к") else SURE

    def _is_foreign(self, span: Span) -> bool:
        """Whether the cards inside this file's hands are of another case or alphabet."""
        letters, alphabet = self._letters, _ALPHABETS.get(span.text, "")
        same_case = sum(
            n for letter, n in letters.items() if letter.isupper() == span.raw.isupper()
        )
        same_alphabet = sum(n for letter, n in letters.items() if letter.lower() in alphabet)
        return 10 * same_case < letters.total() or (letters.total() > 5 and not same_alphabet)


def _gaps(spans: Spans) -> Iterable[str]:
    places = [place for place, span in enumerate(spans) if span.kind is not SpanKind.SIGN]
    for one, other in pairwise(places):
        if spans[one].kind is SpanKind.CARD and spans[other].kind is SpanKind.CARD:
            between = [span.text for span in spans[one + 1 : other] if span.text not in ("'", '"')]
            if _BETWEEN_CARDS.issuperset(between):
                yield "".join(between)


def _is_suited(word: str) -> bool:
    return any(signs[0].suit for signs in w.readings(word).values())


def _is_spelt_out(word: str) -> bool:
    return any(signs[0].rank.startswith("=") for signs in w.readings(word).values())


def _is_run(word: str) -> bool:
    return len(w.readings(word).get(w.RUN, ())) > 1

"""One notation for a whole file: which words are its cards, and what each of them means."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise

from engine.game.cards import BY_POINTS, OCHKO_DECK, Card, MaybeCard, Rank, Suit, ranks_of
from engine.records.errors import FlagValue, Problem, RecordError
from engine.records.importing.notation import words as w
from engine.records.importing.notation.phrase import Phrase, phrase
from engine.records.importing.notation.tokens import Kind, Token
from engine.records.notes import Note, Remark
from engine.records.options import Options
from engine.records.text import fold

Words = tuple[str, ...]

THOUSANDS = re.compile(r"\d{1,3}[kк]")
_BESIDE_TEN = frozenset(("a", "а", "j", "q"))
_BESIDE_ACE = frozenset(("10", "0", "b", "d", "в", "д"))
_POINTS = {str(rank.points): rank for rank in BY_POINTS if rank.is_picture}
_SUITS_IF_OTHERS_ARE = {"d": "shcс", "к": "пчб", "т": "пчб"}
"""Letters that are ranks alone, but suits in a file that writes `7 h` or «7 п»."""

_card = cache(Card)


class Notation:
    """How one file writes its cards, as a sample of its fields shows."""

    def __init__(self, sample: Iterable[Phrase], options: Options, *, of_hands: bool) -> None:
        self._options, self._of_hands = options, of_hands
        cards: list[Token] = []
        gaps: Counter[str] = Counter()
        for tokens in sample:
            for run in tokens.runs():
                if len(run) > 1 or len(tokens.bare) == 1 or tokens[run[0]].size > 1:
                    cards += (tokens[place] for place in run)
                    gaps.update(gap(tokens, *pair) for pair in pairwise(run))
        self.usual_gap = max(gaps, key=lambda signs: (gaps[signs], not signs), default=None)
        """The signs between two cards of a hand. Empty for a space, and None if none was seen."""
        self._gaps = {signs for signs in gaps if 5 * gaps[signs] >= gaps.total()}

        words = Counter(word for token in cards for word in token.words)
        ranked = [token for token in cards if token.size]
        suits = [word for word in words.elements() if not w.readings(word)]
        self._has_suits_apart = 3 * len(suits) > len(ranked)
        self._suit_letters = {
            letter
            for letter, others in _SUITS_IF_OTHERS_ARE.items()
            if self._has_suits_apart and not set(others).isdisjoint(suits)
        }
        letters = [token for token in ranked if not token.is_number and token.text != w.UNSEEN]
        self._styles = Counter(
            style for t in ranked if len(w.readings(t.text)) == 1 for style in w.readings(t.text)
        )
        self._spells_out = 4 * sum(w.is_spelt_out(t.text) for t in letters) > len(letters)
        self._joins = 3 * sum(map(_is_compound, ranked)) > len(ranked)
        """The cards have their suits on them, or run together."""
        self._runs_together = 3 * sum(map(_runs_together, ranked)) > len(ranked)
        self._is_all_suited = sum(w.has_suit(t.text) for t in ranked) >= max(4, 0.7 * len(ranked))
        self._case = Counter(t.raw.isupper() for t in letters if len(t.text) == 1)

        signs: Counter[str] = Counter()
        for word in words.keys() - self._suit_letters:
            shortest = min(w.readings(word).values(), key=len, default=())
            if self._joins or len(shortest) == 1:
                signs.update([sign.rank for sign in shortest] * words[word])
        self._signs = signs
        self._ranks = w.RANKS | {f"={sign}": rank for sign, rank in w.RANKS.items()}
        self._has_pictures = any(self._ranks.get(sign, Rank.TEN).is_picture for sign in signs)
        low = sum(signs[sign] for sign in _POINTS)
        has_fives = 12 * signs["5"] >= low > 0 and 10 * (low + signs["5"]) > signs.total()
        self._has_52 = options.deck == 52 or (has_fives and self._has_pictures and not options.deck)
        if of_hands and not self._has_52:
            self._ranks |= _POINTS
        self._noticed: dict[Remark, None] = {}
        self.cards = lru_cache(maxsize=2**13)(self._cards)
        """The cards that some words stand for. Raises RecordError, with no line."""

    @property
    def notes(self) -> list[Note]:
        """What was assumed in the words that were read so far."""
        return [Note(remark) for remark in self._noticed]

    def words(self, token: Token) -> Words:
        """The token's words, unless in this file it is a number, a score or an ordinary word."""
        text = token.text
        if token.kind is Kind.NUMBER:
            is_run = token.words or (w.readings(text) and not self._has_pictures and len(text) > 2)
            return (text,) if is_run and self._runs_together else ()
        if token.kind is Kind.PAIR and token.words:
            sign = text[len(token.words[0])]
            return token.words if sign in self._gaps or (sign == "-" and not self._gaps) else ()
        if not token.words or w.has_suit(text):
            return token.words
        if not w.readings(text):
            return token.words if self._has_suits_apart else ()
        if text.isalpha() and _is_compound(token) and not token.raw.isupper():
            return token.words if self._runs_together or (self._joins and token.size) else ()
        return token.words

    def is_unusual(self, token: Token) -> bool:
        """Whether it could be a card, but this file writes its cards in another way."""
        text = token.text
        if w.is_spelt_out(text):
            return not self._spells_out
        if THOUSANDS.fullmatch(text) and not self._joins:
            return True
        if self._is_all_suited and not self._has_suits_apart:
            return not (w.has_suit(text) or w.UNSEEN in text)
        if text in (*_POINTS, "5", "11"):
            return self._has_pictures and not self._has_52
        if text == "0":
            return self._signs["10"] > self._signs["0"]
        case = token.raw.isupper()
        return len(text) == 1 and text.isalpha() and self._case[case] * 2 < self._case[not case]

    def _cards(self, words: Words) -> tuple[MaybeCard, ...]:
        return tuple(
            None if sign.rank == w.UNSEEN else _card(self._rank(sign.rank), sign.suit)
            for sign in self._with_suits_joined(words)
        )

    def _with_suits_joined(self, words: Words) -> list[w.CardSpelling]:
        """Give each suit that stands apart to the rank beside it."""
        signs: list[w.CardSpelling] = []
        waiting: Suit | None = None
        suits_lead = bool(words) and not w.readings(words[0])
        for word in words:
            wants_suit = bool(signs) and signs[-1].suit is None and not waiting
            is_suit = word in self._suit_letters and (wants_suit or (suits_lead and not waiting))
            if w.readings(word) and not is_suit:
                first, *rest = self._spellings(word)
                if waiting and first.suit:
                    raise not_a_card(word)
                signs += [first._replace(suit=waiting) if waiting else first, *rest]
                waiting = None
            elif waiting or not w.suit_of(word):
                raise not_a_card(word)
            elif wants_suit:
                signs[-1] = signs[-1]._replace(suit=w.suit_of(word))
            else:
                waiting = w.suit_of(word)
        if waiting:
            raise not_a_card(words[-1])
        return signs

    def _spellings(self, word: str) -> tuple[w.CardSpelling, ...]:
        found, shown = w.readings(word), self._styles.keys()
        styles = [style for style in found if style.place == self._options.suits] or list(found)
        has_no_suits = bool(shown) and shown <= {w.BARE, w.RUN}
        styles = [s for s in styles if s in shown or (has_no_suits and s == w.RUN)] or styles
        if len({found[style] for style in styles}) > 1:
            answers = tuple(dict.fromkeys(FlagValue("suits", style.place) for style in styles))
            raise RecordError(Problem.AMBIGUOUS_SUITS, text=word, answers=answers)
        # In a deck, 11, 12 and 25 are more likely slips or totals than cards.
        if not self._of_hands and word.isdecimal() and 10 < int(word[:4]) < 1000:
            raise not_a_card(word)
        if styles[0] == w.RUN:
            self._noticed[Remark.RUN_TOGETHER] = None
        return found[styles[0]]

    def _rank(self, sign: str) -> Rank:
        if sign == "11" or (sign in _POINTS and self._ranks[sign].is_picture):
            self._noticed[Remark.POINTS] = None
        if sign != w.LATIN_T:
            return self._ranks[sign]
        if self._options.t_means:
            return Rank.TEN if self._options.t_means == "ten" else Rank.ACE
        is_ten = not _BESIDE_TEN.isdisjoint(self._signs)
        if is_ten != _BESIDE_ACE.isdisjoint(self._signs):
            answers = (FlagValue("t_means", "ten"), FlagValue("t_means", "ace"))
            raise RecordError(Problem.AMBIGUOUS_T, text="t", answers=answers)
        self._noticed[Remark.T_IS_TEN if is_ten else Remark.T_IS_ACE] = None
        return Rank.TEN if is_ten else Rank.ACE


def gap(tokens: Phrase, one: int, other: int) -> str:
    """The signs between two cards."""
    between = tokens[min(one, other) + 1 : max(one, other)]
    return "".join(t.text for t in between if t.kind is Kind.SIGN and t.text not in "\"'{}of")


def not_a_card(word: str) -> RecordError:
    hint = w.UNSEEN if word in ("x", "х", "*") else w.suggestion(word)
    return RecordError(Problem.NOT_A_CARD, text=word, hint=hint)


def read_cards(text: str) -> tuple[Card, ...]:
    """A few Ochko cards typed by themselves. A Latin T is a ten, and bars are passed over."""
    found = re.findall(r"[^\s,;|\"'«»“”‘()\[\]]+", fold(text))
    stripped = (word.rstrip(".").removesuffix(".0") for word in found)
    words = tuple(word for word in stripped if word not in ("", "of"))
    options = Options(deck=OCHKO_DECK, t_means="ten")
    cards = Notation([phrase(" ".join(words))], options, of_hands=True).cards(words)
    for card in cards:
        if card is None or card.rank not in ranks_of():
            raise RecordError(Problem.NOT_A_CARD, text=str(card or w.UNSEEN))
    return tuple(card for card in cards if card)


def _is_compound(token: Token) -> bool:
    return bool(w.readings(token.text)) and w.BARE not in w.readings(token.text)


def _runs_together(token: Token) -> bool:
    is_figure = THOUSANDS.fullmatch(token.text) or (token.text.isdecimal() and token.size < 3)
    return w.RUN in w.readings(token.text) and token.size > 1 and not is_figure

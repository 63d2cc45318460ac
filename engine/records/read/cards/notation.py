"""One notation for a whole file, chosen from all of its words."""

from collections import Counter
from functools import cache
from itertools import chain

from engine.game.cards import BY_POINTS, Card, MaybeCard, Rank, Suit
from engine.records.errors import MAX_CARDS, Problem, RecordError
from engine.records.notes import Note, Remark
from engine.records.options import Options
from engine.records.read.cards import words as w
from engine.records.read.draft import Draft, ItemKind, Words

_BESIDE_TEN = frozenset(("a", "а", "j", "q"))
_BESIDE_ACE = frozenset(("10", "0", "b", "v", "d", "в", "д"))
_POINTS = {str(rank.points): rank for rank in BY_POINTS if rank.is_picture}

_card = cache(Card)


class Notation:
    """Reads the words of one draft as cards, giving each word one meaning throughout the file.

    `notes` lists what was assumed, such as whether T is a ten or an ace. A word that is no card, or
    that stays ambiguous, raises RecordError with its line.
    """

    def __init__(self, draft: Draft, options: Options) -> None:
        self._draft, self._options = draft, options
        self.notes: list[Note] = []
        self.is_hand_log = any(item.kind is ItemKind.HAND for item in draft.items)
        sides = chain.from_iterable(item.sides for item in draft.items)
        words = Counter(chain.from_iterable(sides))
        self._spaced_suits = w.spaced_suits(words)
        self._signs = self._choose_readings(words)

        used: Counter[str] = Counter()
        for word, signs in self._signs.items():
            for sign in signs:
                used[sign.rank] += words[word]
        if used.total() - sum(words[word] for word in self._spaced_suits) > MAX_CARDS:
            raise RecordError(Problem.TOO_MANY_CARDS)
        self._ranks = w.RANKS | {f"={sign}": rank for sign, rank in w.RANKS.items()}
        self._read_points(used)
        self._read_t(used)
        self._known: dict[Words, tuple[MaybeCard, ...]] = {}
        self._plain_cards = {
            word: self._card_of(signs[0])
            for word, signs in self._signs.items()
            if len(signs) == 1 and word not in self._spaced_suits
        }
        """The words that are one card each, whatever stands beside them."""

    def cards(self, words: Words) -> tuple[MaybeCard, ...]:
        cards = self._known.get(words)
        if cards is None:
            cards = self._known[words] = self._read_cards(words)
        return cards

    def _read_cards(self, words: Words) -> tuple[MaybeCard, ...]:
        if self._plain_cards.keys() >= set(words):
            return tuple(map(self._plain_cards.__getitem__, words))
        return tuple(map(self._card_of, self._join_suits(words)))

    def _card_of(self, sign: w.CardSpelling) -> MaybeCard:
        return None if sign.rank == w.UNSEEN else _card(self._ranks[sign.rank], sign.suit)

    def _choose_readings(self, words: Counter[str]) -> dict[str, tuple[w.CardSpelling, ...]]:
        found = {word: w.readings(word) for word in words}
        shown = {style for styles in found.values() if len(styles) == 1 for style in styles}
        signs, runs = {}, set()
        for word, styles in found.items():
            if not styles:
                if not w.suit_of(word):
                    raise self._error(Problem.NOT_A_CARD, word, w.suggestion(word))
                continue
            style = self._style_of(word, list(styles), shown)
            if style == w.RUN:
                # 12 and 25 are more likely slips or totals than two cards.
                if word.isdecimal() and not self.is_hand_log and len(word) < 4:
                    raise self._error(Problem.NOT_A_CARD, word)
                runs.add(word)
            signs[word] = styles[style]
        if runs:
            self.notes.append(Note(Remark.RUN_TOGETHER, self._lines_of(runs)))
        return signs

    def _style_of(
        self, word: str, styles: list[w.SuitStyle], shown: set[w.SuitStyle]
    ) -> w.SuitStyle:
        wanted = self._options.suits
        if len(styles) > 1 and wanted:
            styles = [style for style in styles if style.place == wanted] or styles
        if len(styles) > 1:
            no_suits = shown and shown <= {w.BARE, w.RUN}
            styles = [s for s in styles if s in shown or (no_suits and s == w.RUN)] or styles
        if len({w.readings(word)[style] for style in styles}) > 1:
            raise self._error(Problem.AMBIGUOUS_SUITS, word)
        return styles[0]

    def _read_points(self, used: Counter[str]) -> None:
        """In an Ochko hand log 2, 3 and 4 are pictures, unless fives show a deck of 52."""
        if not self.is_hand_log:
            if used["11"]:
                word = next(k for k, signs in self._signs.items() if "11" in dict(signs))
                raise self._error(Problem.NOT_A_CARD, word)
            return
        low = sum(used[sign] for sign in _POINTS)
        pictures = any(self._ranks.get(sign, Rank.TEN).is_picture for sign in used)
        has_fives = pictures and 12 * used["5"] >= low and 10 * (low + used["5"]) > used.total()
        if not (self._options.deck == 52 or (has_fives and not self._options.deck)):
            self._ranks |= _POINTS
            if low or used["11"]:
                self.notes.append(Note(Remark.POINTS))

    def _read_t(self, used: Counter[str]) -> None:
        if not used[w.LATIN_T]:
            return
        means = self._options.t_means
        if means is None:
            signs = used.keys() - self._spaced_suits
            ten, ace = bool(signs & _BESIDE_TEN), bool(signs & _BESIDE_ACE)
            if ten == ace:
                word = next(k for k, found in self._signs.items() if w.LATIN_T in dict(found))
                raise self._error(Problem.AMBIGUOUS_T, word)
            means = "ten" if ten else "ace"
            self.notes.append(Note(Remark.T_IS_TEN if ten else Remark.T_IS_ACE))
        self._ranks[w.LATIN_T] = Rank.TEN if means == "ten" else Rank.ACE

    def _join_suits(self, words: Words) -> list[w.CardSpelling]:
        """Give each suit that stands apart to the rank beside it."""
        signs: list[w.CardSpelling] = []
        waiting: Suit | None = None
        leading = bool(words) and words[0] not in self._signs
        for word in words:
            wants_suit = bool(signs) and signs[-1].suit is None and not waiting
            is_suit = word in self._spaced_suits and (wants_suit or (leading and not waiting))
            if word in self._signs and not is_suit:
                first, *rest = self._signs[word]
                if waiting and first.suit:
                    raise self._error(Problem.NOT_A_CARD, word, among=words)
                signs += [first._replace(suit=waiting) if waiting else first, *rest]
                waiting = None
            elif wants_suit:
                signs[-1] = signs[-1]._replace(suit=w.suit_of(word))
            elif waiting:
                raise self._error(Problem.NOT_A_CARD, word, w.suggestion(word), among=words)
            else:
                waiting = w.suit_of(word)
        if waiting:
            raise self._error(Problem.NOT_A_CARD, words[-1], w.suggestion(words[-1]), among=words)
        return signs

    def _lines_of(self, words: set[str]) -> tuple[int, ...]:
        return tuple(
            line
            for line, item in self._draft
            if line and not all(map(words.isdisjoint, item.sides))
        )

    def _error(self, problem: Problem, word: str, hint: str = "", among: Words = ()) -> RecordError:
        """The error, placed at the first side that is `among`, or else that holds the word."""

        def is_at_fault(side: Words) -> bool:
            return side == among if among else word in side

        line = next(line for line, item in self._draft if any(map(is_at_fault, item.sides)))
        return self._draft.placed(RecordError(problem, text=word, hint=hint), line)

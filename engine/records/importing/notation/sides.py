"""Finds the cards of one side in a field, and accounts for what stands around them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.game.cards import MaybeCard
from engine.game.hand import TWENTY_ONE, total_of
from engine.game.rules import LOW_ACE
from engine.records.errors import MAX_HAND, Problem, RecordError
from engine.records.importing import vocabulary as v
from engine.records.importing.notation import words as w
from engine.records.importing.notation.notation import Notation, gap, not_a_card
from engine.records.importing.notation.phrase import Phrase, phrase
from engine.records.importing.notation.tokens import LABELS, WORDS, Kind, Token
from engine.records.legality import Ranks, ends_the_turn

TOTALS = range(12, 32)
"""Numbers that can be a hand's total and no card."""
ROUND_SUMS = ("10", "5")
LOWEST_STAND, _USUAL_STAND, _HIGHEST_STAND = 14, 17, 18


class Side(NamedTuple):
    """The cards in a field, and the tokens that are left around them."""

    cards: tuple[MaybeCard, ...]
    before: Phrase
    after: Phrase
    doubt: str = ""
    """A word that is among the cards here, but may be none."""

    @property
    def ranks(self) -> Ranks:
        return tuple([card and card.rank for card in self.cards])


def is_total(token: Token, ranks: Ranks) -> bool:
    totals = {total_of(ranks), total_of(ranks, LOW_ACE)}
    if ends_the_turn(ranks) and (len(ranks) == 2 or max(totals) < TWENTY_ONE):
        totals.add(TWENTY_ONE)
    is_written_so = token.kind in (Kind.TOTAL, Kind.INDEX)
    number = re.sub(r"\D", "", token.text) if is_written_so else token.text
    return bool(ranks) and number in map(str, totals)


def looks_mistyped(token: Token) -> bool:
    text = token.text
    if token.kind is not Kind.WORD or re.fullmatch(r"\d+(?:st|nd|rd|th|й|я|е|го|[xхkк])", text):
        return False
    if w.has_suit(text) or len(text) == 1 or (text[0].isdecimal() and len(text) <= 4):
        return True
    return not (len(text) < 3 and text.isalpha()) and bool(w.suggestion(text))


class SideReader:
    """Reads the fields of one column. `sample` shows what is usual beside its cards.

    With `ends_the_line`, only the play tells its last card from an amount or a result. With
    `drops_doubts`, the user has said that such a word is no card.
    """

    def __init__(
        self, notation: Notation, sample: Sequence[str], *, ends_the_line: bool, drops_doubts: bool
    ) -> None:
        self._notation, self._ends_the_line = notation, ends_the_line
        self._drops_doubts = drops_doubts
        fields = [field for field in map(phrase, sample) if field.size > 1]
        names = amounts = totals = 0
        draws, stands = [LOWEST_STAND - 1], [_HIGHEST_STAND]
        for field in fields:
            last, after, ranks = field[field.hand[-1]], field.part(field.hand[-1] + 1), field.ranks
            names += field.part(0, field.hand[0]).has(Kind.WORD) > 0
            totals += is_total(after.first, ranks) or is_total(last, ranks[:-1])
            amounts += after.first.kind is Kind.NUMBER and not is_total(after.first, ranks)
            is_sure = last.text not in (*ROUND_SUMS, *v.RESULT_LETTERS) and None not in ranks
            if is_sure and not _opens_a_remark(field, field.hand[-1]):
                draws.append(total_of(ranks[:-1], LOW_ACE))
                stands += [total_of(ranks)] if total_of(ranks) >= LOWEST_STAND else []
        self._has_names = 2 * names > len(fields)
        self._has_amounts = drops_doubts or amounts >= max(2, len(fields) / 25)
        self._has_totals = totals >= max(2, 0.9 * len(fields))
        self._has_lone_cards = sum(bool(re.fullmatch("[6-9JQKAКТ]", f)) for f in sample) > 1
        self._unsure = range(*sorted((max(draws) + 1, min(stands))))
        """Under these totals this side always draws, and over them it always stands."""
        self.read = lru_cache(maxsize=2**13)(self._read)
        """Raises RecordError, with no line."""

    def _read(self, text: str) -> Side:
        field, doubt = phrase(text), ""
        run = self._hand(field)
        if len(run) > MAX_HAND:
            raise RecordError(Problem.HAND_TOO_LONG)
        if len(run) > 1 and (is_card := self._opens_with_a_card(field, run)) is not True:
            doubt = "" if is_card is False or self._drops_doubts else field[run[0]].raw
            run = run if doubt else run[1:]
        while run and (is_card := self._ends_with_a_card(field, run)) is False:
            run = run[:-1]
        if not run:
            is_alone = len(field.bare) == 1 and field.first.text not in v.RESULT_LETTERS
            if looks_mistyped(field.first) and (is_alone or w.has_suit(field.first.text)):
                raise not_a_card(field.first.text)
            return Side((), Phrase(), field)
        words = tuple([word for place in run for word in self._notation.words(field[place])])
        among = [p for p in range(run[0], run[-1]) if p not in run and field[p].text not in v.DRAWS]
        after = field.pick([*range(run[-1] + 1, len(field)), *among])
        doubt = doubt if is_card else field[run[-1]].raw
        side = Side(self._notation.cards(words), field.part(0, run[0]), after, doubt.strip())
        if side.doubt not in v.SMALL_WORDS:
            self._check_neighbours(side)
        return side

    def _hand(self, field: Phrase) -> list[int]:
        """The places of the hand. Raises RecordError if other cards may belong to it."""
        start = len(field) if field.at(0).text == "//" else field.start
        for place, token in enumerate(field):
            # In `Tom K. 7 K 9` the first K is an initial.
            is_initial = token.text == "." and field.at(place - 2).kind is Kind.WORD
            ends_a_label = token.text in (":", "=") or (
                is_initial and field[place - 1].raw.isupper()
            )
            if ends_a_label and token.is_tight and field.part(start, place).size < 2:
                start = place + 1
        runs = [
            [place for place in run if place >= start and not self._is_a_word(field, place)]
            for run in field.runs(self._notation.words)
        ]
        runs = [run for run in runs if run]
        hand = next((run for run in runs if len(run) > 1 or field[run[0]].size > 1), [])
        # In `lost with a 10` the card is part of a remark.
        if not hand and runs and not any(t.raw.islower() for t in field[start : runs[0][0]]):
            hand = runs[0]
        for other in (run for run in runs if hand and run is not hand):
            first, second = sorted((hand, other))
            between = field.part(first[-1] + 1, second[0])
            if field.pick(other).size > 1:
                if between.has(*LABELS) or ":" in between.text:
                    raise RecordError(Problem.HANDS_IN_ONE_CELL, text=field.text)
                is_apart = other is second and between.has(*WORDS) > 1
            elif other is first:
                is_apart = self._has_names or between.first.raw.istitle() or len(between.bare) > 1
                is_apart = is_apart and not looks_mistyped(between.first)
            else:
                is_finished = total_of(field.pick(hand).ranks) >= _USUAL_STAND
                is_apart = is_finished or len(between.bare) > 1 or not between.has(*WORDS)
            if not is_apart:
                raise _error_for(between.first if between.bare else field[other[0]])
        return hand

    def _is_a_word(self, field: Phrase, place: int) -> bool:
        """As the `a` of `a close one`, the `ten` of `ten again`, or a man called Jack."""
        token = field[place]
        is_prose = token.text in v.SMALL_WORDS or w.is_spelt_out(token.text)
        if not (is_prose and self._notation.is_unusual(token)):
            return False
        in_a_sentence = _opens_a_remark(field, place) or field.at(place - 1).kind is Kind.WORD
        return in_a_sentence if token.raw.islower() else self._has_names and len(token.text) > 1

    def _opens_with_a_card(self, field: Phrase, run: list[int]) -> bool | None:
        """None if it is in doubt."""
        token = field[run[0]]
        # A letter in the other case is only a slip, unless it is a word too.
        is_a_letter = (
            re.fullmatch(r"[^\W\d]", token.text) and token.raw.strip() not in v.SMALL_WORDS
        )
        is_unusual = self._notation.is_unusual(token) and not is_a_letter
        is_apart = self._is_apart(field, run)
        if (is_unusual or is_apart) and is_total(token, field.pick(run[1:]).ranks):
            return False
        return None if is_unusual else True

    def _ends_with_a_card(self, field: Phrase, run: list[int]) -> bool | None:
        """None if it is in doubt. Nothing is taken for no card on the play alone."""
        token, after = field[run[-1]], field.part(run[-1] + 1).first
        others = field.pick(run[:-1]).ranks
        is_unusual = self._notation.is_unusual(token)
        if after.kind is Kind.TOTAL or (is_total(after, field.pick(run).ranks) and not is_unusual):
            return True
        # An amount or a result that follows shows that this is none.
        told = (Kind.NUMBER, Kind.AMOUNT, Kind.BET) if token.is_number else (Kind.RESULT,)
        is_last = self._ends_the_line and after.kind not in told
        is_apart = self._is_apart(field, run[::-1])
        if is_total(token, others) and (self._has_totals or is_apart or is_unusual):
            return False if len(others) > 1 or is_apart or self._drops_doubts else None
        is_a_sum = token.text in ROUND_SUMS and (is_apart or (is_last and self._has_amounts))
        is_a_letter = token.text in v.SMALL_WORDS and _opens_a_remark(field, run[-1])
        if (is_a_sum and is_unusual) or (is_a_letter and is_apart and token.raw.islower()):
            return False
        is_set_off = is_unusual or is_a_sum
        total = TWENTY_ONE if ends_the_turn(others) else total_of(others)
        may_be_other = is_last and token.text in (*ROUND_SUMS, *v.RESULT_LETTERS)
        always_draws = LOWEST_STAND if is_unusual else self._unsure.start
        if not (is_set_off or is_a_letter or may_be_other) or 0 < total < always_draws:
            return True
        if 0 < total < self._unsure.stop or None in others:
            if self._drops_doubts:
                return total < _USUAL_STAND and not is_unusual
            return None if is_set_off or is_a_letter else True
        is_odd_anyway = total_of(others[:-1], LOW_ACE) > _HIGHEST_STAND
        if not is_unusual and (is_odd_anyway or (self._has_lone_cards and not others)):
            return True
        return False if is_set_off or self._drops_doubts else None

    def _is_apart(self, field: Phrase, run: list[int]) -> bool:
        """Whether brackets or an unusual gap part the first of these cards from the others."""
        if len(run) == 1:
            return field.at(run[0] - 1).text in ("(", "[", ",", "-")
        usual = gap(field, *run[1:3]) if len(run) > 2 else None
        return gap(field, run[0], run[1]) not in (usual, self._notation.usual_gap)

    def _check_neighbours(self, side: Side) -> None:
        """Raises RecordError if what touches the cards may be one of them, mistyped."""
        ranks, before, after = side.ranks, side.before.at(len(side.before) - 1), side.after.first
        is_unfinished = total_of(ranks) < _USUAL_STAND and not ends_the_turn(ranks)
        is_name = self._has_names and before.text.isalpha()
        is_card_like = before.kind is Kind.NUMBER and before.words and not self._has_amounts
        is_signed = re.fullmatch(r"[+-](?:[6-9]|10)", before.text) and is_unfinished
        if (looks_mistyped(before) and not is_name) or is_card_like or is_signed:
            raise _error_for(before)
        if after.kind is Kind.NUMBER and not is_total(after, ranks):
            is_usual = self._has_amounts or self._has_totals or after.text.endswith("0")
            is_slip = is_unfinished and not is_usual
        elif after.text.isalpha():
            is_remark = after.text in v.RESULT_LETTERS or side.after.bare.at(1).kind in WORDS
            is_capital = len(after.text) == 1 and after.raw.isupper()
            is_slip = looks_mistyped(after) and not is_remark and (is_unfinished or is_capital)
        else:
            is_slip = looks_mistyped(after)
        # Nobody stands on so little, so whatever follows is probably the next card.
        is_cut_short = total_of(ranks) < TOTALS[0] and None not in ranks
        is_suspect = after.kind is Kind.WORD or re.fullmatch(r"[+-]\d+", after.text)
        if is_slip or (is_cut_short and is_suspect):
            raise _error_for(after)


def _opens_a_remark(field: Phrase, place: int) -> bool:
    following = field.at(place + 1)
    is_a_word = following.kind in (*WORDS, Kind.CARD) and not following.size
    return is_a_word and following.raw.islower() and following.text not in v.DRAWS


def _error_for(token: Token) -> RecordError:
    if token.kind is Kind.NUMBER and token.text in map(str, TOTALS):
        return RecordError(Problem.TOTAL_FOR_CARDS, text=token.text)
    return not_a_card(token.text)

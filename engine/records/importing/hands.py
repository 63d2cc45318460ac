"""The assembly of a hand log: its duels, and its dates, bankers, rules and marks."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from engine.game.rules import BASE_GAME
from engine.records.errors import Problem, RecordError
from engine.records.fields import SIDES, Meaning
from engine.records.importing import statements
from engine.records.importing.assembly import Assembly
from engine.records.importing.bankers import BankFollower, banker_named
from engine.records.importing.columns import is_empty, is_error
from engine.records.importing.dates import Calendar, Stamp, stamp_in
from engine.records.importing.duels import DuelReader, Reading, is_flag
from engine.records.importing.mapping import ChosenMapping
from engine.records.importing.notation.phrase import Phrase, phrase
from engine.records.importing.notation.sides import TOTALS, Side, is_total
from engine.records.importing.notation.tokens import LABELS, STAMPS, Kind
from engine.records.importing.shuffles import Break
from engine.records.importing.sources.grid import Row
from engine.records.importing.statements import Says, Statement
from engine.records.log.grammar import Line
from engine.records.log.reader import with_implied_shuffles
from engine.records.notes import Note, Remark
from engine.records.options import Options
from engine.records.record import Duel, Held, NewEvening, Record, Round, Shuffle
from engine.records.soundness import count_impossible
from engine.records.text import fold

_KEPT = (Kind.BET, Kind.SEAT, Kind.COMMENT, *STAMPS)
_KNOWN = (Kind.SIGN, Kind.TOTAL, Kind.RESULT, *LABELS)


class HandAssembly(Assembly):
    def __init__(self, choice: ChosenMapping, options: Options) -> None:
        super().__init__(choice, options)
        self._reader = DuelReader(self.grid.sample(), choice.mapping, options)
        self._bank = BankFollower(self.entries, options, self.grid.senders or ())
        self._variants, self._states_rules = BASE_GAME, False
        self._shuffles_beside: list[int] = []
        """The places of shuffles that follow their hand, but may have come before it."""
        named = 0
        for row in self._reader.rows:
            with suppress(RecordError):
                named += any(lead.has(Kind.WORD) for lead in self._reader.read(row).lead)
        self._opens_with_names = named > max(1, len(self._reader.rows) / 2)
        """Most rows have a name before their cards, which is then the player's."""

    def record(self) -> Record:
        self.go_through(also_read=self._reader.remarks)
        self._place_shuffles_beside_hands()
        days = [entry.day for entry in self.entries if isinstance(entry, Stamp)]
        if is_chat := self.grid.senders is not None:
            sent = dict.fromkeys(row.sent for row in self.grid.rows)
            days = [stamp.day for text in sent if (stamp := stamp_in(text, None))] or days
        calendar = Calendar(days, self.options, in_order=is_chat)
        self.entries = list(with_implied_shuffles(calendar.with_dates(self.entries)))
        notes = self._reader.notation.notes
        if calendar.is_unclear:
            notes.append(Note(Remark.DATES_UNCLEAR))
        record = self.as_record(notes)
        return replace(record, states_rules=self._states_rules, unread=tuple(self._bank.unread))

    def add_cards(self, row: Row) -> bool:
        reading = self._reader.read(row) if self._reader.holds_a_duel(row) else None
        if not (reading and reading.duel.dealt):
            return False
        remarks = [remark.text for remark in reading.lead + reading.tail if remark.bare]
        self._add_stamp(row, self.cell(row, Meaning.DATE), *remarks)
        self._follow_remarks(row, reading)
        self._bank.before_a_hand()
        self.follow_shuffle_column(row)
        told = [text for text in map(fold, remarks) if statements.shuffle_told(text)]
        is_before = any(
            statements.is_before_the_hand(t) or fold(row.text).startswith(t) for t in told
        )
        if is_before:
            self._tell_shuffle(row)
        self.count_in(replace(reading.duel, variants=self._variants))
        if told and not is_before:
            self._shuffles_beside.append(len(self.entries))
            self._tell_shuffle(row)
        if row.is_undivided:
            self.noticed[Remark.NO_BAR].append(row.line)
        if any(map(_has_wrong_total, reading.sides)):
            self.noticed[Remark.TOTALS_DIFFER].append(row.line)
        if any(is_error(row.field(place)) for side in SIDES for place in self.places[side]):
            self.noticed[Remark.ERROR_CELLS].append(row.line)
        return True

    def add_aside(self, row: Row, statement: Statement | None) -> None:
        if statement is None:
            self._add_prose(row)
            return
        says, value = statement
        if says is Says.DATE:
            self.entries.append(Stamp(value, is_stated=True, line=row.line))
            return
        if says is Says.LOG_LINE:
            self._add_log_line(row, value)
            return
        self._add_stamp(row, row.text)
        if says is Says.SUMMARY:
            self._bank.doubt(row.line, row.text, phrase(row.text).part(1).text, any_words=False)
            self.skip(row.line, row.text)
        elif says is Says.RULES:
            self._variants, self._states_rules = value, True
        elif says is Says.BANKER:
            self._bank.pass_to(value, row.line, is_stated=True)
        elif says is Says.ROUND:
            self.entries.append(Round(line=row.line))
        elif says is Says.CARDS:
            kind, cards = value[0], self._reader.notation.cards(value[1])
            if kind is not Held and (len(cards) != 1 or cards[0] is None):
                raise RecordError(Problem.ONE_CARD_WANTED, text=kind.__name__.lower())
            self.count_in(kind(cards if kind is Held else cards[0], line=row.line))

    def _add_log_line(self, row: Row, line: Line) -> None:
        if line.kind is Duel:
            self._bank.before_a_hand()
            self.entries.append(Duel((), variants=self._variants, line=row.line))
        elif line.kind:
            self.entries.append(line.kind(**line.fields, line=row.line))
        if line.kind is NewEvening:
            self._variants = BASE_GAME
            self._bank.forget()

    def _add_prose(self, row: Row) -> None:
        text, is_chat = row.text, self.grid.senders is not None
        name, is_shuffle = banker_named(text), statements.shuffle_told(fold(text))
        if name or is_shuffle or not is_chat:
            self._add_stamp(row, text)
        talk = phrase(text[:500]).without(*STAMPS).text
        if name:
            self._bank.pass_to(name, row.line)
        elif is_shuffle:
            self._bank.doubt(row.line, text, statements.beside_the_shuffle(talk), any_words=True)
        else:
            self._bank.doubt(row.line, text, talk, any_words=not is_chat)
        if is_shuffle:
            self._tell_shuffle(row)
        else:
            self.entries += [] if is_chat else [Break("heading")]
            self.skip(row.line, text)

    def _follow_remarks(self, row: Row, reading: Reading) -> None:
        """Find the banker's name beside the cards, and report what says nothing known."""
        cell, rest = self.cell(row, Meaning.NAME), []
        name = reading.name if is_empty(cell) else cell
        for place, remark in enumerate(reading.lead + reading.tail):
            totals = [t for t in remark if any(is_total(t, side.ranks) for side in reading.sides)]
            shown = Phrase(token for token in remark.without(*_KEPT) if token not in totals)
            is_line_number = not place and shown.bare.text.isdecimal()
            if _is_known(shown) or is_line_number or shown.bare.text == reading.name:
                continue
            if told := banker_named(shown.text):
                name = told
                continue
            rest.append(re.sub(r"^[-\s,;:|)\]]+(?!\d)|[-\s,;:|(\[]+$", "", shown.text))
            if shown.has(Kind.WORD) and not (place < len(reading.lead) and self._opens_with_names):
                self._bank.doubt(
                    row.line, rest[-1], shown.without(Kind.AMOUNT).text, any_words=False
                )
        if name:
            self._bank.pass_to(name, row.line)
        if rest:
            self.skip(row.line, " … ".join(rest))

    def _add_stamp(self, row: Row, *texts: str) -> None:
        stamps = (stamp_in(text, row.line) for text in (row.sent, *texts) if text)
        self.entries += islice(filter(None, stamps), 1)

    def _tell_shuffle(self, row: Row) -> None:
        self.entries.append(Shuffle(line=row.line))
        self.noticed[Remark.SHUFFLE_IN_WORDS].append(row.line)

    def _place_shuffles_beside_hands(self) -> None:
        """In `7 K 9 | 10 8 (shuffled)` it came after the hand, unless the cards show otherwise."""
        if not self._shuffles_beside:
            return
        earlier = list(self.entries)
        for place in self._shuffles_beside:
            earlier[place - 1 : place + 1] = earlier[place], earlier[place - 1]
        early, late = (count_impossible(Record(tuple(e), deck=52)) for e in (earlier, self.entries))
        if 2 * early + 1 < late:
            self.entries = earlier


def _is_known(remark: Phrase) -> bool:
    return all(
        token.kind in _KNOWN or is_flag(remark, place) or statements.is_shuffle_mark(token.text)
        for place, token in enumerate(remark)
    )


def _has_wrong_total(side: Side) -> bool:
    """A total that is not the sum of the cards shows that one of them is miswritten or missing."""
    token = side.after.first
    # A round number after a hand is more likely an amount.
    is_a_total = token.kind is Kind.TOTAL or (
        token.text in map(str, TOTALS) and token.text[-1] not in "05"
    )
    return is_a_total and bool(side.cards) and all(side.cards) and not is_total(token, side.ranks)

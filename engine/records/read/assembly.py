"""Turns a draft into a record."""

from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from engine.game.cards import MaybeCard
from engine.game.hand import TWENTY_ONE, Hand
from engine.records.errors import MAX_HAND, Problem, RecordError
from engine.records.notes import Note, Remark
from engine.records.options import Options
from engine.records.read.cards.notation import Notation
from engine.records.read.draft import NO_MARKS, Draft, Item, Part
from engine.records.read.infer.deck import infer_deck
from engine.records.read.infer.shuffles import Divider, Run
from engine.records.record import Cut, Deck, Duel, Entry, Held, Record, Round, Shuffle, Up

_HALVES = (Part.PLAYER, Part.BANKER)


class Assembly:
    def __init__(self, draft: Draft, options: Options) -> None:
        self._draft, self._options = draft, options
        self._notation = Notation(draft, options)
        self._notes = [*draft.notes, *self._notation.notes]
        self._run = Run()
        if draft.passed:
            self._notes.append(Note(Remark.LINES_PASSED, tuple(draft.passed)))

    def record(self) -> Record:
        return self._hand_log() if self._notation.is_hand_log else self._deck_log()

    def _divider(self) -> tuple[int, Divider]:
        if not self._run.cards:
            raise RecordError(Problem.NO_CARDS, next(iter(self._draft.passed), None))
        deck = self._options.deck
        if deck is None:
            ranks = Counter(card.rank for card in self._run.cards if card)
            deck, note = infer_deck(ranks, hand_log=self._notation.is_hand_log)
            # Ochko's own deck goes without saying.
            if deck != Record(()).deck:
                self._notes.append(note)
        return deck, Divider(self._run, deck, self._options)

    def _is_gap(self, item: Item) -> bool:
        if item.sides or item.part is Part.ROUND:
            return False
        run = self._run
        gaps = {Part.SHUFFLE: run.marks, Part.HEADING: run.headings, Part.BLANK: run.blanks}
        gaps[item.part].add(len(run.cards))
        return True

    def _deck_log(self) -> Record:
        run, lines = self._run, array("I")
        for line, item in self._draft:
            if item.part is Part.CARDS:
                cards = self._notation.cards(item.sides[0])
                run.rows.append(len(run.cards))
                run.cards += cards
                lines.extend([line] * len(cards))
            elif item.part is Part.ROUND:
                run.headings.add(len(run.cards))
            elif not self._is_gap(item):
                raise RecordError(Problem.NO_HANDS, line or None)
        deck, divider = self._divider()
        divider.divide_decks()
        decks = tuple(
            Deck(tuple(run.cards[start:end]), lines[start:end], line=lines[start] or None)
            for start, end in pairwise(sorted({0, *divider.starts, len(run.cards)}))
        )
        return Record(decks, "decks", deck, divider.decks, (*self._notes, *divider.notes))

    def _hand_log(self) -> Record:
        run, placed, unbarred = self._run, list[tuple[int, Entry]](), []
        for line, item in self._whole_hands():
            if self._is_gap(item) and item.part is not Part.SHUFFLE:
                continue
            entry = self._entry(line or None, item)
            if item.part is Part.CARDS:
                unbarred.append(line)
            if isinstance(entry, Duel):
                run.rows.append(len(run.cards))
            placed.append((len(run.cards), entry))
            run.cards += entry.dealt
        if unbarred:
            self._notes.append(Note(Remark.NO_BAR, tuple(unbarred)))
        deck, divider = self._divider()
        divider.divide_hands(is_feed=self._draft.is_feed)

        entries: list[Entry] = []
        unmarked = divider.starts - run.marks
        for place, entry in placed:
            if place in unmarked:
                unmarked.remove(place)
                entries.append(Shuffle())
            entries.append(entry)
        return Record(tuple(entries), "hands", deck, divider.decks, (*self._notes, *divider.notes))

    def _whole_hands(self) -> Iterator[tuple[int, Item]]:
        """The items, with a player's line and a banker's line made into one hand."""
        opener = next((item.part for item in self._draft.items if item.part in _HALVES), None)
        first: tuple[int, Item] | None = None
        for line, item in self._draft:
            if first and item.part is not Part.BLANK:
                is_second = item.part in _HALVES and item.part is not opener
                yield first[0], _joined(first[1], *[item] * is_second)
                first = None
                if is_second:
                    continue
            if item.part is opener:
                first = line, item
            elif item.part in _HALVES:
                yield line, _joined(item)
            elif not first:
                yield line, item
        if first:
            yield first[0], _joined(first[1])

    def _entry(self, line: int | None, item: Item) -> Entry:
        if item.part in (Part.SHUFFLE, Part.ROUND):
            return (Shuffle if item.part is Part.SHUFFLE else Round)(line=line)
        sides = [self._notation.cards(side) for side in item.sides]
        if max(map(len, sides)) > MAX_HAND:
            raise RecordError(Problem.HAND_TOO_LONG, line)
        if item.part is Part.HELD:
            return Held(sides[0], line=line)
        if item.part in (Part.CUT, Part.UP):
            if len(sides[0]) != 1 or not (card := sides[0][0]):
                raise RecordError(Problem.ONE_CARD_WANTED, line, item.part.name.lower())
            return (Cut if item.part is Part.CUT else Up)(card, line=line)
        if len(sides) > 2:
            raise RecordError(Problem.MANY_BARS, line)
        if item.part is Part.CARDS and not _ends_the_duel(sides[0]):
            raise RecordError(Problem.NO_BAR, line)
        if not sides[0]:
            raise RecordError(Problem.NO_PLAYER, line)
        return Duel(sides[0], sides[1] if sides[1:] else (), *item.marks, line=line)


def _joined(*halves: Item) -> Item:
    sides = {half.part: half.sides[0] for half in halves}
    marks = next((half.marks for half in halves if half.marks != NO_MARKS), NO_MARKS)
    return Item(Part.HAND, tuple(sides.get(part, ()) for part in _HALVES), marks)


def _ends_the_duel(cards: tuple[MaybeCard, ...]) -> bool:
    """Whether the last card, and no earlier one, left the banker nothing to play for."""
    known = tuple(card for card in cards if card)
    return len(known) == len(cards) and Hand(known[:-1]).score < TWENTY_ONE <= Hand(known).score

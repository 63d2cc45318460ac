"""Turns a draft into a record."""

from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from engine.game.cards import OCHKO_DECK
from engine.records.errors import MAX_HAND, Problem, RecordError
from engine.records.notes import Note, Remark
from engine.records.options import Options
from engine.records.read.cards.notation import Notation
from engine.records.read.draft import Draft, DraftItem, ItemKind
from engine.records.read.infer.deck import infer_deck
from engine.records.read.infer.evenings import HEADERS, EveningTracker
from engine.records.read.infer.shuffles import (
    CardSequence,
    ShuffleFinder,
    place_shuffles_beside_hands,
)
from engine.records.record import (
    Cut,
    Duel,
    Entry,
    Held,
    ImpliedShuffle,
    Kind,
    LoggedDeck,
    NewBanker,
    NewDate,
    Record,
    Round,
    Shuffle,
    Up,
)

_WITH_CARDS = frozenset({ItemKind.CARDS, ItemKind.HAND, ItemKind.CUT, ItemKind.UP, ItemKind.HELD})
_SHUFFLES = frozenset({ItemKind.SHUFFLE, ItemKind.SHUFFLE_IN_WORDS})


class RecordAssembler:
    """Makes a Record of a Draft: reads its words as cards, then finds the deck and the shuffles.

    Call `record` once. Both it and the constructor raise RecordError for what cannot be read.
    """

    def __init__(self, draft: Draft, options: Options) -> None:
        self._draft, self._options = draft, options
        self._notation = Notation(draft, options)
        self._notes = [*draft.notes, *self._notation.notes]
        self._sequence = CardSequence()
        self._new_banks: set[int] = set()
        """The places among the cards where a `banker` or `date` line stands for a shuffle."""

    def record(self) -> Record:
        return self._hand_log() if self._notation.is_hand_log else self._deck_log()

    def _shuffle_finder(self) -> ShuffleFinder:
        if not self._sequence.cards:
            raise RecordError(
                Problem.NO_CARDS, next((text.line for text in self._draft.skipped), None)
            )
        deck = self._options.deck
        if deck is None:
            ranks = Counter(card.rank for card in self._sequence.cards if card)
            deck, note = infer_deck(ranks, hand_log=self._notation.is_hand_log)
            # The usual deck of Ochko needs no note.
            if deck != OCHKO_DECK:
                self._notes.append(note)
        return ShuffleFinder(self._sequence, deck, self._options)

    def _finished(self, entries: tuple[Entry, ...], kind: Kind, shuffles: ShuffleFinder) -> Record:
        draft = self._draft
        noticed = [
            Note(remark, tuple(filter(None, lines)), len(lines))
            for remark, lines in draft.noticed.items()
            if kind == "hands" or remark is not Remark.SHUFFLE_IN_WORDS
        ]
        return Record(
            entries,
            kind,
            shuffles.deck,
            shuffles.decks,
            notes=(*self._notes, *noticed, *shuffles.notes),
            skipped=tuple(sorted(draft.skipped, key=lambda text: text.line or 0)),
            skipped_count=draft.skipped_count,
            fields=draft.fields,
        )

    def _deck_log(self) -> Record:
        sequence, lines = self._sequence, array("I")
        gaps = {ItemKind.SHUFFLE: sequence.marks, ItemKind.BLANK: sequence.blanks}
        gaps |= dict.fromkeys(
            (ItemKind.HEADING, ItemKind.REMARK, ItemKind.ROUND, ItemKind.SHUFFLE_IN_WORDS),
            sequence.headings,
        )
        for line, item in self._draft:
            if item.kind is ItemKind.CARDS:
                cards = self._notation.cards(item.sides[0])
                sequence.rows.append(len(sequence.cards))
                sequence.cards += cards
                lines.extend([line] * len(cards))
            elif item.kind in gaps:
                gaps[item.kind].add(len(sequence.cards))
            elif item.sides:
                raise RecordError(Problem.NO_HANDS, line or None)
        shuffles = self._shuffle_finder()
        shuffles.divide_decks()
        decks = tuple(
            LoggedDeck(
                tuple(sequence.cards[start:end]), lines[start:end], line=lines[start] or None
            )
            for start, end in pairwise(sorted({0, *shuffles.starts, len(sequence.cards)}))
        )
        return self._finished(decks, "decks", shuffles)

    def _hand_log(self) -> Record:
        place_shuffles_beside_hands(self._draft, self._notation, self._options)
        placed = list(self._placed_entries())
        shuffles = self._shuffle_finder()
        shuffles.divide_hands(is_feed=self._draft.is_feed)

        entries: list[Entry] = []
        written = {place for place, entry in placed if isinstance(entry, Shuffle)}
        unwritten = shuffles.starts - written
        for place, entry in placed:
            if place in unwritten and not isinstance(entry, NewDate | NewBanker):
                unwritten.remove(place)
                entries.append(ImpliedShuffle() if place in self._new_banks else Shuffle())
            entries.append(entry)
        return self._finished(tuple(entries), "hands", shuffles)

    def _placed_entries(self) -> Iterator[tuple[int, Entry]]:
        """Each entry, with the number of cards before it."""
        sequence, evenings = self._sequence, EveningTracker(self._draft)
        gaps = {
            ItemKind.HEADING: sequence.headings,
            ItemKind.REMARK: sequence.remarks,
            ItemKind.BLANK: sequence.blanks,
        }
        last: Entry | None = None
        for line, item in self._draft:
            place = len(sequence.cards)
            entry: Entry | None = None
            if item.kind in _WITH_CARDS:
                entry = self._entry(line or None, item)
                if isinstance(entry, Duel):
                    sequence.rows.append(place)
                sequence.cards += entry.dealt
            elif item.kind in _SHUFFLES:
                is_mark = item.kind is ItemKind.SHUFFLE
                # A mark and a remark may tell of one shuffle. Two marks are two shuffles.
                if not isinstance(last, Shuffle) or (is_mark and place in sequence.marks):
                    entry = Shuffle(line=line or None)
                if is_mark:
                    sequence.marks.add(place)
                else:
                    sequence.implied.add(place)
            elif item.kind in HEADERS:
                entry, is_new = evenings.take(line, item)
                if is_new and (entry or place):
                    sequence.implied.add(place)
                    if entry:
                        self._new_banks.add(place)
            elif item.kind in gaps:
                gaps[item.kind].add(place)
            else:
                entry = Round(line=line or None)
            if entry:
                last = entry
                yield place, entry

    def _entry(self, line: int | None, item: DraftItem) -> Entry:
        sides = list(map(self._notation.cards, item.sides))
        if len(sides[0]) > MAX_HAND or len(sides[-1]) > MAX_HAND:
            raise RecordError(Problem.HAND_TOO_LONG, line)
        if item.kind is ItemKind.HAND:
            return Duel(sides[0], sides[1], *item.marks, line=line)
        if item.kind is ItemKind.HELD:
            return Held(sides[0], line=line)
        card = sides[0][0] if len(sides[0]) == 1 else None
        if card is None:
            raise RecordError(Problem.ONE_CARD_WANTED, line, item.kind.name.lower())
        return Cut(card, line=line) if item.kind is ItemKind.CUT else Up(card, line=line)

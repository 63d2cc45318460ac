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
from engine.records.read.draft import Draft, Holds, Item
from engine.records.read.infer.deck import infer_deck
from engine.records.read.infer.evenings import HEADERS, Evenings
from engine.records.read.infer.shuffles import CardRun, ShuffleFinder, place_shuffles_beside_hands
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

_WITH_CARDS = frozenset({Holds.CARDS, Holds.HAND, Holds.CUT, Holds.UP, Holds.HELD})
_SHUFFLES = frozenset({Holds.SHUFFLE, Holds.SHUFFLE_IN_WORDS})


class Assembly:
    """Makes a Record of a Draft: reads its words as cards, then finds the deck and the shuffles.

    Call `record` once. Both it and the constructor raise RecordError for what cannot be read.
    """

    def __init__(self, draft: Draft, options: Options) -> None:
        self._draft, self._options = draft, options
        self._notation = Notation(draft, options)
        self._notes = [*draft.notes, *self._notation.notes]
        self._run = CardRun()
        self._new_banks: set[int] = set()
        """The places among the cards where a `banker` or `date` line stands for a shuffle."""

    def record(self) -> Record:
        return self._hand_log() if self._notation.is_hand_log else self._deck_log()

    def _shuffle_finder(self) -> ShuffleFinder:
        if not self._run.cards:
            raise RecordError(
                Problem.NO_CARDS, next((text.line for text in self._draft.skipped), None)
            )
        deck = self._options.deck
        if deck is None:
            ranks = Counter(card.rank for card in self._run.cards if card)
            deck, note = infer_deck(ranks, hand_log=self._notation.is_hand_log)
            # The usual deck of Ochko needs no note.
            if deck != OCHKO_DECK:
                self._notes.append(note)
        return ShuffleFinder(self._run, deck, self._options)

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
        run, lines = self._run, array("I")
        gaps = {Holds.SHUFFLE: run.marks, Holds.BLANK: run.blanks}
        gaps |= dict.fromkeys(
            (Holds.HEADING, Holds.REMARK, Holds.ROUND, Holds.SHUFFLE_IN_WORDS), run.headings
        )
        for line, item in self._draft:
            if item.holds is Holds.CARDS:
                cards = self._notation.cards(item.sides[0])
                run.rows.append(len(run.cards))
                run.cards += cards
                lines.extend([line] * len(cards))
            elif item.holds in gaps:
                gaps[item.holds].add(len(run.cards))
            elif item.sides:
                raise RecordError(Problem.NO_HANDS, line or None)
        shuffles = self._shuffle_finder()
        shuffles.divide_decks()
        decks = tuple(
            LoggedDeck(tuple(run.cards[start:end]), lines[start:end], line=lines[start] or None)
            for start, end in pairwise(sorted({0, *shuffles.starts, len(run.cards)}))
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
        run, evenings = self._run, Evenings(self._draft)
        gaps = {Holds.HEADING: run.headings, Holds.REMARK: run.remarks, Holds.BLANK: run.blanks}
        last: Entry | None = None
        for line, item in self._draft:
            place = len(run.cards)
            entry: Entry | None = None
            if item.holds in _WITH_CARDS:
                entry = self._entry(line or None, item)
                if isinstance(entry, Duel):
                    run.rows.append(place)
                run.cards += entry.dealt
            elif item.holds in _SHUFFLES:
                is_mark = item.holds is Holds.SHUFFLE
                # A mark and a remark may tell of one shuffle. Two marks are two shuffles.
                if not isinstance(last, Shuffle) or (is_mark and place in run.marks):
                    entry = Shuffle(line=line or None)
                if is_mark:
                    run.marks.add(place)
                else:
                    run.implied.add(place)
            elif item.holds in HEADERS:
                entry, is_new = evenings.take(line, item)
                if is_new and (entry or place):
                    run.implied.add(place)
                    if entry:
                        self._new_banks.add(place)
            elif item.holds in gaps:
                gaps[item.holds].add(place)
            else:
                entry = Round(line=line or None)
            if entry:
                last = entry
                yield place, entry

    def _entry(self, line: int | None, item: Item) -> Entry:
        sides = list(map(self._notation.cards, item.sides))
        if len(sides[0]) > MAX_HAND or len(sides[-1]) > MAX_HAND:
            raise RecordError(Problem.HAND_TOO_LONG, line)
        if item.holds is Holds.HAND:
            return Duel(sides[0], sides[1], *item.marks, line=line)
        if item.holds is Holds.HELD:
            return Held(sides[0], line=line)
        card = sides[0][0] if len(sides[0]) == 1 else None
        if card is None:
            raise RecordError(Problem.ONE_CARD_WANTED, line, item.holds.name.lower())
        return Cut(card, line=line) if item.holds is Holds.CUT else Up(card, line=line)

"""Reads a log as it is written."""

from collections.abc import Iterable, Iterator, Sequence

from engine.game.rules import BASE_GAME
from engine.records.bankers import Setting
from engine.records.errors import MAX_CARDS, Problem, RecordError
from engine.records.log.grammar import Line, read_line
from engine.records.record import (
    Duel,
    Entry,
    Header,
    ImpliedShuffle,
    LoggedDeck,
    NewEvening,
    Record,
    Shuffle,
)
from engine.records.soundness import TOLERATED_FAULTS, count_impossible
from engine.records.text import lines_of


def read_log(text: str) -> Record:
    """As `parse_log`, but raises RecordError if it marks no shuffle, and must have had one."""
    record = parse_log(text)
    is_unmarked = record.kind == "hands" and Shuffle not in map(type, record.entries)
    if is_unmarked and count_impossible(record) > TOLERATED_FAULTS:
        raise RecordError(Problem.NO_SHUFFLES)
    return record


def parse_log(text: str) -> Record:
    """A hand log or a deck log, which may be empty. Its deck is Ochko's, since it states none.

    Raises RecordError: NOT_A_LOG at the first line outside the grammar, or a limit.
    """
    texts = lines_of(text)
    lines, cards = [], 0
    for number, written in enumerate(texts, 1):
        line = read_line(written)
        if line is None:
            raise RecordError(Problem.NOT_A_LOG, number, written.strip())
        if line.kind or line.rules:
            lines.append((number, line))
            cards += line.cards
            if cards > MAX_CARDS:
                raise RecordError(Problem.TOO_MANY_CARDS)
    if any(line.kind is LoggedDeck for _number, line in lines):
        return Record(tuple(_decks(lines, texts)), "decks")
    states_rules = any(line.rules for _number, line in lines)
    return Record(tuple(with_implied_shuffles(_entries(lines))), states_rules=states_rules)


def with_implied_shuffles(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A new evening, date or banker begins with a shuffle, written or not."""
    setting, is_due, is_fresh = Setting(), False, False
    for entry in entries:
        if isinstance(entry, Header):
            before, setting = setting, setting.after(entry)
            is_due = is_due or not setting.has_the_bank_of(before)
        elif isinstance(entry, Shuffle):
            is_fresh = True
        else:
            if is_due and not is_fresh:
                yield ImpliedShuffle()
            is_due, is_fresh = False, (is_due or is_fresh) and not entry.dealt
        yield entry


def _entries(lines: Iterable[tuple[int, Line]]) -> Iterator[Entry]:
    variants = BASE_GAME
    for number, line in lines:
        variants = BASE_GAME if line.kind is NewEvening else line.rules or variants
        if line.kind is Duel:
            yield Duel(**line.fields, variants=variants, line=number)
        elif line.kind:
            yield line.kind(**line.fields, line=number)


def _decks(lines: Iterable[tuple[int, Line]], texts: Sequence[str]) -> Iterator[LoggedDeck]:
    """Each deck is one line, after a `shuffle` line."""
    is_shuffled = False
    for number, line in lines:
        if line.kind is LoggedDeck and is_shuffled:
            yield LoggedDeck(line.fields["cards"], (number,) * line.cards, line=number)
        elif line.kind is not Shuffle:
            raise RecordError(Problem.NOT_A_LOG, number, texts[number - 1].strip())
        is_shuffled = line.kind is Shuffle

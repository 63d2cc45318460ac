"""Reads any file: a log as it is written, and anything else through the importer."""

from dataclasses import replace
from itertools import pairwise

from engine.records.deck_size import with_deck_size
from engine.records.errors import Problem, RecordError
from engine.records.fields import SIDES, Field
from engine.records.house_rules import with_variants
from engine.records.legality import Play
from engine.records.log.reader import parse_log
from engine.records.log.writer import write_cards
from engine.records.notes import Note, Remark
from engine.records.options import Options
from engine.records.plausibility import plausibility
from engine.records.record import Duel, Record, Shuffle
from engine.records.soundness import refuse_if_a_flag_mends_it
from engine.records.text import decode, lines_of

_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
"""How archives, workbooks, documents and pictures begin."""
_HANDS_STUDIED = 200
_ODD_START, _ODD_HAND = 6, 1.5
"""In logs of chances: what the first hands of ordinary play cost at most, and each later one."""


def read_bytes(data: bytes, options: Options, *, doubts_logs: bool = True) -> Record:
    """Raises RecordError. With `doubts_logs`, even a log is asked about if no deck can hold it."""
    content, encoding = _content(data, options)
    guessed = encoding if encoding == "cp1251" and not options.encoding else ""
    try:
        record = _as_log(content, options)
        if record is None:
            # Imported late, since a log needs none of it.
            from engine.records.importing.importer import first_record

            if isinstance(outcome := first_record(content, options)[1], RecordError):
                raise outcome
            record = outcome
        elif doubts_logs:
            refuse_if_a_flag_mends_it(record, options)
    except RecordError as error:
        error.encoding = guessed
        raise
    if guessed:
        record = replace(record, notes=(Note(Remark.ENCODING, names=(guessed,)), *record.notes))
    return with_variants(record, options)


def read_start(
    data: bytes, options: Options, count: int
) -> tuple[list[tuple[int, str]], Record | RecordError]:
    """The first lines with their numbers, and their reading. Lines of JSON are numbered as read."""
    from engine.records.importing.importer import first_record

    try:
        content = _content(data, options)[0]
        lines = lines_of(content)[:count] if isinstance(content, str) else []
        if _as_log(content, options) and (start := _as_log("\n".join(lines), options)):
            return list(enumerate(lines, 1)), with_variants(start, options)
        grid, outcome = first_record(content, options, count)
    except RecordError as error:
        return [], error
    original = [(row.line or 0, " ¦ ".join(row.fields)) for row in grid.rows]
    return original, with_variants(outcome, options) if isinstance(outcome, Record) else outcome


def _content(data: bytes, options: Options) -> tuple[bytes | str, str]:
    """The text and its encoding, or the bytes of a workbook."""
    if data.startswith(_NOT_TEXT):
        from engine.records.importing.sources.files import is_workbook, unpacked

        data = unpacked(data)
        if is_workbook(data):
            return data, ""
    text, encoding = decode(data, options.encoding)
    return text.removeprefix("\ufeff"), encoding


def _as_log(content: bytes | str, options: Options) -> Record | None:
    """None unless it keeps to the grammar, and is more than bare hands that make no sense so."""
    if isinstance(content, bytes) or options.fields:
        return None
    try:
        record = parse_log(content)
    except RecordError as error:
        if error.problem is Problem.NOT_A_LOG:
            return None
        raise
    duels, kinds = list(record.duels()), set(map(type, record.entries))
    if record.kind == "decks":
        entries = tuple(entry for deck in record.entries for entry in (Shuffle(), deck))
        record = with_deck_size(replace(record, entries=entries), options.deck)
    elif all(duel.is_missed for duel in duels):
        raise RecordError(Problem.NO_CARDS if content.strip() else Problem.EMPTY)
    elif kinds == {Duel} and _may_be_another_form([duel for duel in duels if duel.dealt]):
        return None
    else:
        duel = next((duel for duel in duels if duel.banker), duels[0])
        sides = zip((duel.player, duel.banker), SIDES, strict=True)
        fields = tuple(Field("", write_cards(cards), side) for cards, side in sides)
        record = replace(record, deck=options.deck or record.deck, fields=fields)
    if Shuffle in kinds and not options.shuffle_every:
        return replace(record, decks=options.decks or 1)
    from engine.records.importing.shuffles import Shuffles

    return Shuffles(record, options).placed(has_marks=record.kind == "decks")


def _may_be_another_form(duels: list[Duel]) -> bool:
    """Whether they make little sense as Ochko, or their first cards count up as line numbers do."""
    plays = [Play.of(duel) for duel in duels[:_HANDS_STUDIED]]
    firsts = [(play.player or play.banker)[0] or 0 for play in plays]
    counts_up = len(firsts) > 2 and all(b == a + 1 for a, b in pairwise(firsts))
    least = -_ODD_START - _ODD_HAND * len(plays)
    if any(play.player and play.banker for play in plays):
        least = max(least, plausibility(play.swapped() for play in plays))
    return counts_up or plausibility(plays) < least

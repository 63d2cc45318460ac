"""Gives each hand of a record its variants: from the file, the user's flags, or his own table."""

from dataclasses import replace
from typing import Any

from engine.game.rules import BASE_GAME
from engine.records.legality import illegal_hands
from engine.records.notes import Note, Remark
from engine.records.options import Options
from engine.records.record import Duel, Record

_SLIPS = 0.02
"""The user's usual variants fit a record if they make at most this share of its hands illegal."""


def with_variants(record: Record, options: Options) -> Record:
    """A flag outranks the file, and the file the user's usual table."""
    told, usual = dict(options.variants), options.usual_variants
    as_told = _changed(record, told) if told else record
    is_as_usual = usual._replace(**told) == BASE_GAME._replace(**told)
    if record.states_rules or not record.is_ochko or is_as_usual:
        return as_told
    as_usual = _changed(record, usual._asdict() | told)
    made_illegal = len(illegal_hands(as_usual)) - len(illegal_hands(as_told))
    if made_illegal > _SLIPS * len(list(record.duels())):
        return replace(as_told, notes=(*record.notes, Note(Remark.USUAL_RULES_DO_NOT_FIT)))
    return replace(as_usual, notes=(*record.notes, Note(Remark.USUAL_RULES)))


def _changed(record: Record, variants: dict[str, Any]) -> Record:
    entries = (
        replace(entry, variants=entry.variants._replace(**variants))
        if isinstance(entry, Duel)
        else entry
        for entry in record.entries
    )
    return replace(record, entries=tuple(entries))

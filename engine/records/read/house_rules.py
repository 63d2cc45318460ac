"""Gives each hand of a record its variants: from the file, the user's flags, or his own table."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import replace
from itertools import compress, count
from typing import Any

from engine.game.rules import BASE_GAME, Variants
from engine.records.legality import illegal_hands
from engine.records.notes import Note, Remark
from engine.records.options import Options
from engine.records.read.formats.source import Source
from engine.records.record import Duel, Record
from engine.records.rules_line import KEYWORD, read_rules_line

StatedRules = list[tuple[int, Variants]]
"""The `rules` lines of a file, each with its number."""

_SLIPS = 0.02
"""The user's usual variants fit a record if they make at most this share of its hands illegal."""


def without_rules_lines(source: Source) -> tuple[Source, StatedRules]:
    """No layout has to allow for these lines, since they are taken out first."""
    stated = {}
    for place in compress(count(), map(KEYWORD.match, source.lines)):
        if source.numbers[place] and (variants := read_rules_line(source.lines[place])):
            stated[place] = variants
    if not stated:
        return source, []
    others = [place for place in range(len(source.lines)) if place not in stated]
    return source.only(others), [(source.numbers[place], stated[place]) for place in stated]


def with_variants(record: Record, stated: StatedRules, options: Options) -> Record:
    """A flag outranks the file, and the file the user's usual table."""
    told, usual = dict(options.variants), options.usual_variants
    if stated:
        lines = [line for line, _variants in stated]
        in_force = [BASE_GAME, *(variants for _line, variants in stated)]
        return _stamped(record, lambda duel: in_force[bisect(lines, duel.line or 0)], told)
    as_told = _stamped(record, lambda _duel: BASE_GAME, told) if told else record
    if not record.is_ochko or usual._replace(**told) == BASE_GAME._replace(**told):
        return as_told
    as_usual = _stamped(record, lambda _duel: usual, told)
    made_illegal = len(illegal_hands(as_usual)) - len(illegal_hands(as_told))
    if made_illegal > _SLIPS * len(list(record.duels())):
        return replace(as_told, notes=(*record.notes, Note(Remark.USUAL_RULES_DO_NOT_FIT)))
    return replace(as_usual, notes=(*record.notes, Note(Remark.USUAL_RULES)))


def _stamped(record: Record, of_duel: Callable[[Duel], Variants], told: dict[str, Any]) -> Record:
    def stamp(duel: Duel) -> Duel:
        variants = of_duel(duel)._replace(**told)
        return duel if variants == duel.variants else replace(duel, variants=variants)

    entries = (stamp(entry) if isinstance(entry, Duel) else entry for entry in record.entries)
    return replace(record, entries=tuple(entries))

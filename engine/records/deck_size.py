"""Which deck a record's cards came from. No log states it."""

import math
from collections import Counter
from dataclasses import replace

from engine.game.cards import DECK_SIZES, OCHKO_DECK, ranks_of
from engine.records.errors import Assumption, FlagValue, Problem
from engine.records.notes import Note, Remark
from engine.records.record import Record

_SLIP = math.log(1e-4)
"""The log chance of writing, by mistake, one given card that the deck does not hold."""
_UNCOMMON = math.log(1 / 20)
_NOT_OCHKO = math.log(1 / 100)


def with_deck_size(record: Record, told: int | None) -> Record:
    """The record with the size that was told, or else with the likeliest, and a note of that.

    One stray five is taken for a slip, and not for a deck of 52 whose other low cards never came. A
    hand log is never given less than Ochko's 36, since that would hide a short deck.
    """
    if told:
        return replace(record, deck=told)
    ranks = Counter(card.rank for entry in record.entries for card in entry.dealt if card)
    of_hands = record.kind == "hands"

    def outside(size: int) -> int:
        return ranks.total() - sum(ranks[rank] for rank in ranks_of(size))

    def likelihood(size: int) -> float:
        prior = (
            _UNCOMMON if size < OCHKO_DECK else _NOT_OCHKO if of_hands and size > OCHKO_DECK else 0
        )
        return prior - (ranks.total() - outside(size)) * math.log(size) + outside(size) * _SLIP

    size = max((s for s in DECK_SIZES if s >= OCHKO_DECK or not of_hands), key=likelihood)
    # A few cards cannot show that a low one is out of place, except in Ochko.
    if outside(size) and ranks.total() < OCHKO_DECK and not of_hands:
        size = next(s for s in DECK_SIZES if not outside(s))
    rivals = tuple(
        FlagValue("deck", other)
        for other in DECK_SIZES
        if other != size and not outside(other) and (other < size or outside(size))
    )
    assumed = Assumption(Problem.ALARM_RESTS_ON_DECK, FlagValue("deck", size), rivals)
    note = Note(Remark.SMALL_DECK if size < OCHKO_DECK else Remark.DECK_SIZE, number=size)
    return replace(
        record,
        deck=size,
        notes=record.notes if size == OCHKO_DECK else (*record.notes, note),
        assumed=(*record.assumed, assumed) if rivals else record.assumed,
    )

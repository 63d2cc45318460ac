"""Which deck a record's cards came from."""

import math
from collections import Counter

from engine.game.cards import DECK_SIZES, OCHKO_DECK, Rank, ranks_of
from engine.records.notes import Note, Remark

_SLIP = math.log(1e-4)
"""The log chance of writing, by mistake, one given card that the deck does not hold."""
_UNCOMMON = math.log(1 / 20)
_NOT_OCHKO = math.log(1 / 100)


def infer_deck(ranks: Counter[Rank], *, hand_log: bool) -> tuple[int, Note]:
    """The likeliest size of the deck, and a note that states it.

    One stray five is taken for a slip, and not for a deck of 52 whose other low cards never came. A
    hand log is never given less than Ochko's 36, since that would hide a short deck.
    """

    def likelihood(size: int) -> float:
        inside = sum(ranks[rank] for rank in ranks_of(size))
        prior = 0.0
        if size < OCHKO_DECK:
            prior = _UNCOMMON
        elif hand_log and size > OCHKO_DECK:
            prior = _NOT_OCHKO
        return prior - inside * math.log(size) + (ranks.total() - inside) * _SLIP

    size = max((s for s in DECK_SIZES if s >= OCHKO_DECK or not hand_log), key=likelihood)
    has_too_low_a_card = min(ranks, default=Rank.ACE) < ranks_of(size)[0]
    # A few cards cannot show that a low one is out of place, except in Ochko.
    if has_too_low_a_card and ranks.total() < OCHKO_DECK and not hand_log:
        size = next(s for s in DECK_SIZES if min(ranks) in ranks_of(s))
    remark = Remark.SMALL_DECK if size < OCHKO_DECK else Remark.DECK_SIZE
    return size, Note(remark, number=size)

"""The phone's signal in Python: the reference for its script, and what the benchmark measures."""

from itertools import accumulate

import numpy as np

from engine.detect import running_signal as tables
from engine.detect.analysis import ALPHA
from engine.detect.verdict import SUSPICIOUS
from engine.records.record import Duel

_WEIGHTS = np.outer(
    [1 - tables.ONLY_THE_WRITER, tables.ONLY_THE_WRITER], [one.weight for one in tables.HYPOTHESES]
)


def factors_of(duel):
    table, held, products = tables.factors(duel.variants.ace), [], np.ones(len(tables.HYPOTHESES))
    for card in duel.banker or [None]:
        row = table.get(tables.key_of(held), {})
        products *= row.get(card.rank.label if card else tables.UNSEEN, 1)
        if card is None:
            break
        held.append(card.rank)
    return products


def values(duels):
    """The e-value after each hand in which the banker drew, or that was missed."""
    products, waiting, hands = (
        np.full(_WEIGHTS.shape, 1 - tables.TURNS_LATER),
        tables.TURNS_LATER,
        0,
    )
    for duel in duels:
        if isinstance(duel, Duel) and (duel.is_missed or len(duel.banker) > 1):
            hands += 1
            left = tables.TURNS_LATER * tables.MEDIAN_TURN / (tables.MEDIAN_TURN + hands)
            products, waiting = products + waiting - left, left
            products[: 2 if duel.mine or duel.is_missed else 1] *= factors_of(duel)
            products = np.minimum(products, 1e100)
            yield float((_WEIGHTS * products).sum()) + waiting


def signals(duels):
    """Whether “watch him” ever came, and “lower your bet”."""
    *_before, peak = accumulate(values(duels), max, initial=1)
    return peak >= SUSPICIOUS, peak >= 1 / ALPHA


def hands_to_lower(duels):
    found = (hand for hand, value in enumerate(values(duels), 1) if value >= 1 / ALPHA)
    return next(found, np.inf)


def as_tapped(entries):
    """The duels as the first player takes them down, with the turns kept."""
    for duel in entries:
        if isinstance(duel, Duel):
            unseen = () if duel.banker else (None,) * 3
            player = duel.player if duel.seat == 1 else unseen
            yield Duel(player, duel.banker, mine=duel.seat == 1, variants=duel.variants)

"""How many of the banker's busts, had they been written, would have kept the alarm away."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from engine.detect.analysis import judge
from engine.detect.verdict import Verdict
from engine.game.cards import Card, new_deck
from engine.game.hand import TWENTY_ONE, Hand
from engine.odds.values import BANKER_STANDS, PLAYER_STANDS
from engine.records.record import Duel, Entry, Shuffle

_USUAL_LOSS = 0.8
"""What one more bust takes off the log evidence, as a first guess."""
_MOST_TRIALS = 6
_CLOSE_ENOUGH = 0.1


@lru_cache(maxsize=4)
def left_out_to_explain(verdict: Verdict) -> int | None:
    """None unless the alarm rests on results. It judges the record again a few times, with fair
    busts put in where the evidence grew, so the number is right to about a tenth.
    """
    if not verdict.rests_on_results:
        return None
    peak = int(verdict.dealing_curve.argmax()) + 1
    growth = np.maximum.accumulate(np.maximum(verdict.dealing_curve[:peak], 0))
    alarm = -math.log10(verdict.alpha)

    def excess(busts: int) -> float:
        places = np.searchsorted(growth, growth[-1] * (np.arange(busts) + 0.5) / busts)
        entries = _with_busts(verdict, np.bincount(places, minlength=peak).tolist())
        trial = judge(replace(verdict.record, entries=tuple(entries)), verdict.alpha, explain=False)
        return trial.log10_shares["dealing"] - alarm

    too_few, too_much = 0, float(growth[-1] - alarm)
    enough, to_spare = math.inf, 0.0
    busts = math.floor(too_much * math.log(10) / _USUAL_LOSS) + 1
    for _trial in range(_MOST_TRIALS):
        if (left := excess(busts)) < 0:
            enough, to_spare = busts, -left
        else:
            too_few, too_much = busts, left
        if enough - too_few <= max(1, _CLOSE_ENOUGH * too_few):
            break
        if math.isinf(enough):
            busts = min(2 * busts, 2 * peak)
        else:
            step = (enough - too_few) * too_much / (too_much + to_spare)
            busts = int(min(max(too_few + math.ceil(step), too_few + 1), enough - 1))
    return None if math.isinf(enough) else int(enough)


def _with_busts(verdict: Verdict, before_hand: list[int]) -> Iterator[Entry]:
    """The record up to the last of these hands, with so many busts in front of each."""
    rng, counts = random.Random(0), iter(before_hand)
    shown = next((duel for duel in verdict.record.duels() if len(duel.banker) > 1), Duel(()))
    for entry in verdict.record.entries:
        if isinstance(entry, Duel):
            if (count := next(counts, None)) is None:
                return
            shown = entry if len(entry.banker) > 1 else shown
            # Each comes from a deck of its own, so that no card of it is one too many.
            for _bust in range(count):
                yield from (Shuffle(), _a_bust(shown, verdict.record.deck, rng))
            yield from [Shuffle()] if count else []
        yield entry


def _a_bust(like: Duel, deck: int, rng: random.Random) -> Duel:
    """A fair duel in which the banker busts, written as that one is."""
    while True:
        cards = (Card(card.rank) for card in rng.sample(new_deck(deck), deck))
        empty = Hand((), variants=like.variants)
        player = empty.played_to(PLAYER_STANDS, cards)
        banker = empty.played_to(BANKER_STANDS, cards)
        if player.score < TWENTY_ONE and banker.is_bust:
            written = player.cards if any(like.player) else like.player
            return replace(like, player=written, banker=banker.cards, dark=False, line=None)

"""The tally that fits in the head."""

import numpy as np
import pytest

from engine.detect import pocket
from engine.game.cards import BY_POINTS, Card, Rank
from engine.records.record import Duel


@pytest.mark.parametrize("total", pocket.RISKY)
def test_the_pocket_tally_has_a_mean_factor_of_at_most_1(total):
    first = {12: Rank.JACK, 13: Rank.QUEEN, 14: Rank.KING, 15: Rank.SIX, 16: Rank.SIX}[total]
    hand = Card(Rank.NINE if total == 15 else Rank.TEN), Card(first)
    tallies = [pocket.PocketTally().after(Duel((None,), (*hand, Card(rank)))) for rank in BY_POINTS]
    assert (
        {tally.risk for tally in tallies} == {sum(tally.busts for tally in tallies)} == {total - 10}
    )
    assert np.mean([10**tally.log10_evidence for tally in tallies]) <= 1

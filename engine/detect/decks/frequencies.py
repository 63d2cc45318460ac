"""Plain counts for a deck log. They are shown, and are no part of the evidence."""

from dataclasses import dataclass, field

import numpy as np

from engine.detect import chance
from engine.detect.decks.batch import DeckBatch
from engine.detect.decks.neighbours import old_successors
from engine.detect.verdict import Frequency
from engine.odds.hands import Bools, Floats


@dataclass
class _Event:
    """For each place at which the event could happen: its fair chance, and whether it did."""

    name: str
    chances: list[Floats] = field(default_factory=list)
    happened: list[Bools] = field(default_factory=list)

    def add(self, batch: DeckBatch, would_count: Bools) -> None:
        """`would_count` is by deck, place and symbol."""
        values = would_count.astype(float)
        chances = batch.fair_mean(values)
        is_possible = batch.has_card & (chances > 0)
        if is_possible.any():
            self.chances.append(chances[is_possible])
            self.happened.append(batch.least_value(values)[is_possible] > 0)


class DeckFrequencies:
    """Counts old neighbours kept and pairs of one rank, beside what fair shuffles give."""

    def __init__(self) -> None:
        self._neighbours_kept = _Event("neighbours-kept")
        self._same_rank = _Event("same-rank")

    def add(self, batch: DeckBatch) -> None:
        if batch.shows_order:
            ranks = batch.shoe.ranks
            previous_rank = np.where(batch.previous >= 0, ranks[batch.previous], -1)
            self._neighbours_kept.add(batch, old_successors(batch) > 0)
            self._same_rank.add(batch, previous_rank[..., None] == ranks)

    def results(self) -> list[Frequency]:
        return [
            chance.frequency(
                event.name, np.concatenate(event.chances), np.concatenate(event.happened)
            )
            for event in (self._neighbours_kept, self._same_rank)
            if event.chances
        ]

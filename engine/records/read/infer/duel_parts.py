"""The types that a duel passes through as it is read: a Split, a Layout and a Reading."""

from typing import NamedTuple

from engine.records.legality import Play, playable_order
from engine.records.read.draft import NO_MARKS, Marks
from engine.records.read.infer.sides import Edge, Side
from engine.records.read.infer.spans import Spans

BEFORE_FIRST, AFTER_FIRST, BEFORE_SECOND, AFTER_SECOND = EDGES = range(4)
"""The four edges of a duel's two sides, in the order in which they are written."""


class Split(NamedTuple):
    """A duel as its two sides, in the order in which they are written."""

    first: Spans
    second: Spans
    before: Spans = ()
    after: Spans = ()
    """Spans of the line that belong to neither side."""
    banker_first: bool | None = None
    """The order of the sides, if labels or a header state it."""
    marks: Marks = NO_MARKS
    """The marks that columns or labels give."""
    is_undivided: bool = False
    """The line has no divider, and all of it is taken for the player's side."""


class Layout(NamedTuple):
    """What all the duels of a file share: the order of the sides, and what stands at each edge."""

    banker_first: bool = False
    edges: tuple[Edge, ...] = (Edge.NOTHING,) * len(EDGES)

    def with_edge(self, place: int, edge: Edge) -> "Layout":
        return self._replace(edges=(*self.edges[:place], edge, *self.edges[place + 1 :]))


class Reading(NamedTuple):
    """One way to read one duel: the cards of each side, whose they are, and the marks."""

    first: Side
    second: Side
    banker_first: bool
    marks: Marks

    @property
    def player(self) -> Side:
        return self.second if self.banker_first else self.first

    @property
    def banker(self) -> Side:
        return self.first if self.banker_first else self.second

    @property
    def log_prior(self) -> float:
        return self.first.log_prior + self.second.log_prior

    @property
    def play(self) -> Play:
        player, banker = self.player, self.banker
        return Play(
            playable_order(player.ranks) if player.unordered else player.ranks,
            playable_order(banker.ranks) if banker.unordered else banker.ranks,
            self.marks.dark,
            self.marks.marker,
            self.marks.hidden_bust,
        )

    def side_at(self, edge: int) -> Side:
        return self.first if edge < BEFORE_SECOND else self.second

    def dropped_at(self, edge: int) -> Spans:
        side = self.side_at(edge)
        return side.dropped_before if edge in (BEFORE_FIRST, BEFORE_SECOND) else side.dropped_after

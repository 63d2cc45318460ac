"""Demanding a table procedure, and seeing by simulation what it leaves of each cheat's edge."""

from collections import defaultdict

from engine.people.cheats import BANKERS, HONEST
from engine.people.defences import Defence
from engine.play.edge import takings
from engine.play.table_runner import TableConfig
from trainer.script.beats import Choose, Option, Script, Show
from trainer.script.scenes import Sheet
from trainer.text import bankers, words
from trainer.text.document import (
    Gap,
    Grid,
    Paragraph,
)
from trainer.text.i18n import _

_BATCH = 50
_BETWEEN_BATCHES = 0.15
"""Seconds in which the user's key is awaited."""
ENOUGH = 6000
_CHEATS = [name for name in BANKERS if name not in (HONEST, "late")]


class EdgeSimulation:
    """Measures what each cheat takes, with and without some defences, a batch of hands at a time.

    Every banker plays the same decks, so a cheat who is fully stopped shows exactly 0.
    """

    def __init__(self) -> None:
        self._results: dict[tuple[str, frozenset[Defence]], list[tuple[int, int]]] = defaultdict(
            list
        )

    def hands(self, defences: frozenset[Defence]) -> int:
        return _BATCH * len(self._results[_CHEATS[-1], defences])

    def play_more(self, defences: frozenset[Defence]) -> None:
        seed = self.hands(defences) // _BATCH
        for name in (HONEST, *_CHEATS):
            for those in {frozenset[Defence](), defences}:
                if len(results := self._results[name, those]) == seed:
                    results.append(takings(TableConfig(banker=name, defences=those), _BATCH, seed))

    def edge(self, name: str, defences: frozenset[Defence], batches: int) -> float:
        """The share of each bet that he takes beyond an honest banker."""

        def result(banker: str) -> float:
            won, bet = map(sum, zip(*self._results[banker, defences][:batches], strict=True))
            return float(won / bet)

        return result(HONEST) - result(name)

    def rows(self, defences: frozenset[Defence]) -> list[list[str]]:
        batches = self.hands(defences) // _BATCH
        return [
            [
                _(bankers.BANKERS[name].title),
                *(
                    words.number(100 * self.edge(name, those, batches))
                    for those in (frozenset(), defences)
                ),
            ]
            for name in _CHEATS
        ]


def _sheet(edges: EdgeSimulation, defences: frozenset[Defence]) -> Sheet:
    if not (hands := edges.hands(defences)):
        return Sheet([Paragraph(_("Playing it out against every cheat…"))])
    caption = _("What each cheat takes of every 100 bet, give or take {error}, after {hands}:")
    caption = caption.format(error=round(200 / hands**0.5), hands=words.hands(hands))
    header = [_("Cheat"), _("Undefended"), _("With your demands")]
    return Sheet(
        [Paragraph(caption), Gap(), Grid([header, *edges.rows(defences)], has_header=True)]
    )


def demand(in_force: set[Defence], edges: EdgeSimulation) -> Script[None]:
    """Changes `in_force`. The simulation goes on while the user looks."""
    while True:
        defences = frozenset(in_force)
        yield Show(_sheet(edges, defences))
        options = [
            Option(
                defence,
                f"{'☑' if defence in in_force else '☐'} {_(bankers.DEFENCES[defence])}",
                str(key),
            )
            for key, defence in enumerate(Defence, 1)
        ]
        options.append(Option("done", _("Play on"), "enter"))
        seconds = _BETWEEN_BATCHES if edges.hands(defences) < ENOUGH else None
        reply = yield Choose(_("What do you demand?"), options, seconds)
        if reply.choice == "done":
            return
        if reply.choice:
            in_force ^= {Defence(reply.choice)}
        else:
            edges.play_more(defences)

"""Demanding a table procedure, and seeing by simulation what it leaves of each cheat's edge."""

from collections import defaultdict

from rich.text import Text

from engine.people.cheats import BANKERS, HONEST
from engine.people.defences import Defence
from engine.play.edge import takings
from engine.play.table_runner import TableConfig
from trainer.report.layout import headed
from trainer.script.beats import Choose, Option, Script, Show
from trainer.script.scenes import Sheet
from trainer.text import bankers, words
from trainer.text.i18n import _

_BATCH = 50
ENOUGH = 6000
_CHEATS = [name for name in BANKERS if name not in (HONEST, "late")]


class EdgeSimulation:
    """Every banker plays the same decks, so a cheat who is fully stopped shows exactly 0."""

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
        return Sheet([Text(_("Playing it out against every cheat…"))])
    caption = _("What each cheat takes of every 100 bet, give or take {error}, after {hands}:")
    caption = caption.format(error=round(200 / hands**0.5), hands=words.hands(hands))
    header = [_("Cheat"), _("Undefended"), _("With your demands")]
    return Sheet([Text(caption), Text(), headed([header, *edges.rows(defences)])])


def demand(in_force: set[Defence], edges: EdgeSimulation) -> Script[None]:
    """Changes `in_force`. The simulation goes on while the user looks."""
    keys = {str(number): defence for number, defence in enumerate(Defence, 1)}
    while True:
        defences = frozenset(in_force)
        hands = edges.hands(defences)
        yield Show(_sheet(edges, defences))
        options = [
            Option(key, f"{'☑' if defence in in_force else '☐'} {_(bankers.DEFENCES[defence])}")
            for key, defence in keys.items()
        ]
        options.append(Option("enter", _("Play on")))
        key = (
            yield Choose(_("What do you demand?"), options, 0.15 if hands < ENOUGH else None)
        ).key
        if key == "enter":
            return
        if key:
            in_force ^= {keys[key]}
        else:
            edges.play_more(defences)

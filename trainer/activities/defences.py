"""Demanding a table procedure, and seeing what it leaves of each cheat's edge."""

from collections.abc import Collection

from engine.people.cheats.edges import EDGES, edge_under
from engine.people.defences import Defence
from trainer.script.beats import Choose, Option, Script, Show
from trainer.script.scenes import Sheet
from trainer.text import bankers, words
from trainer.text.document import Grid, Paragraph, Tone
from trainer.text.i18n import _


def _sheet(defences: Collection[Defence]) -> Sheet:
    caption = _("What each cheat takes of every 100 bet, beyond an honest banker:")
    rows, tones = [[_("Cheat"), _("Undefended"), _("With your demands")]], [Tone.PLAIN]
    for name, edge in EDGES.items():
        left = edge_under(name, defences)
        figures = words.number(100 * edge), words.number(100 * left)
        rows.append([_(bankers.BANKERS[name].title), *figures])
        tones.append(Tone.PLAIN if left else Tone.GOOD)
    return Sheet([Paragraph(caption), Grid(rows, has_header=True, tones=tones)])


def demand(in_force: set[Defence]) -> Script[None]:
    """Changes `in_force`."""
    while True:
        yield Show(_sheet(in_force))
        options = [
            Option(
                defence,
                f"{'☑' if defence in in_force else '☐'} {_(bankers.DEFENCES[defence])}",
                str(key),
            )
            for key, defence in enumerate(Defence, 1)
        ]
        options.append(Option("done", _("Play on"), "enter"))
        reply = yield Choose(_("What do you demand?"), options)
        if reply.choice == "done":
            return
        in_force ^= {Defence(reply.choice)}

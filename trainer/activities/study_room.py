"""The study room: examples of the glide, and of what only looks like it."""

from itertools import cycle

from engine.game.cards import Card, Rank, Suit
from engine.people.tells import Handled, Tell
from trainer.presenter import tells
from trainer.presenter.slow_motion import SlowMotion
from trainer.presenter.tells import OpenDraw
from trainer.script.beats import Activity, Option, Script
from trainer.text.i18n import N_, _

_TEN, _SIX = Card(Rank.TEN, Suit.HEARTS), Card(Rank.SIX, Suit.CLUBS)
EXAMPLES = (
    (
        OpenDraw(Handled(frozenset(Tell)), _TEN, _SIX),
        N_("A clumsy glide shows all four signs. Step through it with →."),
    ),
    (
        OpenDraw(Handled(frozenset({Tell.TILT, Tell.SQUARE})), _TEN, _TEN),
        N_("An honest banker fidgets: two signs, and yet the right card comes."),
    ),
    (
        OpenDraw(Handled(frozenset({Tell.HITCH})), _TEN, _SIX),
        N_("A practised glide shows one sign, or none. Then only the cards can tell."),
    ),
    (
        OpenDraw(Handled(frozenset(), _TEN), _TEN, _SIX),
        N_("The bottom card flashes, and another comes. Only this is proof by itself."),
    ),
)


def study() -> Script[None]:
    ways_out = [Option("next", _("Next example"), "n"), Option("done", _("Done"), "enter")]
    for draw, about in cycle(EXAMPLES):
        if (yield from SlowMotion(draw, _(about)).show(ways_out)) == "done":
            return


class StudyRoom(Activity):
    is_paced = False

    @property
    def title(self) -> str:
        return _("The study room")

    @property
    def help(self) -> str:
        keys = _(
            "← and → step through the frames, and 1 to 4 play them, from slow motion to table "
            "speed. o hides what a player cannot see, and n brings the next example."
        )
        return f"{keys}\n\n{_(tells.ABOUT)}"

    def script(self) -> Script[None]:
        return study()

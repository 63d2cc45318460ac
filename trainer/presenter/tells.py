"""One draw in the banker's hands, as frames and as words."""

from engine.people.tells import Handled, Tell
from trainer.script.scenes import Pose
from trainer.text.i18n import N_, _
from trainer.text.words import card_name, listed

FRAME = 0.17
"""Seconds. Every draw has the same number of frames, so its length gives nothing away."""
_SIGNS = {
    Tell.TILT: N_("a tilt of the deck"),
    Tell.SLIDE: N_("the bottom card slides back"),
    Tell.HITCH: N_("a hitch in the rhythm"),
    Tell.SQUARE: N_("he squares the deck"),
}
ABOUT = N_(
    "Watch the deck from the side: a tilt to glimpse the bottom card, that card sliding back, a "
    "hitch in the rhythm, the squaring afterwards. Honest bankers fidget too. If the bottom card "
    "flashes and another card comes, that is proof. This is a diagram of where to look; real "
    "hands look different."
)


def poses(handled: Handled) -> tuple[Pose, ...]:
    signs = handled.signs
    return (
        Pose.TILT if Tell.TILT in signs else Pose.REST,
        Pose.SLIDE if Tell.SLIDE in signs else Pose.REST,
        *(
            (Pose.STALL, Pose.STALL, Pose.OUT)
            if Tell.HITCH in signs
            else (Pose.DRAW, Pose.OUT, Pose.REST)
        ),
        Pose.SQUARE if Tell.SQUARE in signs else Pose.REST,
    )


def in_words(handled: Handled, *, signs: bool = True) -> str:
    """Empty for a draw with nothing to say."""
    parts = [_(_SIGNS[sign]) for sign in Tell if signs and sign in handled.signs]
    if handled.flash:
        parts.insert(0, _("the bottom card flashes: {card}").format(card=card_name(handled.flash)))
    return _("His hands: {signs}.").format(signs=listed(parts)) if parts else ""

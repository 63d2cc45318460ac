"""The tells, in words."""

from typing import NamedTuple

from engine.people.tells import Tell
from trainer.text.i18n import N_


class SignWords(NamedTuple):
    name: str
    phrase: str
    meaning: str


SIGNS = {
    Tell.TILT: SignWords(
        N_("tilt"),
        N_("a tilt of the deck"),
        N_("The tilt lets him glimpse the bottom card. A cheat needs it at every draw."),
    ),
    Tell.SLIDE: SignWords(
        N_("slide"),
        N_("the bottom card slides back"),
        N_("The bottom card slides back, and leaves a step. Honest bankers show this least."),
    ),
    Tell.HITCH: SignWords(
        N_("hitch"),
        N_("a hitch in the rhythm"),
        N_("A hitch: his finger stays under the deck, and the card comes a beat late."),
    ),
    Tell.SQUARE: SignWords(
        N_("squaring"),
        N_("he squares the deck"),
        N_("Squaring the deck hides the step. Honest bankers do it often, so it says least."),
    ),
}

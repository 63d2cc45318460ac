"""One draw in the banker's hands, as frames and as words."""

from dataclasses import replace
from typing import NamedTuple

from engine.game.cards import Card
from engine.people.tells import Handled, Tell
from trainer.script.scenes import DeckView, Pose
from trainer.text.i18n import N_, _
from trainer.text.tells import SIGNS, SignWords
from trainer.text.words import card_name, listed

FRAME = 0.2
"""Seconds. Every draw has the same number of frames, so its length gives nothing away."""
STRAIGHT = Handled(frozenset())
ABOUT = N_(
    "Watch the deck from the side: a tilt to glimpse the bottom card, that card sliding back, a "
    "hitch in the rhythm, the squaring afterwards. Honest bankers fidget too. If the bottom card "
    "flashes and another card comes, that is proof. This is a diagram of where to look; real "
    "hands look different."
)


_SHOWN_BY = {
    Pose.TILT: Tell.TILT,
    Pose.SLIDE: Tell.SLIDE,
    Pose.STALL: Tell.HITCH,
    Pose.SQUARE: Tell.SQUARE,
}


def poses(handled: Handled) -> tuple[Pose, ...]:
    signs = handled.signs
    return (
        Pose.TILT if Tell.TILT in signs else Pose.REST,
        Pose.SLIDE if Tell.SLIDE in signs else Pose.REST,
        *(
            (Pose.STALL, Pose.DRAW, Pose.OUT)
            if Tell.HITCH in signs
            else (Pose.DRAW, Pose.OUT, Pose.REST)
        ),
        Pose.SQUARE if Tell.SQUARE in signs else Pose.REST,
    )


def sign_in(pose: Pose) -> SignWords | None:
    return SIGNS[_SHOWN_BY[pose]] if pose in _SHOWN_BY else None


class OpenDraw(NamedTuple):
    """One draw with nothing hidden."""

    handled: Handled
    bottom: Card
    came: Card

    @property
    def is_glide(self) -> bool:
        return self.came != self.bottom

    def views(self, *, laid_open: bool) -> list[DeckView]:
        """Its frames. Unless it is laid open, they hold only what a player sees."""
        views, has_left = [], False
        for pose in poses(self.handled):
            view = DeckView(pose, flash=self.handled.flash, dealt=self.came)
            if laid_open:
                is_there = self.is_glide or not has_left
                view = replace(view, bottom=self.bottom if is_there else None, held=self.is_glide)
            has_left = has_left or pose is Pose.OUT
            views.append(view)
        return views


def sign_names(handled: Handled) -> list[str]:
    names = [_(SIGNS[sign].name) for sign in Tell if sign in handled.signs]
    if handled.flash:
        names.insert(0, _("flash of {card}").format(card=card_name(handled.flash)))
    return names


def in_words(handled: Handled, *, signs: bool = True) -> str:
    """Empty for a draw with nothing to say."""
    parts = [_(SIGNS[sign].phrase) for sign in Tell if signs and sign in handled.signs]
    if handled.flash:
        parts.insert(0, _("the bottom card flashes: {card}").format(card=card_name(handled.flash)))
    return _("His hands: {signs}.").format(signs=listed(parts)) if parts else ""

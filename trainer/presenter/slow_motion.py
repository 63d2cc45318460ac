"""Shows one draw beside a straight one, frame by frame or at any speed up to the table's."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.presenter import tells
from trainer.presenter.tells import OpenDraw
from trainer.script.beats import Choose, Option, Panel, Say, Script, Show
from trainer.script.scenes import DecksScene, DeckView, Pose
from trainer.text.document import Tone
from trainer.text.i18n import N_, _
from trainer.text.words import card_name

_SPEEDS = {"1": (8, N_("Very slow")), "2": (4, N_("Slow")), "3": (2, N_("Half speed"))}
_SPEEDS["4"] = (1, N_("Table speed"))
"""By key: how many times slower than at the table."""


class SlowMotion:
    """The draw on the right, and on the left an honest draw from the same deck."""

    def __init__(self, draw: OpenDraw, about: str) -> None:
        self._draw, self._about = draw, about
        self._straight = OpenDraw(tells.STRAIGHT, draw.bottom, draw.bottom)
        self._frames = 1 + len(tells.poses(draw.handled))
        self._place, self._laid_open = 0, True

    def show(self, ways_out: Sequence[Option]) -> Script[str]:
        """Returns the id of the way out that was taken."""
        yield Panel()
        while True:
            yield Show(self._scene(self._place, named=True))
            yield Say(self._about, Tone.STRONG, fresh=True)
            yield Say(self._caption(), stays=True)
            choice = (yield Choose("", [*self._options(), *ways_out])).choice
            if choice == "back":
                self._place = max(0, self._place - 1)
            elif choice == "step":
                self._place = (self._place + 1) % self._frames
            elif choice == "open":
                self._laid_open = not self._laid_open
            elif choice in _SPEEDS:
                yield from self._play(_SPEEDS[choice][0])
            else:
                return choice

    def _options(self) -> list[Option]:
        return [
            Option("back", _("Frame back"), "left"),
            Option("step", _("Frame on"), "right"),
            *(Option(key, _(label), key) for key, (_slowness, label) in _SPEEDS.items()),
            Option("open", _("As a player sees it") if self._laid_open else _("Laid open"), "o"),
        ]

    def _play(self, slowness: int) -> Script[None]:
        """At table speed the signs are not named, as they are not at a table."""
        yield Say(self._about, Tone.STRONG, fresh=True)
        for place in range(self._frames):
            scene = self._scene(place, named=slowness > 1)
            # The first frame waits, so that the eye is ready.
            seconds = tells.FRAME * slowness if place else 0.6
            yield Show(scene, seconds, exact=True)
        self._place = 0

    def _view(self, draw: OpenDraw, place: int) -> DeckView:
        views = draw.views(laid_open=self._laid_open)
        return [replace(views[0], pose=Pose.REST, flash=None), *views][place]

    def _scene(self, place: int, *, named: bool) -> DecksScene:
        left, right = self._view(self._straight, place), self._view(self._draw, place)
        if named and (sign := tells.sign_in(right.pose)):
            right = replace(right, sign=_(sign.phrase))
        title = _("A glide") if self._draw.is_glide else _("Honest too")
        return DecksScene((replace(left, title=_("An honest draw")), replace(right, title=title)))

    def _caption(self) -> str:
        draw, pose = self._draw, self._view(self._draw, self._place).pose
        if sign := tells.sign_in(pose):
            text = _(sign.meaning)
        elif not self._place:
            text = _("The bottom card is {bottom}, drawn in gold. It should come next.")
        elif pose is Pose.REST:
            text = _("Nothing shows in this frame.")
        elif draw.is_glide:
            text = _("On the left {bottom} comes. On the right it stays, and {came} comes instead.")
        else:
            text = _("The bottom card comes, as it should: {bottom}.")
        counter = _("Frame {frame} of {frames}.").format(frame=self._place + 1, frames=self._frames)
        return f"{counter} {text.format(bottom=card_name(draw.bottom), came=card_name(draw.came))}"


def watch_again(draw: OpenDraw, about: str) -> Script[None]:
    yield from SlowMotion(draw, about).show([Option("done", _("Done"), "enter")])

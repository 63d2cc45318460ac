"""The steps in which an activity talks to its user.

A script is a generator of beats. The ScriptRunner hands each beat to a screen or a test, and sends
the Reply to a question back. All text in a beat is plain, and in the user's language.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from engine.records.record import Record
from trainer.progress.entries import Answer, Run, SavedSeason
from trainer.progress.settings import Settings
from trainer.script.scenes import Scene
from trainer.text.document import Tone
from trainer.text.i18n import _


class Option(NamedTuple):
    """One answer on offer. A script goes by its `id`; only the screen knows the `key`."""

    id: str
    label: str
    key: str
    """A Latin letter, a digit, or the name of a key such as `enter`."""


class Reply(NamedTuple):
    """The id of the option taken, or the numbers entered, or neither if time ran out."""

    choice: str = ""
    numbers: tuple[int, ...] = ()
    seconds: float = 0.0


@dataclass(frozen=True, slots=True)
class Show:
    """Show a scene, or keep the last one, and wait. The user's pace changes the wait, and he may
    skip it, unless it is `exact`.
    """

    scene: Scene | None = None
    seconds: float = 0.0
    exact: bool = False


@dataclass(frozen=True, slots=True)
class Say:
    """Add a line to the text under the table."""

    text: str
    tone: Tone = Tone.PLAIN
    fresh: bool = False
    """Wipe what was said before."""
    stays: bool = False
    """It continues a page that is read from the top."""


@dataclass(frozen=True, slots=True)
class Panel:
    """Lines that stay under the table until the next Panel."""

    text: str = ""


@dataclass(frozen=True, slots=True)
class Status:
    """Set the text at the right of the title bar."""

    text: str


@dataclass(frozen=True, slots=True)
class Choose:
    """Ask the user to take one option."""

    text: str
    options: Sequence[Option]
    seconds: float | None = None
    """How long to wait, at the user's pace."""


@dataclass(frozen=True, slots=True)
class Enter:
    """Ask for one number."""

    text: str
    allowed: range
    default: int | None = None
    step: int = 1
    options: Sequence[Option] = ()


@dataclass(frozen=True, slots=True)
class Digits:
    """Ask for one digit for each label."""

    text: str
    labels: Sequence[str]
    allowed: range
    options: Sequence[Option] = ()


@dataclass(frozen=True, slots=True)
class Save:
    """Offer to save the text as a file, under a suggested name."""

    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Analyse:
    """Open the verdict on a record."""

    record: Record
    title: str


@dataclass(frozen=True, slots=True)
class Keep:
    """Put this in the user's progress."""

    entry: Answer | Run | Settings | SavedSeason


@dataclass(frozen=True, slots=True)
class Leave:
    """End the whole activity, even from within a command."""


@dataclass(frozen=True, slots=True)
class LeavePart:
    """From within a command: raise PartLeftError in the main script, where it is waiting."""


class PartLeftError(Exception):
    """The user has left one part of an activity, and the rest of it goes on."""


Question = Choose | Enter | Digits
Beat = Show | Say | Panel | Status | Question | Save | Analyse | Keep | Leave | LeavePart
T = TypeVar("T")
Script = Generator[Beat, Reply, T]
Command = Literal["analyse", "save", "coach", "tally", "defend", "leave"]


class Activity:
    """Something to do on the stage. A command's script interrupts the main one for a while."""

    is_paced = True
    """Whether anything in it happens by itself, so that it can be paused or hurried."""

    @property
    def has_fixed_pace(self) -> bool:
        """Whether the user's own pace is set aside just now."""
        return False

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def help(self) -> str:
        raise NotImplementedError

    def commands(self) -> Mapping[Command, Callable[[], Script[None]]]:
        return {}

    def script(self) -> Script[None]:
        raise NotImplementedError


def go_on(label: str = "") -> Script[None]:
    """Wait until the user is ready."""
    yield Choose("", [Option("go-on", label or _("Go on"), "enter")])


def numbered(labels: Sequence[str]) -> list[Option]:
    """Options on the keys from 1. Each one's id is its place, from 0."""
    return [Option(str(place), label, str(place + 1)) for place, label in enumerate(labels)]


def pick(text: str, labels: Sequence[str]) -> Script[Reply]:
    """Offer numbered choices. The reply's one number is the place of the choice taken, from 0."""
    reply = yield Choose(text, numbered(labels))
    return reply._replace(numbers=(int(reply.choice),))


def feedback(right: bool, text: str, *, fresh: bool = True) -> Say:
    """Say whether an answer was right, and why."""
    mark = _("✓ Right.") if right else _("✗ Not so.")
    return Say(f"{mark} {text}".strip(), Tone.GOOD if right else Tone.BAD, fresh)

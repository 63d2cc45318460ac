"""The steps in which an activity talks to its user.

A script is a generator of beats. The ScriptRunner hands each beat to a screen or a test, and sends
the Reply to a question back. All text in a beat is plain, and in the user's language.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from engine.records.fields import Field
from engine.records.options import Options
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
    """The id of the option taken, or what was entered. Empty if time ran out, or he gave up."""

    choice: str = ""
    numbers: tuple[int, ...] = ()
    seconds: float = 0.0
    text: str | None = None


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
class Write:
    """Ask for a line of text."""

    text: str
    typed: str = ""
    complaint: str = ""
    """What was wrong with the last answer."""
    options: Sequence[Option] = ()
    characters: str = ""
    """The only ones that can be typed, if any are given."""


@dataclass(frozen=True, slots=True)
class Select:
    """Ask for one line of a long list, or for several. The reply has their places, from 0."""

    text: str
    lines: Sequence[str]
    several: bool = False
    options: Sequence[Option] = ()


@dataclass(frozen=True, slots=True)
class NameFields:
    """Show a file beside its reading. The reply's text is for `--fields`, and empty for no change.

    With `is_read`, the `reading` already gives these `fields`.
    """

    text: str
    data: bytes
    reading: Options
    fields: Sequence[Field]
    is_read: bool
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


Question = Choose | Enter | Digits | Write | Select | NameFields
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
    """Offer numbered choices. The reply has the place of the one taken, from 0, if any was."""
    reply = yield Choose(text, numbered(labels))
    return reply._replace(numbers=(int(reply.choice),) if reply.choice else ())


def select(text: str, lines: Sequence[str]) -> Script[int | None]:
    """The place of the line taken, from 0. None if the user gave up."""
    reply = yield Select(text, lines)
    return reply.numbers[0] if reply.numbers else None


def ask(text: str, *options: Option) -> Script[str]:
    """The id of the option taken. Empty if the user gave up."""
    return (yield Choose(text, options)).choice


def confirm(text: str, yes: str, no: str) -> Script[bool]:
    return (yield from pick(text, [yes, no])).numbers == (0,)


def feedback(right: bool, text: str, *, fresh: bool = True) -> Say:
    """Say whether an answer was right, and why."""
    mark = _("✓ Right.") if right else _("✗ Not so.")
    return Say(f"{mark} {text}".strip(), Tone.GOOD if right else Tone.BAD, fresh)

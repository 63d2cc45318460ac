"""The steps in which an activity talks to its user.

An activity is a generator of beats. Whoever runs it, a screen or a test, performs each beat, and
answers a question with a Reply. All text in a beat is plain, and in the user's language.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeVar

from engine.records.record import Record
from trainer.progress.entries import Answer, Run
from trainer.progress.settings import Settings
from trainer.script.scenes import Scene
from trainer.text.i18n import _


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    BAD = auto()
    STRONG = auto()
    QUIET = auto()


class Option(NamedTuple):
    """`key` is a Latin letter, a digit, or the name of a key such as `enter`."""

    key: str
    label: str


class Reply(NamedTuple):
    """The option's key, or the numbers entered, or neither if time ran out."""

    key: str = ""
    numbers: tuple[int, ...] = ()
    seconds: float = 0.0


@dataclass(frozen=True, slots=True)
class Show:
    """`seconds` follow the user's pace, and he may skip them, unless they are `exact`."""

    scene: Scene | None = None
    seconds: float = 0.0
    exact: bool = False


@dataclass(frozen=True, slots=True)
class Say:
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
    text: str


@dataclass(frozen=True, slots=True)
class Choose:
    text: str
    options: Sequence[Option]
    seconds: float | None = None
    """How long to wait, at the user's pace."""


@dataclass(frozen=True, slots=True)
class Enter:
    """One number."""

    text: str
    allowed: range
    default: int | None = None
    step: int = 1
    options: Sequence[Option] = ()


@dataclass(frozen=True, slots=True)
class Digits:
    """One digit for each label."""

    text: str
    labels: Sequence[str]
    allowed: range


@dataclass(frozen=True, slots=True)
class Save:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Analyse:
    record: Record
    title: str


@dataclass(frozen=True, slots=True)
class Keep:
    """Put this in the user's progress."""

    entry: Answer | Run | Settings


@dataclass(frozen=True, slots=True)
class Leave:
    pass


Question = Choose | Enter | Digits
Beat = Show | Say | Panel | Status | Question | Save | Analyse | Keep | Leave
T = TypeVar("T")
Script = Generator[Beat, Reply, T]
Command = Literal["analyse", "save", "coach", "tally", "defend", "leave"]


class Activity:
    """Something to do on the stage. A command's script interrupts the main one for a while."""

    is_paced = True
    """Whether anything in it happens by itself, so that it can be paused or hurried."""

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
    yield Choose("", [Option("enter", label or _("Go on"))])


def pick(text: str, labels: Sequence[str]) -> Script[Reply]:
    """Offer numbered choices. The reply's one number is the place of the choice taken, from 0."""
    reply = yield Choose(text, [Option(str(n), label) for n, label in enumerate(labels, 1)])
    return reply._replace(numbers=(int(reply.key) - 1,))


def verdict_on(right: bool, text: str, *, fresh: bool = True) -> Say:
    mark = _("✓ Right.") if right else _("✗ Not so.")
    return Say(f"{mark} {text}".strip(), Tone.GOOD if right else Tone.BAD, fresh)

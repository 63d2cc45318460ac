"""The rows of the user's progress. Their fields are the columns of the store and of its exports."""

from typing import Literal, NamedTuple

Mode = Literal["practice", "test", "review", "exam", "puzzle"]
LESSON = "lesson:"
KNOWN = "known:"
"""Before the name of a lesson whose questions the user could answer without it."""
EXAM = "exam"
PUZZLES = "puzzles"
SECRET_GAME = "secret-game"


class Answer(NamedTuple):
    """One answer in a drill, as it is stored."""

    at: float
    """Seconds since 1970."""
    drill: str
    level: int
    mode: Mode
    topic: str
    """What kind of case it was, so that a miss can come back on fresh cards."""
    correct: bool
    seconds: float
    said: float | None = None
    """The chance that the user gave to a cheat."""
    ideal: float | None = None
    """The chance that the ideal observer gave."""
    cheat: bool | None = None


class Run(NamedTuple):
    """A finished set of questions, a lesson or an exam."""

    at: float
    drill: str
    level: int = 0
    mode: Mode = "practice"
    asked: int = 0
    correct: int = 0
    seconds: float = 0.0
    passed: bool = False
    pace: float | None = None
    """Seconds a card, where the pace adapts."""


class SavedSeason(NamedTuple):
    """The season in play, as text. It is empty when there is none."""

    text: str

"""Runs a script with no screen: replies, commands, pacing, and keeping progress."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from trainer.progress.profile import Profile
from trainer.script import beats
from trainer.script.beats import Beat, Command, Question, Reply, Script
from trainer.script.clock import Clock
from trainer.script.scenes import CardsScene, Scene
from trainer.text.i18n import _
from trainer.text.words import number

Commands = Callable[[], Mapping[Command, Callable[[], Script[None]]]]


@dataclass
class _Wait:
    """A question that is open, or a scene that is on show for a time."""

    beat: beats.Show | Question
    began: float
    seconds: float | None


@dataclass
class _Interruption:
    """A command's script, and what to come back to after it."""

    script: Script[None]
    scene: Scene
    wait: _Wait


class ScriptRunner:
    """The one interpreter of scripts. Screens, the recorder and the tests all drive it like this:

    while beat := runner.next_beat():
        show the beat
        while runner.is_waiting:
            call answer, skip, request, or time_out once `seconds_left` have passed

    `next_beat` may take long, and may be called in another thread than the rest.
    """

    def __init__(
        self,
        script: Script[Any],
        profile: Profile | None = None,
        commands: Commands = dict,
        *,
        clock: Clock | None = None,
        slowness: float = 1,
        has_fixed_pace: Callable[[], bool] = lambda: False,
    ) -> None:
        """`commands` gives those that are on offer now. `slowness` multiplies every wait."""
        self._has_fixed_pace = has_fixed_pace
        self._script, self._profile, self._commands = script, profile, commands
        self._slowness = slowness
        self.clock = clock or Clock()
        self.scene: Scene = CardsScene()
        self._wait: _Wait | None = None
        self._reply: Reply | None = None
        self._requested: Command | None = None
        self._interruption: _Interruption | None = None
        self._resumed: _Wait | None = None
        """The wait to take up again, once the scene from before a command is back."""
        self._has_left = False
        self.result: object = None
        """What the script has returned."""

    @property
    def is_waiting(self) -> bool:
        return self._wait is not None and self._requested is None

    @property
    def pace(self) -> float:
        return 1 if self._has_fixed_pace() or not self._profile else self._profile.settings.pace

    @property
    def question(self) -> Question | None:
        beat = self._wait.beat if self._wait else None
        return beat if isinstance(beat, Question) else None

    @property
    def seconds_left(self) -> float | None:
        """None if the wait has no end just now."""
        if self._wait is None or self._wait.seconds is None or self.clock.paused:
            return None
        return self._wait.began + self._wait.seconds - self.clock.now()

    def next_beat(self) -> Beat | None:
        """The next thing to show, or None when the script is over. Keep beats are stored."""
        if self._has_left:
            return None
        if self._resumed:
            self._wait, self._resumed = self._resumed, None
            return self._wait.beat
        if self._wait:
            self._interrupt(self._wait)
        beat = self._advance(self._interruption.script if self._interruption else self._script)
        if isinstance(beat, beats.LeavePart):
            self._interruption = None
            beat = self._advance(self._script, beats.PartLeftError())
        elif beat is None and self._interruption:
            beat = beats.Show(self._interruption.scene)
            self._resumed, self._interruption = self._interruption.wait, None
        self._take_note_of(beat)
        return beat

    def answer(self, reply: Reply | None) -> str:
        """The runner times the reply. One that does not fit leaves the question open.

        None is for a user who gives up in a dialogue. Returns what to tell him of a number that is
        out of range.
        """
        question = self.question
        if question and (reply is None or _fits(reply, question)):
            self._end_wait(reply or Reply())
        elif isinstance(question, beats.Enter) and reply and reply.numbers:
            low, high = number(question.allowed[0]), number(question.allowed[-1])
            return _("From {low} to {high}, please.").format(low=low, high=high)
        return ""

    def skip(self) -> None:
        """End the wait on a scene, unless its time must be exact."""
        beat = self._wait.beat if self._wait else None
        if isinstance(beat, beats.Show) and not beat.exact:
            self._end_wait(Reply())

    def time_out(self) -> None:
        self._end_wait(Reply())

    def request(self, command: Command) -> bool:
        """Have a command run at the next wait. False if it is not on offer, or one is under way."""
        if self._requested or self._interruption or command not in self._commands():
            return False
        self._requested = command
        return True

    def _interrupt(self, wait: _Wait) -> None:
        assert self._requested, "a wait must end before the next beat"
        # The command may have been withdrawn since it was asked for.
        start = self._commands().get(self._requested, _nothing)
        self._interruption = _Interruption(start(), self.scene, wait)
        self._wait = self._requested = None

    def _advance(self, script: Script[None], error: Exception | None = None) -> Beat | None:
        reply, self._reply = self._reply, None
        try:
            # Only a question gets a reply, which the type of a generator cannot say.
            beat = script.throw(error) if error else script.send(cast(Reply, reply))
            while isinstance(beat, beats.Keep) and self._profile:
                self._profile.keep(beat.entry)
                beat = next(script)
        except StopIteration as end:
            self.result = end.value
            return None
        return beat

    def _take_note_of(self, beat: Beat | None) -> None:
        match beat:
            case beats.Show():
                self.scene = beat.scene or self.scene
                if beat.seconds:
                    self._begin_wait(beat, beat.seconds, is_paced=not beat.exact)
            case beats.Choose():
                self._begin_wait(beat, beat.seconds)
            case beats.Leave():
                self._has_left = True
            case _ if isinstance(beat, Question):
                self._begin_wait(beat, None)

    def _begin_wait(
        self, beat: beats.Show | Question, seconds: float | None, *, is_paced: bool = True
    ) -> None:
        if seconds is not None:
            seconds *= self._slowness
            if is_paced:
                seconds /= self.pace
        self._wait = _Wait(beat, self.clock.now(), seconds)

    def _end_wait(self, reply: Reply) -> None:
        if self._wait and self.question:
            self._reply = reply._replace(seconds=self.clock.now() - self._wait.began)
        self._wait = None


def _fits(reply: Reply, question: Question) -> bool:
    if reply.choice:
        return any(option.id == reply.choice for option in question.options)
    match question:
        case beats.Choose():
            return False
        case beats.Enter():
            allowed, wanted = question.allowed, 1
        case beats.Digits():
            allowed, wanted = question.allowed, len(question.labels)
        case beats.Select():
            allowed = range(len(question.lines))
            wanted = max(len(reply.numbers), 1) if question.several else 1
        case _:
            return reply.text is not None
    return len(reply.numbers) == wanted and all(n in allowed for n in reply.numbers)


def _nothing() -> Script[None]:
    yield from ()

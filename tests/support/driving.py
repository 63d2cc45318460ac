"""Drives activities: without a screen, and by real keys."""

import asyncio
from xml.etree import ElementTree

from trainer.progress.profile import Profile
from trainer.progress.settings import Settings
from trainer.script import beats
from trainer.script.beats import Digits, Enter, Reply
from trainer.script.clock import Clock
from trainer.script.runner import ScriptRunner
from trainer.tui.screens.preview import PreviewScreen
from trainer.tui.screens.reading import ReadingScreen
from trainer.tui.screens.recorder import RecorderScreen
from trainer.tui.screens.saved import SavedScreen
from trainer.tui.screens.stage import Stage

SVG, CELL_WIDTH = "{http://www.w3.org/2000/svg}", 12.2


def first_choice(question):
    """Goes on where it can, and otherwise gives the first answer that is allowed."""
    if isinstance(question, Enter):
        if question.default is not None:
            return Reply(numbers=(question.default,), seconds=1)
        return Reply(numbers=(0 if 0 in question.allowed else question.allowed[0],), seconds=1)
    if isinstance(question, Digits):
        return Reply(numbers=(question.allowed[0],) * len(question.labels), seconds=1)
    on_enter = [option for option in question.options if option.key == "enter"]
    return Reply((on_enter or question.options)[0].id, seconds=1)


def by_key(question, key, seconds=0):
    """The reply that this key gives."""
    (option,) = (option for option in question.options if option.key == key)
    return Reply(option.id, seconds=seconds)


class ManualClock(Clock):
    """Time passes only when a test adds to `time`."""

    def __init__(self):
        self.time = 0.0
        super().__init__(lambda: self.time)


class NotingProfile:
    """Lists what is kept, as beats, and passes it on to a store if there is one."""

    def __init__(self, done, store=None):
        self._done, self._real = done, store and Profile(store)
        self.settings = Settings()

    def keep(self, entry):
        self._done.append(beats.Keep(entry))
        if self._real:
            self._real.keep(entry)


def perform(script, answer=first_choice, store=None, watch=lambda beat: None):
    """Every beat of the script. `answer` gets each question, and an empty reply lets it run out.

    `watch` gets each beat that a screen would get, before any answer to it.
    """
    done, clock = [], ManualClock()
    runner = ScriptRunner(script, NotingProfile(done, store), clock=clock)
    while beat := runner.next_beat():
        done.append(beat)
        watch(beat)
        assert len(done) < 100_000, "the script does not end"
        reply = answer(beat) if runner.question else Reply()
        clock.time += reply.seconds
        if reply.choice or reply.numbers:
            runner.answer(reply)
        elif runner.seconds_left is not None:
            runner.time_out()
        assert not runner.is_waiting, f"{reply} is no answer to {beat}"
    return done


def said(done):
    return "\n".join(beat.text for beat in done if isinstance(beat, beats.Say))


def kept(done, kind):
    return [b.entry for b in done if isinstance(b, beats.Keep) and isinstance(b.entry, kind)]


def keys_for(question, reply):
    if reply.choice:
        return [option.key for option in question.options if option.id == reply.choice]
    return [*"".join(map(str, reply.numbers)), "enter"]


async def until(pilot, condition):
    async with asyncio.timeout(90):
        while not condition():
            assert pilot.app.return_code is None, "the app has stopped"
            await asyncio.sleep(0.005)
    await pilot.pause()


def is_settled(screen):
    if getattr(screen, "is_in_dialogue", False):
        return False
    if isinstance(screen, Stage):
        question = screen.prompt.question
        return question is not None and getattr(question, "seconds", None) is None
    if isinstance(screen, PreviewScreen):
        return screen.shown is not None
    if isinstance(screen, RecorderScreen):
        return screen.prompt.question is not None and not screen.unread_keys
    if isinstance(screen, SavedScreen):
        return screen.is_loaded
    return not isinstance(screen, ReadingScreen) or bool(screen.record or screen.trouble)


async def settle(pilot):
    """Wait until the screen wants a key."""
    await until(pilot, lambda: is_settled(pilot.app.screen))


async def press(pilot, *keys):
    for key in keys:
        await settle(pilot)
        await pilot.press(key)
    await settle(pilot)


async def play_out(pilot, answer=first_choice, stop=lambda stage: False):
    """Answer by real keys until the stage closes."""
    stage = pilot.app.screen
    while stage in pilot.app.screen_stack:
        await settle(pilot)
        if pilot.app.screen is stage:
            if stop(stage):
                return
            question = stage.prompt.question
            await pilot.press(*keys_for(question, answer(question)))
        elif stage in pilot.app.screen_stack:
            await pilot.press("escape")


def text_on(app):
    """What the terminal shows."""
    lines = {}
    for piece in ElementTree.fromstring(app.export_screenshot()).iter(f"{SVG}text"):
        if line := piece.get("clip-path"):
            cells = lines.setdefault(line, "")
            column = round(float(piece.get("x")) / CELL_WIDTH)
            lines[line] = cells.ljust(column) + piece.text.replace("\xa0", " ")
    return "\n".join(line.rstrip() for line in lines.values())

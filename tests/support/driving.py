"""Drives activities: without a screen, and by real keys."""

import asyncio

from trainer.script import beats
from trainer.script.beats import Choose, Digits, Enter, Question, Reply
from trainer.tui.screens.preview import PreviewScreen
from trainer.tui.screens.stage import Stage
from trainer.tui.screens.verdict import VerdictScreen


def first_choice(question):
    """Goes on where it can, and otherwise gives the first answer that is allowed."""
    if isinstance(question, Enter):
        is_open = question.default is None
        number = (
            (0 if 0 in question.allowed else question.allowed[0]) if is_open else question.default
        )
        return Reply(numbers=(number,), seconds=1)
    if isinstance(question, Digits):
        return Reply(numbers=(question.allowed[0],) * len(question.labels), seconds=1)
    keys = [option.key for option in question.options]
    return Reply("enter" if "enter" in keys else keys[0], seconds=1)


def perform(script, answer=first_choice):
    """Every beat of the script. `answer` gets each question."""
    done, reply = [], None
    while True:
        try:
            beat = script.send(reply)
        except StopIteration:
            return done
        done.append(beat)
        assert len(done) < 100_000, "the script does not end"
        if isinstance(beat, beats.Leave):
            return done
        reply = answer(beat) if isinstance(beat, Question) else None


def said(done):
    return "\n".join(beat.text for beat in done if isinstance(beat, beats.Say))


def kept(done, kind):
    return [b.entry for b in done if isinstance(b, beats.Keep) and isinstance(b.entry, kind)]


def keys_for(question, reply):
    if isinstance(question, Choose) or reply.key:
        return [reply.key]
    return [*"".join(map(str, reply.numbers)), "enter"]


async def until(pilot, condition):
    async with asyncio.timeout(90):
        while not condition():
            assert pilot.app.return_code is None, "the app has stopped"
            await asyncio.sleep(0.005)
    await pilot.pause()


def is_settled(screen):
    if isinstance(screen, Stage):
        question = screen.prompt.question
        return question is not None and getattr(question, "seconds", None) is None
    if isinstance(screen, PreviewScreen):
        return screen.shown is not None
    return not isinstance(screen, VerdictScreen) or bool(screen.report or screen.trouble)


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
    strips = app.screen._compositor.render_strips()
    return "\n".join(strip.text.rstrip() for strip in strips)

"""Asks one question, and takes its answer by key or by mouse."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from trainer.script.beats import Digits, Enter, Question, Reply
from trainer.text.i18n import _

_KEY_NAMES = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "backspace": "⌫",
    "enter": "⏎",
    "escape": "esc",
}
_LONGEST_NUMBER = 14


class Prompt(Widget):
    """A key that is not offered does nothing, so a stray one is never an answer."""

    COMPONENT_CLASSES = {"prompt--key", "prompt--field"}  # noqa: RUF012
    DEFAULT_CSS = """
    Prompt {
        height: auto;
        min-height: 2;
        padding: 0 1;
        & > .prompt--key { background: $primary; color: $background; text-style: bold; }
        & > .prompt--field { color: $text-primary; text-style: bold underline; }
    }
    """
    ALLOW_SELECT = False

    @dataclass
    class Answered(Message):
        reply: Reply

    def __init__(self, widest: int | None = None) -> None:
        """`widest` is for a prompt in a window that is narrower than the screen."""
        super().__init__()
        self._widest = widest or sys.maxsize
        self.question: Question | None = None
        """None once it is answered. It stays drawn until the next one, to save a flicker."""
        self._drawn: Question | None = None
        self._typed = self._warning = ""

    def ask(self, question: Question | None, warning: str = "") -> None:
        self.question = question
        if question is not None or self._drawn is not None:
            self._drawn, self._typed, self._warning = question, "", warning
            self.refresh(layout=True)

    def press(self, key: str) -> bool:
        """Whether the key meant something to the question."""
        question = self.question
        if question is None:
            return False
        by_key = {option.key: option for option in question.options}
        if "enter" in by_key:
            by_key.setdefault("space", by_key["enter"])
        if key in by_key:
            self._answer(Reply(by_key[key].id))
            return True
        if not isinstance(question, Enter | Digits):
            return False
        self._warning = ""
        if key == "backspace":
            self._typed = self._typed[:-1]
        elif not (
            self._enter(question, key) if isinstance(question, Enter) else self._fill(question, key)
        ):
            return False
        self.refresh(layout=True)
        return True

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.post_message(events.Key(key, None))

    def _answer(self, reply: Reply) -> None:
        self.question = None
        self.post_message(self.Answered(reply))

    def _enter(self, question: Enter, key: str) -> bool:
        allowed, typed = question.allowed, self._typed
        value = question.default
        if typed:
            value = None if typed == "-" else int(typed)
        if _is_digit(key):
            self._typed = (typed + key)[:_LONGEST_NUMBER]
        elif key in ("-", "+") and allowed.start < 0:
            self._typed = key.strip("+") + typed.lstrip("-")
        elif key in ("left", "right"):
            value = (value or 0) + (question.step if key == "right" else -question.step)
            self._typed = str(min(max(value, allowed[0]), allowed[-1]))
        elif key != "enter":
            return False
        elif value is not None:
            self._answer(Reply(numbers=(value,)))
        return True

    def _fill(self, question: Digits, key: str) -> bool:
        is_full = len(self._typed) == len(question.labels)
        if key == "enter" and is_full:
            self._answer(Reply(numbers=tuple(map(int, self._typed))))
        elif _is_digit(key) and int(key) in question.allowed and not is_full:
            self._typed += key
        else:
            return False
        return True

    def render(self) -> Text:
        question = self._drawn
        if question is None:
            return Text()
        text = Text()
        text.append(question.text, "bold")
        field = self.get_component_rich_style("prompt--field", partial=True)
        if isinstance(question, Enter):
            shown = self._typed or ("" if question.default is None else str(question.default))
            text.append(" ").append(f" {shown or '?'} ", field).append(
                f" {self._warning}", "italic"
            )
        elif isinstance(question, Digits):
            text.append("\n")
            for place, label in enumerate(question.labels):
                digit = self._typed[place : place + 1] or (
                    "?" if place == len(self._typed) else " "
                )
                text.append(f"{label}:").append(f" {digit} ", field).append("  ")
        width, used = min(self.app.size.width, self._widest) - self.styles.padding.width, 0
        text.append("\n")
        for chip in self._chips(question):
            if used and used + len(chip) > width:
                text.append("\n")
                used = 0
            text.append(chip).append("  " if used + len(chip) + 2 <= width else "")
            used += len(chip) + 2
        return text

    def _chips(self, question: Question) -> Iterator[Text]:
        keys = [(option.key, option.label) for option in question.options]
        if isinstance(question, Enter):
            keys = [("enter", _("OK")), ("left", _("Less")), ("right", _("More")), *keys]
        elif isinstance(question, Digits):
            keys = [(str(digit), "") for digit in question.allowed]
            keys += [("backspace", _("Erase")), ("enter", _("OK"))]
        style = self.get_component_rich_style("prompt--key")
        for key, label in keys:
            chip = Text.assemble((f" {_key_name(key)} ", style), f" {label}" if label else "")
            chip.stylize(Style(meta={"key": key}))
            yield chip


def _key_name(key: str) -> str:
    return _("space") if key == "space" else _KEY_NAMES.get(key, key)


def _is_digit(key: str) -> bool:
    return len(key) == 1 and "0" <= key <= "9"

"""Small windows over a screen: help, and a question."""

from itertools import count
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, SelectionList, Static

from trainer.script.beats import Choose, Question, Reply, Select, Write
from trainer.text.i18n import _
from trainer.tui.keys import bind, pressed
from trainer.tui.widgets.prompt import Prompt

T = TypeVar("T")
_INSIDE_THE_FRAME = 72


class _Dialog(ModalScreen[T | None]):
    """Closes with None on Escape."""

    CSS_PATH = "dialogs.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [bind("escape", "close"), bind("ctrl+c", "app.quit")]

    def action_close(self, result: T | None = None) -> None:
        if self.is_active:
            self.dismiss(result)

    def frame(self, title: str, hint: str = "") -> Vertical:
        frame = Vertical(classes="dialog")
        frame.border_title, frame.border_subtitle = Content(title), Content(hint)
        return frame


class Help(_Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [bind("question_mark,f1,enter,space,q", "close")]

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        with self.frame(_("Help"), _("esc closes")), VerticalScroll():
            yield Static(self._text, markup=False)

    def on_click(self) -> None:
        self.action_close()


class Ask(_Dialog[Reply]):
    """Puts one question of a script, and closes with the reply."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("enter", "take_ticked", priority=True)]

    def __init__(self, question: Question) -> None:
        super().__init__()
        self.question = question

    def compose(self) -> ComposeResult:
        match question := self.question:
            case Write():
                with self.frame(question.text, _("⏎ saves · esc closes")):
                    yield Input(question.typed)
                    yield Static(question.complaint, markup=False, classes="trouble")
            case Select(several=True):
                with self.frame(question.text, _("space ticks · ⏎ goes on · esc closes")):
                    yield SelectionList(*zip(map(Content, question.lines), count()))
            case Select():
                with self.frame(question.text, _("esc closes")):
                    yield OptionList(*map(Content, question.lines))
            case _:
                prompt = Prompt(widest=_INSIDE_THE_FRAME)
                prompt.ask(Choose("", question.options))
                with self.frame(_("A question"), _("esc closes")):
                    yield from (Static(question.text, markup=False), prompt)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "take_ticked" or bool(self.query(SelectionList))

    def action_take_ticked(self) -> None:
        """With no line ticked, the lit one is taken."""
        lines = self.query_one(SelectionList)
        self.action_close(Reply(numbers=tuple(sorted(lines.selected) or [lines.highlighted or 0])))

    def on_key(self, event: events.Key) -> None:
        for prompt in self.query(Prompt):
            prompt.press(pressed(event))

    def on_prompt_answered(self, message: Prompt.Answered) -> None:
        self.action_close(message.reply)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.action_close(Reply(numbers=(message.option_index,)))

    def on_input_submitted(self, message: Input.Submitted) -> None:
        self.action_close(Reply(text=message.value))

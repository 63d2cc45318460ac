"""Small windows over a screen: help, a question, and saving a file."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, SelectionList, Static

from engine.records.errors import RecordError
from trainer.files import typed_path, write_whole
from trainer.script.beats import Choose, numbered
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.text.words import plain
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


class Ask(_Dialog[int]):
    """Asks a question with numbered answers. Closes with the place of the one taken, from 0."""

    def __init__(self, text: str, choices: Sequence[str]) -> None:
        super().__init__()
        self._text, self._prompt = text, Prompt(widest=_INSIDE_THE_FRAME)
        self._question = Choose("", numbered(choices))

    def compose(self) -> ComposeResult:
        with self.frame(_("A question"), _("esc closes")):
            yield Static(self._text, markup=False)
            yield self._prompt

    def on_mount(self) -> None:
        self._prompt.ask(self._question)

    def on_key(self, event: events.Key) -> None:
        self._prompt.press(pressed(event))

    def on_prompt_answered(self, message: Prompt.Answered) -> None:
        self.action_close(int(message.reply.choice))


class Pick(_Dialog[int]):
    """A list to pick from. Closes with the place of the line taken, from 0."""

    def __init__(self, title: str, choices: Sequence[str]) -> None:
        super().__init__()
        self._title, self._choices = title, choices

    def compose(self) -> ComposeResult:
        with self.frame(self._title, _("esc closes")):
            yield OptionList(*map(Content, self._choices))

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.action_close(message.option_index)


class PickSome(_Dialog[list[int]]):
    """A list to tick. Closes with the places of the ticked lines, or else of the lit one."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("enter", "take", priority=True)]

    def __init__(self, title: str, choices: Sequence[str]) -> None:
        super().__init__()
        self._title = title
        self._list = SelectionList(*((Content(text), place) for place, text in enumerate(choices)))

    def compose(self) -> ComposeResult:
        with self.frame(self._title, _("space ticks · ⏎ goes on · esc closes")):
            yield self._list

    def action_take(self) -> None:
        self.action_close(sorted(self._list.selected) or [self._list.highlighted or 0])


class AskText(_Dialog[str]):
    """Closes with what `check` makes of the typed text. A RecordError from it is shown."""

    def __init__(self, title: str, text: str, check: Callable[[str], str]) -> None:
        super().__init__()
        self._title, self._text, self._check = title, text, check
        self._trouble = Static(markup=False, classes="trouble")

    def compose(self) -> ComposeResult:
        with self.frame(self._title, _("⏎ saves · esc closes")):
            yield from (Input(self._text), self._trouble)

    def on_input_submitted(self, message: Input.Submitted) -> None:
        try:
            self.action_close(self._check(message.value))
        except RecordError as error:
            self._trouble.update(describe(error))


class SaveAs(_Dialog[None]):
    """Asks for a name, and saves the text under it. It never writes over a file."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__()
        self._suggested, self._text = name, text
        self._trouble = Static(markup=False, classes="trouble")

    def compose(self) -> ComposeResult:
        with self.frame(_("Save as"), _("⏎ saves · esc closes")):
            yield Input(self._suggested)
            yield self._trouble

    def on_input_submitted(self, message: Input.Submitted) -> None:
        try:
            path = typed_path(message.value)
            write_whole(path, [self._text], replace=False)
        except OSError as error:
            self._trouble.update(describe(error, message.value))
        else:
            self.notify(_("Saved as {path}").format(path=plain(path.absolute())), markup=False)
            self.action_close()
